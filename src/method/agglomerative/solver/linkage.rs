//! Each rule's definition: the exact value between any two clusters.

use std::cmp::Ordering;
use std::sync::Arc;

use dashu_int::{IBig, UBig};

use super::cluster::Cluster;
use super::mean_bounds;
use super::rule::{Measure, Rule, WardScale};
use crate::data::{Counts, Data, Points, SMALL, mean_of, pairs, squared_deviations};
use crate::exact::{Estimate, Number, Rational, Real, Suffices, ratio, total};

/// A rule applied to some data.
#[derive(Clone, Debug)]
pub struct Linkage {
    pub data: Arc<Data>,
    pub rule: Rule,
    pub ward_scale: WardScale,
}

impl PartialEq for Linkage {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.data, &other.data)
            && (self.rule, self.reports_delta()) == (other.rule, other.reports_delta())
    }
}

impl Linkage {
    /// Whether heights are Ward's Δ, which is on the scale of a squared distance.
    pub fn reports_delta(&self) -> bool {
        self.rule == Rule::Ward && self.ward_scale == WardScale::Delta
    }

    /// Whether heights are Ward's distance, √(2Δ).
    pub fn reports_root_of_cost(&self) -> bool {
        self.rule == Rule::Ward && self.ward_scale == WardScale::Distance
    }

    /// Tells its runs from those of other linkages on the same data.
    pub fn name(&self) -> String {
        format!("{} {}", self.rule.name(), self.reports_delta())
    }

    /// Another rule on the same data.
    pub fn under(&self, rule: Rule) -> Self {
        Self { rule, ..self.clone() }
    }

    /// Ward's Δ on the same data. Whatever rule made some groups, their squares are measured so.
    pub fn costs(&self) -> Self {
        Self { ward_scale: WardScale::Delta, ..self.under(Rule::Ward) }
    }

    /// Whether the update holds for the squares of the values.
    pub fn updates_squares(&self) -> bool {
        self.rule.needs_euclidean() && !self.reports_delta()
    }

    /// Which of two pair values single or complete linkage keeps: `Less` for the smaller.
    pub fn keeps(&self) -> Option<Ordering> {
        let Measure::Extreme(keeps) = self.rule.measure() else { return None };
        Some(self.data.nearer_first(keeps))
    }

    /// The value on the scale of the heights. Only clusters that no run forms, on a matrix that is
    /// not truly Euclidean, can have a negative squared gap; check `squared_gap` first for those.
    pub fn value(&self, g: &Cluster, h: &Cluster) -> Real {
        match self.rule {
            _ if g.size() + h.size() == 2 && g.first() != h.first() => {
                self.of_pair(g.first(), h.first())
            }
            Rule::Single | Rule::Complete => {
                let [a, b] = self.extreme_pair(g, h, self.keeps().unwrap_or(Ordering::Less));
                self.data.between(a, b).exact().clone()
            }
            Rule::Average | Rule::Weighted => self.mean(g, h),
            Rule::Centroid | Rule::Median | Rule::Ward => {
                self.value_at_gap(self.squared_gap(g, h), [g.size(), h.size()])
            }
        }
    }

    /// The value between two observations.
    fn of_pair(&self, a: usize, b: usize) -> Real {
        match self.reports_delta() {
            true => self.value_from_square(self.squared_distance(a, b)),
            false => self.data.between(a, b).exact().clone(),
        }
    }

    /// The value, to be worked out only as far as some digit needs.
    pub(super) fn deferred(&self, clusters: [Cluster; 2], estimate: Estimate) -> Number {
        let (linkage, [g, h]) = (self.clone(), clusters.clone());
        let bounds = move |suffices: Suffices<'_>| {
            let [left, right] = linkage.terms_of_mean(&g, &h)?;
            mean_bounds::refine(&linkage.data, &left, &right, suffices)
        };
        let (linkage, [g, h]) = (self.clone(), clusters);
        Number::bounded(estimate, bounds, move || linkage.value(&g, &h))
    }

    /// The value between clusters outside a run. A mean of very many terms is deferred.
    pub fn number(&self, g: &Cluster, h: &Cluster) -> Number {
        let is_long = g.size() * h.size() > SMALL * SMALL;
        let Some([left, right]) = is_long.then(|| self.terms_of_mean(g, h)).flatten() else {
            return self.value(g, h).into();
        };
        self.deferred([g.clone(), h.clone()], mean_bounds::estimate(&self.data, &left, &right))
    }

    /// What each side's members count for, if the rule is a mean over the pairs across.
    fn terms_of_mean(&self, g: &Cluster, h: &Cluster) -> Option<[Counts; 2]> {
        matches!(self.rule, Rule::Average | Rule::Weighted)
            .then(|| [g, h].map(|side| self.counts(side)))
    }

    fn mean(&self, g: &Cluster, h: &Cluster) -> Real {
        let ((left, left_total), (right, right_total)) = (self.counts(g), self.counts(h));
        let counted = |(a, p): &(usize, UBig), (b, q): &(usize, UBig)| match a == b {
            true => Real::default(),
            false => self.data.between(*a, *b).exact().clone().times(&(p * q).into()),
        };
        let sum: Real =
            left.iter().map(|a| right.iter().map(|b| counted(a, b)).sum::<Real>()).sum();
        sum.times(&Rational::from_parts(IBig::ONE, left_total * right_total))
    }

    /// The value for clusters of these sizes whose centres are this squared distance apart.
    pub fn value_at_gap(&self, squared_gap: Rational, [g, h]: [usize; 2]) -> Real {
        self.value_from_square(match self.rule {
            Rule::Ward => squared_gap * ratio(2 * g * h, g + h),
            _ => squared_gap,
        })
    }

    /// Ward's Δ from a height on either scale.
    pub fn cost(&self, height: &Number) -> Number {
        let halved =
            |height: &Number| Real::from(height.exact().square().unwrap_or_default() * ratio(1, 2));
        match height.known() {
            _ if self.reports_delta() => height.clone(),
            Some(_) => halved(height).into(),
            None => {
                let height = height.clone();
                Number::deferred(height.estimate().squared().times(0.5), move || halved(&height))
            }
        }
    }

    /// The value whose square, or for Ward's Δ whose double, is given.
    pub(super) fn value_from_square(&self, square: Rational) -> Real {
        if self.reports_delta() {
            (square / UBig::from(2u8)).into()
        } else {
            Real::sqrt(square.max(Rational::ZERO))
        }
    }

    /// The Lance–Williams update from the values (i, k), (j, k) and (i, j).
    pub fn updated(&self, [ik, jk, ij]: [&Real; 3], sizes: [usize; 3]) -> Real {
        let [i, j, k] = sizes.map(|size| size as u32);
        let Some(update) = self.rule.update(i, j, k) else {
            return if Some(jk.cmp(ik)) == self.keeps() { jk.clone() } else { ik.clone() };
        };
        if self.updates_squares() {
            let squares = [ik, jk, ij].map(|value| value.square().unwrap_or_default().relax());
            return self.value_from_square(update.apply(squares.each_ref()).canonicalize());
        }
        if let [Some(ik), Some(jk), Some(ij)] = [ik, jk, ij].map(Real::as_rational) {
            return update.apply([ik, jk, ij].map(Rational::as_relaxed)).canonicalize().into();
        }
        let [a, b, c] =
            update.weights.map(|weight| ratio(weight as usize, update.divisor as usize));
        [(ik, a), (jk, b), (ij, -c)].into_iter().map(|(v, w)| v.clone().times(&w)).sum()
    }

    /// The first pair across two clusters whose value is the smallest or the largest.
    pub fn extreme_pair(&self, g: &Cluster, h: &Cluster, keeps: Ordering) -> [usize; 2] {
        let distinct = |cluster: &Cluster| {
            let mut members = cluster.members();
            members.sort_by_key(|&member| self.data.twin(member));
            members.dedup_by_key(|member| self.data.twin(*member));
            members
        };
        let (left, right) = (distinct(g), distinct(h));
        let mut best = [left[0], right[0]];
        let mut estimate = self.data.estimate(best[0], best[1]);
        let mut exact: Option<Number> = None;
        for (a, b) in left.iter().flat_map(|&a| right.iter().map(move |&b| (a, b))).skip(1) {
            let rival = self.data.estimate(a, b);
            let order = rival.compare(estimate).unwrap_or_else(|| {
                self.data
                    .between(a, b)
                    .cmp(exact.get_or_insert_with(|| self.data.between(best[0], best[1])))
            });
            if order == keeps {
                (best, estimate, exact) = ([a, b], rival, None);
            }
        }
        best
    }

    /// The squared distance between two clusters' centres.
    pub fn squared_gap(&self, g: &Cluster, h: &Cluster) -> Rational {
        if let Some(points) = self.data.points() {
            return points.squared_gap(&self.centre(points, g), &self.centre(points, h));
        }
        // The difference of the centres is a combination of the members with weights that sum to 0.
        let ((left, left_total), (right, right_total)) = (self.counts(g), self.counts(h));
        let left =
            left.into_iter().map(|(member, count)| (member, IBig::from(count * &right_total)));
        let right =
            right.into_iter().map(|(member, count)| (member, -IBig::from(count * &left_total)));
        let weights: Vec<(usize, IBig)> = left.chain(right).collect();
        let sum = total(pairs(weights.len()).map(|(a, b)| {
            let ((a, p), (b, q)) = (&weights[a], &weights[b]);
            self.squared_distance(*a, *b) * (p * q)
        }));
        -sum / (left_total * right_total).sqr()
    }

    fn squared_distance(&self, a: usize, b: usize) -> Rational {
        self.data.between(a, b).exact().square().unwrap_or_default()
    }

    /// A cluster's centre in the units of the input.
    pub fn centre(&self, points: &Points, cluster: &Cluster) -> Vec<Rational> {
        if cluster.size() == 1 {
            return points.rows[cluster.first()].clone();
        }
        points.mean(self.counts(cluster))
    }

    /// The sum of squared distances from some observations to their centroid.
    pub fn sum_of_squares(&self, members: &[usize]) -> Rational {
        let Some(points) = self.data.points() else {
            let squares =
                pairs(members.len()).map(|(a, b)| self.squared_distance(members[a], members[b]));
            return total(squares) * ratio(1, members.len());
        };
        points.scaled_total((0..points.width()).map(|k| {
            let column = members.iter().map(|&member| &points.rows[member][k]);
            squared_deviations(column.clone(), &mean_of(column))
        }))
    }

    /// A rule that halves at each merge counts the members that joined later more.
    fn counts(&self, cluster: &Cluster) -> Counts {
        let mut leaves = cluster.leaves();
        leaves.iter_mut().for_each(|(member, _)| *member = self.data.twin(*member));
        leaves.sort_unstable();
        let doubled = |&(_, depth): &(usize, usize)| UBig::ONE << (cluster.depth() - depth);
        let count = |twins: &[(usize, usize)]| match self.rule.depends_on_history() {
            true => (twins[0].0, twins.iter().map(doubled).sum()),
            false => (twins[0].0, twins.len().into()),
        };
        let counts: Vec<(usize, UBig)> = leaves.chunk_by(|a, b| a.0 == b.0).map(count).collect();
        let total = counts.iter().map(|(_, count)| count).sum();
        (counts, total)
    }
}
