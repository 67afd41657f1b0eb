//! The symmetries of the square and of the hexagon, as matrices.

use super::{Point, Symmetry};

/// Where a step right goes, and where a step down goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LinearMap([Point; 2]);

impl LinearMap {
    /// Those of the hexagonal grid on which (1, -1) and (-1, 1) are not neighbours.
    pub(crate) fn of_hexagon() -> impl Iterator<Item = Self> {
        let around = [(1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1), (0, -1)].map(Point::from);
        // Down is two sixths of a turn from right, one way round or the other.
        (0..6).flat_map(move |right| {
            [2, 4].map(|apart| Self([around[right], around[(right + apart) % 6]]))
        })
    }

    pub(crate) fn apply(&self, Point { x, y }: Point) -> Point {
        let [right, down] = self.0;
        Point::new(x * right.x + y * down.x, x * right.y + y * down.y)
    }
}

impl From<Symmetry> for LinearMap {
    fn from(symmetry: Symmetry) -> Self {
        Self([(1, 0), (0, 1)].map(|step| symmetry.apply(step.into())))
    }
}
