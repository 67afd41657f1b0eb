//! The HashLife recursion: the middle of a square, some generations later.
//!
//! Threads do not divide the work beforehand. Each runs this same recursion from the root and
//! flags the large nodes that it is inside. A thread that meets a flagged node does that node's
//! siblings first, and then goes in to help, so none ever waits.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::leaf::{self, BaseCase};
use super::store::{Claims, EMPTY, Id, Nodes, Store, node_key};
use crate::cells::subsquare;
use crate::engine::Context;

/// The level of the base case.
const BASE: u32 = leaf::LEVEL + 1;
/// Smaller nodes are quicker to work out twice than to share.
const SHARED_LEVEL: u32 = 7;
/// The memo of a node that some thread is inside.
const BUSY: u64 = 1 << 63;
/// Nanoseconds, roughly, to work out one node from its parts.
const NODE_COST: u64 = 350;
/// How much work a thread does between looks at the outside world.
const POLL_INTERVAL: u64 = 50_000;

/// One attempt at advancing by 2^`exponent` generations: what its threads share.
pub(super) struct Attempt<'a> {
    pub(super) store: &'a Store,
    pub(super) context: &'a Context,
    pub(super) exponent: u32,
    /// Whether the rule alternates and the step starts from an odd generation.
    pub(super) odd: bool,
    pub(super) budget: u64,
    pub(super) work: AtomicU64,
    pub(super) over: AtomicBool,
}

/// What one thread's part in an attempt came to.
#[derive(Default)]
pub(super) struct Outcome {
    pub(super) result: Option<Id>,
    pub(super) out_of_room: bool,
    /// The nodes that it had in hand when it stopped.
    pub(super) pinned: Vec<Id>,
}

impl Attempt<'_> {
    /// Works on `node` until some thread finishes it or has to stop.
    pub(super) fn join(&self, node: Id, level: u32, claims: &mut Claims, thread: usize) -> Outcome {
        let mut worker = Worker {
            attempt: self,
            store: self.store,
            claims,
            backwards: thread % 2 == 1,
            unreported: 0,
            told_to_stop: false,
            pinned: Vec::new(),
        };
        let result = worker.results([node], level).map(|[result]| result);
        self.over.store(true, Relaxed);
        self.work.fetch_add(worker.unreported, Relaxed);
        Outcome {
            result,
            out_of_room: result.is_none() && !worker.told_to_stop,
            pinned: worker.pinned,
        }
    }
}

/// Every method returns `None` to unwind: the store is full, or the attempt is over.
struct Worker<'a> {
    attempt: &'a Attempt<'a>,
    store: &'a Store,
    claims: &'a mut Claims,
    backwards: bool,
    unreported: u64,
    told_to_stop: bool,
    pinned: Vec<Id>,
}

impl Worker<'_> {
    /// Marks a result with how far ahead it is: the whole step, or as far as its level can see.
    #[inline(always)]
    fn stamp(&self, level: u32) -> u64 {
        2 * u64::from(self.attempt.exponent.min(level - 2) + 1) + u64::from(self.attempt.odd)
    }

    /// The results of several nodes of one level, remembered or worked out.
    #[inline(always)]
    fn results<const N: usize>(&mut self, nodes: [Id; N], level: u32) -> Option<[Id; N]> {
        let stamp = self.stamp(level);
        let mut results = [EMPTY; N];
        let mut unknown = 0u32;
        for (i, &node) in nodes.iter().enumerate() {
            let memo = self.store.memo(node).load(Acquire);
            results[i] = memo as Id;
            unknown |= u32::from((memo >> 32 != stamp) & (node != EMPTY)) << i;
        }
        let mut polite = self.claims.nodes.contended && level >= SHARED_LEVEL;
        let mut deferred = 0;
        while unknown != 0 {
            let i = if self.backwards { unknown.ilog2() } else { unknown.trailing_zeros() };
            unknown &= !(1 << i);
            let node = nodes[i as usize];
            let memo = self.store.memo(node);
            let seen = memo.load(Acquire);
            if seen >> 32 == stamp {
                results[i as usize] = seen as Id;
            } else if polite
                && (seen == BUSY || memo.compare_exchange(seen, BUSY, Relaxed, Relaxed).is_err())
            {
                deferred |= 1 << i;
            } else {
                let result =
                    if level == BASE { self.base_case(node) } else { self.work_out(node, level) };
                let Some(result) = result else { return self.unwind(&nodes) };
                memo.store(stamp << 32 | u64::from(result), Release);
                results[i as usize] = result;
            }
            if unknown == 0 {
                (unknown, deferred, polite) = (deferred, 0, false);
            }
        }
        Some(results)
    }

    #[cold]
    fn unwind<T>(&mut self, in_hand: &[Id]) -> Option<T> {
        self.pinned.extend(in_hand);
        None
    }

    /// Nine overlapping squares are taken half way, regrouped into four, and taken the rest.
    /// In a step shorter than this level could take, the first half takes no time.
    fn work_out(&mut self, node: Id, level: u32) -> Option<Id> {
        self.spend(NODE_COST)?;
        let [nw, ne, sw, se] = self.store.children(node);
        let store = self.store;
        let grid = [store.children(nw), store.children(ne), store.children(sw), store.children(se)];
        let square = |x, y| subsquare(&grid, x, y);
        if self.attempt.exponent < level - 2 {
            let nine = std::array::from_fn(|i| square(i % 3, i / 3));
            let middles = self.middles(nine, level - 1)?;
            return self.second_half(middles, level);
        }
        let [n, w, c, e, s] =
            self.add_nodes([square(1, 0), square(0, 1), square(1, 1), square(2, 1), square(1, 2)])?;
        let nine = [nw, n, ne, w, c, e, sw, s, se];
        let halfway = self.results(nine, level - 1)?;
        self.second_half(halfway, level).or_else(|| self.unwind(&nine))
    }

    #[inline(always)]
    fn second_half(&mut self, [nw, n, ne, w, c, e, sw, s, se]: [Id; 9], level: u32) -> Option<Id> {
        let four = self.add_nodes([[nw, n, w, c], [n, ne, c, e], [w, c, sw, s], [c, e, s, se]])?;
        let results = self.results(four, level - 1)?;
        self.store.add_node(results, self.claims).or_else(|| self.unwind(&four))
    }

    /// The middles, as they are now, of squares of `level` given by their children.
    #[inline(never)]
    fn middles(&mut self, squares: [[Id; 4]; 9], level: u32) -> Option<[Id; 9]> {
        let store = self.store;
        if level > BASE {
            let middle = |square: [Id; 4]| subsquare(&square.map(|id| store.children(id)), 1, 1);
            return self.add_nodes(squares.map(middle));
        }
        let mut middles = [EMPTY; 9];
        for (middle, square) in middles.iter_mut().zip(squares) {
            *middle = store.add_leaf(leaf::centre(square.map(|id| store.leaf(id))), self.claims)?;
        }
        Some(middles)
    }

    /// Looks up several nodes at once, so that their cache misses overlap.
    #[inline(always)]
    fn add_nodes<const N: usize>(&mut self, children: [[Id; 4]; N]) -> Option<[Id; N]> {
        let nodes = &self.store.nodes;
        let mut hashes = [0; N];
        for i in 0..N {
            hashes[i] = Nodes::hash(&node_key(children[i]));
            nodes.prefetch_slot(hashes[i]);
        }
        hashes.iter().for_each(|&hash| nodes.prefetch_candidate(hash));
        let mut ids = [EMPTY; N];
        for i in 0..N {
            ids[i] = nodes.intern(node_key(children[i]), hashes[i], &mut self.claims.nodes)?;
        }
        Some(ids)
    }

    #[inline(never)]
    fn base_case(&mut self, node: Id) -> Option<Id> {
        let Attempt { context, exponent, odd, .. } = *self.attempt;
        let generations = 1 << exponent.min(BASE - 2);
        self.unreported += NODE_COST / 2 + generations as u64 * context.kernel.cost();
        let ([nw, ne, sw, se], store) = (self.store.children(node), self.store);
        let leaves = &[store.leaf(nw), store.leaf(ne), store.leaf(sw), store.leaf(se)];
        self.store.add_leaf(context.kernel.run(BaseCase { leaves, generations, odd }), self.claims)
    }

    #[inline(always)]
    fn spend(&mut self, work: u64) -> Option<()> {
        self.unreported += work;
        if self.unreported >= POLL_INTERVAL {
            let Attempt { context, budget, work, over, .. } = self.attempt;
            let total =
                work.fetch_add(self.unreported, Relaxed) + std::mem::take(&mut self.unreported);
            self.told_to_stop = total > *budget || over.load(Relaxed) || context.is_cancelled();
        }
        (!self.told_to_stop).then_some(())
    }
}
