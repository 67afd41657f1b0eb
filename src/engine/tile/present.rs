//! The generation that the tile engine stands at, which can be a little ahead of its field.

use super::field::Field;
use super::layout::{Cells, HEIGHT, TileId, WIDTH, corner_of};
use super::measure::{Summaries, Summary};
use super::transfer;
use super::visit::{Pass, Preview, Visit};
use crate::cells::{Bitmap, CellSetBuilder, DensityGrid, TermSum};
use crate::engine::kernel::Kernel;
use crate::engine::local::LocalBounds;
use crate::geometry::Point;

pub(super) struct Present<'a> {
    pub(super) field: &'a Field,
    pub(super) kernel: &'a Kernel,
    /// The part of a pass by which the field lags.
    pub(super) lag: Pass,
}

impl Present<'_> {
    fn cells(&self, id: TileId) -> Cells {
        if self.lag.generations == 0 {
            return self.field.now[id as usize];
        }
        let visit = Visit { tiles: &self.field.tiles, now: &self.field.now, pass: self.lag };
        self.kernel.run(Preview { visit, id })
    }

    fn corner(&self, id: TileId) -> Point {
        corner_of(self.field.tiles[id as usize].place)
    }

    pub(super) fn summary(&self, id: TileId, phase: usize, summaries: &mut Summaries) -> Summary {
        summaries.get(id, phase, || {
            let cells = self.cells(id);
            // For the CPU's own instructions to count bits with.
            fearless_simd::dispatch!(self.kernel.level(), _simd => Summary::of(&cells))
        })
    }

    /// `phase` tells apart the states that a sleeping tile goes through, here and below.
    pub(super) fn population(&self, phase: usize, summaries: &mut Summaries) -> u64 {
        self.field.ids().map(|id| u64::from(self.summary(id, phase, summaries).population)).sum()
    }

    pub(super) fn bounds(&self, phase: usize, summaries: &mut Summaries) -> Option<LocalBounds> {
        let of_tile = |id| self.summary(id, phase, summaries).bounds(self.corner(id));
        self.field.ids().filter_map(of_tile).reduce(LocalBounds::hull)
    }

    fn touching(&self, rectangle: &LocalBounds) -> impl Iterator<Item = TileId> {
        self.field.ids().filter(|&id| {
            let Point { x, y } = self.corner(id);
            let (right, bottom) = (x + WIDTH as i64 - 1, y + HEIGHT as i64 - 1);
            rectangle.overlaps(&LocalBounds { left: x, top: y, right, bottom })
        })
    }

    /// Adds the cells of the tiles that a rectangle touches.
    pub(super) fn export(&self, rectangle: &LocalBounds, builder: &mut CellSetBuilder) {
        for id in self.touching(rectangle) {
            transfer::export(&self.cells(id), self.corner(id), builder);
        }
    }

    /// `rectangle` is where the bitmap lies.
    pub(super) fn paint(&self, rectangle: &LocalBounds, bitmap: &mut Bitmap) {
        for id in self.touching(rectangle) {
            transfer::paint(&self.cells(id), rectangle.offset_of(self.corner(id)), bitmap);
        }
    }

    /// `rectangle` is where the grid lies.
    pub(super) fn sample(&self, rectangle: &LocalBounds, grid: &mut DensityGrid) {
        for id in self.touching(rectangle) {
            let cells = self.cells(id);
            let Point { x, y: top } = rectangle.offset_of(self.corner(id));
            (0..HEIGHT)
                .for_each(|y| grid.add_row(Point::new(x, top + y as i64), cells.row(y).into()));
        }
    }

    pub(super) fn term_sum(&self) -> TermSum {
        self.field.ids().map(|id| transfer::term_sum(&self.cells(id), self.corner(id))).sum()
    }
}
