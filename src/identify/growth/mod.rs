//! Proving that a pattern is guns or puffers.
//!
//! The claim is that the pattern's whole future is some objects, some `emitter`s, and one more copy
//! of each emitter's output every period, each evolving as it would alone. That holds if no two of
//! them ever affect each other.
//!
//! Copy k is copy 0 moved in space and time, and the emitter moves likewise. So any two copies, or
//! a copy and its emitter, behave as copy 0 does with a later one or with the emitter. For the
//! first few periods the claim is checked by running the whole pattern. After that, all the objects
//! must keep clear of each other; and an **early** one, which is any but an emitter's own later
//! copies, must keep clear of that emitter and of the copies that it has still to make. Two
//! emitters must be on either side of a moving line that nothing of theirs can cross.

pub(crate) mod emitter;
pub(crate) mod linear;

use super::ash::ShapeCache;
use super::ash::clusters::clusters;
use super::ash::meeting::Trajectory;
use super::ash::object::{Object, together};
use super::history::{
    Answer, HISTORY_CELLS, MAX_TURNS, Points, Stepper, has_small_coordinates, points_of, shifted,
    sorted,
};
use crate::cells::CellSet;
use crate::geometry::{Point, REACH};
use crate::simulation::Simulation;
use emitter::{MAX_SIMPLE_PERIOD, ProvedEmitter, Sighting};

const MAX_EMITTERS: usize = 16;
/// The most objects that the emitters may make in the run that checks the claim.
const MAX_COPIES: usize = 20_000;

/// A pattern's whole future, from a time 0.
pub(crate) struct Proof {
    pub(crate) emitters: Vec<ProvedEmitter>,
    pub(crate) objects: Vec<Object>,
}

/// Tries cells whose population gains the same in every `gains_period`. The engines' period can be
/// a multiple of that, if they turn; or a divisor, if there are other oscillators about.
pub(crate) fn prove_from_gains(
    cells: &[Point],
    gains_period: usize,
    stepper: Stepper,
    cache: &mut ShapeCache,
) -> Answer<Proof> {
    let mut with_period = |period: usize| -> Answer<Proof> {
        let mut ahead = Simulation::with_options(&stepper.pattern(cells), &cache.options);
        ahead.advance(period as u64)?;
        if ahead.population() > HISTORY_CELLS.into() || !has_small_coordinates(&ahead.pattern()) {
            return Ok(None);
        }
        let sighting = Sighting { stepper, period, later: &points_of(ahead.cells()) };
        Ok(prove(cells, &sighting, cache)?.filter(|proof| !proof.emitters.is_empty()))
    };
    let mut proofs =
        (1..=MAX_TURNS).filter_map(|turns| with_period(turns * gains_period).transpose());
    let Some(mut proof) = proofs.next().transpose()? else { return Ok(None) };
    for factor in 2..=MAX_SIMPLE_PERIOD {
        while proof.could_repeat_sooner(factor)
            && let Some(sooner) = with_period(proof.emitters[0].period / factor)?
        {
            proof = sooner;
        }
    }
    Ok(Some(proof))
}

pub(crate) fn prove(cells: &[Point], sighting: &Sighting, cache: &mut ShapeCache) -> Answer<Proof> {
    let Some(claim) = make_claim(cells, sighting, cache)? else { return Ok(None) };
    let &Sighting { stepper, period, .. } = sighting;
    let outputs: usize = claim.emitters.iter().map(|emitter| emitter.output.len()).sum();
    let lengths = std::iter::successors(Some(2), |periods| Some(2 * periods));
    let mut lengths = lengths.take_while(|periods| periods * outputs.max(1) <= MAX_COPIES);
    let Some(periods) = lengths.find(|&periods| claim.keeps_clear_after(periods as i64, stepper))
    else {
        return Ok(None);
    };

    let laps = periods as i64;
    let end = periods * period;
    let copies = claim.emitters.iter().flat_map(|emitter| (0..laps).flat_map(|k| emitter.copy(k)));
    let objects: Vec<Object> = copies.chain(claim.objects.iter().cloned()).collect();
    let loose = together(&objects, end as i64);
    let later = stepper.later(end);
    let longest = MAX_SIMPLE_PERIOD.max(period);
    if !cache.take_apart(&loose, later, longest)?.has_settled(later) {
        return Ok(None);
    }
    let moved = |emitter: &ProvedEmitter| (laps * emitter.shift.0, laps * emitter.shift.1);
    let emitters =
        claim.emitters.iter().flat_map(|emitter| shifted(&emitter.cells, moved(emitter)));
    let predicted: CellSet = emitters.chain(loose).collect();
    let mut simulation = Simulation::with_options(&stepper.pattern(cells), &cache.options);
    simulation.advance(end as u64)?;
    Ok((*simulation.cells() == predicted).then_some(claim))
}

/// Takes out one emitter after another, until only objects are left. One that gives nothing is an
/// oscillator or spaceship with a long period.
fn make_claim(cells: &[Point], sighting: &Sighting, cache: &mut ShapeCache) -> Answer<Proof> {
    let &Sighting { stepper, period, .. } = sighting;
    let mut left = cells.to_vec();
    let mut claim = Proof { emitters: Vec::new(), objects: Vec::new() };
    for round in 0..=MAX_EMITTERS {
        let ash = cache.take_apart(&left, stepper, MAX_SIMPLE_PERIOD)?;
        if ash.rest.is_empty() && round > 0 {
            claim.objects.extend(ash.objects);
            return Ok(Some(claim));
        }
        let parts = ash.rest.iter().flat_map(|group| clusters(group, REACH));
        let largest: Option<Points> = parts.max_by_key(Vec::len);
        let Some(emitter) = ProvedEmitter::find(&left, largest.as_deref(), sighting, cache)? else {
            break;
        };
        left = sorted(left.into_iter().filter(|cell| emitter.cells.binary_search(cell).is_err()));
        if emitter.output.is_empty() {
            let Some(objects) = cache.objects_of(&emitter.cells, stepper, period)? else {
                break;
            };
            claim.objects.extend(objects);
        } else {
            claim.emitters.push(emitter);
        }
    }
    Ok(None)
}

impl Proof {
    /// Whether each emitter's period, shift and output can all be divided by a number.
    fn could_repeat_sooner(&self, factor: usize) -> bool {
        self.emitters.iter().all(|ProvedEmitter { period, shift: (dx, dy), output, .. }| {
            let terms =
                [*period, dx.unsigned_abs() as usize, dy.unsigned_abs() as usize, output.len()];
            terms.iter().all(|term| term.is_multiple_of(factor))
        })
    }

    /// Whether, after this many periods, nothing can come near an emitter or its future output.
    fn keeps_clear_after(&self, periods: i64, stepper: Stepper) -> bool {
        self.emitters.iter().enumerate().all(|(index, emitter)| {
            let others = || self.emitters.iter().enumerate().filter(|&(other, _)| other != index);
            let foreign = others().flat_map(|(_, other)| (0..periods).flat_map(|k| other.copy(k)));
            let mut early = self.objects.iter().cloned().chain(emitter.copy(0)).chain(foreign);
            let end = (periods * emitter.period as i64) as f64;
            others().all(|(_, other)| are_parted(emitter, other, end, stepper))
                && !early.any(|object| threatens(&object, emitter, periods, stepper))
        })
    }
}

/// Whether an object could meet an emitter, or copy number `first` of its output or any after it.
fn threatens(object: &Object, emitter: &ProvedEmitter, first: i64, stepper: Stepper) -> bool {
    let period = emitter.period as i64;
    let track = |object: &Object| Trajectory::of(object, stepper.grid()).track;
    // On this clock copy 0 appears at time 0, so a copy's time is its age.
    let from_first_output = |object: &Object| track(&object.rebased(period, (0, 0)));
    let early = from_first_output(object);
    track(object).encounter(&emitter.track, ((first - 1) * period) as f64).is_some()
        || (emitter.output.iter()).any(|output| {
            early.meets_stream(&from_first_output(output), period, emitter.shift, first)
        })
}

/// Whether, along some direction, one emitter is wholly behind the other at `time`, and neither it
/// nor anything that it gives goes faster than anything of the other's.
fn are_parted(ours: &ProvedEmitter, theirs: &ProvedEmitter, time: f64, stepper: Stepper) -> bool {
    let velocities = |emitter: &ProvedEmitter| -> Vec<[f64; 2]> {
        let outputs = emitter
            .output
            .iter()
            .map(|object| Trajectory::of(object, stepper.grid()).track.velocity);
        outputs.chain([emitter.track.velocity]).collect()
    };
    let our_velocities = velocities(ours);
    let their_velocities = velocities(theirs);
    let compass = (-1..=1).flat_map(|x| (-1..=1).map(move |y| [f64::from(x), f64::from(y)]));
    let mut directions = compass.filter(|_| ours.track.wraps == [false; 2]);
    directions.any(|direction| {
        let along = |velocity: &[f64; 2]| velocity[0] * direction[0] + velocity[1] * direction[1];
        ours.track.span_along(direction, time)[1] < theirs.track.span_along(direction, time)[0]
            && our_velocities.iter().all(|a| their_velocities.iter().all(|b| along(a) <= along(b)))
    })
}
