//! Vectors of rows: four, eight or sixteen to a vector.

use fearless_simd::prelude::*;
use fearless_simd::{u32x4, u32x8, u32x16};

#[cfg(target_arch = "x86_64")]
use super::avx512;

/// A vector with a row of 32 cells in each lane.
pub(crate) trait Rows<S: Simd>: SimdInt<S, Element = u32, Block = u32x4<S>> {
    /// Each lane takes the row of the lane before it. The first takes the last of `earlier`.
    fn lanes_before(self, earlier: Self) -> Self;

    /// Each lane takes the row of the lane after it. The last takes the first of `later`.
    #[inline(always)]
    fn lanes_after(self, later: Self) -> Self {
        self.slide::<1>(later)
    }

    /// Bit `4 * self + 2 * second + third` of `TABLE`, for every cell, if the CPU has an instruction
    /// for that.
    #[inline(always)]
    fn ternary<const TABLE: i32>(self, _second: Self, _third: Self) -> Option<Self> {
        None
    }

    /// For each byte, a bit of `table` in its bit 0, if the CPU has instructions for that. The byte's
    /// low six bits pick a byte of the table, and the low three of its fellow in `bits` a bit of that.
    #[inline(always)]
    fn look_up(self, _bits: Self, _table: &[u32; 16]) -> Option<Self> {
        None
    }

    /// The ones and the twos of the sum of three bits, for every cell.
    #[inline(always)]
    fn add_bits(self, second: Self, third: Self) -> [Self; 2] {
        const PARITY: i32 = 0b1001_0110;
        const MAJORITY: i32 = 0b1110_1000;
        match (self.ternary::<PARITY>(second, third), self.ternary::<MAJORITY>(second, third)) {
            (Some(ones), Some(twos)) => [ones, twos],
            _ => [self ^ second ^ third, (self & second) | ((self ^ second) & third)],
        }
    }

    /// A bit for each lane that is not all zeros.
    #[inline(always)]
    fn occupied_lanes(self) -> u32 {
        !(self.simd_eq(0).to_bitmask() as u32) & ((1 << Self::LEN) - 1)
    }
}

/// A vector of at least eight rows.
pub(crate) trait WideRows<S: Simd>: Rows<S> {
    /// Joins as many of two groups of eight lanes as fit.
    fn from_eights(eights: [u32x8<S>; 2]) -> Self;

    /// Group number `index` of eight lanes.
    fn eight(self, index: usize) -> u32x8<S>;
}

impl<S: Simd> Rows<S> for u32x4<S> {
    #[inline(always)]
    fn lanes_before(self, earlier: Self) -> Self {
        earlier.slide::<3>(self)
    }
}

impl<S: Simd> Rows<S> for u32x8<S> {
    #[inline(always)]
    fn lanes_before(self, earlier: Self) -> Self {
        earlier.slide::<7>(self)
    }

    #[inline(always)]
    #[cfg(target_arch = "x86_64")]
    fn ternary<const TABLE: i32>(self, second: Self, third: Self) -> Option<Self> {
        let cpu = self.simd.level().as_avx512()?;
        let bits = avx512::ternary_256::<TABLE>(cpu, self.into(), second.into(), third.into());
        Some(bits.simd_into(self.simd))
    }

    #[inline(always)]
    #[cfg(target_arch = "x86_64")]
    fn look_up(self, bits: Self, table: &[u32; 16]) -> Option<Self> {
        let cpu = self.simd.level().as_avx512()?;
        let table = u32x16::from_slice(self.simd, table);
        let places = bit_places(bits);
        let found = avx512::look_up_256(cpu, table.into(), self.into(), places.into());
        Some(found.simd_into(self.simd))
    }
}

impl<S: Simd> WideRows<S> for u32x8<S> {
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
    #[cfg(target_arch = "x86_64")]
    fn ternary<const TABLE: i32>(self, second: Self, third: Self) -> Option<Self> {
        let cpu = self.simd.level().as_avx512()?;
        let bits = avx512::ternary_512::<TABLE>(cpu, self.into(), second.into(), third.into());
        Some(bits.simd_into(self.simd))
    }

    #[inline(always)]
    #[cfg(target_arch = "x86_64")]
    fn look_up(self, bits: Self, table: &[u32; 16]) -> Option<Self> {
        let cpu = self.simd.level().as_avx512()?;
        let table = u32x16::from_slice(self.simd, table);
        let places = bit_places(bits);
        let found = avx512::look_up_512(cpu, table.into(), self.into(), places.into());
        Some(found.simd_into(self.simd))
    }
}

impl<S: Simd> WideRows<S> for u32x16<S> {
    #[inline(always)]
    fn from_eights([first, second]: [u32x8<S>; 2]) -> Self {
        first.combine(second)
    }

    #[inline(always)]
    fn eight(self, index: usize) -> u32x8<S> {
        if index == 0 { self.split().0 } else { self.split().1 }
    }
}

/// The bit of each byte that its low three bits name, counted from the start of its 64-bit word.
#[inline(always)]
#[cfg(target_arch = "x86_64")]
fn bit_places<S: Simd, V: Rows<S>>(bits: V) -> V {
    const BYTE_STARTS: [u32; 4] = [0x1810_0800, 0x3830_2820, 0x1810_0800, 0x3830_2820];
    (bits & 0x0707_0707) | V::block_splat(u32x4::from_slice(bits.token(), &BYTE_STARTS))
}
