//! Getting a new thread off the core of the one that started it.
//!
//! Linux may leave the two taking turns on one core for several milliseconds while another is idle.
//! That is much of a short run.

use std::io;
use std::thread::{self, JoinHandle};

/// Starts a thread, on another core if there is one. After that it is free to move, like any other.
#[cfg(target_os = "linux")]
pub(super) fn spawn_apart(work: impl FnOnce() + Send + 'static) -> io::Result<JoinHandle<()>> {
    let core = rustix::thread::sched_getcpu();
    let handle = thread::Builder::new().spawn(move || {
        // It is only slower for staying.
        let _ = leave(core);
        work();
    })?;
    // It cannot leave until it has had a turn.
    thread::yield_now();
    Ok(handle)
}

#[cfg(not(target_os = "linux"))]
pub(super) fn spawn_apart(work: impl FnOnce() + Send + 'static) -> io::Result<JoinHandle<()>> {
    thread::Builder::new().spawn(work)
}

#[cfg(target_os = "linux")]
fn leave(core: usize) -> rustix::io::Result<()> {
    use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};

    if sched_getcpu() != core || core >= CpuSet::MAX_CPU {
        return Ok(());
    }
    let allowed = sched_getaffinity(None)?;
    let mut others = allowed;
    others.unset(core);
    sched_setaffinity(None, &others)?;
    sched_setaffinity(None, &allowed)
}

#[cfg(target_os = "linux")]
#[test]
fn a_thread_that_leaves_a_core_may_still_use_every_one_that_it_could() {
    use rustix::thread::{sched_getaffinity, sched_getcpu};

    let allowed = sched_getaffinity(None).unwrap();
    assert_eq!(leave(sched_getcpu()).is_ok(), allowed.count() > 1);
    assert_eq!(sched_getaffinity(None).unwrap(), allowed);
}
