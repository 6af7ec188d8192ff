//! One value between two clusters, with the operands that its rule's definition takes.

use std::cmp::Ordering;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::cluster::{Cluster, across};
use super::linkage::Linkage;
use super::rule::Measure;
use crate::data::Points;
use crate::exact::{Number, Rational, Real};

#[derive(Clone, Debug)]
pub struct Link {
    pub clusters: [Cluster; 2],
    pub how: How,
    pub result: Number,
}

#[derive(Clone, Debug)]
pub enum How {
    /// Two observations, whose value is given or measured.
    Pair,
    /// The smallest (`Less`) or largest value of the pairs across, first cluster's members outermost.
    Extreme(Ordering, Vec<Number>),
    /// The same where the pairs are too many to list: the one that decides.
    Witness([usize; 2]),
    /// The same, of the values from the newer cluster's two parts.
    Kept(Ordering, [Number; 2]),
    /// The mean over the pairs across.
    Mean(Vec<Number>),
    /// The plain mean of the values from the newer cluster's two parts.
    Halves([Number; 2]),
    /// From the distance between two centres.
    Centres([Arc<Centre>; 2]),
    /// Without workable coordinates: the update from the values (i, k), (j, k) and (i, j).
    Update([Number; 3]),
    /// Without coordinates or history: from these distances across, and those within each cluster.
    Squares(Vec<Number>),
    /// The operands are too many to list.
    Unlisted,
}

impl Link {
    /// The centres of merged clusters that this value uses and `met` lacks. They are added to it.
    pub fn new_centres(&self, met: &mut Vec<Cluster>) -> Vec<&Centre> {
        let How::Centres(centres) = &self.how else { return Vec::new() };
        let new: Vec<&Centre> = centres
            .iter()
            .map(Arc::as_ref)
            .filter(|centre| centre.cluster.size() > 1 && !met.contains(&centre.cluster))
            .collect();
        met.extend(new.iter().map(|centre| centre.cluster.clone()));
        new
    }
}

/// A centroid, or for the median rule the midpoint of two centres.
#[derive(Debug)]
pub struct Centre {
    pub cluster: Cluster,
    /// The positions that it is the mean of. Empty for an observation, or where they are too many.
    pub operands: Vec<Arc<Centre>>,
    /// On the scale that distances are measured in.
    pub coordinates: Vec<Number>,
    unscaled: Vec<Rational>,
}

/// Works values out from their operands, and keeps the centres that it meets.
pub struct Recorder<'a> {
    linkage: &'a Linkage,
    /// Longer lists of operands are left out.
    most_operands: usize,
    centres: FxHashMap<usize, Arc<Centre>>,
    /// By the two clusters' ids.
    values: FxHashMap<[usize; 2], Number>,
}

impl<'a> Recorder<'a> {
    pub fn new(linkage: &'a Linkage, most_operands: usize) -> Self {
        Self { linkage, most_operands, centres: FxHashMap::default(), values: FxHashMap::default() }
    }

    /// The working between any two clusters. `known` gives the value where working it out here
    /// would be slow.
    pub fn link(&mut self, clusters: [Cluster; 2], known: impl FnOnce() -> Number) -> Link {
        let how = self.how(&clusters);
        let [g, h] = &clusters;
        let data = &self.linkage.data;
        let mean = |values: &[Number]| Real::mean(values.iter().map(Number::exact)).into();
        let result = match (&how, data.points()) {
            (How::Pair, _) => data.between(g.first(), h.first()),
            (How::Witness([a, b]), _) => data.between(*a, *b),
            (How::Extreme(keeps, values), _) => {
                let kept = values
                    .iter()
                    .reduce(|kept, next| if next.cmp(kept) == *keeps { next } else { kept });
                kept.cloned().unwrap_or_else(known)
            }
            _ if !data.is_narrow() => known(),
            (How::Mean(values), _) => mean(values),
            (How::Halves(values), _) => mean(values),
            (How::Centres([p, q]), Some(points)) => {
                let gap = points.squared_gap(&p.unscaled, &q.unscaled);
                self.linkage.value_at_gap(gap, [g.size(), h.size()]).into()
            }
            _ => known(),
        };
        if self.is_recursive() && g.id().max(h.id()) != Cluster::UNFORMED {
            self.values.insert(Cluster::ids(g, h), result.clone());
        }
        Link { clusters, how, result }
    }

    /// Whether the rule's working takes earlier values between clusters as its operands.
    fn is_recursive(&self) -> bool {
        let Linkage { rule, data, .. } = self.linkage;
        match rule.needs_euclidean() {
            true => data.workable_points().is_none(),
            false => rule.depends_on_history(),
        }
    }

    fn how(&mut self, [g, h]: &[Cluster; 2]) -> How {
        let Linkage { rule, data, .. } = self.linkage;
        let count = g.size() * h.size();
        if count == 1 && !self.linkage.reports_delta() {
            return How::Pair;
        }
        let listed = count <= self.most_operands;
        if let Some(keeps) = self.linkage.keeps() {
            return match listed {
                true => How::Extreme(keeps, self.across(g, h)),
                false => How::Witness(self.linkage.extreme_pair(g, h, keeps)),
            };
        }
        // Only a complete record has the earlier values of wide data at hand.
        let lacks_earlier = !data.is_narrow() && self.most_operands < usize::MAX;
        match data.workable_points() {
            Some(points) if rule.needs_euclidean() => {
                How::Centres([g, h].map(|cluster| self.centre(points, cluster)))
            }
            None if rule.needs_euclidean() && lacks_earlier => How::Unlisted,
            _ if !listed => How::Unlisted,
            _ if rule.depends_on_history() => self.update(g, h),
            _ if rule.measure() == Measure::Mean => How::Mean(self.across(g, h)),
            _ if count == 1 || g.id().max(h.id()) == Cluster::UNFORMED => {
                How::Squares(self.across(g, h))
            }
            _ => self.update(g, h),
        }
    }

    fn across(&self, g: &Cluster, h: &Cluster) -> Vec<Number> {
        across(g, h).map(|[a, b]| self.linkage.data.between(a, b)).collect()
    }

    /// The step from the values that held before the newer of two formed clusters merged.
    pub(super) fn update(&self, g: &Cluster, h: &Cluster) -> How {
        let Some([i, j, k]) = Cluster::split_newer(g, h) else { return How::Pair };
        let earlier = |a: &Cluster, b: &Cluster| {
            self.values
                .get(&Cluster::ids(a, b))
                .cloned()
                .unwrap_or_else(|| self.linkage.value(a, b).into())
        };
        let (ik, jk) = (earlier(i, k), earlier(j, k));
        let rule = self.linkage.rule;
        match self.linkage.keeps() {
            Some(keeps) => How::Kept(keeps, [ik, jk]),
            None if rule.depends_on_history() && !rule.subtracts() => How::Halves([ik, jk]),
            None => How::Update([ik, jk, earlier(i, j)]),
        }
    }

    /// The definition in a form that shares nothing with the update, where the rule has one.
    pub(super) fn by_definition(&mut self, clusters: [Cluster; 2]) -> Option<Link> {
        let [g, h] = &clusters;
        let how = match self.is_recursive() {
            true if self.linkage.rule.depends_on_history() => return None,
            true => How::Squares(self.across(g, h)),
            false => self.how(&clusters),
        };
        Some(Link { result: self.linkage.value(g, h).into(), clusters, how })
    }

    fn centre(&mut self, points: &Points, cluster: &Cluster) -> Arc<Centre> {
        if let Some(centre) = self.centres.get(&cluster.id()) {
            return Arc::clone(centre);
        }
        let operands = match cluster.parts() {
            Some(_) if cluster.size() > self.most_operands => Vec::new(),
            Some(parts) if self.linkage.rule.depends_on_history() => parts.to_vec(),
            Some(_) => cluster.members().into_iter().map(Cluster::single).collect(),
            None => Vec::new(),
        };
        let operands = operands.iter().map(|operand| self.centre(points, operand)).collect();
        let unscaled = self.linkage.centre(points, cluster);
        let coordinates =
            unscaled.iter().enumerate().map(|(k, x)| points.scaled(k, x).into()).collect();
        let centre = Arc::new(Centre { cluster: cluster.clone(), operands, coordinates, unscaled });
        if cluster.id() != Cluster::UNFORMED {
            self.centres.insert(cluster.id(), Arc::clone(&centre));
        }
        centre
    }
}
