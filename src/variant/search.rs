//! Draws until the demands are met, or says which of them stood in the way.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::grid::{Draw, Grid, WHOLE_DISTANCES};
use crate::data::{Data, pairs};
use crate::diagnostic::Diagnostic;
use crate::exercise::{Exercise, Question, Recipe};
use crate::method::{Demand, Demands};
use crate::question::Stream;

/// One variant may draw this many values in all, which takes a few seconds at most.
const MOST_VALUES: usize = 1_200_000;
/// After a failure, this many draws are held against every demand.
const DRAWS_EXAMINED: usize = 400;

const MEASURABLE: Demand = (
    "points that the metric and `standardize` can be applied to",
    "widen `range` or add `dimensions`; `jaccard` needs `range: [0, 1]`",
);

pub struct Search<'a> {
    recipe: &'a Recipe,
    grid: Grid<'a>,
    demands: Demands,
}

impl<'a> Search<'a> {
    pub fn new(exercise: &Exercise, recipe: &'a Recipe) -> Self {
        let mut demands = Demands::new(&exercise.plan, exercise.settings.decimals, &recipe.require);
        for Question { item, task } in exercise.examples.iter().chain(&exercise.questions) {
            if item.data.is_none() {
                task.add_demands(item, &mut demands);
            }
        }
        Self { recipe, grid: Grid::new(recipe), demands }
    }

    /// Unless `all` are wanted, it may stop at the first.
    fn unmet(&self, data: &Arc<Data>, all: bool) -> Vec<Demand> {
        let mut unmet = self.demands.unmet(data, all);
        let is_whole = |(a, b)| data.between(a, b).round(0).is_exact();
        if self.recipe.whole_distances && !pairs(data.size()).all(is_whole) {
            unmet.push(WHOLE_DISTANCES);
        }
        unmet
    }

    /// The variant that pages outside an exam show. It has no seed, so that no seed hands it out.
    pub fn sample(&self) -> Result<(Draw, Arc<Data>), Diagnostic> {
        match self.demands.hopeless() {
            Some((name, hint)) => {
                let message = format!("the rules of this exercise can never meet {name}");
                Err(self.recipe.place.error(message).hint(hint))
            }
            None => self.first(Stream::new(["showwork sample"]), |_| false),
        }
    }

    /// The first good draw of one form that is not `taken`.
    pub fn variant(
        &self,
        seed: u64,
        form: &str,
        taken: impl Fn(&Draw) -> bool,
    ) -> Result<Draw, Diagnostic> {
        let stream = Stream::new(["showwork variant", &seed.to_string(), form]);
        self.first(stream, taken).map(|(draw, _)| draw)
    }

    pub fn data(&self, draw: &Draw) -> Option<Arc<Data>> {
        self.grid.data(draw)
    }

    fn most_draws(&self) -> usize {
        MOST_VALUES / self.grid.cells().max(10)
    }

    fn first(
        &self,
        mut stream: Stream,
        taken: impl Fn(&Draw) -> bool,
    ) -> Result<(Draw, Arc<Data>), Diagnostic> {
        let mut repeats = 0;
        for _ in 0..self.most_draws() {
            let Ok(draw) = self.grid.draw(&mut stream) else { continue };
            if taken(&draw) {
                repeats += 1;
            } else if let Some(data) = self.grid.data(&draw)
                && self.unmet(&data, false).is_empty()
            {
                return Ok((draw, data));
            }
        }
        if repeats == 0 {
            return Err(self.failure(stream));
        }
        let problem = self.recipe.place.error("this recipe has run out of different data sets");
        Err(problem.hint("widen `range`, draw more observations, or ask for fewer variants"))
    }

    /// The search stops at a draw's first fault, which would blame whatever is tested first.
    fn failure(&self, mut stream: Stream) -> Diagnostic {
        let mut rejected: BTreeMap<Demand, usize> = BTreeMap::new();
        for _ in 0..DRAWS_EXAMINED {
            let draw = self.grid.unguided().draw(&mut stream);
            let unmet = match draw.and_then(|draw| self.data(&draw).ok_or(MEASURABLE)) {
                Ok(data) => self.unmet(&data, true),
                Err(demand) => vec![demand],
            };
            for demand in unmet {
                *rejected.entry(demand).or_default() += 1;
            }
        }
        let worst = rejected.into_iter().max_by_key(|&(_, count)| count);
        let ((name, hint), count) = worst.unwrap_or((MEASURABLE, 0));
        let message = format!(
            "none of {} draws met this recipe; the requirement that rejected most, about {}%, is {name}",
            self.most_draws(),
            100 * count / DRAWS_EXAMINED,
        );
        self.recipe.place.error(message).hint(hint)
    }
}
