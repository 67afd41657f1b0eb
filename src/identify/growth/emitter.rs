//! Finding the parts of a pattern that give themselves again, and something more, in every period.
//!
//! A cluster that has an equal one a certain shift away, a period later, is a candidate. That takes
//! in an engine together with all of its trail or stream that has become steady, so that streams
//! which cross or react need no special care. What it gives is then the far end of that trail.

use hashbrown::HashSet;

use crate::geometry::{Point, REACH};
use crate::identify::ash::ShapeCache;
use crate::identify::ash::clusters::clusters;
use crate::identify::ash::object::Object;
use crate::identify::ash::track::Track;
use crate::identify::history::{Answer, Points, Shift, Stepper, points_of, shifted, sorted};
use crate::simulation::{Simulation, SimulationError};

/// What an emitter gives, and what lies about, is looked at for periods up to this.
pub(crate) const MAX_SIMPLE_PERIOD: usize = 96;
const MAX_SHIFTS: usize = 4;
const MAX_PRUNINGS: usize = 6;
/// An emitter's bounds are taken about this many times in a period.
const SAMPLES: usize = 64;

/// Cells that, run alone for a period, give themselves again, perhaps moved, and some objects.
pub(crate) struct ProvedEmitter {
    pub(crate) cells: Points,
    pub(crate) period: usize,
    pub(crate) shift: Shift,
    /// Copy 0 of what it gives, which appears one period in. Time 0 is the emitter's.
    pub(crate) output: Vec<Object>,
    pub(crate) track: Track,
}

/// A pattern now and a period later.
pub(crate) struct Sighting<'a> {
    pub(crate) stepper: Stepper<'a>,
    pub(crate) period: usize,
    pub(crate) later: &'a [Point],
}

impl ProvedEmitter {
    /// Copy `k` of the output.
    pub(crate) fn copy(&self, k: i64) -> impl Iterator<Item = Object> {
        let delay = k * self.period as i64;
        let (dx, dy) = self.shift;
        self.output.iter().map(move |object| object.rebased(-delay, (k * dx, k * dy)))
    }

    /// The emitter among `cells` that the cluster `part` belongs to; without one, any that stays put.
    pub(crate) fn find(
        cells: &[Point],
        part: Option<&[Point]>,
        sighting: &Sighting,
        cache: &mut ShapeCache,
    ) -> Answer<Self> {
        let live: HashSet<Point> = sighting.later.iter().copied().collect();
        let all = clusters(cells, REACH);
        for shift in part.map_or(vec![(0, 0)], |part| shifts_of(part, sighting, &live)) {
            let mut candidates = all.clone();
            candidates.retain(|cluster| shifted(cluster, shift).all(|cell| live.contains(&cell)));
            if let Some(emitter) = Self::among(candidates, shift, sighting, cache)? {
                return Ok(Some(emitter));
            }
        }
        Ok(None)
    }

    /// Drops the clusters that the others do not bring back, which matched only by chance.
    pub(crate) fn among(
        mut parts: Vec<Points>,
        shift: Shift,
        sighting: &Sighting,
        cache: &mut ShapeCache,
    ) -> Answer<Self> {
        let &Sighting { stepper, period, .. } = sighting;
        for _ in 0..MAX_PRUNINGS {
            let cells = sorted(parts.iter().flatten().copied());
            let mut simulation = Simulation::with_options(&stepper.pattern(&cells), &cache.options);
            let track = sweep(&mut simulation, shift, period)?;
            let mut given: HashSet<Point> = points_of(simulation.cells()).into_iter().collect();
            let count = parts.len();
            parts.retain(|part| shifted(part, shift).all(|cell| given.contains(&cell)));
            if parts.is_empty() {
                break;
            } else if parts.len() == count {
                shifted(&cells, shift).for_each(|cell| _ = given.remove(&cell));
                let given = sorted(given.into_iter());
                let later = stepper.later(period);
                let ash = cache.take_apart(&given, later, MAX_SIMPLE_PERIOD)?;
                let output =
                    ash.objects.iter().map(|object| object.rebased(-(period as i64), (0, 0)));
                let emitter = Self { cells, period, shift, output: output.collect(), track };
                return Ok(ash.has_settled(later).then_some(emitter));
            }
        }
        Ok(None)
    }
}

/// The shortest moves that take a cluster onto live cells a period later.
fn shifts_of(part: &[Point], sighting: &Sighting, live: &HashSet<Point>) -> Vec<Shift> {
    let distance = |&(dx, dy): &Shift| dx.abs().max(dy.abs());
    let mut shifts: Vec<Shift> = (sighting.later.iter())
        .map(|cell| (cell.x - part[0].x, cell.y - part[0].y))
        .filter(|shift| distance(shift) <= sighting.period as i64)
        .filter(|&shift| shifted(part, shift).all(|cell| live.contains(&cell)))
        .filter(|&shift| sighting.stepper.repeats(sighting.period, shift))
        .collect();
    shifts.sort_by_key(distance);
    shifts.truncate(MAX_SHIFTS);
    shifts
}

/// Runs a period, and gives a box that holds all of it. Between samples, cells spread at most one
/// step a generation, and the box moves no faster.
fn sweep(
    simulation: &mut Simulation,
    shift: Shift,
    period: usize,
) -> Result<Track, SimulationError> {
    let interval = period.div_ceil(SAMPLES);
    let grid = *simulation.topology();
    let mut samples = simulation.samples(period as u64, interval as u64);
    let mut corners = Vec::new();
    for time in (0..).step_by(interval) {
        let Some(now) = samples.advance()? else { break };
        let bounds = now.bounds().map(|bounds| bounds.padded(2 * (interval as u64 - 1)));
        for [x, y] in bounds.iter().flat_map(|bounds| [bounds.first(), bounds.last()]) {
            let [x, y] = [x, y].map(|at| i64::try_from(at).unwrap_or(0));
            corners.push((period.min(time), Point::new(x, y)));
        }
    }
    Ok(Track::around(corners.into_iter(), (shift, period), &grid))
}
