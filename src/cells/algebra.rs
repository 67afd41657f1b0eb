//! Set operations, clipping and symmetries, all on the compressed tree.

use std::cell::RefCell;

use hashbrown::HashMap;
use num_bigint::BigInt;

use super::tree::{EMPTY, Forest, LEAF_LEVEL, NodeId, Tree};
use super::{CellSet, set_bits};
use crate::geometry::{Bounds, Symmetry};

impl CellSet {
    /// The cells that are live in either set.
    pub fn union(&self, other: &CellSet) -> CellSet {
        let [either] = self.combine(other, [|ours, theirs| ours | theirs]);
        either
    }

    /// The cells that are live here and dead in `other`.
    pub fn difference(&self, other: &CellSet) -> CellSet {
        let [only_ours] = self.combine(other, [|ours, theirs| ours & !theirs]);
        only_ours
    }

    /// Applies bitwise operations, each of which must keep dead cells dead, to the two sets.
    pub(crate) fn combine<const N: usize>(
        &self,
        other: &CellSet,
        operations: [fn(u64, u64) -> u64; N],
    ) -> [CellSet; N] {
        let (corner, level) = self.square_around(other);
        let mut operands = Forest::with_capacity(self.tree.len().max(other.tree.len()));
        let roots = [self, other].map(|set| operands.window(set, &corner, level));
        operations.map(|operation| {
            let (result, memo) = (Forest::new(), HashMap::new());
            let mut combiner = Combiner { operands: &operands, operation, result, memo };
            let root = combiner.combine(roots, level);
            combiner.result.finish(root, level, corner.clone())
        })
    }

    /// A square on this set's own grid that holds both sets.
    fn square_around(&self, other: &CellSet) -> ([BigInt; 2], u32) {
        let Some(theirs) = other.bounds() else { return (self.origin.clone(), self.tree.level) };
        let reach = [theirs.first(), theirs.last()].into_iter().flat_map(|corner| {
            [0, 1].map(|axis| (&corner[axis] - &self.origin[axis]).bits() as u32)
        });
        let half = reach.fold(self.tree.level, u32::max);
        (self.origin.each_ref().map(|at| at - (BigInt::from(1) << half)), half + 1)
    }

    /// The cells inside a rectangle.
    pub fn clipped(&self, rectangle: &Bounds) -> CellSet {
        let Some(bounds) = self.bounds() else { return self.clone() };
        let local = |corner: [BigInt; 2]| [0, 1].map(|axis| &corner[axis] - &self.origin[axis]);
        let ([left, top], [right, bottom]) = (local(bounds.first()), local(bounds.last()));
        let ([x0, y0], [x1, y1]) = (local(rectangle.first()), local(rectangle.last()));
        let cutting = [x0 > left, y0 > top, x1 < right, y1 < bottom];
        if cutting == [false; 4] {
            return self.clone();
        }
        if x0 > right || y0 > bottom || x1 < left || y1 < top || x0 > x1 || y0 > y1 {
            return CellSet::default();
        }
        let (result, memo) = (Forest::new(), HashMap::new());
        let mut clipper = Clipper { source: &self.tree, sides: [x0, y0, x1, y1], result, memo };
        let root = clipper.clip(self.tree.root, self.tree.level, cutting);
        clipper.result.finish(root, self.tree.level, self.origin.clone())
    }

    /// The cells rotated or reflected about cell (0, 0).
    pub fn transformed(&self, symmetry: Symmetry) -> CellSet {
        let forest = RefCell::new(Forest::with_capacity(self.tree.len()));
        let turned = self.tree.fold(
            |leaf| {
                let cells =
                    set_bits(leaf).map(|bit| 1 << symmetry.apply_in_square(bit as usize, 8));
                forest.borrow_mut().add_leaf(cells.sum())
            },
            |children| {
                let mut turned = [EMPTY; 4];
                for (quadrant, &child) in children.into_iter().enumerate() {
                    turned[symmetry.apply_in_square(quadrant, 2)] = child;
                }
                forest.borrow_mut().add_branch(turned)
            },
        );
        let (swap, negate) = symmetry.steps();
        let origin = [0, 1].map(|axis| {
            let start = &self.origin[axis ^ usize::from(swap)];
            if negate[axis] {
                1 - start - (BigInt::from(1) << self.tree.level)
            } else {
                start.clone()
            }
        });
        forest.into_inner().finish(turned[self.tree.root as usize], self.tree.level, origin)
    }
}

struct Combiner<'a> {
    operands: &'a Forest,
    operation: fn(u64, u64) -> u64,
    result: Forest,
    memo: HashMap<[NodeId; 2], NodeId>,
}

impl Combiner<'_> {
    fn combine(&mut self, [a, b]: [NodeId; 2], level: u32) -> NodeId {
        let keeps =
            |ours: bool, theirs: bool| (self.operation)(ours.into(), theirs.into()) & 1 == 1;
        let could_live = (a != EMPTY && b != EMPTY && keeps(true, true))
            || (a != b && a != EMPTY && keeps(true, false))
            || (a != b && b != EMPTY && keeps(false, true));
        if !could_live {
            return EMPTY;
        }
        if level == LEAF_LEVEL {
            let bits = (self.operation)(self.operands.leaf(a), self.operands.leaf(b));
            return self.result.add_leaf(bits);
        }
        if let Some(&known) = self.memo.get(&[a, b]) {
            return known;
        }
        let [ours, theirs] = [a, b].map(|id| self.operands.children(id));
        let children = [0, 1, 2, 3].map(|i| self.combine([ours[i], theirs[i]], level - 1));
        let id = self.result.add_branch(children);
        self.memo.insert([a, b], id);
        id
    }
}

/// For the left, top, right and bottom sides of a rectangle: whether it passes through a square.
type Cutting = [bool; 4];

struct Clipper<'a> {
    source: &'a Tree,
    /// The first column and row kept, then the last, relative to the source's top left.
    sides: [BigInt; 4],
    result: Forest,
    memo: HashMap<(NodeId, Cutting), NodeId>,
}

impl Clipper<'_> {
    fn clip(&mut self, node: NodeId, level: u32, cutting: Cutting) -> NodeId {
        if node == EMPTY {
            return EMPTY;
        }
        if let Some(&known) = self.memo.get(&(node, cutting)) {
            return known;
        }
        let id = if level == LEAF_LEVEL {
            let kept = set_bits(self.source.leaf(node)).filter(|cell| {
                let quadrant = |bit: u32| (cell >> bit & 1) | (cell >> (3 + bit) & 1) << 1;
                let enter = |cutting, bit| self.enter(cutting, bit, quadrant(bit) as usize);
                (0..LEAF_LEVEL).rev().try_fold(cutting, enter).is_some()
            });
            let bits = kept.map(|cell| 1 << cell).sum();
            self.result.add_leaf(bits)
        } else {
            let children = self.source.children(node);
            let clipped = [0, 1, 2, 3].map(|i| match self.enter(cutting, level - 1, i) {
                Some(cutting) => self.clip(children[i], level - 1, cutting),
                None => EMPTY,
            });
            self.result.add_branch(clipped)
        };
        self.memo.insert((node, cutting), id);
        id
    }

    /// The sides that still cut one quadrant, of side 2^`bit`; `None` if it is wholly outside.
    fn enter(&self, mut cutting: Cutting, bit: u32, quadrant: usize) -> Option<Cutting> {
        for (side, cuts) in cutting.iter_mut().enumerate().filter(|(_, cuts)| **cuts) {
            let in_far_half = quadrant >> (side % 2) & 1 == 1;
            if in_far_half != self.sides[side].bit(bit.into()) {
                if in_far_half == (side >= 2) {
                    return None;
                }
                *cuts = false;
            }
        }
        Some(cutting)
    }
}
