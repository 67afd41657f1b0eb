//! Whether objects will ever come close enough to affect each other. When in doubt, they will.

use num_integer::Integer;

use super::object::{Object, Shift};
use super::separate::Groups;
use crate::geometry::Point;
use crate::topology::Topology;

/// Cells further apart than this share no neighbour.
const REACH: i64 = 2;
/// Longer encounters are not followed.
const LONGEST_ENCOUNTER: f64 = 100_000.0;

/// An object, with a box that moves steadily and always holds it.
pub(super) struct Course<'a> {
    pub(super) object: &'a Object,
    low: [f64; 2],
    high: [f64; 2],
    velocity: [f64; 2],
    /// The axes along which the grid wraps, and so distance is no protection.
    wraps: [bool; 2],
}

impl<'a> Course<'a> {
    pub(super) fn of(object: &'a Object, topology: &Topology) -> Self {
        let velocity =
            [object.shift.0, object.shift.1].map(|by| by as f64 / object.period() as f64);
        let (mut low, mut high) = ([f64::INFINITY; 2], [f64::NEG_INFINITY; 2]);
        for (time, phase) in object.phases.iter().enumerate() {
            for (axis, at) in phase.iter().flat_map(|cell| [(0, cell.x), (1, cell.y)]) {
                let at = at as f64 - velocity[axis] * time as f64;
                (low[axis], high[axis]) = (low[axis].min(at), high[axis].max(at));
            }
        }
        let wraps = topology.sides().map(|side| side.is_some() && topology.wraps());
        Self { object, low, high, velocity, wraps }
    }

    /// The displacements of `other`, along one axis, that bring its box within reach of this one.
    fn danger(&self, other: &Course, axis: usize) -> [f64; 2] {
        let margin = if self.wraps[axis] { f64::INFINITY } else { REACH as f64 + 0.01 };
        [self.low[axis] - other.high[axis] - margin, self.high[axis] - other.low[axis] + margin]
    }

    /// The times, from `start` on, at which the two boxes are within reach.
    fn encounter(&self, other: &Course, start: f64) -> Option<[f64; 2]> {
        let [mut from, mut until] = [start, f64::INFINITY];
        for axis in 0..2 {
            let ([low, high], closing) =
                (self.danger(other, axis), other.velocity[axis] - self.velocity[axis]);
            if closing != 0.0 {
                let (a, b) = (low / closing, high / closing);
                [from, until] = [from.max(a.min(b)), until.min(a.max(b))];
            } else if low > 0.0 || high < 0.0 {
                return None;
            }
        }
        (from <= until).then_some([from, until])
    }

    /// Whether two objects with different velocities come within reach at time `start` or after.
    pub(super) fn meets(&self, other: &Course, start: i64) -> bool {
        let Some([from, until]) = self.encounter(other, start as f64) else { return false };
        let near = |a: Point, b: Point| {
            (self.wraps[0] || (a.x - b.x).abs() <= REACH)
                && (self.wraps[1] || (a.y - b.y).abs() <= REACH)
        };
        let near_at =
            |time| self.object.at(time).any(|a| other.object.at(time).any(|b| near(a, b)));
        until - from > LONGEST_ENCOUNTER
            || until > 1e15
            || (from as i64..=until as i64).any(near_at)
    }

    /// Whether this could meet copy number `first` of `other`, or any later one. Copy k starts
    /// out k `period`s after `other`, and k `step`s away.
    pub(super) fn meets_stream(
        &self,
        other: &Course,
        period: i64,
        step: Shift,
        first: i64,
    ) -> bool {
        // Each row [a, b, c] says that a * copy + b * age <= c. If all can hold, they do at a corner.
        let mut limits = vec![[-1.0, 0.0, -first as f64], [0.0, -1.0, 0.0]];
        for (axis, step) in [step.0, step.1].into_iter().enumerate() {
            let per_copy = step as f64 - self.velocity[axis] * period as f64;
            let ([low, high], per_age) =
                (self.danger(other, axis), other.velocity[axis] - self.velocity[axis]);
            limits.extend(
                [[per_copy, per_age, high], [-per_copy, -per_age, -low]]
                    .into_iter()
                    .filter(|row| row[2].is_finite()),
            );
        }
        let mut pairs = limits.iter().flat_map(|p| limits.iter().map(move |q| (p, q)));
        pairs.any(|(p, q)| {
            let determinant = p[0] * q[1] - p[1] * q[0];
            let (copy, age) = (
                (p[2] * q[1] - p[1] * q[2]) / determinant,
                (p[0] * q[2] - p[2] * q[0]) / determinant,
            );
            determinant > 1e-12
                && limits.iter().all(|row| row[0] * copy + row[1] * age <= row[2] + 1e-3)
        })
    }
}

pub(super) enum Outlook {
    /// They never affect each other.
    Apart,
    /// Some will pass close to each other.
    Converging,
    /// Some neighbours have not yet been watched through every combination of their phases.
    Unwatched,
}

/// The future of objects that were seen not to affect each other for `watched` generations.
pub(super) fn outlook(objects: &[Object], topology: &Topology, watched: usize) -> Outlook {
    let courses: Vec<Course> = objects.iter().map(|object| Course::of(object, topology)).collect();
    let mut neighbours = Groups::new(courses.len());
    for (i, a) in courses.iter().enumerate() {
        for (j, b) in courses[..i].iter().enumerate().filter(|(_, b)| a.encounter(b, 0.0).is_some())
        {
            if a.object.keeps_pace_with(b.object) {
                neighbours.join(i, j);
            } else if a.meets(b, watched as i64) {
                return Outlook::Converging;
            }
        }
    }
    let mut periods = vec![1; objects.len()];
    for (i, object) in objects.iter().enumerate() {
        let period = &mut periods[neighbours.find(i)];
        *period = object.phases.len().lcm(period);
        if *period > watched {
            return Outlook::Unwatched;
        }
    }
    Outlook::Apart
}
