//! One pass over the tiles that are awake, shared among threads.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;
use rayon::prelude::*;

use super::batch::{Batch, Changes, LANES};
use super::field::{Field, RIM, Rows, Tile, TileId, TileSet, VOID};
use crate::cells::set_bits;
use crate::engine::kernel::{Circuit, Job, Kernel};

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
    /// A byte for each tile, which is quicker to set than a bit. All zeros between passes.
    calls: Vec<u8>,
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
        findings.calls.resize(64 * all_words, 0);
        let mut batch = Batch::new(simd);
        let (mut queue, mut queued) = ([VOID; 64 + 2 * LANES], 0);
        for (index, &word) in awake.iter().enumerate() {
            for bit in set_bits(word) {
                queue[queued] = (first + 64 * index) as TileId + bit;
                queued += 1;
            }
            let ready = if index + 1 == awake.len() { queued } else { queued - queued % LANES };
            for ids in queue[..ready].chunks(LANES) {
                let changes = batch.advance(ids, (tiles, now), (first, next), circuits, pass);
                findings.record(ids, tiles, &changes);
            }
            if ready > 0 {
                queue.copy_within(ready..ready + LANES, 0);
                queued -= ready;
            }
        }
        findings.woken.0.clear();
        for calls in findings.calls.chunks_exact_mut(64) {
            findings.woken.0.push(!u8x64::from_slice(simd, calls).simd_eq(0).to_bitmask());
            calls.fill(0);
        }
    }
}

impl Findings {
    /// Wakes whoever will see a change.
    #[inline(always)]
    fn record(&mut self, ids: &[TileId], tiles: &[Tile], changes: &Changes) {
        let calls = &mut self.calls[..];
        for lane in set_bits(changes.anywhere.into()) {
            let id = ids[lane as usize];
            let tile = &tiles[id as usize];
            // Byte i of this is 1 if the change is near neighbour i.
            let near =
                (u64::from_le_bytes(changes.towards) >> lane & 0x0101_0101_0101_0101).to_le_bytes();
            calls[VOID as usize] = 0;
            calls[id as usize] = 1;
            for (&neighbour, is_near) in tile.around.iter().zip(near) {
                calls[neighbour as usize] |= is_near;
            }
            for &(_, partner) in tile.seam.iter().flat_map(|seam| &seam.partners) {
                calls[partner as usize] = 1;
            }
            if calls[VOID as usize] != 0 {
                let sides = near.iter().rev().fold(0, |sides, bit| sides << 1 | bit);
                if sides & tile.missing != 0
                    || tile.seam.as_ref().is_some_and(|seam| seam.lacks_a_partner())
                {
                    self.spreading.push((id, sides));
                }
            }
        }
    }
}
