//! Assembling a [`CellSet`] a cell or a piece of a row at a time, in any order.

use std::fmt;

use super::strips::{Squares, Strip};
use super::{CellSet, LiveSet, Run, long_runs};
use crate::geometry::Point;

/// Runs this long are built on the tree, so that their length costs nothing.
const LONG_RUN: u64 = 256;
/// A longer run can take hundreds of nodes.
const VAST_RUN: u64 = 1 << 24;
/// Enough strips for 32 rows of 131,072 cells.
const RECENT: usize = 8192;
/// When there are this many strips they are made into squares, so that those that repeat are shared.
const MAX_STRIPS: usize = 1 << 16;

/// Gathers any number of changes, each in constant time, and then builds one [`CellSet`].
///
/// ```
/// use life_sparse::{CellSet, CellSetBuilder};
///
/// let mut builder = CellSetBuilder::new();
/// builder.extend([(0, 0), (1, 0), (2, 0)]);
/// let row = builder.finish();
///
/// let mut builder = CellSetBuilder::from(row);
/// builder.remove((1, 0));
/// builder.insert((1, 1));
/// assert_eq!(builder.finish(), CellSet::from_bitmap([[1, 0, 1], [0, 1, 0]]));
/// ```
#[derive(Clone)]
pub struct CellSetBuilder {
    start: Option<CellSet>,
    /// Each with its top left cell.
    strips: Vec<(Point, Strip)>,
    /// Where to look for a strip that is being filled. Cells come mostly row by row, so this small
    /// cache merges nearly as well as a map of them all, and stays in the CPU's cache.
    recent: Box<[u32; RECENT]>,
    squares: Squares,
    long_runs: Vec<Run>,
    vast_runs: usize,
    removed: LiveSet,
}

impl CellSetBuilder {
    /// Starts with no live cells.
    pub fn new() -> Self {
        Self {
            start: None,
            strips: Vec::new(),
            recent: Box::new([0; RECENT]),
            squares: Squares::new(),
            long_runs: Vec::new(),
            vast_runs: 0,
            removed: LiveSet::new(),
        }
    }

    /// Makes a cell live.
    pub fn insert(&mut self, cell: impl Into<Point>) {
        let cell = cell.into();
        self.removed.remove(cell);
        self.add_bits(cell, 1);
    }

    /// Makes a cell dead.
    pub fn remove(&mut self, cell: impl Into<Point>) {
        self.removed.insert(cell.into());
    }

    /// The cells as the changes have left them.
    pub fn finish(mut self) -> CellSet {
        self.squares.add(&std::mem::take(&mut self.strips));
        let mut cells = self.squares.finish();
        if !self.long_runs.is_empty() {
            let long_runs = long_runs::build(&self.long_runs);
            cells = if cells.is_empty() { long_runs } else { cells.union(&long_runs) };
        }
        if let Some(start) = self.start {
            cells = start.union(&cells);
        }
        if !self.removed.is_empty() {
            cells = cells.difference(&CellSet::from(&self.removed));
        }
        cells
    }

    /// Adds up to 64 cells: bit i is the cell i to the right of `start`. Here and below, every
    /// live cell must be within the range of `i64`.
    #[inline]
    pub(crate) fn add_bits(&mut self, start: Point, bits: u64) {
        let shifted = u128::from(bits) << (start.x & 63);
        for (i, word) in [shifted as u64, (shifted >> 64) as u64].into_iter().enumerate() {
            if word != 0 {
                self.strip(start, i)[(start.y & 7) as usize] |= word;
            }
        }
    }

    /// As [`add_bits`](Self::add_bits), where `start.x` is a multiple of 64.
    #[inline(always)]
    pub(crate) fn add_word(&mut self, start: Point, bits: u64) {
        if bits != 0 {
            self.strip(start, 0)[(start.y & 7) as usize] |= bits;
        }
    }

    /// Adds eight rows of up to 64 cells. `start.y` must be a multiple of 8.
    pub(crate) fn add_rows(&mut self, start: Point, rows: Strip) {
        let shifted = rows.map(|row| u128::from(row) << (start.x & 63));
        for i in 0..2 {
            let words = shifted.map(|row| (row >> (64 * i)) as u64);
            if words != [0; 8] {
                self.strip(start, i).iter_mut().zip(words).for_each(|(row, word)| *row |= word);
            }
        }
    }

    pub(crate) fn add_run(&mut self, run: Run) {
        if run.length >= LONG_RUN {
            let is_alike = |last: &Run| (last.start.x, last.length) == (run.start.x, run.length);
            let is_vast = run.length > VAST_RUN && !self.long_runs.last().is_some_and(is_alike);
            self.vast_runs += usize::from(is_vast);
            return self.long_runs.push(run);
        }
        for done in (0..run.length).step_by(64) {
            let start = Point::new(run.start.x + done as i64, run.start.y);
            self.add_bits(start, !0 >> (64 - (run.length - done).min(64)));
        }
    }

    /// How many runs are longer than [`VAST_RUN`], apart from those that only repeat the last.
    pub(crate) fn vast_runs(&self) -> usize {
        self.vast_runs
    }

    /// The strip that holds `cell`, or the one `skip` further right.
    #[inline(always)]
    fn strip(&mut self, cell: Point, skip: usize) -> &mut Strip {
        let corner = Point::new((cell.x & !63) + 64 * skip as i64, cell.y & !7);
        let slot = &mut self.recent[((corner.x >> 4) + (corner.y >> 3 & 3)) as usize % RECENT];
        if self.strips.get(*slot as usize).is_none_or(|(at, _)| *at != corner) {
            if self.strips.len() == MAX_STRIPS {
                self.squares.add(&self.strips);
                self.strips.clear();
            }
            *slot = self.strips.len() as u32;
            self.strips.push((corner, Strip::default()));
        }
        &mut self.strips[*slot as usize].1
    }
}

impl Default for CellSetBuilder {
    fn default() -> Self {
        Self::new()
    }
}

impl From<CellSet> for CellSetBuilder {
    fn from(cells: CellSet) -> Self {
        Self { start: Some(cells), ..Self::new() }
    }
}

impl<P: Into<Point>> Extend<P> for CellSetBuilder {
    fn extend<I: IntoIterator<Item = P>>(&mut self, cells: I) {
        cells.into_iter().for_each(|cell| self.insert(cell));
    }
}

impl fmt::Debug for CellSetBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CellSetBuilder").finish_non_exhaustive()
    }
}
