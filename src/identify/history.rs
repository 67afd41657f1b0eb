//! Following cells one generation at a time, with the sparse stepper.

use crate::bounded;
use crate::cells::{CellSet, LiveSet};
use crate::engine::Interrupt;
use crate::geometry::Point;
use crate::pattern::Pattern;
use crate::pattern::rule::BinaryRule;
use crate::pattern::topology::Topology;
use crate::pattern::universe::Universe;
use crate::simulation::SimulationError;

/// The most cells that a history may hold, over all its generations.
pub(crate) const HISTORY_CELLS: u64 = 6_000_000;

/// An engine's period is looked for up to this many times its population's, which sees no turns.
pub(crate) const MAX_TURNS: usize = 4;
/// Keeps all arithmetic on positions exact, in `f64` too.
const COORDINATE_BITS: u32 = 36;

/// An answer, unless there is none or the work was stopped.
pub(crate) type Answer<T> = Result<Option<T>, SimulationError>;

/// The live cells at one generation, in reading order.
pub(crate) type Points = Vec<Point>;
/// A displacement, rightwards and downwards.
pub(crate) type Shift = (i64, i64);

pub(crate) fn shifted(cells: &[Point], (dx, dy): Shift) -> impl Iterator<Item = Point> + '_ {
    cells.iter().map(move |cell| Point::new(cell.x + dx, cell.y + dy))
}

pub(crate) fn points_of(cells: &CellSet) -> Points {
    cells.points().into_iter().flatten().collect()
}

pub(crate) fn sorted(cells: impl Iterator<Item = Point>) -> Points {
    let mut points: Points = cells.collect();
    points.sort_unstable();
    points
}

pub(crate) fn near_origin(pattern: &Pattern) -> Pattern {
    if pattern.topology().is_plane() {
        pattern.clone().with_states(pattern.states().placed_at(0, 0))
    } else {
        pattern.clone()
    }
}

pub(crate) fn has_small_coordinates(pattern: &Pattern) -> bool {
    pattern.cells().bounds().is_none_or(|bounds| bounds.fits_bits(COORDINATE_BITS))
}

/// Steps cells from a time 0.
#[derive(Clone, Copy)]
pub(crate) struct Stepper<'a> {
    pub(crate) rule: BinaryRule,
    grid: Topology,
    /// Which of a strobing rule's two steps comes at time 0. Always 0 for any other rule.
    pub(crate) parity: usize,
    pub(crate) interrupt: &'a Interrupt,
}

impl<'a> Stepper<'a> {
    /// On the plane, from an even generation.
    pub(crate) fn new(rule: BinaryRule, interrupt: &'a Interrupt) -> Self {
        Self { rule, grid: Topology::PLANE, parity: 0, interrupt }
    }

    /// On a pattern's grid, with its generation as time 0.
    pub(crate) fn at(self, pattern: &Pattern) -> Self {
        Self { grid: *pattern.topology(), parity: pattern.universe().parity(), ..self }
    }

    /// A stepper whose time 0 is this much later.
    pub(crate) fn later(self, time: usize) -> Self {
        Self { parity: (self.parity + time) % 2 * usize::from(self.rule.strobes()), ..self }
    }

    pub(crate) fn on_plane(self) -> Self {
        Self { grid: Topology::PLANE, ..self }
    }

    pub(crate) fn grid(&self) -> &Topology {
        &self.grid
    }

    /// Cells at time 0, ready for an engine.
    pub(crate) fn pattern(&self, cells: &[Point]) -> Pattern {
        let pattern = Pattern::default().with_rule(self.rule.into()).with_topology(self.grid);
        pattern.with_cells(cells.iter().copied().collect()).with_generation(self.parity as u64)
    }

    pub(crate) fn is_interrupted(&self) -> bool {
        self.interrupt.check().is_err()
    }

    /// The cells at times 0, 1, 2 and so on, until they pass [`HISTORY_CELLS`] or are interrupted.
    pub(crate) fn history(self, start: &[Point]) -> impl Iterator<Item = Points> + use<'a> {
        let universe = Universe::new(self.rule.into(), self.grid).after(self.parity as u64);
        let start = (universe, start.iter().copied().collect::<LiveSet>());
        let next = |(universe, cells): &(Universe, LiveSet)| {
            Some((universe.after(1), bounded::step_in(cells, universe)))
        };
        let mut total = 0;
        let generations = std::iter::successors(Some(start), next).map(|(_, cells)| cells.points());
        generations.take_while(move |cells| {
            total += cells.len() as u64;
            total <= HISTORY_CELLS && !self.is_interrupted()
        })
    }

    /// Whether a shape that recurs so far away, so much later, must go on doing so. It need not if
    /// it is heading for an edge, or if a strobing rule is then in its other step.
    pub(crate) fn repeats(&self, period: usize, (dx, dy): Shift) -> bool {
        let [width, height] = self.grid().sides();
        let keeps_to_grid = (dx == 0 || width.is_none()) && (dy == 0 || height.is_none());
        keeps_to_grid && self.later(period).parity == self.parity
    }
}
