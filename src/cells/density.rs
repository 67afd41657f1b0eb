//! How full each square of a grid is, read straight from a quadtree.

use std::hash::Hash;

use num_bigint::BigInt;

use super::CellSet;
use super::quadtree::{LEAF_LEVEL, LOWEST_BRANCH, Measure, Measured, Quadtree, Root, set_bits};
use crate::geometry::{BigPoint, Point};

/// A square that is fewer than this many doublings wider than a sample is placed in 64 bits.
const MAX_LOCAL_LEVELS: u32 = 40;

/// The share of a square's cells that are live. It is never 0 if any is.
pub(crate) struct Density;

impl Measure for Density {
    type Value = f32;

    fn of_leaf(&self, cells: u64) -> f32 {
        cells.count_ones() as f32 / 64.0
    }

    fn of_quadrants(&self, _level: u32, quadrants: [f32; 4]) -> f32 {
        let sum: f32 = quadrants.iter().sum();
        if sum > 0.0 { (sum / 4.0).max(f32::MIN_POSITIVE) } else { 0.0 }
    }
}

pub(crate) type Densities<Id> = Measured<Id, Density>;

/// A grid of samples, each a square of 2^`zoom` cells a side, and the density of each.
///
/// A tree's own squares are never divided. So from a zoom of 3 up, one that is not lined up with the
/// grid counts towards the nearest sample.
pub(crate) struct DensityGrid {
    pub(crate) corner: BigPoint,
    pub(crate) size: [usize; 2],
    pub(crate) zoom: u32,
    /// Row by row.
    pub(crate) densities: Vec<f32>,
}

impl DensityGrid {
    pub(crate) fn blank(corner: BigPoint, size: [usize; 2], zoom: u32) -> Self {
        Self { corner, size, zoom, densities: vec![0.0; size[0] * size[1]] }
    }

    pub(crate) fn add_cells(&mut self, cells: &CellSet) {
        let tree = cells.tree();
        let all = || {
            let of_children = |parts: [&f32; 4]| Density.of_quadrants(0, parts.map(|part| *part));
            tree.fold(|leaf| Density.of_leaf(leaf), of_children)
        };
        let density = |square, _| tree.densities.get_or_init(all)[square as usize];
        Sampler { grid: self, tree, density }.add_root(&cells.root());
    }

    /// `known` keeps what is worked out, so that another view of the same tree is quick.
    pub(crate) fn add_tree<Id: Copy + Default + Ord + Hash>(
        &mut self,
        tree: &impl Quadtree<Id = Id>,
        root: &Root<Id>,
        known: &mut Densities<Id>,
    ) {
        let density = |square, level| known.get(&Density, tree, square, level);
        Sampler { grid: self, tree, density }.add_root(root);
    }

    /// Whether it is so close that each cell is placed by itself.
    pub(crate) fn counts_cells(&self) -> bool {
        self.zoom < LEAF_LEVEL
    }

    /// Adds a cell for each bit, from a place counted from the corner, if it [counts cells](Self::counts_cells).
    pub(crate) fn add_row(&mut self, start: Point, cells: u64) {
        let share = 1.0 / f32::from(1u8 << (2 * self.zoom));
        for bit in set_bits(cells) {
            self.add([start.x + i64::from(bit), start.y], share);
        }
    }

    /// Likewise for 8x8 cells.
    pub(crate) fn add_leaf_cells(&mut self, corner: Point, leaf: u64) {
        for (row, y) in leaf.to_le_bytes().into_iter().zip(corner.y..) {
            self.add_row(Point::new(corner.x, y), row.into());
        }
    }

    /// The level of the unit in which places are counted: cells, or else samples.
    fn unit(&self) -> u32 {
        if self.counts_cells() { 0 } else { self.zoom }
    }

    /// The length of one side, in units.
    fn side(&self, axis: usize) -> i64 {
        (self.size[axis] as i64) << (self.zoom - self.unit())
    }

    fn add(&mut self, [x, y]: [i64; 2], density: f32) {
        if (0..self.side(0)).contains(&x) && (0..self.side(1)).contains(&y) {
            let [column, row] = [x, y].map(|at| at as usize >> (self.zoom - self.unit()));
            self.densities[row * self.size[0] + column] += density;
        }
    }
}

struct Sampler<'a, T, D> {
    grid: &'a mut DensityGrid,
    tree: &'a T,
    density: D,
}

impl<T: Quadtree, D: FnMut(T::Id, u32) -> f32> Sampler<'_, T, D> {
    fn add_root(&mut self, root: &Root<T::Id>) {
        let unit = self.grid.unit();
        // A root that is smaller than a sample is placed by its own middle.
        let half = (BigInt::from(1) << unit.min(root.level)) >> 1;
        let at = [0, 1].map(|axis| (&root.origin[axis] - &self.grid.corner[axis] + &half) >> unit);
        self.add_huge(root.id, root.level, at);
    }

    fn add_huge(&mut self, square: T::Id, level: u32, at: BigPoint) {
        let levels = level.saturating_sub(self.grid.unit());
        let side = BigInt::from(1) << levels;
        let misses = |axis: usize| {
            at[axis] >= self.grid.side(axis).into() || &at[axis] + &side <= BigInt::ZERO
        };
        if square == T::Id::default() || misses(0) || misses(1) {
            return;
        }
        if levels < MAX_LOCAL_LEVELS {
            return self.add(square, level, at.map(|at| at.try_into().unwrap_or(0)));
        }
        let half = side >> 1;
        for (i, child) in self.tree.children(square).into_iter().enumerate() {
            self.add_huge(child, level - 1, [&at[0] + &half * (i % 2), &at[1] + &half * (i / 2)]);
        }
    }

    fn add(&mut self, square: T::Id, level: u32, [x, y]: [i64; 2]) {
        let zoom = self.grid.zoom;
        let side = 1 << level.saturating_sub(self.grid.unit());
        let misses = |axis: usize, at: i64| at >= self.grid.side(axis) || at + side <= 0;
        if square == T::Id::default() || misses(0, x) || misses(1, y) {
            return;
        }
        let corner_of = |i: usize| [x + side / 2 * (i as i64 % 2), y + side / 2 * (i as i64 / 2)];
        if level <= zoom {
            let share = (self.density)(square, level) * 0.25f32.powi((zoom - level) as i32);
            self.grid.add([x, y], share.max(f32::MIN_POSITIVE));
        } else if level == LOWEST_BRANCH {
            for (i, leaf) in self.tree.leaves(square).into_iter().enumerate() {
                self.add_leaf(leaf, corner_of(i));
            }
        } else {
            for (i, child) in self.tree.children(square).into_iter().enumerate() {
                self.add(child, level - 1, corner_of(i));
            }
        }
    }

    fn add_leaf(&mut self, leaf: u64, [x, y]: [i64; 2]) {
        if self.grid.zoom == LEAF_LEVEL {
            return self.grid.add([x, y], Density.of_leaf(leaf));
        }
        self.grid.add_leaf_cells(Point::new(x, y), leaf);
    }
}
