//! From values to distances along an axis, with ticks at round numbers.

use super::font::{MINUS, Style};
use super::scene::{Anchor, Pen, Scene, Text, point};

/// Forgives float error when a value is meant to lie on a tick.
const SLACK: f64 = 1e-9;
const TICK_LENGTH: f64 = 4.0;

/// Keeps the arithmetic of a layout finite.
pub fn drawable(value: f64) -> f64 {
    if value.is_nan() { 0.0 } else { value.clamp(-1e300, 1e300) }
}

#[derive(Clone, Copy, Debug)]
pub struct Range {
    pub low: f64,
    pub high: f64,
}

impl Range {
    pub fn of(values: impl IntoIterator<Item = f64>) -> Range {
        let mut values = values.into_iter().map(drawable);
        let first = values.next().unwrap_or(0.0);
        values.fold(Range { low: first, high: first }, |range, value| Range {
            low: range.low.min(value),
            high: range.high.max(value),
        })
    }

    pub fn middle(self) -> f64 {
        (self.low + self.high) / 2.0
    }

    fn magnitude(self) -> f64 {
        self.low.abs().max(self.high.abs())
    }

    /// The least span over which floats can tell ticks apart here.
    pub fn resolution(self) -> f64 {
        (self.magnitude() * 1e-13).max(1e-290)
    }

    /// Absent where the values are as good as equal.
    pub fn span(self) -> Option<f64> {
        Some(self.high - self.low).filter(|&span| span > self.resolution())
    }

    /// The span, or one that suits a single value.
    pub fn extent(self) -> f64 {
        self.span().unwrap_or(if self.magnitude() > 1e-280 { self.magnitude() } else { 1.0 })
    }
}

/// The distance between ticks: 1, 2 or 5 times a power of ten.
#[derive(Clone, Copy, Debug)]
pub struct Spacing {
    digit: i64,
    exponent: i32,
    pub value: f64,
}

impl Spacing {
    pub fn at_least(least: f64) -> Spacing {
        let exponent = least.log10().floor() as i32;
        let power = 10f64.powi(exponent);
        match [1, 2, 5].into_iter().find(|&digit| digit as f64 * power >= least * (1.0 - SLACK)) {
            Some(digit) => Spacing { digit, exponent, value: digit as f64 * power },
            None => Spacing { digit: 1, exponent: exponent + 1, value: 10.0 * power },
        }
    }

    pub fn floor(self, value: f64) -> f64 {
        (value / self.value + SLACK).floor() * self.value
    }

    pub fn ceil(self, value: f64) -> f64 {
        -self.floor(-value)
    }

    /// The numeral for `count` steps, on an axis whose largest tick is `most` steps from zero.
    fn numeral(self, count: i64, most: i64) -> String {
        if count == 0 {
            return "0".to_owned();
        }
        let mut text = (count * self.digit).unsigned_abs().to_string();
        let order = (most * self.digit).max(1).ilog10() as i32 + self.exponent;
        if order < -4 || (order > 6 && self.exponent > 2) {
            let power = text.len() as i32 - 1 + self.exponent;
            text.truncate(text.trim_end_matches('0').len());
            if text.len() > 1 {
                text.insert(1, '.');
            }
            text += &format!("e{power}");
        } else if self.exponent >= 0 {
            text += &"0".repeat(self.exponent as usize);
        } else {
            let places = self.exponent.unsigned_abs() as usize;
            text = format!("{text:0>0$}", places + 1);
            text.insert(text.len() - places, '.');
        }
        if count < 0 {
            text.insert(0, '-');
        }
        text.replace('-', &MINUS.to_string())
    }
}

/// An axis of `length` units that runs from the value `start` to `end`, which may be the smaller.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    pub start: f64,
    pub end: f64,
    pub length: f64,
    pub spacing: Spacing,
}

impl Scale {
    pub fn place(&self, value: f64) -> f64 {
        (drawable(value) - self.start) / (self.end - self.start) * self.length
    }

    /// Each tick, as its number of steps from zero and its place.
    pub fn ticks(&self) -> impl Iterator<Item = (i64, f64)> + Clone {
        let steps = |value: f64| value / self.spacing.value;
        let first = (steps(self.start.min(self.end)) - SLACK).ceil() as i64;
        let last = (steps(self.start.max(self.end)) + SLACK).floor() as i64;
        (first..=last).map(|count| (count, self.place(count as f64 * self.spacing.value)))
    }

    fn numerals(&self) -> impl Iterator<Item = (i64, f64, Text<'static>)> {
        let most = self.ticks().map(|(count, _)| count.abs()).max().unwrap_or(0);
        self.ticks().map(move |(count, place)| {
            (count, place, Text::new(self.spacing.numeral(count, most), Style::Note))
        })
    }

    /// Draws the axis upward from the origin.
    pub fn draw_upright(&self, scene: &mut Scene) {
        scene.line(point(0.0, 0.0), point(0.0, -self.length), Pen::Thin);
        for (_, place, numeral) in self.numerals() {
            scene.line(point(-TICK_LENGTH, -place), point(0.0, -place), Pen::Thin);
            scene.texts.push(numeral.placed(Anchor::End, point(-TICK_LENGTH - 3.0, -place)));
        }
    }

    /// Draws the axis rightward from the origin, with as many numerals as have room.
    pub fn draw_level(&self, scene: &mut Scene) {
        scene.line(point(0.0, 0.0), point(self.length, 0.0), Pen::Thin);
        let numerals: Vec<_> = self.numerals().collect();
        let widest = numerals.iter().map(|(_, _, numeral)| numeral.width).fold(0.0, f64::max);
        let gap = self.spacing.value / (self.end - self.start).abs() * self.length;
        let every = (((widest + 6.0) / gap).ceil() as i64).max(1);
        let roundest = numerals.iter().map(|&(count, ..)| count).min_by_key(|count| count.abs());
        for (count, place, numeral) in numerals {
            scene.line(point(place, 0.0), point(place, TICK_LENGTH), Pen::Thin);
            if (count - roundest.unwrap_or(0)) % every == 0 {
                scene.texts.push(numeral.placed(Anchor::Middle, point(place, TICK_LENGTH + 9.0)));
            }
        }
    }
}
