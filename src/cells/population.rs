//! Counting the live cells of a quadtree.

use std::hash::Hash;

use num_bigint::BigUint;

use super::quadtree::{Measure, Measured, Quadtree, Root};
use super::tree::Tree;
use crate::geometry::Count;

/// A count that stops at `u64::MAX`. Nearly all are lower, and this is the quicker.
struct Saturating;

impl Measure for Saturating {
    type Value = u64;

    fn of_leaf(&self, cells: u64) -> u64 {
        cells.count_ones().into()
    }

    fn of_quadrants(&self, _level: u32, quadrants: [u64; 4]) -> u64 {
        quadrants.into_iter().fold(0, u64::saturating_add)
    }
}

struct Exact;

impl Measure for Exact {
    type Value = BigUint;

    fn of_leaf(&self, cells: u64) -> BigUint {
        cells.count_ones().into()
    }

    fn of_quadrants(&self, _level: u32, quadrants: [BigUint; 4]) -> BigUint {
        quadrants.into_iter().sum()
    }
}

/// The populations of the squares of one tree, so far as they have been asked for.
#[derive(Default)]
pub(crate) struct Populations<Id> {
    saturating: Measured<Id, Saturating>,
    exact: Measured<Id, Exact>,
}

impl<Id: Copy + Default + Ord + Hash> Populations<Id> {
    pub(crate) fn len(&self) -> usize {
        self.saturating.len() + self.exact.len()
    }

    pub(crate) fn of(&mut self, tree: &impl Quadtree<Id = Id>, root: &Root<Id>) -> Count {
        match self.saturating.get(&Saturating, tree, root.id, root.level) {
            u64::MAX => Count(self.exact.get(&Exact, tree, root.id, root.level)),
            population => population.into(),
        }
    }
}

impl Tree {
    /// Children precede their parents, so one pass over the nodes counts them all.
    pub(super) fn count_cells(&self) -> Count {
        let counts = self.fold(
            |leaf| Saturating.of_leaf(leaf),
            |quadrants| Saturating.of_quadrants(0, quadrants.map(|&count| count)),
        );
        match counts[self.root as usize] {
            u64::MAX => Count(Measured::default().get(&Exact, self, self.root, self.level)),
            population => population.into(),
        }
    }
}
