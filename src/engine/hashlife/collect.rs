//! Garbage collection: mark what is worth keeping, then slide it together.

use std::sync::atomic::Ordering::Relaxed;

use super::store::{EMPTY, Id, Store, children_of, leaf_id, leaf_index, node_key};

/// One bit for each record of a table.
struct Marks {
    bits: Vec<u64>,
    /// The number of marks before each word, once marking is over.
    before: Vec<u32>,
    count: usize,
}

impl Marks {
    fn new(records: usize) -> Self {
        let mut marks = Self { bits: vec![0; records.div_ceil(64)], before: Vec::new(), count: 0 };
        marks.insert(0);
        marks
    }

    fn contains(&self, index: u32) -> bool {
        self.bits[index as usize / 64] >> (index % 64) & 1 == 1
    }

    fn insert(&mut self, index: u32) -> bool {
        let is_new = !self.contains(index);
        self.bits[index as usize / 64] |= 1 << (index % 64);
        self.count += usize::from(is_new);
        is_new
    }

    fn close(&mut self) {
        let counts = self.bits.iter().map(|word| word.count_ones());
        self.before =
            counts.scan(0, |total, n| Some(std::mem::replace(total, *total + n))).collect();
    }

    /// Where a record will be after compaction, if it is kept.
    fn new_index(&self, index: u32) -> Option<u32> {
        let (word, lower) = (index as usize / 64, (1 << (index % 64)) - 1);
        self.contains(index).then(|| self.before[word] + (self.bits[word] & lower).count_ones())
    }
}

struct Survivors {
    nodes: Marks,
    leaves: Marks,
    with_results: bool,
}

impl Survivors {
    /// The root, the nodes in `pinned` with their results, and all that these are made of.
    fn find(store: &Store, root: Id, pinned: &[Id], with_results: bool) -> Self {
        let (nodes, leaves) = (Marks::new(store.nodes.len()), Marks::new(store.leaves.len()));
        let mut survivors = Self { nodes, leaves, with_results };
        survivors.mark(store, root);
        for &node in pinned {
            survivors.mark(store, node);
            survivors.mark(store, store.memo(node).load(Relaxed) as Id);
        }
        survivors
    }

    fn mark(&mut self, store: &Store, id: Id) {
        if let Some(index) = leaf_index(id) {
            self.leaves.insert(index);
        } else if self.nodes.insert(id) {
            store.children(id).into_iter().for_each(|child| self.mark(store, child));
            if self.with_results {
                self.mark(store, store.memo(id).load(Relaxed) as Id);
            }
        }
    }

    /// The share of the fuller table that they take.
    fn fullness(&self, store: &Store) -> f64 {
        let nodes = self.nodes.count as f64 / store.nodes.limit() as f64;
        nodes.max(self.leaves.count as f64 / store.leaves.limit() as f64)
    }

    fn new_id(&self, id: Id) -> Option<Id> {
        match leaf_index(id) {
            Some(index) => self.leaves.new_index(index).map(leaf_id),
            None => self.nodes.new_index(id),
        }
    }
}

/// Frees what it can and returns the root's new id, or `None` if too little would be freed.
///
/// `pinned` is the work in hand of an interrupted step. Keeping it is what guarantees that the
/// step gets further each time that it is taken up again.
pub(super) fn collect(store: &mut Store, root: Id, pinned: &[Id]) -> Option<Id> {
    let mut survivors =
        [(true, 0.5), (false, 0.85)].into_iter().find_map(|(with_results, most)| {
            Some(Survivors::find(store, root, pinned, with_results))
                .filter(|kept| kept.fullness(store) <= most)
        })?;
    survivors.nodes.close();
    survivors.leaves.close();
    store.leaves.compact(|index, leaf| survivors.leaves.contains(index).then_some(leaf));
    store.nodes.compact(|index, [north, south, memo]| {
        survivors.nodes.contains(index).then(|| {
            let children =
                children_of([north, south]).map(|id| survivors.new_id(id).unwrap_or(EMPTY));
            let [north, south] = node_key(children);
            [
                north,
                south,
                survivors.new_id(memo as Id).map_or(0, |id| memo >> 32 << 32 | u64::from(id)),
            ]
        })
    });
    survivors.new_id(root)
}
