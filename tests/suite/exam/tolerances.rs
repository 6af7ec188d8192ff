//! A tolerance admits honest rounded working, and no more.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::by_hand::{Group, Merge, Sheet, across, coefficients, earlier, mean};
use super::marks::first_table;
use super::{assert_says, key, list, numbers, paper};
use crate::solver::{Dice, RULES};
use crate::support::trace;

fn tolerance(yaml: &str) -> Value {
    trace(yaml)["questions"][0]["answers"][0]["tolerance"].clone()
}

#[test]
fn each_number_has_its_own_tolerance() {
    let asked = |rule| {
        format!("points: [0, 1, 3, 100]\ndecimals: 2\nrules: [{rule}]\nquestions: [{{ask: solve}}]")
    };
    assert_eq!(tolerance(&asked("single")), json!([0.005, 0.005, 0.005]));
    assert_says(&key(&asked("single")), &["at 97.00\u{a0}±\u{a0}0.005 |"], &[]);
    // The first cost is exact. The last is 3/4 · 98.67², which is 7301.83 rather than 7301.33.
    let ward = tolerance(&asked("ward"));
    assert!(ward[0] == 0.005 && ward[2].as_f64() >= Some(0.5), "{ward}");
    let rows = first_table(&key(&asked("ward")));
    assert!((0..3).all(|at| rows[at + 1].1.ends_with(&format!(" ± {}", ward[at]))), "{rows:?}");
}

#[test]
fn a_tolerance_is_the_reach_of_rounded_working() {
    let ask = |data: &str, question: &str| {
        tolerance(&format!("{data}\ndecimals: 2\nquestions: [{{ask: linkage, {question}}}]"))
    };
    // (1.01 + 1.00) / 2 rounds to 1.01, and the true mean, 1.0025, to 1.00.
    let mean = "between: [[1, 2], [3]], rules: [average]";
    assert_eq!(ask("distances: [[0.1], [1.005, 1]]", mean), 0.01);
    // From the rounded distance, 9.22² is 85.01, whose half is 42.51; 8.06² / 2 is 32.48.
    let cost = "between: [1, 2], rules: [ward]";
    assert_eq!(ask("points: [[0, 0], [2, 9]]", cost), 0.01);
    assert_eq!(ask("points: [[0, 0], [1, 8]]", cost), 0.02);
    // 2 · 1.41² is 3.98.
    let given = "given: {centroid_distance: sqrt(2), sizes: [4, 4]}, rules: [ward]";
    assert_eq!(ask("points: [0, 1]", given), 0.02);
    // The scaled values 1/3 and 2/3 are written 0.33 and 0.67.
    let scaled = "points: [0, 1, 2, 3]\nstandardize: range";
    assert_eq!(ask(scaled, "between: [2, 3], rules: [single]"), 0.01);
}

#[test]
fn a_tolerance_stops_short_of_a_named_mistake() {
    let asked = |x| {
        format!(
            "points: [[0, 0], [0, 3], [1, 1], [{x}, 9]]\ndecimals: 2\nquestions: [{{ask: linkage, between: [[1, 2, 3], [4]], rules: [centroid]}}]"
        )
    };
    // Centroid linkage gives 30.64 and average linkage 30.67. Rounding reaches further.
    assert_eq!(tolerance(&asked(30)), 0.02);
    assert_says(&key(&asked(30)), &["30.67: This measures the two clusters by average"], &[]);
    // One unit away, a mistake cannot be told from rounding, and is not called one.
    assert_says(&key(&asked(79)), &["by single linkage"], &["average linkage"]);
}

/// Every height, with each number on the way passed through `write`.
fn worked(
    sheet: &Sheet,
    run: &[Merge],
    by_update: bool,
    write: &mut dyn FnMut(f64) -> f64,
) -> Vec<f64> {
    let rows = sheet.positions(write);
    let gap = |p: &[f64], q: &[f64], write: &mut dyn FnMut(f64) -> f64| {
        p.iter().zip(q).map(|(x, y)| write((x - y).powi(2))).sum::<f64>()
    };
    let rule = sheet.rule.as_str();
    let is_delta = rule == "ward" && !sheet.is_rooted;
    let on_squares = matches!(rule, "centroid" | "median" | "ward") && !is_delta;
    let mut cells: HashMap<[Group; 2], f64> = HashMap::new();
    for [a, b] in across(&Vec::from_iter(0..rows.len()), &Vec::from_iter(0..rows.len())) {
        let square = gap(&rows[a], &rows[b], write);
        let distance = write(square.sqrt());
        cells.insert(
            [vec![a], vec![b]],
            if is_delta { write(distance.powi(2) / 2.0) } else { distance },
        );
    }
    let mut heights = Vec::new();
    for (step, Merge { sides: [g, h], .. }) in run.iter().enumerate() {
        let mut centre = |group: &Group| -> Vec<f64> {
            (0..rows[0].len()).map(|k| write(mean(group.iter().map(|&at| rows[at][k])))).collect()
        };
        let [p, q] = [centre(g), centre(h)];
        let distances = across(g, h).into_iter().map(|[a, b]| cells[&[vec![a], vec![b]]]);
        heights.push(match rule {
            "single" => distances.fold(f64::MAX, f64::min),
            "complete" => distances.fold(0.0, f64::max),
            "average" if !by_update => mean(distances),
            "centroid" if !by_update => gap(&p, &q, write).sqrt(),
            "ward" if !by_update => {
                let factor = write((g.len() * h.len()) as f64 / (g.len() + h.len()) as f64);
                let cost = factor * gap(&p, &q, write);
                if is_delta { cost } else { (2.0 * write(cost)).sqrt() }
            }
            _ => cells[&[g.clone(), h.clone()]],
        });
        let groups = super::by_hand::groups(rows.len(), &run[..=step]);
        let merged = groups.iter().find(|group| group.contains(&g[0])).unwrap();
        for other in groups.iter().filter(|other| *other != merged) {
            let pairs = earlier(merged, other, &run[..=step]);
            let weights = coefficients(rule, [g, h, other].map(|group| group.len() as f64));
            let [ik, jk, ij] = std::array::from_fn(|at| {
                let cell = cells[&pairs[at]];
                // Books give Ward's distance by one fraction, with whole weights.
                let weight =
                    if rule == "ward" && on_squares { weights[at] } else { write(weights[at]) };
                weight * if on_squares { write(cell * cell) } else { cell }
            });
            let value =
                write(if on_squares { (ik + jk - ij).max(0.0).sqrt() } else { ik + jk - ij });
            cells.insert([merged.clone(), other.clone()], value);
            cells.insert([other.clone(), merged.clone()], value);
        }
    }
    heights
}

#[test]
fn working_by_the_paper_s_rule_is_always_right_and_coarser_working_nearly_always() {
    let (mut dice, mut moved, mut coarse) = (Dice::new(6), 0, [0, 0]);
    for round in 0..160 {
        // Some data are so small that four places would lose them.
        let unit = [10.0, 10.0, 1.0, 10_000.0][round / 8 % 4];
        let row = |row: Vec<i64>| row.into_iter().map(|x| x as f64 / unit).collect();
        let mut sheet =
            Sheet::new(dice.rows(6, 2, 100).into_iter().map(row).collect(), RULES[round % 8 % 7]);
        if round % 8 == 7 {
            (sheet.rule, sheet.is_rooted) = ("ward".to_owned(), true);
        }
        sheet.is_standardized = round / 32 % 2 == 1;
        let yaml = format!(
            "points: {:?}\nstandardize: {}\nward_scale: {}\ndecimals: 2\nrules: [{}]\nquestions: [{{ask: solve}}]",
            sheet.points,
            sheet.is_standardized,
            if sheet.is_rooted { "distance" } else { "delta" },
            sheet.rule
        );
        let (answer, run) = (&trace(&yaml)["questions"][0]["answers"][0], sheet.run(None));
        let keyed = Vec::from_iter(numbers(answer).iter().map(|text| text.parse::<f64>().unwrap()));
        let margins = Vec::from_iter(list(&answer["tolerance"]).iter().filter_map(Value::as_f64));
        assert!(
            keyed.iter().zip(&margins).all(|(key, it)| *it <= f64::max(0.01, key / 20.0) + 1e-12)
        );
        let paper = paper(&yaml);
        let asked = paper.split_once("Keep at least ").unwrap().1.split(' ').next().unwrap();
        let asked: i32 = asked.parse().unwrap();
        assert!(asked == 4 || (asked > 4 && unit > 10.0), "{asked}: {yaml}");
        for script in 0..24 {
            let places = if script < 12 { asked } else { 2 };
            let mut write = |value: f64| match dice.below(script % 3 + 1) {
                0 => (value * 10f64.powi(places)).round() / 10f64.powi(places),
                _ => value,
            };
            let heights = worked(&sheet, &run, script % 2 == 0, &mut write);
            let miss = |at: usize| ((heights[at] * 100.0).round() / 100.0 - keyed[at]).abs();
            let is_right = (0..5).all(|at| miss(at) <= margins[at] + 1e-9);
            assert!(is_right || places == 2, "{heights:?} {margins:?}: {yaml}");
            if places == 2 && unit <= 10.0 && !sheet.is_standardized {
                coarse[usize::from(is_right)] += 1;
                moved += usize::from((0..5).any(|at| miss(at) > 0.0));
            }
        }
    }
    assert!(moved > 200 && coarse[0] * 20 < coarse[1], "{moved} {coarse:?}");
}

#[test]
fn a_tolerance_keeps_within_a_twentieth_however_small_the_data() {
    let mut dice = Dice::new(5);
    for measure in
        ["standardize: sample", "standardize: range", "metric: cosine", "metric: correlation", ""]
    {
        for exponent in 2..7 {
            let row = |row: &Vec<i64>| {
                let cells: Vec<_> =
                    row.iter().map(|x| format!("{}e-{exponent}", x + 100)).collect();
                format!("[{}]", cells.join(", "))
            };
            let points: Vec<String> = dice.rows(5, 3, 50).iter().map(row).collect();
            let yaml = format!(
                "points: [{}]\n{measure}\ndecimals: 2\nrules: [average]\nquestions: [{{ask: solve}}]",
                points.join(", ")
            );
            let answer = &trace(&yaml)["questions"][0]["answers"][0];
            for (text, tolerance) in numbers(answer).iter().zip(list(&answer["tolerance"])) {
                let most = f64::max(0.01, text.parse::<f64>().unwrap() / 20.0);
                assert!(tolerance.as_f64().unwrap() <= most + 1e-12, "{answer}: {yaml}");
            }
        }
    }
}

#[test]
fn a_paper_has_one_rule_for_rounding() {
    let asked = |question: &str| {
        paper(&format!(
            "points: [[1, 0], [1, 2], [8, 3]]\ndecimals: 2\nquestions: [{{{question}}}]"
        ))
    };
    let rule = "Keep at least 4 decimal places in your working, and round each answer to 2 decimal places.";
    assert_says(
        &asked("ask: linkage, between: [[1, 2], [3]]"),
        &[rule],
        &["more digits", "In this"],
    );
    assert_says(
        &asked("ask: next_merge, decimals: 3"),
        &["Where values are close", "In this question, keep at least 5 decimal places"],
        &[],
    );
    assert_says(
        &asked("ask: within_ss, height: 3"),
        &["with more digits", "exactly at its height"],
        &[],
    );
}
