//! The signals that ask the program to stop.

use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use signal_hook::consts::signal::*;
use signal_hook::flag;

/// Those that people and schedulers send, and that would end the program on the spot.
#[cfg(unix)]
const STOPPING: [c_int; 8] = [SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXCPU, SIGALRM, SIGUSR1, SIGUSR2];
#[cfg(not(unix))]
const STOPPING: [c_int; 2] = [SIGINT, SIGTERM];

/// A flag that each such signal sets. Without a handler, a signal still ends the program.
pub(super) fn catch() -> Arc<AtomicBool> {
    let arrived = Arc::default();
    for signal in STOPPING.into_iter().filter(|&signal| !is_ignored(signal)) {
        let _ = flag::register(signal, Arc::clone(&arrived));
    }
    // Once this is caught, a write past the limit on a file's size fails like any other.
    #[cfg(unix)]
    let _ = flag::register(SIGXFSZ, Arc::default());
    arrived
}

/// `nohup` and shells protect a job by starting it with a signal ignored.
#[cfg(unix)]
#[allow(unsafe_code)]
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
