//! The view of what a question on linkage asks.

use serde::Serialize;

use super::options::ChoicesView;
use super::provided::ProvidedView;
use crate::data::Given;
use crate::exact::Rational;
use crate::explain::{Narrator, Notation, typed_cell};
use crate::method::agglomerative::keys::Setup;
use crate::method::agglomerative::keys::{Ask, CutAt, Parameter};
use crate::method::agglomerative::question::Answer;
use crate::method::agglomerative::question::Record;
use crate::method::agglomerative::solver::Rule;
use crate::question::Item;

/// It holds no answer.
#[derive(Default, Serialize)]
pub struct TaskView {
    rules: Vec<String>,
    similarity: bool,
    /// `delta` or `distance`, if Ward's method is among the rules.
    ward_scale: Option<&'static str>,
    after: Option<usize>,
    between: Vec<String>,
    k: Option<usize>,
    height: Option<String>,
    given: Option<GivenView>,
    /// For multiple choice, the options under each rule.
    choices: Vec<ChoicesView>,
    provided: ProvidedView,
    /// Whether the answer is read off a provided tree.
    read_off: bool,
}

#[derive(Serialize)]
struct GivenView {
    cross_distances: Vec<String>,
    centroid_distance: Option<String>,
    centroids: Vec<String>,
    sizes: Option<[usize; 2]>,
}

impl Narrator<'_> {
    /// `figures` starts the names of the item's figure files.
    pub(in crate::method) fn task_view(
        &mut self,
        notation: &Notation<'_>,
        (item, setup): (&Item, Option<&Setup>),
        answers: &[Answer],
        figures: &str,
    ) -> TaskView {
        let provided = self.provided(notation, (item, setup), answers, figures);
        let Some(Record { asked, is_read_off, .. }) = answers.first().map(|it| &it.record) else {
            return TaskView { provided, ..TaskView::default() };
        };
        let mut rules: Vec<Rule> = answers.iter().flat_map(Answer::rules_named).collect();
        let has_ward = rules.contains(&Rule::Ward);
        rules.retain(|_| !matches!(asked.ask, Ask::WhichRule));
        let mut view = TaskView {
            rules: rules.iter().map(|&rule| self.rule(rule.method()).name).collect(),
            similarity: notation.data.is_similarity() && !matches!(asked.ask, Ask::Given(_)),
            ward_scale: has_ward.then_some(asked.setup.ward_scale.name()),
            choices: answers
                .iter()
                .filter_map(|answer| self.choices(notation, answer, figures))
                .collect(),
            provided,
            read_off: *is_read_off,
            ..TaskView::default()
        };
        match asked.ask.parameter() {
            Parameter::After(after) => view.after = Some(after),
            Parameter::Clusters(sides) => {
                view.between = sides.iter().map(|members| notation.set(members)).collect()
            }
            Parameter::Pair(pair) => {
                view.between = pair.map(|member| notation.label(member)).into()
            }
            Parameter::Cut(request) => match &request.at {
                CutAt::Groups(count) => view.k = Some(*count),
                CutAt::Height(height) => view.height = Some(typed_cell(height)),
            },
            Parameter::Figures(given) => view.given = Some(given_view(given)),
            Parameter::None => {}
        }
        view
    }
}

fn given_view(given: &Given) -> GivenView {
    let point = |centroid: &Vec<Rational>| {
        let coordinates: Vec<String> =
            centroid.iter().map(|value| typed_cell(&value.clone().into())).collect();
        if coordinates.len() == 1 {
            coordinates.concat()
        } else {
            format!("({})", coordinates.join(", "))
        }
    };
    GivenView {
        cross_distances: given.cross_distances.iter().map(typed_cell).collect(),
        centroid_distance: given.centroid_distance.as_ref().map(typed_cell),
        centroids: given.centroids.iter().flatten().map(point).collect(),
        sizes: given.sizes,
    }
}
