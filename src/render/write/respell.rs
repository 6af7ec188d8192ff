//! Other spellings for TeX that one host refuses or garbles. Each sets the same symbols.

use crate::formula::tex;

/// GitHub refuses a whole formula that holds `\operatorname`.
pub fn without_operatorname(tex: &str) -> String {
    let mut out = String::new();
    let mut tokens = tex::tokens(tex).peekable();
    while let Some(token) = tokens.next() {
        if token != r"\operatorname" {
            out.push_str(token);
            continue;
        }
        let mut has_limits = false;
        while let Some(mark) = tokens.next_if(|next| matches!(*next, " " | "*")) {
            has_limits |= mark == "*";
        }
        let name = argument(&mut tokens);
        let limits = if has_limits { "" } else { r"\nolimits " };
        out.extend([r"\mathop{\mathrm{", &without_operatorname(&name), "}}", limits]);
    }
    out
}

/// Moodle's MathJax filter turns the tags between any `{` and the next `}` into text, even past the
/// end of a formula.
pub fn with_paired_braces(tex: &str) -> String {
    let mut out = String::new();
    let mut tokens = tex::tokens(tex);
    while let Some(token) = tokens.next() {
        match token {
            r"\{" => out.push_str(r"\lbrace "),
            r"\}" => out.push_str(r"\rbrace "),
            // MathJax has no `\lbrace` in text, where the closing brace follows anyway.
            _ if token.starts_with(r"\text") && token != r"\textstyle" => {
                out.extend([token, "{", &argument(&mut tokens), "}"]);
            }
            _ => out.push_str(token),
        }
    }
    out
}

/// Takes one token, or a group, which it returns without its braces.
fn argument<'a>(tokens: &mut impl Iterator<Item = &'a str>) -> String {
    let first = tokens.find(|token| *token != " ").unwrap_or_default();
    if first != "{" {
        return first.to_owned();
    }
    let (mut inside, mut depth) = (String::new(), 0);
    for token in tokens {
        match token {
            "}" if depth == 0 => break,
            "}" => depth -= 1,
            "{" => depth += 1,
            _ => {}
        }
        inside.push_str(token);
    }
    inside
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_operator_keeps_its_name_and_the_place_of_its_limits() {
        for (typed, written) in [
            (r"\operatorname{Var}(x)", r"\mathop{\mathrm{Var}}\nolimits (x)"),
            (r"\operatorname * {arg\,min}_k d", r"\mathop{\mathrm{arg\,min}}_k d"),
            (r"\operatorname Ex", r"\mathop{\mathrm{E}}\nolimits x"),
            (r"\operatorname{d_{1}}a", r"\mathop{\mathrm{d_{1}}}\nolimits a"),
        ] {
            assert_eq!(without_operatorname(typed), written);
        }
    }

    #[test]
    fn a_lone_brace_becomes_a_command_except_in_text() {
        assert_eq!(with_paired_braces(r"\left\{x \\{y}\right."), r"\left\lbrace x \\{y}\right.");
        assert_eq!(with_paired_braces(r"\text{a \{ b} \}"), r"\text{a \{ b} \rbrace ");
    }
}
