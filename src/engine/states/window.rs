//! A rectangle of states that is to be stepped, with the cells round it that it can see.

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::sums::SumSpace;
use crate::engine::kernel::{Kernel, Rows, VectorJob};
use crate::engine::local::LocalBounds;
use crate::geometry::Point;

/// Cells are stepped this many at a time, so each row has as many spare bytes at its end.
pub(super) const RUN: usize = 32;

/// It keeps its memory from one use to the next.
#[derive(Default)]
pub(in crate::engine) struct Window {
    /// The size of the part that is stepped, and the width of the rim round that.
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) rim: usize,
    /// The bytes from one row to the next, in both arrays.
    pub(super) stride: usize,
    /// From the top left of the rim.
    pub(super) now: Vec<u8>,
    /// From the top left of the part that is stepped.
    pub(super) next: Vec<u8>,
    /// Whether the generation is odd, and whether the first stepped cell's coordinates have an odd sum.
    pub(super) is_odd_time: bool,
    pub(super) is_odd_corner: bool,
    pub(super) sums: SumSpace,
}

impl Window {
    /// Gives it a size, with every cell in state 0.
    #[inline]
    pub(super) fn clear(&mut self, [width, height]: [usize; 2], rim: usize) {
        self.width = width;
        self.height = height;
        self.rim = rim;
        self.stride = (width + 2 * rim + RUN).next_multiple_of(16);
        let bytes = self.stride * (height + 2 * rim);
        self.now.clear();
        self.now.resize(bytes, 0);
        if self.next.len() < bytes {
            self.next.resize(bytes, 0);
        }
    }

    /// Keeps only a part of what is to be stepped, which is counted from its first cell.
    pub(super) fn crop(&mut self, part: LocalBounds) {
        [self.width, self.height] = part.size();
        self.now.drain(..part.top as usize * self.stride + part.left as usize);
        self.now.resize(self.stride * (self.height + 2 * self.rim), 0);
    }

    /// The bounds of the cells that the step has changed, counted from the first. Under a rule that
    /// `strobes`, a cell that outlasts one step may not outlast the other, so it counts too.
    pub(super) fn changes(&self, strobes: bool, kernel: &Kernel) -> Option<LocalBounds> {
        kernel.run_vectors(Differences {
            sides: [&self.now[self.rim * self.stride + self.rim..], &self.next],
            size: [self.width, self.height],
            stride: self.stride,
            counts_occupied: strobes,
        })
    }

    /// The bounds of the cells that are not in state 0, counted from the first that is stepped.
    pub(super) fn occupied(&self, kernel: &Kernel) -> Option<LocalBounds> {
        let from_rim = kernel.run_vectors(Differences {
            sides: [&self.now; 2],
            size: [self.width, self.height].map(|side| side + 2 * self.rim),
            stride: self.stride,
            counts_occupied: true,
        })?;
        Some(from_rim.moved(Point::new(-(self.rim as i64), -(self.rim as i64))))
    }

    /// The rows that some cells will have next.
    pub(super) fn next_rows(&self, cells: LocalBounds) -> impl Iterator<Item = &[u8]> {
        let [width, height] = cells.size();
        let first = cells.top as usize * self.stride + cells.left as usize;
        (0..height).map(move |y| &self.next[first + y * self.stride..][..width])
    }

    /// Steps some rows and columns, a cell at a time, under a rule of range 1.
    #[inline(always)]
    pub(super) fn step_cells(
        &mut self,
        [left, top]: [usize; 2],
        size: [usize; 2],
        next: impl Fn(&[u8; 9]) -> u8,
    ) {
        for y in top..top + size[1] {
            for x in left..left + size[0] {
                let mut block = [0; 9];
                for (row, cells) in block.chunks_mut(3).enumerate() {
                    cells.copy_from_slice(&self.now[(y + row) * self.stride + x..][..3]);
                }
                self.next[y * self.stride + x] = if block == [0; 9] { 0 } else { next(&block) };
            }
        }
    }
}

/// Finds the bounds of the cells that differ between two rectangles of states.
struct Differences<'a> {
    sides: [&'a [u8]; 2],
    size: [usize; 2],
    stride: usize,
    /// Whether cells count that are alike, but not in state 0.
    counts_occupied: bool,
}

impl VectorJob for Differences<'_> {
    type Output = Option<LocalBounds>;

    #[inline(always)]
    fn run<S: Simd, V: Rows<S>>(self, simd: S) -> Self::Output {
        let Self { sides: [first, second], size: [width, height], stride, counts_occupied } = self;
        let kept = u8x32::splat(simd, if counts_occupied { u8::MAX } else { 0 });
        let mut bounds: Option<LocalBounds> = None;
        for left in (0..width).step_by(RUN) {
            let within = u32::MAX >> (left + RUN).saturating_sub(width);
            let mut columns = 0;
            let mut top = i64::MAX;
            let mut bottom = 0;
            for y in 0..height {
                let first = u8x32::from_slice(simd, &first[y * stride + left..][..RUN]);
                let second = u8x32::from_slice(simd, &second[y * stride + left..][..RUN]);
                let alike = ((first ^ second) | (second & kept)).simd_eq(0).to_bitmask() as u32;
                if !alike & within != 0 {
                    top = top.min(y as i64);
                    bottom = y as i64;
                }
                columns |= !alike & within;
            }
            if columns != 0 {
                let [left, right] = [columns.trailing_zeros(), columns.ilog2()]
                    .map(|column| left as i64 + i64::from(column));
                let part = LocalBounds { left, top, right, bottom };
                bounds = Some(bounds.map_or(part, |earlier| earlier.hull(part)));
            }
        }
        bounds
    }
}
