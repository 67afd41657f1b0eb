//! Laying states out in an array, with a byte for each cell or for each square of cells.

use super::States;
use super::blocks::{BLOCK_LEVEL, enlarged, states_of_leaf};
use crate::cells::{Bitmap, BitmapTooLarge, EMPTY, Forest, LEAF_LEVEL, NodeId, Quadtree};
use crate::geometry::{Bounds, Count};

impl States {
    /// The state of each cell of a rectangle, row by row.
    ///
    /// ```
    /// let pattern: life_sparse::Pattern = "x = 3, y = 1, rule = WireWorld\nBAC!".parse()?;
    /// assert_eq!(pattern.states().to_bitmap(&life_sparse::Bounds::new(1, 0, 3, 1))?, [1, 3, 0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_bitmap(&self, rectangle: &Bounds) -> Result<Vec<u8>, BitmapTooLarge> {
        match self.blocks {
            Some(_) => self.sample(rectangle, 0),
            None => self.cells.to_bitmap(rectangle),
        }
    }

    /// For each square of 2^`zoom` cells a side, row by row, its lowest state other than 0. In most
    /// rules that is the most active one.
    pub(crate) fn sample(&self, rectangle: &Bounds, zoom: u32) -> Result<Vec<u8>, BitmapTooLarge> {
        let [width, height] =
            [&rectangle.width, &rectangle.height].map(|side| Count(&side.0 >> zoom));
        let side_level = (&width).max(&height).0.bits() as u32;
        let columns = width.to_u64().unwrap_or(0) as usize;
        let samples = Bitmap::blank(&Bounds { width, height, ..rectangle.clone() })?.bytes;
        let blocks = self.clipped(rectangle).blocks();
        let sample_level = zoom + BLOCK_LEVEL;
        let level = sample_level + side_level.max(1);
        let mut forest = Forest::new();
        let root = forest.window(&blocks, &enlarged(rectangle).first(), level);
        let mut sampler =
            Sampler { forest: &forest, sample_level, columns, samples, known: Vec::new() };
        sampler.place(root, level, [0, 0]);
        Ok(sampler.samples)
    }
}

struct Sampler<'a> {
    forest: &'a Forest,
    sample_level: u32,
    columns: usize,
    samples: Vec<u8>,
    /// The lowest state under each node, or 0 until that is known.
    known: Vec<u8>,
}

impl Sampler<'_> {
    /// Takes in a node whose top left is at sample (`x`, `y`).
    fn place(&mut self, node: NodeId, level: u32, [x, y]: [usize; 2]) {
        if node == EMPTY {
            return;
        }
        if level == self.sample_level {
            self.samples[y * self.columns + x] = self.lowest(node, level);
        } else if level == LEAF_LEVEL {
            let states = states_of_leaf(self.forest.leaf(node)).into_iter().enumerate();
            for (i, state) in states.filter(|&(_, state)| state != 0) {
                self.samples[(y + i / 2) * self.columns + x + i % 2] = state;
            }
        } else {
            let half = 1 << (level - 1 - self.sample_level);
            for (i, child) in self.forest.children(node).into_iter().enumerate() {
                self.place(child, level - 1, [x + i % 2 * half, y + i / 2 * half]);
            }
        }
    }

    fn lowest(&mut self, node: NodeId, level: u32) -> u8 {
        self.known.resize(self.known.len().max(node as usize + 1), 0);
        if node != EMPTY && self.known[node as usize] == 0 {
            let parts = match level {
                LEAF_LEVEL => states_of_leaf(self.forest.leaf(node)),
                _ => self.forest.children(node).map(|child| self.lowest(child, level - 1)),
            };
            self.known[node as usize] =
                parts.into_iter().filter(|&state| state != 0).min().unwrap_or(0);
        }
        self.known[node as usize]
    }
}
