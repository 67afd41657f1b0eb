//! The population and bounds of each tile, remembered for as long as it sleeps.

use super::layout::{BANDS, Cells, FIRST_BAND, RIM, TileId};
use crate::engine::kernel::BAND;
use crate::engine::local::LocalBounds;
use crate::geometry::Point;

/// A sleeping tile goes through at most this many phases.
const PHASES: usize = RIM;

#[derive(Clone, Copy, Default)]
pub(super) struct Summary {
    pub(super) population: u16,
    /// The first and last live column and row, if there are any.
    columns: [u8; 2],
    rows: [u8; 2],
}

impl Summary {
    #[inline(always)]
    pub(super) fn of(cells: &Cells) -> Self {
        let rows = cells.0.as_flattened();
        let columns = rows.iter().fold(0, |any, row| any | row) >> RIM;
        if columns == 0 {
            return Self::default();
        }
        let (mut top, mut bottom) = (usize::MAX, 0);
        for (row, bands) in cells.0.iter().enumerate() {
            let occupied =
                (0..BANDS).fold(0u32, |all, band| all | u32::from(bands[band] != 0) << band);
            if occupied != 0 {
                let y = |band: u32| BAND * (band as usize - FIRST_BAND) + row;
                top = top.min(y(occupied.trailing_zeros()));
                bottom = bottom.max(y(occupied.ilog2()));
            }
        }
        Self {
            population: rows.iter().map(|row| row.count_ones()).sum::<u32>() as u16,
            columns: [columns.trailing_zeros() as u8, columns.ilog2() as u8],
            rows: [top as u8, bottom as u8],
        }
    }

    /// `corner` is the tile's top left cell.
    pub(super) fn bounds(&self, corner: Point) -> Option<LocalBounds> {
        let [left, right] = self.columns.map(|x| corner.x + i64::from(x));
        let [top, bottom] = self.rows.map(|y| corner.y + i64::from(y));
        (self.population > 0).then_some(LocalBounds { left, top, right, bottom })
    }
}

/// For each tile and phase. It stays empty until something is asked.
#[derive(Default)]
pub(super) struct Summaries(Vec<[Option<Summary>; PHASES]>);

impl Summaries {
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    /// To be called for every tile that wakes.
    pub(super) fn forget(&mut self, ids: impl Iterator<Item = TileId>) {
        let known = self.0.len();
        // The ids are in order, so the rest are past the end too.
        for id in ids.take_while(|&id| (id as usize) < known) {
            self.0[id as usize] = [None; PHASES];
        }
    }

    pub(super) fn get(
        &mut self,
        id: TileId,
        phase: usize,
        measure: impl FnOnce() -> Summary,
    ) -> Summary {
        if self.0.len() <= id as usize {
            self.0.resize(id as usize + 1, [None; PHASES]);
        }
        *self.0[id as usize][phase].get_or_insert_with(measure)
    }
}
