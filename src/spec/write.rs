//! An exercise written back as plain YAML, with fixed data in place of a recipe or a table.

use super::keys::{self, DETAILS, DOCUMENTS, DRAWINGS, PAPERS, TIES, WARD_SCALES, name_of};
use super::{
    CutAt, Drawing, Exercise, Expectation, Given, Issued, Item, Parameter, Section, Settings,
    StoredChoices,
};
use crate::cluster::{Data, MatrixKind, Metric, Source};
use crate::exact::{MAX_DIGITS, Rational, Real, Rounded, terminating_places};

impl Exercise {
    /// This exercise on `data`, as a file that loads to the same exercise and needs no other.
    pub(crate) fn variant_yaml(&self, data: &Data, form: &str, student: Option<&str>) -> String {
        let mut map = Map::default();
        let front = &self.front;
        map.text("title", Some(&self.title));
        map.text("form", Some(form));
        map.text("student", student);
        map.text("summary", front.summary.as_deref());
        map.text("course", front.course.as_deref());
        map.text("topic", front.topic.as_deref());
        map.text("level", front.level.as_deref());
        map.text("author", front.author.as_deref());
        map.text("intro", self.intro.as_ref().map(|intro| intro.0.as_str()));
        map.block("goals", front.goals.iter().map(|goal| format!("- {}", text(&goal.0))));
        map.data(data);
        map.settings(&self.settings, None);
        map.block("cuts", self.cuts.iter().map(|request| format!("- {}", cut(&request.at))));
        map.expect(&self.expect);
        map.put(
            "documents",
            list(self.documents.iter().map(|document| name_of(&DOCUMENTS, document))),
        );
        map.put("paper", name_of(&PAPERS, &self.paper));
        let sections = keys::sections();
        let hidden = Section::NAMED.iter().filter(|(_, section)| {
            *section != Section::Cophenetic && !self.sections.contains(section)
        });
        map.block("hide", hidden.map(|(name, _)| format!("- {name}")));
        if self.sections.contains(&Section::Cophenetic) {
            map.put("show", list([name_of(&sections, &Section::Cophenetic)]));
        }
        map.block(
            "notes",
            self.notes.iter().map(|(section, note)| {
                format!("{}: {}", name_of(&sections, section), text(&note.0))
            }),
        );
        for (key, items) in [("examples", &self.examples), ("questions", &self.questions)] {
            map.block(key, items.iter().flat_map(|each| item(each, data, &self.settings)));
        }
        map.lines.join("\n") + "\n"
    }
}

/// The lines of one entry in a list of items.
fn item(item: &Item, inherited_data: &Data, inherited: &Settings) -> Vec<String> {
    let labels = &item.data.as_deref().unwrap_or(inherited_data).labels;
    let names = |members: &[usize]| list(members.iter().map(|&member| text(&labels[member])));
    let parameter = match item.ask.parameter() {
        Parameter::None => None,
        Parameter::After(after) => Some(format!("after: {after}")),
        Parameter::Clusters(sides) => {
            Some(format!("between: {}", list(sides.iter().map(|side| names(side)))))
        }
        Parameter::Figures(figures) => Some(format!("given: {}", given(figures))),
        Parameter::Cut(request) => Some(cut(&request.at)),
        Parameter::Pair(pair) => Some(format!("between: {}", names(pair))),
        Parameter::Answer(answer) => Some(format!("answer: {}", text(&answer.0))),
    };
    let mut map = Map::default();
    map.put("ask", item.ask.name());
    map.text("title", item.title.as_deref());
    map.text("prompt", item.prompt.as_ref().map(|prompt| prompt.0.as_str()));
    map.lines.extend(parameter);
    item.data.iter().for_each(|data| map.data(data));
    map.settings(&item.settings, Some(inherited));
    item.marks.iter().for_each(|marks| map.put("marks", rational(marks)));
    item.choices.iter().for_each(|choices| map.put("choices", choices));
    map.expect(&item.expect);
    if let Issued::Stored(sets) = &item.issued {
        map.block("offered", sets.iter().flat_map(offered));
    }
    map.into_entry()
}

fn offered(stored: &StoredChoices) -> Vec<String> {
    let mut map = Map::default();
    map.put("rule", stored.rule.name());
    if stored.drawing != Drawing::default() {
        map.put("drawing", name_of(&DRAWINGS, &stored.drawing));
    }
    let options = stored.options.iter().map(|option| {
        let mut map = Map::default();
        map.text("shows", Some(&option.shows));
        map.text("mistake", option.mistake.as_deref());
        if !option.misread.is_empty() {
            map.put("misread", list(option.misread.iter().map(|each| text(each))));
        }
        format!("- {{{}}}", map.lines.join(", "))
    });
    map.block("options", options);
    map.into_entry()
}

#[derive(Default)]
struct Map {
    lines: Vec<String>,
}

impl Map {
    /// As one entry of a list.
    fn into_entry(self) -> Vec<String> {
        let leads = std::iter::once("- ").chain(std::iter::repeat("  "));
        leads.zip(self.lines).map(|(lead, line)| format!("{lead}{line}")).collect()
    }

    fn put(&mut self, key: &str, value: impl std::fmt::Display) {
        self.lines.push(format!("{key}: {value}"));
    }

    fn text(&mut self, key: &str, value: Option<&str>) {
        value.into_iter().for_each(|value| self.put(key, text(value)));
    }

    /// A key with indented lines under it, unless there are none.
    fn block(&mut self, key: &str, lines: impl Iterator<Item = String>) {
        let mut lines = lines.map(|line| format!("  {line}")).peekable();
        if lines.peek().is_some() {
            self.lines.push(format!("{key}:"));
            self.lines.extend(lines);
        }
    }

    fn data(&mut self, data: &Data) {
        self.put("labels", list(data.labels.iter().map(|label| text(label))));
        match &data.source {
            Source::Points(points) => {
                if !points.features.is_empty() {
                    self.put("features", list(points.features.iter().map(|name| text(name))));
                }
                self.block(
                    "points",
                    points.rows.iter().map(|row| format!("- {}", list(row.iter().map(rational)))),
                );
                if points.metric != Metric::Euclidean {
                    self.put("metric", points.metric.name());
                }
                points.scaling.iter().for_each(|scaling| self.put("standardize", scaling.name()));
            }
            Source::Matrix(matrix) => {
                let row = |a| format!("- {}", list((0..a).map(|b| typed_real(matrix.get(a, b)))));
                self.block(
                    if data.is_similarity() { "similarities" } else { "distances" },
                    (1..matrix.size).map(row),
                );
                if matrix.kind == MatrixKind::Euclidean {
                    self.put("euclidean", true);
                }
            }
        }
    }

    /// Those settings that are not `inherited`.
    fn settings(&mut self, own: &Settings, inherited: Option<&Settings>) {
        let lines = |settings: &Settings| {
            [
                format!("rules: {}", list(settings.rules.iter().map(|rule| rule.name()))),
                format!("decimals: {}", settings.decimals),
                format!("ward_scale: {}", name_of(&WARD_SCALES, &settings.ward_scale)),
                format!("ties: {}", name_of(&TIES, &settings.refuse_ties.is_some())),
                format!("detail: {}", name_of(&DETAILS, &settings.detail)),
            ]
        };
        let inherited = inherited.map(lines).unwrap_or_default();
        self.lines.extend(lines(own).into_iter().filter(|line| !inherited.contains(line)));
    }

    fn expect(&mut self, expectations: &[Expectation]) {
        let line = |Expectation { rule, values, .. }: &Expectation| {
            format!("{}: {}", rule.name(), list(values.iter().map(|value| text(&value.text))))
        };
        self.block("expect", expectations.iter().map(line));
    }
}

fn cut(at: &CutAt) -> String {
    match at {
        CutAt::Groups(groups) => format!("k: {groups}"),
        CutAt::Height(height) => format!("height: {}", typed_real(height)),
    }
}

fn given(given: &Given) -> String {
    let mut map = Map::default();
    if !given.cross_distances.is_empty() {
        map.put("cross_distances", list(given.cross_distances.iter().map(typed_real)));
    }
    given.centroid_distance.iter().for_each(|gap| map.put("centroid_distance", typed_real(gap)));
    if let Some(centroids) = &given.centroids {
        map.put(
            "centroids",
            list(centroids.iter().map(|centroid| list(centroid.iter().map(rational)))),
        );
    }
    given.sizes.iter().for_each(|[left, right]| map.put("sizes", format!("[{left}, {right}]")));
    format!("{{{}}}", map.lines.join(", "))
}

fn list<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<T> = items.into_iter().collect();
    format!("[{}]", items.iter().map(T::as_ref).collect::<Vec<_>>().join(", "))
}

fn text(text: &str) -> String {
    if !text.is_empty() && text.chars().all(char::is_alphanumeric) {
        text.to_owned()
    } else {
        // A JSON string is a YAML string. The reader would take a bare no-break space for a plain one.
        serde_json::Value::from(text)
            .to_string()
            .replace('\u{a0}', "\\_")
            .replace('\u{feff}', "\\ufeff")
    }
}

fn rational(value: &Rational) -> String {
    match terminating_places(value).map(|places| numeral(Rounded::of(value, places).to_string())) {
        Some(decimal)
            if decimal.len() <= MAX_DIGITS
                || value.denominator().to_string().len() > MAX_DIGITS =>
        {
            decimal
        }
        _ if value.is_int() => numeral(value.numerator().to_string()),
        _ => format!(
            "{}/{}",
            numeral(value.numerator().to_string()),
            numeral(value.denominator().to_string())
        ),
    }
}

/// A decimal, with an exponent if it has too many digits to be read back without one.
fn numeral(decimal: String) -> String {
    let (sign, unsigned) = decimal.split_at(usize::from(decimal.starts_with('-')));
    let digits = unsigned.replace('.', "");
    if digits.len() <= MAX_DIGITS {
        return decimal;
    }
    let significant = digits.trim_start_matches('0');
    let whole = unsigned.find('.').unwrap_or(unsigned.len());
    let exponent = whole as isize - (digits.len() - significant.len()) as isize - 1;
    let (first, rest) = significant.trim_end_matches('0').split_at(1);
    format!("{sign}{first}.{rest}e{exponent}")
}

/// A rational or a lone root.
pub fn typed_real(value: &Real) -> String {
    match value.roots() {
        [root] if root.coefficient == Rational::ONE => {
            format!("sqrt({})", rational(&root.radicand))
        }
        [root] => format!("{}*sqrt({})", rational(&root.coefficient), rational(&root.radicand)),
        _ => rational(value.rational_part()),
    }
}
