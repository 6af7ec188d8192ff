//! A row of floats that finds its smallest, or the next one under a limit, in logarithmic time.

#[derive(Clone)]
pub(super) struct Tournament {
    /// A binary heap's layout, with the row in its second half and each parent the lesser child.
    nodes: Vec<f64>,
}

impl Tournament {
    pub fn new(length: usize) -> Self {
        Self { nodes: vec![f64::INFINITY; 2 * (length + 1).next_power_of_two()] }
    }

    fn leaf(&self, index: usize) -> usize {
        self.nodes.len() / 2 + index
    }

    pub fn get(&self, index: usize) -> f64 {
        self.nodes[self.leaf(index)]
    }

    pub fn set(&mut self, index: usize, value: f64) {
        let mut node = self.leaf(index);
        self.nodes[node] = value;
        while node > 1 {
            node /= 2;
            self.nodes[node] = self.nodes[2 * node].min(self.nodes[2 * node + 1]);
        }
    }

    pub fn smallest(&self) -> f64 {
        self.nodes[1]
    }

    /// The first index from `from` on whose value is at most `limit`.
    pub fn next_within(&self, from: usize, limit: f64) -> Option<usize> {
        let mut node = self.leaf(from);
        while self.nodes[node] > limit {
            // The subtree to the right of this one; past the last, that is the root's level.
            node = (node + 1) >> node.trailing_ones();
            if node == 1 {
                return None;
            }
        }
        while node < self.leaf(0) {
            node = 2 * node + usize::from(self.nodes[2 * node] > limit);
        }
        Some(node - self.leaf(0))
    }
}
