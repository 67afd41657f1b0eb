//! Advancing a pattern through time.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use crate::cells::CellSet;
use crate::engine::{Context, Engine, Halt, Runner, machine};
use crate::geometry::{Bounds, Count};
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::topology::Topology;

/// How a [`Simulation`] does its work. None of it changes the cells that result.
#[derive(Clone, Debug, Default)]
pub struct Options {
    engine: Engine,
    threads: Option<usize>,
    memory: Option<u64>,
}

impl Options {
    /// The engine; [`Engine::Auto`] unless set.
    #[must_use]
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// The most threads to use; one for each core unless set. Small jobs start none.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// The most bytes that the engine may hold; half of the machine's memory unless set.
    #[must_use]
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }
}

/// Why a simulation stopped short. It is left at a whole generation, and can go on from there.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SimulationError {
    /// [`Monitor::cancel`] was called.
    #[error("cancelled")]
    Cancelled,
    /// The pattern does not fit the memory allowed.
    #[error("the pattern does not fit in the memory allowed")]
    OutOfMemory,
    /// The cells are too far apart for the engine. Only HashLife spans more than 2^60.
    #[error("the cells are too far apart for this engine: only HashLife spans more than 2^60")]
    OutOfRange,
    /// The run would end after generation 2^1000.
    #[error("too many generations: the limit is generation 2^1000")]
    TooManyGenerations,
}

/// Watches and stops a [`Simulation`] from another thread.
#[derive(Clone, Debug, Default)]
pub struct Monitor {
    cancelled: Arc<AtomicBool>,
    generation: Arc<Mutex<Count>>,
}

impl Monitor {
    /// Stops the current [`Simulation::advance`] promptly, or the next if none is under way.
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// The last whole generation reached.
    pub fn generation(&self) -> Count {
        self.generation.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn report(&self, generation: &Count) {
        self.generation.lock().unwrap_or_else(PoisonError::into_inner).clone_from(generation);
    }
}

/// A pattern on its way through time.
///
/// ```
/// use life_sparse::{Simulation, format};
///
/// let r_pentomino = format::read("b2o$2o$bo!")?.pattern;
/// let mut simulation = Simulation::new(&r_pentomino);
/// simulation.advance(1_000_000_000)?;
/// assert_eq!(simulation.population(), 116);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Simulation {
    /// The pattern without its cells, which the runner has.
    setting: Pattern,
    generation: Count,
    runner: Runner,
    monitor: Monitor,
}

impl Simulation {
    /// Starts from a pattern, with the default [`Options`].
    pub fn new(pattern: &Pattern) -> Self {
        Self::with_options(pattern, &Options::default())
    }

    /// Starts from a pattern.
    pub fn with_options(pattern: &Pattern, options: &Options) -> Self {
        let monitor = Monitor::default();
        monitor.report(pattern.generation());
        let memory = options.memory.unwrap_or_else(machine::default_memory);
        let context = Context::new(pattern, options.threads, memory, monitor.cancelled.clone());
        Self {
            setting: pattern.clone().with_cells(CellSet::default()),
            generation: pattern.generation().clone(),
            runner: Runner::new(pattern, options.engine, context),
            monitor,
        }
    }

    /// Moves on by a number of generations.
    pub fn advance(&mut self, generations: impl Into<Count>) -> Result<(), SimulationError> {
        let target = &self.generation + &generations.into();
        if target.is_past_generation_limit() {
            return Err(SimulationError::TooManyGenerations);
        }
        while self.generation < target {
            let done = self.runner.advance(&target.saturating_sub(&self.generation));
            self.generation = &self.generation + &done.map_err(|halt| self.explain(halt))?;
            self.monitor.report(&self.generation);
        }
        Ok(())
    }

    fn explain(&self, halt: Halt) -> SimulationError {
        match halt {
            Halt::Cancelled => {
                self.monitor.cancelled.store(false, Ordering::Relaxed);
                SimulationError::Cancelled
            }
            Halt::OutOfMemory => SimulationError::OutOfMemory,
            Halt::OutOfRange => SimulationError::OutOfRange,
        }
    }

    /// The generation reached.
    pub fn generation(&self) -> &Count {
        &self.generation
    }

    /// The rule.
    pub fn rule(&self) -> &Rule {
        self.setting.rule()
    }

    /// The plane or grid.
    pub fn topology(&self) -> &Topology {
        self.setting.topology()
    }

    /// The number of live cells.
    pub fn population(&self) -> Count {
        self.runner.population()
    }

    /// The smallest rectangle around the live cells, if there are any.
    pub fn bounds(&self) -> Option<Bounds> {
        self.runner.bounds()
    }

    /// The live cells. They are fetched from the engine once a generation, still compressed.
    pub fn cells(&self) -> &CellSet {
        self.runner.cells()
    }

    /// The pattern as it is now.
    pub fn pattern(&self) -> Pattern {
        self.setting.clone().with_cells(self.cells().clone()).with_generation(&self.generation)
    }

    /// The engines that have advanced the pattern, in order of first use.
    pub fn engines_used(&self) -> &[Engine] {
        self.runner.engines_used()
    }

    /// A handle for watching and stopping this simulation.
    pub fn monitor(&self) -> Monitor {
        self.monitor.clone()
    }
}

impl fmt::Debug for Simulation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Simulation").field("generation", &self.generation).finish_non_exhaustive()
    }
}
