//! Where to cut a tree.

use super::tables::CUT;
use crate::exact::Real;
use crate::read::limits::MAX_OBSERVATIONS;
use crate::read::place::Place;
use crate::read::reader::Reader;
use crate::read::subject::Subject;
use crate::read::write::typed_real;
use crate::read::yaml::{Fields, Node};

#[derive(Clone, Debug)]
pub struct CutRequest {
    pub at: CutAt,
    pub place: Place,
}

#[derive(Clone, Debug)]
pub enum CutAt {
    /// From 1 to the number of observations.
    Groups(usize),
    Height(Real),
}

/// Reads one entry of `cuts`.
pub fn read_cut_entry(
    reader: Reader<'_>,
    node: &Node<'_>,
    subject: Option<Subject<'_>>,
) -> Option<CutRequest> {
    read_cut(&Fields::read(reader, node, &[CUT], ("a cut", "{k: 2}` or `{height: 3.5}"))?, subject)
}

/// Reads the key `k` or `height`.
pub fn read_cut(fields: &Fields<'_>, subject: Option<Subject<'_>>) -> Option<CutRequest> {
    const KEYS: [&str; 2] = ["k", "height"];
    let Some((key, node)) = fields.one_of(&KEYS) else {
        let hint = "give `k`, the number of groups, or `height`";
        return fields.lacks(&KEYS, "this does not say where to cut the tree", hint);
    };
    let size = subject.map_or(MAX_OBSERVATIONS, |subject| subject.labels.len());
    let at = match key {
        "k" if subject.is_none() => CutAt::Groups(fields.count(key, 1..=size)?),
        "k" => {
            let too_many = format!("{size} observations make at most {size} groups");
            let causes = ["a cut leaves at least one group", &too_many];
            CutAt::Groups(fields.count_because(key, 1..=size, causes)?)
        }
        _ => CutAt::Height(fields.reader.real(fields.cell(key)?, || "the height".to_owned())?),
    };
    Some(CutRequest { at, place: fields.reader.place(node.at) })
}

pub fn cut_line(at: &CutAt) -> String {
    match at {
        CutAt::Groups(groups) => format!("k: {groups}"),
        CutAt::Height(height) => format!("height: {}", typed_real(height)),
    }
}
