//! A 32x32 square of cells in four vectors.

use fearless_simd::prelude::*;
use fearless_simd::{u32x4, u32x8};

use super::Circuit;

/// Lane j of vector i is row 4j + i, and bit x of a row is column x.
///
/// So the rows above and below a vector are other whole vectors, and only the first and last
/// need their lanes moved. Each generation spoils one more cell all round the edge.
#[derive(Clone, Copy)]
pub(crate) struct Window<S: Simd>(pub(crate) [u32x8<S>; 4]);

/// Eight groups of four rows, paired as they best enter a window: group k beside group k + 4.
pub(crate) type Paired<S> = [u32x8<S>; 4];

impl<S: Simd> Window<S> {
    #[inline(always)]
    pub(crate) fn from_paired(groups: Paired<S>) -> Self {
        Self(transpose(groups))
    }

    #[inline(always)]
    pub(crate) fn to_paired(self) -> Paired<S> {
        transpose(self.0)
    }

    #[inline(always)]
    pub(crate) fn from_rows(simd: S, rows: &[u32; 32]) -> Self {
        Self::from_paired([
            pair(simd, &rows[0..], &rows[16..]),
            pair(simd, &rows[4..], &rows[20..]),
            pair(simd, &rows[8..], &rows[24..]),
            pair(simd, &rows[12..], &rows[28..]),
        ])
    }

    /// The window `generations` later, starting from an odd generation if `odd`.
    #[inline(always)]
    pub(crate) fn advance<C: Circuit>(
        mut self,
        circuits: &[C; 2],
        odd: bool,
        generations: usize,
    ) -> Self {
        for generation in 0..generations {
            self = circuits[(generation + usize::from(odd)) % 2].step(self);
        }
        self
    }

    #[inline(always)]
    pub(crate) fn and(self, Self([a, b, c, d]): Self) -> Self {
        Self([self.0[0] & a, self.0[1] & b, self.0[2] & c, self.0[3] & d])
    }

    #[inline(always)]
    pub(crate) fn or(self, Self([a, b, c, d]): Self) -> Self {
        Self([self.0[0] | a, self.0[1] | b, self.0[2] | c, self.0[3] | d])
    }
}

/// The first four rows of each slice, side by side.
#[inline(always)]
pub(crate) fn pair<S: Simd>(simd: S, low: &[u32], high: &[u32]) -> u32x8<S> {
    u32x4::from_slice(simd, &low[..4]).combine(u32x4::from_slice(simd, &high[..4]))
}

/// Transposes the 4x4 matrix in the low halves, and likewise the one in the high halves.
#[inline(always)]
fn transpose<S: Simd>([a, b, c, d]: [u32x8<S>; 4]) -> [u32x8<S>; 4] {
    let ((ac_low, ac_high), (bd_low, bd_high)) = (zip_halves(a, c), zip_halves(b, d));
    let ((first, second), (third, fourth)) =
        (zip_halves(ac_low, bd_low), zip_halves(ac_high, bd_high));
    [first, second, third, fourth]
}

#[inline(always)]
fn zip_halves<S: Simd>(a: u32x8<S>, b: u32x8<S>) -> (u32x8<S>, u32x8<S>) {
    let ((a0, a1), (b0, b1)) = (a.split(), b.split());
    (a0.zip_low(b0).combine(a1.zip_low(b1)), a0.zip_high(b0).combine(a1.zip_high(b1)))
}
