//! A run in the JSON trace. Its names are a promise to other programs.

use std::cmp::Ordering;

use serde::Serialize;

use super::keys::{CutAt, Plan};
use super::newick::newick;
use super::question::{Cut, Solved};
use super::solver::{Centre, Cluster, How, Link, Linkage, Rule, Step};
use crate::exact::Number;
use crate::question::{JsonNumber, Numbers};

#[derive(Serialize)]
pub struct JsonRun {
    rule: &'static str,
    steps: Vec<JsonStep>,
    cuts: Vec<JsonCut>,
    leaf_order: Vec<usize>,
    scipy_linkage: Vec<(usize, usize, f64, usize)>,
    r_merge: Vec<[i64; 2]>,
    newick: String,
}

#[derive(Serialize)]
struct JsonStep {
    left: usize,
    right: usize,
    height: JsonNumber,
    tied: bool,
    computations: Vec<Computation>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Operand {
    Number(JsonNumber),
    Point(Vec<JsonNumber>),
}

#[derive(Serialize)]
struct Computation {
    op: &'static str,
    clusters: Vec<usize>,
    operands: Vec<Operand>,
    result: Operand,
}

#[derive(Serialize)]
struct JsonCut {
    #[serde(skip_serializing_if = "Option::is_none")]
    k: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    height: Option<JsonNumber>,
    groups: Vec<usize>,
}

impl Numbers {
    pub fn run(self, Solved { run, cuts, .. }: &Solved) -> JsonRun {
        let mut centred = Vec::new();
        let steps = run.steps.iter().map(|step| {
            let mut computations = Vec::new();
            for link in step.working.iter().flat_map(|working| &working.links) {
                computations.extend(
                    link.new_centres(&mut centred).into_iter().map(|centre| self.centre(centre)),
                );
                computations.push(self.link(&run.linkage, link));
            }
            JsonStep {
                left: step.left.id(),
                right: step.right.id(),
                height: self.one(&step.height),
                tied: step.tied,
                computations,
            }
        });
        let steps: Vec<JsonStep> = steps.collect();
        let cut = |Cut { at, groups, .. }: &Cut| match at {
            CutAt::Groups(count) => {
                JsonCut { k: Some(*count), height: None, groups: groups.clone() }
            }
            CutAt::Height(height) => JsonCut {
                k: None,
                height: Some(self.one(&height.clone().into())),
                groups: groups.clone(),
            },
        };
        let ordered = |step: &JsonStep| [step.left.min(step.right), step.left.max(step.right)];
        let size = run.size() as i64;
        let in_r =
            |id: usize| if (id as i64) < size { -1 - id as i64 } else { id as i64 - size + 1 };
        let scipy_row = |(json, step): (&JsonStep, &Step)| {
            let ([a, b], height) = (ordered(json), json.height.float);
            (
                a,
                b,
                if run.linkage.reports_delta() { (2.0 * height).sqrt() } else { height },
                step.merged.size(),
            )
        };
        JsonRun {
            rule: run.linkage.rule.name(),
            cuts: cuts.iter().map(cut).collect(),
            leaf_order: run.leaf_order(),
            scipy_linkage: steps.iter().zip(&run.steps).map(scipy_row).collect(),
            r_merge: steps.iter().map(|step| ordered(step).map(in_r)).collect(),
            newick: newick(run, self.0),
            steps,
        }
    }

    fn point(self, centre: &Centre) -> Operand {
        Operand::Point(self.all(&centre.coordinates))
    }

    fn centre(self, centre: &Centre) -> Computation {
        let operands = centre.operands.iter().map(|operand| self.point(operand)).collect();
        Computation {
            op: "centroid",
            clusters: vec![centre.cluster.id()],
            operands,
            result: self.point(centre),
        }
    }

    fn link(self, linkage: &Linkage, link: &Link) -> Computation {
        let listed =
            |numbers: &[Number]| self.all(numbers).into_iter().map(Operand::Number).collect();
        let own = if linkage.rule == Rule::Ward { "delta" } else { "distance" };
        let extreme = |keeps: &Ordering| if keeps.is_lt() { "min" } else { "max" };
        let (op, operands) = match &link.how {
            How::Extreme(keeps, values) => (extreme(keeps), listed(values)),
            How::Kept(keeps, values) => (extreme(keeps), listed(values)),
            How::Mean(values) => ("mean", listed(values)),
            How::Halves(values) => ("mean", listed(values)),
            How::Centres(centres) => {
                (own, centres.iter().map(|centre| self.point(centre)).collect())
            }
            How::Update(values) => (own, listed(values)),
            How::Squares(across) => (own, listed(across)),
            How::Unlisted => (own, Vec::new()),
            How::Pair | How::Witness(_) => ("distance", Vec::new()),
        };
        let result = if op == "delta" { linkage.cost(&link.result) } else { link.result.clone() };
        Computation {
            op,
            clusters: link.clusters.iter().map(Cluster::id).collect(),
            operands,
            result: Operand::Number(self.one(&result)),
        }
    }
}

#[derive(Serialize)]
pub struct JsonPlan {
    ward_scale: &'static str,
}

impl Plan {
    pub fn json(&self) -> JsonPlan {
        JsonPlan { ward_scale: self.setup.ward_scale.name() }
    }
}
