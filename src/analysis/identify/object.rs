//! Periodic objects, and the world in which they are followed cell by cell.

use crate::bounded;
use crate::cells::LiveSet;
use crate::geometry::Point;
use crate::rule::Rule;
use crate::topology::Topology;

/// The most cells that a film may hold, over all its frames.
pub(super) const FILM_CELLS: u64 = 6_000_000;

/// The live cells at one generation, in reading order.
pub(super) type Frame = Vec<Point>;
pub(super) type Shift = (i64, i64);

pub(super) fn shifted(frame: &[Point], (dx, dy): Shift) -> impl Iterator<Item = Point> + '_ {
    frame.iter().map(move |cell| Point::new(cell.x + dx, cell.y + dy))
}

pub(super) fn sorted(cells: impl Iterator<Item = Point>) -> Frame {
    let mut frame: Frame = cells.collect();
    frame.sort_unstable();
    frame
}

/// A rule and a grid, and whether time 0 is an odd generation.
#[derive(Clone, Copy)]
pub(super) struct World {
    pub(super) rule: Rule,
    pub(super) topology: Topology,
    pub(super) odd: bool,
}

impl World {
    /// The same world with its clock started `time` generations later.
    pub(super) fn later(self, time: usize) -> Self {
        Self { odd: self.odd != (time % 2 == 1), ..self }
    }

    /// The rule at even times, and at odd ones.
    pub(super) fn rules(&self) -> [Rule; 2] {
        [self.odd, !self.odd].map(|odd| self.rule.phase(odd))
    }

    /// The cells at times 0, 1, 2 and so on, until they pass [`FILM_CELLS`].
    pub(super) fn film(&self, start: &[Point]) -> impl Iterator<Item = Frame> + use<> {
        let (rules, topology) = (self.rules(), self.topology);
        let start: (usize, LiveSet) = (0, start.iter().copied().collect());
        let next = move |(time, cells): &(usize, LiveSet)| {
            Some((time + 1, bounded::step(cells, &rules[time % 2], &topology)))
        };
        let mut total = 0;
        let frames = std::iter::successors(Some(start), next).map(|(_, cells)| cells.points());
        frames.take_while(move |frame| {
            total += frame.len() as u64;
            total <= FILM_CELLS
        })
    }

    /// Whether a shape that recurs so far away, so much later, must go on doing so.
    pub(super) fn repeats(&self, period: usize, (dx, dy): Shift) -> bool {
        let [width, height] = self.topology.sides();
        let keeps_to_grid = (dx == 0 || width.is_none()) && (dy == 0 || height.is_none());
        keeps_to_grid && (period.is_multiple_of(2) || !self.rule.strobes())
    }
}

/// Cells that return to their shape. Phase 0 is at time 0, and it is the same before as after.
#[derive(Clone)]
pub(super) struct Object {
    pub(super) phases: Vec<Frame>,
    pub(super) shift: Shift,
}

impl Object {
    /// The object that a film shows, if the shape of its first frame comes back.
    pub(super) fn in_film(film: impl IntoIterator<Item = Frame>, world: &World) -> Option<Self> {
        let mut film = film.into_iter();
        let mut phases = vec![film.next()?];
        for frame in film {
            let (start, first) = (phases[0].first()?, frame.first()?);
            let shift = (first.x - start.x, first.y - start.y);
            if shifted(&phases[0], shift).eq(frame.iter().copied())
                && world.repeats(phases.len(), shift)
            {
                return Some(Self { phases, shift });
            }
            phases.push(frame);
        }
        None
    }

    pub(super) fn period(&self) -> i64 {
        self.phases.len() as i64
    }

    pub(super) fn phase(&self, time: i64) -> &Frame {
        &self.phases[time.rem_euclid(self.period()) as usize]
    }

    pub(super) fn at(&self, time: i64) -> impl Iterator<Item = Point> + '_ {
        let laps = time.div_euclid(self.period());
        shifted(self.phase(time), (laps * self.shift.0, laps * self.shift.1))
    }

    /// The same object with its clock started `time` later, and moved.
    pub(super) fn rebased(&self, time: i64, (dx, dy): Shift) -> Self {
        let phase =
            |i| self.at(time + i).map(|cell| Point::new(cell.x + dx, cell.y + dy)).collect();
        Self { phases: (0..self.period()).map(phase).collect(), shift: self.shift }
    }

    pub(super) fn keeps_pace_with(&self, other: &Object) -> bool {
        let scaled = |a: &Object, b: &Object| (a.shift.0 * b.period(), a.shift.1 * b.period());
        scaled(self, other) == scaled(other, self)
    }
}

/// All the objects' cells at one time.
pub(super) fn together<'a>(objects: impl IntoIterator<Item = &'a Object>, time: i64) -> Frame {
    sorted(objects.into_iter().flat_map(|object| object.at(time)))
}
