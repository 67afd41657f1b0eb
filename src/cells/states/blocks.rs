//! Cells with states, stored as a [`CellSet`] at four times the scale.
//!
//! Each cell is a block of 4x4 bits, whose first row holds the low half of its state and whose
//! second holds the high half. A set's origin is a multiple of 4, so an 8x8 leaf is always 2x2 whole
//! cells. Moving, clipping, comparing and HashLife then work on states as they do on live cells.

use std::cell::RefCell;

use num_bigint::BigInt;

use crate::cells::{CellSet, EMPTY, Forest, LEAF_LEVEL, LOWEST_BRANCH, NodeId, Quadtree, Tree};
use crate::geometry::{Bounds, Coordinate, Count};

/// A block is 2 to this power bits a side.
pub(crate) const BLOCK_LEVEL: u32 = 2;

/// The states of a leaf's cells, in the order of quadrants.
pub(crate) fn states_of_leaf(leaf: u64) -> [u8; 4] {
    [0, 4, 32, 36].map(|start| (leaf >> start & 0x0f | leaf >> (start + 4) & 0xf0) as u8)
}

pub(crate) fn leaf_of_states(states: [u8; 4]) -> u64 {
    let block = |state: u8| u64::from(state & 0x0f) | u64::from(state & 0xf0) << 4;
    block(states[0]) | block(states[1]) << 4 | block(states[2]) << 32 | block(states[3]) << 36
}

/// The bits that a rectangle of cells takes.
pub(crate) fn enlarged(Bounds { x, y, width, height }: &Bounds) -> Bounds {
    let [x, y] = [x, y].map(|at| Coordinate(&at.0 << BLOCK_LEVEL));
    let [width, height] = [width, height].map(|side| Count(&side.0 << BLOCK_LEVEL));
    Bounds { x, y, width, height }
}

/// The cells that a rectangle of bits touches.
pub(crate) fn reduced(bits: &Bounds) -> Bounds {
    let [first, last] =
        [bits.first(), bits.last()].map(|corner| corner.map(|at| at >> BLOCK_LEVEL));
    Bounds::spanning(first, last)
}

/// The blocks of 8x8 live cells, each in one state.
pub(crate) fn enlarged_leaf(forest: &mut Forest, cells: u64, state: u8) -> NodeId {
    let quadrant = |index: u32, side: u32| index % 2 * side + index / 2 * side * 8;
    let quarters = [0, 1, 2, 3].map(|quarter| {
        let leaves = [0, 1, 2, 3].map(|leaf| {
            let first = quadrant(quarter, 4) + quadrant(leaf, 2);
            let states = [0, 1, 8, 9].map(|offset| (cells >> (first + offset) & 1) as u8 * state);
            forest.add_leaf(leaf_of_states(states))
        });
        forest.add_branch(leaves)
    });
    forest.add_branch(quarters)
}

/// The blocks of live cells, each in one state.
pub(super) fn of_cells(cells: &CellSet, state: u8) -> CellSet {
    let forest = RefCell::new(Forest::new());
    let nodes = cells.tree.fold(
        |leaf| enlarged_leaf(&mut forest.borrow_mut(), leaf, state),
        |children| forest.borrow_mut().add_branch(children.map(|&child| child)),
    );
    let origin = cells.origin.each_ref().map(|at| at << BLOCK_LEVEL);
    forest.into_inner().finish(
        nodes[cells.tree.root as usize],
        cells.tree.level + BLOCK_LEVEL,
        origin,
    )
}

/// The cells whose states pass a test, which state 0 must fail.
pub(super) fn select(blocks: &CellSet, test: &dyn Fn(u8) -> bool) -> CellSet {
    let tree = blocks.tree();
    let passes = std::array::from_fn(|state| test(state as u8));
    let mut selector =
        Selector { tree, passes, forest: Forest::new(), known: vec![None; tree.len()] };
    let root = if tree.level == LOWEST_BRANCH {
        selector.forest.add_leaf(selector.bits(tree.root, tree.level))
    } else {
        selector.node(tree.root, tree.level)
    };
    let origin: [BigInt; 2] = blocks.origin.each_ref().map(|at| at >> BLOCK_LEVEL);
    selector.forest.finish(root, (tree.level - BLOCK_LEVEL).max(LEAF_LEVEL), origin)
}

struct Selector<'a> {
    tree: &'a Tree,
    passes: [bool; 256],
    forest: Forest,
    known: Vec<Option<NodeId>>,
}

impl Selector<'_> {
    fn node(&mut self, id: NodeId, level: u32) -> NodeId {
        if let Some(known) = self.known[id as usize].or((id == EMPTY).then_some(EMPTY)) {
            return known;
        }
        let node = if level == LEAF_LEVEL + BLOCK_LEVEL {
            self.forest.add_leaf(self.bits(id, level))
        } else {
            let children = self.tree.children(id).map(|child| self.node(child, level - 1));
            self.forest.add_branch(children)
        };
        self.known[id as usize] = Some(node);
        node
    }

    /// The cells of a square of no more than 8x8, placed as in a leaf.
    fn bits(&self, id: NodeId, level: u32) -> u64 {
        let [nw, ne, sw, se] = match level {
            _ if id == EMPTY => return 0,
            LEAF_LEVEL => states_of_leaf(self.tree.leaf(id))
                .map(|state| self.passes[usize::from(state)].into()),
            _ => self.tree.children(id).map(|child| self.bits(child, level - 1)),
        };
        let half = 1 << (level - 1 - BLOCK_LEVEL);
        nw | ne << half | sw << (8 * half) | se << (9 * half)
    }
}
