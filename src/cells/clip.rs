//! Copying the part of a quadtree that lies in a rectangle.
//!
//! A side of the rectangle passes through at most one row or column of each level's squares, and
//! at the same offset in all of them. So what is kept of a square depends only on the square and
//! on which sides cut it, and each such pair is worked out once.

use std::hash::Hash;

use hashbrown::HashMap;
use num_bigint::BigInt;

use super::CellSet;
use super::quadtree::{LOWEST_BRANCH, Quadtree, Root};
use super::tree::{EMPTY, Forest, NodeId};
use crate::geometry::{BigPoint, Bounds};

/// Which sides of the rectangle pass through a square, for each axis.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Cuts {
    first: [bool; 2],
    last: [bool; 2],
}

impl<Id: Copy + Default + Ord + Hash> Root<Id> {
    /// All the cells.
    pub(crate) fn cells(&self, tree: &impl Quadtree<Id = Id>) -> CellSet {
        self.copy(tree, Default::default(), Cuts::default())
    }

    /// The cells inside a rectangle. Squares that lie outside it are never looked at.
    pub(crate) fn clip(&self, tree: &impl Quadtree<Id = Id>, rectangle: &Bounds) -> CellSet {
        let local = |corner: BigPoint| [0, 1].map(|axis| &corner[axis] - &self.origin[axis]);
        let (first, last) = (local(rectangle.first()), local(rectangle.last()));
        let zero = BigInt::ZERO;
        let side = BigInt::from(1) << self.level;
        let misses =
            |axis: usize| first[axis] >= side || last[axis] < zero || first[axis] > last[axis];
        if misses(0) || misses(1) {
            return CellSet::default();
        }
        let cuts = Cuts {
            first: first.each_ref().map(|at| *at > zero),
            last: last.each_ref().map(|at| *at < side),
        };
        self.copy(tree, [first, last], cuts)
    }

    fn copy(&self, tree: &impl Quadtree<Id = Id>, corners: [BigPoint; 2], cuts: Cuts) -> CellSet {
        let [first, last] = corners;
        let mut clipper =
            Clipper { tree, first, last, result: Forest::new(), memo: HashMap::new() };
        let root = clipper.clip(self.id, self.level, cuts);
        clipper.result.finish(root, self.level, self.origin.clone())
    }
}

struct Clipper<'a, T: Quadtree> {
    tree: &'a T,
    /// The rectangle's corners, counted from the root's top left.
    first: BigPoint,
    last: BigPoint,
    result: Forest,
    memo: HashMap<(T::Id, Cuts), NodeId>,
}

impl<T: Quadtree> Clipper<'_, T> {
    fn clip(&mut self, square: T::Id, level: u32, cuts: Cuts) -> NodeId {
        if square == T::Id::default() {
            return EMPTY;
        }
        if let Some(&known) = self.memo.get(&(square, cuts)) {
            return known;
        }
        let mut quadrants = [EMPTY; 4];
        if level == LOWEST_BRANCH {
            for (quadrant, leaf) in self.tree.leaves(square).into_iter().enumerate() {
                let kept =
                    self.cuts_in(quadrant, level, cuts).map_or(0, |cuts| self.leaf_mask(cuts));
                quadrants[quadrant] = self.result.add_leaf(leaf & kept);
            }
        } else {
            for (quadrant, child) in self.tree.children(square).into_iter().enumerate() {
                if let Some(cuts) = self.cuts_in(quadrant, level, cuts) {
                    quadrants[quadrant] = self.clip(child, level - 1, cuts);
                }
            }
        }
        let id = self.result.add_branch(quadrants);
        self.memo.insert((square, cuts), id);
        id
    }

    /// The sides that cut one quadrant of a square; `None` if the quadrant is wholly outside.
    fn cuts_in(&self, quadrant: usize, level: u32, mut cuts: Cuts) -> Option<Cuts> {
        // This bit of a coordinate says which half of its square it is in.
        let half_of = |at: &BigInt| usize::from(at.bit((level - 1).into()));
        for axis in 0..2 {
            let half = quadrant >> axis & 1;
            if cuts.first[axis] {
                let cut_half = half_of(&self.first[axis]);
                if half < cut_half {
                    return None;
                }
                cuts.first[axis] = half == cut_half;
            }
            if cuts.last[axis] {
                let cut_half = half_of(&self.last[axis]);
                if half > cut_half {
                    return None;
                }
                cuts.last[axis] = half == cut_half;
            }
        }
        Some(cuts)
    }

    /// The cells of a leaf that are inside the rectangle.
    fn leaf_mask(&self, cuts: Cuts) -> u64 {
        let offset = |at: &BigInt| at.iter_u32_digits().next().unwrap_or(0) % 8;
        // How many columns, then rows, are cut off at the start and at the end.
        let [(left, right), (top, bottom)] = [0, 1].map(|axis| {
            let before = if cuts.first[axis] { offset(&self.first[axis]) } else { 0 };
            let after = if cuts.last[axis] { 7 - offset(&self.last[axis]) } else { 0 };
            (before, after)
        });
        let columns = u64::from_le_bytes([(u8::MAX << left) & (u8::MAX >> right); 8]);
        columns & (u64::MAX << (8 * top)) & (u64::MAX >> (8 * bottom))
    }
}
