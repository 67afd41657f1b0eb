//! Set operations and symmetries, on the compressed tree.

use std::cell::RefCell;
use std::ops::{BitAnd, BitOr, BitXor, Sub};

use hashbrown::HashMap;
use num_bigint::BigInt;

use super::quadtree::{LEAF_LEVEL, Quadtree};
use super::tree::{EMPTY, Forest, NodeId};
use super::{CellSet, set_bits};
use crate::geometry::{BigPoint, Symmetry};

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

    /// The cells that are live in both sets. `&a & &b` is the same, and `|`, `^` and `-` work too.
    ///
    /// ```
    /// use life_sparse::CellSet;
    ///
    /// let [a, b] = [[1, 1, 0], [0, 1, 1]].map(|row| CellSet::from_bitmap([row]));
    /// assert_eq!(a.intersection(&b), CellSet::from_bitmap([[0, 1, 0]]));
    /// assert_eq!(&a & &b, &(&a | &b) - &(&a ^ &b));
    /// ```
    pub fn intersection(&self, other: &CellSet) -> CellSet {
        let [both] = self.combine(other, [|ours, theirs| ours & theirs]);
        both
    }

    /// The cells that are live in just one of the sets: their exclusive or.
    ///
    /// ```
    /// use life_sparse::CellSet;
    ///
    /// let [a, b] = [[1, 1, 0], [0, 1, 1]].map(|row| CellSet::from_bitmap([row]));
    /// assert_eq!(a.symmetric_difference(&b), CellSet::from_bitmap([[1, 0, 1]]));
    /// ```
    pub fn symmetric_difference(&self, other: &CellSet) -> CellSet {
        let [just_one] = self.combine(other, [|ours, theirs| ours ^ theirs]);
        just_one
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
            let result = Forest::new();
            let memo = HashMap::new();
            let mut combiner = Combiner { operands: &operands, operation, result, memo };
            let root = combiner.combine(roots, level);
            combiner.result.finish(root, level, corner.clone())
        })
    }

    /// A square on this set's own grid that holds both sets.
    fn square_around(&self, other: &CellSet) -> (BigPoint, u32) {
        let Some(theirs) = other.bounds() else { return (self.origin.clone(), self.tree.level) };
        let reach = [theirs.first(), theirs.last()].into_iter().flat_map(|corner| {
            [0, 1].map(|axis| (&corner[axis] - &self.origin[axis]).bits() as u32)
        });
        let half = reach.fold(self.tree.level, u32::max);
        (self.origin.each_ref().map(|at| at - (BigInt::from(1) << half)), half + 1)
    }

    /// The cells rotated or reflected, with the top left corner of their bounding box where it was.
    ///
    /// ```
    /// use life_sparse::{CellSet, Symmetry};
    ///
    /// let row = CellSet::from_bitmap([[0, 1, 1]]);
    /// assert_eq!(row.turned(Symmetry::Clockwise), CellSet::from_bitmap([[0, 1], [0, 1]]));
    /// ```
    pub fn turned(&self, symmetry: Symmetry) -> CellSet {
        match self.bounds().filter(|_| symmetry != Symmetry::Identity) {
            Some(bounds) => self.transformed(symmetry).placed_at(bounds.x, bounds.y),
            None => self.clone(),
        }
    }

    /// The cells rotated or reflected about cell (0, 0).
    pub fn transformed(&self, symmetry: Symmetry) -> CellSet {
        let turn_leaf =
            |leaf| set_bits(leaf).map(|bit| 1 << symmetry.apply_in_square(bit as usize, 8)).sum();
        self.transformed_with(symmetry, &turn_leaf)
    }

    pub(super) fn transformed_with(
        &self,
        symmetry: Symmetry,
        turn_leaf: &dyn Fn(u64) -> u64,
    ) -> CellSet {
        let forest = RefCell::new(Forest::with_capacity(self.tree.len()));
        let turned = self.tree.fold(
            |leaf| forest.borrow_mut().add_leaf(turn_leaf(leaf)),
            |children| {
                forest.borrow_mut().add_branch(symmetry.apply_to_quadrants(children.map(|&id| id)))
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

macro_rules! operator {
    ($operator:ident, $function:ident, $method:ident) => {
        impl $operator for &CellSet {
            type Output = CellSet;

            fn $function(self, other: Self) -> CellSet {
                self.$method(other)
            }
        }
    };
}

operator!(BitOr, bitor, union);
operator!(BitAnd, bitand, intersection);
operator!(BitXor, bitxor, symmetric_difference);
operator!(Sub, sub, difference);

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
