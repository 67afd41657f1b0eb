//! Running a pattern, and deciding when to look at it closely.

use super::ash::Catalogue;
use super::describe::{Describer, census};
use super::emitter::{LONGEST_SIMPLE_PERIOD, Sighting};
use super::growth::{self, Proof};
use super::history::{HISTORY_CELLS, Stepper, points_of};
use super::meeting::{Forecast, forecast};
use super::object::{Object, period_in_place, together};
use super::recurrence::Recurrence;
use super::report::{Identity, Periodic, Settling, Undecided};
use super::separate::separate;
use crate::engine::{Engine, Interrupt};
use crate::pattern::Pattern;
use crate::simulation::{Options, Simulation, SimulationError};

/// The most cells that all the histories of one search may hold.
const ALL_HISTORY_CELLS: u64 = 3 * HISTORY_CELLS;
/// The fewest generations for which the population must keep its period, and that a look covers.
pub(super) const SHORTEST_LOOK: usize = 24;
/// An engine's period is looked for up to this many times its population's, which sees no turns.
const MOST_TURNS: usize = 4;
/// Keeps all arithmetic on positions exact, in `f64` too.
const COORDINATE_BITS: u32 = 36;

pub(super) type Found<T> = Result<Option<T>, SimulationError>;

pub(super) enum Finding {
    Identity(Identity),
    /// The proof's time 0 is generation `time`.
    Growth {
        proof: Proof,
        time: usize,
    },
}

pub(super) struct Search<'a> {
    start: Pattern,
    stepper: Stepper<'a>,
    catalogue: &'a mut Catalogue,
    options: Options,
    simulation: Simulation,
    /// Whether a pattern that repeats as a whole is one object.
    takes_whole: bool,
    /// The population at each generation so far.
    populations: Vec<u64>,
    /// The generations that the next history covers.
    span: usize,
    /// The cells in all the histories so far.
    looked_at: u64,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        pattern: &Pattern,
        catalogue: &'a mut Catalogue,
        interrupt: &'a Interrupt,
    ) -> Self {
        let start = match pattern.topology().is_plane() {
            true => pattern.clone().with_cells(pattern.cells().placed_at(0, 0)),
            false => pattern.clone(),
        };
        let options = catalogue.options.clone().engine(Engine::Tile).threads(1);
        Self {
            simulation: Simulation::with_options(&start, &options),
            stepper: Stepper { universe: start.universe(), interrupt },
            start,
            catalogue,
            options,
            takes_whole: true,
            populations: Vec::new(),
            span: SHORTEST_LOOK,
            looked_at: 0,
        }
    }

    /// Has a pattern that repeats as a whole taken apart, like any other.
    pub(super) fn in_parts(self) -> Self {
        Self { takes_whole: false, ..self }
    }

    pub(super) fn undecided(&self, max_generations: u64) -> Identity {
        let generations = self.populations.len().saturating_sub(1) as u64;
        Identity::Unknown(Undecided { generations, too_large: generations < max_generations })
    }

    /// Gives up after `max_generations`, or once the populations seen add up to `most_effort`.
    pub(super) fn run(&mut self, max_generations: u64, most_effort: u64) -> Found<Finding> {
        let found = self.follow(max_generations, most_effort)?;
        // An interrupt makes a look come to nothing, or to less than it would have.
        self.simulation.check_interrupt(self.stepper.interrupt).map(|()| found)
    }

    fn follow(&mut self, max_generations: u64, most_effort: u64) -> Found<Finding> {
        if self.start.cells().bounds().is_some_and(|bounds| !bounds.fits_bits(COORDINATE_BITS)) {
            return Ok(None);
        }
        let start = self.start.clone();
        let (recurrence, mut effort, mut next_look) = (Recurrence::of(&start), 0u64, SHORTEST_LOOK);
        for time in 0.. {
            let population = self.simulation.population().to_u64().unwrap_or(u64::MAX);
            effort = effort.saturating_add(population);
            if population > HISTORY_CELLS || effort > most_effort {
                break;
            }
            self.populations.push(population);
            if population == 0 {
                return Ok(Some(Finding::Identity(Identity::Dies(time as u64))));
            }
            if self.takes_whole
                && time > 0
                && population == self.populations[0]
                && recurrence.shift_in(&self.simulation).is_some()
            {
                return Ok(self.as_one_object(time)?.map(Finding::Identity));
            }
            let is_last = time as u64 == max_generations;
            if time == next_look || is_last {
                next_look = time + SHORTEST_LOOK.max(time / 64);
                if let Some(period) = period_of_gains(&self.populations).or(is_last.then_some(1)) {
                    if let Some(finding) = self.look(time, period)? {
                        return Ok(Some(finding));
                    }
                    next_look = time + self.span.max(time / 8);
                }
            }
            if is_last {
                break;
            }
            self.simulation.advance(1)?;
        }
        Ok(None)
    }

    fn as_one_object(&mut self, period: usize) -> Found<Identity> {
        if self.populations.iter().sum::<u64>() > ALL_HISTORY_CELLS {
            return Ok(None);
        }
        self.simulation.reset(&self.start);
        let (mut samples, mut history) = (self.simulation.samples(period as u64, 1), Vec::new());
        while let Some(now) = samples.advance()? {
            history.push(points_of(now.cells()));
        }
        let object = Object::in_history(history, self.stepper);
        Ok(object.map(|object| match Describer::new(self.stepper).describe(&object) {
            found @ Periodic { displacement: (0, 0), period: 1, .. } => Identity::StillLife(found),
            found @ Periodic { displacement: (0, 0), .. } => Identity::Oscillator(found),
            found => Identity::Spaceship(found),
        }))
    }

    /// Takes the pattern apart, to see if it has settled or is growing steadily.
    fn look(&mut self, time: usize, period: usize) -> Found<Finding> {
        if time >= period && self.populations[time] > self.populations[time - period] {
            return Ok(self
                .prove_growth(time, period)?
                .map(|proof| Finding::Growth { proof, time }));
        }
        let settles =
            |end: Option<Settling>| end.map(|end| Finding::Identity(Identity::Settles(end)));
        if self.start.topology().is_plane() {
            let (cells, stepper) = (points_of(self.simulation.cells()), self.stepper.later(time));
            let longest = LONGEST_SIMPLE_PERIOD.max(MOST_TURNS * period);
            let ash = self.catalogue.take_apart(&cells, stepper, longest)?;
            if ash.has_settled(stepper) {
                return self.settling(&ash.objects, time, time).map(settles);
            } else if ash.rest.is_empty() {
                return Ok(None);
            }
        }
        self.settle_by_history(time, period).map(settles)
    }

    fn prove_growth(&mut self, time: usize, gains_period: usize) -> Found<Proof> {
        let (cells, stepper) = (points_of(self.simulation.cells()), self.stepper.later(time));
        let mut ahead = Simulation::with_options(&self.simulation.pattern(), &self.options);
        for turns in 1..=MOST_TURNS {
            ahead.advance(gains_period as u64)?;
            let sighting = Sighting {
                stepper,
                period: turns * gains_period,
                later: &points_of(ahead.cells()),
            };
            let proof = growth::prove(&cells, &sighting, self.catalogue)?;
            if proof.as_ref().is_some_and(|proof| !proof.emitters.is_empty()) {
                return Ok(proof);
            }
        }
        Ok(None)
    }

    /// Follows every cell, which is slow, but finds objects whose parts are far apart, on any grid.
    fn settle_by_history(&mut self, time: usize, period: usize) -> Found<Settling> {
        let population = self.populations[time];
        let span = self.span.max(3 * period).min((HISTORY_CELLS / 2 / population) as usize);
        self.looked_at += span as u64 * population;
        if span < SHORTEST_LOOK || self.looked_at > ALL_HISTORY_CELLS {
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
                return self.settling(&parts.objects, time, time + parts.lead_in);
            }
            Some(Forecast::Converging) => {}
            _ => self.span = 2 * (parts.lead_in + parts.watched),
        }
        Ok(None)
    }

    /// Runs the objects, whose time 0 is generation `epoch`, back to where the pattern last differed
    /// from them. `None` if that is not before `time`, for then some may be joined by their history.
    fn settling(&self, objects: &[Object], time: usize, epoch: usize) -> Found<Settling> {
        let clock = |generation: usize| generation as i64 - epoch as i64;
        let population_matches = |&generation: &usize| {
            let foretold =
                objects.iter().map(|object| object.phase(clock(generation)).len() as u64);
            foretold.sum::<u64>() == self.populations[generation]
        };
        let Some(earliest) = (0..=time).rev().take_while(population_matches).last() else {
            return Ok(None);
        };
        let mut replay = Simulation::with_options(&self.start, &self.options);
        replay.advance(earliest as u64)?;
        let (mut lifespan, period) = (earliest, period_in_place(objects));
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
pub(super) fn period_of_gains(populations: &[u64]) -> Option<usize> {
    (1..populations.len() / 3).find(|&period| {
        let gains_as_before = |t: usize| {
            t >= 2 * period
                && populations[t] + populations[t - 2 * period] == 2 * populations[t - period]
        };
        (0..populations.len()).rev().take(period.max(SHORTEST_LOOK)).all(gains_as_before)
    })
}
