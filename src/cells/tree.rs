//! The deduplicated quadtree behind a [`CellSet`].
//!
//! A node of level L is a square of side 2^L. Leaves are level 3: cell (x, y) is bit 8y + x.
//! Children are listed north-west, north-east, south-west, south-east, and precede their parents.

use std::hash::BuildHasher;
use std::sync::{Arc, OnceLock};

use hashbrown::{DefaultHashBuilder, HashMap, HashTable};
use num_bigint::{BigInt, BigUint, Sign};

use super::CellSet;
use super::quadtree::{Extent, LEAF_LEVEL, LOWEST_BRANCH, Quadtree, sole_subsquare};
use crate::geometry::{BigPoint, Count};

pub(crate) type NodeId = u32;

/// The empty square, at every level.
pub(crate) const EMPTY: NodeId = 0;

/// A leaf is stored as its two halves followed by this, twice.
const LEAF_MARK: u32 = u32::MAX;

fn leaf_bits([low, high, ..]: [u32; 4]) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

/// A finished tree. Its square is at most four times as wide as its live cells need.
pub(crate) struct Tree {
    nodes: Vec<[u32; 4]>,
    pub(crate) root: NodeId,
    pub(crate) level: u32,
    pub(super) population: OnceLock<Count>,
    pub(super) extent: OnceLock<Extent>,
    /// Of each node.
    pub(super) densities: OnceLock<Vec<f32>>,
}

impl Tree {
    pub(crate) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(crate) fn leaf(&self, id: NodeId) -> u64 {
        leaf_bits(self.nodes[id as usize])
    }

    /// A value for every node, indexed by id, each worked out from its children's.
    pub(crate) fn fold<T>(
        &self,
        mut of_leaf: impl FnMut(u64) -> T,
        mut of_children: impl FnMut([&T; 4]) -> T,
    ) -> Vec<T> {
        let mut values = Vec::with_capacity(self.len());
        values.push(of_leaf(0));
        for &node in &self.nodes[1..] {
            values.push(match node {
                [.., LEAF_MARK] => of_leaf(leaf_bits(node)),
                children => of_children(children.map(|id| &values[id as usize])),
            });
        }
        values
    }

    pub(crate) fn nodes_in_use(&self) -> usize {
        self.copies().into_iter().filter(|&copies| copies > 0).count()
    }

    /// For every node, in how many places it lies, counting no further than two.
    pub(super) fn copies(&self) -> Vec<u8> {
        let mut copies = vec![0; self.len()];
        copies[self.root as usize] = 1;
        for (id, node) in
            self.nodes.iter().enumerate().rev().filter(|(_, node)| node[3] != LEAF_MARK)
        {
            for &child in node {
                copies[child as usize] = (copies[child as usize] + copies[id]).min(2);
            }
        }
        copies
    }

    /// Gives `visit` each leaf, and the number of places in which it lies.
    pub(super) fn for_each_leaf(&self, mut visit: impl FnMut(u64, &BigUint)) {
        let mut copies = vec![BigUint::ZERO; self.len()];
        copies[self.root as usize] = 1u8.into();
        for (id, &node) in self.nodes.iter().enumerate().skip(1).rev() {
            let own = std::mem::take(&mut copies[id]);
            match node {
                [.., LEAF_MARK] => visit(leaf_bits(node), &own),
                children => {
                    let occupied = children.into_iter().filter(|&child| child != EMPTY);
                    occupied.for_each(|child| copies[child as usize] += &own);
                }
            }
        }
    }

    /// The node of `level` that holds a cell, given relative to the root's top left.
    pub(super) fn node_at(&self, level: u32, cell: &BigPoint) -> NodeId {
        if cell.iter().any(|at| at.sign() == Sign::Minus || at.bits() > u64::from(self.level)) {
            return EMPTY;
        }
        (level..self.level).rev().fold(self.root, |node, bit| {
            let [x, y] = cell.each_ref().map(|at| usize::from(at.bit(bit.into())));
            self.children(node)[2 * y + x]
        })
    }
}

impl Quadtree for Tree {
    type Id = NodeId;

    fn children(&self, square: NodeId) -> [NodeId; 4] {
        self.nodes[square as usize]
    }

    fn leaves(&self, square: NodeId) -> [u64; 4] {
        self.children(square).map(|id| self.leaf(id))
    }
}

/// Trees under construction. Equal squares get equal ids, but see [`Self::sharing_recent`].
#[derive(Clone)]
pub(crate) struct Forest {
    nodes: Vec<[u32; 4]>,
    index: HashTable<NodeId>,
    hasher: DefaultHashBuilder,
    /// The size at which the index starts afresh.
    index_limit: usize,
    /// The nodes that have been added since one was found again, and how many of those it takes
    /// to stop looking for most of them.
    new_in_a_row: usize,
    patience: usize,
}

impl Quadtree for Forest {
    type Id = NodeId;

    fn children(&self, square: NodeId) -> [NodeId; 4] {
        self.nodes[square as usize]
    }

    fn leaves(&self, square: NodeId) -> [u64; 4] {
        self.children(square).map(|id| self.leaf(id))
    }
}

impl Forest {
    pub(crate) fn new() -> Self {
        Self::with_capacity(0)
    }

    pub(super) fn with_capacity(nodes: usize) -> Self {
        let index = HashTable::with_capacity(nodes);
        let hasher = Default::default();
        Self {
            nodes: vec![[EMPTY; 4]],
            index,
            hasher,
            index_limit: usize::MAX,
            new_in_a_row: 0,
            patience: usize::MAX,
        }
    }

    /// A forest that shares only among the last hundred thousand distinct nodes, for building a
    /// tree in which ids will not be compared. Its index stays in the CPU's cache. Where nothing
    /// repeats, as in a soup or a macrocell file, it only takes samples until something does.
    pub(crate) fn sharing_recent() -> Self {
        Self { index_limit: 114_000, patience: 2048, ..Self::new() }
    }

    pub(crate) fn add_leaf(&mut self, bits: u64) -> NodeId {
        match bits {
            0 => EMPTY,
            _ => self.intern([bits as u32, (bits >> 32) as u32, LEAF_MARK, LEAF_MARK]),
        }
    }

    pub(crate) fn add_branch(&mut self, children: [NodeId; 4]) -> NodeId {
        if children == [EMPTY; 4] { EMPTY } else { self.intern(children) }
    }

    pub(crate) fn leaf(&self, id: NodeId) -> u64 {
        leaf_bits(self.nodes[id as usize])
    }

    /// The cells of both squares. `known` remembers the pairs that have been joined in this forest.
    pub(crate) fn union(
        &mut self,
        [a, b]: [NodeId; 2],
        level: u32,
        known: &mut HashMap<[NodeId; 2], NodeId>,
    ) -> NodeId {
        if a == EMPTY || b == EMPTY || a == b {
            return a.max(b);
        }
        if level == LEAF_LEVEL {
            return self.add_leaf(self.leaf(a) | self.leaf(b));
        }
        if let Some(&node) = known.get(&[a, b]) {
            return node;
        }
        let [ours, theirs] = [a, b].map(|node| self.children(node));
        let children = [0, 1, 2, 3].map(|i| self.union([ours[i], theirs[i]], level - 1, known));
        let node = self.add_branch(children);
        known.insert([a, b], node);
        node
    }

    #[inline]
    fn intern(&mut self, node: [u32; 4]) -> NodeId {
        // A prime, so that the samples do not keep in step with the shape of a tree.
        const SAMPLE_SPACING: usize = 31;
        self.new_in_a_row += 1;
        if self.new_in_a_row <= self.patience || self.new_in_a_row.is_multiple_of(SAMPLE_SPACING) {
            return self.find_or_add(node);
        }
        self.nodes.push(node);
        self.nodes.len() as NodeId - 1
    }

    fn find_or_add(&mut self, node: [u32; 4]) -> NodeId {
        let Self { nodes, index, hasher, index_limit, .. } = self;
        if index.len() == *index_limit {
            index.clear();
        }
        let hash = |node: &[u32; 4]| {
            hasher.hash_one(node.iter().fold(0u128, |key, &word| key << 32 | u128::from(word)))
        };
        let next = nodes.len() as NodeId;
        let entry = index.entry(
            hash(&node),
            |&id| nodes[id as usize] == node,
            |&id| hash(&nodes[id as usize]),
        );
        let id = *entry.or_insert(next).get();
        if id == next {
            nodes.push(node);
        } else {
            self.new_in_a_row = 0;
        }
        id
    }

    /// The set whose square has `origin` as its top left cell, with spare levels trimmed off.
    pub(crate) fn finish(
        mut self,
        mut root: NodeId,
        mut level: u32,
        mut origin: BigPoint,
    ) -> CellSet {
        if level == LEAF_LEVEL {
            root = self.add_branch([root, EMPTY, EMPTY, EMPTY]);
            level = LOWEST_BRANCH;
        }
        while level > LOWEST_BRANCH {
            let grid = self.children(root).map(|child| self.children(child));
            let holding_all = |(x, y)| Some((x, y, sole_subsquare(&grid, x, y)?));
            let Some((x, y, block)) = (0..9).map(|i| (i % 3, i / 3)).find_map(holding_all) else {
                break;
            };
            root = self.add_branch(block);
            origin[0] += BigInt::from(x) << (level - 2);
            origin[1] += BigInt::from(y) << (level - 2);
            level -= 1;
        }
        self.nodes.shrink_to_fit();
        let tree = Tree {
            nodes: self.nodes,
            root,
            level,
            population: Default::default(),
            densities: OnceLock::new(),
            extent: Default::default(),
        };
        CellSet { tree: Arc::new(tree), origin }
    }
}
