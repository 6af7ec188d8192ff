//! The state of one page while its view is built.

use std::sync::Arc;

use serde::Serialize;

use crate::cluster::{Data, Linkage, Rule};
use crate::figure::Figure;
use crate::page::{Exhibit, Words, escape};
use crate::spec::Prose;

pub struct Narrator<'a> {
    pub words: &'a Words,
    pub exhibits: Vec<Exhibit>,
    /// Whether the page may hold things to click and type in.
    pub interactive: bool,
    /// The data whose distances the page has worked out.
    pub(super) measured: Vec<Arc<Data>>,
    /// The data that items have brought, each with its item's figure name, such as `example-1`.
    pub(super) brought: Vec<(Arc<Data>, String)>,
    /// How many steps of each run the page has worked.
    pub(super) worked: Vec<(Linkage, usize)>,
}

#[derive(Clone, Serialize)]
pub struct RuleView {
    pub id: &'static str,
    /// For use within a sentence.
    pub name: String,
    /// One word, for the head of a column.
    pub short: String,
}

impl<'a> Narrator<'a> {
    pub fn new(words: &'a Words, interactive: bool) -> Self {
        Self {
            words,
            exhibits: Vec::new(),
            interactive,
            measured: Vec::new(),
            brought: Vec::new(),
            worked: Vec::new(),
        }
    }

    /// Sets an exhibit aside, and returns the address by which a template places it.
    pub fn exhibit(&mut self, exhibit: Exhibit) -> String {
        self.exhibits.push(exhibit);
        format!("exhibit:{}", self.exhibits.len() - 1)
    }

    pub fn figure(&mut self, name: String, figure: Figure) -> String {
        let figure = match figure {
            Figure::Dendrogram(tree) => Figure::Dendrogram(tree.condensed()),
            plot => plot,
        };
        self.exhibit(Exhibit::Figure { name, figure })
    }

    pub fn prose(&mut self, prose: &Prose) -> String {
        self.exhibit(Exhibit::Prose(prose.0.clone()))
    }

    pub fn rule(&self, rule: Rule) -> RuleView {
        let [name, short] =
            [self.words.rule(rule.name()), self.words.short_rule(rule.name())].map(escape);
        RuleView { id: rule.name(), name, short }
    }

    pub(super) fn has_measured(&self, data: &Arc<Data>) -> bool {
        self.measured.iter().any(|seen| Arc::ptr_eq(seen, data))
    }

    /// Notes that the first `steps` of a run are now on the page, and returns how many were before.
    pub(super) fn mark_worked(&mut self, linkage: &Linkage, steps: usize) -> usize {
        let before =
            self.worked.iter().filter(|(seen, _)| seen == linkage).map(|(_, steps)| *steps).max();
        self.worked.push((linkage.clone(), steps));
        before.unwrap_or(0)
    }
}
