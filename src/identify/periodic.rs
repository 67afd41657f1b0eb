//! Describing a whole pattern that is known to repeat, at any size.

use super::ash::object::Object;
use super::history::{
    HISTORY_CELLS, Points, Shift, Stepper, has_small_coordinates, near_origin, points_of,
};
use super::report::describe::Describer;
use super::report::{Identity, Periodic, code, facts};
use crate::engine::Engine;
use crate::pattern::Pattern;
use crate::simulation::{Options, Simulation, SimulationError};

/// The most cells, over all the phases, for which every phase is looked at.
const MAX_CELLS: u64 = 3 * HISTORY_CELLS;

pub(crate) fn identify(
    pattern: &Pattern,
    period: u64,
    shift: Shift,
    stepper: Stepper,
    options: &Options,
) -> Result<Identity, SimulationError> {
    let found = match phases(pattern, period, options)? {
        Some(phases) => {
            let object = Object { phases, shift };
            Describer::new(stepper).describe_fully(&object)
        }
        None => outline(pattern, period, shift),
    };
    Ok(found.into())
}

fn phases(
    pattern: &Pattern,
    period: u64,
    options: &Options,
) -> Result<Option<Vec<Points>>, SimulationError> {
    let population = pattern.cells().population().to_u64().unwrap_or(u64::MAX);
    let start = near_origin(pattern);
    if population.saturating_mul(period) > MAX_CELLS || !has_small_coordinates(&start) {
        return Ok(None);
    }
    let mut simulation =
        Simulation::with_options(&start, &options.clone().engine(Engine::Tile).threads(1));
    let mut samples = simulation.samples(period - 1, 1);
    let mut phases = Vec::new();
    let mut cells = 0;
    while let Some(now) = samples.advance()? {
        cells += now.population().to_u64().unwrap_or(MAX_CELLS);
        if cells > 2 * MAX_CELLS {
            return Ok(None);
        }
        phases.push(points_of(now.cells()));
    }
    Ok(Some(phases))
}

/// What can be said from the first phase alone.
fn outline(pattern: &Pattern, period: u64, shift: Shift) -> Periodic {
    let population = pattern.cells().population();
    let seen = population.to_u64().unwrap_or(u64::MAX);
    let is_still = (period, shift) == (1, (0, 0));
    Periodic {
        period,
        displacement: shift,
        apgcode: format!("ov_{}", code::prefix(period, shift, &population)),
        name: None,
        heat: is_still.then_some(0.0),
        volatility: is_still.then_some(0.0),
        min_population: seen,
        max_population: seen,
        facts: Some(facts::of_first_phase(pattern.cells()).into()),
    }
}
