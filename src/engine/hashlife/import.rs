//! Copying a [`CellSet`](crate::CellSet)'s tree into HashLife's store, a level at a time.

use super::id::Id;
use super::leaf;
use super::store::{Claims, Store};
use crate::cells::{EMPTY, NodeId, Quadtree, Tree};

/// Squares that are added together.
const BATCH: usize = 1024;

/// The tree's root in the store. `None` if it does not fit.
pub(super) fn import(tree: &Tree, store: &mut Store) -> Option<Id> {
    let mut ids = vec![Id::EMPTY; tree.len()];
    let mut claims = Claims::default();
    for (nodes, level) in by_level(tree).iter().rev().zip(leaf::LEVEL..) {
        for nodes in nodes.chunks(BATCH) {
            let mut added = [Id::EMPTY; BATCH];
            let mut add = |store: &Store| {
                if level == leaf::LEVEL {
                    let leaves = nodes.iter().map(|&node| leaf::from_quarters(tree.leaves(node)));
                    return store.add_leaves(leaves, &mut claims, &mut added[..nodes.len()]);
                }
                let keys = nodes.iter().map(|&node| tree.children(node).map(|id| ids[id as usize]));
                store.add_nodes(keys, &mut claims, &mut added[..nodes.len()])
            };
            while add(store).is_none() {
                store.grow(None).then_some(())?;
            }
            nodes.iter().zip(&added).for_each(|(&node, &id)| ids[node as usize] = id);
        }
    }
    Some(ids[tree.root as usize])
}

/// The distinct nodes of each level, from the root's down to that of HashLife's leaves.
fn by_level(tree: &Tree) -> Vec<Vec<NodeId>> {
    let mut is_listed = vec![false; tree.len()];
    is_listed[EMPTY as usize] = true;
    let mut levels = vec![vec![tree.root]];
    for index in 0..(tree.level - leaf::LEVEL) as usize {
        let children = levels[index].iter().flat_map(|&node| tree.children(node));
        let new =
            children.filter(|&child| !std::mem::replace(&mut is_listed[child as usize], true));
        levels.push(new.collect());
    }
    levels
}
