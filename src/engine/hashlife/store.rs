//! HashLife's nodes and leaves, and how they are kept within a budget of memory.

use std::sync::atomic::AtomicU64;

use super::leaf::Leaf;
use super::table::{Claim, Table};

/// A square of cells. Leaves have [`LEAF_BIT`] set, so a node's key says what its children are.
pub(super) type Id = u32;
/// The empty square, at every level.
pub(super) const EMPTY: Id = 0;
const LEAF_BIT: Id = 1 << 31;

/// Two words of children, then one that remembers a result: its id, under a stamp that says how
/// many generations ahead it is.
pub(super) type Nodes = Table<2, 3>;
pub(super) type Leaves = Table<4, 4>;

pub(super) struct Store {
    pub(super) nodes: Nodes,
    pub(super) leaves: Leaves,
    pub(super) budget: u64,
}

/// One thread's right to add to a store.
#[derive(Default)]
pub(super) struct Claims {
    pub(super) nodes: Claim,
    pub(super) leaves: Claim,
}

#[inline(always)]
pub(super) fn node_key([nw, ne, sw, se]: [Id; 4]) -> [u64; 2] {
    [u64::from(ne) << 32 | u64::from(nw), u64::from(se) << 32 | u64::from(sw)]
}

#[inline(always)]
pub(super) fn children_of([north, south]: [u64; 2]) -> [Id; 4] {
    [north as Id, (north >> 32) as Id, south as Id, (south >> 32) as Id]
}

/// The leaf's place in its table, or `None` if the square is a node or empty.
pub(super) fn leaf_index(id: Id) -> Option<u32> {
    (id & LEAF_BIT != 0).then_some(id & !LEAF_BIT)
}

#[inline(always)]
pub(super) fn leaf_id(index: u32) -> Id {
    if index == 0 { EMPTY } else { index | LEAF_BIT }
}

impl Store {
    pub(super) fn new(budget: u64) -> Option<Self> {
        let each = (budget / (Nodes::BYTES_PER_RECORD + Leaves::BYTES_PER_RECORD) / 4).min(1 << 11);
        if each < 64 {
            return None;
        }
        Some(Self {
            nodes: Table::new(2 * each as usize)?,
            leaves: Table::new(each as usize)?,
            budget,
        })
    }

    #[inline(always)]
    pub(super) fn children(&self, node: Id) -> [Id; 4] {
        children_of(self.nodes.key(node))
    }

    #[inline(always)]
    pub(super) fn memo(&self, node: Id) -> &AtomicU64 {
        &self.nodes.record(node)[2]
    }

    #[inline(always)]
    pub(super) fn leaf(&self, leaf: Id) -> Leaf {
        self.leaves.key(leaf & !LEAF_BIT)
    }

    #[inline(always)]
    pub(super) fn add_node(&self, children: [Id; 4], claims: &mut Claims) -> Option<Id> {
        let key = node_key(children);
        self.nodes.intern(key, Nodes::hash(&key), &mut claims.nodes)
    }

    #[inline(always)]
    pub(super) fn add_leaf(&self, leaf: Leaf, claims: &mut Claims) -> Option<Id> {
        self.leaves.intern(leaf, Leaves::hash(&leaf), &mut claims.leaves).map(leaf_id)
    }

    /// Enlarges the tables that are filling up, and says whether the budget allowed it.
    pub(super) fn grow(&mut self) -> bool {
        const SIZES: [u64; 2] = [Nodes::BYTES_PER_RECORD, Leaves::BYTES_PER_RECORD];
        let limits = [self.nodes.limit(), self.leaves.limit()].map(|n| n as u64);
        let used = [self.nodes.len(), self.leaves.len()].map(|n| n as u64);
        let bytes = |counts: [u64; 2]| counts[0] * SIZES[0] + counts[1] * SIZES[1];
        let spare = self.budget.saturating_sub(bytes(limits));
        // Small tables are cheap to leave half empty, and rebuilding them less often pays.
        let more = [0, 1].map(|i| match used[i] {
            used if 4 * used < 3 * limits[i] => 0,
            ..250_000 => 3 * limits[i],
            _ => limits[i],
        });
        // Near the cap, some is held back for whichever table fills next.
        let affordable = (0.75 * spare as f64 / bytes(more).max(1) as f64).min(1.0);
        let more = more.map(|more| (more as f64 * affordable) as u64);
        let mut relieved = true;
        for i in 0..2 {
            let (limit, ceiling) =
                ((limits[i] + more[i]) as usize, (self.budget / SIZES[i]) as usize);
            let grown = more[i] > limits[i] / 32
                && if i == 0 {
                    self.nodes.grow(limit, ceiling)
                } else {
                    self.leaves.grow(limit, ceiling)
                }
                .is_some();
            relieved &= grown || used[i] < limits[i];
        }
        relieved
    }
}
