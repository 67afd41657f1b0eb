//! Keeping an eye on a long run: the progress bar, the time limit and Ctrl-C.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use life_sparse::{Count, Monitor, Simulation, SimulationError};

use super::messages::Failure;
use super::{Status, destination};

const TICK: Duration = Duration::from_millis(100);
const QUIET_FOR: Duration = Duration::from_secs(1);
/// How long an engine has to answer a request to stop, when nothing would be lost by leaving it.
const GRACE: Duration = Duration::from_millis(500);
const BAR_LENGTH: u64 = 1000;

/// The simulation that an interrupt should stop. The first interrupt takes it.
static RUNNING: Mutex<Option<Monitor>> = Mutex::new(None);

fn running() -> MutexGuard<'static, Option<Monitor>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

fn on_interrupt() {
    match running().take() {
        Some(monitor) => monitor.cancel(),
        None => {
            let _no_temporary_file = destination::WRITING.lock();
            std::process::exit(Status::Interrupted as i32);
        }
    }
}

pub(super) struct Watch {
    pub(super) monitor: Monitor,
    /// The generation at which the run ends.
    pub(super) target: Count,
    pub(super) deadline: Option<Instant>,
    /// Whether to show progress if standard error is a terminal.
    pub(super) shows_progress: bool,
    /// Whether there is nothing to save or tidy, so the program may end without the engine.
    pub(super) can_abandon: bool,
}

impl Watch {
    /// Watches the next `generations` of a simulation, with no time limit.
    pub(super) fn new(simulation: &Simulation, generations: &Count) -> Self {
        let (monitor, target) = (simulation.monitor(), simulation.generation() + generations);
        Self { monitor, target, deadline: None, shows_progress: true, can_abandon: false }
    }

    /// Runs to the target, letting `look` see the start, every `step` and the end, for as long as
    /// it wants to go on.
    pub(super) fn in_steps(
        &self,
        simulation: &mut Simulation,
        step: &Count,
        mut look: impl FnMut(&Simulation) -> Result<bool, Failure>,
    ) -> Result<(), Failure> {
        self.over(|| {
            loop {
                let left = self.target.saturating_sub(simulation.generation());
                match look(simulation) {
                    Ok(true) if !left.is_zero() => simulation.advance((&left).min(step))?,
                    ending => return Ok(ending.map(drop)),
                }
            }
        })?
    }

    /// Does the work, and explains why if it stops short.
    pub(super) fn over<T>(
        &self,
        work: impl FnOnce() -> Result<T, SimulationError>,
    ) -> Result<T, Failure> {
        *running() = Some(self.monitor.clone());
        // Without a handler, Ctrl-C still ends the program, only less gracefully.
        let _ = ctrlc::set_handler(on_interrupt);
        let (working, finished) = mpsc::channel();
        let first = self.monitor.generation();
        let outcome = std::thread::scope(|scope| {
            scope.spawn(move || self.tick_until(&finished, &first));
            let outcome = work();
            drop(working);
            outcome
        });
        let interrupted = running().take().is_none();
        let reached = format!("at generation {}", self.monitor.generation());
        match outcome {
            _ if interrupted => Err(self.stopped(true)),
            Ok(value) => Ok(value),
            Err(SimulationError::Cancelled) => Err(self.stopped(false)),
            Err(error @ SimulationError::OutOfMemory) => {
                Err(Failure::new(format!("stopped {reached}: {error}"))
                    .status(Status::Stopped)
                    .help("allow more with `run --memory`"))
            }
            Err(error) => Err(error.into()),
        }
    }

    fn stopped(&self, interrupted: bool) -> Failure {
        let (cause, status) = match interrupted {
            true => ("interrupted", Status::Interrupted),
            false => ("stopped by --timeout", Status::Stopped),
        };
        Failure::new(format!("{cause} at generation {}", self.monitor.generation())).status(status)
    }

    fn tick_until(&self, finished: &mpsc::Receiver<()>, first: &Count) {
        let (started, mut bar, mut asked_to_stop) = (Instant::now(), None, None);
        let time_left =
            || self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        let wait = || time_left().unwrap_or(TICK).clamp(Duration::from_millis(1), TICK);
        while finished.recv_timeout(wait()) == Err(RecvTimeoutError::Timeout) {
            let interrupted = running().is_none();
            if interrupted || time_left() == Some(Duration::ZERO) {
                self.monitor.cancel();
                // The sparse stepper stops only between generations, which can be seconds apart.
                if asked_to_stop.get_or_insert_with(Instant::now).elapsed() > GRACE
                    && self.can_abandon
                {
                    bar.inspect(ProgressBar::finish_and_clear);
                    std::process::exit(self.stopped(interrupted).report() as i32);
                }
            }
            if self.shows_progress && started.elapsed() >= QUIET_FOR {
                let generation = self.monitor.generation();
                let share = generation.saturating_sub(first).to_f64()
                    / self.target.saturating_sub(first).to_f64();
                let bar = bar.get_or_insert_with(|| progress_bar(started));
                bar.set_position((share * BAR_LENGTH as f64) as u64);
                bar.set_message(format!("generation {generation}"));
            }
        }
        bar.inspect(ProgressBar::finish_and_clear);
    }
}

fn progress_bar(started: Instant) -> ProgressBar {
    let style = ProgressStyle::with_template("{elapsed} [{bar:30}] {percent:>3}% {wide_msg}");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> ");
    ProgressBar::new(BAR_LENGTH).with_style(style).with_elapsed(started.elapsed())
}
