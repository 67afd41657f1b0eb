//! The interface that every engine has.

use super::context::Context;
use super::costs::Nanos;
use super::survey::Survey;
use crate::cells::{CellSet, Fingerprint};
use crate::geometry::{BigPoint, Bounds, Count};
use crate::universe::Universe;

/// An engine and the cells that it holds, which are always a whole generation.
///
/// The questions take `&mut self` so that an engine can remember parts of its answers. None of
/// them builds a tree of all the cells.
pub(super) trait Backend: Send {
    /// Replaces the cells, using the memory that it already has. After an error it holds nothing
    /// of use until it is reset again.
    fn reset(&mut self, cells: &CellSet, universe: Universe, context: &Context)
    -> Result<(), Halt>;

    /// Advances by at most `limit` generations, which is above 0, and stops soon after `budget`.
    fn step(&mut self, limit: &Count, budget: Nanos, context: &Context) -> Result<Progress, Halt>;

    fn population(&mut self, context: &Context) -> Count;

    fn bounds(&mut self, context: &Context) -> Option<Bounds>;

    /// The cells inside a rectangle.
    fn window(&mut self, rectangle: &Bounds, context: &Context) -> CellSet;

    fn fingerprint(&mut self, context: &Context) -> Fingerprint;

    /// What the choice of engine needs to know.
    fn survey(&mut self, context: &Context) -> Survey;

    /// All the cells.
    fn export(&mut self, context: &Context) -> CellSet {
        let everything = self.bounds(context);
        everything.map(|bounds| self.window(&bounds, context)).unwrap_or_default()
    }
}

/// What one call to [`Backend::step`] came to.
#[derive(Clone, Debug, Default)]
pub(super) struct Progress {
    pub(super) generations: Count,
    /// The generations of a step that the budget cut short. The next call goes on with it.
    pub(super) unfinished: Count,
    pub(super) work: Nanos,
}

impl Progress {
    pub(super) fn new(generations: impl Into<Count>, work: Nanos) -> Self {
        Self { generations: generations.into(), unfinished: Count::default(), work }
    }
}

/// Why an engine stopped short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    Cancelled,
    TimedOut,
    OutOfMemory,
    OutOfRange,
}

/// For an engine with 64-bit coordinates: where its (0, 0) lies on the plane, and the cells counted
/// from there. They leave room to grow for longer than any run could last.
pub(super) fn localise(cells: &CellSet, universe: &Universe) -> Result<(BigPoint, CellSet), Halt> {
    const MOST_BITS: u32 = 60;
    let origin = match universe.topology().is_plane() {
        true => cells.origin().clone(),
        false => BigPoint::default(),
    };
    let local = cells.shifted(origin.each_ref().map(|at| -at));
    // The tree's square is quicker to measure than the cells, and is nearly always small enough.
    let is_small = universe.topology().is_plane() && cells.tree().level <= MOST_BITS;
    if !is_small && local.bounds().is_some_and(|bounds| !bounds.fits_bits(MOST_BITS)) {
        return Err(Halt::OutOfRange);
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
        let ([left, top], [right, bottom]) = (local(rectangle.first()), local(rectangle.last()));
        Self { left, top, right, bottom }
    }

    pub(super) fn hull(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub(super) fn overlaps(&self, other: &Self) -> bool {
        self.left.max(other.left) <= self.right.min(other.right)
            && self.top.max(other.top) <= self.bottom.min(other.bottom)
    }

    pub(super) fn corner(&self) -> BigPoint {
        [self.left.into(), self.top.into()]
    }

    pub(super) fn on_plane(&self, [x, y]: &BigPoint) -> Bounds {
        Bounds::spanning([x + self.left, y + self.top], [x + self.right, y + self.bottom])
    }
}
