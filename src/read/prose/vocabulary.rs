//! The TeX that an author's formulas may use: what both math-core and amsmath with amssymb set.

pub const ENVIRONMENTS: [&str; 9] =
    ["aligned", "array", "cases", "matrix", "pmatrix", "bmatrix", "Bmatrix", "vmatrix", "Vmatrix"];

/// Commands whose argument is text.
const TEXT_COMMANDS: &str = "text textbf textit textrm textsf texttt";

/// Commands that stand alone.
const SYMBOLS: &str = "\
    alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi \
    pi varpi rho varrho sigma varsigma tau upsilon phi varphi chi psi omega \
    Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega \
    pm mp times div cdot ast star circ bullet cap cup sqcup vee wedge lor land setminus oplus \
    ominus otimes odot dagger triangle \
    le leq ge geq leqslant geqslant ne neq ll gg approx sim simeq cong equiv propto prec succ \
    preceq succeq in notin ni subset supset subseteq supseteq subsetneq mid nmid parallel perp \
    nleq ngeq lesssim gtrsim triangleq doteq colon \
    to gets mapsto rightarrow leftarrow leftrightarrow Rightarrow Leftarrow Leftrightarrow \
    longrightarrow longleftarrow Longrightarrow Longleftarrow Longleftrightarrow implies iff \
    uparrow downarrow nearrow searrow \
    infty partial nabla forall exists neg lnot emptyset varnothing ell prime top bot angle \
    square blacksquare checkmark therefore because dots ldots cdots vdots ddots \
    arg log ln lg exp sin cos tan cot sec csc arcsin arccos \
    arctan sinh cosh tanh det dim deg gcd ker Pr bmod \
    quad qquad displaystyle textstyle scriptstyle";

/// Commands that may take `\limits`.
const OPERATORS: &str = "sum prod int iint bigcup bigcap min max inf sup lim liminf limsup";

/// Commands that may follow `\left`.
const DELIMITERS: &str = "\
    langle rangle lvert rvert lVert rVert vert Vert lfloor rfloor lceil rceil lbrace rbrace \
    lbrack rbrack backslash";

/// Commands that take one argument.
const UNARY: &str = "\
    sqrt bar hat tilde vec dot ddot check breve acute grave overline underline widehat \
    overrightarrow overbrace underbrace mathbf mathrm mathit mathsf mathtt mathcal mathbb \
    mathfrak boldsymbol operatorname xrightarrow xleftarrow";

/// Commands that take two.
const BINARY: &str = "frac dfrac tfrac binom dbinom tbinom overset underset stackrel";

/// Commands that size the delimiter after them.
const SIZES: &str = "big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr Biggl Biggr";

/// Commands that each have a rule of their own in the grammar.
const MODIFIERS: &str = "left middle right limits nolimits not";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Symbol,
    Operator,
    Delimiter,
    Arguments(usize),
    Size,
    Modifier,
    Text,
}

pub fn commands() -> impl Iterator<Item = (&'static str, Role)> {
    let lists = [
        (UNARY, Role::Arguments(1)),
        (BINARY, Role::Arguments(2)),
        (TEXT_COMMANDS, Role::Text),
        (OPERATORS, Role::Operator),
        (MODIFIERS, Role::Modifier),
        (DELIMITERS, Role::Delimiter),
        (SYMBOLS, Role::Symbol),
        (SIZES, Role::Size),
    ];
    lists.into_iter().flat_map(|(names, role)| names.split(' ').map(move |name| (name, role)))
}

pub fn role(name: &str) -> Option<Role> {
    commands().find(|&(command, _)| command == name).map(|(_, role)| role)
}

/// Each symbol, followed by its TeX.
const SPELLINGS: &str = r"α\alpha β\beta γ\gamma δ\delta ε\varepsilon ζ\zeta η\eta θ\theta ι\iota
    κ\kappa λ\lambda μ\mu µ\mu ν\nu ξ\xi π\pi ρ\rho σ\sigma τ\tau υ\upsilon φ\varphi χ\chi ψ\psi
    ω\omega Γ\Gamma Δ\Delta ∆\Delta Θ\Theta Λ\Lambda Ξ\Xi Π\Pi Σ\Sigma Φ\Phi Ψ\Psi Ω\Omega
    −- –- ×\times ·\cdot ⋅\cdot ÷\div ±\pm ≤\le ≥\ge ≠\ne ≈\approx ∈\in ∉\notin ∪\cup ∩\cap
    ⊂\subset ⊆\subseteq →\to ⇒\Rightarrow ∞\infty ∑\sum …\dots ‖\Vert ′' ’' ²^2 ³^3 °^\circ";

/// The TeX for a symbol that was typed as itself.
pub fn spelling(symbol: &str) -> Option<&'static str> {
    if symbol.is_ascii() {
        return None;
    }
    SPELLINGS.split_ascii_whitespace().find_map(|entry| entry.strip_prefix(symbol))
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;
    use crate::read::prose::formula::check;

    /// Every word of the vocabulary in a formula that has passed the check.
    fn formulas() -> Vec<String> {
        let in_use = commands().map(|(name, role)| match (name, role) {
            ("left" | "middle" | "right", _) => r"\left( a \middle| b \right)".to_owned(),
            ("limits" | "nolimits", _) => format!(r"\sum\{name}_i"),
            ("not", _) => r"\not= \not\in".to_owned(),
            (_, Role::Arguments(count)) => format!(r"\{name}{}", "{x}".repeat(count)),
            (_, Role::Text) => format!(r"\{name}{{a \% \$ \& \# \_ \{{ \}}}}"),
            (_, Role::Delimiter) => format!(r"\left\{name} x \right."),
            (_, Role::Operator) => format!(r"\{name}\limits_i"),
            _ => format!(r"\{name}("),
        });
        let environments = ENVIRONMENTS.map(|name| {
            let columns = if name == "array" { "{cc}" } else { "" };
            format!(r"\begin{{{name}}}{columns} a & b \\ c & d \end{{{name}}}")
        });
        let typed = in_use
            .chain(environments)
            .chain(
                SPELLINGS
                    .split_ascii_whitespace()
                    .map(|entry| format!("x{}", entry.chars().next().unwrap())),
            )
            .chain([r"a \, \; \: \! \  \| \{ \} \% \$ \& \# \_ b".to_owned()]);
        let checked = typed.map(|tex| check(&tex, false).map_err(|fault| fault.message));
        let (good, bad): (Vec<_>, Vec<_>) = checked.partition(Result::is_ok);
        assert_eq!(bad, []);
        good.into_iter().flatten().collect()
    }

    #[test]
    fn what_only_one_engine_would_set_is_mended_or_refused() {
        assert_eq!(check(r"x_\min \bar\sqrt x", false).ok().unwrap(), r"x_{\min} \bar{\sqrt x}");
        assert!(check(r"\begin{cases} \displaystyle a & ^2 \end{cases}", false).is_ok());
        for tex in [
            r"\begin{cases} {a & b} \end{cases}",
            r"\begin{cases} a & b & c \end{cases}",
            r"a \middle| b",
            r"x \limits_i",
            r"x^a'",
            r"\sqrt ^2",
            &r"\sqrt".repeat(300),
        ] {
            assert_eq!(check(tex, false).ok(), None, "{tex}");
        }
    }

    #[test]
    fn math_core_sets_the_vocabulary() {
        let all = formulas().concat();
        assert!(commands().all(|(name, _)| all.contains(&format!("\\{name}"))));
    }

    #[test]
    #[ignore = "needs pdflatex"]
    fn pdflatex_sets_the_vocabulary() {
        let folder = tempfile::tempdir().unwrap();
        let body: String = formulas().iter().map(|tex| format!("${tex}$\n\n")).collect();
        let preamble = r"\documentclass{article}\usepackage{amsmath,amssymb}\begin{document}";
        std::fs::write(folder.path().join("v.tex"), format!("{preamble}\n{body}\\end{{document}}"))
            .unwrap();
        let mut pdflatex = Command::new("pdflatex");
        let run = pdflatex
            .args(["-interaction=nonstopmode", "v.tex"])
            .current_dir(&folder)
            .output()
            .unwrap();
        assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stdout));
    }
}
