//! Taking a set apart a rectangle at a time, each at a cost that does not grow with what is left.
//!
//! What is left shares all but a few nodes with what there was, so what is known of those holds.

use hashbrown::HashMap;
use num_bigint::BigInt;

use super::CellSet;
use super::quadtree::{Quadtree, Root};
use super::scan::set_bits;
use super::tree::{EMPTY, Forest, LEAF_LEVEL, NodeId};
use crate::geometry::{BigPoint, Bounds, Coordinate, Count};

pub(crate) struct Remainder {
    forest: Forest,
    root: Root<NodeId>,
    /// The first live column and row of each square that has been asked about.
    corners: HashMap<NodeId, BigPoint>,
}

fn side(level: u32) -> BigInt {
    BigInt::from(1) << level
}

/// The top left of a quadrant, within a square of `level`.
fn offset(quadrant: usize, level: u32) -> BigPoint {
    [quadrant % 2, quadrant / 2].map(|half| side(level - 1) * half)
}

impl Remainder {
    pub(crate) fn new(cells: &CellSet) -> Self {
        let mut forest = Forest::new();
        let id = forest.window(cells, &cells.origin, cells.tree.level);
        Self { forest, root: Root { id, ..cells.root() }, corners: HashMap::new() }
    }

    /// Of the first `height` rows, takes the first `width` columns. Gives the bounds of their cells.
    pub(crate) fn take(&mut self, width: u32, height: u32) -> Option<Bounds> {
        let Root { id, level, .. } = self.root;
        let [_, top] = self.corner(id, level)?;
        let left = self.first_column_above(id, level, &top + height)?;
        let [x, y] =
            [(&left, 0), (&top, 1)].map(|(at, axis)| Coordinate(at + &self.root.origin[axis]));
        let [across, down] = [width, height].map(|side| Count::from(u64::from(side)));
        let taken = self.root.clip(&self.forest, &Bounds { x, y, width: across, height: down });
        // Nothing lies above the rectangle or to its left, so only its far corner matters.
        self.root.id = self.without(id, level, [left + width, top + height], &mut HashMap::new());
        taken.bounds()
    }

    fn corner(&mut self, node: NodeId, level: u32) -> Option<BigPoint> {
        if level == LEAF_LEVEL || node == EMPTY {
            let cells = self.forest.leaf(node);
            let column = set_bits(cells).map(|bit| bit % 8).min()?;
            return Some([column.into(), (cells.trailing_zeros() / 8).into()]);
        }
        if !self.corners.contains_key(&node) {
            let children = self.forest.children(node).into_iter().enumerate();
            let corners = children.filter_map(|(quadrant, child)| {
                let ([x, y], [dx, dy]) = (self.corner(child, level - 1)?, offset(quadrant, level));
                Some([x + dx, y + dy])
            });
            let corner =
                corners.reduce(|[x, y], [other_x, other_y]| [x.min(other_x), y.min(other_y)])?;
            self.corners.insert(node, corner);
        }
        self.corners.get(&node).cloned()
    }

    /// The first column that has a live cell above row `end`.
    fn first_column_above(&mut self, node: NodeId, level: u32, end: BigInt) -> Option<BigInt> {
        let [column, _] = self.corner(node, level).filter(|[_, row]| *row < end)?;
        if end >= side(level) {
            return Some(column);
        }
        if level == LEAF_LEVEL {
            let above = set_bits(self.forest.leaf(node)).filter(|bit| BigInt::from(bit / 8) < end);
            return above.map(|bit| bit % 8).min().map(BigInt::from);
        }
        let children = self.forest.children(node);
        let mut first_in = |quadrant: usize| {
            let [dx, dy] = offset(quadrant, level);
            Some(self.first_column_above(children[quadrant], level - 1, &end - dy)? + dx)
        };
        [[0, 2], [1, 3]]
            .into_iter()
            .find_map(|half| half.into_iter().filter_map(&mut first_in).min())
    }

    /// A square without the cells that are both to the left of `end` and above it.
    fn without(
        &mut self,
        node: NodeId,
        level: u32,
        end: BigPoint,
        known: &mut HashMap<(NodeId, BigPoint), NodeId>,
    ) -> NodeId {
        let end = end.map(|at| at.min(side(level)));
        if !self.corner(node, level).is_some_and(|[x, y]| x < end[0] && y < end[1]) {
            return node;
        }
        if end == [side(level), side(level)] {
            return EMPTY;
        }
        if level == LEAF_LEVEL {
            let is_kept = |bit: &u32| end[0] <= (bit % 8).into() || end[1] <= (bit / 8).into();
            let kept = set_bits(self.forest.leaf(node)).filter(is_kept).map(|bit| 1 << bit).sum();
            return self.forest.add_leaf(kept);
        }
        if let Some(&rest) = known.get(&(node, end.clone())) {
            return rest;
        }
        let mut children = self.forest.children(node);
        for (quadrant, child) in children.iter_mut().enumerate() {
            let [dx, dy] = offset(quadrant, level);
            *child = self.without(*child, level - 1, [&end[0] - dx, &end[1] - dy], known);
        }
        *known.entry((node, end)).or_insert(self.forest.add_branch(children))
    }
}
