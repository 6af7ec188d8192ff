use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::scene::{Pen, Rect, point};
use super::*;

mod names;

/// Merge `i` joins the two remaining clusters that `picks[i]` selects.
fn tree(labels: &[String], picks: &[(usize, usize)], heights: &[f64]) -> Dendrogram {
    let mut open: Vec<usize> = (0..labels.len()).collect();
    let merges = (0..labels.len() - 1).map(|i| {
        let (a, b) = picks[i % picks.len()];
        let left = open.remove(a % open.len());
        let right = open.remove(b % open.len());
        open.insert(0, labels.len() + i);
        Merge { left, right, height: heights[i], text: Some(format!("{:.4}", heights[i])) }
    });
    Dendrogram {
        merges: merges.collect(),
        labels: labels.to_vec(),
        observations: Vec::new(),
        axis_title: "Height".into(),
        similarity: false,
        cut: None,
        heading: None,
        cut_lines: Vec::new(),
        reach: None,
    }
}

fn words(text: &str) -> Vec<String> {
    text.split('|').map(String::from).collect()
}

fn numbered(count: usize) -> Vec<String> {
    (1..=count).map(|i| format!("p{i}")).collect()
}

fn chain(heights: &[f64]) -> Dendrogram {
    tree(&numbered(heights.len() + 1), &[(0, 0)], heights)
}

fn plot(labels: Vec<String>, x: &[f64], y: Option<&[f64]>) -> Figure {
    let axis = |title: &str, values: &[f64]| Axis { title: title.into(), values: values.to_vec() };
    Figure::Scatter(Scatter { labels, x: axis("Frequency", x), y: y.map(|y| axis("Severity", y)) })
}

/// Undoes the last `k - 1` merges.
fn cut(mut tree: Dendrogram, k: usize, line: Option<f64>) -> Dendrogram {
    let count = tree.labels.len();
    let mut owner: Vec<usize> = (0..count).collect();
    for (i, merge) in tree.merges.iter().enumerate().take(count.saturating_sub(k)) {
        owner
            .iter_mut()
            .filter(|o| [merge.left, merge.right].contains(o))
            .for_each(|o| *o = count + i);
    }
    let mut seen = owner.clone();
    seen.sort_unstable();
    seen.dedup();
    let groups = owner.iter().map(|o| seen.binary_search(o).unwrap() + 1).collect();
    tree.cut = Some(Cut { groups, line, text: format!("Cut into {k} groups") });
    tree
}

fn texts(figure: &Figure) -> Vec<String> {
    figure.scene(Size::Full).texts.iter().map(|text| text.content.to_string()).collect()
}

fn ticks(mut tree: Dendrogram) -> String {
    tree.merges.iter_mut().for_each(|merge| merge.text = None);
    let all = texts(&Figure::Dendrogram(tree));
    all.into_iter().take_while(|text| text != "p1").collect::<Vec<_>>().join(" ")
}

fn check_layout(figure: &Figure) {
    for (size, widest) in [(Size::Full, 560.0), (Size::Small, 325.0)] {
        let scene = figure.scene(size);
        assert!(
            scene.width <= widest && scene.height <= 800.0,
            "{} by {}",
            scene.width,
            scene.height
        );
        let frame = Rect::spanning(point(0.0, 0.0), point(scene.width, scene.height));
        let dots =
            || scene.dots.iter().map(|&at| Rect::spanning(at, at).grown(0.7 * scene.dot_radius));
        assert!(
            scene.lines.iter().map(|line| line.bounds()).chain(dots()).all(|r| frame.contains(r))
        );
        for (index, text) in scene.texts.iter().enumerate() {
            let area = text.bounds();
            assert!(frame.contains(area), "{text:?} is clipped");
            assert!(!dots().any(|dot| dot.overlaps(area)), "{text:?} covers a dot");
            for other in &scene.texts[..index] {
                assert!(!area.overlaps(other.bounds()), "{text:?} meets {other:?}");
            }
            for line in scene.lines.iter().filter(|line| line.pen != Pen::Grid) {
                assert!(!area.is_crossed(line.from, line.to), "{line:?} crosses {text:?}");
            }
        }
    }
}

fn labels() -> impl Strategy<Value = Vec<String>> {
    let letter = prop::sample::select("aiWm0 <&東京Жé\u{301}🙂".chars().collect::<Vec<_>>());
    (prop::sample::select(vec![1, 3, 12, 60]), prop_oneof![2..9usize, 2..50usize]).prop_flat_map(
        move |(longest, count)| {
            let label =
                prop::collection::vec(letter.clone(), 1..=longest).prop_map(String::from_iter);
            prop::collection::vec(label, count)
        },
    )
}

fn values() -> impl Strategy<Value = Vec<f64>> {
    let unit = prop::sample::select(vec![0.0, 1e-60, 1e-7, 0.01, 1.0, 1.0, 37.0, 1e9, 1e120]);
    let offset = prop::sample::select(vec![0.0, 0.0, -20.0, 1e9, 1e14, 1e18]);
    (unit, offset, prop::collection::vec(0..40u8, 50)).prop_map(|(unit, offset, counts)| {
        counts.into_iter().map(|count| (f64::from(count) + offset) * unit).collect()
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    })]

    #[test]
    fn dendrogram_text_is_clear_and_in_frame(
        labels in labels(),
        heights in values(),
        picks in prop::collection::vec((0..50usize, 0..50usize), 1..9),
        (similarity, k) in (any::<bool>(), 0..9usize),
    ) {
        let mut tree = Dendrogram { similarity, ..tree(&labels, &picks, &heights) };
        tree.heading = Some(labels[0].clone());
        tree.axis_title = labels[1].repeat(3);
        if k > 0 {
            tree = cut(tree, k, (k > 2).then_some(heights[k]));
        }
        check_layout(&Figure::Dendrogram(tree));
    }

    #[test]
    fn scatter_text_is_clear_and_in_frame(
        labels in labels(),
        x in values(),
        y in prop::option::of(values()),
    ) {
        let count = labels.len();
        check_layout(&plot(labels, &x[..count], y.as_ref().map(|y| &y[..count])));
    }

    #[test]
    fn every_point_of_a_classroom_exercise_is_named(
        points in prop::collection::vec((0..10u8, 0..10u8), 2..=12),
        flat in any::<bool>(),
    ) {
        let (x, y): (Vec<_>, Vec<_>) = points.iter().map(|&(x, y)| (f64::from(x), f64::from(y))).unzip();
        let labels: Vec<String> = ('A'..).take(x.len()).map(String::from).collect();
        let shown = texts(&plot(labels.clone(), &x, (!flat).then_some(&y)));
        for label in labels {
            prop_assert!(shown.iter().any(|text| text.split(", ").any(|name| name == label)));
        }
    }
}

#[test]
fn ticks_are_round_at_every_magnitude() {
    assert_eq!(ticks(chain(&[1.0, 3.0, 3.1623])), "0 0.5 1.0 1.5 2.0 2.5 3.0 3.5");
    assert_eq!(ticks(chain(&[0.0, 0.0])), "0 0.2 0.4 0.6 0.8 1.0");
    assert_eq!(ticks(chain(&[1e-60, 4e-60])), "0 1e−60 2e−60 3e−60 4e−60");
    assert_eq!(ticks(chain(&[1e119, 1.7e120])), "0 5e119 1e120 1.5e120 2e120");
    let similar = Dendrogram { similarity: true, ..chain(&[0.8, -0.9]) };
    assert_eq!(ticks(similar), "−1.0 −0.5 0 0.5 1.0");
}

/// How far each merge's bar is from the top of an upright figure.
fn bars(tree: Dendrogram) -> Vec<f64> {
    let figure = Figure::Dendrogram(tree);
    let lines = figure.scene(Size::Full).lines;
    let bars = lines.iter().filter(|line| line.merge.is_some() && line.from.y == line.to.y);
    bars.map(|line| line.from.y).collect()
}

#[test]
fn bars_stand_at_their_heights_even_when_inverted() {
    let bars = bars(chain(&[2.0, 1.0, 4.0]));
    assert!(bars[1] > bars[0]);
    assert!(((bars[1] - bars[2]) / (bars[1] - bars[0]) - 3.0).abs() < 1e-9);
}

#[test]
fn similarities_fall_toward_the_root() {
    let bars = bars(Dendrogram { similarity: true, ..chain(&[0.9, 0.2]) });
    assert!(bars[1] < bars[0]);
}

#[test]
fn leaves_run_depth_first_from_the_left() {
    let shown =
        texts(&Figure::Dendrogram(tree(&words("A|B|C|D"), &[(3, 1), (1, 0)], &[1.0, 2.0, 3.0])));
    let leaves: String = shown.into_iter().filter(|text| "ABCD".contains(text.as_str())).collect();
    assert_eq!(leaves, "CADB");
}

#[test]
fn a_deep_chain_shows_its_top_branches_and_counts_the_rest() {
    let figure = Figure::Dendrogram(chain(&(1..5000).map(f64::from).collect::<Vec<_>>()));
    let shown = texts(&figure);
    assert_eq!(shown.iter().filter(|text| text.starts_with('p')).count(), 23);
    assert!(shown.contains(&"(4977)".to_owned()));
    check_layout(&figure);
}

#[test]
fn duplicates_share_a_dot_and_both_axes_share_a_scale() {
    let figure = plot(words("A|B|C"), &[0.0, 8.0, 0.0], Some(&[0.0, 2.0, 0.0]));
    assert!(texts(&figure).contains(&"A, C".to_owned()));
    let [a, b, c] = figure.scene(Size::Full).dots[..] else { panic!("three points are due") };
    assert_eq!(a, c);
    assert!(((b.x - a.x) / (a.y - b.y) - 4.0).abs() < 1e-9);
}

#[test]
fn a_crowded_number_line_names_every_point() {
    let figure = plot(numbered(8), &[1.0, 1.1, 1.2, 1.3, 1.4, 1.5, 1.6, 90.0], None);
    let shown = texts(&figure);
    assert!(numbered(8).iter().all(|label| shown.contains(label)), "{shown:?}");
    check_layout(&figure);
}

#[test]
fn a_knot_of_points_beside_an_outlier_keeps_its_names() {
    let x = [0.0, 1.0, 2.0, 0.0, 1.0, 2.0, 0.0, 1.0, 2.0, 0.5, 1.5, 90.0];
    let y = [0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 2.0, 2.0, 2.0, 0.5, 1.5, 90.0];
    let figure = plot(numbered(12), &x, Some(&y));
    let shown = texts(&figure);
    assert!(numbered(12).iter().all(|label| shown.contains(label)), "{shown:?}");
    check_layout(&figure);
}

#[test]
fn text_stays_text() {
    let figure = plot(words("<b>&|\u{1}%"), &[0.0, 1.0], None);
    let file = svg_file(&figure, Size::Full, "\"a\" <i>");
    assert!(file.contains(">&lt;b&gt;&amp;<") && file.contains("&quot;a&quot; &lt;i&gt;"));
    assert!(!file.contains('\u{1}'));
    assert!(latex(&figure, Size::Full, &|text| text.replace('&', "\\&")).contains("{<b>\\&}"));
}

#[test]
fn the_order_of_merges_leaves_no_trace_beyond_the_picture() {
    let draw = |picks: &[(usize, usize)], heights: &[f64]| {
        svg(&Figure::Dendrogram(tree(&words("A|B|C|D"), picks, heights)), Size::Small, "")
    };
    assert_eq!(
        draw(&[(0, 0), (1, 1), (1, 0)], &[1.0, 2.0, 3.0]),
        draw(&[(2, 2), (1, 1), (0, 0)], &[2.0, 1.0, 3.0])
    );
}

#[test]
fn a_condensed_tree_gives_the_same_picture() {
    let size = 3 * LABEL_LIMIT;
    for (similarity, group_size) in [(false, 2), (false, 16), (true, 64)] {
        // Neighbours merge in rounds. Similarities fall, and distances rise with one inversion.
        let merge = |at: usize| {
            let height = if similarity { 300 - at } else { at + 300 * usize::from(at == 7) };
            Merge {
                left: 2 * at,
                right: 2 * at + 1,
                height: height as f64,
                text: Some(format!("{height}")),
            }
        };
        let groups = (0..size).map(|leaf| leaf / group_size + 1).collect();
        let tree = Dendrogram {
            labels: (0..size).map(|leaf| format!("P{leaf}")).collect(),
            observations: Vec::new(),
            merges: (0..size - 1).map(merge).collect(),
            axis_title: "Distance".into(),
            similarity,
            cut: Some(Cut { groups, line: Some(200.0), text: "k".into() }),
            heading: None,
            cut_lines: Vec::new(),
            reach: None,
        };
        let condensed = tree.clone().condensed();
        assert!(condensed.labels.len() < LABEL_LIMIT);
        let [whole, condensed] =
            [tree, condensed].map(|tree| svg(&Figure::Dendrogram(tree), Size::Full, ""));
        assert_eq!(whole, condensed);
    }
}
