//! Saying what a pattern is and what becomes of it.
//!
//! The `search` runs the pattern and keeps its population at every generation. That only suggests
//! when to look. Every answer is then shown on cells, with the sparse stepper (`history`):
//!
//! - If the whole pattern has its first shape again, it is one `object`.
//! - If the population has become periodic, the pattern is split into parts that evolve
//!   independently (`separate`). If each part is periodic and no two will ever meet (`meeting`), it
//!   has settled. A large pattern that stays in place is first split into `clusters`.
//! - If the population gains the same in every period, the part that is not periodic may be a gun
//!   or a puffer, which `growth` tries to prove.
//!
//! `describe` gives objects their codes and statistics, and `report` and `words` hold the answer.
//! Whatever is in doubt, or is cut short by a limit or an interrupt, counts as not shown.

mod ash;
mod clusters;
mod describe;
mod emitter;
mod groups;
mod growth;
mod history;
mod linear;
mod meeting;
mod names;
mod object;
mod oracle;
mod pairs;
mod recurrence;
mod report;
mod search;
mod separate;
#[cfg(test)]
mod tests;
mod track;
mod words;

use crate::pattern::Pattern;
use crate::simulation::{Options, SimulationError};
use ash::Catalogue;
use history::Stepper;
use search::{Finding, Search};

pub(crate) use names::of as name_of;
pub(crate) use oracle::{Fate, Oracle};
pub use report::{Census, CensusEntry, Growth, Identity, Periodic, Settling, Undecided};

/// Enough for the well-known methuselahs: Lidka takes 29,055 generations.
pub const DEFAULT_MAX_GENERATIONS: u64 = 60_000;

/// How far [`identify_with`] looks, and what can stop it.
#[derive(Clone, Debug)]
pub struct IdentifyOptions {
    max_generations: u64,
    simulation: Options,
}

impl Default for IdentifyOptions {
    fn default() -> Self {
        Self { max_generations: DEFAULT_MAX_GENERATIONS, simulation: Options::default() }
    }
}

impl IdentifyOptions {
    /// The generations after which it gives up; [`DEFAULT_MAX_GENERATIONS`] unless set.
    #[must_use]
    pub fn max_generations(self, max_generations: u64) -> Self {
        Self { max_generations, ..self }
    }

    /// The memory, deadline and monitor to work within. It picks its own engine and threads.
    #[must_use]
    pub fn simulation(self, simulation: Options) -> Self {
        Self { simulation, ..self }
    }
}

/// Says what a pattern is, following it for up to `max_generations`.
///
/// ```
/// use life_sparse::analysis::{Identity, identify};
/// use life_sparse::format;
///
/// let r_pentomino = format::read("b2o$2o$bo!")?.pattern;
/// let Identity::Settles(end) = identify(&r_pentomino, 2000) else { panic!() };
/// assert_eq!((end.lifespan, end.final_population), (1103, 116));
/// assert_eq!((end.census[0].count, end.census[0].object.name), (8, Some("block")));
/// # Ok::<(), format::ReadError>(())
/// ```
pub fn identify(pattern: &Pattern, max_generations: u64) -> Identity {
    let found =
        identify_with(pattern, &IdentifyOptions::default().max_generations(max_generations));
    found.unwrap_or(Identity::Unknown(Undecided { generations: 0, too_large: true }))
}

/// As [`identify`], but it can be cancelled, and can run out of time or memory.
///
/// ```
/// use life_sparse::analysis::{IdentifyOptions, identify_with};
/// use life_sparse::{Monitor, Options, SimulationError};
///
/// let monitor = Monitor::default();
/// let options = IdentifyOptions::default().simulation(Options::default().monitor(&monitor));
/// assert_eq!(identify_with(&"3o!".parse()?, &options)?.kind(), "oscillator");
///
/// monitor.cancel();
/// assert_eq!(identify_with(&"3o!".parse()?, &options), Err(SimulationError::Cancelled));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn identify_with(
    pattern: &Pattern,
    options: &IdentifyOptions,
) -> Result<Identity, SimulationError> {
    let (_, interrupt) = options.simulation.watch();
    let mut catalogue = Catalogue::new(&options.simulation);
    let mut search = Search::new(pattern, &mut catalogue, &interrupt);
    let most_effort = options.max_generations.max(DEFAULT_MAX_GENERATIONS).saturating_mul(10_000);
    Ok(match search.run(options.max_generations, most_effort)? {
        Some(Finding::Identity(identity)) => identity,
        Some(Finding::Growth { proof, time }) if proof.emitters.len() == 1 => {
            let emitter = &proof.emitters[0];
            let stepper =
                Stepper { universe: pattern.universe(), interrupt: &interrupt }.later(time);
            let emits = describe::census(&emitter.output, stepper, emitter.period as i64);
            let cells_per_period =
                emits.iter().map(|entry| entry.count * entry.object.min_population).sum();
            let growth = Growth {
                period: emitter.period as u64,
                displacement: emitter.shift,
                cells_per_period,
                emits,
            };
            if emitter.shift == (0, 0) { Identity::Gun(growth) } else { Identity::Puffer(growth) }
        }
        _ => search.undecided(options.max_generations),
    })
}

/// The canonical apgcode of a still life, oscillator or spaceship with a period up to `max_period`.
///
/// ```
/// use life_sparse::analysis::apgcode;
///
/// assert_eq!(apgcode(&"bo$2bo$3o!".parse()?, 100).as_deref(), Some("xq4_153"));
/// assert_eq!(apgcode(&"b2o$2o$bo!".parse()?, 100), None);
/// # Ok::<(), life_sparse::format::ReadError>(())
/// ```
pub fn apgcode(pattern: &Pattern, max_period: u64) -> Option<String> {
    Some(identify(pattern, max_period).periodic()?.apgcode.clone())
}
