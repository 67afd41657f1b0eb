//! One pass over the bands that are awake, shared among threads.
//!
//! A pass reads `now` and writes `before`, and then the two change places. Each thread takes a run
//! of consecutive tiles, so what it writes is a slice of its own.

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use super::field::{Field, Target};
use super::layout::{Bands, Cells, TileId};
use super::visit::{Pass, Visit};
use crate::cells::set_bits;
use crate::engine::kernel::{Circuit, Job, Kernel, Rows};
use crate::engine::prefetch::{Cache, prefetch};
use crate::engine::threads::Team;

/// A field of this many tiles is out of a core's own cache, so each visit prefetches a later one's cells.
const UNCACHED_TILES: usize = 3000;

/// The tiles that the next pass visits, in order, each with its bands that are awake.
#[derive(Default)]
pub(super) struct Worklist {
    pub(super) visits: Vec<(TileId, Bands)>,
    outcomes: Vec<Outcome>,
}

/// What one thread's share of a pass came to. It has cache lines of its own.
#[derive(Default)]
#[repr(align(128))]
struct Outcome {
    /// What is to be woken in other threads' tiles, and in tiles that do not exist yet.
    targets: Vec<Target>,
    /// The windows' heights in all, in bands.
    bands: usize,
}

impl Worklist {
    pub(super) fn draw_up(&mut self, field: &Field, kernel: &Kernel) {
        self.visits.clear();
        fearless_simd::dispatch!(kernel.level(), simd => self.list_awake(simd, &field.awake));
    }

    /// Most tiles are asleep, so they are looked at 64 at a time.
    #[inline(always)]
    fn list_awake<S: Simd>(&mut self, simd: S, awake: &[Bands]) {
        let (groups, rest) = awake.as_chunks::<64>();
        let mut last = [0; 64];
        last[..rest.len()].copy_from_slice(rest);
        for (group, first) in groups.iter().chain([&last]).zip((0..).step_by(64)) {
            let mut is_awake = 0;
            for (eight, shift) in group.as_chunks::<8>().0.iter().zip((0..).step_by(8)) {
                is_awake |= u64::from(u32x8::from_slice(simd, eight).occupied_lanes()) << shift;
            }
            for index in set_bits(is_awake) {
                self.visits.push((first + index, group[index as usize]));
            }
        }
    }

    /// Makes the visits, and says how many bands they advanced.
    pub(super) fn run(
        &mut self,
        pass: Pass,
        field: &mut Field,
        kernel: &Kernel,
        team: Option<&Team>,
    ) -> usize {
        let threads = team.map_or(1, Team::size);
        self.outcomes.resize_with(threads.max(self.outcomes.len()), Outcome::default);
        let Field { tiles, now, before, awake, .. } = field;
        let mut whole = Share {
            visit: Visit { tiles, now, pass },
            visits: &self.visits,
            first: 1,
            next: &mut before[1..],
            awake: &mut awake[1..],
        };
        let outcomes = &mut self.outcomes[..threads];
        match team {
            None => kernel.run((&mut whole, &mut outcomes[0])),
            Some(team) => {
                let mut shares = Vec::with_capacity(threads);
                for (left, outcome) in (1..=threads).rev().zip(&mut *outcomes) {
                    let share;
                    (share, whole) = whole.split(left);
                    shares.push((share, outcome));
                }
                team.for_each(&mut shares, |(share, outcome)| kernel.run((share, &mut **outcome)));
            }
        }
        std::mem::swap(now, before);
        let mut bands = 0;
        for outcome in outcomes {
            outcome.targets.drain(..).for_each(|target| field.wake(target));
            bands += outcome.bands;
        }
        bands
    }
}

/// A run of consecutive tiles, from number `first`, and the visits to them.
struct Share<'a> {
    visit: Visit<'a>,
    visits: &'a [(TileId, Bands)],
    first: TileId,
    next: &'a mut [Cells],
    awake: &'a mut [Bands],
}

impl Share<'_> {
    /// The first of so many equal parts, and the rest.
    fn split(self, parts: usize) -> (Self, Self) {
        let Self { visit, visits, first, next, awake } = self;
        let (ours, theirs) = visits.split_at(visits.len() / parts);
        let len = theirs.first().map_or(next.len(), |&(id, _)| (id - first) as usize);
        let (next, later_next) = next.split_at_mut(len);
        let (awake, later_awake) = awake.split_at_mut(len);
        let later = first + len as TileId;
        (
            Self { visit, visits: ours, first, next, awake },
            Self { visit, visits: theirs, first: later, next: later_next, awake: later_awake },
        )
    }
}

impl Job for (&mut Share<'_>, &mut Outcome) {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd, V: Rows<S>, C: Circuit>(self, simd: S, circuits: &[C; 2]) {
        let (&mut Share { visit, visits, first, ref mut next, ref mut awake }, outcome) = self;
        let next = &mut **next;
        let awake = &mut **awake;
        for &(id, _) in visits {
            awake[(id - first) as usize] = 0;
        }
        let mut total = 0;
        let is_large = visit.now.len() >= UNCACHED_TILES;
        for (turn, &(id, bands)) in visits.iter().enumerate() {
            if is_large && let Some(&[(soon, bands), _, (later, _)]) = visits[turn..].get(2..5) {
                visit.prefetch(soon, bands, &next[(soon - first) as usize]);
                prefetch(visit.tiles, later as usize, Cache::First);
            }
            let index = (id - first) as usize;
            let changes =
                visit.advance::<S, V, C>((simd, circuits), id, bands, &mut next[index], &mut total);
            awake[index] |= changes.reach().0;
            visit.tiles[id as usize].for_each_reached(
                changes,
                #[inline(always)]
                |id, bands, place| match awake.get_mut(id.wrapping_sub(first) as usize) {
                    Some(awake) => *awake |= bands,
                    None if bands != 0 => {
                        outcome.targets.push(Target { id, place: place(), bands })
                    }
                    None => {}
                },
            );
        }
        outcome.bands = total;
    }
}
