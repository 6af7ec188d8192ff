//! `answers.csv`: one row for each variant, question and rule.

use crate::data::Data;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::exact::Rounded;
use crate::method::Answer;
use crate::question::Own;
use crate::question::{Choices, Outcome};
use crate::solution::Solution;

/// Without the byte order mark, Excel would not read the file as UTF-8.
pub const ANSWERS_HEADER: &str =
    "\u{feff}variant,student,question,rule,answer,tolerance,marks,merge\n";

/// The rows of one variant.
pub fn answer_rows(solution: &Solution) -> Result<Vec<u8>, Diagnostics> {
    let exercise = &solution.exercise;
    let failed = |cause: &dyn std::fmt::Display| Diagnostic::error(cause.to_string());
    let mut table = csv::Writer::from_writer(Vec::new());
    for posed in solution.posed()? {
        let places = posed.item.settings.decimals;
        for answer in posed.parts().map(<[Answer]>::first) {
            let cells = [
                exercise.form.clone(),
                exercise.student.clone(),
                Some(posed.number.to_string()),
                answer.map(|answer| answer.method.id.to_owned()),
                answer.map(|answer| text(answer, places)).or(posed.task.own().map(letters)),
                answer.map(|answer| answer.printed_tolerances().join(" ")),
                Some(Rounded::of(&posed.share(answer), 4).natural()),
                answer.and_then(|answer| merge(&answer.outcome, &posed.answered.data)),
            ];
            let cells = cells.map(|cell| inert(cell.unwrap_or_default()));
            table.write_record(cells).map_err(|cause| failed(&cause))?;
        }
    }
    Ok(table.into_inner().map_err(|cause| failed(&cause))?)
}

fn letters(own: &Own) -> String {
    Vec::from_iter(own.letters().into_iter().map(String::from)).join(" ")
}

fn text(answer: &Answer, places: usize) -> String {
    let parts: Vec<String> = match (&answer.choices, &answer.outcome) {
        (Some(choices), _) => vec![Choices::letter(choices.right).to_string()],
        (None, Outcome::Groups(groups)) => groups.iter().map(usize::to_string).collect(),
        (None, outcome) => {
            outcome.numbers().iter().map(|value| value.round(places).to_string()).collect()
        }
    };
    parts.join(" ")
}

fn merge(outcome: &Outcome, data: &Data) -> Option<String> {
    let (sets, between) = match outcome {
        Outcome::Merge(sides, _) => (&sides[..], " + "),
        Outcome::Matrix(clusters, _) if clusters.len() < data.size() => (&clusters[..], " "),
        _ => return None,
    };
    Some(Vec::from_iter(sets.iter().map(|members| data.braced_in_full(members))).join(between))
}

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
fn inert(cell: String) -> String {
    let is_numeral = |rest: &str| rest.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
        && !cell.strip_prefix('-').is_some_and(is_numeral);
    if is_formula { format!("'{cell}") } else { cell }
}
