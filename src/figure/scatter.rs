//! Lays out a scatter plot or a number line.

use super::font::Style;
use super::scale::{Range, Scale, Spacing};
use super::scene::{Anchor, Pen, Rect, Scene, point};
use super::{Axis, LABEL_LIMIT, Scatter, Size, labels, text};

/// Between the outermost points and the edge of the plot.
const PADDING: f64 = 24.0;
/// Past this ratio of spans, one scale for both axes would flatten the points into a line.
const MOST_UNEQUAL: f64 = 8.0;
/// Up to this many points get a smaller plot, which can stand beside their table.
const FEW_POINTS: usize = 8;

/// An axis centred on `range`, on which a unit of length stands for `unit`.
fn scale(range: Range, unit: f64, least_length: f64) -> Scale {
    let length = (range.span().unwrap_or(0.0) / unit + 2.0 * PADDING).max(least_length);
    let half = length / 2.0 * unit;
    let spacing = Spacing::at_least(33.0 * unit);
    Scale { start: range.middle() - half, end: range.middle() + half, length, spacing }
}

fn scales(plot: &Scatter, size: Size) -> (Scale, Option<Scale>) {
    let range = |axis: &Axis| Range::of(axis.values.iter().copied());
    let unit = |range: Range, length: f64| range.extent() / (length - 2.0 * PADDING);
    let x = range(&plot.x);
    let share = if plot.labels.len() <= FEW_POINTS { 0.75 } else { 1.0 };
    let Some(y) = plot.y.as_ref().map(range) else {
        let length = share * size.width() - 12.0;
        return (scale(x, unit(x, length), length), None);
    };
    let (width, height) = (share * size.width() - 36.0, share * share * size.width() * 0.72);
    let (x_unit, y_unit) = (unit(x, width), unit(y, height));
    let shared = match (x.span(), y.span()) {
        (Some(a), Some(b)) if a.max(b) > MOST_UNEQUAL * a.min(b) => None,
        (Some(_), None) => Some(x_unit),
        (None, Some(_)) => Some(y_unit),
        _ => Some(x_unit.max(y_unit)),
    };
    let shared = shared.filter(|unit| unit * width > x.resolution().max(y.resolution()));
    let x = scale(x, shared.unwrap_or(x_unit), width * 0.7);
    (x, Some(scale(y, shared.unwrap_or(y_unit), height * 0.4)))
}

pub fn scene(plot: &Scatter, size: Size) -> Scene<'_> {
    let (x, y) = scales(plot, size);
    let mut scene = Scene::default();
    if let Some(y) = y {
        for (_, place) in x.ticks() {
            scene.line(point(place, 0.0), point(place, -y.length), Pen::Grid);
        }
        for (_, place) in y.ticks() {
            scene.line(point(0.0, -place), point(x.length, -place), Pen::Grid);
        }
        y.draw_upright(&mut scene);
    }
    x.draw_level(&mut scene);

    let rise = |index: usize| Some(y?.place(*plot.y.as_ref()?.values.get(index)?));
    let places = plot.x.values.iter().enumerate();
    let places = places.map(|(index, &value)| point(x.place(value), -rise(index).unwrap_or(0.0)));
    let mut needs_key = false;
    if plot.x.values.len() > LABEL_LIMIT {
        scene.dot_radius = if plot.x.values.len() > 400 { 1.1 } else { 2.0 };
        scene.dots = places.map(|at| point(at.x.round(), at.y.round())).collect();
        scene.dots.sort_unstable_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
        scene.dots.dedup();
    } else {
        scene.dot_radius = 3.5;
        scene.dots = places.collect();
        let top = y.map_or(50.0, |y| y.length);
        let field = Rect::spanning(point(2.0, -2.0), point(x.length + 6.0, -top - 4.0));
        if !labels::name_dots(&mut scene, &plot.labels, field, size, y.is_none()) {
            let numbers = Vec::from_iter((1..=plot.labels.len()).map(|number| number.to_string()));
            needs_key = labels::name_dots(&mut scene, &numbers, field, size, y.is_none());
        }
    }

    let drawn = scene.bounds();
    let title = text::wrap(&plot.x.title, Style::Label, x.length);
    scene.title(title, Anchor::Middle, point(x.length / 2.0, drawn.bottom + 3.0), false);
    if let Some(axis) = &plot.y {
        let title = text::wrap(&axis.title, Style::Label, size.width());
        scene.title(title, Anchor::Start, point(drawn.left, drawn.top - 4.0), true);
    }
    if needs_key {
        labels::draw_key(&mut scene, &plot.labels, size);
    }
    scene.framed()
}
