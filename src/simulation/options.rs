//! The settings of a simulation.

use web_time::Instant;

use super::{Monitor, SimulationError};
use crate::engine::{Engine, Interrupt, Resources};

/// How a [`Simulation`](crate::Simulation) does its work. None of it changes the cells that result.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(super) engine: Engine,
    pub(super) resources: Resources,
    deadline: Option<Instant>,
    monitor: Option<Monitor>,
}

impl Options {
    /// The engine; [`Engine::Auto`] unless set.
    #[must_use]
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// The most threads to use; one for each core unless set, or fewer in very little memory.
    /// Small jobs start none.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.resources.threads = Some(threads);
        self
    }

    /// The most bytes that the engine may hold; half of the machine's memory unless set.
    #[must_use]
    pub fn memory(mut self, bytes: u64) -> Self {
        self.resources.memory = Some(bytes);
        self
    }

    /// When to stop, at a whole generation.
    ///
    /// ```
    /// use std::time::{Duration, Instant};
    ///
    /// use life_sparse::{Options, Simulation, SimulationError};
    ///
    /// let explosive = "x = 2, y = 2, rule = B2/S\n2o$o!".parse()?;
    /// let options = Options::default().deadline(Instant::now() + Duration::from_millis(10));
    /// let mut simulation = Simulation::with_options(&explosive, &options);
    /// assert_eq!(simulation.advance(u64::MAX), Err(SimulationError::TimedOut));
    /// # Ok::<(), life_sparse::format::ReadError>(())
    /// ```
    #[must_use]
    pub fn deadline(self, deadline: Instant) -> Self {
        Self { deadline: Some(deadline), ..self }
    }

    /// A monitor through which to watch the work, and cancel it.
    ///
    /// ```
    /// use life_sparse::{Monitor, Options, Simulation};
    ///
    /// let monitor = Monitor::default();
    /// Simulation::with_options(&"3o!".parse()?, &Options::default().monitor(&monitor)).advance(9)?;
    /// assert_eq!(monitor.generation(), 9);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn monitor(self, monitor: &Monitor) -> Self {
        Self { monitor: Some(monitor.clone()), ..self }
    }

    /// Fails if the monitor has been cancelled, or the deadline has passed.
    pub fn check(&self) -> Result<(), SimulationError> {
        let (_, interrupt) = self.watch();
        interrupt.check()
    }

    pub(crate) fn thread_count(&self) -> usize {
        self.resources.threads()
    }

    /// The monitor that was set or else a new one, and all that can stop the work.
    pub(crate) fn watch(&self) -> (Monitor, Interrupt) {
        let monitor = self.monitor.clone().unwrap_or_default();
        let interrupt = Interrupt { cancelled: monitor.cancelled.clone(), deadline: self.deadline };
        (monitor, interrupt)
    }
}
