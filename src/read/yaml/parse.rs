//! The only user of serde_yaml.
//!
//! It gives a scalar's text only to a caller that already knows it is a scalar, so a file is read
//! twice: for its shape, then for its text. That text is mostly a slice of the file, which gives
//! its position for free.

use std::borrow::Cow;
use std::fmt;

use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::{Node, Value, syntax};
use crate::read::limits::{MAX_NESTING, MAX_YAML_BYTES, MAX_YAML_VALUES};
use crate::read::reader::Reader;

pub fn parse<'a>(reader: Reader<'a>) -> Option<Node<'a>> {
    syntax::check_size(reader)?;
    let source = reader.file.text.as_str();
    let document = || serde_yaml::Deserializer::from_str(source);
    let mut outline = Outline::default();
    let tree = (&mut outline).deserialize(document()).and_then(|()| {
        (&mut Filler { source, shapes: outline.shapes.into_iter(), cursor: 0 })
            .deserialize(document())
    });
    tree.map_err(|mut error| {
        // Whatever follows a complete value counts as a second document, even if it is a slip.
        if error.to_string().contains(syntax::SECOND_DOCUMENT) {
            let second = document().nth(1).and_then(|rest| de::IgnoredAny::deserialize(rest).err());
            error = second.unwrap_or(error);
        }
        syntax::explain(reader, &error.to_string(), error.location().map(|at| at.index()));
    })
    .ok()
}

#[derive(Clone, Copy)]
enum Shape {
    Nothing,
    Scalar,
    List,
    Map,
}

/// The first reading: the shape of each value, in order.
#[derive(Default)]
struct Outline {
    shapes: Vec<Shape>,
    depth: usize,
    text_bytes: usize,
}

impl Outline {
    fn add<E: de::Error>(&mut self, shape: Shape) -> Result<(), E> {
        self.shapes.push(shape);
        if self.depth > MAX_NESTING {
            Err(E::custom(syntax::TOO_DEEP))
        } else if self.shapes.len() > MAX_YAML_VALUES || self.text_bytes > 2 * MAX_YAML_BYTES {
            Err(E::custom(syntax::TOO_MANY))
        } else {
            Ok(())
        }
    }
}

impl<'de> DeserializeSeed<'de> for &mut Outline {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        from.deserialize_any(self)
    }
}

macro_rules! visit_scalars {
    ($($method:ident($($kind:ty)?)),*) => {$(
        fn $method<E: de::Error>(self $(, _: $kind)?) -> Result<(), E> {
            self.add(Shape::Scalar)
        }
    )*};
}

impl<'de> Visitor<'de> for &mut Outline {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(syntax::UNTAGGED)
    }

    visit_scalars!(visit_unit(), visit_bool(bool), visit_f64(f64));
    visit_scalars!(visit_i64(i64), visit_u64(u64), visit_i128(i128), visit_u128(u128));

    fn visit_none<E: de::Error>(self) -> Result<(), E> {
        self.add(Shape::Nothing)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        self.text_bytes += text.len();
        self.add(Shape::Scalar)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        self.depth += 1;
        self.add(Shape::List)?;
        while list.next_element_seed(&mut *self)?.is_some() {}
        self.depth -= 1;
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        self.depth += 1;
        self.add(Shape::Map)?;
        while map.next_key_seed(&mut *self)?.is_some() {
            map.next_value_seed(&mut *self)?;
        }
        self.depth -= 1;
        Ok(())
    }
}

/// The second reading.
struct Filler<'a> {
    source: &'a str,
    shapes: std::vec::IntoIter<Shape>,
    /// The furthest byte that is known to have been read.
    cursor: usize,
}

impl Filler<'_> {
    /// Where a scalar that was folded or unescaped starts: at its first word, if that is near.
    fn find(&mut self, text: &str) -> usize {
        const NEAR: usize = 400;
        let rest = &self.source[self.cursor..];
        let near = &rest[..rest.floor_char_boundary(NEAR)];
        let word = text.split(|c: char| !c.is_ascii_graphic() || "'\"\\".contains(c)).next();
        let found = match word.filter(|word| !word.is_empty()) {
            Some(word) => near.find(word).map(|at| (at, word.len())),
            None if text.is_empty() => None,
            None => near.find(['"', '\'', '|', '>']).map(|at| (at + 1, 0)),
        };
        let (skipped, length) = found.unwrap_or_default();
        let at = self.cursor + skipped;
        self.cursor = at + length;
        at
    }
}

impl<'a> DeserializeSeed<'a> for &mut Filler<'a> {
    type Value = Node<'a>;

    fn deserialize<D: Deserializer<'a>>(self, from: D) -> Result<Node<'a>, D::Error> {
        match self.shapes.next() {
            Some(Shape::Scalar) => from.deserialize_str(self),
            Some(Shape::List) => from.deserialize_seq(self),
            Some(Shape::Map) => from.deserialize_map(self),
            Some(Shape::Nothing) | None => Ok(Node { at: 0, value: Value::Text("".into()) }),
        }
    }
}

impl<'a> Visitor<'a> for &mut Filler<'a> {
    type Value = Node<'a>;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(syntax::UNTAGGED)
    }

    fn visit_borrowed_str<E: de::Error>(self, text: &'a str) -> Result<Node<'a>, E> {
        let at = text.as_ptr().addr().wrapping_sub(self.source.as_ptr().addr());
        if text.is_empty() || at > self.source.len() {
            return self.visit_str(text);
        }
        self.cursor = self.cursor.max(at + text.len());
        Ok(Node { at, value: Value::Text(Cow::Borrowed(text)) })
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Node<'a>, E> {
        Ok(Node { at: self.find(text), value: Value::Text(Cow::Owned(text.to_owned())) })
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<Node<'a>, A::Error> {
        let mut items: Vec<Node<'a>> = Vec::new();
        while let Some(item) = list.next_element_seed(&mut *self)? {
            items.push(item);
        }
        let at = items.first().map_or(self.cursor, |first| first.at);
        Ok(Node { at, value: Value::List(items) })
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Node<'a>, A::Error> {
        let mut entries: Vec<(Node<'a>, Node<'a>)> = Vec::new();
        while let Some(key) = map.next_key_seed(&mut *self)? {
            entries.push((key, map.next_value_seed(&mut *self)?));
        }
        let at = entries.first().map_or(self.cursor, |(first, _)| first.at);
        Ok(Node { at, value: Value::Map(entries) })
    }
}
