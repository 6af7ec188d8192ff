//! Where a one-line TeX formula may break.
//!
//! A *part* is a stretch of the formula that is valid TeX by itself, and a *joint* is the way in
//! which it follows the part before. A *side* runs from one relation, such as `=`, to the next.

use crate::formula::tex::{self, is_relation};

/// Earlier kinds are better places to break.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Joint {
    /// It starts the formula, or a side of it with `=` or the like.
    Side,
    /// It starts with `+` or `-`, or follows a comma, within this many brackets.
    Term { brackets: usize },
}

#[derive(Clone, Copy, Debug)]
pub struct Part<'a> {
    pub tex: &'a str,
    /// Where it starts in the formula.
    pub start: usize,
    pub joint: Joint,
    pub width: f32,
}

impl Part<'_> {
    pub fn end(&self) -> usize {
        self.start + self.tex.len()
    }

    /// Whether it needs an empty group before it, to be spaced as it is in the whole formula.
    pub fn starts_with_operator(&self) -> bool {
        self.start > 0 && (self.joint == Joint::Side || self.tex.starts_with(['+', '-']))
    }
}

/// Splits before relations, `+` and `-`, and after commas, wherever TeX has no group open.
pub fn smallest_parts(tex: &str) -> Vec<Part<'_>> {
    let mut starts = vec![(0, Joint::Side)];
    let (mut groups, mut brackets, mut end) = (0_usize, 0_usize, 0);
    let mut previous = "";
    let mut in_option = false;
    for token in tex::tokens(tex) {
        let start = end;
        end += token.len();
        match token {
            " " => continue,
            "{" | r"\left" | r"\begin" => groups += 1,
            "}" | r"\right" | r"\end" => groups = groups.saturating_sub(1),
            _ if groups > 0 || matches!(previous, r"\right" | "^" | "_" | r"\not") => {}
            "[" if previous.starts_with(r"\x") || previous == r"\sqrt" => in_option = true,
            _ if in_option => in_option = token != "]",
            // These act on the rest of the formula.
            r"\over" | r"\choose" | r"\atop" | r"\color" | r"\bf" | r"\rm" | r"\it" | r"\\"
            | r"\textstyle" | r"\scriptstyle" | r"\displaystyle" => {
                starts.truncate(1);
                break;
            }
            "(" | "[" => brackets += 1,
            ")" | "]" => brackets = brackets.saturating_sub(1),
            // A cluster's name is the last thing to break.
            r"\lbrace" | r"\{" => brackets += 2,
            r"\rbrace" | r"\}" => brackets = brackets.saturating_sub(2),
            "," if tex[end..].starts_with(' ') => starts.push((end, Joint::Term { brackets })),
            "+" | "-" if ends_operand(previous) => starts.push((start, Joint::Term { brackets })),
            _ if brackets == 0 && is_relation(token) && ends_operand(previous) => {
                starts.push((start, Joint::Side));
            }
            _ => {}
        }
        previous = token;
    }
    let mut parts = Vec::new();
    for (index, &(start, joint)) in starts.iter().enumerate() {
        let tex = &tex[start..starts.get(index + 1).map_or(tex.len(), |next| next.0)];
        parts.push(Part { tex, start, joint, width: tex::width(tex) });
    }
    parts
}

fn ends_operand(token: &str) -> bool {
    let is_operator = matches!(token, "+" | "-" | "/" | ":" | r"\cdot" | r"\times" | r"\pm");
    let is_opening =
        matches!(token, "" | "(" | "[" | "," | r"\lbrace" | r"\{" | r"\lvert" | r"\lVert");
    !(is_operator || is_opening || is_relation(token) || matches!(token, r"\quad" | r"\qquad"))
}

/// The largest parts of `tex` that are at most `room` wide, cut at the best joints.
pub fn parts(tex: &str, room: f32) -> Vec<Part<'_>> {
    let mut parts = Vec::new();
    divide(tex, &smallest_parts(tex), room, &mut parts);
    parts
}

fn divide<'a>(tex: &'a str, smallest: &[Part<'a>], room: f32, parts: &mut Vec<Part<'a>>) {
    let (Some(first), Some(last)) = (smallest.first(), smallest.last()) else { return };
    let width = smallest.iter().map(|part| part.width).sum();
    match smallest.iter().skip(1).map(|part| part.joint).min() {
        Some(best) if width > room => {
            for stretch in smallest.chunk_by(|_, next| next.joint != best) {
                divide(tex, stretch, room, parts);
            }
        }
        _ => parts.push(Part { tex: &tex[first.start..last.end()], width, ..*first }),
    }
}

/// The formula as an `aligned` environment, if it is wider than `room`.
pub fn aligned(tex: &str, room: f32) -> Option<String> {
    if tex::width(tex) <= room {
        return None;
    }
    let parts = parts(tex, room * 0.6);
    let [first, second, ..] = parts.as_slice() else { return None };
    let hangs = second.joint == Joint::Side && first.width < room * 0.4;
    let (first_aligned, margin) = if hangs { (1, first.width) } else { (0, 0.0) };
    let mut out = String::from(r"\begin{aligned} ");
    let mut used = 0.0;
    for (index, part) in parts.iter().enumerate() {
        let side = parts.iter().skip(index + 1).take_while(|next| next.joint != Joint::Side);
        let is_side = part.joint == Joint::Side;
        let rest: f32 = if is_side { side.map(|next| next.width).sum() } else { 0.0 };
        if index == first_aligned {
            out.push('&');
        } else if index > 0 && used + part.width + rest > room {
            out.push_str(if is_side { r"\\ &" } else { r"\\ &\qquad " });
            used = margin + if is_side { 0.0 } else { 2.0 };
        }
        out.push_str(part.tex);
        used += part.width;
    }
    Some(out + r" \end{aligned}")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(tex: &str) -> Vec<&str> {
        smallest_parts(tex).iter().map(|part| part.tex.trim()).collect()
    }

    #[test]
    fn breaks_fall_outside_groups() {
        assert_eq!(
            split(r"d(A, B) = \frac{1 + 2}{3} - \left(4 + 5\right) \approx -8"),
            ["d(A,", "B)", r"= \frac{1 + 2}{3}", r"- \left(4 + 5\right)", r"\approx -8"]
        );
    }

    #[test]
    fn signs_scripts_and_options_stay_attached() {
        for tex in [r"-(-1)", r"x^+", r"a \not= b", r"\sqrt[n + 1]{x}", r"a + b \over c", "1,000"] {
            assert_eq!(split(tex), [tex]);
        }
    }

    #[test]
    fn a_negative_item_of_a_list_is_no_subtraction() {
        let smallest = smallest_parts(r"\min(1, -2) - 3");
        let operators: Vec<bool> = smallest.iter().map(Part::starts_with_operator).collect();
        assert_eq!(operators, [false, false, true]);
    }

    #[test]
    fn only_a_wide_side_is_cut_into_terms() {
        let parts = parts(r"d(A, B) = 1000 + 2000 + 3000 = 6000", 5.0);
        let parts: Vec<&str> = parts.iter().map(|part| part.tex.trim()).collect();
        assert_eq!(parts, ["d(A, B)", "= 1000", "+ 2000", "+ 3000", "= 6000"]);
    }

    #[test]
    fn rows_hang_from_the_first_relation() {
        assert_eq!(aligned("x = 1 + 2 = 3", 12.0), None);
        assert_eq!(
            aligned("x = 1000 + 2000 + 3000 + 4000 = 10000", 11.0).unwrap(),
            r"\begin{aligned} x &= 1000 + 2000 + 3000 \\ &\qquad + 4000 = 10000 \end{aligned}"
        );
    }
}
