//! Fields of fixed size, for running millions of small patterns until they are quiet.
//!
//! Tiles pay for a hash map, and for windows of whole vectors. Here a `board` is one array of
//! vertical **strips**, cut into **bands** of four rows, with a bit for each band that is awake. A
//! **pass** copies every run of such bands into one `queue`, end to end, so that the kernel has no
//! idle lanes; steps that four generations; and copies it back. A few fields share the queue, so
//! that no stage has to wait for the stores of the one before. None affects another.
//!
//! A band is woken if a cell within four of it differs from two generations before. Any other must
//! repeat itself, so still lifes and period 2 oscillators cost nothing. Spaceships that are leaving
//! are taken off the board (`ships`). When nothing is awake, the pattern has settled for good.

mod board;
mod island;
mod queue;
mod ships;
#[cfg(test)]
mod tests;

use std::ops::Range;

use fearless_simd::Level;
use fearless_simd::prelude::*;

use super::kernel::{Circuit, Job, Kernel, Rows, VectorJob};
use super::ship::{ShipKinds, leaf_points};
use crate::geometry::Point;
use crate::pattern::rule::BinaryRule;
use board::{BandSet, Bands, Board};
use queue::Queue;
use ships::Ships;

pub(crate) use board::Leaf;
pub(crate) use island::Island;

pub(crate) const FIELDS: usize = 4;
/// A field that is busy says so this often, which is a multiple of the common periods.
pub(crate) const GENERATIONS_A_REPORT: u64 = 120;
const GENERATIONS_A_PASS: u64 = 4;
const PASSES_A_REVIEW: u64 = 15;

/// Why a field has paused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Report {
    /// All on the board has period 1 or 2, and the ships that are off it will never meet anything.
    Quiet,
    /// Nothing is changing but ships, which are still passing the rest.
    Passing,
    /// This many cells differ from two generations before, which repeats whenever the pattern does.
    Busy(u32),
    /// The next pass would not fit. The cells are still right.
    Outgrown,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Status {
    #[default]
    Paused,
    Running,
    Reporting(Report),
}

#[derive(Default)]
pub(crate) struct Field {
    status: Status,
    board: Board,
    awake: BandSet,
    /// Every band that may hold a live cell.
    used: BandSet,
    ships: Ships,
    passes: u64,
    /// Its runs in the queue.
    runs: Range<usize>,
}

pub(crate) struct SmallFields {
    kernel: Kernel,
    pub(crate) fields: [Field; FIELDS],
    queue: Queue,
    kinds: ShipKinds,
    /// The next generation of a quiet board, while its islands are being taken.
    odd: Board,
}

impl Field {
    /// Starts again at generation 0. Each row has a live cell for each bit, from its first point,
    /// which is within 200 cells of (0, 0).
    pub(crate) fn load(&mut self, rows: impl IntoIterator<Item = (Point, u16)>) {
        self.board.clear(&self.used);
        self.ships.clear();
        self.awake.clear();
        let mut bounds = None;
        for (start, cells) in rows.into_iter().filter(|&(_, cells)| cells != 0) {
            self.board.add_row(start, cells.into());
            let row = board::rectangle(start, 16, 1);
            bounds = Some(bounds.map_or(row, |all| row.hull(all)));
        }
        bounds.inspect(|all| self.awake.add(&all.padded(GENERATIONS_A_PASS as i64)));
        self.used.clone_from(&self.awake);
        self.passes = 0;
        self.status = Status::Running;
    }

    /// Goes on after a report that it is busy.
    pub(crate) fn resume(&mut self) {
        self.status = Status::Running;
    }

    pub(crate) fn generation(&self) -> u64 {
        self.passes * GENERATIONS_A_PASS
    }

    /// Queues what is awake, unless there is something to report.
    #[inline(always)]
    fn begin_pass<S: Simd, V: Rows<S>>(&mut self, simd: S, queue: &mut Queue) {
        let first_run = queue.runs();
        let first_lane = queue.lanes();
        while self.status == Status::Running {
            queue.gather::<S, V>(simd, &self.board, &self.awake);
            self.used.strips |= self.awake.strips;
            let mut all_bands = 0;
            let mut on_paths = 0;
            for (strip, Bands(bands)) in self.awake.strips() {
                self.used.bands[strip] |= bands;
                all_bands |= bands;
                on_paths |= bands & self.ships.paths().bands[strip];
            }
            if all_bands == 0 {
                self.status = Status::Reporting(Report::Quiet);
            } else if board::is_at_edge(self.awake.strips, all_bands)
                || queue.lanes() - first_lane > queue::LANES_A_FIELD
            {
                self.status = Status::Reporting(Report::Outgrown);
            } else if on_paths == 0
                || !self.ships.put_back_threatened(&mut self.board, &mut self.awake, self.passes)
            {
                break;
            }
            queue.truncate(first_run);
        }
        self.runs = first_run..queue.runs();
    }

    #[inline(always)]
    fn end_pass<S: Simd, V: Rows<S>>(
        &mut self,
        simd: S,
        queue: &Queue,
        kinds: &mut ShipKinds,
        kernel: &Kernel,
    ) {
        queue.scatter::<S, V>(simd, self.runs.clone(), &mut self.board, &mut self.awake);
        self.ships.guard_new();
        self.passes += 1;
        if !self.passes.is_multiple_of(PASSES_A_REVIEW) {
            return;
        }
        let mut review = ships::Review {
            board: &mut self.board,
            used: &self.used,
            kinds,
            kernel,
            passes: self.passes,
        };
        let is_only_ships = self.ships.review(&mut review, queue.changes(self.runs.clone()));
        if self.generation().is_multiple_of(GENERATIONS_A_REPORT) {
            self.status = Status::Reporting(if is_only_ships {
                Report::Passing
            } else {
                Report::Busy(queue.changed_cells(self.runs.clone()))
            });
        }
    }

    /// Every live cell, in no order, with the ships put back.
    pub(crate) fn cells(&self) -> Vec<Point> {
        let flying = self.ships().flat_map(|(corner, cells)| leaf_points(corner, cells));
        self.board.cells(&self.used).chain(flying).collect()
    }

    /// The ships that are off the board: the top left of each, and its cells.
    pub(crate) fn ships(&self) -> impl Iterator<Item = (Point, Leaf)> {
        self.ships.at(self.passes)
    }
}

impl SmallFields {
    pub(crate) fn new(rule: &BinaryRule) -> Self {
        Self::with_kernel(Kernel::new(rule, Level::new()))
    }

    fn with_kernel(kernel: Kernel) -> Self {
        Self {
            kernel,
            fields: Default::default(),
            queue: Default::default(),
            kinds: Default::default(),
            odd: Default::default(),
        }
    }

    /// Runs until some field has a report, and pauses that one. `None` if all are paused.
    pub(crate) fn run(&mut self) -> Option<(usize, Report)> {
        let Self { kernel, fields, queue, kinds, .. } = self;
        kernel.run_vectors(Passes { fields, queue, kinds, kernel })
    }

    /// Takes every island off the board of a quiet field.
    pub(crate) fn take_islands(&mut self, field: usize, islands: &mut Vec<Island>) {
        let Self { kernel, queue, odd, fields, .. } = self;
        let Field { board, used, .. } = &mut fields[field];
        kernel.run(OddPhase { board, used, queue, odd });
        island::take_all([board, odd], used, islands);
    }
}

struct Passes<'a> {
    fields: &'a mut [Field; FIELDS],
    queue: &'a mut Queue,
    kinds: &'a mut ShipKinds,
    kernel: &'a Kernel,
}

impl VectorJob for Passes<'_> {
    type Output = Option<(usize, Report)>;

    #[inline(always)]
    fn run<S: Simd, V: Rows<S>>(self, simd: S) -> Self::Output {
        let Self { fields, queue, kinds, kernel } = self;
        loop {
            for (index, field) in fields.iter_mut().enumerate() {
                if let Status::Reporting(report) = field.status {
                    field.status = Status::Paused;
                    return Some((index, report));
                }
            }
            if fields.iter().all(|field| field.status == Status::Paused) {
                return None;
            }
            queue.truncate(0);
            for field in fields.iter_mut() {
                field.begin_pass::<S, V>(simd, queue);
            }
            kernel.run(StepPass(queue));
            for field in fields.iter_mut() {
                if field.status == Status::Running {
                    field.end_pass::<S, V>(simd, queue, kinds, kernel);
                }
            }
        }
    }
}

/// The only part of a pass that depends on the rule, and so is compiled for each circuit.
struct StepPass<'a>(&'a mut Queue);

impl Job for StepPass<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd, V: Rows<S>, C: Circuit>(self, simd: S, circuits: &[C; 2]) {
        self.0.step_pass::<S, V>(simd, circuits);
    }
}

struct OddPhase<'a> {
    board: &'a Board,
    used: &'a BandSet,
    queue: &'a mut Queue,
    odd: &'a mut Board,
}

impl Job for OddPhase<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd, V: Rows<S>, C: Circuit>(self, simd: S, circuits: &[C; 2]) {
        let Self { board, used, queue, odd } = self;
        queue.truncate(0);
        queue.gather::<S, V>(simd, board, used);
        queue.step_once::<S, V>(simd, &circuits[0]);
        queue.scatter::<S, V>(simd, 0..queue.runs(), odd, &mut BandSet::default());
    }
}
