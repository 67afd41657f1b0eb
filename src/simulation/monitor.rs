//! Watching and stopping work from another thread.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use crate::geometry::Count;

/// Watches and stops a [`Simulation`](crate::Simulation) from another thread.
#[derive(Clone, Debug, Default)]
pub struct Monitor {
    pub(super) cancelled: Arc<AtomicBool>,
    generation: Arc<Mutex<Count>>,
}

impl Monitor {
    /// Stops all the work that has this monitor promptly, and any more until it is cleared.
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// Withdraws a cancellation, and says whether there was one.
    ///
    /// ```
    /// let monitor = life_sparse::Monitor::default();
    /// monitor.cancel();
    /// assert_eq!([monitor.clear(), monitor.clear()], [true, false]);
    /// ```
    pub fn clear(&self) -> bool {
        self.cancelled.swap(false, Ordering::Relaxed)
    }

    /// The last whole generation reached.
    pub fn generation(&self) -> Count {
        self.generation.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub(super) fn report(&self, generation: &Count) {
        self.generation.lock().unwrap_or_else(PoisonError::into_inner).clone_from(generation);
    }
}
