//! The thread that shows progress, and ends a command that does not stop when it should.

use std::io::{self, IsTerminal};
use std::thread::sleep;
use std::time::{Duration, Instant};

use life_sparse::SimulationError;

use super::{Stage, abandon, heap, requested, signals, state};
use crate::cli::output::messages::note;

pub(super) const TICK: Duration = Duration::from_millis(10);
/// How long a command has to end by itself, when nothing would be lost without it.
const GRACE: Duration = Duration::from_millis(400);
/// Signals closer together than this are one: `timeout` and shells send some twice.
const ECHO: Duration = Duration::from_millis(150);

pub(super) fn run() {
    let stop = wait_for_stop();
    let since = Instant::now();
    state().stage.hide_progress();
    sleep(ECHO);
    // After a timeout, the first signal is not yet a second.
    let first_signals = signals::count().max(usize::from(stop == SimulationError::TimedOut));
    let mut has_explained = false;
    loop {
        if signals::count() > first_signals {
            abandon(SimulationError::Cancelled);
        }
        if since.elapsed() > GRACE {
            if !has_work_to_save(stop) {
                abandon(stop);
            } else if !std::mem::replace(&mut has_explained, true) {
                note("saving the work so far; interrupt again to give it up");
            }
        }
        sleep(TICK);
    }
}

fn wait_for_stop() -> SimulationError {
    loop {
        sleep(TICK);
        if heap::must_end() {
            abandon(SimulationError::OutOfMemory);
        }
        if let Some(stop) = requested() {
            return stop;
        }
        let mut state = state();
        if state.restore_terminal.is_some() && !io::stdout().is_terminal() {
            signals::record_hangup();
            super::MONITOR.cancel();
        }
        if let Stage::Running(progress) = &mut state.stage {
            progress.show();
        }
    }
}

/// A time limit is not overrun for a mere copy of the input.
fn has_work_to_save(stop: SimulationError) -> bool {
    let state = state();
    let is_at_start = matches!(&state.stage, Stage::Running(progress) if !progress.has_advanced());
    state.will_save && !(is_at_start && stop == SimulationError::TimedOut)
}
