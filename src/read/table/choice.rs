//! Chooses the labels and the features of a table of points, and asks where that is unclear.

use rustc_hash::FxHashSet;

use super::cell::is_word;
use super::columns::Columns;
use super::options::Table;
use super::roles::{self, Role};
use crate::read::data;
use crate::read::limits::MAX_FEATURES;
use crate::read::names::{counted, quoted};

/// What each column is used for.
pub struct Choice<'t, 'a> {
    pub table: &'t Table<'t>,
    pub columns: Columns<'t, 'a>,
    pub label: Option<usize>,
    pub classes: Option<usize>,
    pub features: Vec<usize>,
}

impl<'t, 'a> Choice<'t, 'a> {
    pub fn new(table: &'t Table<'t>, columns: Columns<'t, 'a>) -> Option<Self> {
        let keys = &table.options.keys;
        let classes = match keys.cell("classes") {
            Some(value) => Some(columns.one_named(keys.reader, value)?),
            None => None,
        };
        let listed = match keys.names("columns") {
            Some(values) => Some(columns.all_named(keys.reader, &values)?),
            None => None,
        };
        let taken: FxHashSet<usize> = listed.iter().flatten().copied().chain(classes).collect();
        let mut usual = roles::usual_label(&columns, &taken);
        if listed.is_none() && usual.is_none_or(|column| roles::is_row_numbers(&columns, column)) {
            usual = roles::other_names(&columns, &taken).or(usual);
        }
        let is_none =
            |name: &str| name.eq_ignore_ascii_case("none") && columns.find(name).is_empty();
        let label = match keys.cell("label") {
            Some(value) if is_none(value.text) => None,
            Some(value) => Some(columns.one_named(keys.reader, value)?),
            None => usual,
        };
        let mut choice = Self { table, columns, label, classes, features: Vec::new() };
        // Where the rows are numbered instead, the usual labels are still no feature.
        choice.features = listed.or_else(|| choice.usual_features(label.or(usual)))?;
        if choice.features.is_empty() {
            let (at, hint) = (choice.at(), "add a column of numbers, or list one under `columns`");
            return table.reader.fail(at, "this table has labels but no features", hint);
        }
        Some(choice)
    }

    fn at(&self) -> usize {
        self.columns.body[0].at
    }

    /// A way out that settles every column, so that none is asked about in its turn.
    pub fn way(&self, purpose: String, label: Option<usize>, features: &[usize]) -> String {
        let label = label.map_or("none".to_owned(), |label| self.columns.key(label));
        let settings = [("label", &*label), ("columns", &self.columns.keys(features))];
        self.table.options.way(purpose, &settings)
    }

    /// Every column that has no other use and is plainly a feature.
    fn usual_features(&self, label: Option<usize>) -> Option<Vec<usize>> {
        let is_free = |column: &usize| ![label, self.classes].contains(&Some(*column));
        let free: Vec<usize> = self.columns.used.iter().copied().filter(is_free).collect();
        // One more may be the numbers of the rows.
        if free.len() > MAX_FEATURES + 1 {
            return data::too_many_features(self.table.reader, free.len(), self.at());
        }
        let (mut features, mut unclear) = (Vec::new(), Vec::new());
        for column in free {
            match roles::role(&self.columns, column, label) {
                Role::Feature => features.push(column),
                Role::Margin => {}
                role => unclear.push((column, role)),
            }
        }
        let all_are = |role: Role| unclear.iter().all(|(_, own)| *own == role);
        if features.is_empty() && all_are(Role::YesOrNo) {
            Some(unclear.into_iter().map(|(column, _)| column).collect())
        } else if unclear.len() < features.len() && all_are(Role::Text) {
            // A table that is mostly text is not one of measurements with a few remarks.
            Some(features)
        } else {
            unclear.sort_by_key(|(_, role)| *role == Role::Text);
            self.ask_about(&features, &unclear)
        }
    }

    /// Asks about all the `unclear` columns at once, so that one answer settles them.
    fn ask_about<T>(&self, features: &[usize], unclear: &[(usize, Role)]) -> Option<T> {
        let (columns, (column, role)) = (&self.columns, unclear[0]);
        let mut filled = columns.cells(column).filter(|cell| !cell.is_missing());
        let cell =
            filled.clone().find(is_word).or(filled.next()).unwrap_or(columns.body[0].cell(column));
        let reason = match role {
            Role::Doubtful(reason) => reason.to_owned(),
            Role::YesOrNo => "holds yes and no, which could be a feature or a class".to_owned(),
            _ => format!("holds text, such as {}, so it cannot be a feature", quoted(cell.text)),
        };
        let all: Vec<usize> = unclear.iter().map(|(column, _)| *column).collect();
        let mut question = format!("{} {reason}", columns.name(column));
        if all.len() > 1 {
            question += &format!("; also in doubt: {}", columns.names(&all[1..]));
        }
        let label = self.label.filter(|&label| columns.can_label(label));
        let mut ways = Vec::new();
        if !features.is_empty() {
            ways.push(self.way(format!("to leave out {}", columns.names(&all)), label, features));
            if columns.can_label(column)
                && label.is_none_or(|at| roles::is_row_numbers(columns, at))
            {
                let purpose = format!("to take the labels from {}", columns.names(&[column]));
                ways.push(self.way(purpose, Some(column), features));
            }
        }
        let has_numbers =
            |(_, role): &&(usize, Role)| matches!(role, Role::Doubtful(_) | Role::YesOrNo);
        let numeric: Vec<usize> = unclear.iter().filter(has_numbers).map(|(at, _)| *at).collect();
        if !numeric.is_empty() {
            let mut kept = [features, &numeric].concat();
            kept.sort_unstable();
            ways.push(self.way(
                format!("to cluster on {} too", columns.names(&numeric)),
                label,
                &kept,
            ));
        }
        if ways.is_empty() {
            ways.push("write its values as plain numbers".to_owned());
        }
        self.table.ask(cell.at, question, &ways)
    }

    /// Asks about labels that repeat or are empty, as those of classes and groups are.
    pub fn check_labels(&self) -> Option<()> {
        let Self { table, columns, label: Some(label), features, .. } = self else {
            return Some(());
        };
        let empty = columns.cells(*label).find(|cell| cell.text.is_empty());
        let Some(cell) = empty.or_else(|| columns.first_repeat(*label)) else { return Some(()) };
        let question = match cell.text {
            "" => format!("this label, in {}, is empty", columns.name(*label)),
            text => format!("the label {} is used twice in {}", quoted(text), columns.name(*label)),
        };
        let mut ways = vec!["give every row a label of its own".to_owned()];
        ways.push(self.way("to number the rows instead".to_owned(), None, features));
        if let Some(other) = roles::other_names(columns, &features.iter().copied().collect()) {
            let purpose = format!("to take them from {}", columns.name(other));
            ways.push(self.way(purpose, Some(other), features));
        }
        table.ask(cell.at, question, &ways)
    }

    /// A row's label, which is empty where the rows are numbered.
    pub fn label_of(&self, row: usize) -> &'a str {
        self.label.map_or("", |column| self.columns.body[row].cell(column).text)
    }

    /// One value, as a message names it.
    pub fn name(&self, row: usize, column: usize) -> String {
        let point = self.label.map_or((row + 1).to_string(), |_| quoted(self.label_of(row)));
        format!("{} of point {point}", self.columns.name(column))
    }

    pub fn account(&self) -> String {
        let Self { columns, label, classes, features, .. } = self;
        let mut parts = vec![
            counted(columns.body.len(), "observation"),
            format!("{}: {}", counted(features.len(), "feature"), columns.names(features)),
            label.map_or("rows numbered".to_owned(), |at| {
                format!("labels from {}", columns.names(&[at]))
            }),
        ];
        parts.extend(classes.map(|column| format!("classes from {}", columns.names(&[column]))));
        let read: FxHashSet<&usize> = features.iter().chain(label).chain(classes).collect();
        let left_out: Vec<usize> =
            columns.used.iter().copied().filter(|at| !read.contains(at)).collect();
        if !left_out.is_empty() {
            parts.push(format!("left out {}", columns.names(&left_out)));
        }
        parts.join("; ")
    }
}
