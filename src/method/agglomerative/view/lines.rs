//! Which lines of working a page prints for each computation, and what it calls them.

use crate::data::{Given, WIDEST_WORKED};
use crate::explain::Notation;
use crate::formula::Formulas;
use crate::method::agglomerative::solver::{
    Centre, Cluster, How, Link, Linkage, Quantity, Road, Rule, Run, Worksheet,
};

/// A sum of squares is worked group by group for at most this many groups.
const MOST_GROUPS: usize = 12;

impl Notation<'_> {
    /// The lines for one value between clusters. Ward's distance takes two: Δ, and then √(2Δ).
    pub fn link_lines(&self, linkage: &Linkage, link: &Link) -> Vec<String> {
        let Link { clusters: [g, h], how, result } = link;
        let letter = if linkage.reports_delta() { r"\Delta" } else { self.letter() };
        let name = self.between(letter, g, h);
        let sheet = Worksheet::of_link(linkage, link);
        let worked = || self.formatter.line(&name, &sheet, &sheet.between(g, h));
        match how {
            How::Pair => vec![self.pair_line(g.first(), h.first())],
            How::Unlisted => vec![self.formatter.statement(&name, result)],
            How::Witness([a, b]) => {
                vec![self.formatter.statement(&format!("{name} = {}", self.pair(*a, *b)), result)]
            }
            How::Centres(_) | How::Squares(_) if linkage.reports_root_of_cost() => {
                let cost = Quantity::Cost(link.clusters.clone());
                vec![self.formatter.line(&self.between(r"\Delta", g, h), &sheet, &cost), worked()]
            }
            _ => vec![worked()],
        }
    }

    pub fn given_lines(&self, linkage: &Linkage, given: &Given) -> Vec<String> {
        let sheet = Worksheet::new(linkage, Road::Definition, Some(given));
        let mut lines = Vec::new();
        if linkage.rule == Rule::Ward {
            lines.push(self.formatter.line(r"\Delta(G, H)", &sheet, &Quantity::GivenCost));
        }
        if !linkage.reports_delta() {
            lines.push(self.formatter.line("d(G, H)", &sheet, &Quantity::GivenValue));
        }
        lines
    }

    /// The line for a centre that is the mean of listed positions, or else its coordinates alone.
    fn centre_line(&self, linkage: &Linkage, centre: &Centre) -> String {
        let name = self.centre_name(linkage.rule, &centre.cluster);
        if centre.operands.is_empty() {
            return self.formatter.point_statement(&name, &centre.coordinates);
        }
        let mut sheet = Worksheet::new(linkage, Road::Definition, None);
        sheet.record_centre(centre);
        self.formatter.point_line(&name, &sheet, sheet.centre(&centre.cluster))
    }

    fn centre_name(&self, rule: Rule, cluster: &Cluster) -> String {
        let letter = if rule.depends_on_history() { "m" } else { r"\bar{x}" };
        format!("{letter}_{{{}}}", self.tex(cluster))
    }

    /// The lines for some values, each centre before the first value that uses it.
    /// `centred` holds the clusters whose centres are already on the page.
    pub fn working(
        &self,
        linkage: &Linkage,
        links: &[Link],
        centred: &mut Vec<Cluster>,
    ) -> Vec<String> {
        let mut lines = Vec::new();
        for link in links {
            for centre in link.new_centres(centred) {
                lines.push(self.centre_line(linkage, centre));
            }
            lines.extend(self.link_lines(linkage, link));
        }
        lines
    }

    /// The sum of squares within a group: its centroid's line if it has one, and then its own.
    pub fn spread_lines(
        &self,
        linkage: &Linkage,
        group: &Cluster,
        [centroid, name]: [&str; 2],
    ) -> Vec<String> {
        let costs = linkage.costs();
        let sheet = Worksheet::new(&costs, Road::Definition, None);
        let (scatter, size) = (Quantity::Scatter(group.clone()), group.size());
        let worked = || self.formatter.line(name, &sheet, &scatter);
        match self.data.points() {
            Some(points) if size * points.width() <= WIDEST_WORKED => {
                vec![self.formatter.point_line(centroid, &sheet, sheet.centre(group)), worked()]
            }
            None if size * (size - 1) / 2 <= WIDEST_WORKED => vec![worked()],
            _ => vec![self.formatter.statement(name, &sheet.value(&scatter))],
        }
    }

    /// The sum of squares of each group of two or more, and their total.
    pub fn within_lines(&self, run: &Run, merges: usize) -> Vec<String> {
        let mut groups = run.clusters(merges);
        groups.retain(|group| group.size() > 1);
        let mut lines = Vec::new();
        if groups.len() <= MOST_GROUPS {
            for group in &groups {
                let centroid = self.centre_name(Rule::Centroid, group);
                let name = format!("{}({})", self.words.get("tex_ss"), self.tex(group));
                lines.extend(self.spread_lines(&run.linkage, group, [&centroid, &name]));
            }
        }
        let sheet = Worksheet::new(&run.linkage, Road::Definition, None);
        let total = Quantity::within(&groups);
        lines.push(match groups.len() {
            2..=MOST_GROUPS => self.formatter.line("W", &sheet, &total),
            _ => self.formatter.statement("W", &sheet.value(&total)),
        });
        lines
    }
}
