//! The plain hash set of live coordinates.

use std::fmt;
use std::hash::{Hash, Hasher};

use hashbrown::HashSet;

use super::{CellSet, OutOfRange};
use crate::geometry::Point;

/// A hash set of live cells: what the [`sparse`](crate::sparse) stepper works on.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct LiveSet(HashSet<Point>);

impl LiveSet {
    /// The empty set.
    pub fn new() -> Self {
        Self::default()
    }

    /// The number of live cells.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether no cell is live.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether one cell is live.
    pub fn contains(&self, cell: Point) -> bool {
        self.0.contains(&cell)
    }

    /// Makes a cell live, and says whether it was dead.
    pub fn insert(&mut self, cell: Point) -> bool {
        self.0.insert(cell)
    }

    /// Makes a cell dead, and says whether it was live.
    pub fn remove(&mut self, cell: Point) -> bool {
        self.0.remove(&cell)
    }

    /// The live cells in reading order.
    pub fn points(&self) -> Vec<Point> {
        let mut points: Vec<Point> = self.unordered().collect();
        points.sort_unstable();
        points
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    /// Private, so that no caller comes to depend on hash order.
    pub(crate) fn unordered(&self) -> impl Iterator<Item = Point> + Clone + '_ {
        self.0.iter().copied()
    }
}

impl<P: Into<Point>> FromIterator<P> for LiveSet {
    fn from_iter<I: IntoIterator<Item = P>>(cells: I) -> Self {
        Self(cells.into_iter().map(Into::into).collect())
    }
}

impl Hash for LiveSet {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.points().hash(state);
    }
}

impl From<&LiveSet> for CellSet {
    fn from(cells: &LiveSet) -> Self {
        cells.unordered().collect()
    }
}

impl TryFrom<&CellSet> for LiveSet {
    type Error = OutOfRange;

    /// Lists every cell, so look at [`CellSet::population`] first if it may be vast.
    fn try_from(cells: &CellSet) -> Result<Self, OutOfRange> {
        Ok(cells.points()?.collect())
    }
}

impl fmt::Debug for LiveSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.points().iter().map(|cell| (cell.x, cell.y))).finish()
    }
}
