//! Tera takes a misspelt condition as false, so a branch that no page reaches may be a typo, and so
//! may one that every page reaches.

use super::every_page;

/// Makes each branch of a template print its number in `places`. An `if` that stands alone gains
/// an `else`, so that its condition must be seen to fail too.
fn numbered(name: &str, template: &str, places: &mut Vec<String>) -> String {
    let mut out = String::new();
    // For each open `if` and `for`, its place while it is an `if` with one branch.
    let mut open: Vec<Option<String>> = Vec::new();
    let mut mark = |place: String| {
        places.push(place);
        format!("⟦{}⟧", places.len() - 1)
    };
    for piece in template.split_inclusive("%}") {
        let Some((text, tag)) = piece.rsplit_once("{%") else { return out + piece };
        out += text;
        let place = format!("{name}:{}: {{%{tag}", out.matches('\n').count() + 1);
        let keyword = tag.trim_start_matches('-').split_whitespace().next().unwrap();
        match keyword {
            "if" => open.push(Some(place.clone())),
            "for" => open.push(None),
            "elif" | "else" => *open.last_mut().unwrap() = None,
            "endif" | "endfor" => {
                if let Some(lone) = open.pop().unwrap() {
                    out += if tag.starts_with('-') { "{%- else %}" } else { "{% else %}" };
                    out += &mark(format!("never false: {lone}"));
                }
            }
            _ => {}
        }
        out.extend(["{%", tag]);
        if ["if", "elif", "else"].contains(&keyword) {
            out += &mark(format!("never taken: {place}"));
            out += if tag.ends_with("-%}") { "{# trim -#}" } else { "" };
        }
    }
    out
}

#[test]
fn every_branch_of_every_template_is_taken_and_every_condition_fails_somewhere() {
    let mut places = Vec::new();
    let pages = every_page(|name, text| match name.ends_with(".md") {
        true => numbered(name, text, &mut places),
        false => text.to_owned(),
    });
    let mut is_seen = vec![false; places.len()];
    for marked in pages.iter().flat_map(|page| page.split('⟦').skip(1)) {
        let number = marked.split('⟧').next().unwrap();
        is_seen[number.parse::<usize>().expect(number)] = true;
    }
    let unseen = places.iter().zip(is_seen).filter(|(_, is_seen)| !is_seen);
    let unseen = Vec::from_iter(unseen.map(|(place, _)| place.as_str()));
    assert!(places.len() > 500 && unseen.is_empty(), "of {}:\n{}", places.len(), unseen.join("\n"));
}
