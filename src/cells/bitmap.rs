//! Cells to and from arrays with a byte for each.

use super::{CellSet, CellSetBuilder, EMPTY, LEAF_LEVEL, NodeId, Quadtree, Tree};
use crate::geometry::{Bounds, Point};

const MAX_CELLS: u64 = 1 << 30;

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
        let mut bitmap = Bitmap::blank(rectangle)?;
        bitmap.paint(self);
        Ok(bitmap.bytes)
    }
}

/// A rectangle of the plane, with a byte for each cell. Points count from its top left, and what is
/// painted outside it is dropped.
pub(crate) struct Bitmap {
    pub(crate) rectangle: Bounds,
    pub(crate) bytes: Vec<u8>,
    width: i64,
    height: i64,
}

impl Bitmap {
    pub(crate) fn blank(rectangle: &Bounds) -> Result<Self, BitmapTooLarge> {
        let area = (&rectangle.width * &rectangle.height).to_u64();
        let area = area.filter(|&area| area <= MAX_CELLS).ok_or(BitmapTooLarge)?;
        let [width, height] = [&rectangle.width, &rectangle.height]
            .map(|side| side.to_u64().filter(|_| area > 0).unwrap_or(0) as i64);
        Ok(Self { rectangle: rectangle.clone(), bytes: vec![0; area as usize], width, height })
    }

    pub(crate) fn paint(&mut self, cells: &CellSet) {
        let Bounds { x, y, .. } = &self.rectangle;
        let inside = cells.clipped(&self.rectangle).translated(-x, -y);
        // A tree's square is never much larger than its cells, so this fits unless there are none.
        if let [Ok(x), Ok(y)] = inside.origin.each_ref().map(i64::try_from) {
            self.paint_node(&inside.tree, inside.tree.root, inside.tree.level, Point::new(x, y));
        }
    }

    fn paint_node(&mut self, tree: &Tree, node: NodeId, level: u32, corner: Point) {
        if node == EMPTY {
            return;
        }
        if level == LEAF_LEVEL {
            return self.paint_leaf(corner, tree.leaf(node));
        }
        let half = 1 << (level - 1);
        for (child, i) in tree.children(node).into_iter().zip(0..) {
            let corner = Point::new(corner.x + i % 2 * half, corner.y + i / 2 * half);
            self.paint_node(tree, child, level - 1, corner);
        }
    }

    pub(crate) fn paint_leaf(&mut self, corner: Point, leaf: u64) {
        for (row, y) in leaf.to_le_bytes().into_iter().zip(corner.y..) {
            self.paint_row(Point::new(corner.x, y), [row]);
        }
    }

    /// Eight cells for each byte, rightwards from `start`, the first in bit 0.
    #[inline]
    pub(crate) fn paint_row<const N: usize>(&mut self, start: Point, cells: [u8; N]) {
        if !(0..self.height).contains(&start.y) {
            return;
        }
        let row = &mut self.bytes[(start.y * self.width) as usize..][..self.width as usize];
        let from_start = usize::try_from(start.x).ok().and_then(|left| row.get_mut(left..));
        match from_start.and_then(|rest| rest.as_chunks_mut::<8>().0.first_chunk_mut::<N>()) {
            Some(groups) => {
                for (bytes, eight) in groups.iter_mut().zip(cells) {
                    *bytes =
                        (u64::from_le_bytes(*bytes) | SPREAD[usize::from(eight)]).to_le_bytes();
                }
            }
            None => paint_over_edge(row, start.x, &cells),
        }
    }
}

fn paint_over_edge(row: &mut [u8], left: i64, cells: &[u8]) {
    let inside = left.max(0)..(left + 8 * cells.len() as i64).min(row.len() as i64);
    for x in inside {
        let bit = (x - left) as usize;
        row[x as usize] |= cells[bit / 8] >> (bit % 8) & 1;
    }
}

/// For each byte, its bits as eight bytes.
const SPREAD: [u64; 256] = {
    let mut table = [0; 256];
    let mut byte = 1;
    while byte < 256 {
        table[byte] = table[byte >> 1] << 8 | (byte & 1) as u64;
        byte += 1;
    }
    table
};
