//! The linkage rules, the merge loop, and the record that it leaves.
//!
//! The loop decides by float estimates with proven bounds, and turns to exact values where those
//! overlap. A *link* is one value between two clusters, with the operands that gave it.

mod branches;
mod check;
mod cluster;
mod computation;
mod engine;
mod linkage;
mod mean_bounds;
mod record;
mod rule;
mod run;
mod step;
mod table;
mod tournament;
mod worksheet;

pub use branches::{Branches, explore, explore_until, take_instead};
pub use check::{Check, checks};
pub use cluster::within;
pub use cluster::{Cluster, across, earlier_pairs};
pub use computation::{Centre, How, Link, Recorder};
pub use engine::Engine;
pub use linkage::Linkage;
pub use record::Coverage;
pub use rule::{Measure, Rule, WardScale};
pub use run::Run;
pub use step::{Step, Working};
pub use worksheet::{Expr, Quantity, Road, Worksheet, distance, root_of_double, size_factor};
