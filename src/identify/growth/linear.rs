//! Catagolue's `yl` codes, which name linear growth by how the population changes.

use md5::{Digest, Md5};
use num_integer::Integer;

use super::emitter::{ProvedEmitter, Sighting};
use crate::engine::Engine;
use crate::geometry::Point;
use crate::identify::ash::ShapeCache;
use crate::identify::ash::clusters::clusters;
use crate::identify::history::{Answer, MAX_TURNS, Stepper};
use crate::simulation::{Options, Simulation, SimulationError};

/// Periods from this up have no code.
const SPAN: usize = 4800;
/// Engines that travel together are looked for at least this far apart.
const GAPS: [i64; 3] = [8, 16, 32];

/// The code of some cells that are all or part of an emitter.
pub(crate) fn code(
    cells: &[Point],
    emitter: &ProvedEmitter,
    stepper: Stepper,
    options: &Options,
) -> Answer<String> {
    // The gains repeat with the emitter and all its output, so no longer a span need be looked at.
    let period = emitter
        .output
        .iter()
        .fold(emitter.period, |period, object| period.lcm(&object.phases.len()).min(SPAN));
    if emitter.period >= MAX_TURNS * SPAN {
        return Ok(None);
    }
    let span = (period + 1).min(SPAN);
    let pattern = &stepper.pattern(cells);
    let mut simulation =
        Simulation::with_options(pattern, &options.clone().engine(Engine::Tile).threads(1));
    let mut samples = simulation.samples(3 * span as u64, 1);
    let mut populations = Vec::new();
    while let Some(now) = samples.advance()? {
        populations.push(now.population().to_u64().unwrap_or(0) as u32);
    }
    Ok(code_of_populations(&populations, span))
}

/// There are at least three spans of populations. All sums are in 32 bits, as Catagolue's are.
pub(crate) fn code_of_populations(populations: &[u32], span: usize) -> Option<String> {
    let gain = |time: usize, over: usize| populations[time + over].wrapping_sub(populations[time]);
    let gains_repeat =
        |over: usize, lag: usize| (0..span).all(|time| gain(time, over) == gain(time + lag, over));
    let period = (1..span).find(|&period| gains_repeat(period, period))?;
    let lag = (1..=period).find(|&lag| gains_repeat(period, lag))?;
    let moment = |power| {
        (0..period).fold(0u32, |sum, time| sum.wrapping_add(gain(time, lag).wrapping_pow(power)))
            as i32
    };
    let digest = Md5::digest(format!("{}#{}", moment(2), moment(3)));
    let digest: String = digest.iter().map(|byte| format!("{byte:02x}")).collect();
    (moment(1) != 0).then(|| format!("yl{period}_{lag}_{}_{digest}", moment(1)))
}

/// A code for each engine of an emitter, since twins side by side are found as one.
pub(crate) fn codes_of_engines(
    emitter: &ProvedEmitter,
    stepper: Stepper,
    cache: &mut ShapeCache,
) -> Result<Vec<Option<String>>, SimulationError> {
    let sighting = Sighting { stepper, period: emitter.period, later: &[] };
    let mut engines = vec![emitter.cells.clone()];
    for gap in GAPS {
        let mut found = Vec::new();
        for part in clusters(&emitter.cells, gap) {
            let alone = ProvedEmitter::among(clusters(&part, 2), emitter.shift, &sighting, cache)?;
            found.extend(alone.filter(|alone| !alone.output.is_empty()));
        }
        if found.len() > 1
            && found.iter().map(|engine| engine.output.len()).sum::<usize>() == emitter.output.len()
        {
            engines = found.into_iter().map(|engine| engine.cells).collect();
            break;
        }
    }
    engines.iter().map(|cells| code(cells, emitter, stepper, &cache.options)).collect()
}
