//! The flows of the nodes that have been looked at. Threads share them, as they do results.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Release};

use super::flow::{FLOW_WORDS, Flow};
use super::id::Id;
use super::layers::Layers;
use super::pages::Pages;
use super::store::Nodes;
use super::table::{Claim, Table, reserve};
use crate::engine::prefetch::{Cache, prefetch};

/// What a node's entry is when its flow is not known. Any other is one more than a record's number.
const UNKNOWN: u32 = 0;

pub(super) type Distinct = Table<FLOW_WORDS, 0>;

pub(super) struct Flows {
    /// By node number, so that the nodes that are made together share cache lines here too.
    entries: Pages<AtomicU32>,
    /// Far fewer flows are distinct than there are nodes.
    pub(super) distinct: Distinct,
}

impl Flows {
    pub(super) const BYTES_PER_NODE: u64 = size_of::<AtomicU32>() as u64;

    pub(super) fn new(nodes: &Nodes, distinct: Distinct) -> Option<Self> {
        Some(Self { entries: reserve(nodes.limit(), nodes.ceiling())?, distinct })
    }

    /// Makes entries for the nodes that a table will have when it has grown to `limit`.
    pub(super) fn make_entries(&mut self, nodes: &Nodes, limit: usize) -> Option<()> {
        if limit > self.entries.len() && !self.entries.extend_to(limit) {
            let mut old = std::mem::replace(&mut self.entries, reserve(limit, nodes.ceiling())?);
            self.entries[..old.len()].swap_with_slice(&mut old);
        }
        Some(())
    }

    /// Follows a collection, given the new numbers of the nodes and flows that it keeps.
    pub(super) fn compact(
        &mut self,
        nodes: usize,
        new_node: impl Fn(u32) -> Option<u32>,
        new_flow: impl Fn(u32) -> Option<u32>,
    ) {
        for node in 0..nodes {
            let entry = std::mem::replace(self.entries[node].get_mut(), UNKNOWN);
            let kept = entry.checked_sub(1).and_then(&new_flow).zip(new_node(node as u32));
            if let Some((flow, node)) = kept {
                *self.entries[node as usize].get_mut() = flow + 1;
            }
        }
        self.distinct.compact(|number, flow| new_flow(number).map(|_| flow));
    }

    #[inline(always)]
    pub(super) fn get(&self, node: Id) -> Option<Flow> {
        if node == Id::EMPTY {
            return Some(Flow::EMPTY);
        }
        Some(Flow::from_words(self.distinct.key(self.record_of(node)?)))
    }

    /// The number of a node's flow, if that is known.
    #[inline(always)]
    pub(super) fn record_of(&self, node: Id) -> Option<u32> {
        self.entries[node.number() as usize].load(Acquire).checked_sub(1)
    }

    /// Prefetches the memory that [`Self::get`] will read, in two rounds since one read leads to the other.
    #[inline(always)]
    pub(super) fn prefetch(&self, squares: impl Iterator<Item = Layers> + Clone) {
        for node in squares.clone().flatten() {
            prefetch(&self.entries, node.number() as usize, Cache::Second);
        }
        for node in squares.flatten() {
            let number = self.record_of(node).unwrap_or(0);
            prefetch(self.distinct.records(), number as usize, Cache::Second);
        }
    }

    /// `None` if there is no room for the flow.
    pub(super) fn insert(&self, node: Id, flow: Flow, claim: &mut Claim<FLOW_WORDS>) -> Option<()> {
        let number = self.distinct.intern(flow.to_words(), claim)?;
        self.entries[node.number() as usize].store(number + 1, Release);
        Some(())
    }
}
