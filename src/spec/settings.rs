//! The rules and the other settings, as stated and as they apply to some data.

use super::keys::{self, DETAILS, TIES, WARD_SCALES};
use super::limits::{MAX_DECIMALS, MAX_FULL_DETAIL, USUAL_FULL_DETAIL};
use super::names::{self, quoted};
use super::reader::{Cell, Reader};
use super::yaml::Fields;
use super::{Detail, Input, Observations, Place, Settings, Shape};
use crate::cluster::{Data, Metric, Rule, Source, WardScale};
use crate::diagnostic::Diagnostic;

const USUAL_DECIMALS: usize = 4;

/// What validation needs to know of some data, fixed or drawn.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub labels: &'a [String],
    pub is_drawn: bool,
    geometry: Geometry,
}

#[derive(Clone, Copy, PartialEq)]
enum Geometry {
    Euclidean,
    Metric(Metric),
    Distances,
    Similarities,
}

impl<'a> Subject<'a> {
    pub fn of(observations: &'a Observations) -> Self {
        match observations {
            Observations::Fixed(data) => Self::of_data(data),
            Observations::Drawn(recipe) => {
                let geometry = match recipe.shape {
                    Shape::Points { metric: Metric::Euclidean, .. } => Geometry::Euclidean,
                    Shape::Points { metric, .. } => Geometry::Metric(metric),
                    Shape::Distances => Geometry::Distances,
                };
                Self { labels: &recipe.labels, is_drawn: true, geometry }
            }
        }
    }

    pub fn of_data(data: &'a Data) -> Self {
        let geometry = match &data.source {
            _ if data.is_euclidean() => Geometry::Euclidean,
            _ if data.is_similarity() => Geometry::Similarities,
            Source::Points(points) => Geometry::Metric(points.metric),
            Source::Matrix(_) => Geometry::Distances,
        };
        Self { labels: &data.labels, is_drawn: false, geometry }
    }

    pub fn allows(self, rule: Rule) -> bool {
        rule.suits(self.geometry == Geometry::Euclidean)
    }

    /// Why `what` cannot be had of these data, unless they are Euclidean.
    pub fn needs_euclidean(self, what: &str, place: &Place) -> Option<Diagnostic> {
        let (found, fix) = match self.geometry {
            Geometry::Euclidean => return None,
            Geometry::Metric(metric) => {
                (format!("the metric is {}", metric.name()), "use `metric: euclidean`")
            }
            Geometry::Distances if self.is_drawn => {
                ("drawn distances are not".to_owned(), "generate `points`")
            }
            Geometry::Distances => (
                "this matrix is not declared Euclidean".to_owned(),
                "add `euclidean: true` if it holds straight-line distances",
            ),
            Geometry::Similarities => ("these are similarities".to_owned(), "give `points`"),
        };
        let error = place.error(format!("{what} needs Euclidean data, but {found}"));
        Some(error.hint(format!("{fix}, or leave out {what}")))
    }
}

/// The settings that a file or a command line states. An item inherits them.
#[derive(Clone, Default)]
pub struct Stated {
    pub rules: Option<Vec<(Rule, Place)>>,
    /// Whether those rules replace the file's, which may still expect things of others.
    pub rules_replaced: bool,
    /// Whether the rules that were typed could not be read.
    pub rules_unknown: bool,
    decimals: Option<usize>,
    ward_scale: Option<WardScale>,
    pub detail: Option<(Detail, Place)>,
    refuse_ties: Option<Place>,
}

impl Stated {
    /// These settings, with those of `fields` in their place.
    pub fn with(&self, fields: &Fields<'_>) -> Self {
        let reader = fields.reader;
        let place = |key| reader.place(fields.key_at(key));
        let mut stated = self.clone();
        if fields.get("rules").is_some() {
            stated.rules = read_rules(fields);
            stated.rules_replaced = false;
            stated.rules_unknown = stated.rules.is_none();
        }
        let causes =
            ["it counts the places after the point", &format!("the limit is {MAX_DECIMALS}")];
        let decimals = fields.count_because("decimals", 0..=MAX_DECIMALS, causes);
        stated.decimals = decimals.or(self.decimals);
        stated.ward_scale = fields.choice("ward_scale", &WARD_SCALES).or(self.ward_scale);
        if let Some(detail) = fields.choice("detail", &DETAILS) {
            stated.detail = Some((detail, place("detail")));
        }
        if let Some(refuse) = fields.choice("ties", &TIES) {
            stated.refuse_ties = refuse.then(|| place("ties"));
        }
        stated
    }

    /// Puts what the caller asks for in place of what the file says.
    pub fn overridden(mut self, input: &Input<'_>, reader: Reader<'_>) -> Self {
        let mut rules: Vec<(Rule, Place)> = Vec::new();
        for name in input.rules {
            match find_rule(name.trim(), &Place::default()) {
                Ok(rule) if rules.iter().any(|(known, _)| *known == rule) => {}
                Ok(rule) => rules.push((rule, Place::default())),
                Err(problem) => reader.findings.add(problem),
            }
        }
        if !rules.is_empty() {
            (self.rules, self.rules_replaced) = (Some(rules), true);
        }
        self.detail = input.detail.map(|detail| (detail, Place::default())).or(self.detail);
        self
    }

    /// The rules for some data. Stated rules that the data do not allow are reported.
    pub fn rules_for(&self, subject: Option<Subject<'_>>, reader: Reader<'_>) -> Vec<Rule> {
        let allowed = |rule: &Rule| subject.is_none_or(|subject| subject.allows(*rule));
        let Some(rules) = &self.rules else {
            return Rule::USUAL.into_iter().filter(allowed).collect();
        };
        for (rule, place) in rules.iter().filter(|(rule, _)| !allowed(rule)) {
            let what = format!("{} linkage", rule.name());
            let problem = subject.and_then(|subject| subject.needs_euclidean(&what, place));
            problem.into_iter().for_each(|problem| reader.findings.add(problem));
        }
        rules.iter().map(|&(rule, _)| rule).collect()
    }

    pub fn settle(&self, rules: Vec<Rule>, size: usize, reader: Reader<'_>) -> Settings {
        let usual = if size <= USUAL_FULL_DETAIL { Detail::Full } else { Detail::Brief };
        if let Some((Detail::Full, place)) = self.detail.as_ref().filter(|_| size > MAX_FULL_DETAIL)
        {
            let message = format!(
                "`detail: full` has a limit of {MAX_FULL_DETAIL} observations, and here are {size}"
            );
            let hint = "use `detail: brief`; the JSON format still lists every merge";
            reader.findings.add(place.error(message).hint(hint));
        }
        Settings {
            rules,
            decimals: self.decimals.unwrap_or(USUAL_DECIMALS),
            ward_scale: self.ward_scale.unwrap_or_default(),
            detail: self.detail.as_ref().map_or(usual, |&(detail, _)| detail),
            refuse_ties: self.refuse_ties.clone(),
        }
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
    reader.all(
        cells
            .into_iter()
            .map(|cell| Some((new_rule(reader, cell, &mut seen)?, reader.place(cell.at)))),
    )
}

/// A rule that is not among those `seen`, which it joins.
pub fn new_rule(reader: Reader<'_>, cell: Cell<'_>, seen: &mut Vec<Rule>) -> Option<Rule> {
    let found = find_rule(cell.text, &reader.place(cell.at));
    let rule = found.map_err(|problem| reader.findings.add(problem)).ok()?;
    if seen.contains(&rule) {
        return reader.fail(cell.at, format!("the rule `{}` is repeated", rule.name()), "keep one");
    }
    seen.push(rule);
    Some(rule)
}

pub fn find_rule(typed: &str, place: &Place) -> Result<Rule, Diagnostic> {
    let name = names::without_ending(typed, &["clustering", "method", "rule", "criterion"]);
    let name = names::without_ending(name, &["linkage", "link"]);
    let rules = keys::rules();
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
