//! Keeping an eye on a long run: the progress bar, the time limit and Ctrl-C.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use life_sparse::{Count, Monitor, Options, Pattern, SimulationError};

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

pub(crate) struct Watch {
    pub(crate) monitor: Monitor,
    /// The generations at which the run starts and ends.
    pub(crate) first: Count,
    pub(crate) target: Count,
    pub(crate) deadline: Option<Instant>,
    /// Whether to show progress if standard error is a terminal.
    pub(crate) shows_progress: bool,
    /// Whether there is nothing to save or tidy, so the program may end without the engine.
    pub(crate) can_abandon: bool,
}

impl Watch {
    /// Watches the next `generations` of a pattern, with no time limit.
    pub(crate) fn new(pattern: &Pattern, generations: &Count) -> Self {
        let (first, target) = (pattern.generation().clone(), pattern.generation() + generations);
        let monitor = Monitor::default();
        Self { monitor, first, target, deadline: None, shows_progress: true, can_abandon: false }
    }

    /// The options for work that is to be watched.
    pub(crate) fn options(&self, options: Options) -> Options {
        let options = options.monitor(&self.monitor);
        self.deadline.into_iter().fold(options, Options::deadline)
    }

    /// Does the work, and explains why if it stops short.
    pub(crate) fn over<T>(&self, work: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
        *running() = Some(self.monitor.clone());
        // Without a handler, Ctrl-C still ends the program, only less gracefully.
        let _ = ctrlc::set_handler(on_interrupt);
        let (working, finished) = mpsc::channel();
        let outcome = std::thread::scope(|scope| {
            scope.spawn(move || self.tick_until(&finished));
            let outcome = work();
            drop(working);
            outcome
        });
        let interrupted = running().take().is_none();
        let reached = format!("at generation {}", self.monitor.generation());
        match outcome.as_ref().err().and_then(Failure::stop) {
            _ if interrupted => Err(self.stopped(true)),
            Some(SimulationError::TimedOut) => Err(self.stopped(false)),
            Some(error @ SimulationError::OutOfMemory) => {
                Err(Failure::new(format!("stopped {reached}: {error}"))
                    .status(Status::Stopped)
                    .help("allow more with `run --memory`"))
            }
            _ => outcome,
        }
    }

    fn stopped(&self, interrupted: bool) -> Failure {
        let (cause, status) = match interrupted {
            true => ("interrupted", Status::Interrupted),
            false => ("stopped by --timeout", Status::Stopped),
        };
        Failure::new(format!("{cause} at generation {}", self.monitor.generation())).status(status)
    }

    fn tick_until(&self, finished: &mpsc::Receiver<()>) {
        let (started, mut bar, mut asked_to_stop) = (Instant::now(), None, None);
        while finished.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            let interrupted = running().is_none();
            if interrupted || self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                // The sparse stepper stops only between generations, which can be seconds apart.
                if asked_to_stop.get_or_insert_with(Instant::now).elapsed() > GRACE
                    && self.can_abandon
                {
                    bar.inspect(ProgressBar::finish_and_clear);
                    std::process::exit(self.stopped(interrupted).report() as i32);
                }
            }
            if self.shows_progress && self.target > self.first && started.elapsed() >= QUIET_FOR {
                let generation = self.monitor.generation();
                let share = generation.saturating_sub(&self.first).to_f64()
                    / self.target.saturating_sub(&self.first).to_f64();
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
