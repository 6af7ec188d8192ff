//! Observations, and how far apart they are.
//!
//! Data are points under a metric, or a matrix. Every distance has an exact value, and a float
//! estimate with a proven bound. A `Measurement` is one of the quantities on the way to a distance.

mod estimates;
mod given;
mod grid;
mod matrix;
mod measurement;
mod metric;
mod observations;
mod points;
mod tree;

pub use estimates::{Accuracy, SHARED_FROM_WIDTH, WHOLE_LIMIT};
pub use given::Given;
pub use matrix::{Matrix, MatrixKind, pair_index, pairs};
pub use measurement::{Measurement, coordinate, differences, euclidean, squared_gap};
pub use metric::{Metric, Scaling};
pub use observations::{Data, LARGEST_TABLE, SMALL, Source, WIDEST_WORKED};
pub use points::{Counts, Points, PointsFault, mean_of, squared_deviations};
pub use tree::{Tree, union};
