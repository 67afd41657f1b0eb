//! The shape of a tile, and how its cells lie in memory.
//!
//! The rim is fixed by the kernel: it is one band high, and with the tile's own columns it fills a
//! row of 32 bits.

use crate::engine::kernel::BAND;
use crate::geometry::Point;

/// How far a window reaches beyond the cells that it advances, and so the most generations in a visit.
pub(super) const RIM: usize = BAND;
pub(super) const WIDTH: usize = u32::BITS as usize - 2 * RIM;
/// A tile's own bands, and one above and one below that stand for its neighbours' rims.
pub(super) const BANDS: usize = Bands::BITS as usize;
pub(super) const FIRST_BAND: usize = 1;
pub(super) const LAST_BAND: usize = BANDS - 2;
pub(super) const HEIGHT: usize = BAND * LAST_BAND;

/// The columns of a window that its tile owns; and those of them that its neighbours see.
pub(super) const OWN_COLUMNS: u32 = ((1 << WIDTH) - 1) << RIM;
pub(super) const WEST_COLUMNS: u32 = ((1 << RIM) - 1) << RIM;
pub(super) const EAST_COLUMNS: u32 = ((1 << RIM) - 1) << WIDTH;

/// A bit for each band of a tile.
pub(super) type Bands = u32;
pub(super) const OWN_BANDS: Bands = ((1 << LAST_BAND) - 1) << FIRST_BAND;
/// Those that the tiles above and below see.
pub(super) const END_BANDS: Bands = 1 << FIRST_BAND | 1 << LAST_BAND;

pub(super) type TileId = u32;
/// Stands in for every tile that does not exist. It is always empty and never visited.
pub(super) const VOID: TileId = 0;

/// The eight neighbours in reading order, so that the opposite of number i is number 7 - i.
pub(super) const DIRECTIONS: [(i64, i64); 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
pub(super) const BESIDE: [usize; 2] = [3, 4];
pub(super) const ABOVE_AND_BELOW: [usize; 6] = [0, 1, 2, 5, 6, 7];

/// Rows, dealt out as the kernel wants them: row i of band j is at `[i][j]`. A run of bands
/// starting anywhere is therefore four plain loads. In a tile, all but its own cells are zeros.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[repr(align(64))]
pub(super) struct Cells(pub(super) [[u32; BANDS]; BAND]);

impl Cells {
    pub(super) fn is_empty(&self) -> bool {
        self.0.as_flattened().iter().fold(0, |any, row| any | row) == 0
    }

    /// Row `y` of the tile's own, with its first column in bit 0.
    #[inline(always)]
    pub(super) fn row(&self, y: usize) -> u32 {
        self.0[y % BAND][FIRST_BAND + y / BAND] >> RIM
    }

    /// Adds an 8x8 leaf whose top left is at `x`, `y`: multiples of 8.
    #[inline(always)]
    pub(super) fn add_leaf(&mut self, x: usize, y: usize, leaf: u64) {
        for (row, bands) in self.0.iter_mut().enumerate() {
            // Rows `row` and `row + 4`, as two words side by side.
            let both = (leaf >> (8 * row) & 0xff_0000_00ff) << (RIM + x);
            let two = &mut bands[FIRST_BAND + y / BAND..][..2];
            let sum = both | u64::from(two[0]) | u64::from(two[1]) << 32;
            two.copy_from_slice(&[sum as u32, (sum >> 32) as u32]);
        }
    }

    /// Changes one cell, and says where that was.
    pub(super) fn flip(&mut self, x: usize, y: usize) -> Marks {
        let band = FIRST_BAND + y / BAND;
        let column = 1 << (RIM + x);
        self.0[y % BAND][band] ^= column;
        let if_in = |columns: u32| Bands::from(column & columns != 0) << band;
        Marks { west: if_in(WEST_COLUMNS), anywhere: 1 << band, east: if_in(EAST_COLUMNS) }
    }

    /// Where there are live cells.
    pub(super) fn marks(&self) -> Marks {
        let columns: [u32; BANDS] =
            std::array::from_fn(|band| self.0.iter().fold(0, |any, rows| any | rows[band]));
        if columns == [0; BANDS] {
            return Marks::default();
        }
        let bands_within = |mask: u32| {
            (0..BANDS).fold(0, |bands, band| bands | Bands::from(columns[band] & mask != 0) << band)
        };
        let [west, anywhere, east] = [WEST_COLUMNS, OWN_COLUMNS, EAST_COLUMNS].map(bands_within);
        Marks { west, anywhere, east }
    }
}

/// The bands of a tile in which something is so: anywhere, and within the rim of either side.
#[derive(Clone, Copy, Default)]
pub(super) struct Marks {
    pub(super) west: Bands,
    pub(super) anywhere: Bands,
    pub(super) east: Bands,
}

impl Marks {
    /// The bands within a rim of the marks: the tile's own, and each neighbour's.
    #[inline(always)]
    pub(super) fn reach(self) -> (Bands, [Bands; 8]) {
        let Self { west, anywhere, east } = self;
        let beside = |bands: Bands| with_adjacent(bands) & OWN_BANDS;
        let above = |bands: Bands| (bands >> FIRST_BAND & 1) << LAST_BAND;
        let below = |bands: Bands| (bands >> LAST_BAND & 1) << FIRST_BAND;
        let around = [
            above(west),
            above(anywhere),
            above(east),
            beside(west),
            beside(east),
            below(west),
            below(anywhere),
            below(east),
        ];
        (beside(anywhere), around)
    }
}

#[inline(always)]
pub(super) fn with_adjacent(bands: Bands) -> Bands {
    bands | bands << 1 | bands >> 1
}

/// The top left cell of the tile at `place`.
pub(super) fn corner_of(place: Point) -> Point {
    Point::new(place.x * WIDTH as i64, place.y * HEIGHT as i64)
}

/// The place of the tile that has a cell, and the cell's column and row in it.
pub(super) fn locate(cell: Point) -> (Point, usize, usize) {
    let (width, height) = (WIDTH as i64, HEIGHT as i64);
    let place = Point::new(cell.x.div_euclid(width), cell.y.div_euclid(height));
    (place, cell.x.rem_euclid(width) as usize, cell.y.rem_euclid(height) as usize)
}
