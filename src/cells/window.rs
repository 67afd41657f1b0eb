//! Copying a square of a [`CellSet`] into another tree, at any alignment.
//!
//! Where the two grids agree, each distinct node is copied once. Where they do not, each square of
//! the copy straddles up to four of the source, and each distinct group is worked out once. Real
//! patterns have a few groups for each node, but a tree can have as many as the square of its nodes.

use hashbrown::HashMap;
use num_bigint::{BigInt, Sign};

use super::CellSet;
use super::quadtree::{LEAF_LEVEL, Quadtree, leaf_within, subsquare};
use super::tree::{EMPTY, Forest, NodeId, Tree};
use crate::geometry::BigPoint;

impl Forest {
    /// The square of `level` whose top left cell is `corner`.
    pub(crate) fn window(&mut self, cells: &CellSet, corner: &BigPoint, level: u32) -> NodeId {
        self.window_within(cells, corner, level, usize::MAX).unwrap_or(EMPTY)
    }

    /// Copies a square as [`Self::window`] does, unless it would take more than `most` groups of straddled nodes.
    pub(crate) fn window_within(
        &mut self,
        cells: &CellSet,
        corner: &BigPoint,
        level: u32,
        most: usize,
    ) -> Option<NodeId> {
        let corner = [0, 1].map(|axis| &corner[axis] - &cells.origin[axis]);
        let low_bit = |axis: usize, bit: u32| usize::from(corner[axis].bit(bit.into()));
        let offset_bits =
            (0..level.min(cells.tree.level)).map(|bit| [0, 1].map(|i| low_bit(i, bit)));
        let mut copier = Copier {
            source: &cells.tree,
            forest: self,
            offset_bits: offset_bits.collect(),
            aligned_to: corner.each_ref().map(|at| at.trailing_zeros().unwrap_or(u64::MAX)),
            copied: vec![EMPTY; cells.tree.len()],
            copies: cells.tree.copies(),
            shifted: HashMap::new(),
            groups_left: most,
        };
        let root = copier.square(&corner, level);
        (copier.groups_left > 0).then_some(root)
    }
}

struct Copier<'a> {
    source: &'a Tree,
    forest: &'a mut Forest,
    /// The bits of the window's offset from the source's grid, lowest first, as `[x, y]`.
    offset_bits: Vec<[usize; 2]>,
    /// The highest level at which the two grids agree, for each axis.
    aligned_to: [u64; 2],
    copied: Vec<NodeId>,
    copies: Vec<u8>,
    shifted: HashMap<[NodeId; 4], NodeId>,
    /// When there are none, the copy is being given up.
    groups_left: usize,
}

impl Copier<'_> {
    fn square(&mut self, corner: &BigPoint, level: u32) -> NodeId {
        let side = |level: u32| BigInt::from(1) << level;
        let misses =
            |at: &BigInt| *at >= side(self.source.level) || (at + side(level)).sign() != Sign::Plus;
        if corner.iter().any(misses) {
            return EMPTY;
        }
        let corners = |step: BigInt| {
            [0, 1, 2, 3].map(|i| [&corner[0] + &step * (i % 2), &corner[1] + &step * (i / 2)])
        };
        if level > self.source.level {
            let children = corners(side(level - 1)).map(|corner| self.square(&corner, level - 1));
            return self.forest.add_branch(children);
        }
        let straddled = corners(side(level)).map(|cell| self.source.node_at(level, &cell));
        self.shift(straddled, level)
    }

    /// The square at the window's offset within four adjacent source nodes of its own level.
    fn shift(&mut self, mut nodes: [NodeId; 4], level: u32) -> NodeId {
        let aligned = self.aligned_to.map(|zeros| zeros >= u64::from(level));
        if aligned == [true, true] {
            return self.copy(nodes[0], level);
        }
        // Forgetting the nodes that contribute nothing makes the memo hit more often.
        for (quadrant, node) in nodes.iter_mut().enumerate() {
            if (aligned[0] && quadrant % 2 == 1) || (aligned[1] && quadrant / 2 == 1) {
                *node = EMPTY;
            }
        }
        if nodes == [EMPTY; 4] || self.groups_left == 0 {
            return EMPTY;
        }
        if level == LEAF_LEVEL {
            return self.shift_leaves(nodes.map(|id| self.source.leaf(id)));
        }
        // A group cannot come again if one of its nodes lies in only one place.
        let can_recur = nodes.iter().all(|&node| node == EMPTY || self.copies[node as usize] > 1);
        if can_recur && let Some(&known) = self.shifted.get(&nodes) {
            return known;
        }
        self.groups_left -= 1;
        let grid = nodes.map(|id| self.source.children(id));
        let [x, y] = self.offset_bits[level as usize - 1];
        let children =
            [0, 1, 2, 3].map(|i| self.shift(subsquare(&grid, x + i % 2, y + i / 2), level - 1));
        let id = self.forest.add_branch(children);
        if can_recur {
            self.shifted.insert(nodes, id);
        }
        id
    }

    fn shift_leaves(&mut self, leaves: [u64; 4]) -> NodeId {
        let [dx, dy] =
            [0, 1].map(|axis| (0..3).map(|bit| self.offset_bits[bit][axis] << bit).sum::<usize>());
        self.forest.add_leaf(leaf_within(leaves, dx, dy))
    }

    fn copy(&mut self, node: NodeId, level: u32) -> NodeId {
        if node != EMPTY && self.copied[node as usize] == EMPTY {
            self.copied[node as usize] = if level == LEAF_LEVEL {
                self.forest.add_leaf(self.source.leaf(node))
            } else {
                let children = self.source.children(node).map(|child| self.copy(child, level - 1));
                self.forest.add_branch(children)
            };
        }
        self.copied[node as usize]
    }
}
