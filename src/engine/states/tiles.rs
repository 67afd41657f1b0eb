//! The tile engine for states.
//!
//! A cell can change only if one within its range has just changed. Each generation first works out
//! the changes in every rectangle that is awake, which threads can share. Only then are they written,
//! so a stop always leaves a whole generation.

use std::ops::Range;

use super::field::Field;
use super::kernel::StateKernel;
use super::window::Window;
use super::{Origin, localise_states};
use crate::cells::blocks::reduced;
use crate::cells::{CellSet, StatesBuilder};
use crate::engine::SimulationError;
use crate::engine::backend::{Backend, Progress};
use crate::engine::context::Context;
use crate::engine::costs::Nanos;
use crate::engine::kernel::Kernel;
use crate::engine::local::LocalBounds;
use crate::engine::threads::Team;
use crate::geometry::{Bounds, Count, Point};
use crate::pattern::universe::Universe;

/// A window's two arrays of states, and its sums.
const WINDOW_BYTES_A_CELL: u64 = 6;

#[derive(Default)]
pub(in crate::engine) struct StateTiles {
    field: Field,
    origin: Origin,
    universe: Universe,
    /// The rectangles that the generation under way steps.
    visits: Vec<LocalBounds>,
    /// One for each thread that has been used.
    shares: Vec<Share>,
}

/// One thread's part of a generation.
#[derive(Default)]
#[repr(align(128))]
struct Share {
    /// Which of the visits it makes.
    turns: Range<usize>,
    window: Window,
    /// The rectangles that change, and all their new rows.
    changes: Vec<LocalBounds>,
    states: Vec<u8>,
}

impl StateTiles {
    fn range(&self) -> i64 {
        self.universe.rule().range().into()
    }

    /// Gives the work that it took.
    fn generation(
        &mut self,
        kernel: &StateKernel,
        context: &Context,
    ) -> Result<Nanos, SimulationError> {
        let costs = &context.costs;
        let range = self.range();
        let cost = |visit: LocalBounds| {
            costs.awake_tile + visit.padded(range).area() as f64 * kernel.cell_cost()
        };
        self.list_visits(cost);
        let work: Nanos = self.visits.iter().copied().map(cost).sum();
        let is_worth_sharing = work > costs.surely_shared_pass;
        let most = context.threads().min(self.visits.len()).min(self.room_for_threads(context)?);
        let wanted = if is_worth_sharing { costs.threads_for_pass(work, most) } else { 1 };
        let team = context.team(wanted);
        let threads = team.as_ref().map_or(1, Team::size);

        self.shares.resize_with(threads.max(self.shares.len()), Share::default);
        let Self { field, origin, universe, visits, shares } = self;
        let shares = &mut shares[..threads];
        let mut dealt = 0.0;
        let mut end = 0;
        for (share, count) in shares.iter_mut().zip(1..) {
            let start = end;
            let due =
                if count == threads { f64::INFINITY } else { work * count as f64 / threads as f64 };
            while end < visits.len() && dealt + cost(visits[end]) / 2.0 < due {
                dealt += cost(visits[end]);
                end += 1;
            }
            share.turns = start..end;
        }
        let visit_all =
            |share: &mut Share| share.visit_all(visits, field, (origin, universe), kernel, context);
        match team {
            Some(team) => team.for_each(shares, visit_all),
            None => visit_all(&mut shares[0]),
        }
        // A share that was interrupted is not whole, and only the costlier ones look.
        if visits.len() > 1 || range > 1 {
            context.interrupt.check()?;
        }
        field.sleep();
        shares.iter().for_each(|share| share.write(field, range));
        if universe.rule().strobes() {
            *universe = universe.after(1);
        }
        Ok(work / costs.tile_speedup(work, wanted))
    }

    /// Parts that are awake on both sides of a tile's edge are joined, if that saves enough rim.
    fn list_visits(&mut self, cost: impl Fn(LocalBounds) -> Nanos) {
        let largest = self.field.tile_bytes();
        let is_worth_joining = |first: LocalBounds, second: LocalBounds| {
            first.padded(1).overlaps(&second)
                && first.hull(second).area() <= largest
                && cost(first.hull(second)) < cost(first) + cost(second)
        };
        self.visits.clear();
        for mut visit in self.field.awake() {
            while let Some(last) = self.visits.pop_if(|last| is_worth_joining(*last, visit)) {
                visit = visit.hull(last);
            }
            self.visits.push(visit);
        }
    }

    /// How many threads there is memory for, with a window each. Every tile that is awake may be
    /// filled, and its changes are held twice on the way.
    fn room_for_threads(&self, context: &Context) -> Result<usize, SimulationError> {
        let range = self.range();
        let mut changes = self.field.awake_tiles() as u64 * self.field.tile_bytes();
        let mut window = 1;
        for visit in &self.visits {
            changes += visit.area();
            window = window.max(visit.padded(range).area() * WINDOW_BYTES_A_CELL);
        }
        let spare = context.memory().saturating_sub(self.field.bytes() + changes);
        match spare / window {
            0 => Err(SimulationError::OutOfMemory),
            threads => Ok(threads.try_into().unwrap_or(usize::MAX)),
        }
    }

    fn export_within(&self, cells: &LocalBounds) -> CellSet {
        let mut builder = StatesBuilder::default();
        self.field.export(cells, &mut builder);
        builder.into_blocks().shifted(self.origin.bits.clone())
    }
}

impl Share {
    fn visit_all(
        &mut self,
        visits: &[LocalBounds],
        field: &Field,
        (origin, universe): (&Origin, &Universe),
        kernel: &StateKernel,
        context: &Context,
    ) {
        let range = universe.rule().range();
        let strobes = universe.rule().strobes();
        self.changes.clear();
        self.states.clear();
        for (turn, &visit) in visits[self.turns.clone()].iter().enumerate() {
            if turn > 0 && (range > 1 || turn % 64 == 0) && context.interrupt.check().is_err() {
                return;
            }
            let window = &mut self.window;
            let Some(visit) = load(window, visit, field, range, kernel, &context.kernel) else {
                continue;
            };
            window.is_odd_time = universe.parity() == 1;
            window.is_odd_corner = ((visit.left ^ visit.top) & 1 == 1) != origin.is_odd;
            kernel.step(window, &context.kernel, &context.interrupt);
            if let Some(change) = window.changes(strobes, &context.kernel) {
                window.next_rows(change).for_each(|row| self.states.extend_from_slice(row));
                self.changes.push(change.moved(Point::new(visit.left, visit.top)));
            }
        }
    }

    fn write(&self, field: &mut Field, range: i64) {
        let mut states = &self.states[..];
        for &change in &self.changes {
            field.write(change, states);
            field.wake(change.padded(range));
            states = &states[change.area() as usize..];
        }
    }
}

/// Fills the window for a visit, or for as much of it as can change, and says what that is.
fn load(
    window: &mut Window,
    visit: LocalBounds,
    field: &Field,
    range: u32,
    kernel: &StateKernel,
    vectors: &Kernel,
) -> Option<LocalBounds> {
    window.clear(visit.size(), range as usize);
    field.read(visit.padded(range.into()), &mut window.now, window.stride);
    let StateKernel::Sums(sums) = kernel else { return Some(visit) };
    let occupied = window.occupied(vectors)?.moved(Point::new(visit.left, visit.top));
    let part = visit.overlap(occupied.padded(sums.birth_reach))?;
    window.crop(part.moved(Point::new(-visit.left, -visit.top)));
    Some(part)
}

impl Backend for StateTiles {
    fn reset(
        &mut self,
        blocks: &CellSet,
        universe: Universe,
        context: &Context,
    ) -> Result<(), SimulationError> {
        const MAX_PIECE: usize = 1024;
        let (origin, states) = localise_states(blocks, &universe)?;
        if states.cells().population() > context.memory().into() {
            return Err(SimulationError::OutOfMemory);
        }
        self.field = Field::new(*universe.topology(), universe.rule().range());
        self.origin = origin;
        self.universe = universe;
        let range = self.range();
        let mut row = [0; MAX_PIECE];
        for ((run, state), count) in states.runs().or(Err(SimulationError::OutOfRange))?.zip(0u64..)
        {
            for done in (0..run.length).step_by(MAX_PIECE) {
                let length = MAX_PIECE.min((run.length - done) as usize);
                let first = Point::new(run.start.x + done as i64, run.start.y);
                let piece = LocalBounds {
                    right: first.x + length as i64 - 1,
                    ..LocalBounds::around(first)
                };
                row[..length].fill(state);
                self.field.write(piece, &row);
                if self.field.bytes() > context.memory() {
                    return Err(SimulationError::OutOfMemory);
                }
                self.field.wake(piece);
            }
            if count % 4096 == 0 {
                context.interrupt.check()?;
            }
        }
        let occupied: Vec<LocalBounds> = self.field.awake().collect();
        occupied.into_iter().for_each(|part| self.field.wake(part.padded(range)));
        Ok(())
    }

    fn step(
        &mut self,
        limit: &Count,
        budget: Nanos,
        context: &Context,
    ) -> Result<Progress, SimulationError> {
        let kernel = context.states.as_ref().ok_or(SimulationError::OutOfRange)?;
        let most = limit.to_u64().unwrap_or(u64::MAX);
        let mut done = 0;
        let mut work = 0.0;
        while done < most && (work < budget || done == 0) {
            if self.field.awake_tiles() == 0 {
                self.universe = self.universe.after(limit.saturating_sub(&done.into()));
                return Ok(Progress::new(limit, work));
            }
            match self.generation(kernel, context) {
                Ok(cost) => work += cost + context.costs.pass,
                Err(error) if done == 0 => return Err(error),
                Err(_) => break,
            }
            done += 1;
        }
        Ok(Progress::new(done, work))
    }

    fn window(&mut self, rectangle: &Bounds, _context: &Context) -> CellSet {
        let local = Bounds::spanning(
            [0, 1].map(|axis| &rectangle.first()[axis] - &self.origin.bits[axis]),
            [0, 1].map(|axis| &rectangle.last()[axis] - &self.origin.bits[axis]),
        );
        self.export_within(&LocalBounds::of(&reduced(&local), &Default::default()))
            .clipped(rectangle)
    }

    fn export(&mut self, _context: &Context) -> CellSet {
        self.export_within(&LocalBounds {
            left: i64::MIN,
            top: i64::MIN,
            right: i64::MAX,
            bottom: i64::MAX,
        })
    }
}
