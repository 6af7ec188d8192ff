//! Which linkage rules are run, and on which scale Ward's heights are.

use super::given;
use super::tables::{WARD_SCALES, rules};
use crate::data::{Data, Given};
use crate::diagnostic::Diagnostic;
use crate::method::agglomerative::solver::{Linkage, Rule, WardScale};
use crate::question::Method;
use crate::read::data;
use crate::read::names::{self, quoted};
use crate::read::place::Place;
use crate::read::reader::{Cell, Reader};
use crate::read::subject::Subject;
use crate::read::write::list;
use crate::read::yaml::Fields;
use std::sync::Arc;

/// At least one rule, each once, all allowed on the data.
#[derive(Clone, Debug)]
pub struct Setup {
    pub rules: Vec<Rule>,
    pub ward_scale: WardScale,
}

impl Setup {
    /// Each rule, applied to some data.
    pub fn linkages(&self, data: &Arc<Data>) -> impl Iterator<Item = Linkage> {
        let ward_scale = self.ward_scale;
        self.rules.iter().map(move |&rule| Linkage { data: Arc::clone(data), rule, ward_scale })
    }

    pub fn methods(&self) -> Vec<Method> {
        self.rules.iter().map(|rule| rule.method()).collect()
    }

    /// As a file states it.
    pub fn lines(&self) -> Vec<String> {
        vec![
            format!("rules: {}", list(self.rules.iter().map(|rule| rule.name()))),
            format!("ward_scale: {}", self.ward_scale.name()),
        ]
    }
}

/// What a file or a command line states. An item inherits it.
#[derive(Clone, Default)]
pub struct StatedPlan {
    rules: Option<Vec<(Rule, Place)>>,
    /// Whether those rules replace the file's, which may still expect things of others.
    is_replaced: bool,
    /// Whether the rules that were typed could not be read.
    is_unread: bool,
    ward_scale: WardScale,
}

impl StatedPlan {
    /// With the keys of `fields` in their place.
    pub fn with(&self, fields: &Fields<'_>) -> Self {
        let ward_scale = fields.choice("ward_scale", &WARD_SCALES).unwrap_or(self.ward_scale);
        if fields.get("rules").is_none() {
            return Self { ward_scale, ..self.clone() };
        }
        let rules = read_rules(fields);
        Self { is_unread: rules.is_none(), rules, is_replaced: false, ward_scale }
    }

    /// Puts the rules that the caller asks for, if any, in place of the file's.
    pub fn replaced(mut self, names: &[String], reader: Reader<'_>) -> Self {
        let mut rules: Vec<(Rule, Place)> = Vec::new();
        for name in names {
            match find_rule(name.trim(), &Place::default()) {
                Ok(rule) if rules.iter().any(|(known, _)| *known == rule) => {}
                Ok(rule) => rules.push((rule, Place::default())),
                Err(problem) => reader.findings.add(problem),
            }
        }
        if !rules.is_empty() {
            (self.rules, self.is_replaced) = (Some(rules), true);
        }
        self
    }

    /// Whether the rules in use are those that the file names.
    pub fn is_as_typed(&self) -> bool {
        !self.is_replaced && !self.is_unread
    }

    /// The rules for some data. Stated rules that the data do not allow are reported.
    pub fn on_data(&self, subject: Option<Subject<'_>>, reader: Reader<'_>) -> Setup {
        let is_euclidean = subject.is_none_or(Subject::is_euclidean);
        let Some(stated) = &self.rules else {
            return self.setup(Rule::USUAL.into_iter().filter(|rule| rule.suits(is_euclidean)));
        };
        for (rule, place) in stated.iter().filter(|(rule, _)| rule.needs_euclidean()) {
            let what = rule.method().to_string();
            if let Some(problem) = subject.and_then(|data| data.needs_euclidean(&what, place)) {
                reader.findings.add(problem);
            }
        }
        self.setup(stated.iter().map(|&(rule, _)| rule))
    }

    /// The same for an item, whose own data may not allow the rules that it inherits.
    pub fn on_item(&self, fields: &Fields<'_>, subject: Option<Subject<'_>>) -> Setup {
        let is_euclidean = subject.is_none_or(Subject::is_euclidean);
        let stated = self.rules.iter().flatten().map(|&(rule, _)| rule);
        let (suited, unsuited): (Vec<_>, Vec<_>) =
            stated.partition(|rule| rule.suits(is_euclidean));
        let has_own_data =
            data::FORMS.iter().chain(&data::MEASURES).any(|key| fields.get(key).is_some());
        match unsuited.first() {
            // Rules from the command line are for the exercise's data.
            Some(_) if self.is_replaced && suited.is_empty() => {
                Self { rules: None, ..self.clone() }.on_data(subject, fields.reader)
            }
            Some(_) if self.is_replaced => self.setup(suited),
            Some(rule) if has_own_data && fields.get("rules").is_none() => {
                let message =
                    format!("this item inherits {}, but its data are not Euclidean", rule.method());
                let hint = "give the item `rules` of its own, or `euclidean: true` if its matrix holds straight-line distances";
                fields.reader.report(fields.at, message, hint);
                self.on_data(None, fields.reader)
            }
            _ => self.on_data(subject, fields.reader),
        }
    }

    /// Those of the rules that some data allow, for an item that may have no use for them.
    pub fn where_suited(&self, fields: &Fields<'_>, subject: Option<Subject<'_>>) -> Setup {
        Self { is_replaced: true, ..self.clone() }.on_item(fields, subject)
    }

    /// The item's own rules, or else those inherited that the figures can answer.
    pub fn on_figures(&self, fields: &Fields<'_>, figures: &Given) -> Option<Setup> {
        let (reader, at) = (fields.reader, fields.key_at("given"));
        let stated = self.on_data(None, reader).rules;
        if fields.get("rules").is_some() && !self.is_unread {
            let checked = stated.into_iter().map(|rule| match given::lacking(figures, rule) {
                None => Some(rule),
                Some(hint) => {
                    reader.fail(at, format!("`given` is not enough for {}", rule.method()), hint)
                }
            });
            return Some(self.setup(reader.all(checked)?));
        }
        for mut rules in [stated, Rule::USUAL.to_vec()] {
            rules.retain(|&rule| given::lacking(figures, rule).is_none());
            if !rules.is_empty() {
                return Some(self.setup(rules));
            }
        }
        let hint = "add `cross_distances`, `centroids` or `centroid_distance`";
        reader.fail(at, "`given` is not enough for any rule", hint)
    }

    fn setup(&self, rules: impl IntoIterator<Item = Rule>) -> Setup {
        Setup { rules: rules.into_iter().collect(), ward_scale: self.ward_scale }
    }
}

fn read_rules(fields: &Fields<'_>) -> Option<Vec<(Rule, Place)>> {
    let reader = fields.reader;
    let cells = fields.names("rules")?;
    if cells.is_empty() {
        let hint = "name at least one, or remove the key to get the usual ones";
        return reader.fail(fields.key_at("rules"), "the list of rules is empty", hint);
    }
    let mut seen = Vec::new();
    let rule = |cell: Cell<'_>| {
        Some((Rule::of(read_new(reader, cell, &mut seen)?)?, reader.place(cell.at)))
    };
    reader.all(cells.into_iter().map(rule))
}

/// A rule that is not among those `seen`, which it joins.
pub fn read_new(reader: Reader<'_>, cell: Cell<'_>, seen: &mut Vec<Method>) -> Option<Method> {
    let found = find_rule(cell.text, &reader.place(cell.at));
    let method = found.map_err(|problem| reader.findings.add(problem)).ok()?.method();
    if seen.contains(&method) {
        return reader.fail(cell.at, format!("the rule `{}` is repeated", method.id), "keep one");
    }
    seen.push(method);
    Some(method)
}

pub fn find_rule(typed: &str, place: &Place) -> Result<Rule, Diagnostic> {
    let name = names::without_ending(typed, &["clustering", "method", "rule", "criterion"]);
    let name = names::without_ending(name, &["linkage", "link"]);
    let rules = rules();
    names::find(name, rules.into_iter()).ok_or_else(|| {
        let hint = if names::same(name, "ward.D2") {
            "for the heights of R's ward.D2, use the rule `ward` and add `ward_scale: distance`"
                .to_owned()
        } else if names::same(name, "ward.D") {
            "R's ward.D is Ward's rule only on squared distances; use `ward`, whose heights are \
             half of those"
                .to_owned()
        } else {
            names::suggest(name, rules.iter().map(|&(names, _)| names))
        };
        place.error(format!("unknown rule {}", quoted(typed))).hint(hint)
    })
}
