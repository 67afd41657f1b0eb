//! The tile engine: a hash map of bit-packed tiles, with work only where something changes.
//!
//! A tile is 24 cells wide and 30 **bands** of four rows high (`layout`). A **visit** loads some of
//! its bands into a **window**, with a **rim** of four cells from all round, and runs the kernel
//! for four generations; the rim is spoilt by then, and the rest is exact (`visit`). A window is as
//! tall as the activity that it covers, up to the whole tile. A **pass** visits every band that is
//! awake (`pass`). On a grid, a `seam` fills the part of a window that lies beyond the edge.
//! On the plane, `ships` that have left are taken off the field.
//!
//! # Why a band may sleep
//!
//! A band is awake if any cell within a rim of it changed in the last pass. If none did, all that
//! decides its next state is as it was a pass ago, so it will again not change. Nor need it be
//! copied: since it did not change, both of the field's buffers already hold the same cells.
//!
//! Where a pass is of one generation, a change is a difference from two passes ago, so that
//! blinkers sleep there too. The same argument then shows that the buffer about to be overwritten
//! already holds what would be written.
//!
//! # Between passes
//!
//! The field only ever moves by whole passes, which keeps sleeping bands asleep however the engine
//! is stepped. The one to three generations by which it may lag are run, tile by tile, when a
//! question is asked (`present`), and the answers are kept until a tile wakes (`measure`).

mod field;
mod layout;
mod measure;
mod pass;
mod present;
mod recurrence;
mod seam;
mod sharing;
mod ships;
#[cfg(test)]
mod tests;
mod transfer;
mod visit;

use std::hash::BuildHasher;

use hashbrown::DefaultHashBuilder;
use web_time::Instant;

use super::SimulationError;
use super::backend::{Backend, Progress};
use super::context::Context;
use super::costs::Nanos;
use super::local::{LocalBounds, localise};
use super::survey::Survey;
use crate::cells::{Bitmap, CellSet, CellSetBuilder, DensityGrid, Fingerprint, TermSum};
use crate::geometry::{BigPoint, Bounds, Count, Point};
use crate::pattern::universe::Universe;
use field::Field;
use layout::{Cells, RIM};
use measure::Summaries;
use pass::Worklist;
use present::Present;
use recurrence::Recurrence;
use sharing::Sharing;
use ships::Ships;
use visit::Pass;

/// Passes between looks at whether a grid has repeated. It is even, so parity repeats too.
const LOOK_INTERVAL: u64 = 128;
/// A pass of more visits than this is long enough to look for an interrupt after it.
const MANY_VISITS: usize = 100;
/// No ship can leave the range of `i64` in this many passes.
const MAX_PASSES: u64 = 1 << 56;
/// The bands in the 32x32 cells by which costs are counted.
const BANDS_PER_SQUARE: f64 = 8.0;

#[derive(Default)]
pub(super) struct Tiles {
    field: Field,
    worklist: Worklist,
    sharing: Sharing,
    summaries: Summaries,
    ships: Ships,
    /// The work since the ships were last reviewed.
    unreviewed_work: Nanos,
    /// Where the field's (0, 0) lies on the plane.
    origin: BigPoint,
    /// At the field's generation.
    universe: Universe,
    /// The generations in a pass, and how many fewer the field has had than the engine.
    stride: u64,
    lag: u64,
    passes: u64,
    /// The number of tiles at which the field is next swept.
    sweep_at: usize,
    recurrence: Recurrence<Vec<(Point, Cells)>>,
    hasher: DefaultHashBuilder,
    /// The passes that more than one thread took part in.
    shared_passes: u64,
}

impl Tiles {
    fn pass(&self, generations: u64) -> Pass {
        Pass {
            generations: generations as usize,
            parity: self.universe.parity(),
            has_walls: !self.universe.topology().wraps(),
            looks_two_back: self.stride == 1,
        }
    }

    /// The present generation, with its phase and what is remembered of each phase.
    fn present<'a>(&'a mut self, context: &'a Context) -> (Present<'a>, usize, &'a mut Summaries) {
        let phase = if self.stride == 1 { self.passes % 2 } else { self.lag };
        let present =
            Present { field: &self.field, kernel: &context.kernel, lag: self.pass(self.lag) };
        (present, phase as usize, &mut self.summaries)
    }

    fn ships_within(&self, rectangle: LocalBounds) -> impl Iterator<Item = (Point, u64)> {
        let ships = self.ships();
        ships.filter(move |&(corner, cells)| {
            super::ship::bounds_of(corner, cells).overlaps(&rectangle)
        })
    }

    fn local_bounds(&mut self, context: &Context) -> Option<LocalBounds> {
        let (present, phase, summaries) = self.present(context);
        let on_field = present.bounds(phase, summaries);
        self.ships()
            .map(|(corner, cells)| super::ship::bounds_of(corner, cells))
            .chain(on_field)
            .reduce(LocalBounds::hull)
    }

    /// The ships that are off the field, as 8x8 leaves.
    fn ships(&self) -> impl Iterator<Item = (Point, u64)> {
        self.ships.at(self.passes, self.lag as usize)
    }

    /// Says what the review cost, if there was nothing else to do.
    fn review_ships(&mut self, context: &Context) -> Nanos {
        let present = Present { field: &self.field, kernel: &context.kernel, lag: self.pass(0) };
        let work = std::mem::take(&mut self.unreviewed_work);
        let changes = self.ships.review(&present, &mut self.summaries, work, &context.costs);
        self.ships.apply(&changes, &mut self.field);
        self.plan_next_pass(context);
        // Reviews are kept to a small share of the passes, and their lumps would look like growth.
        if work == 0.0 { changes.cost } else { 0.0 }
    }

    /// Counts every live cell of one of the buffers as a change.
    fn wake_near_live_cells(&mut self, buffer: fn(&Field) -> &Vec<Cells>) {
        let mut targets = Vec::new();
        for id in self.field.ids() {
            let marks = buffer(&self.field)[id as usize].marks();
            self.field.wake_near(id, marks, &mut targets);
        }
    }

    fn plan_next_pass(&mut self, context: &Context) {
        if self.field.len() >= self.sweep_at {
            self.field.sweep();
            self.summaries.clear();
            self.schedule_sweep();
        }
        self.worklist.draw_up(&self.field, &context.kernel);
        self.summaries.forget(self.worklist.visits.iter().map(|&(id, _)| id));
    }

    fn schedule_sweep(&mut self) {
        self.sweep_at = self.field.len() + self.field.len() / 4 + 16;
    }

    /// A number of generations after which everything is as it is now, if one is known.
    fn period(&self) -> Option<u64> {
        if self.worklist.visits.is_empty() && self.ships.len() == 0 {
            Some(RIM as u64)
        } else {
            Some(self.recurrence.period()? * LOOK_INTERVAL * self.stride)
        }
    }

    /// Runs passes until they, the budget or the memory run out, or the rest can be skipped.
    fn run(&mut self, most: u64, budget: Nanos, context: &Context) -> (u64, Nanos) {
        let memory = context.memory();
        let had_period = self.period().is_some();
        let start = self.passes;
        let mut work = 0.0;
        while self.passes < start + most && self.field.bytes() + self.ships.bytes() <= memory {
            if self.worklist.visits.is_empty() && self.ships.len() > 0 {
                self.passes = self.ships.next_review().min(start + most);
            } else {
                work += self.run_pass(context);
            }
            let is_review_due =
                self.passes == self.ships.next_review() && self.universe.topology().is_plane();
            if is_review_due {
                work += self.review_ships(context);
            }
            let has_new_period = !had_period && self.period().is_some();
            let should_look_up = self.worklist.visits.len() > MANY_VISITS
                || is_review_due
                || self.passes.is_multiple_of(16);
            if work >= budget
                || has_new_period
                || (should_look_up && context.interrupt.check().is_err())
            {
                break;
            }
        }
        (self.passes - start, work)
    }

    fn run_pass(&mut self, context: &Context) -> Nanos {
        let costs = &context.costs;
        let tiles = self.worklist.visits.len() as f64;
        // A tile that is awake takes about two squares.
        let foreseen = 2.0 * tiles * costs.window(self.stride);
        let wanted = costs.threads_for_pass(foreseen, context.threads());
        let is_in_doubt = wanted > 1 && foreseen < costs.surely_shared_pass;
        let is_shared = if is_in_doubt { self.sharing.is_on() } else { wanted > 1 };
        let team = context.team(if is_shared { wanted } else { 1 });

        let started = is_in_doubt.then(Instant::now);
        let pass = self.pass(self.stride);
        let bands = self.worklist.run(pass, &mut self.field, &context.kernel, team.as_ref());
        self.finish_pass(context);
        self.shared_passes += u64::from(team.is_some());

        let windows = bands as f64 / BANDS_PER_SQUARE * costs.window(self.stride);
        let visits = windows + tiles * costs.awake_tile;
        if let Some(started) = started {
            self.sharing.add(visits, started.elapsed());
        }
        let sleepers = self.field.len() as f64 * costs.sleeping_tile;
        // Whichever way it went, so that the policy sees the same figures every time.
        let work = visits / costs.tile_speedup(visits, wanted) + costs.pass + sleepers;
        self.unreviewed_work += work;
        work
    }

    fn finish_pass(&mut self, context: &Context) {
        self.passes += 1;
        if self.stride == 1 {
            self.universe = self.universe.after(1);
            // The first pass had no real past to compare with.
            if self.passes == 1 {
                self.wake_near_live_cells(|field| &field.before);
            }
        }
        self.plan_next_pass(context);
        if self.passes.is_multiple_of(LOOK_INTERVAL) && !self.universe.topology().is_plane() {
            self.look_for_recurrence();
        }
    }

    fn look_for_recurrence(&mut self) {
        let Self { field, hasher, recurrence, .. } = self;
        let occupied = || {
            let all = field.tiles.iter().map(|tile| tile.place).zip(&field.now);
            all.filter(|(_, cells)| !cells.is_empty())
        };
        let hash = || occupied().map(|tile| hasher.hash_one(tile)).fold(0, u64::wrapping_add);
        recurrence.observe(hash, || {
            let mut tiles: Vec<_> = occupied().map(|(place, &cells)| (place, cells)).collect();
            tiles.sort_unstable_by_key(|&(place, _)| place);
            tiles
        });
    }
}

impl Backend for Tiles {
    fn reset(
        &mut self,
        cells: &CellSet,
        universe: Universe,
        context: &Context,
    ) -> Result<(), SimulationError> {
        let (origin, local) = localise(cells, &universe)?;
        self.field.clear(*universe.topology());
        transfer::import(&local, &mut self.field, context)?;

        // Cells seen across a twisted edge evolve as their originals do only under a rule that
        // has the twist's symmetry. Otherwise they must be fetched again at every generation.
        let twists = universe.topology().twists();
        let is_symmetric = twists.iter().all(|&twist| universe.rule().has_symmetry(twist));
        self.stride = if is_symmetric { RIM as u64 } else { 1 };
        self.origin = origin;
        self.universe = universe;
        self.lag = 0;
        self.passes = 0;
        self.recurrence = Recurrence::default();
        self.unreviewed_work = 0.0;
        self.ships.clear(&context.costs);
        self.summaries.clear();
        self.wake_near_live_cells(|field| &field.now);
        self.schedule_sweep();
        self.plan_next_pass(context);
        Ok(())
    }

    fn step(
        &mut self,
        limit: &Count,
        budget: Nanos,
        context: &Context,
    ) -> Result<Progress, SimulationError> {
        if let Some(period) = self.period().filter(|&period| *limit >= period.into()) {
            return Ok(Progress::new(Count(&limit.0 - &limit.0 % period), 0.0));
        }
        if self.passes >= MAX_PASSES {
            return Err(SimulationError::OutOfRange);
        }
        let ahead = self.lag + limit.to_u64().unwrap_or(u64::MAX).min(MAX_PASSES);
        let wanted = ahead / self.stride;
        let (passes, work) = self.run(wanted, budget, context);
        if passes == 0 && wanted > 0 {
            return Err(SimulationError::OutOfMemory);
        }
        let reached = if passes == wanted { ahead } else { passes * self.stride };
        let generations = reached - self.lag;
        self.lag = reached % self.stride;
        Ok(Progress::new(generations, work))
    }

    fn population(&mut self, context: &Context) -> Count {
        let (present, phase, summaries) = self.present(context);
        let on_field = present.population(phase, summaries);
        self.ships()
            .fold(on_field, |total, (_, cells)| total + u64::from(cells.count_ones()))
            .into()
    }

    fn bounds(&mut self, context: &Context) -> Option<Bounds> {
        Some(self.local_bounds(context)?.on_plane(&self.origin))
    }

    fn window(&mut self, rectangle: &Bounds, context: &Context) -> CellSet {
        let local = LocalBounds::of(rectangle, &self.origin);
        let mut builder = CellSetBuilder::new();
        self.present(context).0.export(&local, &mut builder);
        let inside = self.ships_within(local);
        builder.extend(
            inside.flat_map(|(corner, cells)| crate::engine::ship::leaf_points(corner, cells)),
        );
        builder.finish().shifted(self.origin.clone()).clipped(rectangle)
    }

    fn paint(&mut self, bitmap: &mut Bitmap, context: &Context) {
        let local = LocalBounds::of(&bitmap.rectangle, &self.origin);
        self.present(context).0.paint(&local, bitmap);
        for (corner, cells) in self.ships_within(local) {
            bitmap.paint_leaf(local.offset_of(corner), cells);
        }
    }

    fn sample(&mut self, grid: &mut DensityGrid, rectangle: &Bounds, context: &Context) {
        if !grid.counts_cells() {
            return grid.add_cells(&self.window(rectangle, context));
        }
        let local = LocalBounds::of(rectangle, &self.origin);
        self.present(context).0.sample(&local, grid);
        for (corner, cells) in self.ships_within(local) {
            grid.add_leaf_cells(local.offset_of(corner), cells);
        }
    }

    fn export(&mut self, context: &Context) -> CellSet {
        let everything = self.bounds(context);
        everything.map(|bounds| self.window(&bounds, context)).unwrap_or_default()
    }

    fn fingerprint(&mut self, context: &Context) -> Fingerprint {
        let Some(bounds) = self.local_bounds(context) else { return Fingerprint::default() };
        let on_field = self.present(context).0.term_sum();
        let of_ships = self.ships().map(|(corner, cells)| TermSum::of_leaf(cells).moved(corner));
        of_ships.chain([on_field]).sum::<TermSum>().fingerprint(&bounds.corner())
    }

    fn survey(&mut self, _context: &Context) -> Survey {
        let squares = |bands: u32| f64::from(bands.count_ones()) / BANDS_PER_SQUARE;
        let occupied: f64 =
            self.field.now.iter().map(|cells| squares(cells.marks().anywhere)).sum();
        let active = self.worklist.visits.iter().map(|&(_, bands)| squares(bands)).sum();
        Survey { active, ..Survey::of_squares(occupied + self.ships.len() as f64) }
    }
}
