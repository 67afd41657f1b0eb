//! Advancing some bands of one tile: the tile engine's inner loop.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{u32x4, u32x8};

use super::field::Tile;
use super::layout::{
    BANDS, Bands, Cells, EAST_COLUMNS, FIRST_BAND, LAST_BAND, Marks, OWN_COLUMNS, TileId,
    WEST_COLUMNS, WIDTH,
};
use crate::engine::kernel::{self, BAND, Circuit, Job, Rows, Slab};
use crate::engine::prefetch::{Cache, prefetch};

/// The fewest bands in a window, and the most slabs.
const SHORTEST: usize = 8;
const TALLEST: usize = BANDS / SHORTEST;

/// All ones from the middle of this on. A slice of it masks off any number of first lanes.
const RAMP: [u32; 2 * BANDS] = {
    let mut ramp = [0; 2 * BANDS];
    let mut lane = BANDS;
    while lane < 2 * BANDS {
        (ramp[lane], lane) = (!0, lane + 1);
    }
    ramp
};

/// What a pass does.
#[derive(Clone, Copy)]
pub(super) struct Pass {
    pub(super) generations: usize,
    pub(super) parity: usize,
    /// Whether the edges of the grid are walls.
    pub(super) has_walls: bool,
    /// Whether a change is a difference from two passes ago, and not from one.
    pub(super) looks_two_back: bool,
}

/// What is the same for every visit of a pass.
#[derive(Clone, Copy)]
pub(super) struct Visit<'a> {
    pub(super) tiles: &'a [Tile],
    pub(super) now: &'a [Cells],
    pub(super) pass: Pass,
}

impl Visit<'_> {
    /// Advances at least the `awake` bands into `next`, in as few and as short windows as cover
    /// them. Returns where they changed, and adds the windows' bands to `total`.
    #[inline(always)]
    pub(super) fn advance<S: Simd, V: Rows<S>, C: Circuit>(
        &self,
        (simd, circuits): (S, &[C; 2]),
        id: TileId,
        mut awake: Bands,
        next: &mut Cells,
        total: &mut usize,
    ) -> Marks {
        let mut changes = Marks::default();
        while awake != 0 {
            let top = awake.trailing_zeros() as usize - 1;
            let bands = window_bands(awake >> top, V::LEN);
            let top = top.min(BANDS - bands);
            if const { is_short_of_registers::<S>() } {
                self.run_tall::<S, V, C>(
                    (simd, circuits),
                    id,
                    top..top + bands,
                    next,
                    &mut changes,
                );
            } else if bands < V::LEN {
                let window = &mut [[u32x8::splat(simd, 0); BAND]];
                self.run(window, circuits, id, top, next, &mut changes);
            } else if bands == V::LEN {
                self.run(&mut [[V::splat(simd, 0); BAND]], circuits, id, top, next, &mut changes);
            } else if 2 * V::LEN == BANDS {
                self.run(&mut [[V::splat(simd, 0); BAND]; 2], circuits, id, 0, next, &mut changes);
            } else {
                self.run_tall::<S, V, C>(
                    (simd, circuits),
                    id,
                    top..top + bands,
                    next,
                    &mut changes,
                );
            }
            awake &= !0 << (top + bands - 1);
            *total += bands;
        }
        changes
    }

    /// Prefetches most of what a visit will read and write.
    #[inline(always)]
    pub(super) fn prefetch(&self, id: TileId, awake: Bands, next: &Cells) {
        let [_, _, _, w, e, ..] = self.tiles[id as usize].around;
        let [west, own, east] = [w, id, e].map(|id| &self.now[id as usize]);
        let first = (awake >> 1).trailing_zeros() as usize;
        let last = (awake | 1).ilog2() as usize + 1;
        for cells in [west, own, east, next] {
            for row in &cells.0 {
                prefetch(row, first, Cache::First);
                prefetch(row, last, Cache::First);
            }
        }
    }

    /// For a window that would not stay in registers. It is kept out of the pass's own loop.
    #[inline(never)]
    fn run_tall<S: Simd, V: Rows<S>, C: Circuit>(
        &self,
        (simd, circuits): (S, &[C; 2]),
        id: TileId,
        bands: Range<usize>,
        next: &mut Cells,
        changes: &mut Marks,
    ) {
        simd.vectorize(
            #[inline(always)]
            || {
                let top = bands.start;
                if const { is_short_of_registers::<S>() } {
                    let slab = [u32x4::splat(simd, 0); BAND];
                    if bands.len() == SHORTEST {
                        return self.run(&mut [slab; 2], circuits, id, top, next, changes);
                    }
                    let window = &mut [slab; BANDS / 4][..bands.len() / 4];
                    return self.run(window, circuits, id, top, next, changes);
                }
                let slab = [V::splat(simd, 0); BAND];
                let slabs = bands.len() / V::LEN;
                if !C::IS_SMALL || V::LEN > SHORTEST {
                    let window = &mut [slab; TALLEST][..slabs];
                    return self.run(window, circuits, id, top, next, changes);
                }
                // With its height known, a window's loops are unrolled.
                match slabs {
                    2 => self.run(&mut [slab; 2], circuits, id, top, next, changes),
                    3 => self.run(&mut [slab; 3], circuits, id, top, next, changes),
                    _ => self.run(&mut [slab; TALLEST], circuits, id, top, next, changes),
                }
            },
        );
    }

    /// Advances the window whose first band is `top`.
    #[inline(always)]
    fn run<S: Simd, V: Rows<S>, C: Circuit>(
        &self,
        window: &mut [Slab<V>],
        circuits: &[C; 2],
        id: TileId,
        top: usize,
        next: &mut Cells,
        changes: &mut Marks,
    ) {
        let tile = &self.tiles[id as usize];
        self.gather(window, tile, id, top);
        let mut inside = None;
        if let Some(seam) = &tile.seam {
            inside = Some(&seam.inside);
            let bands = top..top + window.len() * V::LEN;
            if seam.shows_any(&bands) {
                let beyond = seam.beyond(self.now, bands);
                overlay(window, &beyond, top, |rows, beyond| rows | beyond);
            }
        }
        for done in 0..self.pass.generations {
            kernel::step(window, &circuits[(self.pass.parity + done) % 2]);
            if let Some(inside) = inside
                && (self.pass.has_walls || done + 1 == self.pass.generations)
            {
                overlay(window, inside, top, |rows, inside| rows & inside);
            }
        }
        self.store(window, &self.now[id as usize], top, next, changes);
    }

    #[inline(always)]
    fn gather<S: Simd, V: Rows<S>>(
        &self,
        window: &mut [Slab<V>],
        tile: &Tile,
        id: TileId,
        top: usize,
    ) {
        let simd = window[0][0].token();
        let cells = |id: TileId| &self.now[id as usize];
        let [nw, n, ne, w, e, sw, s, se] = tile.around;
        let west = cells(w);
        let own = cells(id);
        let east = cells(e);
        for (index, slab) in window.iter_mut().enumerate() {
            let band = top + index * V::LEN;
            for (row, rows) in slab.iter_mut().enumerate() {
                *rows = load::<S, V>(simd, west, row, band) >> WIDTH as u32
                    | load::<S, V>(simd, own, row, band)
                    | load::<S, V>(simd, east, row, band) << WIDTH as u32;
            }
        }
        let last = window.len() - 1;
        if top == 0 {
            let first_lane = !from_lane::<S, V>(simd, 1);
            add_band(&mut window[0], first_lane, [cells(nw), cells(n), cells(ne)], LAST_BAND);
        }
        if top + window.len() * V::LEN == BANDS {
            let last_lane = from_lane(simd, V::LEN - 1);
            add_band(&mut window[last], last_lane, [cells(sw), cells(s), cells(se)], FIRST_BAND);
        }
    }

    /// Writes all but the window's rim to `next`, and notes what changed.
    #[inline(always)]
    fn store<S: Simd, V: Rows<S>>(
        &self,
        window: &[Slab<V>],
        now: &Cells,
        top: usize,
        next: &mut Cells,
        changes: &mut Marks,
    ) {
        let simd = window[0][0].token();
        for (index, slab) in window.iter().enumerate() {
            let band = top + index * V::LEN;
            let end = V::LEN - usize::from(index + 1 == window.len());
            let lanes =
                from_lane::<S, V>(simd, usize::from(index == 0)) & !from_lane::<S, V>(simd, end);
            let kept = lanes & OWN_COLUMNS;
            let mut differences = V::splat(simd, 0);
            for (row, &new) in slab.iter().enumerate() {
                let two_back: V = load(simd, next, row, band);
                let earlier =
                    if self.pass.looks_two_back { two_back } else { load(simd, now, row, band) };
                differences |= new ^ earlier;
                (two_back ^ ((two_back ^ new) & kept))
                    .store_slice(&mut next.0[row][band..][..V::LEN]);
            }
            differences &= kept;
            changes.west |= (differences & WEST_COLUMNS).occupied_lanes() << band;
            changes.anywhere |= differences.occupied_lanes() << band;
            changes.east |= (differences & EAST_COLUMNS).occupied_lanes() << band;
        }
    }
}

/// Whether eight lanes take two of only sixteen registers, so that four at a time are quicker.
const fn is_short_of_registers<S: Simd>() -> bool {
    S::u32s::LEN == 4 && !cfg!(target_arch = "aarch64")
}

/// The height of a window whose first band is bit 0 of `awake`. Its first and last bands are its
/// rim, so it ends at a band that is asleep.
#[inline(always)]
fn window_bands(awake: Bands, lanes: usize) -> usize {
    let needs_no_more_than_shortest = awake & !(!0 << lanes) < 1 << (SHORTEST - 1);
    if needs_no_more_than_shortest {
        return SHORTEST;
    }
    let mut bands = lanes;
    while bands < BANDS && awake >> (bands - 1) & 1 == 1 {
        bands += lanes;
    }
    bands
}

#[inline(always)]
fn load<S: Simd, V: Rows<S>>(simd: S, cells: &Cells, row: usize, band: usize) -> V {
    V::from_slice(simd, &cells.0[row][band..][..V::LEN])
}

/// All ones in lane `first` and those after it.
#[inline(always)]
fn from_lane<S: Simd, V: Rows<S>>(simd: S, first: usize) -> V {
    V::from_slice(simd, &RAMP[BANDS - first..][..V::LEN])
}

/// Puts one band of three tiles that lie side by side into one lane of a slab.
#[inline(always)]
fn add_band<S: Simd, V: Rows<S>>(slab: &mut Slab<V>, lane: V, tiles: [&Cells; 3], band: usize) {
    let [west, middle, east] = tiles;
    for (row, rows) in slab.iter_mut().enumerate() {
        *rows |=
            lane & (west.0[row][band] >> WIDTH | middle.0[row][band] | east.0[row][band] << WIDTH);
    }
}

#[inline(always)]
fn overlay<S: Simd, V: Rows<S>>(
    window: &mut [Slab<V>],
    cells: &Cells,
    top: usize,
    combine: impl Fn(V, V) -> V,
) {
    for (index, slab) in window.iter_mut().enumerate() {
        for (row, rows) in slab.iter_mut().enumerate() {
            *rows = combine(*rows, load(rows.token(), cells, row, top + index * V::LEN));
        }
    }
}

/// One tile as it will be after a visit, which changes nothing in the field.
pub(super) struct Preview<'a> {
    pub(super) visit: Visit<'a>,
    pub(super) id: TileId,
}

impl Job for Preview<'_> {
    type Output = Cells;

    #[inline(always)]
    fn run<S: Simd, V: Rows<S>, C: Circuit>(self, simd: S, circuits: &[C; 2]) -> Cells {
        let mut cells = Cells::default();
        self.visit.run_tall::<S, V, C>(
            (simd, circuits),
            self.id,
            0..BANDS,
            &mut cells,
            &mut Marks::default(),
        );
        cells
    }
}
