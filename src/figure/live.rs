//! Figures for a script to draw on: an SVG, and where things are in it.

use super::scene::{Point, point};
use super::{Cut, Dendrogram, Scatter, Size, dendrogram, scatter, svg};

/// For at most [`super::LABEL_LIMIT`] observations, so that each has a place of its own.
pub struct Live {
    pub svg: String,
    /// In the SVG's own units: each observation, then in a dendrogram the middle of each merge.
    pub places: Vec<[f64; 2]>,
    /// For a dendrogram, where its axis starts and ends, each as x, y and the height there.
    pub axis: Vec<[f64; 3]>,
}

fn rounded(at: Point) -> [f64; 2] {
    [at.x, at.y].map(|length| (length * 10.0).round() / 10.0)
}

impl Live {
    pub fn scatter(plot: &Scatter, description: &str) -> Live {
        let scene = scatter::scene(plot, Size::Full);
        let places = scene.dots.iter().copied().map(rounded).collect();
        Live { svg: svg::numbered(&scene, description), places, axis: Vec::new() }
    }

    pub fn dendrogram(tree: &Dendrogram, description: &str) -> Live {
        // A cut without groups draws nothing, but leaves room for the script's bands.
        let cut = Some(Cut { groups: Vec::new(), line: None, text: String::new() });
        let tree = Dendrogram { cut, ..tree.clone() };
        let (scene, scale) = dendrogram::scene_and_scale(&tree, Size::Full);
        let ends = [(scene.lines[0].from, scale.start), (scene.lines[0].to, scale.end)];
        let axis = ends.map(|(at, height)| [rounded(at)[0], rounded(at)[1], height]).into();
        let count = tree.labels.len();
        let mut places = vec![[0.0; 2]; count + tree.merges.len()];
        for lines in scene.lines.chunk_by(|a, b| a.merge == b.merge) {
            if let [left, bar, right] = lines
                && let Some(index) = bar.merge
            {
                let middle = point(bar.from.x.midpoint(bar.to.x), bar.from.y.midpoint(bar.to.y));
                places[tree.merges[index].left] = rounded(left.from);
                places[tree.merges[index].right] = rounded(right.to);
                places[count + index] = rounded(middle);
            }
        }
        Live { svg: svg::numbered(&scene, description), places, axis }
    }
}
