//! Describing a whole pattern that is known to repeat, at any size.

use super::describe::Describer;
use super::history::{HISTORY_CELLS, Points, Shift, Stepper, points_of};
use super::object::Object;
use super::report::{Identity, Periodic};
use super::search::{has_small_coordinates, near_origin};
use super::{code, facts};
use crate::engine::Engine;
use crate::pattern::Pattern;
use crate::simulation::{Options, Simulation, SimulationError};

/// The most cells, over all the phases, for which every phase is looked at.
const MOST_CELLS: u64 = 3 * HISTORY_CELLS;

pub(super) fn identify(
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
    Ok(match found {
        Periodic { displacement: (0, 0), period: 1, .. } => Identity::StillLife(found),
        Periodic { displacement: (0, 0), .. } => Identity::Oscillator(found),
        _ => Identity::Spaceship(found),
    })
}

fn phases(
    pattern: &Pattern,
    period: u64,
    options: &Options,
) -> Result<Option<Vec<Points>>, SimulationError> {
    let population = pattern.cells().population().to_u64().unwrap_or(u64::MAX);
    let start = near_origin(pattern);
    if population.saturating_mul(period) > MOST_CELLS || !has_small_coordinates(&start) {
        return Ok(None);
    }
    let mut simulation =
        Simulation::with_options(&start, &options.clone().engine(Engine::Tile).threads(1));
    let (mut samples, mut phases, mut cells) = (simulation.samples(period - 1, 1), Vec::new(), 0);
    while let Some(now) = samples.advance()? {
        cells += now.population().to_u64().unwrap_or(MOST_CELLS);
        if cells > 2 * MOST_CELLS {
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
    let unmeasured = if is_still { 0.0 } else { f64::NAN };
    Periodic {
        period,
        displacement: shift,
        apgcode: format!("ov_{}", code::prefix(period, shift, &population)),
        name: None,
        heat: unmeasured,
        volatility: unmeasured,
        min_population: seen,
        max_population: seen,
        facts: Some(facts::of_first_phase(pattern.cells()).into()),
    }
}
