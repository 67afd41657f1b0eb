//! Whether objects will ever come close enough to affect each other. When in doubt, they will.

use num_integer::Integer;

use super::groups::Groups;
use super::history::{Shift, Stepper};
use super::object::Object;
use super::pairs::{self, Rectangle};
use crate::geometry::Point;
use crate::topology::Topology;

/// Cells further apart than this share no neighbour.
const REACH: i64 = 2;
/// Longer encounters are not followed.
const LONGEST_ENCOUNTER: f64 = 100_000.0;

/// An object, with a box that moves steadily and always holds it.
pub(super) struct Trajectory<'a> {
    pub(super) object: &'a Object,
    low: [f64; 2],
    high: [f64; 2],
    velocity: [f64; 2],
    /// The axes along which the grid wraps, and so distance is no protection.
    wraps: [bool; 2],
}

impl<'a> Trajectory<'a> {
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

    /// The box at time 0, so padded that two overlap if they are within reach. It has no extent
    /// along an axis that wraps.
    fn padded(&self) -> Rectangle {
        let corner = |at: [f64; 2], by: i64| {
            [0, 1].map(|axis| if self.wraps[axis] { 0.0 } else { at[axis] + by as f64 })
        };
        [corner(self.low, -REACH), corner(self.high, REACH)]
    }

    /// The displacements of `other`, along one axis, that bring its box within reach of this one.
    fn contact_range(&self, other: &Trajectory, axis: usize) -> [f64; 2] {
        let margin = if self.wraps[axis] { f64::INFINITY } else { REACH as f64 + 0.01 };
        [self.low[axis] - other.high[axis] - margin, self.high[axis] - other.low[axis] + margin]
    }

    /// The times, from `start` on, at which the two boxes are within reach.
    fn encounter(&self, other: &Trajectory, start: f64) -> Option<[f64; 2]> {
        let [mut from, mut until] = [start, f64::INFINITY];
        for axis in 0..2 {
            let ([low, high], closing) =
                (self.contact_range(other, axis), other.velocity[axis] - self.velocity[axis]);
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
    pub(super) fn meets(&self, other: &Trajectory, start: i64) -> bool {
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
    ///
    /// The offset between the two boxes is linear in the copy's number and its age. So the pairs of
    /// those at which the boxes are within reach form a convex polygon. Treating them as real
    /// numbers can only add encounters.
    pub(super) fn meets_stream(
        &self,
        other: &Trajectory,
        period: i64,
        step: Shift,
        first: i64,
    ) -> bool {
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

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Forecast {
    /// They never affect each other.
    Apart,
    /// Some will pass close to each other.
    Converging,
    /// Some neighbours have not yet been watched through every combination of their phases.
    Unwatched,
}

/// The future of objects that were seen not to affect each other for `watched` generations.
///
/// Neighbours with the same velocity come back to the same arrangement after the least common
/// multiple of their periods, so that long is all that they need be watched for.
pub(super) fn forecast(objects: &[Object], stepper: Stepper, watched: usize) -> Forecast {
    let trajectories: Vec<Trajectory> =
        objects.iter().map(|object| Trajectory::of(object, stepper.grid())).collect();
    let mut order: Vec<usize> = (0..objects.len()).collect();
    let velocity = |&index: &usize| objects[index].velocity();
    order.sort_by_key(velocity);
    let convoys: Vec<&[usize]> = order.chunk_by(|a, b| velocity(a) == velocity(b)).collect();
    let mut neighbours = Groups::new(objects.len());
    for (place, ours) in convoys.iter().enumerate() {
        let converges = |theirs| convoys_meet(&trajectories, [ours, theirs], stepper, watched);
        if stepper.is_interrupted() || convoys[..place].iter().copied().any(converges) {
            return Forecast::Converging;
        }
        join_neighbours(&trajectories, ours, &mut neighbours);
    }
    let mut periods = vec![1; objects.len()];
    for (i, object) in objects.iter().enumerate() {
        let period = &mut periods[neighbours.find(i)];
        *period = object.phases.len().lcm(period);
        if *period > watched {
            return Forecast::Unwatched;
        }
    }
    Forecast::Apart
}

/// Joins the objects of one velocity whose boxes are within reach of each other.
fn join_neighbours(trajectories: &[Trajectory], convoy: &[usize], neighbours: &mut Groups) {
    if trajectories[convoy[0]].wraps == [true; 2] {
        return convoy.iter().for_each(|&index| neighbours.join(convoy[0], index));
    }
    let boxes: Vec<Rectangle> = convoy.iter().map(|&index| trajectories[index].padded()).collect();
    pairs::overlapping(&boxes, |a, b| {
        if trajectories[convoy[a]].encounter(&trajectories[convoy[b]], 0.0).is_some() {
            neighbours.join(convoy[a], convoy[b]);
        }
    });
}

/// Whether objects of two velocities come within reach at time `start` or after. One convoy moves
/// against the other along a line, so only those that overlap across that line need be tried.
fn convoys_meet(
    all: &[Trajectory],
    convoys: [&[usize]; 2],
    stepper: Stepper,
    start: usize,
) -> bool {
    let [ours, theirs] = convoys.map(|convoy| &all[convoy[0]]);
    let [dx, dy] = [0, 1].map(|axis| ours.velocity[axis] - theirs.velocity[axis]);
    let lanes = |trajectory: &Trajectory| {
        let [[left, top], [right, bottom]] = trajectory.padded();
        let ([a, b], [c, d]) = ([left, right].map(|x| x * dy), [top, bottom].map(|y| -y * dx));
        if trajectory.wraps == [false; 2] {
            [a.min(b) + c.min(d), a.max(b) + c.max(d)]
        } else {
            [0.0; 2]
        }
    };
    let [first, second] =
        convoys.map(|convoy| convoy.iter().map(|&i| lanes(&all[i])).collect::<Vec<_>>());
    pairs::any_overlapping([&first, &second], |a, b| {
        let (a, b) = (&all[convoys[0][a]], &all[convoys[1][b]]);
        a.encounter(b, 0.0).is_some() && (stepper.is_interrupted() || a.meets(b, start as i64))
    })
}
