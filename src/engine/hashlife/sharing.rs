//! Handing work to threads that have none.
//!
//! A thread that has claimed several nodes gives half of them away if another is idle. Nothing
//! comes back: whoever needs a result watches its memo.
//!
//! No thread waits for ever. One that waits for a node of some level has finished its own nodes of
//! that level, and meanwhile takes only tasks of that level or lower. So whatever the lowest waiter
//! wants is either in the queue, where it can take it, or with a thread that is not waiting.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::id::{Id, Span};
use crate::engine::threads::Backoff;

/// Nodes of one level whose results are pending.
pub(super) struct Task {
    pub(super) level: u32,
    pub(super) span: Span,
    pub(super) nodes: Vec<Id>,
}

/// The counters are only hints. The lock is what passes a task on.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Queue {
    idle: AtomicUsize,
    queued: AtomicUsize,
    tasks: Mutex<Vec<Task>>,
}

impl Queue {
    #[inline(always)]
    pub(super) fn is_wanting(&self) -> bool {
        self.idle.load(Relaxed) > self.queued.load(Relaxed)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.queued.load(Relaxed) == 0
    }

    pub(super) fn offer(&self, task: Task) {
        let mut tasks = self.lock();
        tasks.push(task);
        self.queued.store(tasks.len(), Relaxed);
    }

    /// Waits until `is_done`, or until there is a task of at most `level`.
    pub(super) fn wait(&self, level: u32, is_done: impl Fn() -> bool) -> Option<Task> {
        self.idle.fetch_add(1, Relaxed);
        let mut task = None;
        let mut backoff = Backoff::default();
        while !is_done() {
            task = self.take(level);
            if task.is_some() {
                break;
            }
            backoff.pause();
        }
        self.idle.fetch_sub(1, Relaxed);
        task
    }

    fn take(&self, level: u32) -> Option<Task> {
        if self.is_empty() {
            return None;
        }
        let mut tasks = self.lock();
        let index = tasks.iter().position(|task| task.level <= level)?;
        self.queued.store(tasks.len() - 1, Relaxed);
        Some(tasks.remove(index))
    }

    /// The tasks that nobody took.
    pub(super) fn into_tasks(self) -> Vec<Task> {
        self.tasks.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Task>> {
        self.tasks.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
