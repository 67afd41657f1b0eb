//! A rectangle of states that is to be stepped, with the cells round it that it can see.

use crate::engine::local::LocalBounds;
use crate::geometry::Point;

/// Vectors are read and written past the end of each row, and of the last.
const SPARE_BYTES: usize = 32;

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
    /// Working space for running sums.
    pub(super) sums: Vec<i32>,
}

impl Window {
    /// Gives it a size, with every cell in state 0.
    #[inline]
    pub(super) fn clear(&mut self, [width, height]: [usize; 2], rim: usize) {
        self.width = width;
        self.height = height;
        self.rim = rim;
        self.stride = width + 2 * rim + SPARE_BYTES;
        let bytes = self.stride * (height + 2 * rim);
        self.now.clear();
        self.now.resize(bytes, 0);
        if self.next.len() < bytes {
            self.next.resize(bytes, 0);
        }
    }

    /// The bounds of the cells that are not in state 0, or a little more, counted from the first cell
    /// that is stepped.
    pub(super) fn occupied(&self) -> Option<LocalBounds> {
        const GROUP: usize = 16;
        let is_occupied = |group: &[u8; GROUP]| *group != [0; GROUP];
        let of_row = |(row, y): (&[u8], i64)| {
            let (groups, _) = row.as_chunks();
            let [first, last] =
                [groups.iter().position(is_occupied)?, groups.iter().rposition(is_occupied)?];
            Some(LocalBounds {
                left: (GROUP * first) as i64,
                right: (GROUP * (last + 1) - 1) as i64,
                top: y,
                bottom: y,
            })
        };
        let all =
            self.now.chunks(self.stride).zip(0..).filter_map(of_row).reduce(LocalBounds::hull)?;
        Some(all.moved(Point::new(-(self.rim as i64), -(self.rim as i64))))
    }

    /// A row of the part that is stepped, as it is and as it will be.
    #[inline]
    pub(super) fn row(&self, y: usize) -> [&[u8]; 2] {
        let now = &self.now[(y + self.rim) * self.stride + self.rim..];
        [&now[..self.width], &self.next[y * self.stride..][..self.width]]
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
