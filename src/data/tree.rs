//! A tree as bare merges, without heights.
//!
//! A cluster's *slot* is its first member. A merge names two slots, and the first holds the result.

/// Two trees are equal if they form the same clusters, in whatever order.
#[derive(Clone, Debug)]
pub struct Tree {
    /// The two slots of each merge, and the size reached.
    merges: Vec<[usize; 3]>,
}

impl Tree {
    /// `slots` may stop short of the last merge.
    pub fn new(size: usize, slots: impl IntoIterator<Item = (usize, usize)>) -> Self {
        let (mut sizes, mut merges) = (vec![1; size], Vec::with_capacity(size));
        for (kept, gone) in slots {
            sizes[kept] += sizes[gone];
            merges.push([kept, gone, sizes[kept]]);
        }
        Self { merges }
    }

    /// A slot, the slot that absorbs it and the size reached fix the order of each slot's merges.
    fn shape(&self) -> Vec<[usize; 3]> {
        let mut shape = self.merges.clone();
        shape.sort_unstable();
        shape
    }

    pub fn has_same_order(&self, other: &Self) -> bool {
        self.merges == other.merges
    }

    /// Each merge's two parts. Observations count from 0, and merge `i` creates cluster `n + i`.
    pub fn parts(&self) -> Vec<[usize; 2]> {
        let size = self.merges.len() + 1;
        let (mut ids, mut parts) = (Vec::from_iter(0..size), Vec::new());
        for (step, &[kept, gone, _]) in self.merges.iter().enumerate() {
            parts.push([ids[kept], ids[gone]]);
            ids[kept] = size + step;
        }
        parts
    }

    /// The members of each merge's two parts, in the order of the data.
    pub fn sides(&self) -> Vec<[Vec<usize>; 2]> {
        let mut held = Vec::from_iter((0..=self.merges.len()).map(|at| vec![at]));
        let mut sides = Vec::new();
        for &[kept, gone, _] in &self.merges {
            let pair = [held[kept].clone(), std::mem::take(&mut held[gone])];
            held[kept] = union(&pair);
            sides.push(pair);
        }
        sides
    }

    /// The members of the cluster that each merge forms.
    pub fn clusters(&self) -> Vec<Vec<usize>> {
        self.sides().iter().map(union).collect()
    }
}

pub fn union(sides: &[Vec<usize>; 2]) -> Vec<usize> {
    let mut members = sides.concat();
    members.sort_unstable();
    members
}

impl Ord for Tree {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.shape().cmp(&other.shape())
    }
}

impl PartialOrd for Tree {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Tree {}
