//! The ways around a page: its table of contents, and the *menu* in the bar that stays on screen.

use super::body::escaped;
use crate::page::Words;
use crate::render::write::input::Setup;

/// A page with fewer sections needs no table of contents.
const MIN_SECTIONS_FOR_CONTENTS: usize = 4;

/// The table of contents, if there are enough `sections`. A handout has several, each `titled`.
pub fn contents(sections: &[String], words: &Words, titled: Option<&str>) -> String {
    if sections.len() < MIN_SECTIONS_FOR_CONTENTS {
        return String::new();
    }
    let mut label = escaped(words.get("contents"));
    label.extend(titled.map(|title| format!(": {}", escaped(title))));
    format!(
        "<nav class=\"contents\" aria-label=\"{label}\"><ol>\n{}</ol></nav>\n",
        sections.concat()
    )
}

/// The id of the `index`th page of a file. No heading's id has two hyphens before a letter.
pub fn page_id(index: usize) -> String {
    format!("page--top-{}", index + 1)
}

/// A page's items in the menu: its title, and then its sections.
pub fn menu_items(index: usize, title: &str, sections: &[String]) -> String {
    let (id, title) = (page_id(index), escaped(title));
    format!("<li><a class=\"top\" href=\"#{id}\">{title}</a></li>\n{}", sections.concat())
}

/// Gives the shell its bar, which a page has if it is long or is one of a course.
pub fn add_bar(context: &mut tera::Context, menu: &str, has_contents: bool, setup: &Setup) {
    let has_bar = has_contents || setup.options.navigation.index.is_some();
    context.insert("has_bar", &has_bar);
    context.insert("menu", menu);
    context.insert(
        "navigation_style",
        if has_bar { (setup.asset)("shell/navigation.css") } else { "" },
    );
    for (name, key) in
        [("bar_label", "page_bar"), ("menu_label", "contents"), ("close_label", "menu_close")]
    {
        context.insert(name, &escaped(setup.words.get(key)));
    }
}
