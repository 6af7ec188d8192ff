//! A student with a calculator: floats, textbook formulas, and nothing of the product's own.

pub type Group = Vec<usize>;

#[derive(Clone)]
pub struct Sheet {
    pub points: Vec<Vec<f64>>,
    /// The distances, where there are no points.
    pub matrix: Vec<Vec<f64>>,
    pub metric: String,
    pub is_standardized: bool,
    pub rule: String,
    /// Whether Ward's heights are √(2Δ).
    pub is_rooted: bool,
}

pub struct Merge {
    pub sides: [Group; 2],
    pub height: f64,
}

pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let values = Vec::from_iter(values);
    values.iter().sum::<f64>() / values.len() as f64
}

pub fn across(g: &[usize], h: &[usize]) -> Vec<[usize; 2]> {
    g.iter().flat_map(|&a| h.iter().map(move |&b| [a, b])).collect()
}

pub fn inside(g: &[usize]) -> Vec<[usize; 2]> {
    across(g, g).into_iter().filter(|[a, b]| a < b).collect()
}

/// The weights of the values (i, k), (j, k) and (i, j) in the Lance–Williams update.
pub fn coefficients(rule: &str, [i, j, k]: [f64; 3]) -> [f64; 3] {
    match rule {
        "average" => [i / (i + j), j / (i + j), 0.0],
        "weighted" => [0.5, 0.5, 0.0],
        "centroid" => [i / (i + j), j / (i + j), i * j / (i + j).powi(2)],
        "median" => [0.5, 0.5, 0.25],
        _ => [i + k, j + k, k].map(|weight| weight / (i + j + k)),
    }
}

/// The groups after some merges, in the order of their first members.
pub fn groups(size: usize, merges: &[Merge]) -> Vec<Group> {
    let mut groups: Vec<Group> = (0..size).map(|at| vec![at]).collect();
    for Merge { sides, .. } in merges {
        groups.retain(|group| !sides.contains(group));
        let mut merged = sides.concat();
        merged.sort_unstable();
        groups.push(merged);
    }
    groups.sort();
    groups
}

impl Sheet {
    pub fn new(points: Vec<Vec<f64>>, rule: &str) -> Self {
        let (matrix, metric, rule) = (Vec::new(), "Euclidean".to_owned(), rule.to_owned());
        Self { points, matrix, metric, is_standardized: false, rule, is_rooted: false }
    }

    pub fn under(&self, rule: &str) -> Self {
        Self { rule: rule.to_owned(), ..self.clone() }
    }

    pub fn size(&self) -> usize {
        self.points.len().max(self.matrix.len())
    }

    /// The coordinates as they are measured. `write` may round each number on the way.
    pub fn positions(&self, write: &mut dyn FnMut(f64) -> f64) -> Vec<Vec<f64>> {
        let mut rows = self.points.clone();
        for k in (0..rows[0].len()).filter(|_| self.is_standardized) {
            let centre = write(mean(rows.iter().map(|row| row[k])));
            let squares: f64 = rows.iter().map(|row| write((row[k] - centre).powi(2))).sum();
            let variance = write(squares / (rows.len() - 1) as f64);
            let spread = write(variance.sqrt());
            rows.iter_mut().for_each(|row| row[k] = write((row[k] - centre) / spread));
        }
        rows
    }

    pub fn distance(&self, [a, b]: [usize; 2]) -> f64 {
        if self.points.is_empty() {
            return self.matrix[a][b];
        }
        let rows = self.positions(&mut |value| value);
        let gaps = rows[a].iter().zip(&rows[b]).map(|(x, y)| (x - y).abs());
        match self.metric.as_str() {
            "Euclidean" => gaps.map(|gap| gap * gap).sum::<f64>().sqrt(),
            "Manhattan" => gaps.sum(),
            "Chebyshev" => gaps.fold(0.0, f64::max),
            other => panic!("no metric {other}"),
        }
    }

    pub fn scatter(&self, group: &[usize]) -> f64 {
        let squares = inside(group).into_iter().map(|pair| self.distance(pair).powi(2));
        squares.sum::<f64>() / group.len() as f64
    }

    pub fn cost(&self, g: &[usize], h: &[usize]) -> f64 {
        self.scatter(&[g, h].concat()) - self.scatter(g) - self.scatter(h)
    }

    pub fn squared_gap(&self, g: &[usize], h: &[usize]) -> f64 {
        self.cost(g, h) * (g.len() + h.len()) as f64 / (g.len() * h.len()) as f64
    }

    /// `made` are the merges so far, on which weighted and median linkage depend.
    pub fn value(&self, g: &[usize], h: &[usize], made: &[Merge]) -> f64 {
        let distances = across(g, h).into_iter().map(|pair| self.distance(pair));
        match self.rule.as_str() {
            "single" => distances.fold(f64::MAX, f64::min),
            "complete" => distances.fold(0.0, f64::max),
            "average" => mean(distances),
            "centroid" => self.squared_gap(g, h).max(0.0).sqrt(),
            "ward" if self.is_rooted => (2.0 * self.cost(g, h)).sqrt(),
            "ward" => self.cost(g, h),
            _ if g.len() + h.len() == 2 => mean(distances),
            rule => self.halved(rule == "median", g, h, made),
        }
    }

    /// The update that gives the two parts of the newer cluster the same weight.
    pub fn halved(&self, on_squares: bool, g: &[usize], h: &[usize], made: &[Merge]) -> f64 {
        let [ik, jk, ij] = earlier(g, h, made).map(|[a, b]| self.value(&a, &b, made));
        match on_squares {
            true => ((ik * ik + jk * jk) / 2.0 - ij * ij / 4.0).max(0.0).sqrt(),
            false => ik.midpoint(jk),
        }
    }

    /// Every merge. At the step `detour`, the runner-up merges.
    pub fn run(&self, detour: Option<usize>) -> Vec<Merge> {
        let mut made = Vec::new();
        for step in 0..self.size() - 1 {
            let groups = groups(self.size(), &made);
            let merge = |[a, b]: [usize; 2]| Merge {
                height: self.value(&groups[a], &groups[b], &made),
                sides: [groups[a].clone(), groups[b].clone()],
            };
            let mut pairs =
                Vec::from_iter(inside(&Vec::from_iter(0..groups.len())).into_iter().map(merge));
            pairs.sort_by_key(|pair| (pair.height * 1e8).round() as i64);
            made.push(pairs.swap_remove(usize::from(detour == Some(step))));
        }
        made
    }
}

/// The pairs (i, k), (j, k) and (i, j), where i and j made the newer of two clusters.
pub fn earlier(g: &[usize], h: &[usize], made: &[Merge]) -> [[Group; 2]; 3] {
    let forms = |merge: &Merge, group: &[usize]| {
        merge.sides.concat().len() == group.len() && group.contains(&merge.sides[0][0])
    };
    let newer = made.iter().rfind(|merge| forms(merge, g) || forms(merge, h)).unwrap();
    let ([i, j], k) = (newer.sides.clone(), if forms(newer, g) { h } else { g }.to_vec());
    [[i.clone(), k.clone()], [j.clone(), k], [i, j]]
}
