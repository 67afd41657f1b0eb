//! The viewer's simulation, on a thread of its own so that no step can hold up a key.

use std::sync::mpsc::{self, Receiver, Sender};

use life_sparse::{Count, Monitor, Options, Pattern, Simulation, SimulationError};

/// The pattern that a step reached, and why it stopped short if it did.
type Reply = (Pattern, Option<SimulationError>);

pub(super) struct Stepper {
    requests: Sender<Count>,
    replies: Receiver<Reply>,
    monitor: Monitor,
    is_busy: bool,
}

impl Stepper {
    pub(super) fn new(pattern: &Pattern, options: &Options) -> Self {
        let mut simulation = Simulation::with_options(pattern, options);
        let monitor = simulation.monitor();
        let ((requests, targets), (answers, replies)) = (mpsc::channel::<Count>(), mpsc::channel());
        std::thread::spawn(move || {
            targets.iter().try_for_each(|target| {
                let outcome = simulation.advance(target.saturating_sub(simulation.generation()));
                answers.send((simulation.pattern(), outcome.err())).ok()
            })
        });
        Self { requests, replies, monitor, is_busy: false }
    }

    pub(super) fn is_busy(&self) -> bool {
        self.is_busy
    }

    pub(super) fn start(&mut self, target: Count) {
        // A cancellation may have come too late for the last step.
        self.monitor.clear();
        self.is_busy = self.requests.send(target).is_ok();
    }

    /// Cuts the current step short, at a whole generation.
    pub(super) fn cancel(&mut self) {
        self.monitor.cancel();
    }

    /// The outcome of the current step, if it is over.
    pub(super) fn poll(&mut self) -> Option<Reply> {
        let (pattern, error) = self.replies.try_recv().ok()?;
        self.is_busy = false;
        Some((pattern, error.filter(|error| *error != SimulationError::Cancelled)))
    }
}

impl Drop for Stepper {
    fn drop(&mut self) {
        self.cancel();
    }
}
