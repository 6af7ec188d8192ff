//! A matrix of values between clusters, as a page shows it.

/// The lower triangle of values between clusters.
#[derive(Clone, Debug)]
pub struct Matrix {
    pub clusters: Vec<MatrixHeading>,
    /// `rows[i - 1][j]` is the cell between clusters `i` and `j < i`.
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Clone, Debug)]
pub struct MatrixHeading {
    /// Inline Markdown.
    pub name: String,
    /// The observations in the cluster.
    pub members: Vec<usize>,
}

#[derive(Clone, Debug)]
pub struct Cell {
    /// A decimal numeral.
    pub text: String,
    /// Computed in this step.
    pub new: bool,
    /// The entry that merges, or one tied with it.
    pub best: bool,
    /// For a new cell of a step-through, the pairs of observations whose distances are its operands.
    pub operands: Vec<[usize; 2]>,
}
