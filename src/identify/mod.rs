//! Saying what a pattern is and what becomes of it.
//!
//! The `stages` go from the cheapest question to the costliest.
//!
//! First come short `steps`, which keep the population at every generation. That only suggests when
//! to look. Every answer is then shown on cells:
//!
//! - If the whole pattern has its first shape again (`recurrence`), it is `periodic`.
//! - If the population has become periodic, `ash` splits the pattern into objects. If no two will
//!   ever meet, it has settled.
//! - If the population gains the same in every period, `growth` tries to prove a gun or a puffer.
//!
//! Then the `survey` takes long steps. It finds a long `period` from fingerprints, or observes an
//! order of growth. Last, short steps go on: from a late generation if the growth is linear.
//!
//! All that needs two states. With more `states`, only the first question is put.
//!
//! `report` holds the answer, with each object's code and statistics. The `classifier` puts the same
//! questions for a soup search. Whatever is in doubt, or is cut short, counts as not shown.

mod ash;
mod classifier;
mod growth;
mod history;
mod object_at;
mod period;
mod periodic;
mod recurrence;
mod report;
mod stages;
mod states;
mod steps;
mod survey;
#[cfg(test)]
mod tests;

use crate::pattern::Pattern;
use crate::simulation::{Options, SimulationError};
use history::Answer;

pub(crate) use ash::object::Object;
pub(crate) use classifier::{Classifier, Fate};
pub(crate) use history::{Points, Stepper, points_of, shifted, sorted};
pub use object_at::object_at;
pub(crate) use recurrence::first_shift;
pub(crate) use report::json::counts;
pub use report::{
    Census, CensusEntry, Emitter, Facts, Growth, Identity, Order, Periodic, Place, Settling,
    Undecided,
};

/// Enough for the well-known methuselahs: Lidka takes 29,055 generations.
pub const DEFAULT_MAX_GENERATIONS: u64 = 60_000;

/// How far [`identify_with`] looks, and what can stop it.
#[derive(Clone, Debug, Default)]
pub struct IdentifyOptions {
    max_generations: Option<u64>,
    simulation: Options,
}

impl IdentifyOptions {
    /// The generations after which it gives up. Unless set, it takes up to
    /// [`DEFAULT_MAX_GENERATIONS`] short steps, and goes on in long ones to generation 2^21.
    #[must_use]
    pub fn max_generations(self, max_generations: u64) -> Self {
        Self { max_generations: Some(max_generations), ..self }
    }

    /// The memory, deadline and monitor to work within. It picks its own engine and threads.
    #[must_use]
    pub fn simulation(self, simulation: Options) -> Self {
        Self { simulation, ..self }
    }
}

/// Says what a pattern is, following it for up to `max_generations`.
///
/// A History or Super pattern is taken as its live cells. Under other rules with more states or a
/// longer range, it is found only to be periodic or to die.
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
    identify_with(pattern, &IdentifyOptions::default().max_generations(max_generations))
}

/// Says what a pattern is, within some limits. If it is stopped, the answer is
/// [`Identity::Unknown`], with what had been learned and why it stopped.
///
/// ```
/// use life_sparse::analysis::{IdentifyOptions, identify_with};
/// use life_sparse::{Monitor, Options, SimulationError};
///
/// let monitor = Monitor::default();
/// let options = IdentifyOptions::default().simulation(Options::default().monitor(&monitor));
/// assert_eq!(identify_with(&"3o!".parse()?, &options).kind(), "oscillator");
///
/// monitor.cancel();
/// assert_eq!(identify_with(&"3o!".parse()?, &options).stopped(), Some(SimulationError::Cancelled));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn identify_with(pattern: &Pattern, options: &IdentifyOptions) -> Identity {
    match pattern.binary() {
        Some((live, rule)) => {
            conclude(&live, |learned| stages::identify(&live, rule, options, learned))
        }
        None => identify_states(pattern, options),
    }
}

/// The period and speed of all the states, even where the live cells have a future of their own.
pub(crate) fn identify_states(pattern: &Pattern, options: &IdentifyOptions) -> Identity {
    let generations = options.max_generations.unwrap_or(DEFAULT_MAX_GENERATIONS);
    conclude(pattern, |learned| {
        states::identify(pattern, generations, &options.simulation, learned)
    })
}

fn conclude(pattern: &Pattern, look: impl FnOnce(&mut Undecided) -> Answer<Identity>) -> Identity {
    let mut learned = Undecided::at_start(pattern);
    match look(&mut learned) {
        Ok(Some(identity)) => identity,
        Ok(None) => Identity::Unknown(learned),
        Err(stop) => Identity::Unknown(Undecided { stopped: Some(stop), ..learned }),
    }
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
    let identity = identify(pattern, max_period);
    let object = identity.periodic().filter(|object| object.period <= max_period)?;
    Some(object.apgcode.clone()).filter(|code| !code.is_empty())
}

/// Why a pattern has no apgcode that holds its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ApgcodeError {
    /// It was not found to repeat.
    #[error("only a still life, an oscillator or a spaceship has an apgcode")]
    NotPeriodic,
    /// Its code would be only a prefix.
    #[error("this object is too large for an apgcode")]
    TooLarge,
    /// Its rule has more states or a longer range.
    #[error("an apgcode needs a two-state rule on the 3x3 neighbourhood")]
    NotTwoState,
    /// The work was stopped.
    #[error(transparent)]
    Simulation(#[from] SimulationError),
}

/// The apgcode from which an object can be read back, or else why there is none.
pub fn apgcode_with(pattern: &Pattern, options: &IdentifyOptions) -> Result<String, ApgcodeError> {
    pattern.binary().ok_or(ApgcodeError::NotTwoState)?;
    let identity = identify_with(pattern, options).unless_stopped()?;
    let code = &identity.periodic().ok_or(ApgcodeError::NotPeriodic)?.apgcode;
    code.starts_with('x').then(|| code.clone()).ok_or(ApgcodeError::TooLarge)
}
