//! Stopping any command at any moment: for a signal, `--timeout` or `--memory`.
//!
//! Each cause is a **request**, and the first one stands. It cancels the simulation, if one is being
//! watched (`watch`), which then stops at a whole generation. Reading, analysing, drawing and writing
//! cannot be cancelled; so a `supervisor` thread ends the program without them. It holds back only
//! while there is work to be saved, and it can do the saving itself.
//!
//! Ending the program and committing an output file take the same lock, so just one of them happens.

mod heap;
#[cfg(target_os = "linux")]
mod huge_pages;
mod signals;
mod supervisor;
mod watch;

use std::path::PathBuf;
use std::sync::atomic::{AtomicU8, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use life_sparse::{Monitor, SimulationError};

use super::Status;
use super::messages::Failure;

pub(crate) use heap::Heap;
pub(crate) use supervisor::start;
pub(crate) use watch::Watch;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    Signal = 1,
    Timeout,
    Memory,
}

/// The reason as a number, or 0. It is apart from the state because the allocator sets it.
static REQUEST: AtomicU8 = AtomicU8::new(0);

fn request(reason: Reason) {
    let _ = REQUEST.compare_exchange(0, reason as u8, Ordering::Relaxed, Ordering::Relaxed);
}

pub(crate) fn requested() -> Option<Reason> {
    let number = REQUEST.load(Ordering::Relaxed);
    [Reason::Signal, Reason::Timeout, Reason::Memory]
        .into_iter()
        .find(|&reason| reason as u8 == number)
}

impl Reason {
    pub(crate) fn of(error: &SimulationError) -> Option<Self> {
        match error {
            SimulationError::OutOfMemory => Some(Self::Memory),
            SimulationError::Cancelled | SimulationError::TimedOut => requested(),
            _ => None,
        }
    }

    /// `when` is such as `at generation 9`.
    pub(crate) fn failure(self, when: &str) -> Failure {
        match self {
            Self::Signal => Failure::new(format!("interrupted {when}")).status(Status::Interrupted),
            Self::Timeout => {
                Failure::new(format!("stopped by --timeout {when}")).status(Status::Stopped)
            }
            Self::Memory => {
                Failure::new(format!("stopped {when}: {}", SimulationError::OutOfMemory))
                    .status(Status::Stopped)
                    .help("allow more with --memory, if the machine has it")
            }
        }
        .because(self)
    }
}

/// A simulation's error, as a stop if that is what it is.
pub(crate) fn explain(error: SimulationError, when: &str) -> Failure {
    match Reason::of(&error) {
        Some(reason) => reason.failure(when),
        None => error.into(),
    }
}

/// What the supervisor does about a request.
#[derive(Default)]
pub(crate) enum Response {
    /// End the program at once.
    #[default]
    End,
    /// Give the command a moment to end by itself.
    Wait,
    /// The command will save its work, however long that takes.
    LeaveToCommand,
    /// End the program, and do this last.
    Finally(Box<dyn FnOnce(Reason) + Send>),
    /// The outcome is settled, and the command has only to say so.
    Ignore,
}

#[derive(Default)]
pub(crate) struct State {
    response: Response,
    /// What the command is doing, such as `reading`.
    stage: Option<&'static str>,
    watch: Option<Watch>,
    /// Cancels work that is not a simulation.
    monitor: Option<Monitor>,
    /// Whether to stop if the terminal goes away.
    needs_terminal: bool,
    /// A file to be removed if the program ends early.
    pub(crate) temporary: Option<PathBuf>,
    /// Whether the supervisor is ending the program.
    is_ending: bool,
}

impl State {
    pub(crate) fn note_output_written(&mut self) {
        self.temporary = None;
        self.response = match self.response {
            Response::LeaveToCommand | Response::Finally(_) | Response::Ignore => Response::Ignore,
            Response::End | Response::Wait => Response::Wait,
        };
    }
}

static STATE: Mutex<Option<State>> = Mutex::new(None);

fn lock() -> MutexGuard<'static, Option<State>> {
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Changes the state. If the supervisor is ending the program, this waits for the end instead.
pub(crate) fn with<T>(change: impl FnOnce(&mut State) -> T) -> T {
    let mut guard = lock();
    let state = guard.get_or_insert_default();
    if state.is_ending && !supervisor::is_this_thread() {
        drop(guard);
        wait_for_end();
    }
    change(state)
}

fn wait_for_end() -> ! {
    loop {
        std::thread::sleep(std::time::Duration::from_secs(1));
    }
}

pub(crate) fn respond(response: Response) {
    with(|state| state.response = response);
}

/// Names what the command does next, and gives that its own allowance of memory.
pub(crate) fn stage(name: &'static str) {
    with(|state| (state.stage, state.watch) = (Some(name), None));
    heap::allow_stage();
}

/// A stage that runs an engine among other things, with nothing to save.
pub(crate) fn engine_stage(name: &'static str) {
    with(|state| (state.stage, state.watch) = (Some(name), None));
    heap::allow_engine();
}

/// A stage that ends by itself, and tidies up, once this monitor is cancelled.
pub(crate) fn cancellable_stage(name: &'static str) -> Monitor {
    stage(name);
    let monitor = Monitor::default();
    with(|state| (state.monitor, state.response) = (Some(monitor.clone()), Response::Wait));
    monitor
}

/// From here on the command has the whole screen, and runs an engine for as long as the user likes.
/// The monitor is cancelled when it is to stop.
pub(crate) fn hand_over_terminal() -> Monitor {
    let monitor = cancellable_stage("viewing");
    with(|state| state.needs_terminal = true);
    heap::allow_engine();
    monitor
}

/// Lifts the limit on memory, so that work can be saved.
pub(crate) fn allow_saving() {
    heap::allow_all();
}

/// The command has ended by itself, so the supervisor must not end it too.
pub(crate) fn conclude() {
    with(|state| *state = State { response: Response::Ignore, ..State::default() });
}
