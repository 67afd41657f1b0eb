//! Listing a [`CellSet`] in reading order, at a cost that follows its population.

use super::quadtree::Quadtree;
use super::tree::{EMPTY, LEAF_LEVEL, NodeId};
use super::{CellSet, OutOfRange};
use crate::geometry::Point;

/// Consecutive live cells in one row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub(crate) start: Point,
    pub(crate) length: u64,
}

impl Run {
    pub(crate) fn points(self) -> impl Iterator<Item = Point> {
        let Point { x, y } = self.start;
        (0..self.length).map(move |i| Point::new(x.wrapping_add_unsigned(i), y))
    }
}

/// The positions of the 1 bits, lowest first.
pub(crate) fn set_bits(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        Some(bit)
    })
}

/// The non-empty nodes of one level that share a top row, left to right with their left columns.
/// A node can stick out past the range of `i64` even when its cells do not.
pub(crate) struct Band {
    pub(crate) top: i128,
    level: u32,
    pub(crate) nodes: Vec<(i128, NodeId)>,
}

impl CellSet {
    /// The bands of leaves, top to bottom.
    pub(crate) fn bands(&self) -> Result<impl Iterator<Item = Band> + '_, OutOfRange> {
        let mut pending = Vec::new();
        if let Some(bounds) = self.bounds() {
            if bounds.first().iter().chain(&bounds.last()).any(|at| i64::try_from(at).is_err()) {
                return Err(OutOfRange);
            }
            let [left, top] =
                self.origin.each_ref().map(|at| i128::try_from(at).or(Err(OutOfRange)));
            pending.push(Band {
                top: top?,
                level: self.tree.level,
                nodes: vec![(left?, self.tree.root)],
            });
        }
        Ok(std::iter::from_fn(move || {
            loop {
                let band = pending.pop()?;
                if band.level == LEAF_LEVEL {
                    return Some(band);
                }
                let halves = [1, 0].map(|row| self.half_of(&band, row));
                pending.extend(halves.into_iter().filter(|half| !half.nodes.is_empty()));
            }
        }))
    }

    fn half_of(&self, band: &Band, row: usize) -> Band {
        let level = band.level - 1;
        let mut nodes = Vec::with_capacity(2 * band.nodes.len());
        for &(left, node) in &band.nodes {
            let children = self.tree.children(node);
            let pair = [(left, children[2 * row]), (left + (1 << level), children[2 * row + 1])];
            nodes.extend(pair.into_iter().filter(|&(_, child)| child != EMPTY));
        }
        Band { top: band.top + ((row as i128) << level), level, nodes }
    }

    /// The longest runs of live cells, in reading order.
    pub(crate) fn runs(&self) -> Result<impl Iterator<Item = Run> + '_, OutOfRange> {
        Ok(self.bands()?.flat_map(|band| self.runs_in(&band)))
    }

    fn runs_in(&self, band: &Band) -> Vec<Run> {
        let mut runs: Vec<Run> = Vec::new();
        for row in 0..8 {
            let mut end = None;
            for &(left, leaf) in &band.nodes {
                let mut cells = self.tree.leaf(leaf) >> (8 * row) & 0xff;
                while cells != 0 {
                    let skipped = cells.trailing_zeros();
                    let length = (cells >> skipped).trailing_ones();
                    cells &= !0 << (skipped + length);
                    let x = left + i128::from(skipped);
                    match runs.last_mut() {
                        Some(last) if end == Some(x) => last.length += u64::from(length),
                        _ => runs.push(Run {
                            start: Point::new(x as i64, (band.top + row) as i64),
                            length: length.into(),
                        }),
                    }
                    end = Some(x + i128::from(length));
                }
            }
        }
        runs
    }
}
