//! The cells of a small field, and sets of its bands.

use crate::cells::set_bits;
use crate::engine::kernel::BAND;
use crate::engine::local::LocalBounds;
use crate::geometry::Point;

pub(super) const STRIPS: usize = 32;
pub(super) const BANDS: usize = 128;
/// A strip's own columns are bits 4 to 27 of each row, where they lie in a window.
pub(super) const WIDTH: usize = 24;
pub(super) const RIM: usize = 4;
pub(super) const OWN: u32 = ((1 << WIDTH) - 1) << RIM;
/// Rows are copied this many at a time, so there is room past the last.
pub(super) const CHUNK: usize = 16;
/// The column and row of cell (0, 0). A 16x16 soup and its first changes then fit one strip.
const ORIGIN: [i64; 2] = [(STRIPS / 2 * WIDTH + RIM) as i64, (BANDS / 2 * BAND) as i64];
/// Nothing may wake this near an edge, so that whatever is read round a live cell is on the board.
const EDGE_STRIPS: u32 = 3 << (STRIPS - 2) | 3;
const EDGE_BANDS: u128 = 7 << (BANDS - 3) | 7;

/// From a table, so that the compiler does not turn a product back into a shift.
static POWERS_OF_TWO: [u128; BANDS] = {
    let mut powers = [0; BANDS];
    let mut band = 0;
    while band < BANDS {
        (powers[band], band) = (1 << band, band + 1);
    }
    powers
};

/// 8x8 cells, with (x, y) in bit 8y + x.
pub(crate) type Leaf = u64;

/// Row 4j + i of a strip is `[i][j]`, which is the kernel's own order.
pub(super) type Strip = [[u32; BANDS + CHUNK]; BAND];

pub(super) struct Board(pub(super) Box<[Strip; STRIPS]>);

impl Default for Board {
    fn default() -> Self {
        Self(Box::new([[[0; BANDS + CHUNK]; BAND]; STRIPS]))
    }
}

/// A cell's strip, its column there, and its row.
fn locate(cell: Point) -> (usize, usize, usize) {
    let (column, row) = ((cell.x + ORIGIN[0]) as usize, (cell.y + ORIGIN[1]) as usize);
    (column / WIDTH, column % WIDTH, row)
}

fn cell_at(strip: usize, bit: u32, row: usize) -> Point {
    Point::new((strip * WIDTH + bit as usize - RIM) as i64 - ORIGIN[0], row as i64 - ORIGIN[1])
}

impl Board {
    pub(super) fn clear(&mut self, used: &BandSet) {
        for (strip, bands) in used.strips() {
            let bands = bands.0.trailing_zeros() as usize..BANDS - bands.0.leading_zeros() as usize;
            self.0[strip].iter_mut().for_each(|rows| rows[bands.clone()].fill(0));
        }
    }

    /// Makes up to 24 cells of a row live.
    pub(super) fn add_row(&mut self, start: Point, cells: u64) {
        let (strip, column, row) = locate(start);
        for (strip, part) in self.0[strip..].iter_mut().zip(halves(cells << column)) {
            strip[row % BAND][row / BAND] |= part;
        }
    }

    #[inline]
    pub(super) fn leaf(&self, corner: Point) -> Leaf {
        let (strip, column, top) = locate(corner);
        let [west, east] = [&self.0[strip], &self.0[strip + 1]];
        let mut leaf = 0;
        for y in 0..8 {
            let i = (top + y) % BAND;
            let j = (top + y) / BAND % BANDS;
            let both = u64::from(west[i][j]) | u64::from(east[i][j]) << WIDTH;
            leaf |= (both >> (RIM + column) & 0xff) << (8 * y);
        }
        leaf
    }

    #[inline]
    pub(super) fn toggle(&mut self, corner: Point, cells: Leaf) {
        let (strip, column, top) = locate(corner);
        for y in 0..8 {
            let i = (top + y) % BAND;
            let j = (top + y) / BAND % BANDS;
            let [west, east] = halves((cells >> (8 * y) & 0xff) << column);
            self.0[strip][i][j] ^= west;
            self.0[strip + 1][i][j] ^= east;
        }
    }

    /// The first live cell of a band in any of these columns.
    #[inline]
    pub(super) fn first_in_band(&self, strip: usize, band: usize, columns: u32) -> Option<Point> {
        // Written out, since an array's `map` is not inlined here.
        let [a, b, c, d] = &self.0[strip];
        let rows = [a[band] & columns, b[band] & columns, c[band] & columns, d[band] & columns];
        let occupied = rows.iter().rev().fold(0u32, |bits, &row| bits << 1 | u32::from(row != 0));
        let first = occupied.trailing_zeros() as usize;
        Some(cell_at(strip, rows.get(first)?.trailing_zeros(), band * BAND + first))
    }

    /// Whether there is no live cell in a rectangle, or in the rest of the bands that it touches.
    pub(super) fn is_clear(&self, rectangle: &LocalBounds, used: &BandSet) -> bool {
        let (strips, bands) = covering(rectangle);
        set_bits((strips & used.strips).into()).all(|strip| {
            let (strip, left) = (strip as usize, cell_at(strip as usize, RIM as u32, 0).x);
            let from =
                |x: i64| u32::MAX << (x.saturating_sub(left).clamp(0, WIDTH as i64) + RIM as i64);
            let columns = from(rectangle.left) & !from(rectangle.right.saturating_add(1));
            let mut bands = Bands(bands & used.bands[strip]).each();
            bands.all(|band| {
                self.0[strip].iter().fold(0, |any, rows| any | rows[band]) & columns == 0
            })
        })
    }

    pub(super) fn cells<'a>(&'a self, used: &'a BandSet) -> impl Iterator<Item = Point> + 'a {
        used.strips().flat_map(move |(strip, bands)| {
            bands.each().flat_map(|band| band * BAND..(band + 1) * BAND).flat_map(move |row| {
                let cells = self.0[strip][row % BAND][row / BAND];
                set_bits(cells.into()).map(move |bit| cell_at(strip, bit, row))
            })
        })
    }
}

/// Cells that run on from a strip's first column, as rows of that strip and of the next.
fn halves(cells: u64) -> [u32; 2] {
    [cells, cells >> WIDTH].map(|part| (part as u32) << RIM & OWN)
}

/// A bit for each band of a strip.
#[derive(Clone, Copy)]
pub(super) struct Bands(pub(super) u128);

impl Bands {
    #[inline]
    pub(super) fn each(self) -> impl Iterator<Item = usize> {
        let rest = |bands: &u128| Some(bands & (bands - 1)).filter(|&rest| rest != 0);
        std::iter::successors(Some(self.0).filter(|&all| all != 0), rest)
            .map(|bands| bands.trailing_zeros() as usize)
    }
}

/// A set of bands.
#[derive(Clone, Default)]
pub(super) struct BandSet {
    /// A bit for each strip that has any.
    pub(super) strips: u32,
    pub(super) bands: [u128; STRIPS],
}

impl BandSet {
    #[inline(always)]
    pub(super) fn strips(&self) -> impl Iterator<Item = (usize, Bands)> + '_ {
        let strips = set_bits(self.strips.into()).map(|strip| strip as usize % STRIPS);
        strips.map(|strip| (strip, Bands(self.bands[strip])))
    }

    #[inline(always)]
    pub(super) fn mark(&mut self, strip: usize, bands: u128) {
        self.bands[strip % STRIPS] |= bands;
        self.strips |= u32::from(bands != 0) << (strip % STRIPS);
    }

    /// For a strip and those to its west and east, adds a band for each bit, from band `first`, with
    /// the bands next to them.
    #[inline(always)]
    pub(super) fn mark_around(&mut self, strip: usize, first: usize, bits: [u32; 3]) {
        // Three multiplications are quicker than three shifts of 128 bits.
        let west = strip.clamp(1, STRIPS - 2) - 1;
        let place = POWERS_OF_TWO[first.wrapping_sub(1) % BANDS];
        let mut strips = 0;
        for (side, bits) in bits.into_iter().enumerate() {
            self.bands[west + side] |= place.wrapping_mul((bits | bits << 1 | bits << 2).into());
            strips |= u32::from(bits != 0) << side;
        }
        self.strips |= strips << west;
    }

    /// Adds the bands that a rectangle touches.
    pub(super) fn add(&mut self, rectangle: &LocalBounds) {
        let (strips, bands) = covering(rectangle);
        set_bits(strips.into()).for_each(|strip| self.mark(strip as usize, bands));
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        set_bits(self.strips.into()).for_each(|strip| self.bands[strip as usize % STRIPS] = 0);
        self.strips = 0;
    }

    pub(super) fn touches(&self, rectangle: &LocalBounds) -> bool {
        let (strips, bands) = covering(rectangle);
        self.strips().any(|(strip, own)| strips >> strip & 1 == 1 && own.0 & bands != 0)
    }

    pub(super) fn touches_edge(&self) -> bool {
        is_at_edge(self.strips, self.strips().fold(0, |all, (_, bands)| all | bands.0))
    }
}

#[inline(always)]
pub(super) fn is_at_edge(strips: u32, bands: u128) -> bool {
    strips & EDGE_STRIPS != 0 || bands & EDGE_BANDS != 0
}

/// The strips and the bands that a rectangle touches, as bits. It may reach any distance.
fn covering(rectangle: &LocalBounds) -> (u32, u128) {
    let span = |first: i64, last: i64, origin: i64, size: usize| {
        let place = |at: i64| at.saturating_add(origin).div_euclid(size as i64);
        let from = |place: i64| u128::MAX.checked_shl(place.clamp(0, 128) as u32).unwrap_or(0);
        from(place(first)) & !from(place(last) + 1)
    };
    let strips = span(rectangle.left, rectangle.right, ORIGIN[0], WIDTH);
    (strips as u32, span(rectangle.top, rectangle.bottom, ORIGIN[1], BAND))
}

pub(super) fn rectangle(corner: Point, width: i64, height: i64) -> LocalBounds {
    let Point { x, y } = corner;
    LocalBounds { left: x, top: y, right: x + width - 1, bottom: y + height - 1 }
}

/// The cells that `seed` is joined to by steps of up to `reach` across and down.
#[inline]
pub(super) fn fill(seed: Leaf, cells: Leaf, reach: usize) -> Leaf {
    const FIRST_COLUMN: Leaf = 0x0101_0101_0101_0101;
    let spread = |leaf: Leaf| {
        let wide = leaf | (leaf << 1 & !FIRST_COLUMN) | (leaf & !FIRST_COLUMN) >> 1;
        wide | wide << 8 | wide >> 8
    };
    let grow = |leaf: Leaf| (0..reach).fold(leaf, |leaf, _| spread(leaf)) & cells;
    // Most objects are filled in three steps, which are not worth a branch each.
    let mut filled = grow(grow(grow(seed)));
    while grow(filled) != filled {
        filled = grow(filled);
    }
    filled
}
