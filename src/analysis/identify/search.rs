//! Running a pattern, and deciding when to look at it closely.

use super::DEFAULT_MAX_GENERATIONS;
use super::clusters;
use super::describe::{Describer, census};
use super::growth;
use super::history::{HISTORY_CELLS, Points, Stepper};
use super::meeting::{Forecast, forecast};
use super::object::{Object, period_in_place, together};
use super::report::{Identity, Periodic, Settling, Undecided};
use super::separate::{Parts, separate};
use crate::engine::{Engine, Interrupt};
use crate::pattern::Pattern;
use crate::simulation::{Options, Simulation, SimulationError};

/// The search gives up once the populations seen add up to this much for each generation allowed.
const MEAN_POPULATION: u64 = 10_000;
/// The most cells that all the histories of one search may hold.
const ALL_HISTORY_CELLS: u64 = 3 * HISTORY_CELLS;
/// The fewest generations for which the population must keep its period, and that a look covers.
pub(super) const SHORTEST_LOOK: usize = 24;
/// The longest period that is looked for in a pattern too large to follow as a whole.
const LONGEST_LARGE_PERIOD: usize = 30;
/// Keeps all arithmetic on positions exact, in `f64` too.
const COORDINATE_BITS: u32 = 36;

type Found<T> = Result<Option<T>, SimulationError>;

pub(super) struct Search<'a> {
    start: Pattern,
    stepper: Stepper<'a>,
    options: Options,
    simulation: Simulation,
    /// The population at each generation so far.
    populations: Vec<u64>,
    /// The generations that the next look covers.
    span: usize,
    /// The cells in all the looks so far.
    looked_at: u64,
    /// It keeps growing, and is already too large for a long enough look.
    is_hopeless: bool,
}

fn points_of(simulation: &Simulation) -> Points {
    simulation.cells().points().into_iter().flatten().collect()
}

impl<'a> Search<'a> {
    pub(super) fn new(pattern: &Pattern, options: &Options, interrupt: &'a Interrupt) -> Self {
        let start = match pattern.topology().is_plane() {
            true => pattern.clone().with_cells(pattern.cells().placed_at(0, 0)),
            false => pattern.clone(),
        };
        let options = options.clone().engine(Engine::Tile).threads(1);
        Self {
            simulation: Simulation::with_options(&start, &options),
            stepper: Stepper { universe: start.universe(), interrupt },
            start,
            options,
            populations: Vec::new(),
            span: SHORTEST_LOOK,
            looked_at: 0,
            is_hopeless: false,
        }
    }

    pub(super) fn undecided(&self, max_generations: u64) -> Identity {
        let generations = self.populations.len().saturating_sub(1) as u64;
        Identity::Unknown(Undecided { generations, too_large: generations < max_generations })
    }

    pub(super) fn run(&mut self, max_generations: u64) -> Found<Identity> {
        let found = self.follow(max_generations)?;
        // An interrupt makes a look come to nothing, or to less than it would have.
        self.simulation.check_interrupt(self.stepper.interrupt).map(|()| found)
    }

    fn follow(&mut self, max_generations: u64) -> Found<Identity> {
        if self.start.cells().bounds().is_some_and(|bounds| !bounds.fits_bits(COORDINATE_BITS)) {
            return Ok(None);
        }
        let most_effort =
            max_generations.max(DEFAULT_MAX_GENERATIONS).saturating_mul(MEAN_POPULATION);
        let (mut effort, mut next_look) = (0u64, SHORTEST_LOOK);
        for time in 0.. {
            let population = self.simulation.population().to_u64().unwrap_or(u64::MAX);
            effort = effort.saturating_add(population);
            if population > HISTORY_CELLS || effort > most_effort {
                break;
            }
            self.populations.push(population);
            if population == 0 {
                return Ok(Some(Identity::Dies(time as u64)));
            }
            if time > 0 && population == self.populations[0] && self.has_recurred(time) {
                return self.as_one_object(time);
            }
            let is_last = time as u64 == max_generations;
            if time == next_look || is_last {
                next_look = time + SHORTEST_LOOK.max(time / 64);
                if let Some(period) = period_of_gains(&self.populations).or(is_last.then_some(1)) {
                    if let Some(identity) = self.look(time, period)? {
                        return Ok(Some(identity));
                    }
                    next_look = time + self.span.max(time / 8);
                }
            }
            if is_last || self.is_hopeless {
                break;
            }
            self.simulation.advance(1)?;
        }
        Ok(None)
    }

    /// Whether the whole pattern has its first shape again, in a way that must go on repeating.
    fn has_recurred(&self, time: usize) -> bool {
        let (Some(then), Some(now)) = (self.start.cells().bounds(), self.simulation.bounds())
        else {
            return false;
        };
        let shift = (&now.x - &then.x).to_i64().zip((&now.y - &then.y).to_i64());
        (then.width, then.height) == (now.width, now.height)
            && shift.is_some_and(|shift| {
                self.stepper.repeats(time, shift)
                    && self.start.cells().translated(shift.0, shift.1) == *self.simulation.cells()
            })
    }

    fn as_one_object(&mut self, period: usize) -> Found<Identity> {
        if self.populations.iter().sum::<u64>() > ALL_HISTORY_CELLS {
            return Ok(None);
        }
        self.simulation.reset(&self.start);
        let (mut samples, mut history) = (self.simulation.samples(period as u64, 1), Vec::new());
        while let Some(now) = samples.advance()? {
            history.push(points_of(now));
        }
        let object = Object::in_history(history, self.stepper);
        Ok(object.map(|object| match Describer::new(self.stepper).describe(&object) {
            found @ Periodic { displacement: (0, 0), period: 1, .. } => Identity::StillLife(found),
            found @ Periodic { displacement: (0, 0), .. } => Identity::Oscillator(found),
            found => Identity::Spaceship(found),
        }))
    }

    /// Takes the pattern apart, to see if it has settled or is growing steadily.
    fn look(&mut self, time: usize, period: usize) -> Found<Identity> {
        let population = self.populations[time];
        let is_growing = time >= period && population > self.populations[time - period];
        let wanted = self.span.max(3 * period);
        let span = wanted.min((HISTORY_CELLS / 2 / population) as usize);
        self.looked_at += span as u64 * population;
        self.is_hopeless = is_growing && span < wanted;
        let parts = match span {
            ..SHORTEST_LOOK if !is_growing => self.parts_of_large(time, wanted)?,
            _ if span < SHORTEST_LOOK || self.looked_at > ALL_HISTORY_CELLS => None,
            _ => separate(&points_of(&self.simulation), self.stepper.later(time), span),
        };
        let Some(parts) = parts else { return Ok(None) };
        let epoch = time + parts.lead_in;
        if parts.aperiodic.is_empty() {
            match forecast(&parts.objects, self.stepper, parts.watched) {
                Forecast::Apart => {
                    return Ok(self.settling(&parts.objects, time, epoch)?.map(Identity::Settles));
                }
                Forecast::Converging => return Ok(None),
                Forecast::Unwatched => {}
            }
        } else if is_growing
            && let Some(growth) = growth::prove(&parts, self.stepper.later(epoch), span)
        {
            let kind = if growth.displacement == (0, 0) { Identity::Gun } else { Identity::Puffer };
            return Ok(Some(kind(growth)));
        }
        self.span = 2 * (parts.lead_in + parts.watched);
        Ok(None)
    }

    fn parts_of_large(&self, time: usize, span: usize) -> Found<Parts> {
        if !self.start.topology().is_plane() || self.looked_at > ALL_HISTORY_CELLS {
            return Ok(None);
        }
        let copy = Simulation::with_options(&self.simulation.pattern(), &self.options);
        let stepper = self.stepper.later(time);
        let Some(envelope) = clusters::envelope(copy, stepper, span.min(LONGEST_LARGE_PERIOD))?
        else {
            return Ok(None);
        };
        Ok(clusters::separate_clusters(&points_of(&self.simulation), &envelope, stepper, span))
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
            if points_of(&replay) != together(objects, clock(generation)) {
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
