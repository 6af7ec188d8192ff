//! The summary figures from which a `linkage` item may be worked.

use super::tables::GIVEN;
use crate::data::Given;
use crate::exact::{Rational, Real, typed_places};
use crate::method::agglomerative::solver::{Measure, Rule};
use crate::read::data;
use crate::read::limits::MAX_GIVEN_SIZE;
use crate::read::names::counted;
use crate::read::reader::{Cell, Reader};
use crate::read::write::{YamlMap, list, rational, typed_real};
use crate::read::yaml::{Fields, Node};

pub fn read(reader: Reader<'_>, node: &Node<'_>) -> Option<Given> {
    let fields =
        Fields::read(reader, node, &[GIVEN], ("`given`", "given: {cross_distances: [2, 5]}"))?;
    let cross_distances =
        optional(fields.get("cross_distances"), |node| cross_distances(reader, node));
    let centroids = optional(fields.get("centroids"), |node| centroids(reader, node));
    let sizes = optional(fields.get("sizes"), |node| sizes(reader, node));
    let gap = optional(fields.get("centroid_distance"), |_| {
        distance(reader, fields.cell("centroid_distance")?)
    });
    let mut given = Given {
        cross_distances: cross_distances?.unwrap_or_default(),
        centroid_distance: gap?,
        centroids: centroids?,
        sizes: sizes?,
    };
    let found = given.cross_distances.len();
    if let Some([left, right]) =
        given.sizes.filter(|[left, right]| found > 0 && found != left * right)
    {
        let message = format!(
            "clusters of sizes {left} and {right} have {}, not {found}",
            counted(left * right, "cross distance")
        );
        return reader.fail(
            fields.key_at("cross_distances"),
            message,
            "list one for every pair, or correct `sizes`",
        );
    }
    if given.centroids.is_some()
        && let Some(stated) = given.centroid_distance.take()
    {
        let gap = Real::sqrt(given.squared_gap()?);
        let cell = fields.cell("centroid_distance")?;
        let agrees = match typed_places(cell.text) {
            Some(places) => gap.round(places).same_digits(&stated.round(places)),
            None => gap == stated,
        };
        if !agrees {
            let message =
                format!("the `centroids` are {} apart, not {}", gap.round(4).natural(), cell.text);
            return reader.fail(cell.at, message, "remove `centroid_distance`");
        }
    }
    Some(given)
}

/// `Some(None)` for a key that is not there.
fn optional<'n, T>(
    node: Option<&'n Node<'n>>,
    read: impl FnOnce(&'n Node<'n>) -> Option<T>,
) -> Option<Option<T>> {
    node.map_or(Some(None), |node| read(node).map(Some))
}

fn distance(reader: Reader<'_>, cell: Cell<'_>) -> Option<Real> {
    data::distance(reader, cell, || "this distance".to_owned())
}

/// One list, or a row for each member of the first cluster.
fn cross_distances(reader: Reader<'_>, node: &Node<'_>) -> Option<Vec<Real>> {
    let is_flat = node.items().iter().all(|item| item.as_cell().is_some());
    let rows = if is_flat { std::slice::from_ref(node) } else { node.items() };
    let rows = reader
        .all(rows.iter().map(|row| reader.numerals(row, || "`cross_distances`".to_owned())))?;
    reader.all(rows.into_iter().flatten().map(|cell| distance(reader, cell)))
}

fn centroids(reader: Reader<'_>, node: &Node<'_>) -> Option<[Vec<Rational>; 2]> {
    let rows = reader.all(data::point_rows(reader, node)?.into_iter().map(|row| {
        reader.all(
            row.cells
                .into_iter()
                .map(|cell| reader.rational(cell, || "this coordinate".to_owned())),
        )
    }))?;
    let message = match <[Vec<Rational>; 2]>::try_from(rows) {
        Ok([left, right]) if left.len() == right.len() && !left.is_empty() => {
            return Some([left, right]);
        }
        Ok([left, right]) => format!(
            "the `centroids` must lie in one space, but they have {} and {} coordinates",
            left.len(),
            right.len()
        ),
        Err(rows) => format!("`centroids` has {} for two clusters", counted(rows.len(), "point")),
    };
    reader.fail(node.at, message, "write them as in [[1, 2], [4, 6]]")
}

fn sizes(reader: Reader<'_>, node: &Node<'_>) -> Option<[usize; 2]> {
    let cells = reader.numerals(node, || "`sizes`".to_owned())?;
    let too_many = format!("the limit is {MAX_GIVEN_SIZE}");
    let causes = ["a cluster has at least one member", &too_many];
    let size = |&cell| reader.count_because(cell, "sizes", 1..=MAX_GIVEN_SIZE, causes);
    reader.all(cells.iter().map(size))?.try_into().ok().or_else(|| {
        let message = format!("`sizes` has {} for two clusters", counted(cells.len(), "count"));
        reader.fail(node.at, message, "write them as in [2, 3]")
    })
}

/// What `given` still needs for a rule, if anything.
pub fn lacking(given: &Given, rule: Rule) -> Option<&'static str> {
    let has_centres = given.centroids.is_some() || given.centroid_distance.is_some();
    match rule.measure() {
        _ if rule.depends_on_history() => {
            Some("its value depends on the earlier merges, so ask `next_merge` on data")
        }
        Measure::Extreme(_) | Measure::Mean => {
            given.cross_distances.is_empty().then_some("add `cross_distances`")
        }
        _ if !has_centres => Some("add `centroids` or `centroid_distance`"),
        Measure::Centres => None,
        Measure::SumOfSquares => given.sizes.is_none().then_some("add `sizes`"),
    }
}

pub fn written(given: &Given) -> String {
    let mut map = YamlMap::default();
    if !given.cross_distances.is_empty() {
        map.put("cross_distances", list(given.cross_distances.iter().map(typed_real)));
    }
    if let Some(gap) = &given.centroid_distance {
        map.put("centroid_distance", typed_real(gap));
    }
    if let Some(centroids) = &given.centroids {
        map.put(
            "centroids",
            list(centroids.iter().map(|centroid| list(centroid.iter().map(rational)))),
        );
    }
    if let Some([left, right]) = given.sizes {
        map.put("sizes", format!("[{left}, {right}]"));
    }
    map.into_flow()
}
