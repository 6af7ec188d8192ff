//! The conceptual mistakes that students make, and what each makes of one value.
//!
//! A mistake on a value is a wrong formula, or the right one under a wrong rule or metric. The
//! *usual* ones are those that a key lists, and the *rarer* ones serve only as options.

use std::sync::Arc;

use crate::data::{Data, Given, Metric, Points, Source};
use crate::exact::Number;
use crate::formula::Formulas;
use crate::method::agglomerative::solver::within;
use crate::method::agglomerative::solver::{
    Cluster, Expr, Linkage, Measure, Quantity, Road, Rule, Worksheet, across, distance,
    earlier_pairs, root_of_double, size_factor,
};
use crate::question::{About, Mistake, Wrong};

/// Single pairs are offered from among this many.
pub(super) const MOST_PAIRS: usize = 12;

/// The value between these two observations is taken for the answer.
pub(super) fn one_pair(pair: [usize; 2]) -> Mistake {
    Mistake::about("one_pair", About::Observations(pair.into()))
}

/// The usual rules that the data allow, other than this one.
pub(super) fn other_rules(linkage: &Linkage) -> impl Iterator<Item = (Mistake, Linkage)> {
    let is_other = |rule: &Rule| *rule != linkage.rule && rule.suits(linkage.data.is_euclidean());
    Rule::USUAL
        .into_iter()
        .filter(is_other)
        .map(|rule| (Mistake::other_method(rule.method()), linkage.under(rule)))
}

/// The rule that this one becomes if sizes are ignored, or Ward's method on its other scale.
pub(super) fn near_miss(linkage: &Linkage) -> Option<(Mistake, Linkage)> {
    match linkage.rule {
        Rule::Average => Some((Mistake::new("unweighted"), linkage.under(Rule::Weighted))),
        Rule::Centroid => Some((Mistake::new("unweighted"), linkage.under(Rule::Median))),
        Rule::Ward => {
            let other = Linkage { ward_scale: linkage.ward_scale.other(), ..linkage.clone() };
            Some((Mistake::new("ward_scale"), other))
        }
        _ => None,
    }
}

/// Whether one rule's value could pass for another's. Ward's Δ is on a scale of its own.
fn is_confusable(linkage: &Linkage, other: Rule) -> bool {
    other != linkage.rule && other != Rule::Ward && !linkage.reports_delta()
}

/// Whether a root is the last step on the way to a value.
pub(super) fn ends_in_root(linkage: &Linkage) -> bool {
    let width = linkage.data.points().map(Points::width);
    match linkage.rule.measure() {
        Measure::SumOfSquares => !linkage.reports_delta(),
        Measure::Centres => width != Some(1),
        Measure::Extreme(_) => linkage.data.is_euclidean() && width > Some(1),
        Measure::Mean => false,
    }
}

/// The same rule on the same points, measured in the wrong way.
pub(super) fn mismeasured(linkage: &Linkage) -> Wrong<Linkage> {
    let Some(points) = linkage.data.points() else { return Vec::new() };
    let metrics: &[Metric] = match points.metric {
        _ if linkage.rule.needs_euclidean() => &[],
        Metric::Euclidean => &[Metric::Manhattan, Metric::Chebyshev],
        Metric::Manhattan => &[Metric::Euclidean, Metric::Chebyshev],
        Metric::Chebyshev => &[Metric::Euclidean, Metric::Manhattan],
        Metric::SquaredEuclidean => &[Metric::Euclidean],
        Metric::Correlation => &[Metric::Cosine],
        Metric::Jaccard => &[Metric::Hamming],
        Metric::Cosine | Metric::Hamming => &[],
    };
    let other = metrics.iter().map(|&other| {
        (Mistake::about("other_metric", About::Metric(other)), other, points.scaling)
    });
    let unscaled = points.scaling.map(|_| (Mistake::new("not_standardized"), points.metric, None));
    let mut wrong = Vec::new();
    for (mistake, metric, scaling) in other.chain(unscaled) {
        if let Ok(points) = Points::new(Vec::new(), points.rows.clone(), metric, scaling) {
            let data = Arc::new(Data::new(linkage.data.labels.clone(), Source::Points(points)));
            wrong.push((mistake, Linkage { data, ..linkage.clone() }));
        }
    }
    wrong
}

/// Works out some wrong formulas.
fn worked(sheet: &Worksheet<'_>, formulas: Wrong<Expr>) -> Wrong<Number> {
    let value = |(mistake, formula)| Some((mistake, sheet.exactly(&formula)?.into()));
    formulas.into_iter().filter_map(value).collect()
}

fn on_ward_s_scale(linkage: &Linkage, cost: Quantity, sizes: [usize; 2]) -> Wrong<Expr> {
    match linkage.rule {
        Rule::Ward if linkage.reports_delta() => vec![
            (Mistake::new("ward_scale"), root_of_double(cost.clone())),
            (Mistake::new("size_factor"), Expr::Of(cost).over(size_factor(sizes))),
        ],
        Rule::Ward => vec![(Mistake::new("ward_scale"), Expr::Of(cost))],
        _ => Vec::new(),
    }
}

fn rescaled(linkage: &Linkage, right: Quantity) -> Wrong<Expr> {
    let mut wrong = vec![(Mistake::new("halved"), Expr::Of(right.clone()).over(Expr::Count(2)))];
    if linkage.reports_delta() {
        wrong.push((Mistake::new("doubled"), Expr::Count(2).times(Expr::Of(right))));
    }
    wrong
}

/// Mistakes in averaging the values across two clusters that have `members` between them.
fn in_a_mean(across: Vec<Expr>, members: Option<usize>) -> Wrong<Expr> {
    let sum = Expr::Sum(across);
    let by_members = |count| (Mistake::new("by_members"), sum.clone().over(Expr::Count(count)));
    members.map(by_members).into_iter().chain([(Mistake::new("sum"), sum.clone())]).collect()
}

/// The usual mistakes on the height of a merge, leaving out those that do no harm.
pub fn mistakes(linkage: &Linkage, g: &Cluster, h: &Cluster) -> Wrong<Number> {
    let sheet = Worksheet::new(linkage, Road::Definition, None);
    let mut formulas = Vec::new();
    if let (Some(earlier), Some(pairs)) = (sheet.earlier(g, h), earlier_pairs(g, h)) {
        let earlier = earlier.map(Expr::Of);
        let unweighted = match linkage.rule {
            Rule::Average => sheet.updated(Rule::Weighted, g, h, earlier.clone()),
            Rule::Centroid => sheet
                .updated(Rule::Median, g, h, earlier.clone().map(Expr::squared))
                .map(Expr::root),
            _ => None,
        };
        formulas.extend(unweighted.map(|formula| (Mistake::new("unweighted"), formula)));
        let stale =
            pairs.map(|pair| Mistake::about("stale", About::Clusters(pair.map(Cluster::members))));
        formulas.extend(stale.into_iter().zip(earlier).take(2));
    }
    let mut wrong = worked(&sheet, formulas);
    wrong.extend(between_named(linkage, g, h));
    let right = Number::from(linkage.value(g, h));
    wrong.retain(|(_, value)| *value != right);
    wrong
}

/// The usual mistakes between two clusters that no matrix need ever have held.
pub(super) fn between_named(linkage: &Linkage, g: &Cluster, h: &Cluster) -> Wrong<Number> {
    let sheet = Worksheet::new(linkage, Road::Definition, None);
    let cost = Quantity::Cost([g.clone(), h.clone()]);
    let mut formulas = on_ward_s_scale(linkage, cost, [g.size(), h.size()]);
    if ends_in_root(linkage) {
        formulas.push((Mistake::new("root"), Expr::Of(sheet.between(g, h)).squared()));
    }
    let mut wrong = worked(&sheet, formulas);
    let others = other_rules(linkage).filter(|(_, other)| is_confusable(linkage, other.rule));
    wrong.extend(others.map(|(mistake, other)| (mistake, other.value(g, h).into())));
    wrong
}

pub(super) fn rarer_between(linkage: &Linkage, g: &Cluster, h: &Cluster) -> Wrong<Number> {
    let sheet = Worksheet::new(linkage, Road::Definition, None);
    let value = |&[a, b]: &[usize; 2]| Expr::Of(distance(a, b));
    let (across, inside) =
        (Vec::from_iter(across(g, h)), Vec::from_iter(within(g).chain(within(h))));
    let mut formulas = rescaled(linkage, sheet.between(g, h));
    if linkage.rule == Rule::Average && across.len() > 1 {
        formulas.extend(in_a_mean(across.iter().map(value).collect(), Some(g.size() + h.size())));
        formulas.push((
            Mistake::new("inside_pairs"),
            Expr::mean(across.iter().chain(&inside).map(value)),
        ));
        for pair in across.iter().take(MOST_PAIRS) {
            let rest = across.iter().filter(|other| *other != pair);
            formulas.push((
                Mistake::about("pair_left_out", About::Observations(pair.into())),
                Expr::mean(rest.map(value)),
            ));
        }
    }
    if !linkage.reports_delta() {
        let alone = across.iter().take(MOST_PAIRS).chain(inside.iter().take(MOST_PAIRS));
        formulas.extend(alone.map(|pair| (one_pair(*pair), value(pair))));
    }
    let mut wrong = worked(&sheet, formulas);
    let measured = |(mistake, other): (_, Linkage)| (mistake, other.value(g, h).into());
    wrong.extend(mismeasured(linkage).into_iter().map(measured));
    wrong
}

/// The usual and the rarer mistakes on a value from summary figures.
pub(super) fn on_figures(linkage: &Linkage, given: &Given) -> [Wrong<Number>; 2] {
    let sheet = Worksheet::new(linkage, Road::Definition, Some(given));
    let mut formulas = on_ward_s_scale(linkage, Quantity::GivenCost, given.sizes.unwrap_or([1, 1]));
    // A distance that is given as such has no root to forget, and nor has one along a line.
    let has_root = given.centroids.as_ref().is_some_and(|[p, _]| p.len() > 1);
    if linkage.reports_root_of_cost() || (linkage.rule == Rule::Centroid && has_root) {
        formulas.push((Mistake::new("root"), Expr::Of(Quantity::GivenValue).squared()));
    }
    if linkage.rule == Rule::Average {
        let across = given.cross_distances.iter().map(Expr::typed).collect();
        formulas.extend(in_a_mean(across, given.sizes.map(|[g, h]| g + h)));
    }
    let mut usual = worked(&sheet, formulas);
    for rule in Rule::USUAL.into_iter().filter(|&rule| is_confusable(linkage, rule)) {
        let value =
            Worksheet::new(&linkage.under(rule), Road::Definition, Some(given)).given_value();
        usual.extend(value.map(|value| (Mistake::other_method(rule.method()), value)));
    }
    [usual, worked(&sheet, rescaled(linkage, sheet.between_given()))]
}
