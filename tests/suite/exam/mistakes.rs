//! Every wrong value is what the words beside it say that it is.
//!
//! Each explanation is read off a key, and carried out by hand.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::by_hand::{Group, Merge, Sheet, across, earlier, groups, inside, mean};
use super::{assert_says, clusters, key, list, numbers};
use crate::solver::Dice;
use crate::support::trace;

/// The parts of `text` that stand where `pattern` has a `*`.
fn fill<'a>(pattern: &str, text: &'a str) -> Option<Vec<&'a str>> {
    let mut literals = pattern.split('*');
    let (mut rest, mut parts) = (text.strip_prefix(literals.next()?)?, Vec::new());
    for literal in literals {
        let (part, after) = if literal.is_empty() { (rest, "") } else { rest.split_once(literal)? };
        parts.push(part);
        rest = after;
    }
    rest.is_empty().then_some(parts)
}

fn members(text: &str) -> Group {
    text.bytes().filter(u8::is_ascii_uppercase).map(|label| usize::from(label - b'A')).collect()
}

fn figure(text: &str) -> f64 {
    text.replace('−', "-").parse().unwrap()
}

fn index(text: &str) -> usize {
    figure(text) as usize - 1
}

fn rule(name: &str) -> String {
    name.split([' ', '’']).next().unwrap().to_lowercase()
}

/// Applies one misreading. A question's given figures stand in the data as two clusters.
fn misread(sheet: &mut Sheet, said: &str) {
    let replace = |cell: &mut f64, parts: &[&str]| {
        assert_eq!(*cell, figure(parts[0]), "{said}");
        *cell = figure(parts[1]);
    };
    if let Some(parts) = fill("oordinate * of *, which is *, is misread as *", &said[1..]) {
        let row = if parts[1] == "the first centroid" { 0 } else { members(parts[1])[0] };
        replace(&mut sheet.points[row][index(parts[0])], &parts[2..]);
    } else if let Some(parts) = fill("he entry for *, which is *, is misread as *", &said[1..]) {
        let [a, b] = members(parts[0])[..] else { panic!("{said}") };
        replace(&mut sheet.matrix[a][b], &parts[1..]);
        sheet.matrix[b][a] = sheet.matrix[a][b];
    } else if let Some(parts) = fill(" given distance, which is *, is misread as *", &said[1..]) {
        let cell = sheet.matrix[0].iter_mut().find(|cell| **cell == figure(parts[0])).unwrap();
        replace(cell, &parts);
    } else {
        let parts = fill("he data of * are swapped", &said[1..]).expect(said);
        let [a, b] = members(parts[0])[..] else { panic!("{said}") };
        if sheet.points.is_empty() {
            sheet.matrix.swap(a, b);
            sheet.matrix.iter_mut().for_each(|row| row.swap(a, b));
        } else {
            sheet.points.swap(a, b);
        }
    }
}

/// The data as one sentence says that they are mismeasured.
fn mismeasured(sheet: &Sheet, said: &str) -> Option<Sheet> {
    if let Some(parts) = fill("This uses * distance", said) {
        return Some(Sheet { metric: parts[0].to_owned(), ..sheet.clone() });
    }
    (said == "The columns are not standardized")
        .then(|| Sheet { is_standardized: false, ..sheet.clone() })
}

/// What one sentence makes of the value between two clusters.
fn wrong_value(sheet: &Sheet, [g, h]: &[Group; 2], made: &[Merge], said: &str) -> f64 {
    let distances = |pairs: Vec<[usize; 2]>| pairs.into_iter().map(|pair| sheet.distance(pair));
    let (right, sum) = (sheet.value(g, h, made), distances(across(g, h)).sum::<f64>());
    let part = |pattern| fill(pattern, said).map(|parts| parts[0]);
    if let Some(other) = mismeasured(sheet, said) {
        return other.value(g, h, made);
    } else if let Some(name) = part("This measures the two clusters by *") {
        return sheet.under(&rule(name)).value(g, h, made);
    } else if let Some(pair) = part("This is just the distance between *") {
        return sheet.distance(members(pair).try_into().unwrap());
    } else if let Some(pair) = part("The mean leaves out the pair *") {
        return mean(distances(
            across(g, h).into_iter().filter(|it| *it != *members(pair)).collect(),
        ));
    } else if let Some(pair) = part(
        "This counts only part of a cluster: it is the entry for *, as when an old entry is left in the matrix",
    ) {
        let [a, b] = <[&str; 2]>::from(pair.split_once(" and ").unwrap()).map(members);
        let was_an_entry = |pair: &[Group; 2]| pair.contains(&a) && pair.contains(&b);
        assert!(earlier(g, h, made)[..2].iter().any(was_an_entry), "{said}");
        return sheet.value(&a, &b, made);
    }
    match said {
        "" => right,
        "This gives the two parts of a cluster the same weight, although their sizes differ" => {
            sheet.halved(sheet.rule == "centroid", g, h, made)
        }
        "The square root is not taken" => right * right,
        r"This is the distance $`\sqrt{2\Delta}`$, not $`\Delta`$" => (2.0 * right).sqrt(),
        r"This is $`\Delta`$, not the distance $`\sqrt{2\Delta}`$" => sheet.cost(g, h),
        "This is the squared distance between the centroids, without the factor from the sizes" => {
            sheet.squared_gap(g, h)
        }
        "The mean also counts pairs inside a cluster" => {
            mean(distances([across(g, h), inside(g), inside(h)].concat()))
        }
        "The sum is not divided by the number of pairs" => sum,
        "The sum is divided by the number of observations, not of pairs" => {
            sum / (g.len() + h.len()) as f64
        }
        "The value is halved" => right / 2.0,
        r"This is $`2\Delta`$, not $`\Delta`$" => 2.0 * sheet.cost(g, h),
        _ => panic!("no such mistake on a value: {said}"),
    }
}

/// The run that one sentence describes, if it describes one.
fn wrong_run(sheet: &Sheet, said: &str) -> Option<Vec<Merge>> {
    let part = |pattern| fill(pattern, said).map(|parts| parts[0]);
    if let Some(step) = part("This merges the runner-up at step *") {
        return Some(sheet.run(Some(index(step))));
    }
    let name = part("This follows the merges of *").or(part("These are the heights of *"));
    name.map(|name| sheet.under(&rule(name)).run(None))
}

fn wrong_heights(sheet: &Sheet, said: &str) -> Vec<f64> {
    let whole = match sheet.rule.as_str() {
        "average" if said.contains("same weight") => Some(sheet.under("weighted")),
        "centroid" if said.contains("same weight") => Some(sheet.under("median")),
        _ => mismeasured(sheet, said),
    };
    if let Some(run) = wrong_run(sheet, said).or(whole.map(|sheet| sheet.run(None))) {
        return run.iter().map(|merge| merge.height).collect();
    }
    let (run, said) = (sheet.run(None), said.replace("Each height", "The value"));
    (0..run.len()).map(|at| wrong_value(sheet, &run[at].sides, &run[..at], &said)).collect()
}

/// The groups that one sentence makes of a cut that keeps some merges.
fn wrong_groups(sheet: &Sheet, said: &str, mut kept: usize) -> Vec<Group> {
    if let Some(parts) = fill("This is for * group*", said) {
        kept = sheet.size() - figure(parts[0]) as usize;
    }
    groups(sheet.size(), &wrong_run(sheet, said).unwrap_or_else(|| sheet.run(None))[..kept])
}

fn wrong_sum(sheet: &Sheet, said: &str) -> f64 {
    let mut groups = wrong_groups(sheet, said, sheet.size() - 3);
    if let Some(parts) = fill("The group that holds * is left out", said) {
        groups.retain(|group| !group.contains(&members(parts[0])[0]));
    }
    let within: f64 = groups.iter().map(|group| sheet.scatter(group)).sum();
    match said {
        "This is the sum of squares between the groups, not within them" => {
            sheet.scatter(&groups.concat()) - within
        }
        "Each group’s sum of squares is divided by its size" => {
            groups.iter().map(|group| sheet.scatter(group) / group.len() as f64).sum()
        }
        _ => within,
    }
}

/// The merge that one sentence makes of a step.
fn wrong_merge(sheet: &Sheet, said: &str, step: usize) -> Merge {
    let mut run = sheet.run(None);
    if let Some(parts) = fill("This is read from step *", said) {
        return run.swap_remove(index(parts[0]));
    } else if let Some(mut run) = wrong_run(sheet, said) {
        return run.swap_remove(step);
    }
    Merge {
        height: wrong_value(sheet, &run[step].sides, &run[..step], said),
        ..run.swap_remove(step)
    }
}

/// Holds one option against its explanation.
#[track_caller]
fn check(mut sheet: Sheet, ask: &str, option: &Value, explanation: &str) {
    let mut said = "";
    for sentence in explanation.trim_end_matches('.').split(". ") {
        if sentence.contains("misread") || sentence.contains("swapped") {
            let each = sentence.trim_start_matches("Also, ").split(", and ");
            each.for_each(|one| misread(&mut sheet, one.trim_start_matches("then ")));
        } else if !sentence.starts_with("This pair does not") && !sentence.starts_with("The right")
        {
            said = sentence;
        }
    }
    let size = sheet.size();
    let expected = match ask.split(',').next().unwrap() {
        "solve" => wrong_heights(&sheet, said),
        "within_ss" => vec![wrong_sum(&sheet, said)],
        "linkage" if ask.contains("given") => {
            vec![wrong_value(&sheet, &[vec![0], Vec::from_iter(1..size)], &[], said)]
        }
        "linkage" => vec![wrong_value(&sheet, &[vec![0, 1, 2], vec![3, 4]], &[], said)],
        "cophenetic" => {
            let joins = |merge: &Merge| [0, 1].iter().all(|at| merge.sides.concat().contains(at));
            vec![wrong_merge(&sheet, said, sheet.run(None).iter().position(joins).unwrap()).height]
        }
        "next_merge" => {
            let Merge { sides, height } = wrong_merge(&sheet, said, 3);
            let offered = [0, 1].map(|side| members(&option["merge"][side].to_string()));
            assert_eq!(offered, sides, "{explanation}");
            vec![height]
        }
        "cut" => {
            let low = sheet.run(None).iter().filter(|merge| merge.height <= 300.0).count();
            let groups =
                wrong_groups(&sheet, said, if ask.contains("k:") { size - 3 } else { low });
            let number = |at| groups.iter().position(|group| group.contains(&at)).unwrap() + 1;
            return assert_eq!(
                option["groups"],
                json!(Vec::from_iter((0..size).map(number))),
                "{explanation}"
            );
        }
        _ => {
            let run = wrong_run(&sheet, said).unwrap_or_else(|| sheet.run(None));
            let bits = run.iter().map(|merge| merge.sides.concat().iter().map(|at| 1 << at).sum());
            let merges: Vec<[usize; 2]> = serde_json::from_value(option["merges"].clone()).unwrap();
            return assert_eq!(
                clusters(merges.into_iter()),
                Vec::<u64>::from_iter(bits),
                "{explanation}"
            );
        }
    };
    assert_eq!(numbers(option).len(), expected.len());
    for (printed, expected) in numbers(option).into_iter().zip(expected) {
        assert!(
            (figure(printed) - expected).abs() < 0.000_501,
            "{expected}: {explanation} {option}"
        );
    }
}

/// Checks the options of one question, and returns the names of their mistakes.
fn check_all(sheet: &Sheet, ask: &str) -> Vec<String> {
    let data = match sheet.points.is_empty() {
        true => format!("distances: {:?}", sheet.matrix),
        false => format!("points: {:?}\nstandardize: {}", sheet.points, sheet.is_standardized),
    };
    let data = match ask.contains("given") {
        true => "points: [0, 1]".to_owned(),
        false => format!("{data}\nlabels: [A, B, C, D, E, F]"),
    };
    let scale = if sheet.is_rooted { "distance" } else { "delta" };
    let yaml = format!(
        "{data}\ndecimals: 3\ndetail: answers\nward_scale: {scale}\nquestions: [{{ask: {ask}, rules: [{}], choices: 10}}]",
        sheet.rule
    );
    let (key, trace) = (key(&yaml), trace(&yaml));
    let mut names = Vec::new();
    for option in list(&trace["questions"][0]["answers"][0]["options"]) {
        let Some(name) = option["mistake"].as_str() else { continue };
        let start = format!("- ({}) ", option["letter"].as_str().unwrap());
        let explanation = key.lines().find_map(|line| line.strip_prefix(&start)).unwrap();
        check(sheet.clone(), ask, option, explanation);
        names.push(name.to_owned());
    }
    assert_eq!(names.len(), 9);
    names
}

#[test]
fn every_kind_of_wrong_option_is_what_its_explanation_gives() {
    let (mut dice, mut seen) = (Dice::new(11), BTreeSet::new());
    for round in 0..24 {
        let floats = |row: Vec<i64>| Vec::from_iter(row.into_iter().map(|value| value as f64));
        let points = Vec::from_iter(dice.rows(6, 2, 1000).into_iter().map(floats));
        let rule = ["single", "average", "centroid", "ward", "complete", "average"][round % 6];
        let mut sheet = Sheet::new(points.clone(), rule);
        (sheet.is_standardized, sheet.is_rooted) = (round % 4 >= 2, round % 12 == 9);
        let mut asks = vec!["solve", "next_merge, after: 3", "cophenetic, between: [A, B]"];
        asks.extend(["linkage, between: [[A, B, C], [D, E]]", "dendrogram", "cut, k: 3"]);
        if round % 12 == 4 {
            let row = |a| (0..6).map(|b| sheet.distance([a, b]).round()).collect();
            sheet = Sheet { matrix: (0..6).map(row).collect(), ..Sheet::new(Vec::new(), rule) };
            asks.push("cut, height: 300");
        } else {
            asks.push("within_ss, k: 3");
        }
        for ask in asks {
            seen.extend(check_all(&sheet, ask));
        }
        let centroids =
            Sheet { is_standardized: false, points: points[..2].to_vec(), ..sheet.clone() };
        let cross =
            Sheet { matrix: vec![vec![0.0, 12.0, 17.0, 31.0]; 4], ..Sheet::new(Vec::new(), rule) };
        seen.extend(match rule {
            "centroid" | "ward" => check_all(
                &centroids,
                &format!("linkage, given: {{sizes: [1, 1], centroids: {:?}}}", centroids.points),
            ),
            _ => {
                check_all(&cross, "linkage, given: {sizes: [1, 3], cross_distances: [12, 17, 31]}")
            }
        });
    }
    for _ in 0..12 {
        let floats = |row: Vec<i64>| Vec::from_iter(row.into_iter().map(|value| value as f64));
        let sheet = Sheet::new(dice.rows(6, 2, 1000).into_iter().map(floats).collect(), "ward");
        let sheet = Sheet { is_standardized: true, ..sheet };
        seen.extend(check_all(&sheet, "linkage, between: [[A, B, C], [D, E]]"));
    }
    let kinds = "other_rule unweighted root ward_scale size_factor stale other_metric \
        not_standardized one_pair pair_left_out inside_pairs sum by_members halved doubled runner_up \
        other_step group_count group_left_out between_groups mean_squares misread_point \
        misread_entry misread_figure misread_labels";
    assert_eq!(seen, kinds.split(' ').map(String::from).collect());
}

#[test]
fn an_old_entry_is_blamed_only_where_a_matrix_held_one() {
    let asked = |question| {
        key(&format!(
            "points: {{A: 0, B: 20, C: 9, D: 31, E: 1}}\nrules: [average]\nquestions: [{{{question}}}]"
        ))
    };
    let named = asked("ask: linkage, between: [[A, B, E], [C, D]]");
    assert_says(&named, &["by single linkage"], &["old entry", "same weight"]);
    assert_says(&asked("ask: next_merge, after: 1"), &["for A and C, as when an old entry"], &[]);
}

#[test]
fn a_distance_along_a_line_has_no_root_to_forget() {
    let asked = |points| {
        key(&format!("points: {points}\nrules: [centroid]\nquestions: [{{ask: next_merge}}]"))
    };
    assert_says(&asked("[[0, 0], [3, 4]]"), &["25.0000: The square root is not taken"], &[]);
    assert_says(&asked("[0, 5]"), &[], &["root"]);
}
