//! The working that comes before any clustering: standardizing, and the distance of each pair.

use std::cmp::Ordering;
use std::sync::Arc;

use super::metric::{Metric, Scaling};
use super::observations::{Data, SMALL};
use super::points::{Points, mean_of};
use crate::exact::{Number, Real};
use crate::formula::{Expr, Formulas};

/// A quantity of the data alone. Rows and columns count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Measurement {
    /// A column's mean, or its minimum.
    Offset(usize),
    Variance(usize),
    /// A column's standard deviation, or its range.
    Spread(usize),
    /// A row's standardized value in a column.
    Scaled(usize, usize),
    RowMean(usize),
    /// A row's value in a column, less the row's mean.
    Centred(usize, usize),
    SquaredLength(usize),
    Distance(usize, usize),
}

use Measurement::{Centred, Distance, Offset, RowMean, Scaled, Spread, SquaredLength, Variance};

impl Measurement {
    pub fn operand<Q: From<Self>>(self) -> Expr<Q> {
        Expr::Of(self.into())
    }

    /// Its formula, among the quantities of any method.
    pub fn formula<Q: From<Self>>(self, data: &Data) -> Option<Expr<Q>> {
        let points = data.points()?;
        let (rows, is_range) = (&points.rows, points.scaling == Some(Scaling::Range));
        let column = |k: usize| rows.iter().map(move |row| &row[k]);
        Some(match self {
            Offset(_) if is_range => return None,
            Offset(_) | Variance(_) if rows.len() > SMALL => return None,
            Offset(k) => Expr::mean(column(k).map(Expr::typed)),
            Variance(k) => {
                let square = |value| Expr::typed(value).minus(Offset(k).operand()).squared();
                let divisor = rows.len() - usize::from(points.scaling == Some(Scaling::Sample));
                Expr::sum(column(k).map(square)).over(Expr::Count(divisor))
            }
            Spread(k) if is_range => {
                Expr::typed(column(k).max()?).minus(Expr::typed(&points.scales[k].offset))
            }
            Spread(k) => Variance(k).operand().root(),
            Scaled(row, k) => {
                Expr::typed(&rows[row][k]).minus(Offset(k).operand()).over(Spread(k).operand())
            }
            RowMean(row) => Expr::mean(rows[row].iter().map(Expr::typed)),
            Centred(row, k) => Expr::typed(&rows[row][k]).minus(RowMean(row).operand()),
            SquaredLength(row) => Expr::sum(position(points, row).into_iter().map(Expr::squared)),
            Distance(a, b) => distance(points, a, b),
        })
    }
}

impl Formulas for Arc<Data> {
    type Quantity = Measurement;

    fn formula(&self, quantity: &Measurement) -> Option<Expr<Measurement>> {
        quantity.formula(self)
    }

    fn value(&self, quantity: &Measurement) -> Number {
        match (*quantity, self.points()) {
            (Distance(a, b), _) => self.between(a, b),
            (_, None) => unreachable!("a matrix has nothing but distances"),
            (Offset(k), Some(points)) => points.scales[k].offset.clone().into(),
            (Variance(k), Some(points)) => points.scales[k].squared_spread.clone().into(),
            (Spread(k), Some(points)) => Real::sqrt(points.scales[k].squared_spread.clone()).into(),
            (Scaled(row, k), Some(points)) => points.scaled(k, &points.rows[row][k]).into(),
            (RowMean(row), Some(points)) => mean_of(points.rows[row].iter()).into(),
            (Centred(row, k), Some(points)) => points.direction(row).swap_remove(k).into(),
            (SquaredLength(row), Some(points)) => points.products(row, row)[0].clone().into(),
        }
    }

    fn is_coordinate(quantity: &Measurement) -> bool {
        matches!(quantity, Scaled(..) | Spread(_))
    }
}

/// One value of a row as its distances are measured: standardized, or centred for a correlation.
pub fn coordinate<Q: From<Measurement>>(points: &Points, row: usize, column: usize) -> Expr<Q> {
    match (points.metric, points.scaling) {
        (Metric::Correlation, _) => Centred(row, column).operand(),
        (_, Some(_)) => Scaled(row, column).operand(),
        (_, None) => Expr::typed(&points.rows[row][column]),
    }
}

fn position<Q: From<Measurement>>(points: &Points, row: usize) -> Vec<Expr<Q>> {
    (0..points.width()).map(|column| coordinate(points, row, column)).collect()
}

pub fn differences<Q>(p: Vec<Expr<Q>>, q: Vec<Expr<Q>>) -> impl Iterator<Item = Expr<Q>> {
    p.into_iter().zip(q).map(|(a, b)| b.minus(a))
}

pub fn squared_gap<Q>(p: Vec<Expr<Q>>, q: Vec<Expr<Q>>) -> Expr<Q> {
    Expr::sum(differences(p, q).map(Expr::squared))
}

pub fn euclidean<Q>(p: Vec<Expr<Q>>, q: Vec<Expr<Q>>) -> Expr<Q> {
    match p.len() {
        1 => Expr::sum(differences(p, q).map(Expr::abs)),
        _ => squared_gap(p, q).root(),
    }
}

fn distance<Q: From<Measurement>>(points: &Points, a: usize, b: usize) -> Expr<Q> {
    let (p, q) = (position(points, a), position(points, b));
    match points.metric {
        Metric::Euclidean => euclidean(p, q),
        Metric::SquaredEuclidean => squared_gap(p, q),
        Metric::Manhattan => Expr::sum(differences(p, q).map(Expr::abs)),
        Metric::Chebyshev => {
            Expr::Extreme(Ordering::Greater, differences(p, q).map(Expr::abs).collect())
        }
        Metric::Cosine | Metric::Correlation => {
            let dot = Expr::sum(p.into_iter().zip(q).map(|(x, y)| x.times(y)));
            let lengths = SquaredLength(a).operand().times(SquaredLength(b).operand()).root();
            Expr::Count(1).minus(dot.over(lengths))
        }
        Metric::Hamming => {
            let columns = points.rows[a].iter().zip(&points.rows[b]);
            Expr::sum(columns.map(|(x, y)| Expr::Count(usize::from(x != y))))
        }
        Metric::Jaccard => match points.mismatches(a, b) {
            (_, 0) => Expr::Count(0),
            (differing, present) => Expr::Count(differing).over(Expr::Count(present)),
        },
    }
}
