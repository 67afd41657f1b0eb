//! Surrounding the root with space.

use num_bigint::BigInt;

use super::id::Id;
use super::leaf;
use super::store::{Claims, Store};
use crate::cells::{Quadtree, Root, sole_subsquare};

/// Doubles the root until it is of at least `level` and its cells are all in its middle quarter.
/// `None` if the store is full.
pub(super) fn pad(
    root: &mut Root<Id>,
    level: u32,
    store: &Store,
    claims: &mut Claims,
) -> Option<()> {
    while root.level < level.max(leaf::LEVEL + 3) || !fits_middle_quarter(root.id, store) {
        *root = doubled(root, store, claims)?;
    }
    Some(())
}

fn fits_middle_quarter(root: Id, store: &Store) -> bool {
    let middle = |square: [Id; 4]| sole_subsquare(&square.map(|id| store.children(id)), 1, 1);
    middle(store.children(root)).and_then(middle).is_some()
}

fn doubled(root: &Root<Id>, store: &Store, claims: &mut Claims) -> Option<Root<Id>> {
    let mut children = [root.id, Id::EMPTY, Id::EMPTY, Id::EMPTY];
    let mut margin = BigInt::default();
    // A leaf has no children to spread round the middle, so it goes in a corner.
    if root.level > leaf::LEVEL {
        for (quadrant, child) in store.children(root.id).into_iter().enumerate() {
            let mut square = [Id::EMPTY; 4];
            square[3 - quadrant] = child;
            children[quadrant] = store.add_node(square, claims)?;
        }
        margin = BigInt::from(1) << (root.level - 1);
    }
    let origin = root.origin.each_ref().map(|at| at - &margin);
    Some(Root { id: store.add_node(children, claims)?, level: root.level + 1, origin })
}
