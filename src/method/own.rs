//! Reads and writes the author's own question, which no method answers.

use crate::page::Image;
use crate::question::{Choices, Own};
use crate::read::file::Prose;
use crate::read::limits::MAX_CHOICES;
use crate::read::names::{counted, quoted};
use crate::read::prose;
use crate::read::reader::Cell;
use crate::read::write::{YamlMap, list, text};
use crate::read::yaml::Fields;

/// Reports each of `needed` that the item lacks.
fn require(fields: &Fields<'_>, what: &str, needed: [&str; 2]) {
    let hint = format!("give both `{}` and `{}`", needed[0], needed[1]);
    for key in needed {
        let is_worded = key == "prompt" && fields.get("wording").is_some();
        if fields.get(key).is_none() && !is_worded {
            fields.lacks::<()>(&[key], &format!("this {what} has no `{key}`"), &hint);
        }
    }
}

pub fn read_text(fields: &Fields<'_>) -> Option<Own> {
    require(fields, "text item", ["prompt", "answer"]);
    Some(Own { answer: Some(fields.prose("answer")?), ..Own::default() })
}

pub fn read_choice(fields: &Fields<'_>) -> Option<Own> {
    let reader = fields.reader;
    require(fields, "multiple choice", ["prompt", "options"]);
    let options = fields.list("options", |node| {
        let Prose(option) = prose::read(reader, reader.cell(node, "an option")?)?;
        if Image::strip(&option) != option {
            let hint = "show it in the `prompt`, and name it here";
            return reader.fail(node.at, "an option cannot hold a picture", hint);
        }
        Some(Prose(Vec::from_iter(option.split_whitespace()).join(" ")))
    })?;
    if !(2..=MAX_CHOICES).contains(&options.len()) {
        fields.get("options")?;
        let message = format!(
            "this has {}, and needs from 2 to {MAX_CHOICES}",
            counted(options.len(), "option")
        );
        return reader.fail(
            fields.key_at("options"),
            message,
            "list them as in `options: [Single, Complete]`",
        );
    }
    if let Some(at) =
        (1..options.len()).find(|&at| options[..at].iter().any(|it| it.0 == options[at].0))
    {
        let message = format!("the option {} is there twice", quoted(&options[at].0));
        return reader.fail(fields.key_at("options"), message, "keep one");
    }
    Some(Own { answer: fields.prose("answer"), right: right(fields, &options)?, options })
}

fn right(fields: &Fields<'_>, options: &[Prose]) -> Option<Vec<usize>> {
    let last = Choices::letter(options.len() - 1);
    let hint = format!("give letters from a to {last}, as in `right: b` or `right: [a, b]`");
    let cells = fields.names("right").unwrap_or_default();
    if cells.is_empty() {
        let message = "this multiple choice does not say which option is `right`";
        return fields.lacks(&["right"], message, &hint);
    }
    let place = |cell: Cell<'_>| {
        let (name, typed) = (quoted(cell.text), cell.text.trim_matches(['(', ')', '.', ' ']));
        let lettered = (0..options.len())
            .find(|&at| typed.eq_ignore_ascii_case(&Choices::letter(at).to_string()));
        let worded = options.iter().position(|option| option.0 == typed && typed == cell.text);
        match (lettered, worded) {
            (Some(at), Some(other)) if at != other => {
                let [letter, other] = [at, other].map(Choices::letter);
                let message =
                    format!("{name} is the letter of one option, and the text of another");
                fields.reader.fail(cell.at, message, format!("write `({letter})` or `({other})`"))
            }
            (Some(at), _) => Some(at),
            (None, _) => {
                fields.reader.fail(cell.at, format!("{name} is not the letter of an option"), &hint)
            }
        }
    };
    let mut right = fields.reader.all(cells.into_iter().map(place))?;
    right.sort_unstable();
    right.dedup();
    Some(right)
}

pub fn write(own: &Own, map: &mut YamlMap) {
    if !own.options.is_empty() {
        map.put("options", list(own.options.iter().map(|option| text(&option.0))));
        map.put("right", list(own.letters().into_iter().map(|letter| format!("({letter})"))));
    }
    map.text("answer", own.answer.as_ref().map(|answer| answer.0.as_str()));
}
