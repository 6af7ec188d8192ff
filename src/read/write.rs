//! Values written as YAML, in forms that the reader takes back exactly.

use super::file::Prose;
use super::keys::name_of;
use crate::data::{Data, MatrixKind, Metric, Source};
use crate::exact::{MAX_DIGITS, Rational, Real, Rounded, terminating_places};

#[derive(Default)]
pub struct YamlMap {
    pub lines: Vec<String>,
}

impl YamlMap {
    /// As one entry of a list.
    pub fn into_entry(self) -> Vec<String> {
        let leads = std::iter::once("- ").chain(std::iter::repeat("  "));
        leads.zip(self.lines).map(|(lead, line)| format!("{lead}{line}")).collect()
    }

    /// On one line, in braces.
    pub fn into_flow(self) -> String {
        format!("{{{}}}", self.lines.join(", "))
    }

    pub fn put(&mut self, key: &str, value: impl std::fmt::Display) {
        self.lines.push(format!("{key}: {value}"));
    }

    pub fn text(&mut self, key: &str, value: Option<&str>) {
        if let Some(value) = value {
            self.put(key, text(value));
        }
    }

    pub fn prose(&mut self, key: &str, value: Option<&Prose>) {
        self.text(key, value.map(|prose| prose.0.as_str()));
    }

    /// A list of options by their names, unless there are none.
    pub fn words<T: PartialEq>(
        &mut self,
        key: &str,
        options: &[(&[&'static str], T)],
        values: &[T],
    ) {
        if !values.is_empty() {
            self.put(key, list(values.iter().map(|value| name_of(options, value))));
        }
    }

    /// A key with indented lines under it, unless there are none.
    pub fn block(&mut self, key: &str, lines: impl Iterator<Item = String>) {
        let mut lines = lines.map(|line| format!("  {line}")).peekable();
        if lines.peek().is_some() {
            self.lines.push(format!("{key}:"));
            self.lines.extend(lines);
        }
    }

    pub fn data(&mut self, data: &Data) {
        self.put("labels", list(data.labels.iter().map(|label| text(label))));
        match &data.source {
            Source::Points(points) => {
                if !points.features.is_empty() {
                    self.put("features", list(points.features.iter().map(|name| text(name))));
                }
                self.block(
                    "points",
                    points.rows.iter().map(|row| format!("- {}", list(row.iter().map(rational)))),
                );
                if points.metric != Metric::Euclidean {
                    self.put("metric", points.metric.name());
                }
                if let Some(scaling) = points.scaling {
                    self.put("standardize", scaling.name());
                }
            }
            Source::Matrix(matrix) => {
                let row = |a| format!("- {}", list((0..a).map(|b| typed_real(matrix.get(a, b)))));
                self.block(
                    if data.is_similarity() { "similarities" } else { "distances" },
                    (1..matrix.size).map(row),
                );
                if matrix.kind == MatrixKind::Euclidean {
                    self.put("euclidean", true);
                }
            }
        }
    }
}

pub fn list<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<T> = items.into_iter().collect();
    format!("[{}]", items.iter().map(T::as_ref).collect::<Vec<_>>().join(", "))
}

pub fn text(text: &str) -> String {
    if !text.is_empty() && text.chars().all(char::is_alphanumeric) {
        text.to_owned()
    } else {
        // A JSON string is a YAML string. The reader would take a bare no-break space for a plain one.
        serde_json::Value::from(text)
            .to_string()
            .replace('\u{a0}', "\\_")
            .replace('\u{feff}', "\\ufeff")
    }
}

pub fn rational(value: &Rational) -> String {
    match terminating_places(value).map(|places| numeral(Rounded::of(value, places).to_string())) {
        Some(decimal)
            if decimal.len() <= MAX_DIGITS
                || value.denominator().to_string().len() > MAX_DIGITS =>
        {
            decimal
        }
        _ if value.is_int() => numeral(value.numerator().to_string()),
        _ => format!(
            "{}/{}",
            numeral(value.numerator().to_string()),
            numeral(value.denominator().to_string())
        ),
    }
}

/// A decimal, with an exponent if it has too many digits to be read back without one.
fn numeral(decimal: String) -> String {
    let (sign, unsigned) = decimal.split_at(usize::from(decimal.starts_with('-')));
    let digits = unsigned.replace('.', "");
    if digits.len() <= MAX_DIGITS {
        return decimal;
    }
    let significant = digits.trim_start_matches('0');
    let whole = unsigned.find('.').unwrap_or(unsigned.len());
    let exponent = whole as isize - (digits.len() - significant.len()) as isize - 1;
    let (first, rest) = significant.trim_end_matches('0').split_at(1);
    format!("{sign}{first}.{rest}e{exponent}")
}

/// A rational or a lone root.
pub fn typed_real(value: &Real) -> String {
    match value.roots() {
        [root] if root.coefficient == Rational::ONE => {
            format!("sqrt({})", rational(&root.radicand))
        }
        [root] => format!("{}*sqrt({})", rational(&root.coefficient), rational(&root.radicand)),
        _ => rational(value.rational_part()),
    }
}
