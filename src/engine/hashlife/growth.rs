//! How large a store's tables start, and how they grow, within a budget of memory.

use super::flows::{Distinct, Flows};
use super::id::{Id, Memo, Span};
use super::store::{Leaves, Nodes, Store};
use super::table::{MAX_RECORDS, Table};
use crate::engine::threads::Team;

/// A table of fewer records than this is cheap to leave half empty, so it grows fourfold.
const SMALL_TABLE: usize = 30_000;
/// Near the cap, the share of the spare memory that one growth may take. The rest is held back for
/// whichever table fills next.
const SHARE_OF_SPARE: f64 = 0.75;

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
