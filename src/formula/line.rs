//! Writes a line of working as TeX: name, substitution, exact value, rounded value.
//!
//! This is the one place that picks between `=` and `≈`. A substitution is printed only in a form
//! from which a reader gets the printed result.

use super::numeral::{readable, typed};
use super::piece::{Piece, Shape};
use super::{Expr, Formulas};
use crate::exact::{Number, Real, Rounded};

/// Extra digits to try on the operands. The last suffices for the largest numbers a file may hold.
const EXTRA_DIGITS: [usize; 14] = [0, 1, 2, 3, 4, 5, 6, 8, 10, 14, 20, 40, 80, 200];

pub struct Formatter {
    pub decimals: usize,
}

/// A quantity's value where it stands in a substitution.
struct Operand {
    value: Number,
    /// Otherwise it is exact if that is short enough to read.
    is_decimal: bool,
}

/// The working of one number. A point has one for each coordinate.
struct Line {
    substitution: Option<Expr<Operand>>,
    result: Number,
}

impl Line {
    fn new<F: Formulas>(formulas: &F, quantity: &F::Quantity) -> Self {
        let operand = |quantity: &F::Quantity| {
            let value = formulas.value(quantity);
            let is_decimal = F::is_coordinate(quantity) && value.exact().as_rational().is_none();
            Operand { value, is_decimal }
        };
        let substitution = formulas.formula(quantity).map(|formula| formula.map(&operand));
        Self { substitution, result: formulas.value(quantity) }
    }

    /// What a reader gets by redoing the arithmetic, with each operand read by `read`.
    fn redone(&self, read: impl Fn(&Number) -> Real) -> Option<Real> {
        self.substitution.as_ref()?.work(&mut |operand| Some(read(&operand.value)), &|value| value)
    }
}

/// A substitution as it is printed.
#[derive(Default)]
struct Stage {
    tex: String,
    is_rounded: bool,
}

impl Formatter {
    /// The exact form, where it says more than the rounded one.
    pub fn beyond_decimal(&self, number: &Number) -> Option<String> {
        let is_rounded = !number.round(self.decimals).is_exact();
        is_rounded.then(|| readable(number))?.map(|piece| piece.tex)
    }

    /// `name = exact ≈ rounded`.
    pub fn statement(&self, name: &str, result: &Number) -> String {
        self.point_statement(name, std::slice::from_ref(result))
    }

    pub fn point_statement(&self, name: &str, coordinates: &[Number]) -> String {
        let stated = |result: &Number| Line { substitution: None, result: result.clone() };
        self.write(name, &Vec::from_iter(coordinates.iter().map(stated)))
    }

    /// `name = substitution = exact ≈ rounded`. The name may be empty.
    pub fn line<F: Formulas>(&self, name: &str, formulas: &F, quantity: &F::Quantity) -> String {
        self.write(name, &[Line::new(formulas, quantity)])
    }

    /// The same for the coordinates of a point.
    pub fn point_line<F: Formulas>(
        &self,
        name: &str,
        formulas: &F,
        coordinates: impl Iterator<Item = F::Quantity>,
    ) -> String {
        self.write(name, &Vec::from_iter(coordinates.map(|each| Line::new(formulas, &each))))
    }

    fn write(&self, name: &str, lines: &[Line]) -> String {
        let mut tex = name.to_owned();
        let (stage, places) = self.substitution(lines).unwrap_or((Stage::default(), self.decimals));
        if !stage.tex.is_empty() {
            push(&mut tex, !stage.is_rounded, &stage.tex);
        }
        let rounded: Vec<Rounded> = lines.iter().map(|line| line.result.round(places)).collect();
        let is_exact = !stage.is_rounded && rounded.iter().all(Rounded::is_exact);
        if !stage.is_rounded && !is_exact {
            let forms: Option<Vec<_>> = lines.iter().map(|line| readable(&line.result)).collect();
            let form = forms.map(|forms| Piece::tuple(forms.into_iter()));
            if let Some(form) = form.filter(|form| !reorders(&form.tex, &stage.tex)) {
                push(&mut tex, true, &form.tex);
            }
        }
        // After rounded operands, "2.0000" claims less than "2" would.
        let text = if stage.is_rounded { Rounded::fixed } else { Rounded::natural };
        let decimals = Piece::tuple(rounded.iter().map(|value| Piece::numeral(text(value))));
        if decimals.tex != stage.tex {
            push(&mut tex, is_exact, &decimals.tex);
        }
        tex
    }

    /// A substitution from which a reader gets the result, and the places of that result.
    fn substitution(&self, lines: &[Line]) -> Option<(Stage, usize)> {
        let stage = self.substitute(lines, None)?;
        if !stage.is_rounded {
            let is_true = |line: &Line| {
                let redone = line.redone(|number| number.exact().clone());
                redone.is_none_or(|value| value == *line.result.exact())
            };
            debug_assert!(lines.iter().all(is_true), "{} is not its result", stage.tex);
            return Some((stage, self.decimals));
        }
        // Rounded operands may never reach the right side of an exact half, so it keeps its 5.
        let has_half = lines.iter().any(|line| line.result.is_half_at(self.decimals));
        let places = self.decimals + usize::from(has_half);
        for digits in EXTRA_DIGITS.map(|extra| places + extra) {
            let gives_result = |line: &Line| {
                let redone = line.redone(|number| number.round(digits).value().into());
                redone.is_some_and(|value| {
                    value.round(places).same_digits(&line.result.round(places))
                })
            };
            if lines.iter().all(gives_result) {
                let stage = self.substitute(lines, Some(digits))?;
                let places = if stage.is_rounded { places } else { self.decimals };
                return Some((stage, places));
            }
        }
        None
    }

    /// The operands in exact form or, given `digits`, as decimals.
    fn substitute(&self, lines: &[Line], digits: Option<usize>) -> Option<Stage> {
        let mut is_rounded = false;
        let mut operand = |Operand { value, is_decimal }: &Operand| {
            if digits.is_none()
                && !is_decimal
                && let Some(exact) = readable(value)
            {
                return exact;
            }
            let rounded = value.round(digits.unwrap_or(self.decimals));
            is_rounded |= !rounded.is_exact();
            Piece { has_score: *is_decimal, ..Piece::numeral(rounded.natural()) }
        };
        let mut pieces = Vec::with_capacity(lines.len());
        for line in lines {
            pieces.push(written(line.substitution.as_ref()?, &mut operand));
        }
        Some(Stage { tex: Piece::tuple(pieces.into_iter()).tex, is_rounded })
    }
}

fn written(expression: &Expr<Operand>, operand: &mut impl FnMut(&Operand) -> Piece) -> Piece {
    let mut part = |part: &Expr<Operand>| written(part, operand);
    match expression {
        Expr::Of(value) => operand(value),
        Expr::Typed(number) => readable(number).unwrap_or_else(|| typed(number.exact())),
        Expr::Count(count) => Piece::numeral(count.to_string()),
        Expr::Sum(terms) => {
            let mut terms = terms.iter().map(part);
            let first = terms.next().unwrap_or_default();
            terms.fold(first, |sum, term| sum.then(" + ", &term.within(Shape::Term), Shape::Loose))
        }
        Expr::Extreme(keeps, values) => {
            let name = if keeps.is_lt() { r"\min" } else { r"\max" };
            Piece::list(values.iter().map(part)).in_brackets().between(name, "", 3, Shape::Term)
        }
        Expr::Minus(pair) => {
            part(&pair[0]).then(" - ", &part(&pair[1]).within(Shape::Term), Shape::Loose)
        }
        Expr::Times(pair) => part(&pair[0]).times(part(&pair[1])),
        Expr::Over(pair) => part(&pair[0]).over(part(&pair[1])),
        Expr::Square(base) => part(base).within(Shape::Atom).between("", "^2", 1, Shape::Term),
        Expr::Abs(inside) => part(inside).between(r"\lvert ", r"\rvert", 1, Shape::Atom),
        Expr::Root(inside) => part(inside).root(),
    }
}

fn push(line: &mut String, equal: bool, stage: &str) {
    if !line.is_empty() {
        line.push_str(if equal { " = " } else { r" \approx " });
    }
    line.push_str(stage);
}

/// Whether one stage is another with its terms in another order, as `5 + √34` is of `√34 + 5`.
fn reorders(stage: &str, previous: &str) -> bool {
    let sorted = |text: &str| {
        let mut bytes = text.as_bytes().to_vec();
        bytes.sort_unstable();
        bytes
    };
    stage == previous || (stage.len() == previous.len() && sorted(stage) == sorted(previous))
}
