//! Sets of cells: the quadtree that the layers exchange, its form with states, and the plain hash set.

mod algebra;
mod bitmap;
mod builder;
mod clip;
mod density;
mod fingerprint;
mod live_set;
mod long_runs;
mod nearby;
mod population;
mod quadtree;
mod scan;
mod states;
mod strips;
mod tree;
mod window;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::geometry::{BigPoint, Bounds, Coordinate, Count, Point};

pub(crate) use bitmap::Bitmap;
pub use bitmap::BitmapTooLarge;
pub use builder::CellSetBuilder;
pub(crate) use density::{Densities, DensityGrid};
pub use fingerprint::Fingerprint;
pub(crate) use fingerprint::{Fingerprints, TermSum};
pub use live_set::LiveSet;
pub(crate) use population::Populations;
pub(crate) use quadtree::{
    LEAF_LEVEL, LOWEST_BRANCH, Quadtree, Root, leaf_within, set_bits, sole_subsquare, subsquare,
};
pub(crate) use scan::Run;
pub use states::States;
pub(crate) use states::{StatesBuilder, blocks};
pub(crate) use tree::{EMPTY, Forest, NodeId, Tree};

/// An immutable set of live cells anywhere on the plane, cheap to clone.
///
/// Equal regions are stored once, so a set of 10^17 cells can be counted, compared and moved.
/// `==` means the same cells in the same places.
///
/// ```
/// use life_sparse::{CellSet, Point};
///
/// let blinker: CellSet = (0..3).map(|x| Point::new(x, 0)).collect();
/// assert_eq!(blinker.population(), 3);
/// assert!(blinker.translated(10, -4).contains(Point::new(12, -4)));
/// ```
#[derive(Clone)]
pub struct CellSet {
    tree: Arc<Tree>,
    /// The top left cell of the tree's square, as `[x, y]`. Moving the set changes only this.
    origin: BigPoint,
}

/// Some cells lie too far out to be addressed by a [`Point`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("some cells lie beyond the range of 64-bit coordinates")]
#[non_exhaustive]
pub struct OutOfRange;

impl CellSet {
    /// Whether no cell is live.
    pub fn is_empty(&self) -> bool {
        self.tree.root == EMPTY
    }

    /// The number of live cells.
    pub fn population(&self) -> Count {
        self.tree.population.get_or_init(|| self.tree.count_cells()).clone()
    }

    /// The smallest rectangle around the live cells, if there are any.
    pub fn bounds(&self) -> Option<Bounds> {
        let root = self.root();
        let measure = || root.extent(self.tree()).unwrap_or_default();
        (!self.is_empty()).then(|| root.bounds_of(self.tree.extent.get_or_init(measure)))
    }

    /// A hash of the shape, wherever it lies.
    ///
    /// ```
    /// let cells = life_sparse::CellSet::from_bitmap([[1, 0, 1]]);
    /// assert_eq!(cells.translated(7, -3).fingerprint(), cells.fingerprint());
    /// ```
    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprints::default().of(self.tree(), &self.root())
    }

    /// A hash of the cells as they lie from a corner.
    fn fingerprint_from(&self, corner: &BigPoint) -> Fingerprint {
        let local = [0, 1].map(|axis| &corner[axis] - &self.origin[axis]);
        Fingerprints::default().sum(self.tree(), &self.root()).fingerprint(&local)
    }

    pub(crate) fn bounds_of_all<const N: usize>(sets: [&CellSet; N]) -> Option<Bounds> {
        sets.into_iter().filter_map(CellSet::bounds).reduce(|a, b| a.hull(&b))
    }

    /// The cells inside a rectangle.
    pub fn clipped(&self, rectangle: &Bounds) -> CellSet {
        match self.bounds() {
            Some(bounds) if !rectangle.covers(&bounds) => self.root().clip(self.tree(), rectangle),
            _ => self.clone(),
        }
    }

    /// Whether one cell is live.
    pub fn contains(&self, cell: Point) -> bool {
        let local = [cell.x - &self.origin[0], cell.y - &self.origin[1]];
        let leaf = self.tree.node_at(LEAF_LEVEL, &local);
        let [x, y] = local.map(|at| (0..3).map(|bit| u64::from(at.bit(bit)) << bit).sum::<u64>());
        self.tree.leaf(leaf) >> (8 * y + x) & 1 == 1
    }

    /// The live cells in reading order.
    pub fn points(&self) -> Result<impl Iterator<Item = Point> + '_, OutOfRange> {
        Ok(self.runs()?.flat_map(Run::points))
    }

    /// The same cells moved `dx` to the right and `dy` down.
    pub fn translated(&self, dx: impl Into<Coordinate>, dy: impl Into<Coordinate>) -> CellSet {
        let [x, y] = &self.origin;
        Self { tree: self.tree.clone(), origin: [x + dx.into().0, y + dy.into().0] }
    }

    /// The same shape with the top left corner of its bounding box at (`x`, `y`).
    pub fn placed_at(&self, x: impl Into<Coordinate>, y: impl Into<Coordinate>) -> CellSet {
        match self.bounds() {
            Some(bounds) => self.translated(&x.into() - &bounds.x, &y.into() - &bounds.y),
            None => self.clone(),
        }
    }

    /// How many different squares it has, on a grid that depends on its cells alone.
    pub(crate) fn distinct_squares(&self) -> usize {
        let Some(bounds) = self.bounds() else { return 0 };
        let level = self.tree.level + 1;
        let mut forest = Forest::new();
        let root = forest.window(self, &bounds.first(), level);
        forest.finish(root, level, bounds.first()).tree.len()
    }

    pub(crate) fn shifted(&self, [dx, dy]: BigPoint) -> CellSet {
        self.translated(Coordinate(dx), Coordinate(dy))
    }

    pub(crate) fn tree(&self) -> &Tree {
        &self.tree
    }

    pub(crate) fn root(&self) -> Root<NodeId> {
        Root { id: self.tree.root, level: self.tree.level, origin: self.origin.clone() }
    }

    pub(crate) fn origin(&self) -> &BigPoint {
        &self.origin
    }
}

impl Default for CellSet {
    fn default() -> Self {
        Forest::new().finish(EMPTY, LEAF_LEVEL, Default::default())
    }
}

impl PartialEq for CellSet {
    fn eq(&self, other: &Self) -> bool {
        if self.bounds() != other.bounds() || self.population() != other.population() {
            return false;
        }
        let mut forest = Forest::new();
        let [ours, theirs] = [self, other].map(|s| forest.window(s, &self.origin, self.tree.level));
        ours == theirs
    }
}

impl Eq for CellSet {}

/// Equal sets hash alike, however they were built.
///
/// ```
/// use std::collections::HashSet;
///
/// use life_sparse::CellSet;
///
/// let cell: CellSet = [(1, 0)].into_iter().collect();
/// let seen = HashSet::from([cell.translated(-1, 0), cell, CellSet::from_bitmap([[1]])]);
/// assert_eq!(seen.len(), 2);
/// ```
impl Hash for CellSet {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.bounds(), self.fingerprint()).hash(state);
    }
}

impl<P: Into<Point>> FromIterator<P> for CellSet {
    fn from_iter<I: IntoIterator<Item = P>>(cells: I) -> Self {
        let mut builder = CellSetBuilder::new();
        builder.extend(cells);
        builder.finish()
    }
}

impl fmt::Debug for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MAX_LISTED: u64 = 200;
        match self.points() {
            Ok(points) if self.population() <= MAX_LISTED.into() => {
                f.debug_set().entries(points.map(|cell| (cell.x, cell.y))).finish()
            }
            _ => write!(f, "{{{} cells in {:?}}}", self.population(), self.bounds()),
        }
    }
}
