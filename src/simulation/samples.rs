//! Looking at a simulation at regular intervals.

use super::{Simulation, SimulationError};
use crate::geometry::Count;

/// A simulation that stops at its start, at regular intervals and at its end.
/// See [`Simulation::samples`].
#[derive(Debug)]
pub struct Samples<'a> {
    simulation: &'a mut Simulation,
    interval: Count,
    last: Count,
    /// The generation of the next sample, if there is one.
    next: Option<Count>,
}

impl Simulation {
    /// Prepares to move on by `generations`, with a stop after `every` so many. An interval of 0
    /// counts as 1. Any interval is as quick as its neighbours: it need not be a power of two.
    ///
    /// ```
    /// let mut simulation = life_sparse::Simulation::new(&"b2o$2o$bo!".parse()?);
    /// let (mut samples, mut seen) = (simulation.samples(5, 2), Vec::new());
    /// while let Some(now) = samples.advance()? {
    ///     seen.push(format!("{}: {}", now.generation(), now.population()));
    /// }
    /// assert_eq!(seen, ["0: 5", "2: 7", "4: 8", "5: 9"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn samples(
        &mut self,
        generations: impl Into<Count>,
        every: impl Into<Count>,
    ) -> Samples<'_> {
        let next = Some(self.generation.clone());
        let last = &self.generation + &generations.into();
        self.plan_to_reach(&last);
        Samples { simulation: self, interval: every.into().max(1.into()), last, next }
    }
}

impl Samples<'_> {
    /// Moves on to the next sample; `None` after the last. After an error it can be called again.
    pub fn advance(&mut self) -> Result<Option<&Simulation>, SimulationError> {
        let Some(target) = &self.next else { return Ok(None) };
        self.simulation.advance_to(target)?;
        self.next = (*target < self.last).then(|| (target + &self.interval).min(self.last.clone()));
        Ok(Some(self.simulation))
    }
}
