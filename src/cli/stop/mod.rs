//! Stopping any command: for a signal, `--timeout` or `--memory`.
//!
//! Long calls are given one [`Options`], whose deadline and monitor make them return an error. A
//! signal cancels that monitor. Work that cannot be cancelled, such as a blocked read, is ended by
//! the `watchdog`, and the `heap` ends the program when it holds too much. Neither does so while a
//! command has work to save.

mod heap;
#[cfg(target_os = "linux")]
mod huge_pages;
mod progress;
pub(crate) mod signals;
mod watchdog;

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use life_sparse::{Count, Monitor, Options, Pattern, SimulationError};

use super::output::messages::Failure;
use super::output::{Result, Status};
use progress::Progress;

pub(crate) use heap::Heap;

pub(crate) static MONITOR: LazyLock<Monitor> = LazyLock::new(Monitor::default);

/// What the command is doing.
enum Stage {
    /// Such as `reading`.
    Named(&'static str),
    Running(Progress),
}

struct State {
    stage: Stage,
    deadline: Option<Instant>,
    /// Whether the command will save its work when it is stopped, however long that takes.
    will_save: bool,
    /// Gives the terminal back, if the command has taken it over.
    restore_terminal: Option<fn()>,
}

static STATE: Mutex<State> = Mutex::new(State {
    stage: Stage::Named("starting"),
    deadline: None,
    will_save: false,
    restore_terminal: None,
});

fn state() -> MutexGuard<'static, State> {
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Holds the rest of the program to a time and an allowance of memory.
pub(crate) fn start(timeout: Option<Duration>, memory: Option<u64>) -> Result<Options> {
    let mut options = Options::default().monitor(&MONITOR);
    if let Some(deadline) = timeout.and_then(|timeout| Instant::now().checked_add(timeout)) {
        state().deadline = Some(deadline);
        options = options.deadline(deadline);
    }
    if let Some(bytes) = memory {
        options = options.memory(bytes);
    }
    signals::catch(&MONITOR);
    std::thread::Builder::new().spawn(watchdog::run).or(Err(SimulationError::OutOfMemory))?;
    heap::set_allowance(memory);
    Ok(options)
}

/// Why the program should stop, if it should.
pub(crate) fn requested() -> Option<SimulationError> {
    let is_late = || state().deadline.is_some_and(|deadline| Instant::now() >= deadline);
    let signal = signals::received().map(|_| SimulationError::Cancelled);
    signal.or_else(|| is_late().then_some(SimulationError::TimedOut))
}

/// Such as `while reading` or `at generation 9`.
pub(crate) fn when() -> String {
    match &mut state().stage {
        Stage::Named(name) => format!("while {name}"),
        Stage::Running(progress) => {
            progress.hide();
            format!("at generation {}", MONITOR.generation())
        }
    }
}

/// Names what the command does next, and gives that its own allowance of memory.
pub(crate) fn stage(name: &'static str) {
    state().stage = Stage::Named(name);
    heap::allow_stage();
}

/// A stage that runs an engine, among other things.
pub(crate) fn engine_stage(name: &'static str) {
    state().stage = Stage::Named(name);
    heap::allow_engine();
}

/// A stage that advances a pattern. After a second, a terminal is shown a bar if it `shows_progress`.
pub(crate) fn running(pattern: &Pattern, generations: &Count, shows_progress: bool) {
    state().stage = Stage::Running(Progress::new(pattern, generations, shows_progress));
    heap::allow_engine();
}

/// Says whether the command has work that it will save when it is stopped.
pub(crate) fn will_save(will_save: bool) {
    state().will_save = will_save;
    heap::set_lifted(will_save);
}

/// The command has the whole screen, and stops if that goes away.
pub(crate) fn take_terminal(restore: fn()) {
    state().restore_terminal = Some(restore);
}

/// Does work that cannot be cancelled on another thread, and gives it up on a stop.
pub(crate) fn unless_stopped<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T> {
    const STACK_BYTES: usize = 8 << 20;
    let (sender, outcome) = std::sync::mpsc::channel();
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
    let worker = thread.spawn(move || _ = sender.send(work())).map_err(Failure::new)?;
    loop {
        let is_finished = worker.is_finished();
        if let Ok(outcome) = outcome.recv_timeout(watchdog::TICK) {
            return Ok(outcome);
        } else if let Some(stop) =
            requested().or(heap::is_over().then_some(SimulationError::OutOfMemory))
        {
            return Err(stop.into());
        } else if is_finished {
            return Err(Failure::new("the work failed"));
        }
    }
}

/// Takes the right to end the program, or waits for ever if another thread has taken it.
pub(crate) fn conclude() {
    static ENDING: Mutex<()> = Mutex::new(());
    std::mem::forget(ENDING.lock());
    state().stage.hide_progress();
}

/// Ends the program from under the command.
fn abandon(stop: SimulationError) -> ! {
    heap::set_lifted(true);
    conclude();
    let (restore_terminal, had_work) = {
        let state = state();
        (state.restore_terminal, state.will_save)
    };
    restore_terminal.inspect(|restore| restore());
    let status = Failure::from(stop).report();
    if had_work {
        super::output::messages::note("nothing was saved");
    }
    exit(status)
}

impl Stage {
    fn hide_progress(&mut self) {
        if let Self::Running(progress) = self {
            progress.hide();
        }
    }
}

impl From<SimulationError> for Failure {
    fn from(error: SimulationError) -> Self {
        Self::stopped(error, &when())
    }
}

/// Ends the program. If a signal stopped it, it dies of that signal, as a shell expects.
pub(crate) fn exit(status: Status) -> ! {
    if status == Status::Interrupted || signals::received().is_some() {
        signals::raise();
    }
    std::process::exit(status as i32)
}
