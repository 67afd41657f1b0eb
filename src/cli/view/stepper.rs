//! The viewer's simulation, on a thread of its own so that no step can hold up a key.

use std::sync::mpsc::{self, Receiver, Sender};

use life_sparse::{Count, Monitor, Pattern, Simulation, SimulationError};

/// The pattern that a step reached, and why it stopped short if it did.
type Reply = (Pattern, Option<SimulationError>);

pub(super) struct Stepper {
    requests: Sender<Count>,
    replies: Receiver<Reply>,
    monitor: Monitor,
    /// The generation being worked towards.
    target: Option<Count>,
    is_cancelling: bool,
}

impl Stepper {
    pub(super) fn new(pattern: &Pattern) -> Self {
        let mut simulation = Simulation::new(pattern);
        let monitor = simulation.monitor();
        let ((requests, targets), (answers, replies)) = (mpsc::channel::<Count>(), mpsc::channel());
        std::thread::spawn(move || {
            targets.iter().try_for_each(|target| {
                let outcome = simulation.advance(target.saturating_sub(simulation.generation()));
                answers.send((simulation.pattern(), outcome.err())).ok()
            })
        });
        Self { requests, replies, monitor, target: None, is_cancelling: false }
    }

    pub(super) fn is_busy(&self) -> bool {
        self.target.is_some()
    }

    pub(super) fn start(&mut self, target: Count) {
        self.target = self.requests.send(target.clone()).ok().map(|()| target);
    }

    /// Cuts the current step short, at a whole generation.
    pub(super) fn cancel(&mut self) {
        if self.is_busy() {
            self.is_cancelling = true;
            self.monitor.cancel();
        }
    }

    /// The outcome of the current step, if it is over.
    pub(super) fn poll(&mut self) -> Option<Reply> {
        let (pattern, error) = self.replies.try_recv().ok()?;
        let (target, was_cancelling) =
            (self.target.take()?, std::mem::take(&mut self.is_cancelling));
        let was_cancelled = error == Some(SimulationError::Cancelled);
        // A cancellation that came too late for its own step has hit this one.
        if was_cancelled && !was_cancelling {
            self.start(target);
        }
        Some((pattern, error.filter(|_| !was_cancelled)))
    }
}

impl Drop for Stepper {
    fn drop(&mut self) {
        self.cancel();
    }
}
