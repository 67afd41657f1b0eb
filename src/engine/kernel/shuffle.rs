//! Moving rows between their order in memory and the order that the kernel wants.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::{__m256i, _mm256_unpackhi_epi32, _mm256_unpacklo_epi32};

use fearless_simd::prelude::*;
use fearless_simd::{u32x4, u32x8};

/// The first four rows of each slice, side by side.
#[inline(always)]
pub(crate) fn pair<S: Simd>(simd: S, low: &[u32], high: &[u32]) -> u32x8<S> {
    u32x4::from_slice(simd, &low[..4]).combine(u32x4::from_slice(simd, &high[..4]))
}

/// Transposes the 4x4 matrix in the low halves, and likewise the one in the high halves.
#[inline(always)]
pub(crate) fn transpose<S: Simd>([a, b, c, d]: [u32x8<S>; 4]) -> [u32x8<S>; 4] {
    let ((ac_low, ac_high), (bd_low, bd_high)) = (zip_halves(a, c), zip_halves(b, d));
    let ((first, second), (third, fourth)) =
        (zip_halves(ac_low, bd_low), zip_halves(ac_high, bd_high));
    [first, second, third, fourth]
}

/// Interleaves the lanes of `a` and `b` within each half: their first two, then their last two.
#[inline(always)]
fn zip_halves<S: Simd>(a: u32x8<S>, b: u32x8<S>) -> (u32x8<S>, u32x8<S>) {
    // AVX2 does this in one instruction, which the compiler does not find in the portable form.
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = a.simd.level().as_avx2() {
        let (low, high) = unpack(avx2, a.into(), b.into());
        return (low.simd_into(a.simd), high.simd_into(a.simd));
    }
    let ((a0, a1), (b0, b1)) = (a.split(), b.split());
    (a0.zip_low(b0).combine(a1.zip_low(b1)), a0.zip_high(b0).combine(a1.zip_high(b1)))
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn unpack(_avx2: Avx2, a: __m256i, b: __m256i) -> (__m256i, __m256i) {
        (_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b))
    }
);
