//! The XML of both systems, as Tera templates. Users cannot replace them, since they hold no words.
//!
//! Every value is escaped unless a shell marks it `safe`. HTML is safe inside `CDATA`, because its
//! writer leaves `>` only at the end of a tag.

use std::io;
use std::sync::LazyLock;

use tera::{Context, Tera};

use crate::exact::{Rational, Rounded};

static SHELLS: LazyLock<tera::TeraResult<Tera>> = LazyLock::new(|| {
    let mut tera = Tera::new();
    tera.add_raw_templates([
        ("canvas-item.xml", include_str!("shells/canvas-item.xml")),
        ("canvas-manifest.xml", include_str!("shells/canvas-manifest.xml")),
        ("canvas-quiz.xml", include_str!("shells/canvas-quiz.xml")),
        ("canvas-settings.xml", include_str!("shells/canvas-settings.xml")),
        ("moodle-question.xml", include_str!("shells/moodle-question.xml")),
        ("moodle-quiz.xml", include_str!("shells/moodle-quiz.xml")),
    ])?;
    Ok(tera)
});

pub fn fill(name: &str, context: &Context) -> io::Result<String> {
    let failed = |cause: &tera::Error| io::Error::other(cause.to_string());
    SHELLS.as_ref().map_err(failed)?.render(name, context).map_err(|cause| failed(&cause))
}

/// Marks as both systems take them.
pub fn points(marks: &Rational) -> String {
    Rounded::of(marks, 4).natural()
}
