//! Whether objects will ever come close enough to affect each other. When in doubt, they will.

use num_integer::Integer;

use super::groups::Groups;
use super::object::Object;
use super::pairs::{self, Rectangle};
use super::track::{Track, wrapping_axes};
use crate::geometry::{Point, REACH};
use crate::identify::history::Stepper;
use crate::pattern::topology::Topology;

/// Longer encounters are not followed.
const MAX_ENCOUNTER: f64 = 100_000.0;
/// Neighbours with more pairs of cells than this, over all their phases, are taken to touch.
const MAX_PAIRS: usize = 1_000_000;

/// An object, with a box that always holds it.
pub(crate) struct Trajectory<'a> {
    pub(crate) object: &'a Object,
    pub(crate) track: Track,
}

impl<'a> Trajectory<'a> {
    pub(crate) fn of(object: &'a Object, topology: &Topology) -> Self {
        let phases = object.phases.iter().enumerate();
        let cells = phases.flat_map(|(time, phase)| phase.iter().map(move |&cell| (time, cell)));
        Self { object, track: Track::around(cells, (object.shift, object.phases.len()), topology) }
    }

    /// Whether two objects with different velocities come within reach at time `start` or after.
    pub(crate) fn meets(&self, other: &Trajectory, start: i64) -> bool {
        let Some([from, until]) = self.track.encounter(&other.track, start as f64) else {
            return false;
        };
        until - from > MAX_ENCOUNTER
            || until > 1e15
            || (from as i64..=until as i64).any(|time| self.is_near(other, time))
    }

    /// Whether two objects with the same velocity ever come within reach.
    fn touches(&self, other: &Trajectory) -> bool {
        let period = self.object.period().lcm(&other.object.period());
        let pairs = self.object.phases[0].len() * other.object.phases[0].len();
        pairs.saturating_mul(period as usize) > MAX_PAIRS
            || (0..period).any(|time| self.is_near(other, time))
    }

    fn is_near(&self, other: &Trajectory, time: i64) -> bool {
        let [across, down] = self.track.wraps;
        let near = |a: Point, b: Point| {
            (across || (a.x - b.x).abs() <= REACH) && (down || (a.y - b.y).abs() <= REACH)
        };
        self.object.at(time).any(|a| other.object.at(time).any(|b| near(a, b)))
    }
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Forecast {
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
pub(crate) fn forecast(objects: &[Object], stepper: Stepper, watched: usize) -> Forecast {
    if converge(objects, stepper, watched) {
        return Forecast::Converging;
    }
    let mut neighbours = Groups::new(objects.len());
    if wrapping_axes(stepper.grid()) == [true; 2] {
        (0..objects.len()).for_each(|index| neighbours.join(0, index));
    } else {
        each_neighbour(objects, stepper, |_, a, b| neighbours.join(a, b));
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

/// Whether any two objects with different velocities come within reach at time `start` or after.
pub(crate) fn converge(objects: &[Object], stepper: Stepper, start: usize) -> bool {
    let (all, groups) = in_velocity_groups(objects, stepper);
    stepper.is_interrupted()
        || groups.iter().enumerate().any(|(place, ours)| {
            groups[..place]
                .iter()
                .any(|theirs| velocity_groups_meet(&all, [ours, theirs], stepper, start))
        })
}

/// The pairs of objects with the same velocity that come within reach, of those that `matters`.
pub(crate) fn touching(
    objects: &[Object],
    stepper: Stepper,
    matters: impl Fn(usize, usize) -> bool,
) -> Vec<(usize, usize)> {
    let mut found = Vec::new();
    each_neighbour(objects, stepper, |all, a, b| {
        if matters(a, b) && all[a].touches(&all[b]) {
            found.push((a, b));
        }
    });
    found
}

/// The objects' trajectories, and the indices of those with each velocity.
fn in_velocity_groups<'a>(
    objects: &'a [Object],
    stepper: Stepper,
) -> (Vec<Trajectory<'a>>, Vec<Vec<usize>>) {
    let mut order: Vec<usize> = (0..objects.len()).collect();
    let velocity = |&index: &usize| objects[index].velocity();
    order.sort_by_cached_key(velocity);
    let groups = order.chunk_by(|a, b| velocity(a) == velocity(b)).map(<[usize]>::to_vec);
    (
        objects.iter().map(|object| Trajectory::of(object, stepper.grid())).collect(),
        groups.collect(),
    )
}

/// Gives `found` every two objects of one velocity whose boxes are within reach of each other.
fn each_neighbour(
    objects: &[Object],
    stepper: Stepper,
    mut found: impl FnMut(&[Trajectory], usize, usize),
) {
    let (all, groups) = in_velocity_groups(objects, stepper);
    for group in groups {
        let boxes: Vec<Rectangle> = group.iter().map(|&index| all[index].track.padded()).collect();
        pairs::overlapping(&boxes, |a, b| {
            if all[group[a]].track.encounter(&all[group[b]].track, 0.0).is_some() {
                found(&all, group[a], group[b]);
            }
        });
    }
}

/// Whether objects of two velocities come within reach at time `start` or after. One group moves
/// against the other along a line, so only those that overlap across that line need be tried.
fn velocity_groups_meet(
    all: &[Trajectory],
    groups: [&[usize]; 2],
    stepper: Stepper,
    start: usize,
) -> bool {
    let [ours, theirs] = groups.map(|group| &all[group[0]].track);
    let [dx, dy] = [0, 1].map(|axis| ours.velocity[axis] - theirs.velocity[axis]);
    let lanes = |&index: &usize| match ours.wraps {
        [false, false] => all[index].track.span_along([dy, -dx], 0.0),
        _ => [0.0; 2],
    };
    let [first, second] = groups.map(|group| group.iter().map(lanes).collect::<Vec<_>>());
    pairs::any_overlapping([&first, &second], |a, b| {
        let (a, b) = (&all[groups[0][a]], &all[groups[1][b]]);
        a.track.encounter(&b.track, 0.0).is_some()
            && (stepper.is_interrupted() || a.meets(b, start as i64))
    })
}
