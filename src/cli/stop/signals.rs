//! The signals that ask the program to stop.

#![allow(unsafe_code)]

use std::ffi::c_int;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicI32, AtomicUsize};

use life_sparse::Monitor;
use signal_hook::consts::signal::*;
use signal_hook::low_level;

/// Those that people and schedulers send, and that would end the program on the spot.
#[cfg(unix)]
const STOPPING: [c_int; 8] = [SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXCPU, SIGALRM, SIGUSR1, SIGUSR2];
#[cfg(not(unix))]
const STOPPING: [c_int; 2] = [SIGINT, SIGTERM];

/// The first to arrive, or 0.
static FIRST: AtomicI32 = AtomicI32::new(0);
static COUNT: AtomicUsize = AtomicUsize::new(0);

/// Has each such signal cancel a monitor. Where that fails, the signal still ends the program.
pub(super) fn catch(monitor: &Monitor) {
    for signal in STOPPING.into_iter().filter(|&signal| !is_ignored(signal)) {
        let monitor = monitor.clone();
        let handler = move || {
            record(signal);
            monitor.cancel();
        };
        // SAFETY: the handler only changes atomics.
        let _ = unsafe { low_level::register(signal, handler) };
    }
}

/// Makes a write past the limit on a file's size fail like any other.
pub(crate) fn survive_size_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(SIGXFSZ, std::sync::Arc::default());
}

fn record(signal: c_int) {
    let _ = FIRST.compare_exchange(0, signal, Relaxed, Relaxed);
    // A soft limit on CPU time sends its signal every second, and nobody is insisting.
    #[cfg(unix)]
    if signal == SIGXCPU {
        return;
    }
    COUNT.fetch_add(1, Relaxed);
}

/// The terminal has gone, with or without a signal to say so.
pub(super) fn record_hangup() {
    #[cfg(unix)]
    let _ = FIRST.compare_exchange(0, SIGHUP, Relaxed, Relaxed);
}

pub(crate) fn received() -> Option<c_int> {
    Some(FIRST.load(Relaxed)).filter(|&signal| signal != 0)
}

/// How many have come that could have been sent on purpose.
pub(super) fn count() -> usize {
    COUNT.load(Relaxed)
}

/// Dies of the signal that was received, or else of Ctrl-C's. Only then does a shell leave its loop.
pub(crate) fn raise() {
    let _ = low_level::emulate_default_handler(received().unwrap_or(SIGINT));
}

/// `nohup` and shells protect a job by starting it with a signal ignored.
#[cfg(unix)]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn is_ignored(_signal: c_int) -> bool {
    false
}
