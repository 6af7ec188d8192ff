//! Reads a table of points: chooses its labels and features, and asks where that is unclear.

use rustc_hash::FxHashSet;

use super::block::Block;
use super::cell::is_word;
use super::columns::Columns;
use super::grid::Line;
use super::options::{Table, Way};
use super::roles::{self, Role};
use super::rows::{self, Rows};
use super::square::Square;
use super::{decimal, matrix};
use crate::data::Data;
use crate::read::data::{self, Row};
use crate::read::limits::MAX_FEATURES;
use crate::read::names::{counted, quoted};
use crate::read::reader::Cell;
use crate::read::yaml::Fields;

/// What each column is used for.
struct Choice {
    label: Option<usize>,
    classes: Option<usize>,
    features: Vec<usize>,
}

/// The data, and an account of what was read.
pub fn read<'a>(
    table: &Table<'_>,
    fields: &Fields<'_>,
    header: Option<&[Cell<'a>]>,
    lines: Vec<Line<'a>>,
) -> Option<(Data, String)> {
    let line_count = lines.len();
    let positions = rows::chosen(table, line_count)?;
    let is_chosen = |(row, _): &(usize, Line<'_>)| positions.binary_search(row).is_ok();
    let lines: Vec<Line<'a>> =
        lines.into_iter().enumerate().filter(is_chosen).map(|(_, line)| line).collect();
    let at = lines.first().map_or(0, |line| line.at);
    let skip = if header.is_some() { rows::extra_headers(&lines) } else { 0 };
    data::check_size(table.reader, lines.len() - skip, at)?;
    let columns = Columns::new(header, &lines[skip..]);
    let choice = choose(table, &columns)?;
    let Choice { label, classes, ref features } = choice;
    // Short rows are padded with empty cells, which count like any others.
    let given: usize = lines.iter().map(|line| line.cells.len()).sum();
    table.reader.spend_cells(at, (features.len() * lines.len()).saturating_sub(given))?;
    let numerals = numerals(&columns, &choice);
    let reader = decimal::reader(table, &numerals, |row, feature| {
        let point = numerals[row].label.map_or((row + 1).to_string(), |label| quoted(label.text));
        format!("{} of point {point}", columns.name(features[feature]))
    })?;
    let (positions, notation) = (&positions[skip..], reader.notation);
    let rows = Rows { columns: &columns, positions, label, features, notation };
    rows.check(table, lines[..skip].first())?;
    check_labels(table, &columns, &choice)?;
    // What is left once the options have taken away a matrix's totals is still a matrix.
    let is_square = numerals.iter().all(|row| row.cells.len() == numerals.len());
    if is_square && table.holds.is_none() && Square::of(&numerals).is_surely_matrix() {
        let labels = numerals.iter().filter_map(|row| row.label).collect();
        let block = Block { rows: numerals, is_square, labels, at, ..Block::default() };
        return matrix::read(table, fields, block);
    }
    let heading = |header: &[Cell<'a>], column: usize| {
        header.get(column).copied().unwrap_or(Cell { text: "", at: header[0].at })
    };
    let headings: Vec<Cell<'a>> =
        features.iter().filter_map(|&column| Some(heading(header?, column))).collect();
    let mut data = data::points_of_rows(reader, fields, &numerals, &headings, at)?;
    if let Some(column) = classes {
        data.classes = data::classes(table.reader, columns.cells(column))?;
    }
    let mut account = account(&columns, &choice);
    if lines.len() < line_count {
        account += &format!("; {} left out", counted(line_count - lines.len(), "row"));
    }
    Some((data, account))
}

fn choose(table: &Table<'_>, columns: &Columns<'_, '_>) -> Option<Choice> {
    let options = table.options;
    let classes = match options.one("classes") {
        Some(value) => Some(columns.one_named(table, value)?),
        None => None,
    };
    let listed = match options.list("columns") {
        Some(values) => Some(columns.all_named(table, values)?),
        None => None,
    };
    let taken: FxHashSet<usize> = listed.iter().flatten().copied().chain(classes).collect();
    let mut usual = roles::usual_label(columns, &taken);
    if listed.is_none() && usual.is_none_or(|column| roles::is_row_numbers(columns, column)) {
        usual = roles::other_names(columns, &taken).or(usual);
    }
    let is_none = |name: &str| name.eq_ignore_ascii_case("none") && columns.find(name).is_empty();
    let (label, unwanted) = match options.one("label") {
        Some(value) if is_none(&value.text) => (None, usual),
        Some(value) => (Some(columns.one_named(table, value)?), None),
        None => (usual, None),
    };
    let mut choice = Choice { label, classes, features: Vec::new() };
    choice.features = match listed {
        Some(listed) => listed,
        None => usual_features(table, columns, &choice, unwanted)?,
    };
    if choice.features.is_empty() {
        let hint = "add a column of numbers, or list one under `columns`";
        return table.reader.fail(
            columns.body[0].at,
            "this table has labels but no features",
            hint,
        );
    }
    Some(choice)
}

/// Every column that has no other use and is plainly a feature. `unwanted` is not looked at.
fn usual_features(
    table: &Table<'_>,
    columns: &Columns<'_, '_>,
    choice: &Choice,
    unwanted: Option<usize>,
) -> Option<Vec<usize>> {
    let is_free =
        |column: &usize| ![choice.label, choice.classes, unwanted].contains(&Some(*column));
    let free: Vec<usize> = columns.used.iter().copied().filter(is_free).collect();
    // One more may be the numbers of the rows.
    if free.len() > MAX_FEATURES + 1 {
        let message =
            format!("there are {} features, past the limit of {MAX_FEATURES}", free.len());
        return table.reader.fail(columns.body[0].at, message, "keep the most variable ones");
    }
    let (mut features, mut unclear) = (Vec::new(), Vec::new());
    for column in free {
        match roles::role(columns, column, choice.label.or(unwanted)) {
            Role::Feature => features.push(column),
            Role::Margin => {}
            role => unclear.push((column, role)),
        }
    }
    let all_are = |test: fn(&Role) -> bool| unclear.iter().all(|(_, role)| test(role));
    if features.is_empty() && all_are(|role| matches!(role, Role::YesOrNo)) {
        Some(unclear.into_iter().map(|(column, _)| column).collect())
    } else if unclear.len() < features.len() && all_are(|role| matches!(role, Role::Text))
        || unclear.is_empty()
    {
        // A table that is mostly text is not one of measurements with a few remarks.
        Some(features)
    } else {
        unclear.sort_by_key(|(_, role)| matches!(role, Role::Text));
        ask_about_columns(table, columns, choice, &features, &unclear)
    }
}

/// Asks about all the `unclear` columns at once, so that one answer settles them.
fn ask_about_columns<T>(
    table: &Table<'_>,
    columns: &Columns<'_, '_>,
    choice: &Choice,
    features: &[usize],
    unclear: &[(usize, Role)],
) -> Option<T> {
    let (column, role) = &unclear[0];
    let mut filled = columns.cells(*column).filter(|cell| !cell.is_missing());
    let cell =
        filled.clone().find(is_word).or(filled.next()).unwrap_or(columns.body[0].cell(*column));
    let reason = match role {
        Role::Doubtful(reason) => (*reason).to_owned(),
        Role::YesOrNo => "holds yes and no, which could be a feature or a class".to_owned(),
        _ => format!("holds text, such as {}, so it cannot be a feature", quoted(cell.text)),
    };
    let all: Vec<usize> = unclear.iter().map(|(column, _)| *column).collect();
    let mut question = format!("{} {reason}", columns.name(*column));
    if all.len() > 1 {
        question += &format!("; also in doubt: {}", columns.names(&all[1..]));
    }
    let label = choice.label.filter(|&label| columns.can_label(label));
    let way = |purpose: String, label: Option<usize>, features: &[usize]| {
        let label = label.map_or("none".to_owned(), |label| columns.key(label));
        Way::new(purpose, vec![("label", vec![label]), ("columns", columns.keys(features))])
    };
    let mut ways = Vec::new();
    if !features.is_empty() {
        ways.push(way(format!("to leave out {}", columns.names(&all)), label, features));
        if columns.can_label(*column) && label.is_none_or(|at| roles::is_row_numbers(columns, at)) {
            let purpose = format!("to take the labels from {}", columns.names(&[*column]));
            ways.push(way(purpose, Some(*column), features));
        }
    }
    let has_numbers =
        |(_, role): &&(usize, Role)| matches!(role, Role::Doubtful(_) | Role::YesOrNo);
    let numeric: Vec<usize> = unclear.iter().filter(has_numbers).map(|(at, _)| *at).collect();
    if !numeric.is_empty() {
        let mut kept = [features, &numeric].concat();
        kept.sort_unstable();
        ways.push(way(format!("to cluster on {} too", columns.names(&numeric)), label, &kept));
    }
    if ways.is_empty() {
        return table.reader.fail(cell.at, question, "write its values as plain numbers");
    }
    table.ask(cell.at, question, &ways)
}

/// Asks about labels that repeat or are empty, as those of classes and groups are.
fn check_labels(table: &Table<'_>, columns: &Columns<'_, '_>, choice: &Choice) -> Option<()> {
    let Some(label) = choice.label else { return Some(()) };
    let (at, question) = match columns.cells(label).find(|cell| cell.text.is_empty()) {
        Some(empty) => (empty.at, format!("this label, in {}, is empty", columns.name(label))),
        None => {
            let Some(Cell { text, at }) = columns.first_repeat(label) else { return Some(()) };
            (at, format!("the label {} is used twice in {}", quoted(text), columns.name(label)))
        }
    };
    let way = |purpose: String, label: String| {
        let mut settings = vec![("label", vec![label])];
        // With other labels, this column would be asked about in its turn.
        if table.options.list("columns").is_none()
            && (settings[0].1[0] != "none" || table.options.one("label").is_some())
        {
            settings.push(("columns", columns.keys(&choice.features)));
        }
        Way::new(purpose, settings)
    };
    let mut ways = vec![way("to number the rows instead".to_owned(), "none".to_owned())];
    if let Some(other) = roles::other_names(columns, &choice.features.iter().copied().collect()) {
        ways.push(way(format!("to take them from {}", columns.name(other)), columns.key(other)));
    }
    let hint = format!("give every row a label of its own\n{}", table.options.advice(&ways));
    table.reader.fail(at, question, hint)
}

fn numerals<'a>(
    columns: &Columns<'_, 'a>,
    Choice { label, features, .. }: &Choice,
) -> Vec<Row<'a>> {
    let row = |line: &Line<'a>| Row {
        label: label.map(|column| line.cell(column)),
        cells: features.iter().filter_map(|&column| line.cells.get(column).copied()).collect(),
        at: line.at,
    };
    columns.body.iter().map(row).collect()
}

fn account(columns: &Columns<'_, '_>, Choice { label, classes, features }: &Choice) -> String {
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
