//! A *piece* is a stretch of TeX that knows when it needs brackets, and how many digits it asks a
//! reader to take in. That count decides what a line says; `tex::width` decides only where it breaks.

/// About what a phone shows on one line. A root or a fraction cannot break, so wider ones are
/// written with brackets, which can.
const WIDEST_UNBROKEN: usize = 36;

#[derive(Clone, Debug, Default)]
pub struct Piece {
    pub tex: String,
    /// In digits.
    pub width: usize,
    pub shape: Shape,
    /// Holds a fraction.
    pub tall: bool,
    pub bracketed: bool,
    /// Holds a rounded z-score.
    pub has_score: bool,
}

/// From the tightest to the loosest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    /// Takes a power as it stands.
    #[default]
    Atom,
    Term,
    /// Starts with a minus, or is a sum.
    Loose,
}

impl Piece {
    pub fn numeral(tex: String) -> Self {
        let shape = if tex.starts_with('-') { Shape::Loose } else { Shape::Atom };
        Self { width: tex.len(), tex, shape, ..Self::default() }
    }

    /// In brackets, if it binds less tightly than `shape`.
    pub fn within(self, shape: Shape) -> Self {
        if self.shape > shape { self.in_brackets() } else { self }
    }

    pub fn in_brackets(self) -> Self {
        let (open, close) = match (self.tall, self.bracketed) {
            (true, _) if self.width <= WIDEST_UNBROKEN / 2 => (r"\left(", r"\right)"),
            (true, _) => (r"\biggl(", r"\biggr)"),
            (false, true) => (r"\bigl(", r"\bigr)"),
            (false, false) => ("(", ")"),
        };
        Self { bracketed: true, ..self.between(open, close, 1, Shape::Atom) }
    }

    pub fn between(mut self, open: &str, close: &str, width: usize, shape: Shape) -> Self {
        self.tex.insert_str(0, open);
        self.tex.push_str(close);
        Self { width: self.width + width, shape, ..self }
    }

    pub fn then(mut self, separator: &str, next: &Self, shape: Shape) -> Self {
        self.tex.push_str(separator);
        self.tex.push_str(&next.tex);
        Self {
            width: self.width + next.width + if separator.len() > 1 { 2 } else { 0 },
            shape,
            tall: self.tall || next.tall,
            bracketed: self.bracketed || next.bracketed,
            has_score: self.has_score || next.has_score,
            ..self
        }
    }

    pub fn list(pieces: impl Iterator<Item = Self>) -> Self {
        pieces.reduce(|all, next| all.then(", ", &next, Shape::Loose)).unwrap_or_default()
    }

    /// One piece as it is, several as coordinates.
    pub fn tuple(pieces: impl ExactSizeIterator<Item = Self>) -> Self {
        let several = pieces.len() > 1;
        let all = Self::list(pieces);
        if several { all.in_brackets() } else { all }
    }

    pub fn negated(self) -> Self {
        self.within(Shape::Term).between("-", "", 1, Shape::Loose)
    }

    pub fn times(self, factor: Self) -> Self {
        let separator = if factor.shape == Shape::Loose && self.tall { " " } else { r" \cdot " };
        self.within(Shape::Term).then(separator, &factor.within(Shape::Term), Shape::Term)
    }

    pub fn over(self, divisor: Self) -> Self {
        if self.width > WIDEST_UNBROKEN && self.shape == Shape::Loose {
            return Self::numeral("1".to_owned()).over(divisor).times(self);
        }
        let width = self.width.max(divisor.width) + 1;
        let fraction =
            self.then("}{", &divisor, Shape::Term).between(r"\frac{", "}", 0, Shape::Term);
        Self { width, tall: true, bracketed: false, ..fraction }
    }

    pub fn root(self) -> Self {
        let is_wide = self.width > WIDEST_UNBROKEN && self.shape != Shape::Atom;
        // Most lines of z-scores are too wide for the sign, and a table should not mix two forms.
        if is_wide || self.has_score {
            return self.in_brackets().between("", "^{1/2}", 2, Shape::Term);
        }
        self.between(r"\sqrt{", "}", 2, Shape::Term)
    }
}
