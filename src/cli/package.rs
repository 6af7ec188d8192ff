//! `showwork.sty`, which is written beside a LaTeX piece. Its last line is a checksum of the rest,
//! so a file of that name which the user wrote or changed is never replaced.

use super::difference::without_crlf;
use crate::render::Renderer;

pub const PACKAGE: &str = "showwork.sty";
const STAMP: &str = "% checksum ";

fn stamped(text: &str) -> String {
    format!("{text}{STAMP}{:08x}\n", crc32fast::hash(text.as_bytes()))
}

pub fn text(renderer: &Renderer) -> String {
    stamped(&renderer.latex_package())
}

pub fn is_ours(saved: &[u8]) -> bool {
    let saved = without_crlf(saved);
    let saved = String::from_utf8_lossy(&saved);
    saved.rsplit_once(STAMP).is_some_and(|(text, _)| stamped(text) == saved)
}
