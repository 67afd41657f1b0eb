//! The thread that notices requests to stop, shows progress, and ends the program if it must.

use std::cell::Cell;
use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use life_sparse::Monitor;
use ratatui::crossterm::event::DisableMouseCapture;
use ratatui::crossterm::execute;

use super::{Reason, Response, State, heap, request, requested, signals, with};
use crate::cli::shared::Status;
use crate::cli::shared::messages::note;

const TICK: Duration = Duration::from_millis(10);
/// How long a command has to end by itself, when nothing would be lost without it.
const GRACE: Duration = Duration::from_millis(500);
/// Signals closer together than this are one: `timeout` and shells send some twice.
const ECHO: Duration = Duration::from_millis(150);
/// Memory that is set aside for the last message.
const RESERVE_BYTES: usize = 1 << 20;

static IS_RUNNING: AtomicBool = AtomicBool::new(false);

thread_local! {
    static IS_SUPERVISOR: Cell<bool> = const { Cell::new(false) };
}

pub(super) fn is_running() -> bool {
    IS_RUNNING.load(Ordering::Relaxed)
}

pub(super) fn is_this_thread() -> bool {
    IS_SUPERVISOR.get()
}

/// Holds the rest of the program to a time and an allowance of memory.
pub(crate) fn start(timeout: Option<Duration>, memory: Option<u64>) {
    let supervisor = Supervisor {
        deadline: timeout.and_then(|timeout| Instant::now().checked_add(timeout)),
        signal: signals::catch(),
        requested_at: None,
        signalled_at: None,
        has_explained: false,
        reserve: Vec::with_capacity(RESERVE_BYTES),
    };
    if std::thread::Builder::new().spawn(|| supervisor.run()).is_err() {
        Reason::Memory.failure("before starting").report().exit();
    }
    IS_RUNNING.store(true, Ordering::Relaxed);
    heap::set_allowance(memory);
}

struct Supervisor {
    deadline: Option<Instant>,
    signal: Arc<AtomicBool>,
    requested_at: Option<Instant>,
    signalled_at: Option<Instant>,
    has_explained: bool,
    reserve: Vec<u8>,
}

impl Supervisor {
    fn run(mut self) {
        IS_SUPERVISOR.set(true);
        loop {
            std::thread::sleep(TICK);
            if heap::has_stalled() {
                self.reserve = Vec::new();
            }
            let is_insisted_on = self.look_for_requests();
            let ending = with(|state| self.consider(state, is_insisted_on));
            if let Some(state) = ending {
                self.end(state);
            }
        }
    }

    /// Says whether a second signal has come.
    fn look_for_requests(&mut self) -> bool {
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            request(Reason::Timeout);
        }
        if !self.signal.swap(false, Ordering::Relaxed) {
            return false;
        }
        request(Reason::Signal);
        self.signalled_at.get_or_insert_with(Instant::now).elapsed() > ECHO
    }

    /// Takes the state, if it is time to end the program.
    fn consider(&mut self, state: &mut State, is_insisted_on: bool) -> Option<State> {
        if state.needs_terminal && !io::stdout().is_terminal() {
            request(Reason::Signal);
        }
        let Some(reason) = requested() else {
            state.watch.iter_mut().for_each(super::Watch::show_progress);
            return None;
        };
        state.watch.iter_mut().for_each(super::Watch::cancel);
        state.monitor.iter().for_each(Monitor::cancel);
        let is_late = self.requested_at.get_or_insert_with(Instant::now).elapsed() > GRACE;
        let has_done_nothing = state.watch.as_ref().is_some_and(|watch| !watch.has_advanced());
        let should_end = match state.response {
            _ if is_insisted_on || heap::has_stalled() => true,
            Response::End | Response::Finally(_) => true,
            Response::Wait => is_late,
            Response::Ignore => false,
            Response::LeaveToCommand => is_late && has_done_nothing && reason == Reason::Timeout,
        };
        let is_saving = matches!(state.response, Response::LeaveToCommand) && !should_end;
        if is_late && is_saving && !std::mem::replace(&mut self.has_explained, true) {
            note("saving the work so far; interrupt again to give it up");
        }
        should_end.then(|| std::mem::replace(state, State { is_ending: true, ..State::default() }))
    }

    fn end(mut self, state: State) -> ! {
        self.reserve = Vec::new();
        let reason = requested().filter(|_| !heap::has_stalled()).unwrap_or(Reason::Memory);
        let _ = state.temporary.map(std::fs::remove_file);
        if state.needs_terminal {
            let _ = execute!(io::stdout(), DisableMouseCapture);
            let _ = ratatui::try_restore();
        }
        let when = match (state.stage, state.watch) {
            (Some(stage), _) => format!("while {stage}"),
            (None, Some(watch)) => watch.when(),
            (None, None) => "at the end".into(),
        };
        let status = reason.failure(&when).report();
        match state.response {
            Response::Finally(action) => {
                let _ = std::thread::Builder::new().spawn(|| self.give_up_if_insisted_on());
                action(reason);
            }
            Response::LeaveToCommand => note("nothing was saved"),
            Response::End | Response::Wait | Response::Ignore => {}
        }
        status.exit()
    }

    /// Listens while the first thread saves.
    fn give_up_if_insisted_on(mut self) {
        IS_SUPERVISOR.set(true);
        while !self.look_for_requests() {
            std::thread::sleep(TICK);
        }
        with(|state| {
            let _ = state.temporary.take().map(std::fs::remove_file);
            Status::Interrupted.exit()
        })
    }
}
