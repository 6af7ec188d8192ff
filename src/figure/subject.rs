//! What a figure shows, in the data's own values, before it has a layout.

/// Past this many observations, a scatter plot has no labels and a dendrogram shows only its top
/// branches, each ending in its number of observations in parentheses.
pub const LABEL_LIMIT: usize = 40;

/// What to draw. Every string is plain text.
#[derive(Clone, Debug)]
pub enum Figure {
    Scatter(Scatter),
    Dendrogram(Dendrogram),
    /// An empty lower triangle with these headings.
    EmptyGrid(Vec<String>),
    /// Only the axis of this tree.
    EmptyAxis(Dendrogram),
}

/// Labelled points in a plane, or on a number line.
#[derive(Clone, Debug)]
pub struct Scatter {
    pub labels: Vec<String>,
    pub x: Axis,
    /// Absent for one-dimensional data.
    pub y: Option<Axis>,
}

#[derive(Clone, Debug)]
pub struct Axis {
    pub title: String,
    /// One value an observation.
    pub values: Vec<f64>,
}

#[derive(Clone, Debug)]
pub struct Dendrogram {
    pub labels: Vec<String>,
    /// The observation that each label names. Empty where they are all there, in order.
    pub observations: Vec<usize>,
    /// Observations count from 0, and merge `i` creates cluster `n + i`.
    pub merges: Vec<Merge>,
    pub axis_title: String,
    /// Heights are similarities, which fall toward the root.
    pub similarity: bool,
    pub cut: Option<Cut>,
    /// The height and name of each cut's line, on a tree that carries several.
    pub cut_lines: Vec<(f64, String)>,
    /// Set above a figure that stands beside others.
    pub heading: Option<String>,
    /// The top of the axis reaches at least this far, so that trees side by side share a scale.
    pub reach: Option<f64>,
}

/// A name after its observation's number, which tells it from any other, however it is shortened.
pub(super) fn numbered(observation: usize, name: &str) -> String {
    let number = format!("{}. ", observation + 1);
    [&number, name.strip_prefix(&number).unwrap_or(name)].concat()
}

impl Scatter {
    /// Puts each observation's number in place of its label.
    pub fn number_labels(&mut self) {
        self.labels = (1..=self.labels.len()).map(|number| number.to_string()).collect();
    }
}

impl Dendrogram {
    /// Puts each observation's number before its label.
    pub fn number_labels(&mut self) {
        for (observation, label) in self.labels.iter_mut().enumerate() {
            *label = numbered(observation, label);
        }
    }

    /// Also orders the branches by age, since their usual order follows the labels.
    pub fn hide_labels(&mut self) {
        self.labels.fill(String::new());
        for merge in &mut self.merges {
            (merge.left, merge.right) = (merge.left.min(merge.right), merge.left.max(merge.right));
        }
    }
}

#[derive(Clone, Debug)]
pub struct Merge {
    pub left: usize,
    pub right: usize,
    pub height: f64,
    /// The height as printed; absent where a figure must not give it away.
    pub text: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Cut {
    /// Each leaf's group, counted from 1. It is 0 for a branch that spans several groups.
    pub groups: Vec<usize>,
    /// Absent where no straight line gives these groups.
    pub line: Option<f64>,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    Full,
    /// One of several in a gallery.
    Small,
}

impl Size {
    /// The width that a layout aims for. A full figure is still legible when shrunk to a phone.
    pub(super) fn width(self) -> f64 {
        match self {
            Size::Full => 392.0,
            Size::Small => 196.0,
        }
    }
}
