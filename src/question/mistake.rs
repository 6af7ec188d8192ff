//! A conceptual mistake, as opposed to a misreading. Each method names its own, and the template
//! `parts/options.md` has a sentence for each name.

use super::method::Method;
use super::outcome::Outcome;
use crate::data::Metric;
use crate::exact::Number;

/// Some mistakes, each with what it gives.
pub type Wrong<T> = Vec<(Mistake, T)>;

/// What a mistake makes of an answer.
pub enum Slip {
    Whole(Outcome),
    /// One number of several, by its position.
    Part(usize, Number),
}

#[derive(Clone, Debug)]
pub struct Mistake {
    /// Its name in templates and in the trace.
    pub name: &'static str,
    pub about: About,
}

/// What tells a mistake from others of its name. Observations and steps count from 0.
#[derive(Clone, Debug)]
pub enum About {
    Nothing,
    Method(Method),
    Metric(Metric),
    Observations(Vec<usize>),
    Clusters([Vec<usize>; 2]),
    Stage(usize),
    Count(usize),
}

impl Mistake {
    pub fn new(name: &'static str) -> Self {
        Self::about(name, About::Nothing)
    }

    pub fn about(name: &'static str, about: About) -> Self {
        Self { name, about }
    }

    pub fn other_method(method: Method) -> Self {
        Self::about("other_rule", About::Method(method))
    }

    /// As a saved variant stores it.
    pub fn stored(&self) -> String {
        let counted = |all: &[usize]| all.iter().map(|at| format!(" {}", at + 1)).collect();
        let about = match &self.about {
            About::Nothing => String::new(),
            About::Method(method) => format!(" {}", method.id),
            About::Metric(metric) => format!(" {}", metric.name()),
            About::Observations(members) => counted(members),
            About::Clusters([g, h]) => counted(&[g[0], h[0]]),
            About::Stage(at) => counted(&[*at]),
            About::Count(count) => format!(" {count}"),
        };
        [self.name, &about].concat()
    }
}
