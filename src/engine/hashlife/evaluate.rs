//! The HashLife recursion: the middles of many squares of one level, some generations later.
//!
//! Working out one node is ten lookups, most of which miss the cache. So the unknown nodes of a
//! level go through each stage together, and their misses overlap.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::id::{Id, Memo, Span};
use super::leaf::{self, BaseCases, Leaf};
use super::sharing::{Queue, Task};
use super::step::Step;
use super::store::{Claims, Store};
use crate::cells::{Quadtree, subsquare};
use crate::engine::context::Context;
use crate::engine::costs::Nanos;

/// The level of the base case.
pub(super) const BASE: u32 = leaf::LEVEL + 1;
/// The most nodes that go through a stage together.
const WIDEST_BATCH: usize = 256;
/// Smaller nodes are quicker to work out than to hand over.
const SHARED_LEVEL: u32 = 7;
/// How much work a thread does between looks at the outside world.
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
    spare_lists: Vec<Vec<Id>>,
    keys: Vec<[Id; 4]>,
    squares: Vec<[Leaf; 4]>,
    leaves: Vec<Leaf>,
}

/// Every method returns `None` to unwind: the store is full, or the attempt is over.
pub(super) struct Worker<'a> {
    attempt: &'a Attempt<'a>,
    store: &'a Store,
    space: &'a mut Workspace,
    is_shared: bool,
    batch: usize,
    unreported: Nanos,
}

impl<'a> Worker<'a> {
    pub(super) fn new(attempt: &'a Attempt<'a>, space: &'a mut Workspace, is_shared: bool) -> Self {
        space.claims.set_shared(is_shared);
        space.in_hand.clear();
        space.ran_out_of_room = false;
        // What is in hand must survive a collection, so it is kept to a small part of the store.
        let batch = (attempt.store.nodes.limit() / 1024).clamp(1, WIDEST_BATCH);
        Self { attempt, store: attempt.store, space, is_shared, batch, unreported: 0.0 }
    }

    /// Works out the root's result, and then tells the other threads to stop.
    pub(super) fn lead(mut self, root: Id, level: u32) -> Option<Id> {
        let mut result = Vec::new();
        let outcome = self.results(level, Span::Remainder, &[root], &mut result);
        self.finish();
        outcome.and(result.pop())
    }

    /// Takes tasks until the attempt is over.
    pub(super) fn help(mut self) {
        self.help_until(u32::MAX, || false);
        self.finish();
    }

    fn finish(self) {
        self.attempt.is_over.store(true, Relaxed);
        self.attempt.work.fetch_add(self.unreported as u64, Relaxed);
    }

    fn list(&mut self) -> Vec<Id> {
        let mut list = self.space.spare_lists.pop().unwrap_or_default();
        list.clear();
        list
    }

    /// Appends the results of nodes of one level, remembered or worked out.
    fn results(
        &mut self,
        level: u32,
        span: Span,
        nodes: &[Id],
        results: &mut Vec<Id>,
    ) -> Option<()> {
        let (store, mut unknown) = (self.store, self.list());
        unknown.resize(nodes.len(), Id::EMPTY);
        let mut count = 0;
        for &node in nodes {
            unknown[count] = node;
            count += usize::from(store.undertake(node, span, self.is_shared));
        }
        let outcome = self.solve_all(level, span, &unknown[..count]).and_then(|()| {
            for &node in nodes {
                results.push(
                    store.memo(node, span).result().or_else(|| self.wait_for(node, level, span))?,
                );
            }
            Some(())
        });
        if outcome.is_none() {
            self.space.in_hand.extend(nodes);
        }
        self.space.spare_lists.push(unknown);
        outcome
    }

    /// Works out pending nodes, or hands them on, or else makes them unknown again.
    fn solve_all(&mut self, level: u32, span: Span, mut nodes: &[Id]) -> Option<()> {
        while !nodes.is_empty() {
            if self.is_shared
                && level >= SHARED_LEVEL
                && nodes.len() > 1
                && self.attempt.queue.is_wanting()
            {
                let given;
                (nodes, given) = nodes.split_at(nodes.len() / 2);
                self.attempt.queue.offer(Task { level, span, nodes: given.to_vec() });
            }
            let (batch, rest) =
                nodes.split_at(nodes.len().div_ceil(nodes.len().div_ceil(self.batch)));
            if self.solve(level, span, batch).is_none() {
                nodes.iter().for_each(|&node| self.store.set_memo(node, span, Memo::UNKNOWN));
                return None;
            }
            nodes = rest;
        }
        Some(())
    }

    /// The result of a node that another thread has undertaken.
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
        if level == BASE {
            self.base_cases(span, nodes, &mut results)?;
        } else {
            let (mut nine, mut four) = (self.list(), self.list());
            if self.work_out(level, span, nodes, [&mut nine, &mut four], &mut results).is_none() {
                self.space.in_hand.extend(nine.iter().chain(&four));
                return None;
            }
            self.space.spare_lists.extend([nine, four]);
        }
        for (&node, &result) in nodes.iter().zip(&results) {
            self.store.set_memo(node, span, Memo::known(result));
        }
        if span == Span::Remainder {
            self.space.with_remainders.extend(nodes);
        }
        self.space.spare_lists.push(results);
        Some(())
    }

    /// For each node, nine overlapping squares are taken part of the way, regrouped into four, and
    /// taken the rest. Nines are listed as north, west, centre, east, south and then the corners.
    fn work_out(
        &mut self,
        level: u32,
        span: Span,
        nodes: &[Id],
        [nine, four]: [&mut Vec<Id>; 2],
        results: &mut Vec<Id>,
    ) -> Option<()> {
        self.spend(nodes.len() as f64 * self.attempt.context.costs.node)?;
        let (first_half, second_half) = self.attempt.step.halves(level, span);
        let store = self.store;
        nodes
            .iter()
            .flat_map(|&node| store.children(node))
            .for_each(|id| store.nodes.prefetch_record(id.number()));

        let mut midway = self.list();
        self.list_sides(nodes);
        match first_half {
            Some(span) => {
                self.intern_keys(nine)?;
                nodes.iter().for_each(|&node| nine.extend(store.children(node)));
                self.results(level - 1, span, nine, &mut midway)?;
            }
            None => {
                let corners = nodes.iter().flat_map(|&node| store.children(node));
                self.space.keys.extend(corners.map(|corner| store.children(corner)));
                self.centres_of_keys(level - 1, &mut midway)?;
            }
        }

        let (sides, corners) = midway.split_at(5 * nodes.len());
        self.space.keys.clear();
        for (&[n, w, c, e, s], &[nw, ne, sw, se]) in
            sides.as_chunks().0.iter().zip(corners.as_chunks().0)
        {
            self.space.keys.extend([[nw, n, w, c], [n, ne, c, e], [w, c, sw, s], [c, e, s, se]]);
        }
        self.intern_keys(four)?;
        midway.clear();
        self.results(level - 1, second_half, four, &mut midway)?;

        let added = store.add_nodes(midway.as_chunks().0, &mut self.space.claims, results);
        self.space.spare_lists.push(midway);
        self.noting_room(added)
    }

    /// Sets the keys to those of the five squares of each node that are not its children.
    fn list_sides(&mut self, nodes: &[Id]) {
        let (store, keys) = (self.store, &mut self.space.keys);
        keys.clear();
        for &node in nodes {
            let [nw, ne, sw, se] = store.children(node);
            let grid =
                [store.children(nw), store.children(ne), store.children(sw), store.children(se)];
            let square = |x, y| subsquare(&grid, x, y);
            keys.extend([square(1, 0), square(0, 1), square(1, 1), square(2, 1), square(1, 2)]);
        }
    }

    fn intern_keys(&mut self, found: &mut Vec<Id>) -> Option<()> {
        let added = self.store.add_nodes(&self.space.keys, &mut self.space.claims, found);
        self.noting_room(added)
    }

    /// Appends the middles, as they are now, of the squares of `level` that the keys make.
    fn centres_of_keys(&mut self, level: u32, found: &mut Vec<Id>) -> Option<()> {
        let (store, Workspace { keys, leaves, claims, .. }) = (self.store, &mut *self.space);
        if level == BASE {
            keys.as_flattened().iter().for_each(|id| store.leaves.prefetch_record(id.number()));
            leaves.clear();
            leaves.extend(keys.iter().map(|&key| leaf::centre(leaves_of(store, key))));
            let added = store.add_leaves(leaves, claims, found);
            return self.noting_room(added);
        }
        keys.as_flattened().iter().for_each(|id| store.nodes.prefetch_record(id.number()));
        for key in keys {
            let [nw, ne, sw, se] = *key;
            *key = [
                store.children(nw)[3],
                store.children(ne)[2],
                store.children(sw)[1],
                store.children(se)[0],
            ];
        }
        self.intern_keys(found)
    }

    fn base_cases(&mut self, span: Span, nodes: &[Id], found: &mut Vec<Id>) -> Option<()> {
        let Attempt { context, step, .. } = self.attempt;
        let generations = step.base(span);
        let each = context.costs.base_case + generations as f64 * context.costs.generation;
        self.unreported += nodes.len() as f64 * each;

        let (store, Workspace { squares, leaves, claims, .. }) = (self.store, &mut *self.space);
        nodes
            .iter()
            .flat_map(|&node| store.children(node))
            .for_each(|id| store.leaves.prefetch_record(id.number()));
        squares.clear();
        squares.extend(nodes.iter().map(|&node| leaves_of(store, store.children(node))));
        leaves.clear();
        context.kernel.run(BaseCases {
            squares,
            results: leaves,
            generations,
            parity: step.parity,
        });
        let added = store.add_leaves(leaves, claims, found);
        self.noting_room(added)
    }

    fn noting_room(&mut self, added: Option<()>) -> Option<()> {
        self.space.ran_out_of_room |= added.is_none();
        added
    }

    /// Counts work that is about to be done, unless it is time to stop.
    fn spend(&mut self, work: Nanos) -> Option<()> {
        if self.unreported >= POLL_INTERVAL {
            let Attempt { context, budget, work, is_over, .. } = self.attempt;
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

#[inline(always)]
fn leaves_of(store: &Store, [nw, ne, sw, se]: [Id; 4]) -> [Leaf; 4] {
    [store.leaf(nw), store.leaf(ne), store.leaf(sw), store.leaf(se)]
}
