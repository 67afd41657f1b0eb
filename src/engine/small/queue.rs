//! The runs of bands that are awake, joined end to end into one tall window.
//!
//! Each run comes with a band above it and a band below. Those are spoilt by their neighbours in
//! the queue, a row each generation, and so are not copied back.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::FIELDS;
use super::board::{BANDS, BandSet, Bands, Board, CHUNK, OWN, RIM, STRIPS, Strip, WIDTH};
use crate::engine::kernel::{BAND, Circuit, Rows, Slab, SlabStepper, step_between};

/// Room for every band of one board, which its last phase may need.
const LANES: usize = STRIPS * BANDS;
/// A field that wakes more bands than this, with those round them, has outgrown its share.
pub(super) const LANES_A_FIELD: usize = (LANES - 2 * CHUNK) / FIELDS;
/// The lane before this is read, as the row above.
const FIRST_LANE: usize = CHUNK;
/// The columns whose changes can reach the strip to the west, and to the east, in a pass.
const WESTERN: u32 = ((1 << RIM) - 1) << RIM;
const EASTERN: u32 = WESTERN << (WIDTH - RIM);
/// From the right place on, a mask of the columns that are copied back, for any number of lanes.
const TAKEN: [u32; 2 * CHUNK] = {
    let mut masks = [0; 2 * CHUNK];
    let mut lane = 0;
    while lane < CHUNK {
        (masks[lane], lane) = (OWN, lane + 1);
    }
    masks
};

/// One row of each band, with room to overshoot. The odd length keeps rows apart in the cache.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lanes([u32; LANES + 9 * CHUNK]);

/// Bands of one strip that are copied back.
#[derive(Clone, Copy)]
struct Run {
    strip: usize,
    first_band: usize,
    length: usize,
    first_lane: usize,
}

pub(super) struct Queue {
    runs: Vec<Run>,
    /// The lane after the last run.
    end: usize,
    rows: Box<Contents>,
}

struct Contents {
    now: [Lanes; BAND],
    between: [Lanes; BAND],
    /// Two generations before.
    earlier: [Lanes; BAND],
    /// The columns in which the two differ.
    changed: Lanes,
}

impl Default for Queue {
    fn default() -> Self {
        let empty = Lanes([0; LANES + 9 * CHUNK]);
        let rows = Box::new(Contents {
            now: [empty; BAND],
            between: [empty; BAND],
            earlier: [empty; BAND],
            changed: empty,
        });
        Self { runs: Vec::new(), end: FIRST_LANE, rows }
    }
}

impl Lanes {
    #[inline(always)]
    fn get<S: Simd, V: Rows<S>>(&self, simd: S, lane: usize) -> V {
        V::from_slice(simd, &self.0[lane.min(LANES + CHUNK)..][..V::LEN])
    }

    #[inline(always)]
    fn set<S: Simd, V: Rows<S>>(&mut self, lane: usize, rows: V) {
        rows.store_slice(&mut self.0[lane.min(LANES + CHUNK)..][..V::LEN]);
    }
}

#[inline(always)]
fn bands_at<S: Simd, V: Rows<S>>(simd: S, strip: &Strip, row: usize, band: usize) -> V {
    V::from_slice(simd, &strip[row][band % BANDS..][..V::LEN])
}

/// Copies bands of a strip, each with the four columns to either side, to the lanes from `first_lane`.
#[inline(always)]
fn copy_in<S: Simd, V: Rows<S>>(
    simd: S,
    (strips, strip, bands): (&[Strip; STRIPS], usize, Range<usize>),
    (to, first_lane): (&mut [Lanes; BAND], usize),
) {
    // A field that wakes an outermost strip is never stepped.
    let strip = strip.clamp(1, STRIPS - 2);
    let west = &strips[strip - 1];
    let own = &strips[strip];
    let east = &strips[strip + 1];
    let mut done = 0;
    loop {
        let band = bands.start + done;
        let lane = first_lane + done;
        for (row, lanes) in to.iter_mut().enumerate() {
            let from_west = bands_at::<S, V>(simd, west, row, band) >> WIDTH as u32;
            let from_east = bands_at::<S, V>(simd, east, row, band) << WIDTH as u32;
            lanes.set(lane, from_west | bands_at::<S, V>(simd, own, row, band) | from_east);
        }
        done += V::LEN;
        if bands.start + done >= bands.end {
            break;
        }
    }
}

/// Steps one generation, and gives `also` each slab with its first lane.
#[inline(always)]
fn step<S: Simd, V: Rows<S>>(
    simd: S,
    circuit: &impl Circuit,
    (from, to): (&[Lanes; BAND], &mut [Lanes; BAND]),
    end: usize,
    mut also: impl FnMut(usize, Slab<V>),
) {
    let mut lane = FIRST_LANE;
    let mut stepper = SlabStepper::new(from[0].get::<S, V>(simd, lane));
    while lane < end.min(LANES) {
        let slab = [
            from[0].get(simd, lane),
            from[1].get(simd, lane),
            from[2].get(simd, lane),
            from[3].get(simd, lane),
        ];
        // The widest vectors come with registers to spare, and are slow to load out of line.
        let next = if V::LEN == CHUNK {
            stepper.step(slab, from[0].get(simd, lane + V::LEN), circuit)
        } else {
            step_between(from[3].get(simd, lane - 1), slab, from[0].get(simd, lane + 1), circuit)
        };
        for (lanes, rows) in to.iter_mut().zip(next) {
            lanes.set(lane, rows);
        }
        also(lane, next);
        lane += V::LEN;
    }
}

impl Queue {
    #[inline(always)]
    pub(super) fn runs(&self) -> usize {
        self.runs.len()
    }

    #[inline(always)]
    pub(super) fn lanes(&self) -> usize {
        self.end
    }

    /// Keeps only this many runs.
    #[inline(always)]
    pub(super) fn truncate(&mut self, runs: usize) {
        self.end =
            self.runs.get(runs).map_or(self.end, |first_dropped| first_dropped.first_lane - 1);
        self.runs.truncate(runs);
    }

    /// Copies in the marked bands.
    #[inline(always)]
    pub(super) fn gather<S: Simd, V: Rows<S>>(&mut self, simd: S, board: &Board, marks: &BandSet) {
        // In locals, these are not read again after every store.
        let now = &mut self.rows.now;
        let strips = &*board.0;
        let mut lane = self.end;
        for (strip, Bands(bands)) in marks.strips() {
            let mut left = bands | bands << 1 | bands >> 1;
            loop {
                // Adding its lowest bit carries through the first run, and sets the bit after it.
                let carried = left.wrapping_add(left & left.wrapping_neg());
                let top = left.trailing_zeros() as usize;
                let end = carried.trailing_zeros() as usize;
                left &= carried;
                copy_in::<S, V>(simd, (strips, strip, top..end), (now, lane));
                let length = end.saturating_sub(top + 2);
                self.runs.push(Run { strip, first_band: top + 1, length, first_lane: lane + 1 });
                lane += end - top;
                if left == 0 {
                    break;
                }
            }
        }
        self.end = lane;
    }

    /// Steps four generations, and notes where the last differs from the second.
    #[inline(always)]
    pub(super) fn step_pass<S: Simd, V: Rows<S>>(
        &mut self,
        simd: S,
        [even, odd]: &[impl Circuit; 2],
    ) {
        let Contents { now, between, earlier, changed } = &mut *self.rows;
        let end = self.end;
        step::<S, V>(simd, even, (now, between), end, |_, _| {});
        step::<S, V>(simd, odd, (between, earlier), end, |_, _| {});
        step::<S, V>(simd, even, (earlier, between), end, |_, _| {});
        step::<S, V>(
            simd,
            odd,
            (between, now),
            end,
            #[inline(always)]
            |lane, slab| {
                let mut differs = V::splat(simd, 0);
                for (lanes, rows) in earlier.iter().zip(slab) {
                    differs |= rows ^ lanes.get::<S, V>(simd, lane);
                }
                changed.set(lane, differs & OWN);
            },
        );
    }

    #[inline(always)]
    pub(super) fn step_once<S: Simd, V: Rows<S>>(&mut self, simd: S, circuit: &impl Circuit) {
        let Contents { now, between, .. } = &mut *self.rows;
        step::<S, V>(simd, circuit, (now, between), self.end, |_, _| {});
        for (to, from) in now.iter_mut().zip(between) {
            to.0[..self.end].copy_from_slice(&from.0[..self.end]);
        }
    }

    /// Copies the runs back, and marks the bands that their changes can reach in the next pass.
    #[inline(always)]
    pub(super) fn scatter<S: Simd, V: Rows<S>>(
        &self,
        simd: S,
        runs: Range<usize>,
        board: &mut Board,
        awake: &mut BandSet,
    ) {
        awake.clear();
        let Contents { now, changed, .. } = &*self.rows;
        for &Run { strip, first_band, length, first_lane } in &self.runs[runs] {
            let cells = &mut board.0[strip % STRIPS];
            let mut done = 0;
            loop {
                let band = first_band + done;
                let lane = first_lane + done;
                let taken =
                    V::from_slice(simd, &TAKEN[CHUNK - (length - done).min(CHUNK)..][..V::LEN]);
                for row in 0..BAND {
                    let old = bands_at::<S, V>(simd, cells, row, band);
                    let new = now[row].get::<S, V>(simd, lane) & OWN;
                    let rows = taken.simd_eq(OWN).select(new, old);
                    rows.store_slice(&mut cells[row][band % BANDS..][..V::LEN]);
                }
                let changed = changed.get::<S, V>(simd, lane) & taken;
                let west = changed & WESTERN;
                let east = changed & EASTERN;
                awake.mark_around(
                    strip,
                    band,
                    [west.occupied_lanes(), changed.occupied_lanes(), east.occupied_lanes()],
                );
                done += V::LEN;
                if done >= length {
                    break;
                }
            }
        }
    }

    /// Each run's strip and first band, and the columns that changed in each of its bands.
    pub(super) fn changes(
        &self,
        runs: Range<usize>,
    ) -> impl Iterator<Item = (usize, usize, &[u32])> {
        let columns = |run: &Run| &self.rows.changed.0[run.first_lane..][..run.length];
        self.runs[runs].iter().map(move |run| (run.strip, run.first_band, columns(run)))
    }

    /// The queue's cells that differ from two generations before. Inlined, it counts bits with the
    /// CPU's own instruction.
    #[inline(always)]
    pub(super) fn changed_cells(&self, runs: Range<usize>) -> u32 {
        let Contents { now, earlier, .. } = &*self.rows;
        let mut count = 0;
        for run in &self.runs[runs] {
            for lane in run.first_lane..run.first_lane + run.length {
                for (now, earlier) in now.iter().zip(earlier) {
                    count += ((now.0[lane] ^ earlier.0[lane]) & OWN).count_ones();
                }
            }
        }
        count
    }
}
