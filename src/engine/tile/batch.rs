//! Eight tiles advanced together, one in each lane: the tile engine's inner loop.
//!
//! A tile's window is its own 24x24 cells and a rim of four from its neighbours. With a window to
//! a lane, the rows above and below a row are simply the vectors before and after it, and the rows
//! that the rim can no longer vouch for need not be computed at all.

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use super::field::{OWN_COLUMNS, RIM, Rows, SIDE, Tile, TileId, WINDOW};
use super::pass::{Pass, Stride};
use crate::engine::kernel::{Circuit, pair, transpose};

pub(super) const LANES: usize = 8;
const FIRST: usize = RIM as usize;
const OWN_ROWS: usize = SIDE as usize;

/// Working space. In `rows`, vector y is row y of all eight windows.
pub(super) struct Batch<S: Simd> {
    simd: S,
    windows: [[u32; WINDOW]; LANES],
    /// The cells to compare the result with.
    earlier: [u32x8<S>; WINDOW],
    /// The result, and the generation before it.
    rows: [u32x8<S>; WINDOW],
    between: [u32x8<S>; WINDOW],
    inside: [u32x8<S>; WINDOW],
}

/// Where the tiles changed, as a bit for each lane.
pub(super) struct Changes {
    pub(super) anywhere: u8,
    /// For each direction: within a rim's width of that neighbour.
    pub(super) towards: [u8; 8],
}

impl<S: Simd> Batch<S> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        let rows = [u32x8::splat(simd, 0); WINDOW];
        Self {
            simd,
            windows: [[0; WINDOW]; LANES],
            earlier: rows,
            rows,
            between: rows,
            inside: rows,
        }
    }

    /// Advances up to eight tiles from `now` into `next`, which starts at tile number `first`.
    #[inline(always)]
    pub(super) fn advance<C: Circuit>(
        &mut self,
        ids: &[TileId],
        (tiles, now): (&[Tile], &[Rows]),
        (first, next): (usize, &mut [Rows]),
        circuits: &[C; 2],
        pass: Pass,
    ) -> Changes {
        let mut at_edge = false;
        for (window, &id) in self.windows.iter_mut().zip(ids) {
            let tile = &tiles[id as usize];
            gather(self.simd, now, id, &tile.around, window);
            if let Some(seam) = &tile.seam {
                seam.add_what_lies_beyond(now, window);
                at_edge = true;
            }
        }
        to_lanes(self.simd, &self.windows, &mut self.earlier);
        if at_edge {
            for (window, &id) in self.windows.iter_mut().zip(ids) {
                *window = tiles[id as usize].seam.as_ref().map_or([!0; WINDOW], |seam| seam.inside);
            }
            to_lanes(self.simd, &self.windows, &mut self.inside);
        }

        let generations = pass.stride.generations() as usize;
        let (mut from, mut into) = (&mut self.between, &mut self.rows);
        if generations.is_multiple_of(2) {
            std::mem::swap(&mut from, &mut into);
        }
        for done in 0..generations {
            let spare = generations - 1 - done;
            let (start, end) = (FIRST - spare, FIRST + OWN_ROWS + spare);
            let rows = if done == 0 { &self.earlier } else { &*from };
            step(
                &rows[start - 1..=end],
                &mut into[start..end],
                &circuits[(done + usize::from(pass.odd)) % 2],
            );
            if at_edge && (pass.walls || spare == 0) {
                keep_within(into, &self.inside);
            }
            std::mem::swap(&mut from, &mut into);
        }

        if pass.stride == Stride::Single {
            for (window, &id) in self.windows.iter_mut().zip(ids) {
                window[FIRST..FIRST + OWN_ROWS].copy_from_slice(&next[id as usize - first].0);
            }
            to_lanes(self.simd, &self.windows, &mut self.earlier);
        } else if at_edge {
            keep_within(&mut self.earlier, &self.inside);
        }
        self.store(ids, first, next);
        self.changes((1u16 << ids.len()) - 1)
    }

    #[inline(always)]
    fn store(&mut self, ids: &[TileId], first: usize, next: &mut [Rows]) {
        // Spare lanes go to the first tile, and are overwritten there by its own.
        let targets: [usize; LANES] =
            std::array::from_fn(|lane| *ids.get(lane).unwrap_or(&ids[0]) as usize - first);
        for y in (0..OWN_ROWS).step_by(4) {
            let rows = &self.rows[FIRST + y..];
            let groups = transpose([rows[0], rows[1], rows[2], rows[3]]);
            for lane in (0..4).rev() {
                let (low, high) = (groups[lane] & OWN_COLUMNS).split();
                high.store_slice(&mut next[targets[lane + 4]].0[y..y + 4]);
                low.store_slice(&mut next[targets[lane]].0[y..y + 4]);
            }
        }
    }

    #[inline(always)]
    fn changes(&self, lanes_in_use: u16) -> Changes {
        const WEST: u32 = 0xf << RIM;
        const EAST: u32 = 0xf << SIDE;
        let mut bands = [u32x8::splat(self.simd, 0); OWN_ROWS / FIRST];
        for y in 0..OWN_ROWS {
            bands[y / FIRST] |= self.rows[FIRST + y] ^ self.earlier[FIRST + y];
        }
        let [top, a, b, c, d, bottom] = bands;
        let all = top | a | b | c | d | bottom;
        let sides = [
            (top, WEST),
            (top, OWN_COLUMNS),
            (top, EAST),
            (all, WEST),
            (all, EAST),
            (bottom, WEST),
            (bottom, OWN_COLUMNS),
            (bottom, EAST),
        ];
        let mut towards = [0; 8];
        for (lanes, (band, columns)) in towards.iter_mut().zip(sides) {
            *lanes = lanes_set(band & columns);
        }
        Changes { anywhere: lanes_set(all & OWN_COLUMNS) & lanes_in_use as u8, towards }
    }
}

/// One generation of an even number of rows. `rows` has one more at each end than `next`.
#[inline(always)]
fn step<S: Simd, C: Circuit>(rows: &[u32x8<S>], next: &mut [u32x8<S>], circuit: &C) {
    let (mut above, mut row) = (C::prepare(rows[0]), C::prepare(rows[1]));
    // Two at a time, so that what is carried over is not copied from register to register.
    for (coming, next) in rows[2..].chunks_exact(2).zip(next.chunks_exact_mut(2)) {
        let below = C::prepare(coming[0]);
        next[0] = circuit.next(above, row, below);
        let beyond = C::prepare(coming[1]);
        next[1] = circuit.next(row, below, beyond);
        (above, row) = (below, beyond);
    }
}

#[inline(always)]
fn gather<S: Simd>(
    simd: S,
    now: &[Rows],
    id: TileId,
    around: &[TileId; 8],
    window: &mut [u32; WINDOW],
) {
    let [nw, n, ne, w, e, sw, s, se] = *around;
    let (west, middle, east) = (
        column(simd, now, [nw, w, sw]),
        column(simd, now, [n, id, s]),
        column(simd, now, [ne, e, se]),
    );
    for (i, eight) in window.chunks_exact_mut(8).enumerate() {
        (west[i] >> SIDE as u32 | middle[i] | east[i] << SIDE as u32).store_slice(eight);
    }
}

/// A tile's rows, between four from the tile above it and four from the one below.
#[inline(always)]
fn column<S: Simd>(simd: S, now: &[Rows], [above, own, below]: [TileId; 3]) -> [u32x8<S>; 4] {
    let (above, own, below) =
        (&now[above as usize].0, &now[own as usize].0, &now[below as usize].0);
    [
        pair(simd, &above[20..], own),
        u32x8::from_slice(simd, &own[4..12]),
        u32x8::from_slice(simd, &own[12..20]),
        pair(simd, &own[20..], below),
    ]
}

#[inline(always)]
fn to_lanes<S: Simd>(simd: S, windows: &[[u32; WINDOW]; LANES], rows: &mut [u32x8<S>; WINDOW]) {
    for y in (0..WINDOW).step_by(4) {
        rows[y..y + 4].copy_from_slice(&transpose([
            pair(simd, &windows[0][y..], &windows[4][y..]),
            pair(simd, &windows[1][y..], &windows[5][y..]),
            pair(simd, &windows[2][y..], &windows[6][y..]),
            pair(simd, &windows[3][y..], &windows[7][y..]),
        ]));
    }
}

#[inline(always)]
fn keep_within<S: Simd>(rows: &mut [u32x8<S>; WINDOW], inside: &[u32x8<S>; WINDOW]) {
    for (row, &inside) in rows.iter_mut().zip(inside) {
        *row &= inside;
    }
}

#[inline(always)]
fn lanes_set<S: Simd>(rows: u32x8<S>) -> u8 {
    !(rows.simd_eq(0).to_bitmask() as u8)
}
