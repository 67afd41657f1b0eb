//! The 64-bit coordinates of the sparse stepper and of tiles.

use super::SimulationError;
use crate::cells::CellSet;
use crate::geometry::{BigPoint, Bounds, Point};
use crate::pattern::topology::Topology;
use crate::pattern::universe::Universe;

/// For an engine with 64-bit coordinates: where its (0, 0) lies on the plane, and the cells counted
/// from there. They leave room to grow for longer than any run could last.
pub(super) fn localise(
    cells: &CellSet,
    universe: &Universe,
) -> Result<(BigPoint, CellSet), SimulationError> {
    const MAX_BITS: u32 = 60;
    let origin =
        if universe.topology().is_plane() { cells.origin().clone() } else { BigPoint::default() };
    let local = cells.shifted(origin.each_ref().map(|at| -at));
    // The tree's square is quicker to measure than the cells, and is nearly always small enough.
    let is_small = universe.topology().is_plane() && cells.tree().level <= MAX_BITS;
    if !is_small && local.bounds().is_some_and(|bounds| !bounds.fits_bits(MAX_BITS)) {
        return Err(SimulationError::OutOfRange);
    }
    Ok((origin, local))
}

/// The first and last column and row of some cells, in an engine's own coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct LocalBounds {
    pub(super) left: i64,
    pub(super) top: i64,
    pub(super) right: i64,
    pub(super) bottom: i64,
}

impl LocalBounds {
    /// The part of a rectangle of the plane that `i64` can address from `origin`.
    pub(super) fn of(rectangle: &Bounds, origin: &BigPoint) -> Self {
        let local = |corner: BigPoint| {
            [0, 1].map(|axis| {
                let at = &corner[axis] - &origin[axis];
                let furthest = if at < 0.into() { i64::MIN } else { i64::MAX };
                i64::try_from(at).unwrap_or(furthest)
            })
        };
        let [left, top] = local(rectangle.first());
        let [right, bottom] = local(rectangle.last());
        Self { left, top, right, bottom }
    }

    pub(super) fn around(Point { x, y }: Point) -> Self {
        Self { left: x, top: y, right: x, bottom: y }
    }

    /// The width and height.
    pub(super) fn size(&self) -> [usize; 2] {
        [(self.right - self.left + 1) as usize, (self.bottom - self.top + 1) as usize]
    }

    pub(super) fn area(&self) -> u64 {
        (self.right - self.left + 1) as u64 * (self.bottom - self.top + 1) as u64
    }

    /// The part that is on a grid. If there is none, some side is past its opposite.
    pub(super) fn on_grid(mut self, grid: &Topology) -> Self {
        if let Some(width) = grid.width() {
            self.left = self.left.max(0);
            self.right = self.right.min(i64::from(width) - 1);
        }
        if let Some(height) = grid.height() {
            self.top = self.top.max(0);
            self.bottom = self.bottom.min(i64::from(height) - 1);
        }
        self
    }

    pub(super) fn padded(self, margin: i64) -> Self {
        let Self { left, top, right, bottom } = self;
        Self {
            left: left - margin,
            top: top - margin,
            right: right + margin,
            bottom: bottom + margin,
        }
    }

    pub(super) fn moved(self, Point { x, y }: Point) -> Self {
        let Self { left, top, right, bottom } = self;
        Self { left: left + x, top: top + y, right: right + x, bottom: bottom + y }
    }

    pub(super) fn hull(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub(super) fn overlap(self, other: Self) -> Option<Self> {
        self.overlaps(&other).then(|| Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        })
    }

    pub(super) fn overlaps(&self, other: &Self) -> bool {
        self.left.max(other.left) <= self.right.min(other.right)
            && self.top.max(other.top) <= self.bottom.min(other.bottom)
    }

    /// A cell that is near, counted from the top left.
    pub(super) fn offset_of(&self, cell: Point) -> Point {
        Point::new(cell.x - self.left, cell.y - self.top)
    }

    pub(super) fn corner(&self) -> BigPoint {
        [self.left.into(), self.top.into()]
    }

    pub(super) fn on_plane(&self, [x, y]: &BigPoint) -> Bounds {
        Bounds::spanning([x + self.left, y + self.top], [x + self.right, y + self.bottom])
    }
}
