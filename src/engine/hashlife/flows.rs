//! The flows of the nodes that one thread has looked at.

use hashbrown::HashMap;

use super::flow::Flow;
use super::id::Id;
use super::layers::Layers;
use crate::engine::prefetch::{Cache, prefetch};

/// What a node's entry is when its flow is not known. Any other is one more than an index.
const UNKNOWN: u32 = 0;

#[derive(Default)]
pub(super) struct Flows {
    /// By node number, so that the nodes that are made together share cache lines here too.
    entries: Vec<u32>,
    /// Far fewer flows are distinct than there are nodes.
    distinct: Vec<Flow>,
    entry_of: HashMap<Flow, u32>,
}

impl Flows {
    /// How many are distinct.
    pub(super) fn len(&self) -> usize {
        self.distinct.len()
    }

    #[inline(always)]
    pub(super) fn get(&self, node: Id) -> Option<Flow> {
        if node == Id::EMPTY {
            return Some(Flow::EMPTY);
        }
        let entry = *self.entries.get(node.number() as usize)?;
        (entry != UNKNOWN).then(|| self.distinct[entry as usize - 1])
    }

    /// Prefetches the memory that [`Self::get`] will read, in two rounds since one read leads to the other.
    #[inline(always)]
    pub(super) fn prefetch(&self, squares: impl Iterator<Item = Layers> + Clone) {
        let numbers = squares.flatten().map(|node| node.number() as usize);
        numbers.clone().for_each(|number| prefetch(&self.entries, number, Cache::Second));
        numbers.for_each(|number| {
            let entry = self.entries.get(number).copied().unwrap_or(UNKNOWN);
            prefetch(&self.distinct, entry.saturating_sub(1) as usize, Cache::Second);
        });
    }

    pub(super) fn insert(&mut self, node: Id, flow: Flow) {
        let flow = if flow.is_none() { Flow::NONE } else { flow };
        let entry = *self.entry_of.entry(flow).or_insert_with(|| {
            self.distinct.push(flow);
            self.distinct.len() as u32
        });
        let number = node.number() as usize;
        self.entries.resize(self.entries.len().max(number + 1), UNKNOWN);
        self.entries[number] = entry;
    }
}
