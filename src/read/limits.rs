//! The most that an input may hold. `docs/limits.md` lists them for users.

use crate::diagnostic::Diagnostic;

const MEBIBYTE: usize = 1 << 20;

pub const MAX_OBSERVATIONS: usize = 5_000;
pub const MAX_FEATURES: usize = 20_000;
/// Observations up to which `detail` is `full` unless the file says otherwise.
pub const USUAL_FULL_DETAIL: usize = 12;
pub const MAX_FULL_DETAIL: usize = 100;
pub const MAX_DECIMALS: usize = 12;

pub const MAX_YAML_BYTES: usize = 4 * MEBIBYTE;
/// Values in a YAML file, with every alias expanded.
pub const MAX_YAML_VALUES: usize = 1_000_000;
/// Lists and maps inside one another.
pub const MAX_NESTING: usize = 64;
pub const MAX_TABLE_BYTES: usize = 64 * MEBIBYTE;
/// What the parts of a workbook unpack to.
pub const MAX_UNPACKED_BYTES: usize = 256 * MEBIBYTE;
/// Cells in all the tables of one exercise.
pub const MAX_CELLS: usize = 5_000_000;

/// Characters in a title, a label or a feature's name.
pub const MAX_TEXT: usize = 1_000;
pub const MAX_PROSE: usize = 50_000;
pub const MAX_FORMULA: usize = 2_000;
/// One picture in prose, and all of an exercise's. A saved variant holds them within `MAX_YAML_BYTES`.
pub const MAX_PICTURE_BYTES: usize = MEBIBYTE;
pub const MAX_ALL_PICTURES_BYTES: usize = 2 * MEBIBYTE;
/// Examples, questions or cuts.
pub const MAX_ITEMS: usize = 500;
/// The parts of a question are lettered a to z.
pub const MAX_PARTS: usize = 26;
/// Lines to write one answer on.
pub const MAX_LINES: usize = 100;
/// Observations in a matrix to fill in, or in a tree to draw.
pub const MAX_BY_HAND: usize = 16;
pub const MAX_CHOICES: usize = 10;
/// Members of a cluster that `given` describes.
pub const MAX_GIVEN_SIZE: usize = 1_000_000;

/// Drawn observations are labelled A to Z.
pub const MAX_DRAWN: usize = 26;
pub const MAX_DRAWN_DIMENSIONS: usize = 20;
/// Steps between the ends of a recipe's range.
pub const MAX_DRAWN_STEPS: usize = 1_000_000_000;
/// Variants of one exam, and students in a roster.
pub const MAX_VARIANTS: usize = 10_000;

/// Estimated bytes of memory for one page.
pub const MAX_WORK: u64 = 1_500_000_000;
/// The same, added up over the variants of an exam.
pub const MAX_EXAM_WORK: u64 = 50 * MAX_WORK;
/// The LaTeX of all the papers, or all the keys, that become one PDF.
pub const MAX_TYPESET_BYTES: usize = 500_000_000;

/// Problems reported for one file.
pub const MAX_PROBLEMS: usize = 30;

/// Refuses a file that has more bytes than `limit`.
pub(super) fn check_bytes(
    name: &str,
    bytes: &[u8],
    limit: usize,
    hint: &str,
) -> Result<(), Diagnostic> {
    if bytes.len() <= limit {
        return Ok(());
    }
    let message = format!("{name} is larger than the limit of {} MiB", limit / MEBIBYTE);
    Err(Diagnostic::error(message).hint(hint))
}
