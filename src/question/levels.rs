//! Whether the eye can tell two drawn trees apart.

use crate::data::{Tree, pair_index};
use crate::exact::Number;

/// Two levels that differ by this share of the axis are 2 mm apart in a small printed figure.
const VISIBLE: f64 = 0.07;

/// The heights of a tree's merges, as a figure draws them.
pub struct Levels {
    heights: Vec<f64>,
    /// The least difference that shows.
    visible: f64,
}

impl Levels {
    pub fn new(heights: &[Number]) -> Self {
        let heights: Vec<f64> = heights.iter().map(Number::to_float).collect();
        let high = heights.iter().copied().fold(f64::MIN, f64::max);
        let low = heights.iter().copied().fold(0.0, f64::min);
        Self { heights, visible: (high - low) * VISIBLE }
    }

    /// Whether these levels can be told from others, on a tree without labels.
    pub fn differ_from(&self, other: &Self) -> bool {
        let [own, other] = [self, other].map(|levels| {
            let mut heights = levels.heights.clone();
            heights.sort_by(f64::total_cmp);
            heights
        });
        self.differ(own, other)
    }

    /// Whether a tree at these levels can be told from another tree at its own.
    pub fn show(&self, tree: &Tree, (other, levels): (&Tree, &Self)) -> bool {
        self.differ(self.joins(tree), levels.joins(other))
    }

    fn differ(&self, own: Vec<f64>, other: Vec<f64>) -> bool {
        own.iter().zip(other).any(|(a, b)| (a - b).abs() > self.visible)
    }

    /// For each pair of observations, the level at which a tree joins them.
    fn joins(&self, tree: &Tree) -> Vec<f64> {
        let size = self.heights.len() + 1;
        let mut joins = vec![0.0; size * (size - 1) / 2];
        for ([left, right], &level) in tree.sides().iter().zip(&self.heights) {
            for &a in left {
                for &b in right {
                    joins[pair_index(size, a, b)] = level;
                }
            }
        }
        joins
    }
}
