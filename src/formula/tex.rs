//! TeX as text: its tokens, and an estimate of its printed width.
//!
//! A *token* is a command such as `\frac` or `\{`, or one character. Widths are in ems, of which a
//! digit takes half.

/// Groups nested deeper than this count as flat.
const MAX_NESTING: usize = 16;

/// Empty at the end of the formula.
pub fn first_token(tex: &str) -> &str {
    let length = match tex.strip_prefix('\\') {
        Some(name) => 1 + name.bytes().take_while(u8::is_ascii_alphabetic).count().max(1),
        None => 1,
    };
    &tex[..tex.ceil_char_boundary(length)]
}

pub fn tokens(mut tex: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let token = first_token(tex);
        tex = &tex[token.len()..];
        if token.is_empty() { None } else { Some(token) }
    })
}

pub fn is_relation(token: &str) -> bool {
    matches!(token, "=" | "<" | ">" | r"\approx" | r"\ne")
        || matches!(token, r"\lt" | r"\gt" | r"\le" | r"\ge" | r"\leq" | r"\geq")
}

pub fn width(tex: &str) -> f32 {
    group_width(&mut tokens(tex), 0)
}

/// Takes the tokens up to the end of the group.
fn group_width<'a>(rest: &mut impl Iterator<Item = &'a str>, depth: usize) -> f32 {
    let mut width = 0.0;
    while let Some(token) = rest.next()
        && token != "}"
    {
        width += token_width(token, rest, depth);
    }
    width
}

/// Takes the token's arguments too.
fn token_width<'a>(token: &str, rest: &mut impl Iterator<Item = &'a str>, depth: usize) -> f32 {
    let mut argument = || match rest.next() {
        Some(token) if depth < MAX_NESTING => token_width(token, rest, depth + 1),
        _ => 0.0,
    };
    match token {
        "+" | "-" | r"\times" | r"\pm" => 1.23,
        "," => 0.45,
        "^" | "_" => 0.75 * argument() + 0.05,
        r"\frac" | r"\dfrac" | r"\tfrac" => argument().max(argument()) + 0.25,
        "{" if depth < MAX_NESTING => group_width(rest, depth + 1),
        " " | r"\text" | r"\mathrm" | r"\mathbf" | r"\operatorname" | r"\bar" => 0.0,
        r"\left" | r"\right" | r"\bigl" | r"\bigr" => 0.25,
        r"\lbrace" | r"\rbrace" | r"\lVert" | r"\rVert" => 0.5,
        r"\lvert" | r"\rvert" | r"\," | r"\;" | r"\ " => 0.28,
        r"\min" | r"\max" | r"\qquad" => 1.9,
        _ if is_relation(token) => 1.34,
        _ if token.starts_with('\\') => 0.95,
        _ => text_width(token),
    }
}

/// The width of plain text, inside a formula or around it.
pub fn text_width(text: &str) -> f32 {
    text.chars().map(character_width).sum()
}

fn character_width(character: char) -> f32 {
    match character {
        ' ' | 'f' | 'i' | 'j' | 'l' | ',' | '.' | ':' | ';' | '!' | '|' | '\'' | '[' | ']' => 0.3,
        'r' | 's' | 't' | 'I' | '(' | ')' | '-' => 0.39,
        'm' | 'M' | 'W' | '%' | '…' | '—' => 0.95,
        'A'..='Z' | 'w' | '+' | '=' | '<' | '>' | '&' | '#' | '@' | '_' => 0.75,
        '0'..='9' | 'a' | 'c' | 'e' | 'o' => 0.5,
        '\0'..='\u{7f}' => 0.55,
        '\u{80}'..='\u{2e7f}' => 0.78,
        _ => 1.05,
    }
}
