//! What can be worked out on any quadtree, a [`CellSet`](super::CellSet)'s or HashLife's, at a
//! cost that follows its distinct nodes.

use std::hash::Hash;

use hashbrown::HashMap;
use num_bigint::BigUint;

use crate::geometry::{BigPoint, Bounds};

/// A leaf is 8x8 cells.
pub(crate) const LEAF_LEVEL: u32 = 3;
/// The level whose children are leaves. No finished tree has a lower root.
pub(crate) const LOWEST_BRANCH: u32 = LEAF_LEVEL + 1;

/// The positions of the 1 bits, lowest first.
pub(crate) fn set_bits(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        Some(bit)
    })
}

/// Squares of side 2^level, each made of four: north-west, north-east, south-west, south-east.
pub(crate) trait Quadtree {
    /// The default is the empty square, at every level.
    type Id: Copy + Default + Ord + Hash;

    /// The quadrants of a square above [`LOWEST_BRANCH`].
    fn children(&self, square: Self::Id) -> [Self::Id; 4];

    /// The 8x8 quadrants of a square at [`LOWEST_BRANCH`]. Cell (x, y) is bit 8y + x.
    fn leaves(&self, square: Self::Id) -> [u64; 4];
}

/// A square of a tree, and its place on the plane.
#[derive(Clone, Debug)]
pub(crate) struct Root<Id> {
    pub(crate) id: Id,
    pub(crate) level: u32,
    /// The top left cell.
    pub(crate) origin: BigPoint,
}

/// The 2x2 block at column `x`, row `y` of the 4x4 grid that four nodes' children form.
#[inline(always)]
pub(crate) fn subsquare<Id: Copy>(grandchildren: &[[Id; 4]; 4], x: usize, y: usize) -> [Id; 4] {
    let at = |x: usize, y: usize| grandchildren[y / 2 * 2 + x / 2][y % 2 * 2 + x % 2];
    [at(x, y), at(x + 1, y), at(x, y + 1), at(x + 1, y + 1)]
}

/// That block, if the rest of the grid is empty.
pub(crate) fn sole_subsquare<Id: Copy + Default + Eq>(
    grandchildren: &[[Id; 4]; 4],
    x: usize,
    y: usize,
) -> Option<[Id; 4]> {
    let occupied = |ids: &[Id]| ids.iter().filter(|&&id| id != Id::default()).count();
    let block = subsquare(grandchildren, x, y);
    (occupied(&block) == occupied(grandchildren.as_flattened())).then_some(block)
}

/// The 8x8 cells that start `dx` across and `dy` down, each less than 8, in four adjacent leaves.
#[inline]
pub(crate) fn leaf_within([nw, ne, sw, se]: [u64; 4], dx: usize, dy: usize) -> u64 {
    let from_west = u64::from_le_bytes([0xff >> dx; 8]);
    let across = |west: u64, east: u64| (west >> dx & from_west) | (east << (8 - dx) & !from_west);
    let rows = u128::from(across(sw, se)) << 64 | u128::from(across(nw, ne));
    (rows >> (8 * dy)) as u64
}

/// The first and last live `[column, row]`, counted from a root's top left.
pub(crate) type Extent = [[BigUint; 2]; 2];

impl<Id: Copy + Default + Ord + Hash> Root<Id> {
    pub(crate) fn is_empty(&self) -> bool {
        self.id == Id::default()
    }

    pub(crate) fn extent(&self, tree: &impl Quadtree<Id = Id>) -> Option<Extent> {
        let corner = |far| [0, 1].map(|axis| self.edge(tree, axis, far));
        (!self.is_empty()).then(|| [corner(false), corner(true)])
    }

    pub(crate) fn bounds_of(&self, extent: &Extent) -> Bounds {
        let place = |corner: &[BigUint; 2]| {
            [0, 1].map(|axis| &self.origin[axis] + num_bigint::BigInt::from(corner[axis].clone()))
        };
        Bounds::spanning(place(&extent[0]), place(&extent[1]))
    }

    /// One side of the bounding box, a bit at a time, by descending through the nodes along it.
    fn edge(&self, tree: &impl Quadtree<Id = Id>, axis: usize, far: bool) -> BigUint {
        let mut position = BigUint::default();
        let mut frontier = vec![self.id];
        for bit in (LOWEST_BRANCH..self.level).rev() {
            let occupied_in_half = |half: bool| -> Vec<Id> {
                let children =
                    frontier.iter().flat_map(|&id| tree.children(id).into_iter().zip(0..));
                let in_half = children.filter(|(_, quadrant)| (quadrant >> axis & 1 == 1) == half);
                in_half.map(|(id, _)| id).filter(|&id| id != Id::default()).collect()
            };
            let outer = occupied_in_half(far);
            let half = if outer.is_empty() { !far } else { far };
            frontier = if outer.is_empty() { occupied_in_half(half) } else { outer };
            position.set_bit(bit.into(), half);
            frontier.sort_unstable();
            frontier.dedup();
        }
        let mut overlaid = [0; 4];
        for id in frontier {
            overlaid.iter_mut().zip(tree.leaves(id)).for_each(|(all, leaf)| *all |= leaf);
        }
        let places = overlaid.into_iter().zip(0u32..).flat_map(|(leaf, quadrant)| {
            set_bits(leaf).map(move |bit| 8 * (quadrant >> axis & 1) + (bit >> (3 * axis) & 7))
        });
        position + if far { places.max() } else { places.min() }.unwrap_or(0)
    }
}

/// A quantity that a square has, and that follows from those of its quadrants.
pub(crate) trait Measure {
    /// The default is an empty square's.
    type Value: Clone + Default;

    fn of_leaf(&self, cells: u64) -> Self::Value;

    /// `level` is the quadrants' own.
    fn of_quadrants(&self, level: u32, quadrants: [Self::Value; 4]) -> Self::Value;
}

/// The values of a [`Measure`] that have been worked out for one tree.
pub(crate) struct Measured<Id, M: Measure>(HashMap<Id, M::Value>);

impl<Id, M: Measure> Default for Measured<Id, M> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<Id: Copy + Default + Ord + Hash, M: Measure> Measured<Id, M> {
    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn get(
        &mut self,
        measure: &M,
        tree: &impl Quadtree<Id = Id>,
        square: Id,
        level: u32,
    ) -> M::Value {
        if square == Id::default() {
            return M::Value::default();
        }
        if level == LOWEST_BRANCH {
            let leaves = tree.leaves(square).map(|leaf| measure.of_leaf(leaf));
            return measure.of_quadrants(LEAF_LEVEL, leaves);
        }
        if let Some(known) = self.0.get(&square) {
            return known.clone();
        }
        let quadrants = tree.children(square).map(|id| self.get(measure, tree, id, level - 1));
        let value = measure.of_quadrants(level - 1, quadrants);
        self.0.insert(square, value.clone());
        value
    }
}
