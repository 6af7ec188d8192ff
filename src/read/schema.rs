//! The JSON Schema of an exercise file, from the tables that the reader uses.

use serde_json::{Map, Value, json};

use super::keys::Key;
use super::keys::Takes;

pub fn schema_of(keys: &[&[Key]]) -> String {
    let mut schema = object(keys);
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    schema["title"] = json!("showwork exercise");
    schema["description"] = json!("An exercise on hierarchical clustering.");
    format!("{schema:#}\n")
}

fn object(tables: &[&[Key]]) -> Value {
    let (mut properties, mut spellings) = (Map::new(), Map::new());
    for key in tables.iter().copied().flatten() {
        let mut property = value(&key.takes);
        property["description"] = json!(key.about);
        properties.insert(key.names[0].to_owned(), property);
        // Other spellings are accepted, but only the key's own name is offered and checked.
        spellings.insert(any_spelling(key.names), json!(true));
    }
    json!({
        "type": "object",
        "properties": properties,
        "patternProperties": spellings,
        "additionalProperties": false,
    })
}

/// A pattern for some names in any case, with any separator between their words.
fn any_spelling(names: &[&str]) -> String {
    let spell = |c: char| match c {
        'a'..='z' => format!("[{c}{}]", c.to_ascii_uppercase()),
        '0'..='9' => c.to_string(),
        _ => "[^A-Za-z0-9]?".to_owned(),
    };
    let names: Vec<String> = names.iter().map(|name| name.chars().map(spell).collect()).collect();
    format!("^({})$", names.join("|"))
}

fn value(takes: &Takes) -> Value {
    match takes {
        // YAML types a label such as `1` or `no` before a schema sees it.
        Takes::Text => json!({"type": ["string", "number", "boolean", "null"]}),
        Takes::Number => json!({"type": ["number", "string"]}),
        Takes::Count(least, most) => json!({"type": "integer", "minimum": least, "maximum": most}),
        Takes::Flag => json!({"type": "boolean"}),
        Takes::Word(words) => json!({"enum": words()}),
        Takes::Numbers => json!({"type": ["array", "object", "string"]}),
        Takes::List(item) => {
            json!({"anyOf": [{"type": "array", "items": value(item)}, value(item)]})
        }
        Takes::Map(tables) => object(tables),
        Takes::ByWord(words, each) => {
            let properties: Map<_, _> =
                words().into_iter().map(|word| (word.to_owned(), value(each))).collect();
            json!({"type": "object", "properties": properties, "additionalProperties": false})
        }
        Takes::Either(first, second) => json!({"anyOf": [value(first), value(second)]}),
    }
}
