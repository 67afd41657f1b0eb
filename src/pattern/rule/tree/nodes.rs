//! A decision tree that gives a cell's next state, with its equal branches shared.

use hashbrown::HashMap;

/// The cells of a 3x3 block, in reading order.
pub(super) const NW: usize = 0;
pub(super) const N: usize = 1;
pub(super) const NE: usize = 2;
pub(super) const W: usize = 3;
pub(super) const CENTRE: usize = 4;
pub(super) const E: usize = 5;
pub(super) const SW: usize = 6;
pub(super) const S: usize = 7;
pub(super) const SE: usize = 8;

/// Where a node's links start; or, below the lowest nodes, a state.
pub(super) type Link = u32;

#[derive(Default, PartialEq, Eq)]
pub(crate) struct Tree {
    /// The cells whose states choose the way down from the root, in turn.
    pub(crate) places: Vec<usize>,
    /// Each node is a link for each state.
    pub(crate) links: Vec<Link>,
    pub(crate) root: Link,
}

impl Tree {
    pub(crate) fn next(&self, block: &[u8; 9]) -> u8 {
        let follow =
            |node: Link, &place: &usize| self.links[node as usize + usize::from(block[place])];
        self.places.iter().fold(self.root, follow) as u8
    }
}

#[derive(Default)]
pub(super) struct TreeBuilder {
    links: Vec<Link>,
    known: HashMap<Vec<Link>, Link>,
}

impl TreeBuilder {
    pub(super) fn len(&self) -> usize {
        self.links.len()
    }

    pub(super) fn add(&mut self, node: Vec<Link>) -> Link {
        *self.known.entry(node).or_insert_with_key(|node| {
            self.links.extend(node);
            (self.links.len() - node.len()) as Link
        })
    }

    pub(super) fn finish(self, root: Link, places: Vec<usize>) -> Tree {
        Tree { places, links: self.links, root }
    }
}
