//! Finding a long period from fingerprints, by baby steps and giant steps.
//!
//! The fingerprints of the first B generations are kept. If the pattern has period p, then any
//! generation from p to p + B - 1 has one of them, so steps of B cannot miss it. B grows with the
//! square root of the generation reached. Whatever is found must still be confirmed on cells.

use std::hash::Hash;

use hashbrown::HashMap;

use super::history::Answer;
use crate::geometry::Bounds;
use crate::pattern::Pattern;
use crate::simulation::{Options, Simulation, SimulationError};

/// A baby step is taken to cost about the square of this less than a giant one.
const BABY_ADVANTAGE: u64 = 4;
/// No more than this many cells, summed over the baby steps, go into looking at a window.
const WINDOW_EFFORT: u64 = 100_000_000;

/// The keys of a pattern's first generations.
pub(crate) struct BabySteps<K> {
    simulation: Simulation,
    /// The last generation with each key.
    seen: HashMap<K, u64>,
    taken: u64,
}

impl<K: Hash + Eq> BabySteps<K> {
    pub(crate) fn new(pattern: &Pattern, options: &Options) -> Self {
        Self {
            simulation: Simulation::with_options(pattern, options),
            seen: HashMap::new(),
            taken: 0,
        }
    }

    /// Takes baby steps until there are `count`. Gives the generations between any two with one key.
    pub(crate) fn extend(&mut self, count: u64, key: impl Fn(&Simulation) -> K) -> Answer<u64> {
        if self.taken >= count {
            return Ok(None);
        }
        let mut samples = self.simulation.samples(count - self.taken, 1);
        while let Some(now) = samples.advance()?.filter(|_| self.taken < count) {
            let earlier = self.seen.insert(key(now), self.taken);
            self.taken += 1;
            if let Some(earlier) = earlier {
                return Ok(Some(self.taken - 1 - earlier));
            }
        }
        Ok(None)
    }

    /// How long ago a baby step had the key that generation `time` has.
    pub(crate) fn lag(&self, key: &K, time: u64) -> Option<u64> {
        self.seen.get(key).filter(|&&then| then < time).map(|then| time - then)
    }
}

/// The length of a giant step from this generation: a power of two.
pub(crate) fn stride(time: u64) -> u64 {
    let log = time.max(1).ilog2();
    (BABY_ADVANTAGE << (log / 2)).min(1 << log.saturating_sub(2))
}

/// The period, up to `horizon`, with which the cells in a rectangle seem to repeat.
pub(crate) fn of_window(
    pattern: &Pattern,
    window: &Bounds,
    horizon: u64,
    options: &Options,
) -> Result<Option<u64>, SimulationError> {
    let key = |simulation: &Simulation| {
        let cells = simulation.window(window);
        (cells.bounds(), cells.fingerprint())
    };
    let population = pattern.cells().population().to_u64().unwrap_or(u64::MAX);
    let mut baby_steps = BabySteps::new(pattern, options);
    let mut giant = Simulation::with_options(pattern, options);
    let mut time = 0;
    while time < horizon {
        let stride = stride(time);
        if stride.saturating_mul(population) > WINDOW_EFFORT {
            break;
        } else if let Some(period) = baby_steps.extend(stride, key)? {
            return Ok(Some(period));
        }
        giant.advance(stride)?;
        time += stride;
        if let Some(period) = baby_steps.lag(&key(&giant), time) {
            return Ok(Some(period));
        }
    }
    Ok(None)
}
