//! Places on the plane. x grows rightwards and y downwards.

mod arithmetic;
mod linear_map;
mod number;
mod symmetry;

use num_bigint::BigInt;

pub(crate) use linear_map::LinearMap;
pub(crate) use number::MAX_DIGITS;
pub use number::{Coordinate, Count, ParseCountError};
pub use symmetry::{ParseSymmetryError, Symmetry};

/// Cells further apart than this share no neighbour.
pub(crate) const REACH: i64 = 2;

/// A cell or a displacement anywhere on the plane, as `[x, y]`.
pub(crate) type BigPoint = [BigInt; 2];

/// The address of one cell. Points sort in reading order: by row, then by column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// The row, growing downwards.
    pub y: i64,
    /// The column, growing rightwards.
    pub x: i64,
}

impl Point {
    /// The cell in column `x` of row `y`.
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// The point `dx` to the right and `dy` down, if `i64` can address it.
    pub(crate) fn offset(self, dx: i64, dy: i64) -> Option<Self> {
        Some(Self::new(self.x.checked_add(dx)?, self.y.checked_add(dy)?))
    }
}

impl From<(i64, i64)> for Point {
    fn from((x, y): (i64, i64)) -> Self {
        Self::new(x, y)
    }
}

/// A rectangle of cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Bounds {
    /// The leftmost column.
    pub x: Coordinate,
    /// The top row.
    pub y: Coordinate,
    /// The number of columns.
    pub width: Count,
    /// The number of rows.
    pub height: Count,
}

impl Bounds {
    /// The rectangle whose top left cell is (`x`, `y`).
    pub fn new(x: i64, y: i64, width: u64, height: u64) -> Self {
        Self { x: x.into(), y: y.into(), width: width.into(), height: height.into() }
    }

    /// The rectangle from `first` to `last`, both included.
    pub(crate) fn spanning(first: BigPoint, last: BigPoint) -> Self {
        let [width, height] = [0, 1]
            .map(|axis| Count((&last[axis] - &first[axis] + 1u8).to_biguint().unwrap_or_default()));
        let [x, y] = first.map(Coordinate);
        Self { x, y, width, height }
    }

    /// The top left cell.
    pub(crate) fn first(&self) -> BigPoint {
        [self.x.0.clone(), self.y.0.clone()]
    }

    /// The bottom right cell.
    pub(crate) fn last(&self) -> BigPoint {
        [(&self.x, &self.width), (&self.y, &self.height)]
            .map(|(start, length)| &start.0 + BigInt::from(length.0.clone()) - 1u8)
    }

    /// Whether all of `other` is inside this one.
    pub(crate) fn covers(&self, other: &Bounds) -> bool {
        self.hull(other) == *self
    }

    /// The part that is in both. It can have no area.
    pub(crate) fn overlap(&self, other: &Bounds) -> Bounds {
        let first = each_axis(self.first(), other.first(), Ord::max);
        Self::spanning(first, each_axis(self.last(), other.last(), Ord::min))
    }

    /// The rectangle of just one cell, given as `[x, y]`.
    pub fn of_cell([x, y]: [Coordinate; 2]) -> Self {
        Self { x, y, width: 1.into(), height: 1.into() }
    }

    /// The cell in its middle, as `[x, y]`. Of two, it is the one to the right or below.
    pub fn middle(&self) -> [Coordinate; 2] {
        [(&self.x, &self.width), (&self.y, &self.height)]
            .map(|(start, side)| start.clone() + Count(&side.0 >> 1))
    }

    /// The smallest rectangle that holds both.
    #[must_use]
    pub fn hull(&self, other: &Bounds) -> Bounds {
        let first = each_axis(self.first(), other.first(), Ord::min);
        Self::spanning(first, each_axis(self.last(), other.last(), Ord::max))
    }

    /// The rectangle with `margin` more cells on every side.
    #[must_use]
    pub fn padded(&self, margin: impl Into<Count>) -> Bounds {
        let margin = BigInt::from(margin.into().0);
        Self::spanning(self.first().map(|at| at - &margin), self.last().map(|at| at + &margin))
    }

    /// Whether every coordinate is below 2^`bits` in magnitude.
    pub(crate) fn fits_bits(&self, bits: u32) -> bool {
        self.first().iter().chain(&self.last()).all(|at| at.bits() <= u64::from(bits))
    }
}

fn each_axis(
    [x, y]: BigPoint,
    [other_x, other_y]: BigPoint,
    pick: fn(BigInt, BigInt) -> BigInt,
) -> BigPoint {
    [pick(x, other_x), pick(y, other_y)]
}
