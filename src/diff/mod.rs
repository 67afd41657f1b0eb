//! How two sets of cells differ.

mod alignment;
mod comparison;

use crate::cells::{CellSet, States};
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
    before: States,
    after: States,
    born: CellSet,
    died: CellSet,
    changed: CellSet,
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
        Self::of_states(&before.clone().into(), &after.clone().into())
    }

    /// Compares two sets of states. A cell is born when it leaves state 0, and dies when it returns.
    pub fn of_states(before: &States, after: &States) -> Self {
        let [born, died] =
            before.cells().combine(after.cells(), [|old, new| new & !old, |old, new| old & !new]);
        let changed = if before.has_higher_states() || after.has_higher_states() {
            &before.differences(after) - &(&born | &died)
        } else {
            CellSet::default()
        };
        Self { before: before.clone(), after: after.clone(), born, died, changed }
    }

    /// Whether any cell on either side is in a state above 1.
    pub(crate) fn has_states(&self) -> bool {
        self.before.has_higher_states() || self.after.has_higher_states()
    }

    /// The first set.
    pub fn before(&self) -> &CellSet {
        self.before.cells()
    }

    /// The second set.
    pub fn after(&self) -> &CellSet {
        self.after.cells()
    }

    /// The cells that are live only in the second set.
    pub fn born(&self) -> &CellSet {
        &self.born
    }

    /// The cells that are live only in the first set.
    pub fn died(&self) -> &CellSet {
        &self.died
    }

    /// The cells that are in both sets, but in different states.
    pub fn changed(&self) -> &CellSet {
        &self.changed
    }

    /// Whether the second set is the first, moved or turned.
    pub fn relation(&self) -> Relation {
        if self.born.is_empty() && self.died.is_empty() && self.changed.is_empty() {
            return Relation::Identical;
        }
        let (Some(old), Some(new)) = (self.before().bounds(), self.after().bounds()) else {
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
        let mut left = self.born.union(&self.died).union(&self.changed);
        std::iter::from_fn(move || {
            let band = left.clipped(&Bounds { height: height.clone(), ..left.bounds()? });
            let region = band.clipped(&Bounds { width: width.clone(), ..band.bounds()? });
            left = left.difference(&region);
            region.bounds()
        })
    }
}
