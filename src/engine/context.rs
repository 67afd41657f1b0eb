//! What stays the same for a whole simulation, whichever engine is running.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use super::costs::Costs;
use super::kernel::Kernel;
use super::threads::Team;
use super::{SimulationError, machine};
use crate::pattern::rule::Rule;

const MAX_THREADS: usize = 256;

/// The reasons from outside for which work should stop.
#[derive(Clone, Debug, Default)]
pub(crate) struct Interrupt {
    pub(crate) cancelled: Arc<AtomicBool>,
    pub(crate) deadline: Option<Instant>,
}

impl Interrupt {
    pub(crate) fn check(&self) -> Result<(), SimulationError> {
        if self.cancelled.load(Ordering::Relaxed) {
            Err(SimulationError::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(SimulationError::TimedOut)
        } else {
            Ok(())
        }
    }
}

/// What a simulation may use. `None` leaves it to the machine, which is asked only if it matters.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Resources {
    pub(crate) threads: Option<usize>,
    pub(crate) memory: Option<u64>,
}

impl Resources {
    pub(crate) fn threads(&self) -> usize {
        self.threads.unwrap_or_else(machine::default_threads).clamp(1, MAX_THREADS)
    }
}

pub(super) struct Context {
    pub(super) kernel: Kernel,
    pub(super) costs: Costs,
    pub(super) interrupt: Interrupt,
    resources: Resources,
    team: OnceLock<Team>,
}

impl Context {
    pub(super) fn new(rule: &Rule, resources: Resources, interrupt: Interrupt) -> Self {
        let kernel = Kernel::new(rule, fearless_simd::Level::new());
        let costs = Costs::new(kernel.family(), kernel.native_lanes());
        Self { kernel, costs, interrupt, resources, team: OnceLock::new() }
    }

    pub(super) fn set_rule(&mut self, rule: &Rule) {
        self.kernel = Kernel::new(rule, self.kernel.level());
        self.costs = Costs::new(self.kernel.family(), self.kernel.native_lanes());
    }

    /// The most bytes that an engine may hold.
    pub(super) fn memory(&self) -> u64 {
        machine::engine_memory(self.resources.memory)
    }

    pub(super) fn threads(&self) -> usize {
        self.resources.threads()
    }

    /// Started when first wanted. `None` if there is one thread, or no more can be had.
    pub(super) fn team(&self) -> Option<&Team> {
        Some(self.team.get_or_init(|| Team::new(self.threads()))).filter(|team| team.size() > 1)
    }
}
