//! HashLife's nodes and leaves.

use std::hint::select_unpredictable;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::flow::FLOW_WORDS;
use super::flows::Flows;
use super::id::{Id, Memo, Span, children_of, node_key};
use super::leaf::{self, Leaf};
use super::lists::Selection;
use super::table::{Claim, Table};
use crate::cells::Quadtree;
use crate::engine::prefetch::{Cache, prefetch};

pub(super) type Nodes = Table<2, 2>;
pub(super) type Leaves = Table<4, 0>;

pub(super) struct Store {
    pub(super) nodes: Nodes,
    pub(super) leaves: Leaves,
    /// Only StreamLife has these.
    pub(super) flows: Option<Flows>,
    pub(super) budget: u64,
}

/// One thread's right to add to a store.
#[derive(Default)]
pub(super) struct Claims {
    pub(super) nodes: Claim<2>,
    pub(super) leaves: Claim<4>,
    pub(super) flows: Claim<FLOW_WORDS>,
}

impl Claims {
    pub(super) fn renew(&mut self, is_shared: bool) {
        self.nodes.renew(is_shared);
        self.leaves.renew(is_shared);
        self.flows.renew(is_shared);
    }

    pub(super) fn have_run_out(&self) -> bool {
        self.nodes.has_run_out() || self.leaves.has_run_out() || self.flows.has_run_out()
    }
}

impl Store {
    #[inline(always)]
    fn memo_word(&self, node: Id, span: Span) -> &AtomicU32 {
        &self.nodes.records()[node.number() as usize].memos[span as usize]
    }

    /// `Acquire` here and `Release` below let a thread read the squares of another's result.
    #[inline(always)]
    pub(super) fn memo(&self, node: Id, span: Span) -> Memo {
        self.memo_reader(span)(node)
    }

    /// For reading many memos in a loop, which need not then find the table again each time.
    #[inline(always)]
    pub(super) fn memo_reader(&self, span: Span) -> impl Fn(Id) -> Memo {
        let records = self.nodes.records();
        move |node| Memo(records[node.number() as usize].memos[span as usize].load(Acquire))
    }

    /// Fills in the results that are known, and lists the places of the others.
    #[inline(never)]
    pub(super) fn remembered<'p>(
        &self,
        span: Span,
        nodes: &[Id],
        results: &mut [Id],
        places: &'p mut [u32],
    ) -> &'p [u32] {
        let memo_of = self.memo_reader(span);
        let mut gaps = Selection::new(places);
        for ((&node, result), place) in nodes.iter().zip(results).zip(0..) {
            let memo = memo_of(node);
            *result = memo.result_or_garbage();
            gaps.offer(place, memo.result().is_none());
        }
        gaps.kept()
    }

    #[inline(always)]
    pub(super) fn set_memo(&self, node: Id, span: Span, memo: Memo) {
        self.memo_word(node, span).store(memo.0, Release);
    }

    /// Makes an unknown result pending, and says whether it was this call that did so.
    #[inline(always)]
    pub(super) fn claim_node(&self, node: Id, span: Span, is_shared: bool) -> bool {
        let word = self.memo_word(node, span);
        let unknown = Memo::UNKNOWN.0;
        let pending = Memo::PENDING.0;
        let seen = word.load(Relaxed);
        if is_shared {
            return seen == unknown
                && word.compare_exchange(unknown, pending, Relaxed, Relaxed).is_ok();
        }
        word.store(seen.max(pending), Relaxed);
        seen == unknown
    }

    #[inline(always)]
    pub(super) fn leaf(&self, leaf: Id) -> Leaf {
        self.leaves.key(leaf.number())
    }

    #[inline(always)]
    pub(super) fn leaves_of(&self, [nw, ne, sw, se]: [Id; 4]) -> [Leaf; 4] {
        [self.leaf(nw), self.leaf(ne), self.leaf(sw), self.leaf(se)]
    }

    /// For reading the children of many nodes in a loop.
    #[inline(always)]
    pub(super) fn child_reader(&self) -> impl Fn(Id) -> [Id; 4] + Copy {
        let records = self.nodes.records();
        move |node| children_of(records[node.number() as usize].key())
    }

    /// Prefetches the records of squares that are about to be read.
    #[inline(always)]
    pub(super) fn prefetch(&self, families: impl IntoIterator<Item = [Id; 4]>, are_leaves: bool) {
        let (nodes, leaves) = (self.nodes.records(), self.leaves.records());
        for family in families {
            for number in family.map(|square| square.number() as usize) {
                if are_leaves {
                    prefetch(leaves, number, Cache::Second);
                } else {
                    prefetch(nodes, number, Cache::Second);
                }
            }
        }
    }

    /// The two layers of a pair; or any other square, and nothing.
    #[inline(always)]
    pub(super) fn layers(&self, square: Id) -> [Id; 2] {
        // Which it is cannot be predicted, so record 0 is read for any that is not a pair.
        let record = select_unpredictable(square.is_pair(), square.number(), 0);
        let [first, second] = Id::unpack(self.nodes.key(record)[0]);
        [select_unpredictable(square.is_pair(), first, square), second]
    }

    #[inline(always)]
    pub(super) fn add_node(&self, children: [Id; 4], claims: &mut Claims) -> Option<Id> {
        self.nodes.intern(node_key(children), &mut claims.nodes).map(Id::node)
    }

    /// Puts the ids of many nodes in `found`, which must be all empty. `None` if the store is full.
    #[inline(always)]
    pub(super) fn add_nodes(
        &self,
        nodes: impl Iterator<Item = [Id; 4]>,
        claims: &mut Claims,
        found: &mut [Id],
    ) -> Option<()> {
        let mut batch = self.nodes.batch(found.len(), &mut claims.nodes);
        for (place, children) in nodes.enumerate() {
            batch.add(place, node_key(children));
        }
        batch.finish(found, Id::node)
    }

    /// The same for leaves.
    #[inline(always)]
    pub(super) fn add_leaves(
        &self,
        leaves: impl Iterator<Item = Leaf>,
        claims: &mut Claims,
        found: &mut [Id],
    ) -> Option<()> {
        let mut batch = self.leaves.batch(found.len(), &mut claims.leaves);
        for (place, leaf) in leaves.enumerate() {
            batch.add(place, leaf);
        }
        batch.finish(found, Id::leaf)
    }

    pub(super) fn has_pages_to_touch(&self) -> bool {
        self.nodes.untouched().or_else(|| self.leaves.untouched()).is_some()
    }

    pub(super) fn touch_next_pages(&self) {
        self.nodes.touch_next_pages();
        self.leaves.touch_next_pages();
    }
}

impl Quadtree for Store {
    type Id = Id;

    #[inline(always)]
    fn children(&self, node: Id) -> [Id; 4] {
        children_of(self.nodes.key(node.number()))
    }

    fn leaves(&self, square: Id) -> [u64; 4] {
        leaf::to_quarters(self.leaf(square))
    }
}
