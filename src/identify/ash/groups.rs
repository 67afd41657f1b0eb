//! Union-find.

/// Disjoint sets of numbers.
pub(crate) struct Groups(Vec<u32>);

impl Groups {
    pub(crate) fn new(len: usize) -> Self {
        Self((0..len as u32).collect())
    }

    pub(crate) fn find(&mut self, mut node: usize) -> usize {
        while self.0[node] as usize != node {
            self.0[node] = self.0[self.0[node] as usize];
            node = self.0[node] as usize;
        }
        node
    }

    /// Sorts one item for each number by its set. Both the sets and their items keep their order.
    pub(crate) fn sort<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<Vec<T>> {
        let mut sets = Vec::<Vec<T>>::new();
        let mut places = vec![0; self.0.len()];
        for (number, item) in items.into_iter().enumerate() {
            // A set is known by its least number, so that comes first.
            let least = self.find(number);
            if least == number {
                places[number] = sets.len();
                sets.push(Vec::new());
            }
            sets[places[least]].push(item);
        }
        sets
    }

    pub(crate) fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.find(a), self.find(b));
        self.0[a.max(b)] = a.min(b) as u32;
    }
}
