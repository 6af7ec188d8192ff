//! The formulas of the linkage rules.
//!
//! Books reach one value by several *roads*: its definition, the Lance–Williams update, and so on.
//! A *worksheet* is one road on one data set. A page prints the road that the record took, and a
//! tolerance follows them all.

use std::sync::Arc;

use super::cluster::Cluster;
use super::cluster::{across, earlier_pairs, within};
use super::computation::{Centre, How, Link};
use super::linkage::Linkage;
use super::rule::Update;
use super::rule::{Measure, Rule};
use crate::data::{
    Data, Given, Measurement, Points, coordinate, differences, euclidean, squared_gap,
};
use crate::exact::{Number, Rational};
use crate::formula::{self, Formulas};

pub type Expr = formula::Expr<Quantity>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Quantity {
    Measured(Measurement),
    /// One coordinate of a centre.
    Centre(Cluster, usize),
    /// The rule's value between two clusters, unless that is Ward's Δ.
    Value([Cluster; 2]),
    /// Ward's Δ.
    Cost([Cluster; 2]),
    /// The same two, from the figures that a question gives.
    GivenValue,
    GivenCost,
    /// A group's sum of squares about its centroid.
    Scatter(Cluster),
    /// The total of some other quantities.
    Total(Vec<Quantity>),
}

impl Quantity {
    /// The total sum of squares within some groups.
    pub fn within(groups: &[Cluster]) -> Self {
        let several = groups.iter().filter(|group| group.size() > 1);
        Self::Total(several.cloned().map(Self::Scatter).collect())
    }
}

impl From<Measurement> for Quantity {
    fn from(measurement: Measurement) -> Self {
        Self::Measured(measurement)
    }
}

/// Where a road does not lead to a quantity, the worksheet takes one that does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Road {
    Definition,
    /// The definition, with each centre worked from the centres of its two parts.
    Stepwise,
    /// From the distances between observations alone.
    Pairs,
    /// The update, as one fraction.
    Update,
    /// The update with its coefficients worked first, and for Ward's method on Δ.
    Coefficients,
}

impl Road {
    /// The roads that can differ under a rule.
    pub fn all(rule: Rule) -> &'static [Self] {
        use Road::{Coefficients, Definition, Pairs, Stepwise, Update};
        match rule.measure() {
            Measure::Extreme(_) => &[Definition],
            Measure::Mean => &[Definition, Update, Coefficients],
            Measure::Centres | Measure::SumOfSquares => {
                &[Definition, Stepwise, Pairs, Update, Coefficients]
            }
        }
    }
}

pub struct Worksheet<'a> {
    pub linkage: &'a Linkage,
    road: Road,
    pub given: Option<&'a Given>,
    /// Values that a record holds, so that what is printed is what was computed.
    recorded: Vec<(Quantity, Number)>,
}

impl<'a> Worksheet<'a> {
    pub fn new(linkage: &'a Linkage, road: Road, given: Option<&'a Given>) -> Self {
        Self { linkage, road, given, recorded: Vec::new() }
    }

    /// The road that one recorded value took, with its operands.
    pub fn of_link(linkage: &'a Linkage, Link { clusters: [g, h], how, result }: &Link) -> Self {
        let mut sheet = Self::new(linkage, Road::Definition, None);
        sheet.record(sheet.between(g, h), result.clone());
        let earlier: &[Number] = match how {
            How::Halves(values) | How::Kept(_, values) => values,
            How::Update(values) => values,
            _ => &[],
        };
        if !earlier.is_empty() {
            sheet.road = Road::Update;
            let quantities = sheet.earlier(g, h).into_iter().flatten();
            sheet.recorded.extend(quantities.zip(earlier.iter().cloned()));
        }
        match how {
            How::Centres(centres) => centres.iter().for_each(|centre| sheet.record_centre(centre)),
            How::Squares(_) => sheet.road = Road::Pairs,
            _ => {}
        }
        sheet
    }

    pub fn record(&mut self, quantity: Quantity, value: Number) {
        self.recorded.push((quantity, value));
    }

    pub fn record_centre(&mut self, centre: &Centre) {
        for (k, value) in centre.coordinates.iter().enumerate() {
            self.record(Quantity::Centre(centre.cluster.clone(), k), value.clone());
        }
    }

    /// The quantity that is the height of a merge of two clusters.
    pub fn between(&self, g: &Cluster, h: &Cluster) -> Quantity {
        match g.size() + h.size() {
            _ if self.linkage.reports_delta() => Quantity::Cost([g.clone(), h.clone()]),
            2 => distance(g.first(), h.first()),
            _ => Quantity::Value([g.clone(), h.clone()]),
        }
    }

    /// The coordinates of a cluster's centre.
    pub fn centre(&self, cluster: &Cluster) -> impl Iterator<Item = Quantity> {
        let width = self.data().points().map_or(0, Points::width);
        (0..width).map(|k| Quantity::Centre(cluster.clone(), k))
    }

    /// The value between the two clusters that a question describes.
    pub fn between_given(&self) -> Quantity {
        if self.linkage.reports_delta() { Quantity::GivenCost } else { Quantity::GivenValue }
    }

    /// The values (i, k), (j, k) and (i, j) from before the newer cluster's parts i and j merged.
    pub fn earlier(&self, g: &Cluster, h: &Cluster) -> Option<[Quantity; 3]> {
        Some(earlier_pairs(g, h)?.map(|[a, b]| self.between(a, b)))
    }

    fn data(&self) -> &Arc<Data> {
        &self.linkage.data
    }

    fn updates(&self) -> bool {
        matches!(self.road, Road::Update | Road::Coefficients)
    }

    /// The coordinates, if this road works from them.
    fn points(&self) -> Option<&Points> {
        self.data().points().filter(|_| matches!(self.road, Road::Definition | Road::Stepwise))
    }

    fn value_formula(&self, g: &Cluster, h: &Cluster) -> Option<Expr> {
        let rule = self.linkage.rule;
        let earlier = self.earlier(g, h)?.map(Expr::Of);
        let across = || across(g, h).map(|[a, b]| Expr::Of(distance(a, b)));
        Some(match (rule.measure(), self.points()) {
            (Measure::Extreme(_), _) if self.updates() => {
                Expr::Extreme(self.linkage.keeps()?, earlier[..2].to_vec())
            }
            (Measure::Extreme(_), _) => Expr::Extreme(self.linkage.keeps()?, across().collect()),
            (Measure::Mean, _) if rule.depends_on_history() => Expr::mean(earlier[..2].to_vec()),
            (Measure::Mean, _) if self.updates() => self.updated(rule, g, h, earlier)?,
            (Measure::Mean, _) => Expr::mean(across()),
            (Measure::Centres, Some(points)) => {
                euclidean(self.position(points, g), self.position(points, h))
            }
            (Measure::SumOfSquares, _) if self.road != Road::Update => {
                root_of_double(Quantity::Cost([g.clone(), h.clone()]))
            }
            _ if self.updates() || rule.depends_on_history() => {
                self.updated(rule, g, h, earlier.map(Expr::squared))?.root()
            }
            _ => gap_from_pairs(g, h).root(),
        })
    }

    fn cost_formula(&self, g: &Cluster, h: &Cluster) -> Option<Expr> {
        let gap = match (self.points(), earlier_pairs(g, h)) {
            (Some(points), _) => squared_gap(self.position(points, g), self.position(points, h)),
            (None, Some(earlier)) if self.updates() => {
                let costs = earlier.map(|pair| Expr::Of(Quantity::Cost(pair.map(Cluster::clone))));
                return self.updated(Rule::Ward, g, h, costs);
            }
            (None, _) => gap_from_pairs(g, h),
        };
        Some(size_factor([g.size(), h.size()]).times(gap))
    }

    /// A rule's update of the three `earlier` values, or of their squares.
    pub fn updated(
        &self,
        rule: Rule,
        g: &Cluster,
        h: &Cluster,
        earlier: [Expr; 3],
    ) -> Option<Expr> {
        let [i, j, k] = Cluster::split_newer(g, h)?.map(|cluster| cluster.size() as u32);
        let Update { weights, divisor } = rule.update(i, j, k)?;
        let count = |count: u32| Expr::Count(count as usize);
        let is_one_fraction = self.road != Road::Coefficients;
        let mut terms =
            weights.into_iter().zip(earlier).map(|(weight, value)| match is_one_fraction {
                true => count(weight).times(value),
                false => count(weight).over(count(divisor)).times(value),
            });
        let mut sum = Expr::sum(terms.by_ref().take(2));
        if rule.subtracts() {
            sum = sum.minus(terms.next()?);
        }
        Some(if is_one_fraction { sum.over(count(divisor)) } else { sum })
    }

    fn position(&self, points: &Points, cluster: &Cluster) -> Vec<Expr> {
        (0..points.width()).map(|k| centre(points, cluster, k)).collect()
    }

    fn centre_formula(&self, cluster: &Cluster, k: usize) -> Option<Expr> {
        let (points, parts) = (self.data().points()?, cluster.parts()?);
        Some(if self.linkage.rule.depends_on_history() {
            Expr::mean(parts.iter().map(|part| centre(points, part, k)))
        } else if self.road == Road::Stepwise {
            let weighted = |part: &Cluster| Expr::Count(part.size()).times(centre(points, part, k));
            Expr::sum(parts.iter().map(weighted)).over(Expr::Count(cluster.size()))
        } else {
            Expr::mean(cluster.members().into_iter().map(|row| coordinate(points, row, k)))
        })
    }

    fn scatter_formula(&self, group: &Cluster) -> Expr {
        let Some(points) = self.points() else {
            return squares_within(group).over(Expr::Count(group.size()));
        };
        let deviations = group.members().into_iter().flat_map(|row| {
            differences(self.position(points, group), self.position(points, &Cluster::single(row)))
        });
        Expr::sum(deviations.map(Expr::squared))
    }

    /// `None` if the figures do not suffice for the rule.
    fn given_formula(&self, given: &Given, is_cost: bool) -> Option<Expr> {
        let cross = Vec::from_iter(given.cross_distances.iter().map(Expr::typed));
        let gap = given.centroid_distance.as_ref().map(Expr::typed);
        let position = |at: &Vec<Rational>| Vec::from_iter(at.iter().map(Expr::typed));
        let positions = given.centroids.as_ref().map(|both| both.each_ref().map(position));
        let apart = positions.clone().map(|[p, q]| euclidean(p, q)).or(gap);
        Some(match (self.linkage.rule.measure(), positions) {
            _ if self.linkage.rule.depends_on_history() => return None,
            (Measure::Extreme(_) | Measure::Mean, _) if cross.is_empty() => return None,
            (Measure::Extreme(keeps), _) => Expr::Extreme(keeps, cross),
            (Measure::Mean, _) => Expr::mean(cross),
            (Measure::Centres, _) => apart?,
            (Measure::SumOfSquares, _) if !is_cost => {
                self.given_formula(given, true).map(|_| root_of_double(Quantity::GivenCost))?
            }
            (_, Some([p, q])) if self.road != Road::Pairs => {
                size_factor(given.sizes?).times(squared_gap(p, q))
            }
            _ => size_factor(given.sizes?).times(apart?.squared()),
        })
    }

    /// The rule's value from the given figures, if they suffice.
    pub fn given_value(&self) -> Option<Number> {
        Some(self.exactly(&self.formula(&self.between_given())?)?.into())
    }
}

impl Formulas for Worksheet<'_> {
    type Quantity = Quantity;

    fn formula(&self, quantity: &Quantity) -> Option<Expr> {
        match quantity {
            Quantity::Measured(measurement) => measurement.formula(self.data()),
            Quantity::Centre(cluster, k) => self.centre_formula(cluster, *k),
            Quantity::Value([g, h]) => self.value_formula(g, h),
            Quantity::Cost([g, h]) => self.cost_formula(g, h),
            Quantity::GivenValue => self.given_formula(self.given?, false),
            Quantity::GivenCost => self.given_formula(self.given?, true),
            Quantity::Scatter(group) => Some(self.scatter_formula(group)),
            Quantity::Total(parts) => Some(Expr::sum(parts.iter().cloned().map(Expr::Of))),
        }
    }

    fn value(&self, quantity: &Quantity) -> Number {
        if let Some((_, value)) = self.recorded.iter().find(|(known, _)| known == quantity) {
            return value.clone();
        }
        let linkage = self.linkage;
        match (quantity, self.data().points()) {
            (Quantity::Measured(measurement), _) => self.data().value(measurement),
            (Quantity::Centre(cluster, k), Some(points)) => {
                points.scaled(*k, &linkage.centre(points, cluster)[*k]).into()
            }
            (Quantity::Cost([g, h]), _) if !linkage.reports_delta() => {
                linkage.cost(&self.value(&self.between(g, h)))
            }
            (Quantity::Value([g, h]) | Quantity::Cost([g, h]), _) => linkage.value(g, h).into(),
            (Quantity::Scatter(group), _) => linkage.sum_of_squares(&group.members()).into(),
            _ => {
                self.formula(quantity).and_then(|all| self.exactly(&all)).unwrap_or_default().into()
            }
        }
    }

    fn is_coordinate(quantity: &Quantity) -> bool {
        match quantity {
            Quantity::Measured(measurement) => Arc::<Data>::is_coordinate(measurement),
            other => matches!(other, Quantity::Centre(..)),
        }
    }
}

pub fn distance(a: usize, b: usize) -> Quantity {
    Measurement::Distance(a.min(b), a.max(b)).into()
}

/// Ward's factor from the sizes of two clusters.
pub fn size_factor([g, h]: [usize; 2]) -> Expr {
    Expr::Count(g).times(Expr::Count(h)).over(Expr::sum([g, h].map(Expr::Count)))
}

pub fn root_of_double(cost: Quantity) -> Expr {
    Expr::Count(2).times(Expr::Of(cost)).root()
}

fn centre(points: &Points, cluster: &Cluster, k: usize) -> Expr {
    match cluster.size() {
        1 => coordinate(points, cluster.first(), k),
        _ => Expr::Of(Quantity::Centre(cluster.clone(), k)),
    }
}

fn square([a, b]: [usize; 2]) -> Expr {
    Expr::Of(distance(a, b)).squared()
}

fn squares_within(cluster: &Cluster) -> Expr {
    Expr::sum(within(cluster).map(square))
}

/// The squared distance between centroids: the mean square across, less each cluster's spread.
fn gap_from_pairs(g: &Cluster, h: &Cluster) -> Expr {
    let squares = across(g, h).map(square);
    let mut gap = if g.size() * h.size() == 1 { Expr::sum(squares) } else { Expr::mean(squares) };
    for cluster in [g, h].into_iter().filter(|cluster| cluster.size() > 1) {
        gap = gap.minus(squares_within(cluster).over(Expr::Count(cluster.size()).squared()));
    }
    gap
}
