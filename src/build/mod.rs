//! Making patterns out of others: turning, moving and cropping one, and combining several.
//!
//! All of it works on the tree, so size and distance cost nothing in themselves.
//!
//! ```
//! use life_sparse::analysis::identify;
//! use life_sparse::build::{Combiner, Piece};
//! use life_sparse::bundled;
//!
//! let [gun, eater] = ["gosper-glider-gun", "eater"].map(|name| bundled::find(name).unwrap());
//! let pieces = [Piece::new(gun.pattern()), Piece::new(eater.pattern()).placed("33,19".parse()?)];
//! let built = Combiner::default().combine(&pieces)?;
//! assert_eq!(identify(&built.pattern, 1000).kind(), "settles");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod combine;
mod credit;
mod placement;
mod transform;

use std::fmt;

use crate::cells::CellSet;
use crate::geometry::{Count, Symmetry};
use crate::pattern::Pattern;
use crate::topology::Topology;
use crate::words::counted;

pub use combine::{CombineError, Combiner, Operation, Piece};
pub use placement::{ParsePlacementError, Placement};
pub use transform::{Transform, as_board};

/// A pattern that has been made, and what its maker should be told.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Built {
    /// The pattern.
    pub pattern: Pattern,
    /// What may not have been meant.
    pub warnings: Vec<Warning>,
}

/// Something that may not have been meant.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// The piece with this index has this many live cells in common with those before it.
    Overlap(usize, Count),
    /// This many live cells fell outside this grid.
    Clipped(Count, Topology),
    /// The rule does not have this symmetry, so what was turned will evolve differently.
    Asymmetric(Symmetry),
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Overlap(index, cells) => {
                let cells = counted(cells, "live cell");
                write!(f, "piece {} overlaps what comes before it in {cells}", index + 1)
            }
            Self::Clipped(cells, grid) => {
                write!(f, "clipped {} outside the {grid}", counted(cells, "live cell"))
            }
            Self::Asymmetric(turn) => {
                write!(f, "under this rule, a pattern evolves differently once it is {turn}")
            }
        }
    }
}

impl Built {
    /// `setting` with other cells, and a further warning if some are off its grid.
    fn new(setting: Pattern, cells: CellSet, mut warnings: Vec<Warning>) -> Self {
        let pattern = setting.with_cells(cells.clone());
        let lost = cells.population().saturating_sub(&pattern.cells().population());
        if !lost.is_zero() {
            warnings.push(Warning::Clipped(lost, *pattern.topology()));
        }
        Self { pattern, warnings }
    }
}
