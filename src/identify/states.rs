//! What can be said under a rule with more states or a longer range: the period and the speed.

use super::DEFAULT_MAX_GENERATIONS;
use super::history::{Answer, Shift};
use super::recurrence::Recurrence;
use super::report::{Census, Identity, Periodic, Settling, Undecided};
use crate::cells::CellSet;
use crate::pattern::Pattern;
use crate::simulation::{Options, Simulation, SimulationError};

/// It gives up once the populations seen add up to this much for each generation allowed.
const MEAN_POPULATION: u64 = 1000;

/// Follows a pattern until it dies, or repeats as a whole. Keeps `learned` up to date.
pub(crate) fn identify(
    pattern: &Pattern,
    generations: u64,
    options: &Options,
    learned: &mut Undecided,
) -> Answer<Identity> {
    learned.seeks_growth = false;
    let from_start = Recurrence::of(pattern);
    let mut effort_left = generations.max(DEFAULT_MAX_GENERATIONS).saturating_mul(MEAN_POPULATION);
    let mut simulation = Simulation::with_options(pattern, options);
    // Brent's method: a later cycle is found by comparing with the last power of two.
    let (mut earlier, mut earlier_time) = (pattern.clone(), 0);
    let mut from_earlier = Recurrence::of(&earlier);
    for time in 1..=generations {
        if effort_left == 0 {
            learned.too_large = true;
            break;
        }
        simulation.advance(1)?;
        let population = simulation.population();
        if population.is_zero() {
            return Ok(Some(Identity::Dies(if pattern.cells().is_empty() { 0 } else { time })));
        }
        if let Some(shift) = from_start.shift_in(&simulation) {
            return describe(pattern, time, shift, options).map(|object| Some(object.into()));
        }
        if from_earlier.shift_in(&simulation).is_some() {
            let end = settling(pattern, time - earlier_time, options)?;
            return Ok(Some(Identity::Settles(end)));
        }
        if time.is_power_of_two() {
            (earlier, earlier_time) = (simulation.pattern(), time);
            from_earlier = Recurrence::of(&earlier);
        }
        learned.generations = time;
        effort_left = effort_left.saturating_sub(population.to_u64().unwrap_or(u64::MAX));
        learned.add_samples(time, std::iter::once(population));
    }
    Ok(None)
}

/// Finds where a pattern that is known to end in this period first has it.
fn settling(
    pattern: &Pattern,
    period: u64,
    options: &Options,
) -> Result<Settling, SimulationError> {
    let mut simulation = Simulation::with_options(pattern, options);
    let mut ahead = Simulation::with_options(pattern, options);
    ahead.advance(period)?;
    let (mut lifespan, mut peak_population, mut peak_generation) = (0, 0, 0);
    loop {
        let population = simulation.population().to_u64().unwrap_or(u64::MAX);
        if population > peak_population {
            (peak_population, peak_generation) = (population, lifespan);
        }
        if simulation.population() == ahead.population() {
            let settled = simulation.pattern();
            if let Some(shift) = Recurrence::of(&settled).shift_in(&ahead) {
                return Ok(Settling {
                    lifespan,
                    final_population: population,
                    peak_population,
                    peak_generation,
                    census: Census::default(),
                    whole: Some(Box::new(describe(&settled, period, shift, options)?)),
                });
            }
        }
        simulation.advance(1)?;
        ahead.advance(1)?;
        lifespan += 1;
    }
}

fn describe(
    pattern: &Pattern,
    period: u64,
    shift: Shift,
    options: &Options,
) -> Result<Periodic, SimulationError> {
    let mut simulation = Simulation::with_options(pattern, options);
    let mut populations = Vec::new();
    let mut changes = 0.0;
    let mut rotor = CellSet::default();
    for _ in 0..period {
        let before = simulation.states().clone();
        populations.push(before.cells().population().to_u64().unwrap_or(u64::MAX));
        simulation.advance(1)?;
        let changed = before.differences(simulation.states());
        changes += changed.population().to_f64();
        if shift == (0, 0) {
            rotor = &rotor | &changed;
        }
    }
    let volatility = rotor.population().to_f64() / (&rotor | pattern.cells()).population().to_f64();
    Ok(Periodic {
        period,
        displacement: shift,
        apgcode: String::new(),
        name: None,
        heat: Some(changes / period as f64),
        volatility: (shift == (0, 0)).then_some(volatility),
        min_population: populations.iter().copied().min().unwrap_or(0),
        max_population: populations.iter().copied().max().unwrap_or(0),
        facts: None,
    })
}
