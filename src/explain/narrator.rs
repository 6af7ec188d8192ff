//! The state of one page while its view is built.

use std::sync::Arc;

use serde::Serialize;

use crate::data::Data;
use crate::figure::Figure;
use crate::page::{Exhibit, Words, escape};
use crate::question::{Method, Story};
use crate::read::file::Prose;

pub struct Narrator<'a> {
    pub words: &'a Words,
    pub exhibits: Vec<Exhibit>,
    /// Whether the page may hold things to click and type in.
    pub interactive: bool,
    /// The data whose distances the page has worked out.
    pub measured: Vec<Arc<Data>>,
    /// The data that items have brought, each with its item's figure name, such as `example-1`.
    pub brought: Vec<(Arc<Data>, String)>,
    /// The story that the page told last, and whether a part has left its data since.
    pub story: Option<(Arc<Story>, bool)>,
    /// How many steps of each named run the page has worked.
    worked: Vec<(Arc<Data>, String, usize)>,
    /// The ideas that the page has explained.
    explained: Vec<&'static str>,
}

#[derive(Clone, Default, Serialize)]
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
            story: None,
            worked: Vec::new(),
            explained: Vec::new(),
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

    pub fn rule(&self, method: Method) -> RuleView {
        let Some(id) = method.named() else { return RuleView::default() };
        let [name, short] = [self.words.rule(id), self.words.short_rule(id)].map(escape);
        RuleView { id, name, short }
    }

    pub fn has_measured(&self, data: &Arc<Data>) -> bool {
        self.measured.iter().any(|seen| Arc::ptr_eq(seen, data))
    }

    /// Whether the page has explained an idea before. From here on, it has.
    pub fn has_explained(&mut self, idea: &'static str) -> bool {
        let before = self.explained.contains(&idea);
        self.explained.extend((!before).then_some(idea));
        before
    }

    /// Notes that the first `steps` of a run are now on the page, and returns how many were before.
    pub fn mark_worked(&mut self, data: &Arc<Data>, run: String, steps: usize) -> usize {
        let same =
            self.worked.iter().filter(|(seen, name, _)| Arc::ptr_eq(seen, data) && *name == run);
        let before = same.map(|(.., steps)| *steps).max();
        self.worked.push((Arc::clone(data), run, steps));
        before.unwrap_or(0)
    }
}
