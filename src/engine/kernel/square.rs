//! Stepping one square of 32x32 cells.

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use super::circuit::Circuit;
use super::rows::Rows;
use super::window::{BAND, step};
use super::{Job, Kernel};

/// Rows from the top, each with its first column in bit 0.
pub(crate) type Square = [u32; 32];

impl Kernel {
    /// The square at each of the next four generations. Each is spoilt one cell further in.
    pub(crate) fn next_four(&self, square: &Square, parity: usize) -> [Square; 4] {
        let mut later = [Square::default(); 4];
        self.successors(square, parity, &mut later);
        later
    }

    /// Sets each of `later` to the generation after the one before it.
    pub(crate) fn successors(&self, square: &Square, parity: usize, later: &mut [Square]) {
        self.run(Successors { square, parity, later });
    }
}

/// Joins sixteen 8x8 leaves, given as the quadrants of quadrants.
pub(crate) fn square_of(leaves: [[u64; 4]; 4]) -> Square {
    std::array::from_fn(|y| {
        let row_of = |column: usize| {
            let leaf = leaves[y / 16 * 2 + column / 2][y / 8 % 2 * 2 + column % 2];
            (leaf >> (8 * (y % 8))) as u8
        };
        u32::from_le_bytes([0, 1, 2, 3].map(row_of))
    })
}

struct Successors<'a> {
    square: &'a Square,
    parity: usize,
    later: &'a mut [Square],
}

impl Job for Successors<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd, V: Rows<S>, C: Circuit>(self, simd: S, circuits: &[C; 2]) {
        let mut window = [[u32x8::splat(simd, 0); BAND]];
        for (y, &row) in self.square.iter().enumerate() {
            window[0][y % BAND][y / BAND] = row;
        }
        for (done, square) in self.later.iter_mut().enumerate() {
            step(&mut window, &circuits[(self.parity + done) % 2]);
            for (y, row) in square.iter_mut().enumerate() {
                *row = window[0][y % BAND][y / BAND];
            }
        }
    }
}
