//! Surrounding the root with space.

use num_bigint::BigInt;

use super::id::Id;
use super::layers::{Layers, Overlaid};
use super::leaf;
use super::store::{Claims, Store};
use crate::cells::{Quadtree, Root, sole_subsquare};

/// Doubles the root until it is of at least `level` and its cells are all in its middle quarter.
/// `None` if the store is full.
pub(super) fn pad(
    root: &mut Root<Layers>,
    level: u32,
    store: &Store,
    claims: &mut Claims,
) -> Option<()> {
    while root.level < level.max(leaf::LEVEL + 3) || !fits_middle_quarter(root.id, &Overlaid(store))
    {
        let [first, second] = root.id.map(|layer| doubled(layer, root.level, store, claims));
        let margin = BigInt::from(u8::from(root.level > leaf::LEVEL)) << (root.level - 1);
        let origin = root.origin.each_ref().map(|at| at - &margin);
        *root = Root { id: [first?, second?], level: root.level + 1, origin };
    }
    Some(())
}

fn fits_middle_quarter(root: Layers, tree: &Overlaid) -> bool {
    let middle = |square: [Layers; 4]| sole_subsquare(&square.map(|id| tree.children(id)), 1, 1);
    middle(tree.children(root)).and_then(middle).is_some()
}

/// A node goes in the middle. A leaf has no children to spread round that, so it goes in a corner.
fn doubled(square: Id, level: u32, store: &Store, claims: &mut Claims) -> Option<Id> {
    let mut children = [square, Id::EMPTY, Id::EMPTY, Id::EMPTY];
    if level > leaf::LEVEL {
        for (quadrant, child) in store.children(square).into_iter().enumerate() {
            let mut around = [Id::EMPTY; 4];
            around[3 - quadrant] = child;
            children[quadrant] = store.add_node(around, claims)?;
        }
    }
    store.add_node(children, claims)
}
