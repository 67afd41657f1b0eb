//! One thread's part in a step: which nodes it works out, which it hands on, and when it stops.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::flows::Flows;
use super::id::{Id, Memo, Span};
use super::layers::Layers;
use super::leaf::{BASE, Leaf};
use super::sharing::{Queue, Task};
use super::step::Step;
use super::store::{Claims, Store};
use crate::cells::set_bits;
use crate::engine::context::Context;
use crate::engine::costs::Nanos;
use crate::engine::states::Window;

/// The most nodes that go through a stage together.
const MAX_BATCH: usize = 512;
/// Higher levels than this are taken to cost the same.
const LEVELS_TRACKED: usize = 64;
/// How much work a thread does between checks of the budget and of interrupts.
const POLL_INTERVAL: Nanos = 50_000.0;

/// One attempt at a step: what its threads share.
pub(super) struct Attempt<'a> {
    pub(super) store: &'a Store,
    pub(super) context: &'a Context,
    pub(super) step: &'a Step,
    pub(super) splits_streams: bool,
    pub(super) queue: Queue,
    /// In whole nanoseconds, over all threads.
    pub(super) budget: u64,
    pub(super) work: AtomicU64,
    pub(super) is_over: AtomicBool,
}

/// What a thread keeps from one attempt to the next.
#[derive(Default)]
pub(super) struct Workspace {
    pub(super) claims: Claims,
    /// Every node that has been given a remainder result.
    pub(super) with_remainders: Vec<Id>,
    /// The nodes that it had in hand when its last attempt was cut short.
    pub(super) in_hand: Vec<Id>,
    /// Whether that was because the store was full.
    pub(super) ran_out_of_room: bool,
    pub(super) tasks_taken: u64,
    pub(super) flows: Flows,
    /// For each list of nodes under way, a bit for each whose result is not in yet.
    gaps: Vec<u64>,
    /// For each level, what a node has lately cost with all that it needed.
    usual_work: Vec<Nanos>,
    pub(super) usual_batch: UsualBatch,
    spare_lists: Vec<Vec<Id>>,
    pub(super) spare_places: Vec<Vec<u32>>,
    pub(super) keys: Vec<[Id; 4]>,
    /// The children of each node of a batch.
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
        space.claims.set_shared(is_shared);
        space.in_hand.clear();
        space.usual_work.resize(LEVELS_TRACKED, 0.0);
        space.ran_out_of_room = false;
        // What is in hand must survive a collection, so it is kept to a small part of the store.
        let batch = (attempt.store.nodes.limit() / 1024).clamp(1, MAX_BATCH);
        Self { attempt, store: attempt.store, space, is_shared, batch, done: 0.0, unreported: 0.0 }
    }

    /// Works out the root's result, and then tells the other threads to stop.
    pub(super) fn lead(mut self, root: Layers, level: u32) -> Option<Layers> {
        let mut layers = root.map(|id| vec![id]);
        let outcome = if self.attempt.splits_streams {
            self.advance_layers(level, Span::Remainder, &mut layers, &mut Vec::new())
        } else {
            let nodes = std::mem::take(&mut layers[0]);
            self.results(level, Span::Remainder, &nodes, &mut layers[0])
        };
        self.finish();
        outcome.map(|()| layers.map(|ids| ids[0]))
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

    pub(super) fn recycle(&mut self, list: Vec<Id>) {
        self.space.spare_lists.push(list);
    }

    /// An empty list, which has most often been used before.
    pub(super) fn list(&mut self) -> Vec<Id> {
        let mut list = self.space.spare_lists.pop().unwrap_or_default();
        list.clear();
        list
    }

    /// Appends the results of nodes of one level, remembered or worked out.
    pub(super) fn results(
        &mut self,
        level: u32,
        span: Span,
        nodes: &[Id],
        results: &mut Vec<Id>,
    ) -> Option<()> {
        let store = self.store;
        let start = results.len();
        results.resize(start + nodes.len(), Id::EMPTY);
        let results = &mut results[start..];
        let mut unknown = self.list();
        let mut gaps = Vec::new();
        std::mem::swap(&mut gaps, &mut self.space.gaps);
        let first_gap = gaps.len();
        let memo_of = store.memo_reader(span);
        // Whether a result is known cannot be predicted, so the first loop takes no branch on it.
        for (nodes, results) in nodes.chunks(64).zip(results.chunks_mut(64)) {
            let mut missing = 0;
            for (&node, result) in nodes.iter().zip(results).rev() {
                let memo = memo_of(node);
                *result = memo.result_or_garbage();
                missing = 2 * missing + u64::from(memo.result().is_none());
            }
            for node in set_bits(missing).map(|index| nodes[index as usize]) {
                if store.claim_node(node, span, self.is_shared) {
                    unknown.push(node);
                }
            }
            gaps.push(missing);
        }
        self.space.gaps = gaps;

        let outcome = self.solve_all(level, span, &unknown).and_then(|()| {
            for chunk in 0..nodes.len().div_ceil(64) {
                for index in set_bits(self.space.gaps[first_gap + chunk])
                    .map(|bit| 64 * chunk + bit as usize)
                {
                    let known = memo_of(nodes[index]).result();
                    results[index] = known.or_else(|| self.wait_for(nodes[index], level, span))?;
                }
            }
            Some(())
        });
        self.space.gaps.truncate(first_gap);
        if outcome.is_none() {
            self.space.in_hand.extend(nodes);
        }
        self.recycle(unknown);
        outcome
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
        let mut results = self.list();
        match (level, self.attempt.splits_streams) {
            (BASE, false) => self.base_cases(span, nodes, &mut results)?,
            (BASE, true) => self.layered_base_cases(span, nodes, &mut results)?,
            (_, splits_streams) => {
                let work_out = if splits_streams { Self::work_out_layers } else { Self::work_out };
                let mut nine = self.list();
                let mut four = self.list();
                if work_out(self, level, span, nodes, [&mut nine, &mut four], &mut results)
                    .is_none()
                {
                    self.space.in_hand.extend(nine.iter().chain(&four));
                    return None;
                }
                self.space.spare_lists.extend([nine, four]);
            }
        }
        for (&node, &result) in nodes.iter().zip(&results) {
            self.store.set_memo(node, span, Memo::known(result));
        }
        if span == Span::Remainder {
            self.space.with_remainders.extend(nodes);
        }
        self.recycle(results);
        Some(())
    }

    pub(super) fn intern_node(&mut self, children: [Id; 4]) -> Option<Id> {
        let added = self.store.add_node(children, &mut self.space.claims);
        self.noting_room(added)
    }

    pub(super) fn intern_leaf(&mut self, leaf: Leaf) -> Option<Id> {
        let added = self.store.leaves.intern(leaf, &mut self.space.claims.leaves);
        self.noting_room(added.map(Id::leaf))
    }

    /// Appends the ids of the workspace's keys.
    pub(super) fn intern_keys(&mut self, found: &mut Vec<Id>) -> Option<()> {
        let added = self.store.add_nodes(&self.space.keys, &mut self.space.claims, found);
        self.noting_room(added)
    }

    /// Appends the ids of the workspace's leaves.
    pub(super) fn intern_leaves(&mut self, found: &mut Vec<Id>) -> Option<()> {
        let added = self.store.add_leaves(&self.space.leaves, &mut self.space.claims, found);
        self.noting_room(added)
    }

    pub(super) fn noting_room<T>(&mut self, added: Option<T>) -> Option<T> {
        self.space.ran_out_of_room |= added.is_none();
        added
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
