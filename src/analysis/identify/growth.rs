//! Proving that a pattern is a gun or a puffer.
//!
//! The part that is not periodic is the **emitter**. Run alone for a period, it must give itself
//! again, perhaps moved, and some periodic objects: its **output**. The claim is that the pattern's
//! whole future is its other objects, the emitter, and one more copy of the output every period,
//! each evolving as it would alone. That holds if no two of them ever affect each other.
//!
//! Copy k is copy 0 moved in space and time, and the emitter moves likewise. So any two copies, or
//! a copy and the emitter, behave as copy 0 does with a later one or with the emitter. Only pairs
//! that include an **early** object, which is one of copy 0 or one that was already there, need
//! checking. For the first few periods that is done by running the whole pattern. After that an
//! early object must keep clear of the other early ones, of the **late** ones (the emitter, and the
//! copies made during the run), and of all the copies still to come.

use hashbrown::HashSet;

use super::describe::census;
use super::history::{Points, Shift, Stepper, shifted, sorted};
use super::meeting::{Forecast, Trajectory, forecast};
use super::object::{Object, together};
use super::report::Growth;
use super::separate::{Parts, separate};
use crate::geometry::Point;

/// An emitter and its output, on a clock whose time 0 is the emitter's first phase.
struct Emission {
    emitter: Object,
    /// Copy 0, which appears one period in.
    output: Vec<Object>,
}

impl Emission {
    /// Copy `k` of the output.
    fn copy(&self, k: i64) -> Vec<Object> {
        let (period, (dx, dy)) = (self.emitter.period(), self.emitter.shift);
        self.output.iter().map(|object| object.rebased(-k * period, (k * dx, k * dy))).collect()
    }
}

/// `stepper`'s time 0 is that of `parts`. The whole pattern is run for about `span` generations.
pub(super) fn prove(parts: &Parts, stepper: Stepper, span: usize) -> Option<Growth> {
    let (emitter, remains) = find_emitter(&parts.aperiodic, stepper, parts.watched)?;
    let period = emitter.phases.len();
    let remains = separate(&remains, stepper.later(period), span)?;
    if !remains.aperiodic.is_empty() || remains.objects.is_empty() {
        return None;
    }
    let found_at = period + remains.lead_in;
    let output = remains.objects.iter().map(|object| object.rebased(-(found_at as i64), (0, 0)));
    let emission = Emission { emitter, output: output.collect() };
    if !never_interferes(&emission, parts, stepper, (span / period).max(2) as i64) {
        return None;
    }
    let emits = census(&remains.objects, stepper.later(found_at), 0);
    let cells_per_period =
        emits.iter().map(|entry| entry.count * entry.object.min_population).sum();
    Some(Growth {
        period: period as u64,
        displacement: emission.emitter.shift,
        cells_per_period,
        emits,
    })
}

/// `copies` is the number of periods for which the whole pattern is run.
fn never_interferes(emission: &Emission, parts: &Parts, stepper: Stepper, copies: i64) -> bool {
    let end = copies * emission.emitter.period();
    let early = [parts.objects.clone(), emission.copy(0)].concat();
    let mut late: Vec<Object> = (1..copies).flat_map(|k| emission.copy(k)).collect();
    late.push(emission.emitter.clone());

    let start =
        sorted(together(&parts.objects, 0).into_iter().chain(parts.aperiodic.iter().copied()));
    let foretold = together(early.iter().chain(&late), end);
    stepper.history(&start).nth(end as usize) == Some(foretold)
        && forecast(&early, stepper, end as usize) == Forecast::Apart
        && !meets_late(&early, &late, end, stepper)
        && !meets_future_copies(&early, emission, copies, stepper)
}

/// Objects with the same velocity stay as they were during the run, where they did no harm.
fn meets_late(early: &[Object], late: &[Object], from: i64, stepper: Stepper) -> bool {
    let late: Vec<_> = late.iter().map(|object| Trajectory::of(object, stepper.grid())).collect();
    early.iter().map(|object| Trajectory::of(object, stepper.grid())).any(|early| {
        let mut passing = late.iter().filter(|late| !early.object.keeps_pace_with(late.object));
        passing.any(|late| early.meets(late, from))
    })
}

/// Whether an early object could meet copy number `first`, or any after it.
fn meets_future_copies(
    early: &[Object],
    emission: &Emission,
    first: i64,
    stepper: Stepper,
) -> bool {
    let (period, shift) = (emission.emitter.period(), emission.emitter.shift);
    // On this clock copy 0 appears at time 0, so a copy's time is its age.
    let from_first_output = |objects: &[Object]| -> Vec<Object> {
        objects.iter().map(|object| object.rebased(period, (0, 0))).collect()
    };
    let (early, output) = (from_first_output(early), from_first_output(&emission.output));
    let output: Vec<_> =
        output.iter().map(|object| Trajectory::of(object, stepper.grid())).collect();
    let mut early = early.iter().map(|object| Trajectory::of(object, stepper.grid()));
    early.any(|early| output.iter().any(|object| early.meets_stream(object, period, shift, first)))
}

/// Runs the cells until they contain a copy of their first state. Returns that cycle, and the
/// other cells that it leaves.
fn find_emitter(start: &[Point], stepper: Stepper, longest: usize) -> Option<(Object, Points)> {
    let anchor = *start.first()?;
    let mut phases: Vec<Points> = Vec::new();
    for cells in stepper.history(start).take(longest) {
        let period = phases.len();
        if cells.len() > start.len() {
            let mut live: HashSet<Point> = cells.iter().copied().collect();
            let fits = |&shift: &Shift| {
                let is_within_light_speed = shift.0.abs().max(shift.1.abs()) <= period as i64;
                is_within_light_speed
                    && shifted(start, shift).all(|cell| live.contains(&cell))
                    && stepper.repeats(period, shift)
            };
            let mut shifts = cells.iter().map(|cell| (cell.x - anchor.x, cell.y - anchor.y));
            if let Some(shift) = shifts.find(fits) {
                shifted(start, shift).for_each(|cell| _ = live.remove(&cell));
                return Some((Object { phases, shift }, sorted(live.into_iter())));
            }
        }
        phases.push(cells);
    }
    None
}
