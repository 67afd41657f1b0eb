//! Running a pattern in short steps, and deciding when to look at it closely.

use num_integer::Integer;

use super::ash::ShapeCache;
use super::ash::meeting::{Forecast, forecast};
use super::ash::object::{Object, period_in_place, together};
use super::ash::separate::{separate, separate_cycle};
use super::growth::emitter::MAX_SIMPLE_PERIOD;
use super::growth::{self, Proof};
use super::history::{
    Answer, HISTORY_CELLS, MAX_TURNS, Stepper, has_small_coordinates, near_origin, points_of,
};
use super::periodic;
use super::recurrence::Recurrence;
use super::report::describe::census;
use super::report::{Identity, Settling, Undecided};
use crate::engine::Engine;
use crate::geometry::{Coordinate, Count};
use crate::pattern::Pattern;
use crate::simulation::{Options, Simulation};

/// The most cells that all the histories of one search may hold.
const ALL_HISTORY_CELLS: u64 = 3 * HISTORY_CELLS;
/// The fewest generations for which the population must keep its period, and that a look covers.
pub(crate) const MIN_LOOK: usize = 24;

/// A search pauses at this generation, this sum of populations, or this population.
pub(crate) struct Budget {
    pub(crate) generations: u64,
    pub(crate) effort: u64,
    pub(crate) population: u64,
}

pub(crate) enum Finding {
    Identity(Identity),
    /// The proof's time 0 is `steady.time`.
    Growth {
        proof: Proof,
        steady: Steady,
    },
    /// Growth that could not be proved. The search can go on.
    Steady(Steady),
}

/// A population that has lately been gaining the same in every period.
pub(crate) struct Steady {
    pub(crate) time: usize,
    /// Those of the last two periods, up to `time`.
    populations: Vec<u64>,
}

impl Steady {
    pub(crate) fn period(&self) -> usize {
        self.populations.len() / 2
    }

    pub(crate) fn population(&self) -> u64 {
        self.populations.last().copied().unwrap_or(0)
    }

    /// The gain in a period, unless that depends on the phase.
    pub(crate) fn gain(&self) -> Option<u64> {
        let (earlier, later) = self.populations.split_at(self.period());
        let mut gains = later.iter().zip(earlier).map(|(now, then)| now.checked_sub(*then));
        let first = gains.next()?;
        first.filter(|_| gains.all(|gain| gain == first))
    }

    /// The population at another time, if the gains are the same then.
    pub(crate) fn predict(&self, time: u64) -> Option<Count> {
        let period = self.period() as i128;
        let (laps, phase) =
            (i128::from(time) - (self.time as i128 + 1 - period)).div_mod_floor(&period);
        let [then, now] =
            [phase, phase + period].map(|index| i128::from(self.populations[index as usize]));
        u64::try_from(now + laps * (now - then)).ok().map(Count::from)
    }
}

pub(crate) struct ShortSteps<'a> {
    start: Pattern,
    /// Where the start's (0, 0) is in the pattern as it was given.
    origin: (Coordinate, Coordinate),
    stepper: Stepper<'a>,
    options: Options,
    simulation: Simulation,
    /// Whether a pattern that repeats as a whole is one object.
    takes_whole: bool,
    /// Whether, on the plane, every cell is followed if the shapes do not tell.
    is_thorough: bool,
    /// The population at each generation so far, and their sum.
    populations: Vec<u64>,
    effort: u64,
    next_look: usize,
    /// The generations that the next history covers.
    span: usize,
    /// The cells in all the histories so far.
    looked_at: u64,
}

impl<'a> ShortSteps<'a> {
    pub(crate) fn new(pattern: &Pattern, cache: &ShapeCache, stepper: Stepper<'a>) -> Self {
        let start = near_origin(pattern);
        let options = cache.options.clone().engine(Engine::Tile).threads(1);
        let corner = pattern.cells().bounds().filter(|_| pattern.topology().is_plane());
        Self {
            origin: corner.map(|bounds| (bounds.x, bounds.y)).unwrap_or_default(),
            simulation: Simulation::with_options(&start, &options),
            stepper: stepper.at(&start),
            start,
            options,
            takes_whole: true,
            is_thorough: false,
            populations: Vec::new(),
            effort: 0,
            next_look: MIN_LOOK,
            span: MIN_LOOK,
            looked_at: 0,
        }
    }

    /// Has a pattern that repeats as a whole taken apart, like any other.
    pub(crate) fn in_parts(self) -> Self {
        Self { takes_whole: false, ..self }
    }

    pub(crate) fn thorough(self) -> Self {
        Self { is_thorough: true, ..self }
    }

    pub(crate) fn generation(&self) -> u64 {
        self.populations.len().saturating_sub(1) as u64
    }

    pub(crate) fn add_to(&self, learned: &mut Undecided) {
        learned.generations = learned.generations.max(self.generation());
        learned.add_samples(self.generation(), self.populations.iter().map(|&cells| cells.into()));
    }

    pub(crate) fn stepper_at(&self, time: usize) -> Stepper<'a> {
        self.stepper.later(time)
    }

    /// Goes on until it finds something, or its budget is spent.
    pub(crate) fn run(&mut self, budget: &Budget, cache: &mut ShapeCache) -> Answer<Finding> {
        let found = self.follow(budget, cache)?;
        // An interrupt makes a look come to nothing, or to less than it would have.
        self.stepper.interrupt.check().map(|()| found)
    }

    fn follow(&mut self, budget: &Budget, cache: &mut ShapeCache) -> Answer<Finding> {
        let start = self.start.clone();
        if !has_small_coordinates(&start) || start.cells().population() > HISTORY_CELLS.into() {
            return Ok(None);
        }
        let recurrence = Recurrence::of(&start);
        loop {
            let time = self.populations.len();
            let last = self.populations.last().copied().unwrap_or(0);
            if time as u64 > budget.generations
                || self.effort > budget.effort
                || last > budget.population.min(HISTORY_CELLS)
            {
                return Ok(None);
            }
            self.simulation.advance(u64::from(time > 0))?;
            let population = self.simulation.population().to_u64().unwrap_or(u64::MAX);
            self.effort = self.effort.saturating_add(population);
            self.populations.push(population);
            if population == 0 {
                return Ok(Some(Finding::Identity(Identity::Dies(time as u64))));
            }
            let could_repeat = self.takes_whole && time > 0 && population == self.populations[0];
            if let Some(shift) =
                could_repeat.then(|| recurrence.shift_in(&self.simulation)).flatten()
            {
                let identity =
                    periodic::identify(&start, time as u64, shift, self.stepper, &self.options)?;
                return Ok(Some(Finding::Identity(identity)));
            }
            let is_last = time as u64 == budget.generations;
            if time == self.next_look || is_last {
                self.next_look = time + MIN_LOOK.max(time / 64);
                if let Some(period) = period_of_gains(&self.populations).or(is_last.then_some(1)) {
                    let finding = self.look(time, period, cache)?;
                    self.next_look = time + self.span.max(time / 8);
                    if finding.is_some() {
                        return Ok(finding);
                    }
                }
            }
        }
    }

    /// Takes the pattern apart, to see if it has settled or is growing steadily.
    fn look(&mut self, time: usize, period: usize, cache: &mut ShapeCache) -> Answer<Finding> {
        let cells = points_of(self.simulation.cells());
        let stepper = self.stepper.later(time);
        if time >= 2 * period && self.populations[time] > self.populations[time - period] {
            let steady =
                Steady { time, populations: self.populations[time + 1 - 2 * period..].to_vec() };
            return Ok(Some(match growth::prove_from_gains(&cells, period, stepper, cache)? {
                Some(proof) => Finding::Growth { proof, steady },
                None => Finding::Steady(steady),
            }));
        }
        if self.start.topology().is_plane() {
            let ash =
                cache.take_apart(&cells, stepper, MAX_SIMPLE_PERIOD.max(MAX_TURNS * period))?;
            if ash.has_settled(stepper) {
                return self.conclude(&ash.objects, time, time);
            } else if ash.rest.is_empty() || !self.is_thorough {
                return Ok(None);
            }
            // A gun and its far eater are joined only by their stream, but repeat as a whole.
            if let Some(objects) = separate_cycle(&cells, stepper, MAX_TURNS * period) {
                return self.conclude(&objects, time, time);
            }
        }
        self.settle_by_history(time, period)
    }

    /// Objects that were there from the start, and that keep pace, are one object after all.
    fn conclude(&self, objects: &[Object], time: usize, epoch: usize) -> Answer<Finding> {
        let Some(mut end) = self.settling(objects, time, epoch)? else { return Ok(None) };
        let keeps_pace = objects.iter().all(|object| object.velocity() == objects[0].velocity());
        let period = objects.iter().try_fold(1i64, |all, object| {
            (all / all.gcd(&object.period())).checked_mul(object.period())
        });
        if let Some(period) = period.filter(|_| self.takes_whole && end.lifespan == 0 && keeps_pace)
        {
            let (dx, dy) = objects[0].shift;
            let laps = period / objects[0].period();
            if let Some(shift) = dx.checked_mul(laps).zip(dy.checked_mul(laps)) {
                let identity = periodic::identify(
                    &self.start,
                    period as u64,
                    shift,
                    self.stepper,
                    &self.options,
                )?;
                return Ok(Some(Finding::Identity(identity)));
            }
        }
        for place in end.census.iter_mut().flat_map(|entry| &mut entry.places) {
            (place.x, place.y) = (&place.x + &self.origin.0, &place.y + &self.origin.1);
        }
        Ok(Some(Finding::Identity(Identity::Settles(end))))
    }

    /// Follows every cell, which is slow, but finds objects whose parts are far apart, on any grid.
    fn settle_by_history(&mut self, time: usize, period: usize) -> Answer<Finding> {
        let population = self.populations[time];
        let span = self.span.max(3 * period).min((HISTORY_CELLS / 2 / population) as usize);
        self.looked_at += span as u64 * population;
        if span < MIN_LOOK || self.looked_at > ALL_HISTORY_CELLS {
            return Ok(None);
        }
        let cells = points_of(self.simulation.cells());
        let Some(parts) = separate(&cells, self.stepper.later(time), span) else { return Ok(None) };
        match parts
            .aperiodic
            .is_empty()
            .then(|| forecast(&parts.objects, self.stepper, parts.watched))
        {
            Some(Forecast::Apart) => {
                return self.conclude(&parts.objects, time, time + parts.lead_in);
            }
            Some(Forecast::Converging) => {}
            _ => self.span = 2 * (parts.lead_in + parts.watched),
        }
        Ok(None)
    }

    /// Runs the objects, whose time 0 is generation `epoch`, back to where the pattern last differed
    /// from them. `None` if that is not before `time`, for then some may be joined by their history.
    fn settling(&self, objects: &[Object], time: usize, epoch: usize) -> Answer<Settling> {
        let clock = |generation: usize| generation as i64 - epoch as i64;
        let population_matches = |&generation: &usize| {
            let predicted =
                objects.iter().map(|object| object.phase(clock(generation)).len() as u64);
            predicted.sum::<u64>() == self.populations[generation]
        };
        let Some(earliest) = (0..=time).rev().take_while(population_matches).last() else {
            return Ok(None);
        };
        let mut replay = Simulation::with_options(&self.start, &self.options);
        replay.advance(earliest as u64)?;
        let mut lifespan = earliest;
        let period = period_in_place(objects);
        for generation in earliest..=time {
            if points_of(replay.cells()) != together(objects, clock(generation)) {
                lifespan = generation + 1;
            } else if period == Some(generation - lifespan) {
                // It is back in a state that matched, so it will go on matching.
                break;
            }
            replay.advance(1)?;
        }
        let Some(lived) = self.populations.get(..=lifespan) else { return Ok(None) };
        let peak_population = lived.iter().copied().max().unwrap_or(0);
        Ok(Some(Settling {
            whole: None,
            lifespan: lifespan as u64,
            final_population: self.populations[lifespan],
            peak_population,
            peak_generation: lived.iter().take_while(|&&cells| cells < peak_population).count()
                as u64,
            census: census(objects, self.stepper.later(epoch), clock(lifespan)),
        }))
    }
}

/// The least period over which the population has lately been gaining the same, or nothing.
pub(crate) fn period_of_gains(populations: &[u64]) -> Option<usize> {
    (1..populations.len() / 3).find(|&period| {
        let gains_as_before = |t: usize| {
            t >= 2 * period
                && populations[t] + populations[t - 2 * period] == 2 * populations[t - period]
        };
        (0..populations.len()).rev().take(period.max(MIN_LOOK)).all(gains_as_before)
    })
}
