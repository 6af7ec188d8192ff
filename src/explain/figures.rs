//! What the plot of a data set shows.

use super::notation::Notation;
use crate::data::Points;
use crate::exact::to_float;
use crate::figure::{Axis, Scatter};

impl Notation<'_> {
    /// A column's name as plain text.
    pub fn feature(&self, points: &Points, column: usize) -> String {
        match (points.features.get(column), points.width()) {
            (Some(name), _) => name.clone(),
            (None, ..=2) => ["x", "y"][column].to_owned(),
            (None, _) => format!("x{}", column + 1),
        }
    }

    /// The observations as they are measured, if they have one or two coordinates.
    pub fn scatter(&self) -> Option<Scatter> {
        let points = self.data.points().filter(|points| points.width() <= 2)?;
        let axis = |column| {
            let name = self.feature(points, column);
            let values = points.rows.iter().map(|row| &row[column]);
            match points.scaling {
                None => Axis { title: name, values: values.map(to_float).collect() },
                Some(_) => Axis {
                    title: self.words.get("axis_standardized").replace("{}", &name),
                    values: values.map(|value| points.scaled(column, value).to_float()).collect(),
                },
            }
        };
        Some(Scatter {
            labels: self.data.labels.clone(),
            x: axis(0),
            y: (points.width() == 2).then(|| axis(1)),
        })
    }
}
