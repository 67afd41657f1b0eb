//! A box that moves steadily, and when two such boxes are within reach of each other.

use super::pairs::Rectangle;
use crate::geometry::{Point, REACH};
use crate::identify::history::Shift;
use crate::pattern::topology::Topology;

pub(crate) struct Track {
    /// The corners at time 0.
    low: [f64; 2],
    high: [f64; 2],
    pub(crate) velocity: [f64; 2],
    /// The axes along which the grid wraps, and so distance is no protection.
    pub(crate) wraps: [bool; 2],
}

impl Track {
    /// The least box that moves by `shift` in each `period`, and holds each cell at its time.
    pub(crate) fn around(
        cells: impl Iterator<Item = (usize, Point)>,
        (shift, period): (Shift, usize),
        topology: &Topology,
    ) -> Self {
        let velocity = [shift.0, shift.1].map(|by| by as f64 / period as f64);
        let (mut low, mut high) = ([f64::INFINITY; 2], [f64::NEG_INFINITY; 2]);
        for (time, cell) in cells {
            for (axis, at) in [(0, cell.x), (1, cell.y)] {
                let at = at as f64 - velocity[axis] * time as f64;
                (low[axis], high[axis]) = (low[axis].min(at), high[axis].max(at));
            }
        }
        Self { low, high, velocity, wraps: wrapping_axes(topology) }
    }

    /// The least and greatest of `direction` times any point that is within reach of it at `time`.
    pub(crate) fn span_along(&self, direction: [f64; 2], time: f64) -> [f64; 2] {
        let terms = [0, 1].map(|axis| {
            let ends = [self.low[axis] - REACH as f64, self.high[axis] + REACH as f64];
            let [a, b] = ends.map(|end| (end + self.velocity[axis] * time) * direction[axis]);
            [a.min(b), a.max(b)]
        });
        [0, 1].map(|end| terms[0][end] + terms[1][end])
    }

    /// The box at time 0, so padded that two overlap if they are within reach. It has no extent
    /// along an axis that wraps.
    pub(crate) fn padded(&self) -> Rectangle {
        let corner = |at: [f64; 2], by: i64| {
            [0, 1].map(|axis| if self.wraps[axis] { 0.0 } else { at[axis] + by as f64 })
        };
        [corner(self.low, -REACH), corner(self.high, REACH)]
    }

    /// The displacements of `other`, along one axis, that bring its box within reach of this one.
    fn contact_range(&self, other: &Track, axis: usize) -> [f64; 2] {
        let margin = if self.wraps[axis] { f64::INFINITY } else { REACH as f64 + 0.01 };
        [self.low[axis] - other.high[axis] - margin, self.high[axis] - other.low[axis] + margin]
    }

    /// The times, from `start` on, at which the two boxes are within reach.
    pub(crate) fn encounter(&self, other: &Track, start: f64) -> Option<[f64; 2]> {
        let [mut from, mut until] = [start, f64::INFINITY];
        for axis in 0..2 {
            let [low, high] = self.contact_range(other, axis);
            let closing = other.velocity[axis] - self.velocity[axis];
            if closing != 0.0 {
                let (a, b) = (low / closing, high / closing);
                [from, until] = [from.max(a.min(b)), until.min(a.max(b))];
            } else if low > 0.0 || high < 0.0 {
                return None;
            }
        }
        (from <= until).then_some([from, until])
    }

    /// Whether this could meet copy number `first` of `other`, or any later one. Copy k starts
    /// out k `period`s after `other`, and k `step`s away.
    ///
    /// The offset between the two boxes is linear in the copy's number and its age. So the pairs of
    /// those at which the boxes are within reach form a convex polygon. Treating them as real
    /// numbers can only add encounters.
    pub(crate) fn meets_stream(&self, other: &Track, period: i64, step: Shift, first: i64) -> bool {
        let mut limits = vec![
            HalfPlane { per_copy: -1.0, per_age: 0.0, most: -first as f64 },
            HalfPlane { per_copy: 0.0, per_age: -1.0, most: 0.0 },
        ];
        for (axis, step) in
            [step.0, step.1].into_iter().enumerate().filter(|&(axis, _)| !self.wraps[axis])
        {
            let per_copy = step as f64 - self.velocity[axis] * period as f64;
            let per_age = other.velocity[axis] - self.velocity[axis];
            let [low, high] = self.contact_range(other, axis);
            limits.push(HalfPlane { per_copy, per_age, most: high });
            limits.push(HalfPlane { per_copy: -per_copy, per_age: -per_age, most: -low });
        }
        // The first two limits keep it to a quadrant, so if it is not empty it has a corner.
        let mut corners = limits.iter().flat_map(|a| limits.iter().filter_map(|b| a.crossing(b)));
        corners.any(|corner| limits.iter().all(|limit| limit.contains(corner)))
    }
}

/// The points at which `per_copy * copy + per_age * age` is at most `most`.
struct HalfPlane {
    per_copy: f64,
    per_age: f64,
    most: f64,
}

impl HalfPlane {
    /// Where the two edges cross, by Cramer's rule. Of two edges' two orders, one gives it.
    fn crossing(&self, other: &HalfPlane) -> Option<(f64, f64)> {
        let determinant = self.per_copy * other.per_age - self.per_age * other.per_copy;
        let copy = (self.most * other.per_age - self.per_age * other.most) / determinant;
        let age = (self.per_copy * other.most - self.most * other.per_copy) / determinant;
        (determinant > 1e-12).then_some((copy, age))
    }

    /// Rounding errs on the side of yes.
    fn contains(&self, (copy, age): (f64, f64)) -> bool {
        self.per_copy * copy + self.per_age * age <= self.most + 1e-3
    }
}

pub(crate) fn wrapping_axes(topology: &Topology) -> [bool; 2] {
    topology.sides().map(|side| side.is_some() && topology.wraps())
}
