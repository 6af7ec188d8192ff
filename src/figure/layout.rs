//! From figures to scenes: one by itself, or several small ones in a *gallery*.

use super::scene::Scene;
use super::subject::{Figure, Size};
use super::{blank, dendrogram, scatter};

impl Figure {
    /// At full size, in the figures' own units.
    pub fn width(&self) -> f64 {
        self.scene(Size::Full).width
    }

    pub(super) fn scene(&self, size: Size) -> Scene<'_> {
        match self {
            Figure::Scatter(plot) => scatter::scene(plot, size),
            Figure::Dendrogram(tree) => dendrogram::scene(tree, size),
            Figure::EmptyGrid(labels) => blank::grid(labels),
            Figure::EmptyAxis(tree) => blank::axis(tree),
        }
    }
}

/// Small figures in equal cells, spread evenly over the fewest rows that `width` allows.
pub struct Gallery<'a> {
    pub scenes: Vec<Scene<'a>>,
    pub cell_width: f64,
    pub columns: usize,
}

impl<'a> Gallery<'a> {
    pub fn new(figures: &'a [Figure], width: f64) -> Self {
        let scenes: Vec<_> = figures.iter().map(|figure| figure.scene(Size::Small)).collect();
        let cell_width = scenes.iter().map(|scene| scene.width).fold(1.0, f64::max) + 6.0;
        let count = scenes.len().max(1);
        let rows = count.div_ceil(((width / cell_width) as usize).max(1));
        let columns = count.div_ceil(rows);
        let spare = (width / columns as f64 - cell_width).clamp(0.0, 36.0).floor();
        Gallery { scenes, cell_width: cell_width + spare, columns }
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Scene<'a>]> {
        self.scenes.chunks(self.columns)
    }
}
