//! States in square tiles of bytes, each with the rectangle of it that may change next.

use hashbrown::HashMap;

use crate::cells::StatesBuilder;
use crate::engine::local::LocalBounds;
use crate::geometry::Point;
use crate::pattern::topology::Topology;

const MIN_SIDE: u32 = 64;
/// A tile is this many times the rule's range, so that not most of a window is rim.
const RANGES_A_SIDE: u32 = 8;
const MAX_SIDE: u32 = 2048;

struct Tile {
    corner: Point,
    /// Row by row. There are none until some cell leaves state 0.
    cells: Vec<u8>,
    awake: Option<LocalBounds>,
}

#[derive(Default)]
pub(super) struct Field {
    grid: Topology,
    /// A power of two.
    side: i64,
    tiles: Vec<Tile>,
    /// By corner.
    index: HashMap<Point, usize>,
    /// The tiles that have a part awake.
    awake: Vec<usize>,
    filled: usize,
    sweep_at: usize,
}

impl Field {
    pub(super) fn new(grid: Topology, range: u32) -> Self {
        let side = (RANGES_A_SIDE * range).clamp(MIN_SIDE, MAX_SIDE).next_power_of_two();
        Self { grid, side: side.into(), ..Self::default() }
    }

    pub(super) fn tile_bytes(&self) -> u64 {
        (self.side * self.side) as u64
    }

    pub(super) fn bytes(&self) -> u64 {
        const BOOKKEEPING: u64 = 256;
        self.filled as u64 * self.tile_bytes() + self.tiles.len() as u64 * BOOKKEEPING
    }

    /// The parts of a rectangle that are on the grid, each with the corner of its tile.
    #[inline]
    fn parts(&self, rectangle: LocalBounds) -> impl Iterator<Item = (Point, LocalBounds)> + use<> {
        let side = self.side;
        let LocalBounds { left, top, right, bottom } = rectangle.on_grid(&self.grid);
        let mut next = Point::new(left, top);
        std::iter::from_fn(move || {
            if left > right || next.y > bottom {
                return None;
            }
            let corner = Point::new(next.x & -side, next.y & -side);
            let part = LocalBounds {
                left: next.x,
                top: next.y,
                right: right.min(corner.x + side - 1),
                bottom: bottom.min(corner.y + side - 1),
            };
            next = if part.right < right {
                Point::new(part.right + 1, next.y)
            } else {
                Point::new(left, part.bottom + 1)
            };
            Some((corner, part))
        })
    }

    /// Gives `visit` each place in a rectangle at which cells of the grid are seen, and those cells.
    #[inline]
    fn for_each_seen(
        grid: Topology,
        rectangle: LocalBounds,
        mut visit: impl FnMut(Point, LocalBounds),
    ) {
        let LocalBounds { left, top, right, bottom } = rectangle;
        visit(Point::new(left, top), rectangle);
        if !grid.wraps() || rectangle.on_grid(&grid) == rectangle {
            return;
        }
        let is_twisted = !grid.twists().is_empty();
        for y in top..=bottom {
            let mut place = Point::new(left, y);
            while let Some(cell) = grid.resolve(place).filter(|_| place.x <= right) {
                let room = grid.width().map_or(i64::MAX, |width| i64::from(width) - cell.x);
                let length =
                    if is_twisted && cell != place { 1 } else { room.min(right + 1 - place.x) };
                if cell != place {
                    visit(
                        place,
                        LocalBounds { right: cell.x + length - 1, ..LocalBounds::around(cell) },
                    );
                }
                place.x += length;
            }
        }
    }

    fn tile_at(&mut self, corner: Point) -> usize {
        *self.index.entry(corner).or_insert_with(|| {
            self.tiles.push(Tile { corner, cells: Vec::new(), awake: None });
            self.tiles.len() - 1
        })
    }

    /// Copies the states that are seen in a rectangle over rows of zeros.
    pub(super) fn read(&self, rectangle: LocalBounds, rows: &mut [u8], stride: usize) {
        Self::for_each_seen(self.grid, rectangle, |place, seen| {
            for (corner, part) in self.parts(seen) {
                let tile = self.index.get(&corner).map(|&id| &self.tiles[id]);
                let Some(tile) = tile.filter(|tile| !tile.cells.is_empty()) else { continue };
                let x = place.x - rectangle.left + part.left - seen.left;
                let y = place.y - rectangle.top + part.top - seen.top;
                let from = &tile.cells[self.offset(corner, part)..];
                let to = &mut rows[y as usize * stride + x as usize..];
                copy_rows((from, self.side as usize), (to, stride), part.size());
            }
        });
    }

    /// Sets the states of a rectangle of the grid, from rows that follow each other.
    pub(super) fn write(&mut self, rectangle: LocalBounds, rows: &[u8]) {
        let [width, _] = rectangle.size();
        for (corner, part) in self.parts(rectangle) {
            let id = self.tile_at(corner);
            let offset = self.offset(corner, part);
            let cells = &mut self.tiles[id].cells;
            if cells.is_empty() {
                *cells = vec![0; (self.side * self.side) as usize];
                self.filled += 1;
            }
            let from = &rows[(part.top - rectangle.top) as usize * width
                + (part.left - rectangle.left) as usize..];
            copy_rows((from, width), (&mut cells[offset..], self.side as usize), part.size());
        }
    }

    fn offset(&self, corner: Point, part: LocalBounds) -> usize {
        ((part.top - corner.y) * self.side + part.left - corner.x) as usize
    }

    /// Wakes the cells that are seen in a rectangle.
    pub(super) fn wake(&mut self, rectangle: LocalBounds) {
        Self::for_each_seen(self.grid, rectangle, |_, seen| {
            for (corner, part) in self.parts(seen) {
                let id = self.tile_at(corner);
                let awake = &mut self.tiles[id].awake;
                if awake.is_none() {
                    self.awake.push(id);
                }
                *awake = Some(awake.map_or(part, |earlier| earlier.hull(part)));
            }
        });
    }

    pub(super) fn awake_tiles(&self) -> usize {
        self.awake.len()
    }

    pub(super) fn awake(&self) -> impl Iterator<Item = LocalBounds> {
        self.awake.iter().filter_map(|&id| self.tiles[id].awake)
    }

    /// Puts every tile to sleep. Now and then it drops those that are empty.
    pub(super) fn sleep(&mut self) {
        self.awake.drain(..).for_each(|id| self.tiles[id].awake = None);
        if self.tiles.len() >= self.sweep_at {
            self.tiles.retain(|tile| {
                tile.cells.as_chunks::<64>().0.iter().any(|states| *states != [0; 64])
            });
            self.index.clear();
            self.index.extend(self.tiles.iter().map(|tile| tile.corner).zip(0..));
            self.filled = self.tiles.len();
            self.sweep_at = 4 * self.tiles.len() + 16;
        }
    }

    /// Adds the states of the tiles that a rectangle touches.
    pub(super) fn export(&self, rectangle: &LocalBounds, builder: &mut StatesBuilder) {
        for Tile { corner, cells, .. } in &self.tiles {
            let far_corner =
                LocalBounds::around(Point::new(corner.x + self.side - 1, corner.y + self.side - 1));
            if rectangle.overlaps(&LocalBounds::around(*corner).hull(far_corner)) {
                for (row, y) in cells.chunks(self.side as usize).zip(corner.y..) {
                    builder.add_row(Point::new(corner.x, y), row);
                }
            }
        }
    }
}

/// Each side is some bytes and the distance from one of their rows to the next.
#[inline]
fn copy_rows(
    (from, from_stride): (&[u8], usize),
    (to, to_stride): (&mut [u8], usize),
    [width, height]: [usize; 2],
) {
    for y in 0..height {
        // A rim of one cell is common, and is not worth a call for each row.
        if width == 1 {
            to[y * to_stride] = from[y * from_stride];
        } else {
            to[y * to_stride..][..width].copy_from_slice(&from[y * from_stride..][..width]);
        }
    }
}
