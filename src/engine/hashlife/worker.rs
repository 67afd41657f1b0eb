//! One thread's part in a step: which nodes it works out, which it hands on, and when it stops.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::id::{Id, Memo, Span};
use super::layers::Layers;
use super::leaf::{BASE, Leaf};
use super::lists::{Pool, Selection};
use super::sharing::{Queue, Task};
use super::step::Step;
use super::store::{Claims, Store};
use crate::engine::context::Context;
use crate::engine::costs::Nanos;
use crate::engine::states::Window;

/// The most nodes that go through a stage together.
const MAX_BATCH: usize = 128;
/// Higher levels than this are taken to cost the same.
const LEVELS_TRACKED: usize = 64;
/// How much work a thread does between checks of the budget and of interrupts.
const POLL_INTERVAL: Nanos = 50_000.0;

/// One attempt at a step: what its threads share.
pub(super) struct Attempt<'a> {
    pub(super) store: &'a Store,
    pub(super) context: &'a Context,
    pub(super) step: &'a Step,
    pub(super) queue: Queue,
    /// In whole nanoseconds, over all threads.
    pub(super) budget: u64,
    pub(super) work: AtomicU64,
    pub(super) is_over: AtomicBool,
}

/// What a thread keeps from one attempt to the next. It has cache lines of its own.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Workspace {
    pub(super) claims: Claims,
    /// Every node that has been given a remainder result.
    pub(super) with_remainders: Vec<Id>,
    /// The nodes that it had in hand when its last attempt was cut short.
    pub(super) in_hand: Vec<Id>,
    pub(super) tasks_taken: u64,
    /// For each level, what a node has lately cost with all that it needed.
    usual_work: Vec<Nanos>,
    pub(super) usual_batch: UsualBatch,
    pub(super) ids: Pool<Id>,
    /// For lists of places in other lists.
    pub(super) places: Pool<u32>,
    pub(super) families: Vec<[Id; 4]>,
    pub(super) squares: Vec<[Leaf; 4]>,
    pub(super) leaves: Vec<Leaf>,
    pub(super) window: Window,
}

/// How many nodes have lately gone through a stage together.
#[derive(Default)]
pub(super) struct UsualBatch {
    /// Sums, in which each batch counts a little less than the next.
    nodes: f64,
    batches: f64,
}

impl UsualBatch {
    fn add(&mut self, nodes: usize) {
        const KEPT: f64 = 0.999;
        self.nodes = KEPT * self.nodes + nodes as f64;
        self.batches = KEPT * self.batches + 1.0;
    }

    pub(super) fn get(&self) -> f64 {
        self.nodes / self.batches.max(1.0)
    }
}

/// Every method returns `None` to unwind: the store is full, or the attempt is over.
pub(super) struct Worker<'a> {
    pub(super) attempt: &'a Attempt<'a>,
    pub(super) store: &'a Store,
    pub(super) space: &'a mut Workspace,
    is_shared: bool,
    batch: usize,
    done: Nanos,
    unreported: Nanos,
}

impl<'a> Worker<'a> {
    pub(super) fn new(attempt: &'a Attempt<'a>, space: &'a mut Workspace, is_shared: bool) -> Self {
        space.claims.renew(is_shared);
        space.in_hand.clear();
        space.usual_work.resize(LEVELS_TRACKED, 0.0);
        // What is in hand must survive a collection, so it is kept to a small part of the store.
        let batch = (attempt.store.nodes.limit() / 1024).clamp(1, MAX_BATCH);
        Self { attempt, store: attempt.store, space, is_shared, batch, done: 0.0, unreported: 0.0 }
    }

    /// Works out the root's result, and then tells the other threads to stop.
    pub(super) fn lead(mut self, mut root: Layers, level: u32) -> Option<Layers> {
        let layers = if self.store.flows.is_some() { 2 } else { 1 };
        let mut result = Layers::default();
        let outcome =
            self.advance(level, Span::Remainder, &mut root[..layers], &mut result[..layers]);
        if outcome.is_none() {
            self.space.in_hand.extend(root);
        }
        self.finish();
        outcome.map(|()| result)
    }

    /// Takes tasks until the attempt is over, and gets memory ready while there are none.
    pub(super) fn help(mut self) {
        let store = self.store;
        let queue = &self.attempt.queue;
        while !self.attempt.is_over.load(Relaxed) {
            self.help_until(u32::MAX, || queue.is_empty() && store.has_pages_to_touch());
            store.touch_next_pages();
        }
        self.finish();
    }

    fn finish(self) {
        self.attempt.is_over.store(true, Relaxed);
        self.attempt.work.fetch_add(self.unreported as u64, Relaxed);
    }

    /// Finds the results of nodes of one level, remembered or worked out.
    pub(super) fn results(
        &mut self,
        level: u32,
        span: Span,
        nodes: &[Id],
        results: &mut [Id],
    ) -> Option<()> {
        let memo_of = self.store.memo_reader(span);
        let mut places = self.space.places.take(nodes.len());
        let gaps = self.store.remembered(span, nodes, results, &mut places);
        if !gaps.is_empty() {
            self.solve_unclaimed(level, span, gaps.iter().map(|&place| nodes[place as usize]))?;
            for place in gaps.iter().map(|&place| place as usize) {
                results[place] = match memo_of(nodes[place]).result() {
                    Some(result) => result,
                    None => self.wait_for(nodes[place], level, span)?,
                };
            }
        }
        self.space.places.put_back(places);
        Some(())
    }

    /// Takes on those of some nodes that no thread has yet, each of them once.
    #[inline(always)]
    fn solve_unclaimed(
        &mut self,
        level: u32,
        span: Span,
        nodes: impl ExactSizeIterator<Item = Id>,
    ) -> Option<()> {
        let mut buffer = self.space.ids.take(nodes.len());
        let mut claimed = Selection::new(&mut buffer);
        for node in nodes {
            claimed.offer(node, self.store.claim_node(node, span, self.is_shared));
        }
        self.solve_all(level, span, claimed.kept())?;
        self.space.ids.put_back(buffer);
        Some(())
    }

    /// Works out pending nodes, or hands them on, or else makes them unknown again.
    fn solve_all(&mut self, level: u32, span: Span, mut nodes: &[Id]) -> Option<()> {
        while !nodes.is_empty() {
            if self.is_shared && self.is_worth_offering(level, nodes.len() / 2) {
                let given;
                (nodes, given) = nodes.split_at(nodes.len().div_ceil(2));
                self.attempt.queue.offer(Task { level, span, nodes: given.to_vec() });
            }
            let batches = nodes.len().div_ceil(self.batch);
            let (batch, rest) =
                nodes.split_at(if batches == 1 { nodes.len() } else { nodes.len() / batches });
            let before = self.done + self.unreported;
            if self.solve(level, span, batch).is_none() {
                nodes.iter().for_each(|&node| self.store.set_memo(node, span, Memo::UNKNOWN));
                return None;
            }
            let each = (self.done + self.unreported - before) / batch.len() as f64;
            let usual = &mut self.space.usual_work[(level as usize).min(LEVELS_TRACKED - 1)];
            *usual += 0.25 * (each - *usual);
            self.space.usual_batch.add(batch.len());
            nodes = rest;
        }
        Some(())
    }

    fn is_worth_offering(&self, level: u32, nodes: usize) -> bool {
        let work = nodes as f64 * self.space.usual_work[(level as usize).min(LEVELS_TRACKED - 1)];
        work >= self.attempt.context.costs.least_task && self.attempt.queue.is_wanting()
    }

    /// The result of a node that another thread has claimed.
    #[cold]
    fn wait_for(&mut self, node: Id, level: u32, span: Span) -> Option<Id> {
        let store = self.store;
        self.help_until(level, || store.memo(node, span).result().is_some());
        store.memo(node, span).result()
    }

    fn help_until(&mut self, level: u32, is_ready: impl Fn() -> bool) {
        let Attempt { queue, is_over, .. } = self.attempt;
        while let Some(task) = queue.wait(level, || is_ready() || is_over.load(Relaxed)) {
            self.space.tasks_taken += 1;
            if self.solve_all(task.level, task.span, &task.nodes).is_none() {
                is_over.store(true, Relaxed);
            }
        }
    }

    fn solve(&mut self, level: u32, span: Span, nodes: &[Id]) -> Option<()> {
        let mut buffer = self.space.ids.take(nodes.len());
        let results = &mut buffer[..nodes.len()];
        results.fill(Id::EMPTY);
        match (level, self.store.flows.is_some()) {
            (BASE, false) => self.base_cases(span, nodes, results)?,
            (BASE, true) => self.layered_base_cases(span, nodes, results)?,
            _ => self.work_out(level, span, nodes, results)?,
        }
        for (&node, &result) in nodes.iter().zip(&*results) {
            self.store.set_memo(node, span, Memo::known(result));
        }
        if span == Span::Remainder {
            self.space.with_remainders.extend(nodes);
        }
        self.space.ids.put_back(buffer);
        Some(())
    }

    /// Counts work that is about to be done, unless it is time to stop.
    pub(super) fn spend(&mut self, work: Nanos) -> Option<()> {
        if self.unreported >= POLL_INTERVAL {
            let Attempt { context, budget, work, is_over, .. } = self.attempt;
            self.done += self.unreported;
            let done = std::mem::take(&mut self.unreported) as u64;
            let total = work.fetch_add(done, Relaxed) + done;
            if total > *budget || is_over.load(Relaxed) || context.interrupt.check().is_err() {
                return None;
            }
        }
        self.unreported += work;
        Some(())
    }
}
