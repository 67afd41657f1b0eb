//! What a tile at the edge of a grid sees beyond that edge.
//!
//! Every grid that wraps is the plane folded up, so the part of a window that is outside the grid
//! is filled with the cells that lie there when it is unfolded. The kernel needs no other help.

use std::ops::Range;

use super::layout::{
    BANDS, Bands, Cells, FIRST_BAND, HEIGHT, RIM, TileId, VOID, WIDTH, corner_of, locate,
    with_adjacent,
};
use crate::cells::set_bits;
use crate::engine::kernel::BAND;
use crate::geometry::Point;
use crate::pattern::topology::Topology;

pub(super) struct Seam {
    /// The cells of the tile and its rim that are on the grid.
    pub(super) inside: Cells,
    /// The tiles that are seen across the edge. Each of them sees this one too.
    pub(super) partners: Vec<Partner>,
    sides: Vec<Side>,
    /// Whatever else is seen, from the top down.
    patches: Vec<SeamPatch>,
    /// Where each band's patches start.
    starts: [usize; BANDS + 1],
}

pub(super) struct Partner {
    pub(super) place: Point,
    pub(super) id: TileId,
    /// For each band here, the partner's bands that appear in it.
    shown: [Bands; BANDS],
    showing: Bands,
}

impl Partner {
    /// Its bands that can see a change in these bands of the tile.
    #[inline(always)]
    pub(super) fn bands_near(&self, changed: Bands) -> Bands {
        let near = set_bits((with_adjacent(changed) & self.showing).into());
        near.fold(0, |bands, band| bands | self.shown[band as usize % BANDS])
    }
}

/// Cells of a partner that appear in the rows that they have there, and so are copied in vectors.
struct Side {
    partner: usize,
    /// How far east they move.
    shift: i32,
    cells: Cells,
}

/// Some cells of one row of a partner, and where they appear.
struct SeamPatch {
    route: Route,
    cells: u32,
}

/// Rows count from the top of the rim.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Route {
    partner: u8,
    from_row: u8,
    to_row: u8,
    rotation: u8,
}

impl Seam {
    /// The seam of the tile at `place`, unless it and its rim lie wholly on the grid.
    pub(super) fn new(place: Point, topology: &Topology) -> Option<Box<Seam>> {
        let corner = corner_of(place);
        let cell = |x: usize, y: usize| {
            Point::new(corner.x + x as i64 - RIM as i64, corner.y + y as i64 - RIM as i64)
        };
        let last = cell(WIDTH + 2 * RIM - 1, HEIGHT + 2 * RIM - 1);
        if topology.contains(cell(0, 0)) && topology.contains(last) {
            return None;
        }
        // A tile that the edge cuts short sees less far: a rim's width from its last real cell.
        let columns =
            (0..WIDTH).filter(|&x| topology.contains(cell(RIM + x, RIM))).count() + 2 * RIM;
        let rows = (0..HEIGHT).filter(|&y| topology.contains(cell(RIM, RIM + y))).count() + 2 * RIM;
        let on_grid = (0..columns).filter(|&x| topology.contains(cell(x, RIM)));
        let columns_on_grid: u32 = on_grid.map(|x| 1 << x).sum();

        let mut seam = Seam {
            inside: Default::default(),
            partners: Default::default(),
            sides: Default::default(),
            patches: Default::default(),
            starts: [0; _],
        };
        for y in 0..rows {
            let inside = if topology.contains(cell(RIM, y)) { columns_on_grid } else { 0 };
            seam.inside.0[y % BAND][y / BAND] = inside;
            for x in set_bits(((1 << columns) - 1) & !u64::from(inside)) {
                if let Some(source) = topology.resolve(cell(x as usize, y)) {
                    seam.show(source, x as usize, y);
                }
            }
        }
        let band_of = |patch: &SeamPatch| usize::from(patch.route.to_row) / BAND;
        seam.starts =
            std::array::from_fn(|band| seam.patches.partition_point(|p| band_of(p) < band));
        Some(Box::new(seam))
    }

    /// Arranges for a cell of the grid to appear at a column and row.
    fn show(&mut self, source: Point, x: usize, y: usize) {
        let (place, source_x, source_y) = locate(source);
        let known = self.partners.iter().position(|partner| partner.place == place);
        let index = known.unwrap_or_else(|| {
            self.partners.push(Partner { place, id: VOID, shown: [0; _], showing: 0 });
            self.partners.len() - 1
        });
        self.partners[index].shown[y / BAND] |= 1 << (FIRST_BAND + source_y / BAND);
        self.partners[index].showing |= 1 << (y / BAND);

        let column = RIM + source_x;
        let shift = x as i32 - column as i32;
        if RIM + source_y == y {
            self.side(index, shift).cells.0[y % BAND][y / BAND] |= 1 << column;
            return;
        }
        let route = Route {
            partner: index as u8,
            from_row: (RIM + source_y) as u8,
            to_row: y as u8,
            rotation: shift.rem_euclid(u32::BITS as i32) as u8,
        };
        match self.patches.last_mut() {
            Some(patch) if patch.route == route => patch.cells |= 1 << column,
            _ => self.patches.push(SeamPatch { route, cells: 1 << column }),
        }
    }

    fn side(&mut self, partner: usize, shift: i32) -> &mut Side {
        let is_it = |side: &Side| (side.partner, side.shift) == (partner, shift);
        let index = self.sides.iter().position(is_it).unwrap_or_else(|| {
            self.sides.push(Side { partner, shift, cells: Cells::default() });
            self.sides.len() - 1
        });
        &mut self.sides[index]
    }

    /// Whether any cell of the grid is seen beyond its edge in these bands.
    #[inline(always)]
    pub(super) fn shows_any(&self, bands: &Range<usize>) -> bool {
        !self.sides.is_empty() || self.starts[bands.start] < self.starts[bands.end]
    }

    /// The cells that are off the grid, in at least these bands.
    pub(super) fn beyond(&self, now: &[Cells], bands: Range<usize>) -> Cells {
        let mut beyond = Cells::default();
        let cells_of = |partner: usize| &now[self.partners[partner].id as usize];
        for Side { partner, shift, cells } in &self.sides {
            let east = 0.max(*shift);
            let west = 0.max(-shift);
            let sources = cells_of(*partner).0.as_flattened().iter().zip(cells.0.as_flattened());
            for (row, (source, shown)) in beyond.0.as_flattened_mut().iter_mut().zip(sources) {
                *row |= (source & shown) << east >> west;
            }
        }
        for &SeamPatch { route, cells } in
            &self.patches[self.starts[bands.start]..self.starts[bands.end]]
        {
            let (from, to) = (usize::from(route.from_row), usize::from(route.to_row));
            let row = cells_of(route.partner.into()).0[from % BAND][from / BAND % BANDS] & cells;
            beyond.0[to % BAND][to / BAND % BANDS] |= row.rotate_left(route.rotation.into());
        }
        beyond
    }
}
