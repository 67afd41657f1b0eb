//! Counting the live cells under HashLife's nodes.

use super::id::Id;
use super::layers::{Layers, Overlaid};
use super::leaf::BASE;
use super::store::Store;
use crate::cells::{self, Quadtree, Root};
use crate::geometry::Count;

const BLOCK: usize = 256;

/// The populations that have been asked for.
#[derive(Default)]
pub(super) struct Populations {
    /// By node number, which is several times quicker than a map: 0 if unknown, and `u32::MAX` if
    /// it is that or more. A block is made when it is first wanted.
    small: Vec<Option<Box<[u32; BLOCK]>>>,
    large: cells::Populations<Layers>,
}

impl Populations {
    /// How many are kept in a map.
    pub(super) fn len(&self) -> usize {
        self.large.len()
    }

    pub(super) fn of(&mut self, store: &Store, root: &Root<Layers>) -> Count {
        if root.level >= BASE {
            self.small.resize(store.nodes.len().div_ceil(BLOCK), None);
            // No cell is in both layers.
            let [first, second] = root.id.map(|layer| self.of_node(store, layer, root.level));
            if first.max(second) < u32::MAX {
                return (u64::from(first) + u64::from(second)).into();
            }
        }
        self.large.of(&Overlaid(store), root)
    }

    fn entry(&mut self, node: Id) -> &mut u32 {
        let number = node.number() as usize;
        &mut self.small[number / BLOCK].get_or_insert_with(|| Box::new([0; BLOCK]))[number % BLOCK]
    }

    fn of_node(&mut self, store: &Store, node: Id, level: u32) -> u32 {
        let known = *self.entry(node);
        if known != 0 || node == Id::EMPTY {
            return known;
        }
        let children = store.children(node);
        let population = if level == BASE {
            store.leaves_of(children).as_flattened().iter().map(|word| word.count_ones()).sum()
        } else {
            store.prefetch([children], false);
            let parts = children.map(|child| self.of_node(store, child, level - 1));
            parts.into_iter().fold(0, u32::saturating_add)
        };
        *self.entry(node) = population;
        population
    }
}
