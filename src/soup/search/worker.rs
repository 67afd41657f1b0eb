//! Sharing soups among threads, and gathering what they find.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use web_time::Instant;

use super::Search;
use super::counter::Counter;
use super::ranges::Ranges;
use super::results::Results;
use crate::pattern::rule::BinaryRule;
use crate::simulation::{Monitor, SimulationError};

/// A thread takes at most this many soups at a time.
const MAX_SHARE: u64 = 1024;
/// It hands in what it has this often.
const HAND_IN: Duration = Duration::from_millis(100);
const TICK: Duration = Duration::from_millis(50);

type Batch = Result<Results, SimulationError>;

struct Shared {
    rule: BinaryRule,
    left: Mutex<Ranges>,
    threads: u64,
    is_stopped: AtomicBool,
}

/// Adds the soups that are `left` to the results. Whatever stops it, they hold all that were finished.
pub(super) fn run_all(
    search: &Search,
    rule: BinaryRule,
    left: Ranges,
    results: &mut Results,
    mut observe: impl FnMut(&Results, &[String]),
) -> Result<(), SimulationError> {
    let threads = (search.options.thread_count() as u64).min(left.len());
    let shared = Shared { rule, left: left.into(), threads, is_stopped: false.into() };
    let monitors: Vec<Monitor> = (0..threads).map(|_| Monitor::default()).collect();
    let (sender, batches) = mpsc::channel();
    let mut outcome = Ok(());
    thread::scope(|scope| {
        let started = monitors.iter().filter(|&monitor| {
            let shared = &shared;
            let sender = sender.clone();
            let work = move || work(search, monitor, shared, &sender);
            thread::Builder::new().spawn_scoped(scope, work).is_ok()
        });
        if started.count() == 0 && threads > 0 {
            // There are no threads to be had, so this one does it all.
            work(search, &monitors[0], &shared, &sender);
        }
        drop(sender);
        loop {
            let mut rare = Vec::new();
            match batches.recv_timeout(TICK) {
                Ok(Ok(batch)) => {
                    rare.extend(
                        batch.objects.keys().filter(|code| results.would_be_rare(code)).cloned(),
                    );
                    results.add(&batch);
                }
                Ok(Err(error)) => outcome = outcome.and(Err(error)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
            observe(results, &rare);
            outcome = outcome.and(search.options.check());
            if outcome.is_err() {
                shared.is_stopped.store(true, Ordering::Relaxed);
                monitors.iter().for_each(Monitor::cancel);
            }
        }
    });
    outcome
}

fn work(search: &Search, monitor: &Monitor, shared: &Shared, batches: &Sender<Batch>) {
    let mut counter =
        Counter::new(search, shared.rule, &search.options.clone().monitor(monitor).threads(1));
    let mut numbers = std::iter::from_fn(|| shared.take()).flatten();
    let mut since = Instant::now();
    let outcome = loop {
        match counter.count_next(&mut numbers) {
            Ok(true) if !shared.is_stopped.load(Ordering::Relaxed) => {}
            outcome => break outcome,
        }
        if since.elapsed() > HAND_IN {
            let _ = batches.send(Ok(counter.take_batch()));
            since = Instant::now();
        }
    };
    let _ = batches.send(Ok(counter.take_batch()));
    if let Err(error) = outcome {
        let _ = batches.send(Err(error));
    }
}

impl Shared {
    /// Shares shrink towards the end, so that the threads finish together.
    fn take(&self) -> Option<std::ops::Range<u64>> {
        let mut left = self.left.lock().unwrap_or_else(PoisonError::into_inner);
        let share = (left.len() / (2 * self.threads)).clamp(1, MAX_SHARE);
        left.take(share)
    }
}
