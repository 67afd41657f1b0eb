//! How two sets of cells differ.

mod alignment;
mod comparison;

use crate::cells::CellSet;
use crate::geometry::{Bounds, Coordinate, Count, Symmetry};

pub use alignment::Alignment;
pub use comparison::{Comparison, Report, Side};

/// The difference between two sets of cells, worked out on their trees.
///
/// ```
/// use life_sparse::analysis::{Diff, Relation};
/// use life_sparse::format;
///
/// let glider = format::read("bo$2bo$3o!")?.pattern;
/// let diff = Diff::new(glider.cells(), &glider.cells().translated(3, 0));
/// assert_eq!(diff.relation(), Relation::Moved(3.into(), 0.into()));
/// assert_eq!(diff.born().population(), 5);
/// # Ok::<(), format::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Diff {
    before: CellSet,
    after: CellSet,
    born: CellSet,
    died: CellSet,
}

/// What the second set of a [`Diff`] is to the first.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Relation {
    /// The same cells in the same places.
    Identical,
    /// The same shape, moved this far right and down.
    Moved(Coordinate, Coordinate),
    /// The same shape, rotated or reflected, and perhaps moved.
    Turned(Symmetry),
    /// Another shape.
    Different,
}

impl Diff {
    /// Compares two sets.
    pub fn new(before: &CellSet, after: &CellSet) -> Self {
        let [born, died] = before.combine(after, [|old, new| new & !old, |old, new| old & !new]);
        Self { before: before.clone(), after: after.clone(), born, died }
    }

    /// The first set.
    pub fn before(&self) -> &CellSet {
        &self.before
    }

    /// The second set.
    pub fn after(&self) -> &CellSet {
        &self.after
    }

    /// The cells that are live only in the second set.
    pub fn born(&self) -> &CellSet {
        &self.born
    }

    /// The cells that are live only in the first set.
    pub fn died(&self) -> &CellSet {
        &self.died
    }

    /// Whether the second set is the first, moved or turned.
    pub fn relation(&self) -> Relation {
        if self.born.is_empty() && self.died.is_empty() {
            return Relation::Identical;
        }
        let (Some(old), Some(new)) = (self.before.bounds(), self.after.bounds()) else {
            return Relation::Different;
        };
        if self.born.population() != self.died.population() {
            return Relation::Different;
        }
        let matches = |&symmetry: &Symmetry| {
            let size = if symmetry.steps().0 {
                (&old.height, &old.width)
            } else {
                (&old.width, &old.height)
            };
            size == (&new.width, &new.height)
                && self.before.transformed(symmetry).placed_at(&new.x, &new.y) == self.after
        };
        match Symmetry::ALL.into_iter().find(matches) {
            Some(Symmetry::Identity) => Relation::Moved(&new.x - &old.x, &new.y - &old.y),
            Some(symmetry) => Relation::Turned(symmetry),
            None => Relation::Different,
        }
    }

    /// Rectangles of at most `width` by `height`, from the top down, that each fit tightly round
    /// some of the changes and together cover them all.
    pub fn regions(&self, width: u32, height: u32) -> impl Iterator<Item = Bounds> + use<> {
        let [width, height] = [width, height].map(|side| Count::from(u64::from(side.max(1))));
        let mut left = self.born.union(&self.died);
        std::iter::from_fn(move || {
            let band = left.clipped(&Bounds { height: height.clone(), ..left.bounds()? });
            let region = band.clipped(&Bounds { width: width.clone(), ..band.bounds()? });
            left = left.difference(&region);
            region.bounds()
        })
    }
}
