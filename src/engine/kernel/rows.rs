//! Vectors of rows, eight or sixteen to a vector.

use fearless_simd::prelude::*;
use fearless_simd::{u32x4, u32x8, u32x16};

/// A vector with a row of 32 cells in each lane.
pub(crate) trait Rows<S: Simd>: SimdInt<S, Element = u32, Block = u32x4<S>> {
    /// Each lane takes the row of the lane before it. The first takes the last of `earlier`.
    fn lanes_before(self, earlier: Self) -> Self;

    /// Each lane takes the row of the lane after it. The last takes the first of `later`.
    #[inline(always)]
    fn lanes_after(self, later: Self) -> Self {
        self.slide::<1>(later)
    }

    /// Joins as many of two groups of eight lanes as fit.
    fn from_eights(eights: [u32x8<S>; 2]) -> Self;

    /// Group number `index` of eight lanes.
    fn eight(self, index: usize) -> u32x8<S>;

    /// A bit for each lane that is not all zeros.
    #[inline(always)]
    fn occupied_lanes(self) -> u32 {
        !(self.simd_eq(0).to_bitmask() as u32) & ((1 << Self::LEN) - 1)
    }
}

impl<S: Simd> Rows<S> for u32x8<S> {
    #[inline(always)]
    fn lanes_before(self, earlier: Self) -> Self {
        earlier.slide::<7>(self)
    }

    #[inline(always)]
    fn from_eights([first, _]: [u32x8<S>; 2]) -> Self {
        first
    }

    #[inline(always)]
    fn eight(self, _index: usize) -> u32x8<S> {
        self
    }
}

impl<S: Simd> Rows<S> for u32x16<S> {
    #[inline(always)]
    fn lanes_before(self, earlier: Self) -> Self {
        earlier.slide::<15>(self)
    }

    #[inline(always)]
    fn from_eights([first, second]: [u32x8<S>; 2]) -> Self {
        first.combine(second)
    }

    #[inline(always)]
    fn eight(self, index: usize) -> u32x8<S> {
        if index == 0 { self.split().0 } else { self.split().1 }
    }
}
