//! What the step-through of a run shows: each merge's matrix and decision, and each new cell's lines.
//!
//! Where formulas number the observations, so does all of the step-through, and its tree is the key.

use super::step::matrix;
use crate::explain::Notation;
use crate::method::agglomerative::solver::{Cluster, How, Link, Run, Step, Working, across};
use crate::page::{Stage, Stepper, escape};

impl Notation<'_> {
    /// `None` unless every step has its matrix recorded.
    pub fn stepper(&self, run: &Run) -> Option<Stepper> {
        let (mut scatter, mut dendrogram) = (self.scatter(), self.dendrogram(run));
        let mut distances = self.pair_matrix(|a, b| self.data.between(a, b));
        for (at, heading) in distances.clusters.iter_mut().enumerate() {
            heading.name = self.brief_name(&Cluster::single(at));
        }
        if self.aliased {
            dendrogram.number_labels();
            scatter.iter_mut().for_each(|plot| plot.number_labels());
        }
        let stages =
            run.steps.iter().map(|step| Some(self.stage(run, step, step.working.as_ref()?)));
        let cuts = (0..run.size()).map(|merges| run.has_line_after(merges)).collect();
        Some(Stepper {
            scatter,
            dendrogram,
            distances,
            stages: stages.collect::<Option<_>>()?,
            cuts,
        })
    }

    fn brief_name(&self, cluster: &Cluster) -> String {
        if self.aliased { format!("${}$", self.tex(cluster)) } else { self.name(cluster) }
    }

    fn stage(&self, run: &Run, step: &Step, working: &Working) -> Stage {
        let decimals = self.formatter.decimals;
        let rival = working.runner_up.as_ref();
        let places = rival.map_or(decimals, |it| step.height.places_to_part(&it.value, decimals));
        let mut matrix = matrix(self, step, working, &working.links, places);
        for (heading, cluster) in matrix.clusters.iter_mut().zip(&working.clusters) {
            heading.name = self.brief_name(cluster);
        }
        let mut workings = Vec::new();
        for (row, h) in matrix.rows.iter_mut().zip(&working.clusters[1..]) {
            for (cell, g) in row.iter_mut().zip(&working.clusters).filter(|(cell, _)| cell.new) {
                let is_cell = |link: &&Link| {
                    link.clusters.each_ref().map(Cluster::first) == [g.first(), h.first()]
                };
                let links = Vec::from_iter(working.links.iter().filter(is_cell).cloned());
                if let [Link { how: How::Extreme(..) | How::Mean(_), .. }] = links[..] {
                    cell.operands = across(g, h).collect();
                }
                workings.push(self.working(&run.linkage, &links, &mut Vec::new()));
            }
        }
        Stage { decision: self.decision(step, working, places), matrix, workings }
    }

    fn decision(&self, step: &Step, working: &Working, places: usize) -> String {
        let [left, right] = [&step.left, &step.right].map(|cluster| self.brief_name(cluster));
        let height = self.say(&step.height.round(places));
        let key = if step.tied { "stepper_tied" } else { "stepper_joins" };
        let mut sentences =
            vec![self.sentence(key, &[("left", left), ("right", right), ("height", height)])];
        for cluster in &working.clusters {
            let Some(name) = self.short_name(cluster) else { continue };
            let members = cluster.members();
            let symbols = Vec::from_iter(members.iter().map(|&member| self.symbol(member)));
            let members = match self.aliased {
                true => format!(r"$\lbrace {}\rbrace$", symbols.join(", ")),
                false => self.braced(&members),
            };
            let names = [("name", format!("${name}$")), ("members", members)];
            sentences.push(self.sentence("stepper_named", &names));
        }
        sentences.join(" ")
    }

    /// A line of `words.txt` as Markdown, with a value in place of each `{name}`.
    fn sentence(&self, key: &str, values: &[(&str, String)]) -> String {
        let mut sentence = String::new();
        for (at, piece) in self.words.get(key).split(['{', '}']).enumerate() {
            match values.iter().find(|(name, _)| at % 2 == 1 && *name == piece) {
                Some((_, value)) => sentence += value,
                None => sentence += &escape(piece),
            }
        }
        sentence
    }
}
