//! The view of a mistake.

use serde::Serialize;

use super::data::typed_cell;
use super::notation::Notation;
use crate::data::Given;
use crate::page::escape;
use crate::question::{About, Figure, Misreading, Mistake, Offered};

#[derive(Default, Serialize)]
pub struct MistakeView {
    /// The conceptual mistake, or else the first misreading.
    kind: &'static str,
    /// The rule, the metric or the observations that the mistake is about.
    names: Vec<String>,
    /// A step, counted from 1, or a number of groups.
    pub counts: Vec<usize>,
    misreadings: Vec<MisreadingView>,
    /// Whether the option names a pair that does not merge.
    pub other_pair: bool,
    /// A cluster that tells the wrong tree from the right one.
    pub cluster: Option<String>,
    /// Where both trees have that cluster or step: its wrong height and its right one.
    pub heights: Vec<String>,
}

#[derive(Default, Serialize)]
struct MisreadingView {
    kind: &'static str,
    names: Vec<String>,
    /// Counted from 1.
    column: Option<usize>,
    /// What is printed, and what it is misread as.
    figure: Option<String>,
    reading: Option<String>,
}

impl Notation<'_> {
    fn labels(&self, members: &[usize]) -> Vec<String> {
        members.iter().map(|&member| self.label(member)).collect()
    }

    pub fn mistake(&self, mistake: &Mistake) -> MistakeView {
        let mut view = MistakeView { kind: mistake.name, ..MistakeView::default() };
        match &mistake.about {
            About::Nothing => {}
            About::Method(method) => view.names.push(escape(self.words.rule(method.id))),
            About::Metric(metric) => view.names.push(metric.name().to_owned()),
            About::Observations(members) => view.names = self.labels(members),
            About::Clusters(both) => view.names.extend(both.iter().map(|each| self.set(each))),
            About::Stage(at) => view.counts.push(at + 1),
            About::Count(count) => view.counts.push(*count),
        }
        view
    }

    /// The cause of an option, unless it is the right one.
    pub fn cause(&self, offered: &Offered, given: Option<&Given>) -> Option<MistakeView> {
        Some(MistakeView {
            kind: offered.cause()?,
            misreadings: offered.misread.iter().map(|each| self.misreading(each, given)).collect(),
            ..offered.mistake.as_ref().map(|mistake| self.mistake(mistake)).unwrap_or_default()
        })
    }

    fn misreading(&self, misreading: &Misreading, given: Option<&Given>) -> MisreadingView {
        let mut view = MisreadingView { kind: misreading.name(), ..MisreadingView::default() };
        match misreading {
            Misreading::Swapped(pair) | Misreading::Read(Figure::Entry(pair), _) => {
                view.names = self.labels(pair);
            }
            Misreading::Read(Figure::Point([row, column]), _) => {
                (view.names, view.column) = (self.labels(&[*row]), Some(column + 1));
            }
            Misreading::Read(Figure::Centroid(column), _) => view.column = Some(column + 1),
            Misreading::Read(Figure::Distance(_), _) => {}
        }
        if let Misreading::Read(figure, reading) = misreading {
            view.figure = figure.value(Some(&self.data), given).as_ref().map(typed_cell);
            view.reading = Some(typed_cell(reading));
        }
        view
    }
}
