//! A quick look at a pattern: how large, how repetitive and how busy it is.

use hashbrown::HashMap;

use super::context::Context;
use super::kernel::square_of;
use super::states::Window;
use crate::cells::blocks::states_of_leaf;
use crate::cells::{CellSet, LOWEST_BRANCH, Quadtree, Root};

/// Squares of 32x32 cells are what is counted.
const SQUARE_LEVEL: u32 = LOWEST_BRANCH + 1;
/// Of a larger tree, only a share of the squares is run to see whether they change.
const NODES_FULLY_PROBED: usize = 8192;

/// Counts of squares of 32x32 cells. They are estimates, and can be infinite.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Survey {
    /// Those with any live cell.
    pub(super) occupied: f64,
    /// The different ones among those.
    pub(super) distinct: f64,
    /// Those with more than still lifes and blinkers.
    pub(super) active: f64,
}

impl Survey {
    /// `nodes` is about how many the tree has.
    pub(super) fn of_tree<T: Quadtree>(
        tree: &T,
        root: &Root<T::Id>,
        nodes: usize,
        context: &Context,
    ) -> Self {
        if root.level < SQUARE_LEVEL {
            return Self::of_squares(if root.is_empty() { 0.0 } else { 1.0 });
        }
        let spacing = nodes.div_ceil(NODES_FULLY_PROBED).max(1);
        let known = HashMap::with_capacity(nodes / 2);
        let mut surveyor = Surveyor { tree, context, spacing, distinct: 0, known };
        let [occupied, active] = surveyor.count(root.id, root.level).map(f64::from);
        Self { occupied, distinct: surveyor.distinct as f64, active: active.min(occupied) }
    }

    pub(super) fn of_cells(cells: &CellSet, context: &Context) -> Self {
        Self::of_tree(cells.tree(), &cells.root(), cells.tree().len(), context)
    }

    /// Squares of which nothing more is known.
    pub(super) fn of_squares(squares: f64) -> Self {
        Self { occupied: squares, distinct: squares, active: squares }
    }
}

struct Surveyor<'a, T: Quadtree> {
    tree: &'a T,
    context: &'a Context,
    /// One in this many distinct squares is probed, and stands for the others.
    spacing: usize,
    distinct: usize,
    known: HashMap<T::Id, [f32; 2]>,
}

impl<T: Quadtree> Surveyor<'_, T> {
    /// The occupied squares under a node, and the active ones.
    fn count(&mut self, node: T::Id, level: u32) -> [f32; 2] {
        if node == T::Id::default() {
            return [0.0; 2];
        }
        if let Some(&known) = self.known.get(&node) {
            return known;
        }
        let counts = if level == SQUARE_LEVEL {
            self.distinct += 1;
            let is_active = self.distinct.is_multiple_of(self.spacing) && self.changes(node);
            [1.0, if is_active { self.spacing as f32 } else { 0.0 }]
        } else {
            let parts = self.tree.children(node).map(|child| self.count(child, level - 1));
            [0, 1].map(|i| parts.iter().map(|part| part[i]).sum())
        };
        self.known.insert(node, counts);
        counts
    }

    /// Whether the middle of a square is different after four generations; or with states, after one.
    fn changes(&self, square: T::Id) -> bool {
        const UNSPOILT_COLUMNS: u32 = 0x0fff_fff0;
        const INNER_STATES: u64 = 0xffff_ffff_ffff;
        let leaves = self.tree.children(square).map(|child| self.tree.leaves(child));
        if let Some(kernel) = &self.context.states {
            let start = rows_of_states(leaves);
            let later = kernel.advance_square(
                start,
                1,
                &mut Window::default(),
                &self.context.kernel,
                &self.context.interrupt,
            );
            return (0..6).any(|y| (start[y + 1] >> 8 ^ later[y]) & INNER_STATES != 0);
        }
        let start = square_of(leaves);
        let [.., later] = self.context.kernel.next_four(&start, 0);
        (4..28).any(|y| (start[y] ^ later[y]) & UNSPOILT_COLUMNS != 0)
    }
}

/// The 8x8 states in sixteen leaves of blocks, which are given as the quadrants of quadrants.
fn rows_of_states(leaves: [[u64; 4]; 4]) -> [u64; 8] {
    let quadrant = |x: usize, y: usize, bit: usize| (y >> bit & 1) * 2 + (x >> bit & 1);
    let state =
        |x, y| states_of_leaf(leaves[quadrant(x, y, 2)][quadrant(x, y, 1)])[quadrant(x, y, 0)];
    std::array::from_fn(|y| u64::from_le_bytes(std::array::from_fn(|x| state(x, y))))
}
