//! What the preamble must declare for the characters beyond ASCII that a document uses. A *stand-in*
//! is maths that prints a character which the text font lacks; a *native* one is left to the fonts.

use std::collections::BTreeSet;

use serde::Serialize;
use unicode_script::{Script, UnicodeScript};

/// Characters that the text font lacks, each followed by the maths that prints it.
const STAND_INS: &str = r"
α \alpha β \beta γ \gamma δ \delta ε \varepsilon ϵ \epsilon ζ \zeta η \eta θ \theta ϑ \vartheta
ι \iota κ \kappa λ \lambda μ \mu ν \nu ξ \xi ο o π \pi ρ \rho ς \varsigma σ \sigma τ \tau
υ \upsilon φ \varphi ϕ \phi χ \chi ψ \psi ω \omega Γ \Gamma Δ \Delta Θ \Theta Λ \Lambda Ξ \Xi
Π \Pi Σ \Sigma Υ \Upsilon Φ \Phi Ψ \Psi Ω \Omega Α \mathrm{A} Β \mathrm{B} Ε \mathrm{E}
Ζ \mathrm{Z} Η \mathrm{H} Ι \mathrm{I} Κ \mathrm{K} Μ \mathrm{M} Ν \mathrm{N} Ο \mathrm{O}
Ρ \mathrm{P} Τ \mathrm{T} Χ \mathrm{X} ά \acute\alpha έ \acute\varepsilon ή \acute\eta
ί \acute\iota ό \acute{o} ύ \acute\upsilon ώ \acute\omega
− - ≈ \approx ≠ \neq ≤ \leq ≥ \geq ≡ \equiv ∼ \sim ≪ \ll ≫ \gg ∝ \propto √ \surd ∞ \infty
∆ \Delta ∑ \Sigma ∏ \Pi ∫ \smallint ∂ \partial ∇ \nabla ∈ \in ∉ \notin ⊂ \subset ⊆ \subseteq
∪ \cup ∩ \cap ∅ \emptyset ∀ \forall ∃ \exists ∧ \wedge ∨ \vee ⋅ \cdot ∗ \ast ∘ \circ ∓ \mp
↔ \leftrightarrow ⇒ \Rightarrow ⇐ \Leftarrow ⇔ \Leftrightarrow ′ {}' ″ {}'' ℓ \ell ℝ \mathbb{R}
✓ \checkmark ★ \bigstar □ \square ■ \blacksquare △ \triangle ▲ \blacktriangle ○ \bigcirc
⁰ {}^0 ⁴ {}^4 ⁵ {}^5 ⁶ {}^6 ⁷ {}^7 ⁸ {}^8 ⁹ {}^9 ⁺ {}^+ ⁻ {}^- ⁿ {}^n ₀ {}_0 ₁ {}_1 ₂ {}_2 ₃ {}_3
₄ {}_4 ₅ {}_5 ₆ {}_6 ₇ {}_7 ₈ {}_8 ₉ {}_9 ᵢ {}_i ⅓ \frac13 ⅔ \frac23";

/// Spaces that pdfLaTeX does not know, and their widths.
const SPACES: [(char, &str); 4] =
    [('\u{2002}', r"\enspace"), ('\u{2003}', r"\quad"), ('\u{2009}', r"\,"), ('\u{202f}', r"\,")];

#[derive(Default, Serialize)]
pub struct Characters {
    /// `\standin` and `\native` lines.
    declarations: String,
    /// Whether LuaLaTeX needs fonts beyond Latin Modern.
    needs_fallback: bool,
    /// Lua's `{name, tag}` for each script with fonts of its own.
    scripts: String,
}

/// The characters of a body that need a declaration.
pub fn unusual(body: &str) -> BTreeSet<char> {
    body.chars().filter(|character| !is_basic(*character)).collect()
}

/// A body with its stand-ins written out, for a document whose preamble declares none.
pub fn with_stand_ins(body: &str) -> String {
    let mut out = String::with_capacity(body.len());
    for character in body.chars() {
        match if is_basic(character) { None } else { stand_in(character) } {
            Some(maths) => out.extend([r"\ensuremath{", maths, "}"]),
            None => out.push(character),
        }
    }
    out
}

impl Characters {
    pub fn of(used: &BTreeSet<char>) -> Self {
        let mut characters = Self::default();
        let mut scripts = BTreeSet::new();
        for &character in used {
            let (code, hex) = (u32::from(character), utf16_hex(character.encode_utf8(&mut [0; 4])));
            characters.declarations += &match stand_in(character) {
                Some(maths) => format!("\\standin{{{code:04X}}}{{{maths}}}\n"),
                None => {
                    characters.needs_fallback |= character > 'ž' && !"…€•†‰™".contains(character);
                    scripts.extend(font_script(character));
                    format!("\\native{{{character}}}{{{code:04X}}}{{{hex}}}\n")
                }
            };
        }
        for (name, tag) in scripts {
            let (name, tag) = (name.replace('_', " "), tag.to_lowercase());
            characters.scripts += &format!("{{'{name}', '{tag}'}}, ");
        }
        characters
    }
}

/// Whether every engine sets it from one glyph of the text font.
fn is_basic(character: char) -> bool {
    (character <= 'ÿ' && !matches!(character, '¹' | '²' | '³' | 'ª' | 'º' | '¼'..='¾'))
        || matches!(character, '‘' | '’' | '“' | '”' | '–' | '—')
}

fn stand_in(character: char) -> Option<&'static str> {
    let mut words = STAND_INS.split_ascii_whitespace();
    let pairs = std::iter::from_fn(|| Some((words.next()?.chars().next()?, words.next()?)));
    pairs.chain(SPACES).find(|(known, _)| *known == character).map(|(_, maths)| maths)
}

fn font_script(character: char) -> Option<(&'static str, &'static str)> {
    match character.script() {
        Script::Han | Script::Hiragana | Script::Katakana | Script::Hangul => Some(("CJK", "hani")),
        // Punctuation of full width.
        _ if matches!(character, '\u{3000}'..='\u{30ff}' | '\u{ff00}'..='\u{ffef}') => {
            Some(("CJK", "hani"))
        }
        Script::Latin | Script::Greek | Script::Cyrillic => None,
        Script::Common | Script::Inherited | Script::Unknown => None,
        script => Some((script.full_name(), script.short_name())),
    }
}

pub fn is_right_to_left(character: char) -> bool {
    matches!(character, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
}

/// The digits of a PDF text string, after its byte order mark.
pub fn utf16_hex(text: &str) -> String {
    text.encode_utf16().map(|unit| format!("{unit:04X}")).collect()
}
