//! Stopping work from outside.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use web_time::Instant;

use super::SimulationError;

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
