//! What one set of options is confused about, and the readings of it that are drawn.
//!
//! Every reading of a confusion, the true one among them, is drawn with the same chance. So nothing
//! in the options tells which of them comes from the true data.

use dashu_base::{Abs, Gcd};

use super::attempt::Misreadable;
use super::misread::{Figure, Misreading};
use super::stream::Stream;
use crate::data::{Data, Given, Source, pairs};
use crate::exact::{Rational, Real, ratio};

/// Up to this breadth, a reading lies within the range of the figures.
const BREADTH_WITHIN_DATA: usize = 2;

pub enum Confusion {
    /// Some figures, each with its true value and all its readings.
    Figures(Vec<(Figure, Real, Vec<Real>)>),
    /// Some observations, whose data are taken in any order.
    Labels(Vec<usize>),
}

impl Confusion {
    /// A greater `breadth` takes in more figures or observations, and wilder readings.
    pub fn draw(
        source: &Misreadable<'_>,
        options: usize,
        breadth: usize,
        stream: &mut Stream,
    ) -> Self {
        if let Misreadable::Labels(data) = source {
            // Neighbours, so that a glance at the data does not rule an option out.
            let first = stream.below(data.size());
            let mut others = Vec::from_iter((0..data.size()).filter(|&other| other != first));
            others.sort_by(|&a, &b| {
                data.nearer_first(data.between(first, a).cmp(&data.between(first, b)))
            });
            return Self::Labels([first].into_iter().chain(others).take(3 + breadth).collect());
        }
        let (data, given, mut figures) = figures(source);
        stream.shuffle(&mut figures);
        let width = options + 2 + 2 * breadth;
        let mut confused = Vec::new();
        // Some answers change only within a narrow range of a figure.
        let units_in_spread = if stream.below(2) == 0 { 30 } else { 100 };
        for figure in figures.into_iter().take(1 + breadth / 2) {
            let Some(value) = figure.value(data, given) else { continue };
            let scale = Scale::of(data, given, figure, units_in_spread);
            let readings = scale.window(&value, width, breadth, stream);
            confused.push((figure, value, readings));
        }
        Self::Figures(confused)
    }

    /// Empty if it happens to be the true one.
    pub fn reading(&self, stream: &mut Stream) -> Vec<Misreading> {
        let mut misread = Vec::new();
        match self {
            Self::Figures(figures) => {
                for (figure, value, readings) in figures {
                    let read = &readings[stream.below(readings.len())];
                    if read != value {
                        misread.push(Misreading::Read(*figure, read.clone()));
                    }
                }
            }
            Self::Labels(members) => {
                for last in 1..members.len() {
                    let [a, b] = [members[stream.below(last + 1)], members[last]];
                    if a != b {
                        misread.push(Misreading::Swapped([a.min(b), a.max(b)]));
                    }
                }
            }
        }
        misread
    }
}

/// The figures that an answer can depend on.
fn figures<'a>(source: &Misreadable<'a>) -> (Option<&'a Data>, Option<&'a Given>, Vec<Figure>) {
    match source {
        Misreadable::Labels(_) => (None, None, Vec::new()),
        Misreadable::Given(given) => {
            let distances = given.cross_distances.len() + given.centroid_distance.iter().len();
            let columns = given.centroids.as_ref().map_or(0, |[first, _]| first.len());
            let distances = (0..distances).map(Figure::Distance);
            (None, Some(given), distances.chain((0..columns).map(Figure::Centroid)).collect())
        }
        Misreadable::Figures(data, members) => {
            let entry = |(a, b): (usize, usize)| Figure::Entry([members[a], members[b]]);
            let row = |row, width| (0..width).map(move |k| Figure::Point([row, k]));
            let figures = match data.points() {
                Some(points) => members.iter().flat_map(|&at| row(at, points.width())).collect(),
                None => pairs(members.len()).map(entry).collect(),
            };
            (Some(data), None, figures)
        }
    }
}

/// The values that a figure can pass for, judged by the figures printed with it.
struct Scale {
    least: Rational,
    greatest: Rational,
    /// The step between readings.
    unit: Rational,
    /// Whether the three are of squares, because some figures are roots.
    is_of_squares: bool,
    is_distance: bool,
}

impl Scale {
    fn of(
        data: Option<&Data>,
        given: Option<&Given>,
        figure: Figure,
        units_in_spread: usize,
    ) -> Self {
        let reals =
            |values: &[Vec<Rational>]| values.concat().into_iter().map(Real::from).collect();
        let all: Vec<Real> = match (figure, given, data.map(|data| &data.source)) {
            (Figure::Centroid(_), Some(given), _) => {
                reals(given.centroids.as_slice().as_flattened())
            }
            (_, Some(given), _) => {
                given.cross_distances.iter().chain(&given.centroid_distance).cloned().collect()
            }
            (_, None, None) => Vec::new(),
            (_, None, Some(Source::Points(points))) => reals(&points.rows),
            (_, None, Some(Source::Matrix(matrix))) => {
                pairs(matrix.size).map(|(a, b)| matrix.get(a, b).clone()).collect()
            }
        };
        let is_of_squares = all.iter().any(|value| value.as_rational().is_none());
        let all = Vec::from_iter(all.iter().map(|value| flattened(value, is_of_squares)));
        let alike = match (figure, data.and_then(Data::points)) {
            (Figure::Point([_, k]), Some(points)) => all[k..].iter().step_by(points.width()),
            _ => all.iter().step_by(1),
        };
        let spread = alike.clone().max().zip(alike.clone().min()).map(|(most, least)| most - least);
        let seen =
            || [all.iter().min(), all.iter().max()].map(|end| end.cloned().unwrap_or_default());
        // The range of the data themselves would favour the true reading of an outermost figure.
        let (drawn, kindred) = match (figure, data.map_or(&[][..], |data| &data.drawn_ranges)) {
            // Each column then has its own step, too.
            (Figure::Point([_, k]), each @ [_, _, ..]) => (each.get(k), alike.cloned().collect()),
            (_, shared) => (shared.first(), all.clone()),
        };
        let [least, greatest] = drawn.cloned().unwrap_or_else(seen);
        Self {
            unit: unit(&kindred, spread.unwrap_or_default() * ratio(1, units_in_spread)),
            least,
            greatest,
            is_of_squares,
            is_distance: matches!(figure, Figure::Entry(_) | Figure::Distance(_))
                && !data.is_some_and(Data::is_similarity),
        }
    }

    /// Up to `width` readings in a row, with the true one at any place among them.
    fn window(&self, value: &Real, width: usize, breadth: usize, stream: &mut Stream) -> Vec<Real> {
        let own = flattened(value, self.is_of_squares);
        let first = &own - &self.unit * ratio(stream.below(width), 1);
        let is_believable = |read: &Rational| {
            let is_within = (&self.least..=&self.greatest).contains(&read);
            let is_possible = !self.is_distance || *read > Rational::ZERO || *read >= own;
            is_possible && (is_within || breadth > BREADTH_WITHIN_DATA)
        };
        let readings =
            (0..width).map(|at| &first + &self.unit * ratio(at, 1)).filter(is_believable);
        let restored = |read: Rational| match self.is_of_squares {
            true => Real::sqrt(read.clone().abs()).times(&read.signum()),
            false => read.into(),
        };
        readings.map(restored).collect()
    }
}

/// A rational as it is, or else a square with the sign of its root.
fn flattened(value: &Real, is_squared: bool) -> Rational {
    let square = value.square().unwrap_or_default();
    match value.as_rational() {
        Some(value) if !is_squared => value.clone(),
        _ if value.sign().is_lt() => -square,
        _ => square,
    }
}

/// The place value of the digit that is misread, the first above `too_fine`. It is a multiple of
/// the step that all the figures share, so that a reading looks like one of them.
fn unit(all: &[Rational], too_fine: Rational) -> Rational {
    let mut step = Rational::ZERO;
    for value in all.iter().filter(|value| !value.is_zero()) {
        let (top, bottom) =
            (step.numerator() * value.denominator(), value.numerator() * step.denominator());
        step =
            Rational::from_parts(top.gcd(bottom).into(), step.denominator() * value.denominator());
    }
    if step.is_zero() || all.len() < 3 {
        step = Rational::from_parts(1.into(), step.denominator().clone());
    }
    let mut power = Rational::ONE;
    while power > step {
        power *= ratio(1, 10);
    }
    while power <= too_fine {
        power *= ratio(10, 1);
    }
    Rational::from((power / &step).ceil()) * step
}
