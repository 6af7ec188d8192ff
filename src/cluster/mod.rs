//! Metrics, linkage rules, the merge loop and the record that it leaves.

mod branches;
mod check;
mod computation;
mod data;
mod engine;
mod estimates;
mod grid;
mod linkage;
mod matrix;
mod mean_bounds;
mod measurement;
mod metric;
mod node;
mod points;
mod record;
mod rule;
mod run;
mod table;
mod tournament;
pub mod worksheet;

pub use branches::{Branches, explore, explore_until, take_instead};
pub use check::{Check, checks};
pub use computation::{Centre, How, Link, Recorder};
pub use data::{Data, Source};
pub use engine::Engine;
pub use estimates::SHARED_FROM_WIDTH;
pub use linkage::Linkage;
pub use matrix::{Matrix, MatrixKind, pair_index, pairs};
pub use measurement::Measurement;
pub use metric::{Metric, Scaling};
pub use node::Cluster;
pub use points::{Points, PointsFault};
pub use record::{Coverage, LARGEST_TABLE, Working};
pub use rule::{Measure, Rule, Update, WardScale};
pub use run::{Run, Step};
pub use worksheet::{Given, Quantity, Road, Worksheet};
