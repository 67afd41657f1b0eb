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

    /// The ones and the twos of the sum of three bits, for every cell.
    fn add_bits(self, second: Self, third: Self) -> [Self; 2];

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
    fn add_bits(self, second: Self, third: Self) -> [Self; 2] {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx512) = self.simd.level().as_avx512() {
            let [ones, twos] = ternary::add_256(avx512, self.into(), second.into(), third.into());
            return [ones.simd_into(self.simd), twos.simd_into(self.simd)];
        }
        add_by_halves(self, second, third)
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
    fn add_bits(self, second: Self, third: Self) -> [Self; 2] {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx512) = self.simd.level().as_avx512() {
            let [ones, twos] = ternary::add_512(avx512, self.into(), second.into(), third.into());
            return [ones.simd_into(self.simd), twos.simd_into(self.simd)];
        }
        add_by_halves(self, second, third)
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

#[inline(always)]
fn add_by_halves<S: Simd, V: Rows<S>>(a: V, b: V, c: V) -> [V; 2] {
    [a ^ b ^ c, (a & b) | ((a ^ b) & c)]
}

/// AVX-512 does any function of three bits in one instruction, but the compiler misses these two.
#[cfg(target_arch = "x86_64")]
mod ternary {
    use std::arch::x86_64::{
        __m256i, __m512i, _mm256_ternarylogic_epi32, _mm512_ternarylogic_epi32,
    };

    // Truth tables.
    const PARITY: i32 = 0b1001_0110;
    const MAJORITY: i32 = 0b1110_1000;

    fearless_simd::kernel!(
        #[inline(always)]
        pub(super) fn add_256(_cpu: Avx512, a: __m256i, b: __m256i, c: __m256i) -> [__m256i; 2] {
            let ones = _mm256_ternarylogic_epi32::<PARITY>(a, b, c);
            [ones, _mm256_ternarylogic_epi32::<MAJORITY>(a, b, c)]
        }
    );

    fearless_simd::kernel!(
        #[inline(always)]
        pub(super) fn add_512(_cpu: Avx512, a: __m512i, b: __m512i, c: __m512i) -> [__m512i; 2] {
            let ones = _mm512_ternarylogic_epi32::<PARITY>(a, b, c);
            [ones, _mm512_ternarylogic_epi32::<MAJORITY>(a, b, c)]
        }
    );
}
