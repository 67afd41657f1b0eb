//! What can be said under a rule with more states or a longer range: the period and the speed.

use super::DEFAULT_MAX_GENERATIONS;
use super::history::{Answer, Shift};
use super::recurrence::Recurrence;
use super::report::{Identity, Periodic, Undecided};
use crate::cells::CellSet;
use crate::pattern::Pattern;
use crate::simulation::{Options, Simulation, SimulationError};

/// It gives up once the populations seen add up to this much for each generation allowed.
const MEAN_POPULATION: u64 = 1000;

/// Follows a pattern until it dies, or has its first states again. Keeps `learned` up to date.
pub(crate) fn identify(
    pattern: &Pattern,
    generations: u64,
    options: &Options,
    learned: &mut Undecided,
) -> Answer<Identity> {
    let recurrence = Recurrence::of(pattern);
    let mut effort_left = generations.max(DEFAULT_MAX_GENERATIONS).saturating_mul(MEAN_POPULATION);
    let mut simulation = Simulation::with_options(pattern, options);
    for time in 0..=generations {
        simulation.advance(u64::from(time > 0))?;
        let population = simulation.population();
        if population.is_zero() {
            return Ok(Some(Identity::Dies(time)));
        }
        if time > 0
            && let Some(shift) = recurrence.shift_in(&simulation)
        {
            return describe(pattern, time, shift, options).map(|object| Some(object.into()));
        }
        learned.generations = time;
        effort_left = effort_left.saturating_sub(population.to_u64().unwrap_or(u64::MAX));
        learned.add_samples(time, std::iter::once(population));
        if effort_left == 0 && time > 0 {
            learned.too_large = true;
            break;
        }
    }
    Ok(None)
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
