//! Whether objects will ever come close enough to affect each other. When in doubt, they will.

use num_integer::Integer;

use super::groups::Groups;
use super::history::Stepper;
use super::object::Object;
use super::pairs::{self, Rectangle};
use super::track::Track;
use crate::geometry::Point;
use crate::topology::Topology;

/// Cells further apart than this share no neighbour.
pub(super) const REACH: i64 = 2;
/// Longer encounters are not followed.
const LONGEST_ENCOUNTER: f64 = 100_000.0;
/// Neighbours with more pairs of cells than this, over all their phases, are taken to touch.
const MOST_PAIRS: usize = 1_000_000;

pub(super) fn wrapping_axes(topology: &Topology) -> [bool; 2] {
    topology.sides().map(|side| side.is_some() && topology.wraps())
}

/// An object, with a box that always holds it.
pub(super) struct Trajectory<'a> {
    pub(super) object: &'a Object,
    pub(super) track: Track,
}

impl<'a> Trajectory<'a> {
    pub(super) fn of(object: &'a Object, topology: &Topology) -> Self {
        let phases = object.phases.iter().enumerate();
        let cells = phases.flat_map(|(time, phase)| phase.iter().map(move |&cell| (time, cell)));
        Self { object, track: Track::around(cells, (object.shift, object.phases.len()), topology) }
    }

    /// Whether two objects with different velocities come within reach at time `start` or after.
    pub(super) fn meets(&self, other: &Trajectory, start: i64) -> bool {
        let Some([from, until]) = self.track.encounter(&other.track, start as f64) else {
            return false;
        };
        until - from > LONGEST_ENCOUNTER
            || until > 1e15
            || (from as i64..=until as i64).any(|time| self.is_near(other, time))
    }

    /// Whether two objects with the same velocity ever come within reach.
    fn touches(&self, other: &Trajectory) -> bool {
        let period = self.object.period().lcm(&other.object.period());
        let pairs = self.object.phases[0].len() * other.object.phases[0].len();
        pairs.saturating_mul(period as usize) > MOST_PAIRS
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
pub(super) fn converge(objects: &[Object], stepper: Stepper, start: usize) -> bool {
    let (all, convoys) = in_convoys(objects, stepper);
    stepper.is_interrupted()
        || convoys.iter().enumerate().any(|(place, ours)| {
            convoys[..place].iter().any(|theirs| convoys_meet(&all, [ours, theirs], stepper, start))
        })
}

/// The pairs of objects with the same velocity that come within reach, of those that `matters`.
pub(super) fn touching(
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
fn in_convoys<'a>(
    objects: &'a [Object],
    stepper: Stepper,
) -> (Vec<Trajectory<'a>>, Vec<Vec<usize>>) {
    let mut order: Vec<usize> = (0..objects.len()).collect();
    let velocity = |&index: &usize| objects[index].velocity();
    order.sort_by_cached_key(velocity);
    let convoys = order.chunk_by(|a, b| velocity(a) == velocity(b)).map(<[usize]>::to_vec);
    (
        objects.iter().map(|object| Trajectory::of(object, stepper.grid())).collect(),
        convoys.collect(),
    )
}

/// Gives `found` every two objects of one velocity whose boxes are within reach of each other.
fn each_neighbour(
    objects: &[Object],
    stepper: Stepper,
    mut found: impl FnMut(&[Trajectory], usize, usize),
) {
    let (all, convoys) = in_convoys(objects, stepper);
    for convoy in convoys {
        let boxes: Vec<Rectangle> = convoy.iter().map(|&index| all[index].track.padded()).collect();
        pairs::overlapping(&boxes, |a, b| {
            if all[convoy[a]].track.encounter(&all[convoy[b]].track, 0.0).is_some() {
                found(&all, convoy[a], convoy[b]);
            }
        });
    }
}

/// Whether objects of two velocities come within reach at time `start` or after. One convoy moves
/// against the other along a line, so only those that overlap across that line need be tried.
fn convoys_meet(
    all: &[Trajectory],
    convoys: [&[usize]; 2],
    stepper: Stepper,
    start: usize,
) -> bool {
    let [ours, theirs] = convoys.map(|convoy| &all[convoy[0]].track);
    let [dx, dy] = [0, 1].map(|axis| ours.velocity[axis] - theirs.velocity[axis]);
    let lanes = |&index: &usize| match ours.wraps {
        [false, false] => all[index].track.span_along([dy, -dx], 0.0),
        _ => [0.0; 2],
    };
    let [first, second] = convoys.map(|convoy| convoy.iter().map(lanes).collect::<Vec<_>>());
    pairs::any_overlapping([&first, &second], |a, b| {
        let (a, b) = (&all[convoys[0][a]], &all[convoys[1][b]]);
        a.track.encounter(&b.track, 0.0).is_some()
            && (stepper.is_interrupted() || a.meets(b, start as i64))
    })
}
