//! Cells to and from arrays with a byte for each.

use super::{CellSet, CellSetBuilder, Run};
use crate::geometry::{Bounds, Point};

const MOST_CELLS: u64 = 1 << 30;

/// A rectangle has too many cells to give each a byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the bitmap is too large: the limit is 2^30 cells")]
#[non_exhaustive]
pub struct BitmapTooLarge;

impl CellSet {
    /// The cells of rows of bytes, from (0, 0). Any byte but 0 is live.
    ///
    /// ```
    /// use life_sparse::{CellSet, Point};
    ///
    /// let cells = CellSet::from_bitmap([0, 0, 255, 1, 0, 0].chunks(3));
    /// assert_eq!(cells, [Point::new(2, 0), Point::new(0, 1)].into_iter().collect());
    /// ```
    pub fn from_bitmap(rows: impl IntoIterator<Item = impl AsRef<[u8]>>) -> CellSet {
        let mut builder = CellSetBuilder::new();
        for (row, y) in rows.into_iter().zip(0..) {
            for (bytes, x) in row.as_ref().chunks(64).zip((0..).step_by(64)) {
                let bits =
                    bytes.iter().rev().fold(0, |bits, &byte| bits << 1 | u64::from(byte != 0));
                builder.add_bits(Point::new(x, y), bits);
            }
        }
        builder.finish()
    }

    /// A 0 or 1 for each cell of a rectangle, row by row.
    ///
    /// ```
    /// use life_sparse::{Bounds, CellSet};
    ///
    /// let cells: CellSet = [(5, 5), (6, 6), (90, 90)].into_iter().collect();
    /// assert_eq!(cells.to_bitmap(&Bounds::new(5, 5, 3, 2))?, [1, 0, 0, 0, 1, 0]);
    /// # Ok::<(), life_sparse::BitmapTooLarge>(())
    /// ```
    pub fn to_bitmap(&self, rectangle: &Bounds) -> Result<Vec<u8>, BitmapTooLarge> {
        let area = (&rectangle.width * &rectangle.height).to_u64();
        let area = area.filter(|&area| area <= MOST_CELLS).ok_or(BitmapTooLarge)?;
        let width = rectangle.width.to_u64().unwrap_or(0) as i64;
        let mut bytes = vec![0; area as usize];
        let inside = self.clipped(rectangle).translated(-&rectangle.x, -&rectangle.y);
        for Run { start, length } in inside.runs().map_err(|_| BitmapTooLarge)? {
            bytes[(start.y * width + start.x) as usize..][..length as usize].fill(1);
        }
        Ok(bytes)
    }
}
