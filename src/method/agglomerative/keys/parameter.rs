//! What a question states beside its kind. Several kinds share each of these.

use super::cuts::{CutRequest, read_cut};
use super::given;
use crate::data::Given;
use crate::read::data;
use crate::read::limits::{MAX_BY_HAND, MAX_OBSERVATIONS};
use crate::read::names::{composed, counted, quoted};
use crate::read::reader::{Cell, Reader};
use crate::read::subject::Subject;
use crate::read::yaml::Fields;

#[derive(Clone, Copy)]
pub enum Parameter<'a> {
    None,
    After(usize),
    Clusters(&'a [Vec<usize>; 2]),
    Figures(&'a Given),
    Cut(&'a CutRequest),
    Pair(&'a [usize; 2]),
}

/// Reads them from an item. `None` means that a problem has been reported.
pub struct Parameters<'a> {
    pub fields: &'a Fields<'a>,
    /// Absent if the data could not be read.
    pub subject: Option<Subject<'a>>,
}

impl Parameters<'_> {
    fn size(&self) -> usize {
        self.subject.map_or(MAX_OBSERVATIONS, |subject| subject.labels.len())
    }

    pub fn after(&self, usual: usize) -> Option<usize> {
        if self.fields.get("after").is_none() {
            return Some(usual.min(self.size() - 2));
        }
        let size = self.size();
        let too_many = match self.subject {
            Some(_) => format!(
                "{size} observations make only {}, and one must be left to ask about",
                counted(size - 1, "merge")
            ),
            None => format!("the limit is {MAX_OBSERVATIONS} observations"),
        };
        let causes = ["it counts the merges already made", &too_many];
        self.fields.count_because("after", 0..=size - 2, causes)
    }

    /// The outer `None` means that the item has no `given`.
    pub fn figures(&self) -> Option<Option<Given>> {
        let (key, node) = self.fields.one_of(&["between", "given"])?;
        (key == "given").then(|| given::read(self.fields.reader, node))
    }

    pub fn clusters(&self) -> Option<[Vec<usize>; 2]> {
        between(self.fields, self.subject, "between: [[A, B], [C]]")
    }

    /// The two observations that a `quantity` is between.
    pub fn pair(&self, quantity: &str) -> Option<[usize; 2]> {
        let [left, right] = between(self.fields, self.subject, "between: [A, C]")?;
        let (&[left], &[right]) = (&left[..], &right[..]) else {
            let message = format!("{quantity} is between two observations, not clusters");
            let hint = "write it as in `between: [A, C]`";
            return self.fields.reader.fail(self.fields.key_at("between"), message, hint);
        };
        Some([left, right])
    }

    pub fn cut(&self) -> Option<CutRequest> {
        read_cut(self.fields, self.subject)
    }

    pub fn require_euclidean(&self, kind: &str) {
        let reader = self.fields.reader;
        let place = reader.place(self.fields.key_at("ask"));
        if let Some(problem) = self.subject.and_then(|data| data.needs_euclidean(kind, &place)) {
            reader.findings.add(problem);
        }
    }

    /// `what` is to be filled in or drawn by hand.
    pub fn require_few(&self, what: &str) -> Option<()> {
        let size = self.subject?.labels.len();
        if size <= MAX_BY_HAND {
            return Some(());
        }
        let message = format!(
            "a page has room for {what} of {MAX_BY_HAND} observations, and here are {size}"
        );
        self.fields.reader.fail(
            self.fields.key_at("ask"),
            message,
            "give this item smaller data of its own",
        )
    }

    pub fn require_points(&self) -> Option<()> {
        self.fields.refuse(
            &["rules", "ward_scale"],
            "`ask: distances`, whose answer is the same under every rule",
        );
        if self.subject?.has_points() {
            return Some(());
        }
        let message = "these data are a matrix already, so there are no distances to work out";
        self.fields.reader.fail(
            self.fields.key_at("ask"),
            message,
            "give `points`, or use `ask: matrix` to have it updated",
        )
    }

    pub fn require_several_trees(&self) -> Option<()> {
        if self.size() >= 3 {
            return Some(());
        }
        let message = "two observations have only one tree, so there is nothing to choose";
        self.fields.reader.fail(
            self.fields.key_at("ask"),
            message,
            "use at least three observations",
        )
    }
}

/// Two disjoint clusters, each in input order.
fn between(
    fields: &Fields<'_>,
    subject: Option<Subject<'_>>,
    example: &str,
) -> Option<[Vec<usize>; 2]> {
    let reader = fields.reader;
    let hint = format!("write it as in `{example}`");
    let Some(node) = fields.get("between") else {
        return fields.lacks(&["between", "given"], "this item has no `between`", &hint);
    };
    let sides = match node.items() {
        [_] => reader.names(node, "a label")?.into_iter().map(|cell| vec![cell]).collect(),
        sides => reader.all(sides.iter().map(|side| match side.as_cell() {
            Some(cell) => Some(vec![cell]),
            None => reader.names(side, "a label"),
        }))?,
    };
    if sides.len() != 2 {
        let message = format!("`between` must have two sides, and it has {}", sides.len());
        return reader.fail(node.at, message, hint);
    } else if sides.iter().any(Vec::is_empty) {
        return reader.fail(node.at, "a side of `between` is empty, so it is no cluster", hint);
    }
    let labels = subject?.labels;
    let mut taken = vec![false; labels.len()];
    let clusters = reader.all(sides.into_iter().map(|side| {
        let mut members = reader.all(side.into_iter().map(|cell| {
            let member = observation(reader, cell, labels)?;
            if std::mem::replace(&mut taken[member], true) {
                let message = format!("{} appears twice in `between`", quoted(cell.text));
                return reader.fail(
                    cell.at,
                    message,
                    "the two sides must be disjoint, so name it once",
                );
            }
            Some(member)
        }))?;
        members.sort_unstable();
        Some(members)
    }))?;
    clusters.try_into().ok()
}

fn observation(reader: Reader<'_>, cell: Cell<'_>, labels: &[String]) -> Option<usize> {
    labels
        .iter()
        .position(|label| composed(label) == composed(cell.text.trim()))
        .or_else(|| data::unknown_label(reader, cell, labels))
}
