//! The data as a student misreads them: a figure taken for another, or two observations swapped.

use std::sync::Arc;

use crate::data::{Data, Given, Matrix, Points, Source, pair_index, pairs};
use crate::exact::{Real, parse_real};
use crate::read::write::typed_real;

/// One number that a question prints. All count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    /// A row and a column.
    Point([usize; 2]),
    /// The two observations of a matrix's entry.
    Entry([usize; 2]),
    /// One of the given distances, of which that between the centroids is the last.
    Distance(usize),
    /// A coordinate of the first given centroid.
    Centroid(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Misreading {
    /// What the figure is read as.
    Read(Figure, Real),
    /// Each of two observations has the other's data.
    Swapped([usize; 2]),
}

impl Figure {
    /// What is printed there, if the question has such a figure.
    pub fn value(self, data: Option<&Data>, given: Option<&Given>) -> Option<Real> {
        match (self, data.map(|data| &data.source)) {
            (Self::Point([row, column]), Some(Source::Points(points))) => {
                Some(points.rows.get(row)?.get(column)?.clone().into())
            }
            (Self::Entry([a, b]), Some(Source::Matrix(matrix))) => {
                (a < b && b < matrix.size).then(|| matrix.get(a, b).clone())
            }
            (Self::Distance(at), _) => {
                given?.cross_distances.iter().chain(&given?.centroid_distance).nth(at).cloned()
            }
            (Self::Centroid(column), _) => {
                Some(given?.centroids.as_ref()?[0].get(column)?.clone().into())
            }
            _ => None,
        }
    }
}

impl Misreading {
    /// Its name in templates and in the trace.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Read(Figure::Point(_), _) => "misread_point",
            Self::Read(Figure::Entry(_), _) => "misread_entry",
            Self::Read(Figure::Distance(_) | Figure::Centroid(_), _) => "misread_figure",
            Self::Swapped(_) => "misread_labels",
        }
    }

    /// As a saved variant stores it, such as `point 2 1 as 5`.
    pub fn stored(&self) -> String {
        let (figure, read) = match self {
            Self::Swapped([a, b]) => return format!("swap {} {}", a + 1, b + 1),
            Self::Read(figure, read) => (figure, typed_real(read)),
        };
        match figure {
            Figure::Point([row, column]) => format!("point {} {} as {read}", row + 1, column + 1),
            Figure::Entry([a, b]) => format!("entry {} {} as {read}", a + 1, b + 1),
            Figure::Distance(at) => format!("distance {} as {read}", at + 1),
            Figure::Centroid(column) => format!("centroid {} as {read}", column + 1),
        }
    }

    pub fn from_stored(text: &str) -> Option<Self> {
        let index = |word: &str| word.parse::<usize>().ok()?.checked_sub(1);
        let (figure, read) = match Vec::from_iter(text.split(' '))[..] {
            ["swap", a, b] => return Some(Self::Swapped([index(a)?, index(b)?])),
            ["point", row, k, "as", read] => (Figure::Point([index(row)?, index(k)?]), read),
            ["entry", a, b, "as", read] => (Figure::Entry([index(a)?, index(b)?]), read),
            ["distance", at, "as", read] => (Figure::Distance(index(at)?), read),
            ["centroid", column, "as", read] => (Figure::Centroid(index(column)?), read),
            _ => return None,
        };
        Some(Self::Read(figure, parse_real(read).ok()?))
    }
}

/// `None` if the data could not be read so, or then cannot be measured.
pub fn misread_data(data: &Data, misreadings: &[Misreading]) -> Option<Arc<Data>> {
    let size = data.size();
    // For each label, the observation whose data it is taken to have.
    let mut order = Vec::from_iter(0..size);
    let mut readings = Vec::new();
    for misreading in misreadings {
        match misreading {
            Misreading::Swapped([a, b]) if *a.max(b) < size => order.swap(*a, *b),
            Misreading::Read(figure @ (Figure::Point(at) | Figure::Entry(at)), read) => {
                figure.value(Some(data), None)?;
                readings.push((*at, read));
            }
            _ => return None,
        }
    }
    let source = match &data.source {
        Source::Points(points) => {
            let mut rows = Vec::from_iter(order.iter().map(|&row| points.rows[row].clone()));
            for ([row, column], read) in readings {
                rows[row][column] = read.as_rational()?.clone();
            }
            Source::Points(Points::new(Vec::new(), rows, points.metric, points.scaling).ok()?)
        }
        Source::Matrix(matrix) => {
            let entry = |(a, b): (usize, usize)| matrix.get(order[a], order[b]).clone();
            let mut values = Vec::from_iter(pairs(size).map(entry));
            for ([a, b], read) in readings {
                let is_possible = data.is_similarity() || read.sign().is_ge();
                values[pair_index(size, a, b)] = is_possible.then(|| read.clone())?;
            }
            Source::Matrix(Matrix::new(matrix.kind, size, values))
        }
    };
    Some(Arc::new(Data::new(data.labels.clone(), source)))
}

pub fn misread_figures(given: &Given, misreadings: &[Misreading]) -> Option<Given> {
    let mut figures = given.clone();
    for misreading in misreadings {
        match misreading {
            Misreading::Read(Figure::Distance(at), read) => {
                let mut distances =
                    figures.cross_distances.iter_mut().chain(&mut figures.centroid_distance);
                *distances.nth(*at)? = read.clone();
            }
            Misreading::Read(Figure::Centroid(column), read) => {
                *figures.centroids.as_mut()?[0].get_mut(*column)? = read.as_rational()?.clone();
            }
            _ => return None,
        }
    }
    Some(figures)
}
