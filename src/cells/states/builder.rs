//! Assembling [`States`] a piece of a row at a time.

use super::States;
use super::blocks::BLOCK_LEVEL;
use crate::cells::{CellSet, CellSetBuilder, Run};
use crate::geometry::Point;

/// The cells whose blocks fill a word.
const CELLS_A_WORD: usize = 16;
/// A 1 in each four bits of a word.
const EACH_CELL: u64 = 0x1111_1111_1111_1111;

/// No cell may be given twice, and coordinates must be below [`Self::MAX_COORDINATE`] in size.
#[derive(Default)]
pub(crate) struct StatesBuilder(CellSetBuilder);

impl StatesBuilder {
    pub(crate) const MAX_COORDINATE: u64 = 1 << 60;

    pub(crate) fn add_run(&mut self, Run { start, length }: Run, state: u8) {
        for done in (0..length).step_by(CELLS_A_WORD) {
            let cells = EACH_CELL >> (4 * (CELLS_A_WORD as u64).saturating_sub(length - done));
            let halves = [state & 0x0f, state >> 4].map(|half| cells * u64::from(half));
            self.add_halves(Point::new(start.x + done as i64, start.y), halves);
        }
    }

    /// Adds a state for each cell, rightwards from `start`.
    pub(crate) fn add_row(&mut self, start: Point, states: &[u8]) {
        for (states, x) in states.chunks(CELLS_A_WORD).zip((start.x..).step_by(CELLS_A_WORD)) {
            let halves = |shift: u8| {
                states
                    .iter()
                    .rev()
                    .fold(0, |word, state| word << 4 | u64::from(state >> shift & 0x0f))
            };
            self.add_halves(Point::new(x, start.y), [halves(0), halves(4)]);
        }
    }

    fn add_halves(&mut self, start: Point, halves: [u64; 2]) {
        for (bits, row) in halves.into_iter().zip(0..) {
            self.0
                .add_bits(Point::new(start.x << BLOCK_LEVEL, (start.y << BLOCK_LEVEL) + row), bits);
        }
    }

    pub(crate) fn into_blocks(self) -> CellSet {
        self.0.finish()
    }

    pub(crate) fn finish(self) -> States {
        States::from_blocks(self.into_blocks())
    }
}
