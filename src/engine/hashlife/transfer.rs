//! Copying trees between a [`CellSet`] and HashLife's store.

use hashbrown::HashMap;
use num_bigint::BigInt;

use super::leaf;
use super::store::{Claims, EMPTY, Id, Store};
use crate::cells::{CellSet, Forest, NodeId, Tree};

/// The tree's root in the store, at a leaf's level or above. `None` if it does not fit.
pub(super) fn import(tree: &Tree, store: &mut Store) -> Option<Id> {
    let mut importer =
        Importer { tree, store, claims: Claims::default(), ids: vec![EMPTY; tree.len()] };
    if tree.level < leaf::LEVEL {
        return importer.add(|store, claims| {
            store.add_leaf(leaf::from_quarters([tree.leaf(tree.root), 0, 0, 0]), claims)
        });
    }
    importer.node(tree.root, tree.level)
}

struct Importer<'a> {
    tree: &'a Tree,
    store: &'a mut Store,
    claims: Claims,
    ids: Vec<Id>,
}

impl Importer<'_> {
    fn node(&mut self, node: NodeId, level: u32) -> Option<Id> {
        if node != crate::cells::EMPTY && self.ids[node as usize] == EMPTY {
            let mut children = self.tree.children(node);
            self.ids[node as usize] = if level == leaf::LEVEL {
                let leaf = leaf::from_quarters(children.map(|id| self.tree.leaf(id)));
                self.add(|store, claims| store.add_leaf(leaf, claims))?
            } else {
                for child in &mut children {
                    *child = self.node(*child, level - 1)?;
                }
                self.add(|store, claims| store.add_node(children, claims))?
            };
        }
        Some(self.ids[node as usize])
    }

    fn add(&mut self, add: impl Fn(&Store, &mut Claims) -> Option<Id>) -> Option<Id> {
        add(self.store, &mut self.claims)
            .or_else(|| self.store.grow().then(|| add(self.store, &mut self.claims))?)
    }
}

pub(super) fn export(store: &Store, root: Id, level: u32, origin: [BigInt; 2]) -> CellSet {
    let mut exporter = Exporter { store, forest: Forest::new(), ids: HashMap::new() };
    let root = exporter.node(root, level);
    exporter.forest.finish(root, level, origin)
}

struct Exporter<'a> {
    store: &'a Store,
    forest: Forest,
    ids: HashMap<Id, NodeId>,
}

impl Exporter<'_> {
    fn node(&mut self, id: Id, level: u32) -> NodeId {
        if id == EMPTY {
            return crate::cells::EMPTY;
        }
        if let Some(&known) = self.ids.get(&id) {
            return known;
        }
        let children = if level == leaf::LEVEL {
            leaf::to_quarters(self.store.leaf(id)).map(|quarter| self.forest.add_leaf(quarter))
        } else {
            self.store.children(id).map(|child| self.node(child, level - 1))
        };
        let node = self.forest.add_branch(children);
        self.ids.insert(id, node);
        node
    }
}
