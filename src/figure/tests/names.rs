//! Every observation and every group can be told from the others.

use super::*;

fn shown_as(labels: &[String], size: Size) -> Vec<String> {
    let heights = Vec::from_iter((1..labels.len()).map(|height| height as f64));
    let figure = Figure::Dendrogram(tree(labels, &[(0, 0)], &heights).condensed());
    figure.scene(size).texts.iter().map(|text| text.content.to_string()).collect()
}

#[test]
fn a_long_leaf_is_wrapped_whole() {
    let labels = words("Lakeside District Health Office|Lakeside District Dental Office");
    for size in [Size::Full, Size::Small] {
        let shown = shown_as(&labels, size).join(" ");
        assert!(labels.iter().all(|label| shown.contains(label)), "{shown}");
    }
}

#[test]
fn a_shortened_leaf_has_its_number_and_both_ends() {
    for count in [2, 30, 3 * LABEL_LIMIT] {
        let label = |at| format!("Policy {0}{at} {0}end", "holder ".repeat(9));
        let shown = shown_as(&Vec::from_iter((0..count).map(label)), Size::Full);
        for number in [count - 1, count] {
            assert!(shown.iter().any(|text| text.starts_with(&format!("{number}. Policy"))));
        }
        assert!(shown.iter().any(|text| text.contains('…') && text.ends_with("end")));
    }
}

#[test]
fn names_that_share_a_dot_are_stacked_whole() {
    for (names, lines) in [
        ("Santa Barbara|Newport Beach|Reno", ["Santa Barbara,", "Newport Beach"]),
        ("Li, J|Wu, K|Ng", ["Li, J;", "Wu, K"]),
    ] {
        for y in [None, Some(&[0.0, 0.0, 5.0][..])] {
            let figure = plot(words(names), &[0.0, 0.0, 8.0], y);
            assert!(texts(&figure).windows(2).any(|pair| pair == lines), "{:?}", texts(&figure));
            check_layout(&figure);
        }
    }
}

#[test]
fn names_too_long_for_a_plot_are_numbered_and_listed() {
    let labels = words("Lakeside District Health Office|Lakeside District Dental Office|Pier");
    let shown = texts(&plot(labels.clone(), &[10.0, 10.0, 80.0], Some(&[10.0, 10.0, 50.0])));
    let key = labels.iter().zip(1..).map(|(label, number)| format!("{number}. {label}"));
    assert!(key.chain(words("1, 2|3")).all(|text| shown.contains(&text)), "{shown:?}");
}

#[test]
fn a_word_keeps_away_from_other_dots() {
    let labels = words("Little Rock|Baton Rouge|Des Moines|Sioux Falls|Boston");
    let (x, y) = ([30.0, 31.0, 35.0, 41.0, 90.0], [50.0, 47.0, 55.0, 52.0, 95.0]);
    let figure = plot(labels.clone(), &x, Some(&y));
    let scene = figure.scene(Size::Full);
    for (own, label) in labels.iter().enumerate() {
        let area = scene.texts.iter().find(|text| text.content == *label).unwrap().bounds();
        let is_near =
            |at: usize| area.grown(13.0).contains(Rect::spanning(scene.dots[at], scene.dots[at]));
        assert!((0..labels.len()).all(|at| at == own || !is_near(at)), "{label}");
    }
}

#[test]
fn neighbouring_groups_differ_in_colour_however_they_are_numbered() {
    let mut tree = chain(&Vec::from_iter((1..30).map(f64::from)));
    let groups = (0..30).map(|leaf| 12 * leaf + 1).collect();
    tree.cut = Some(Cut { groups, line: None, text: String::new() });
    let lines = Figure::Dendrogram(tree).scene(Size::Full).lines;
    let bands = Vec::from_iter(lines.iter().filter(|line| matches!(line.pen, Pen::Band(_))));
    assert_eq!(bands.len(), 30);
    for (at, band) in bands.iter().enumerate() {
        assert!(bands[at + 1..].iter().take(11).all(|other| other.pen != band.pen));
    }
}

#[test]
fn an_empty_grid_numbers_names_too_long_for_its_columns() {
    let shown = texts(&Figure::EmptyGrid(words("Lakeside Health|Lakeside Dental|Pier")));
    assert_eq!(shown, ["2. Lakeside Dental", "1", "3. Pier", "2", "1. Lakeside Health"]);
}
