//! Population and extent, at a cost that follows the number of distinct nodes.

use num_bigint::BigUint;

use super::tree::{EMPTY, LEAF_LEVEL, Node, Tree};
use crate::geometry::Count;

impl Tree {
    pub(super) fn population(&self) -> &Count {
        self.population.get_or_init(|| {
            let root = self.root as usize;
            let saturating =
                |parts: [&u64; 4]| parts.iter().fold(0, |sum, n| n.saturating_add(sum));
            match self.fold(|leaf| u64::from(leaf.count_ones()), saturating)[root] {
                u64::MAX => {
                    let exact = |parts: [&BigUint; 4]| parts.into_iter().sum();
                    Count(self.fold(|leaf| leaf.count_ones().into(), exact).swap_remove(root))
                }
                population => population.into(),
            }
        })
    }

    /// A value for every node, indexed by id, each worked out from its children's.
    pub(crate) fn fold<T>(
        &self,
        mut of_leaf: impl FnMut(u64) -> T,
        mut of_children: impl FnMut([&T; 4]) -> T,
    ) -> Vec<T> {
        let mut values = Vec::with_capacity(self.len());
        for node in self.nodes() {
            values.push(match node {
                Node::Leaf(bits) => of_leaf(bits),
                Node::Branch(children) => of_children(children.map(|id| &values[id as usize])),
            });
        }
        values
    }

    /// The first and last live `[column, row]`, relative to the root's top left.
    pub(super) fn extent(&self) -> Option<&[[BigUint; 2]; 2]> {
        let corners = || [false, true].map(|far| [0, 1].map(|axis| self.edge(axis, far)));
        (self.root != EMPTY).then(|| self.extent.get_or_init(corners))
    }

    /// Descends through the nodes that touch one side of the bounding box.
    fn edge(&self, axis: usize, far: bool) -> BigUint {
        let mut position = BigUint::default();
        let mut frontier = vec![self.root];
        for bit in (LEAF_LEVEL..self.level).rev() {
            let half = |far: bool| -> Vec<_> {
                let children =
                    frontier.iter().flat_map(|&id| self.children(id).into_iter().zip(0..4));
                children
                    .filter(|&(id, quadrant)| id != EMPTY && (quadrant >> axis & 1 == 1) == far)
                    .map(|(id, _)| id)
                    .collect()
            };
            let outer = half(far);
            position.set_bit(bit.into(), far != outer.is_empty());
            frontier = if outer.is_empty() { half(!far) } else { outer };
            frontier.sort_unstable();
            frontier.dedup();
        }
        let cells = frontier.iter().fold(0, |cells, &id| cells | self.leaf(id));
        let places = super::set_bits(cells).map(|bit| bit >> (3 * axis) & 7);
        position + if far { places.max() } else { places.min() }.unwrap_or(0)
    }
}
