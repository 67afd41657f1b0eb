//! One pass over the tiles that are awake: the tile engine's inner loop.

use fearless_simd::prelude::*;
use fearless_simd::u32x8;
use rayon::prelude::*;

use super::field::{Field, OWN_COLUMNS, RIM, Rows, SIDE, Tile, TileId, TileSet, VOID};
use super::seam::Seam;
use crate::cells::set_bits;
use crate::engine::kernel::{Circuit, Job, Kernel, Paired, Window, pair};

/// How far a pass advances, which also decides when a tile may sleep.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stride {
    /// One generation. A tile sleeps when it is as it was two passes ago.
    Single,
    /// Four generations. A tile sleeps when the pass leaves it as it was.
    Full,
}

impl Stride {
    pub(super) fn generations(self) -> u64 {
        match self {
            Self::Single => 1,
            Self::Full => RIM as u64,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Pass {
    pub(super) stride: Stride,
    /// Whether it starts from an odd generation.
    pub(super) odd: bool,
    /// Whether the edges of the grid are walls.
    pub(super) walls: bool,
}

/// What one thread learns in a pass. Each has its own, so threads share nothing that they write.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Findings {
    woken: TileSet,
    /// Tiles whose activity reaches tiles that do not exist yet, and in which directions.
    spreading: Vec<(TileId, u8)>,
}

impl Pass {
    /// Advances the field, with one thread for each of `findings`. `visits` tiles are awake.
    pub(super) fn run(
        self,
        field: &mut Field,
        kernel: &Kernel,
        findings: &mut [Findings],
        visits: usize,
    ) {
        let Field { tiles, now, before, awake, .. } = field;
        let share = |first_word: usize, words: usize, next, findings| Share {
            pass: self,
            tiles,
            now,
            first: 64 * first_word,
            awake: &awake.0[first_word..][..words],
            all_words: awake.0.len(),
            next,
            findings,
        };
        if let [findings] = findings {
            kernel.run(share(0, awake.0.len(), before, findings));
        } else {
            let (mut rest, mut start, mut seen) = (&mut before[..], 0, 0);
            let threads = findings.len();
            let mut shares = Vec::with_capacity(threads);
            for (thread, findings) in findings.iter_mut().enumerate() {
                let mut end = start;
                while seen < visits * (thread + 1) / threads {
                    seen += awake.0[end].count_ones() as usize;
                    end += 1;
                }
                let next;
                (next, rest) = rest.split_at_mut((64 * (end - start)).min(rest.len()));
                shares.push(share(start, end - start, next, findings));
                start = end;
            }
            shares.into_par_iter().for_each(|share| kernel.run(share));
        }
        std::mem::swap(now, before);
        std::mem::swap(awake, &mut findings[0].woken);
        for Findings { woken, .. } in &findings[1..] {
            awake.0.iter_mut().zip(&woken.0).for_each(|(word, more)| *word |= more);
        }
        awake.0[0] &= !(1 << VOID);
        for (id, directions) in findings.iter_mut().flat_map(|found| found.spreading.drain(..)) {
            field.spread(id, directions);
        }
    }
}

/// One thread's part of a pass: a run of consecutive tiles, from number `first`.
struct Share<'a> {
    pass: Pass,
    tiles: &'a [Tile],
    now: &'a [Rows],
    first: usize,
    awake: &'a [u64],
    all_words: usize,
    next: &'a mut [Rows],
    findings: &'a mut Findings,
}

impl Job for Share<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd, C: Circuit>(self, simd: S, circuits: &[C; 2]) {
        let Self { pass, tiles, now, first, awake, all_words, next, findings } = self;
        findings.woken.0.clear();
        findings.woken.0.resize(all_words, 0);
        let generations = pass.stride.generations() as usize;
        for (word_index, &word) in awake.iter().enumerate() {
            for bit in set_bits(word) {
                let index = 64 * word_index + bit as usize;
                let (id, next) = (first + index, &mut next[index]);
                let tile = &tiles[id];
                let window = gather(simd, now, id, &tile.around);
                let window = match &tile.seam {
                    None => window.advance(circuits, pass.odd, generations),
                    Some(seam) => advance_at_edge(window, seam, now, circuits, pass),
                };
                let rows = own_rows(window);
                let earlier = if pass.stride == Stride::Full { &now[id] } else { &*next };
                let change = Change::between(&rows, earlier);
                store(rows, next);
                findings.record(id as TileId, tile, change);
            }
        }
    }
}

/// A tile's own cells with a rim of its neighbours'.
#[inline(always)]
fn gather<S: Simd>(simd: S, now: &[Rows], id: usize, around: &[TileId; 8]) -> Window<S> {
    let [nw, n, ne, w, e, sw, s, se] = *around;
    let [nw, n, ne, w, e, sw, s, se] = [
        nw as usize,
        n as usize,
        ne as usize,
        w as usize,
        e as usize,
        sw as usize,
        s as usize,
        se as usize,
    ];
    let west = column(simd, &now[nw], &now[w], &now[sw]);
    let east = column(simd, &now[ne], &now[e], &now[se]);
    let mut groups = column(simd, &now[n], &now[id], &now[s]);
    for i in 0..4 {
        groups[i] |= west[i] >> SIDE as u32 | east[i] << SIDE as u32;
    }
    Window::from_paired(groups)
}

#[inline(always)]
fn column<S: Simd>(simd: S, Rows(above): &Rows, Rows(own): &Rows, Rows(below): &Rows) -> Paired<S> {
    [
        pair(simd, &above[20..], &own[12..]),
        pair(simd, &own[0..], &own[16..]),
        pair(simd, &own[4..], &own[20..]),
        pair(simd, &own[8..], &below[0..]),
    ]
}

#[inline(always)]
fn advance_at_edge<S: Simd, C: Circuit>(
    window: Window<S>,
    seam: &Seam,
    now: &[Rows],
    circuits: &[C; 2],
    pass: Pass,
) -> Window<S> {
    let simd = window.0[0].simd;
    let inside = Window::from_rows(simd, &seam.inside);
    let mut window = window.or(Window::from_rows(simd, &seam.beyond(now)));
    for generation in 0..pass.stride.generations() {
        window = window.advance(circuits, pass.odd != (generation % 2 == 1), 1);
        if pass.walls {
            window = window.and(inside);
        }
    }
    window.and(inside)
}

/// The tile's own rows, eight to a vector.
#[inline(always)]
fn own_rows<S: Simd>(window: Window<S>) -> [u32x8<S>; 3] {
    let [a, b, c, d] = window.to_paired();
    let ((_, fourth), (first, fifth), (second, sixth), (third, _)) =
        (a.split(), b.split(), c.split(), d.split());
    [
        first.combine(second) & OWN_COLUMNS,
        third.combine(fourth) & OWN_COLUMNS,
        fifth.combine(sixth) & OWN_COLUMNS,
    ]
}

#[inline(always)]
fn store<S: Simd>(rows: [u32x8<S>; 3], Rows(into): &mut Rows) {
    for (eight, into) in rows.iter().zip(into.chunks_exact_mut(8)) {
        eight.store_slice(into);
    }
}

#[derive(Clone, Copy)]
struct Change {
    anywhere: bool,
    /// The directions in which a changed cell is within a rim's width of the neighbour.
    sides: u8,
}

impl Change {
    #[inline(always)]
    fn between<S: Simd>(rows: &[u32x8<S>; 3], Rows(earlier): &Rows) -> Self {
        const WEST: u32 = 0xf << RIM;
        const EAST: u32 = 0xf << SIDE;
        let simd = rows[0].simd;
        let top = rows[0] ^ u32x8::from_slice(simd, &earlier[..8]);
        let middle = rows[1] ^ u32x8::from_slice(simd, &earlier[8..16]);
        let bottom = rows[2] ^ u32x8::from_slice(simd, &earlier[16..]);
        let all = top | middle | bottom;
        let ends = top.split().0.combine(bottom.split().1);
        let (north_west, south_west) = halves_set(ends & WEST);
        let (north, south) = halves_set(ends);
        let (north_east, south_east) = halves_set(ends & EAST);
        let (west, east) = (lanes_set(all & WEST) != 0, lanes_set(all & EAST) != 0);
        let flags = [north_west, north, north_east, west, east, south_west, south, south_east];
        let sides = flags.iter().rev().fold(0, |sides, &flag| sides << 1 | u8::from(flag));
        Self { anywhere: lanes_set(all) != 0, sides }
    }
}

#[inline(always)]
fn lanes_set<S: Simd>(rows: u32x8<S>) -> u8 {
    !(rows.simd_eq(0).to_bitmask() as u8)
}

#[inline(always)]
fn halves_set<S: Simd>(rows: u32x8<S>) -> (bool, bool) {
    let lanes = lanes_set(rows);
    (lanes & 0x0f != 0, lanes & 0xf0 != 0)
}

impl Findings {
    /// Wakes whoever will see the change. There is no branch on the common path to mispredict.
    #[inline(always)]
    fn record(&mut self, id: TileId, tile: &Tile, change: Change) {
        self.woken.insert_if(id, change.anywhere);
        for (i, &neighbour) in tile.around.iter().enumerate() {
            self.woken.insert_if(neighbour, change.sides >> i & 1 == 1);
        }
        let mut spreads = change.sides & tile.missing != 0;
        if let Some(seam) = &tile.seam {
            for &(_, partner) in &seam.partners {
                self.woken.insert_if(partner, change.anywhere);
                spreads |= change.anywhere && partner == VOID;
            }
        }
        if spreads {
            self.spreading.push((id, change.sides));
        }
    }
}
