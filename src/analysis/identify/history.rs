//! Following cells one generation at a time, with the sparse stepper.

use crate::bounded;
use crate::cells::{CellSet, LiveSet};
use crate::engine::Interrupt;
use crate::geometry::Point;
use crate::pattern::Pattern;
use crate::topology::Topology;
use crate::universe::Universe;

/// The most cells that a history may hold, over all its generations.
pub(super) const HISTORY_CELLS: u64 = 6_000_000;

/// The live cells at one generation, in reading order.
pub(super) type Points = Vec<Point>;
/// A displacement, rightwards and downwards.
pub(super) type Shift = (i64, i64);

pub(super) fn shifted(cells: &[Point], (dx, dy): Shift) -> impl Iterator<Item = Point> + '_ {
    cells.iter().map(move |cell| Point::new(cell.x + dx, cell.y + dy))
}

pub(super) fn points_of(cells: &CellSet) -> Points {
    cells.points().into_iter().flatten().collect()
}

pub(super) fn sorted(cells: impl Iterator<Item = Point>) -> Points {
    let mut points: Points = cells.collect();
    points.sort_unstable();
    points
}

/// Steps cells from a time 0, at which the universe is as given.
#[derive(Clone, Copy)]
pub(super) struct Stepper<'a> {
    pub(super) universe: Universe,
    pub(super) interrupt: &'a Interrupt,
}

impl<'a> Stepper<'a> {
    /// The same, with time 0 this much later.
    pub(super) fn later(self, time: usize) -> Self {
        Self { universe: self.universe.after(time as u64), ..self }
    }

    pub(super) fn on_plane(self) -> Self {
        Self { universe: self.universe.with_topology(Topology::PLANE), ..self }
    }

    pub(super) fn grid(&self) -> &Topology {
        self.universe.topology()
    }

    /// Cells at time 0, ready for an engine.
    pub(super) fn pattern(&self, cells: &[Point]) -> Pattern {
        let pattern =
            Pattern::new(cells.iter().copied().collect()).with_rule(*self.universe.rule());
        pattern.with_topology(*self.grid()).with_generation(self.universe.parity() as u64)
    }

    pub(super) fn is_interrupted(&self) -> bool {
        self.interrupt.check().is_err()
    }

    /// The cells at times 0, 1, 2 and so on, until they pass [`HISTORY_CELLS`] or are interrupted.
    pub(super) fn history(self, start: &[Point]) -> impl Iterator<Item = Points> + use<'a> {
        let start = (self.universe, start.iter().copied().collect::<LiveSet>());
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
    pub(super) fn repeats(&self, period: usize, (dx, dy): Shift) -> bool {
        let [width, height] = self.grid().sides();
        let keeps_to_grid = (dx == 0 || width.is_none()) && (dy == 0 || height.is_none());
        keeps_to_grid && self.later(period).universe == self.universe
    }
}
