//! HashLife's nodes and leaves, and how they are kept within a budget of memory.

use std::hint::select_unpredictable;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::flow::FLOW_WORDS;
use super::flows::{Distinct, Flows};
use super::id::{Id, Memo, Span, children_of, node_key};
use super::leaf::{self, Leaf};
use super::lists::Selection;
use super::table::{Claim, MAX_RECORDS, Table};
use crate::cells::Quadtree;
use crate::engine::prefetch::{Cache, prefetch};
use crate::engine::threads::Team;

pub(super) type Nodes = Table<2, 2>;
pub(super) type Leaves = Table<4, 0>;

/// A table of fewer records than this is cheap to leave half empty, so it grows fourfold.
const SMALL_TABLE: usize = 30_000;
/// Near the cap, the share of the spare memory that one growth may take. The rest is held back for
/// whichever table fills next.
const SHARE_OF_SPARE: f64 = 0.75;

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
    /// It starts with room for a tree of `expected` nodes and its first step, if the budget allows.
    pub(super) fn new(budget: u64, expected: usize, has_flows: bool) -> Option<Self> {
        const LEAST: u64 = 64;
        let affordable = budget / record_bytes(has_flows).iter().sum::<u64>() / 4;
        // A table with an even limit is quicker to double.
        let within_budget =
            |wanted: usize, most: u64| most.min(wanted.min(MAX_RECORDS) as u64) / 2 * 2;
        let leaves = within_budget((expected / 2).max(1 << 11), affordable);
        let nodes = within_budget(expected.saturating_mul(3).max(1 << 12), 2 * affordable);
        if leaves < LEAST {
            return None;
        }
        let nodes = Nodes::new(nodes as usize, budget)?;
        let leaves = Leaves::new(leaves as usize, budget)?;
        let flows = if has_flows {
            Some(Flows::new(&nodes, Distinct::new(leaves.limit(), budget)?)?)
        } else {
            None
        };
        let store = Self { nodes, leaves, flows, budget };
        for span in [Span::Full, Span::Remainder] {
            store.set_memo(Id::EMPTY, span, Memo::known(Id::EMPTY));
        }
        Some(store)
    }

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

    /// How full the nodes, the leaves and the flows are.
    pub(super) fn fills(&self) -> [Fill; 3] {
        let flows = self.flows.as_ref().map(|flows| Fill::of(&flows.distinct));
        [Fill::of(&self.nodes), Fill::of(&self.leaves), flows.unwrap_or(Fill::UNUSED)]
    }

    /// Enlarges the tables that are filling up. Says whether that left room in them all.
    pub(super) fn grow(&mut self, team: Option<&Team>) -> bool {
        let fills = self.fills();
        let bytes = |records: fn(Fill) -> usize| -> u64 {
            let tables = fills.into_iter().zip(record_bytes(self.flows.is_some()));
            tables.map(|(fill, each)| records(fill) as u64 * each).sum()
        };
        let spare = SHARE_OF_SPARE * self.budget.saturating_sub(bytes(|fill| fill.limit)) as f64;
        let granted = (spare / bytes(Fill::wanted_growth).max(1) as f64).min(1.0);
        let [mut nodes, leaves, distinct] = fills.map(|fill| fill.grown_limit(granted));
        if let Some(flows) = &mut self.flows {
            flows.distinct.grow(distinct, team);
            if flows.make_entries(&self.nodes, nodes).is_none() {
                nodes = self.nodes.limit();
            }
        }
        self.nodes.grow(nodes, team);
        self.leaves.grow(leaves, team);
        self.fills().iter().all(|fill| fill.used < fill.limit)
    }
}

/// What a node, a leaf and a flow take.
fn record_bytes(has_flows: bool) -> [u64; 3] {
    let [entry, flow] =
        if has_flows { [Flows::BYTES_PER_NODE, Distinct::BYTES_PER_RECORD] } else { [0; 2] };
    [Nodes::BYTES_PER_RECORD + entry, Leaves::BYTES_PER_RECORD, flow]
}

/// The records that a table has, and has room for.
#[derive(Clone, Copy)]
pub(super) struct Fill {
    pub(super) used: usize,
    pub(super) limit: usize,
}

impl Fill {
    /// For a table that is not there. It has record 0, and never fills.
    const UNUSED: Fill = Fill { used: 1, limit: 4 };

    fn of<const KEY: usize, const MEMOS: usize>(table: &Table<KEY, MEMOS>) -> Self {
        Self { used: table.len(), limit: table.limit() }
    }

    /// The records that it would add if memory were not limited.
    fn wanted_growth(self) -> usize {
        match self.used {
            used if used < self.limit - self.limit / 4 => 0,
            ..SMALL_TABLE => 3 * self.limit,
            _ => self.limit,
        }
    }

    /// Its limit with a share of the growth that it wants.
    fn grown_limit(self, share: f64) -> usize {
        let more = (self.wanted_growth() as f64 * share) as usize;
        // Rebuilding the index for less would take longer than collecting.
        if more > self.limit / 32 { (self.limit + more).min(MAX_RECORDS) } else { self.limit }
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
