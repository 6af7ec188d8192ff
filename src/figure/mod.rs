//! Scatter plots and dendrograms: the geometry once, drawn as SVG or for LaTeX.
//!
//! A figure's `subject` says what to draw, in the data's own values. A layout turns it into a *scene*
//! of lines, dots and text at known places, and `svg` or `latex` writes the scene out.

mod blank;
mod dendrogram;
mod font;
mod labels;
mod latex;
mod layout;
mod live;
mod outline;
mod scale;
mod scatter;
mod scene;
mod subject;
mod svg;
#[cfg(test)]
mod tests;
mod text;

pub use latex::{LATEX_MACROS, LATEX_PACKAGES, latex, latex_gallery};
pub use live::Live;
pub use subject::{Axis, Cut, Dendrogram, Figure, LABEL_LIMIT, Merge, Scatter, Size};
#[cfg(feature = "cli")]
pub use svg::SVG_FILE_START;
pub use svg::{svg, svg_file, svg_gallery, svg_gallery_file};
