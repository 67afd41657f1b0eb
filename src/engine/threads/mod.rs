//! Threads that help the caller's own with work that is handed out every few microseconds.
//!
//! Each part of the work goes to the same thread every time, so its data stays in that core's
//! cache. A general pool promises no such thing, and its threads fall asleep between passes.

#![allow(unsafe_code)]

mod affinity;

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::ptr::{null_mut, without_provenance_mut};
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicPtr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use affinity::spawn_apart;

/// The helpers that have been wanted so far. Starting one takes as long as many passes, so none is
/// started before then.
#[derive(Default)]
pub(super) struct Helpers(Mutex<Started>);

/// Locked while the helpers are in use.
#[derive(Default)]
struct Started {
    helpers: Vec<Helper>,
    /// More than there are, if the system has refused one.
    wanted: usize,
}

/// The calling thread, and some of its helpers.
pub(super) struct Team<'a> {
    helpers: &'a Helpers,
    size: usize,
}

struct Helper {
    mailbox: Arc<Mailbox>,
    thread: Thread,
}

/// It never unwinds.
type Task<'a> = &'a mut (dyn FnMut() + Send);

#[derive(Default)]
#[repr(align(128))]
struct Mailbox {
    /// [`VACANT`], [`TAKEN`], or the address of a [`Task`] that is on offer.
    job: AtomicPtr<()>,
    is_closed: AtomicBool,
}

const VACANT: *mut () = null_mut();
const TAKEN: *mut () = without_provenance_mut(1);

impl Helpers {
    /// It is smaller than `size` if no more threads can be had, and `None` if it would be of one.
    pub(super) fn team(&self, size: usize) -> Option<Team<'_>> {
        let wanted = size.checked_sub(1).filter(|&wanted| wanted > 0)?;
        let mut started = self.lock();
        let new = (started.wanted..wanted).map_while(|_| Helper::start());
        started.helpers.extend(new);
        started.wanted = started.wanted.max(wanted);
        let size = size.min(started.helpers.len() + 1);
        (size > 1).then_some(Team { helpers: self, size })
    }

    fn lock(&self) -> MutexGuard<'_, Started> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Team<'_> {
    pub(super) fn size(&self) -> usize {
        self.size
    }

    /// Does `work` on every part: the first on this thread, and each of the rest on its own helper.
    /// A part that no helper has begun by the time the first is done is done here.
    pub(super) fn for_each<T: Send>(&self, parts: &mut [T], work: impl Fn(&mut T) + Sync) {
        share_out(&self.helpers.lock().helpers, parts, &work);
    }
}

fn share_out<T: Send>(helpers: &[Helper], parts: &mut [T], work: &(impl Fn(&mut T) + Sync)) {
    match parts {
        [earlier @ .., last] if (1..=helpers.len()).contains(&earlier.len()) => {
            helpers[earlier.len() - 1].join(|| work(last), || share_out(helpers, earlier, work));
        }
        _ => parts.iter_mut().for_each(work),
    }
}

impl Helper {
    fn start() -> Option<Self> {
        let mailbox = Arc::<Mailbox>::default();
        let theirs = Arc::clone(&mailbox);
        let handle = spawn_apart(move || theirs.serve()).ok()?;
        Some(Self { mailbox, thread: handle.thread().clone() })
    }

    /// Does `ours` while the helper does `theirs`. A panic in either is passed on when both are over.
    fn join(&self, mut theirs: impl FnMut() + Send, ours: impl FnOnce()) {
        let mut their_outcome = Ok(());
        let mut job: Task = &mut || their_outcome = catch_unwind(AssertUnwindSafe(&mut theirs));
        let slot = &self.mailbox.job;
        let offer = (&raw mut job).cast();
        slot.store(offer, Release);
        self.thread.unpark();
        let our_outcome = catch_unwind(AssertUnwindSafe(ours));

        if slot.compare_exchange(offer, VACANT, Relaxed, Relaxed).is_ok() {
            job();
        }
        let mut backoff = Backoff::default();
        while slot.load(Acquire) != VACANT {
            backoff.pause();
        }
        our_outcome.and(their_outcome).unwrap_or_else(|panic| resume_unwind(panic));
    }
}

impl Drop for Helper {
    fn drop(&mut self) {
        self.mailbox.is_closed.store(true, Relaxed);
        self.thread.unpark();
    }
}

impl Mailbox {
    fn serve(&self) {
        let mut backoff = Backoff::default();
        while !self.is_closed.load(Relaxed) {
            let take = |offer| (offer != VACANT).then_some(TAKEN);
            match self.job.fetch_update(Acquire, Relaxed, take) {
                Ok(offer) => {
                    // SAFETY: only `join` fills the slot, with the address of a job that it holds.
                    // Once that is taken, `join` does not touch it, return or unwind until the slot
                    // is vacant. The orderings pass the job's data here, and then back.
                    let job = unsafe { &mut *offer.cast::<Task>() };
                    job();
                    self.job.store(VACANT, Release);
                    backoff = Backoff::default();
                }
                Err(_) if backoff.has_run_out() => thread::park(),
                Err(_) => backoff.pause(),
            }
        }
    }
}

/// Waiting for another thread: eagerly at first, and then in ways that leave the core to others.
#[derive(Default)]
pub(super) struct Backoff {
    spins: u32,
    yielding_since: Option<Instant>,
}

impl Backoff {
    const SPINS: u32 = 200;
    /// A time and not a count, since on a busy machine each yield lasts for another thread's turn.
    /// It is long because a virtual core that has slept can take milliseconds to be run again.
    const YIELDING: Duration = Duration::from_millis(20);

    pub(super) fn pause(&mut self) {
        if self.spins < Self::SPINS {
            self.spins += 1;
            std::hint::spin_loop();
        } else if self.has_run_out() {
            thread::sleep(Duration::from_micros(50));
        } else {
            self.yielding_since.get_or_insert_with(Instant::now);
            thread::yield_now();
        }
    }

    fn has_run_out(&self) -> bool {
        self.yielding_since.is_some_and(|start| start.elapsed() > Self::YIELDING)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn every_part_is_done_once_however_many_there_are() {
        let helpers = Helpers::default();
        let team = helpers.team(3).unwrap();
        for len in 0..6 {
            let mut counts = vec![0; len];
            (0..500).for_each(|_| team.for_each(&mut counts, |count| *count += 1));
            assert_eq!(counts, vec![500; len]);
        }
    }

    #[test]
    fn a_helper_is_started_only_when_a_team_needs_it() {
        let helpers = Helpers::default();
        let sizes_and_started = [1, 3, 2, 5].map(|wanted| {
            (helpers.team(wanted).map(|team| team.size()), helpers.lock().helpers.len())
        });
        assert_eq!(sizes_and_started, [(None, 0), (Some(3), 2), (Some(2), 2), (Some(5), 4)]);
    }

    #[test]
    fn each_part_has_the_same_thread_every_time() {
        let helpers = Helpers::default();
        let team = helpers.team(3).unwrap();
        let all_begun = Barrier::new(3);
        let threads = || {
            let mut ids = [None; 3];
            team.for_each(&mut ids, |id| {
                all_begun.wait();
                *id = Some(thread::current().id());
            });
            ids
        };
        assert_eq!(threads(), threads());
        assert_eq!(threads()[0], Some(thread::current().id()));
    }

    #[test]
    fn a_panic_reaches_the_caller_after_the_other_part_is_done() {
        let helpers = Helpers::default();
        let team = helpers.team(2).unwrap();
        let both_begun = Barrier::new(2);
        for mut parts in [[0, 1], [1, 0]] {
            let work = |part: &mut u32| {
                both_begun.wait();
                assert_ne!(*part, 0);
                thread::sleep(Duration::from_millis(5));
                *part = 2;
            };
            assert!(catch_unwind(AssertUnwindSafe(|| team.for_each(&mut parts, work))).is_err());
            assert!(parts.contains(&2));
        }
    }
}
