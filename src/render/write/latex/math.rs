//! Formulas with the places where TeX may break them.

use super::text;
use crate::formula::tex;
use crate::render::write::breaks::{self, Joint, Part};
use crate::render::write::tree::Block;

pub fn inline(out: &mut String, tex: &str, room: f32) {
    out.push('$');
    let limit = (room * 0.8).min(14.0);
    for part in breaks::parts(tex, limit) {
        out.push_str(if part.start > 0 { r"\allowbreak " } else { "" });
        write_part(out, &part, limit, r"\fitinline{");
    }
    out.push('$');
}

/// `is_working` sets even a short formula at the left.
pub fn display(out: &mut String, tex: &str, room: f32, is_working: bool) {
    if tex::width(tex) < room * 0.8 {
        out.push_str(if is_working { r"\workline{" } else { r"\formula{" });
        write_tex(out, tex);
        return out.push_str("}\n");
    }
    // The first part is the name, from whose end the later lines hang.
    out.push_str(r"\longformula{");
    let limit = room * 0.45;
    for (index, part) in breaks::parts(tex, limit).iter().enumerate() {
        out.push_str(match (index, part.joint) {
            (0, _) => "",
            (_, Joint::Side) => "\n  \\sidebreak ",
            (_, Joint::Term { .. }) => "\n  \\termbreak ",
        });
        write_part(out, part, limit, r"\fitdisplay{");
        out.push_str(if index == 0 { "}{" } else { "" });
    }
    out.push_str("}\n");
}

/// Short lines of working, two to a row.
pub fn paired(out: &mut String, lines: &[Block]) {
    for row in lines.chunks(2) {
        out.push_str(r"\workpair");
        for at in 0..2 {
            out.push('{');
            if let Some(Block::Formula(tex)) = row.get(at) {
                write_tex(out, tex);
            }
            out.push('}');
        }
        out.push('\n');
    }
}

/// A part that could be too wide goes in `fit`, which scales it down if it is.
fn write_part(out: &mut String, part: &Part, limit: f32, fit: &str) {
    if part.width <= limit {
        return write_tex(out, part.tex);
    }
    out.extend([fit, if part.starts_with_operator() { "{}" } else { "" }]);
    write_tex(out, part.tex);
    out.push('}');
}

/// A label in `\text` may be in a script that runs from right to left.
fn write_tex(out: &mut String, tex: &str) {
    text::with_direction(out, tex, String::push_str);
}
