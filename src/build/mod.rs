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
mod setup;
mod transform;

use std::fmt;

use crate::cells::States;
use crate::geometry::{Count, Symmetry};
use crate::pattern::Pattern;
use crate::pattern::rule::Rule;
use crate::pattern::topology::Topology;
use crate::text::counted;

pub use combine::{CombineError, Combiner, Operation, Piece};
pub use placement::{ParsePlacementError, Placement};
pub use setup::Setup;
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
    /// The piece with this index is the first to share live cells with those before it, and all the
    /// pieces share this many.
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
                write!(f, "the pieces overlap in {cells}, starting with piece {}", index + 1)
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

/// Why cells cannot be put on a grid, or under a rule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// This many live cells would be lost outside this grid.
    #[error("{} would be lost outside the {}", counted(.0, "live cell"), .1)]
    Outside(Count, Topology),
    /// Turned so, this grid would be one that has no name.
    #[error("a {0} cannot be {1}: its edges would be joined in a way that no grid has")]
    Unturnable(Topology, Symmetry),
    /// Cells in this state would be lost under this rule.
    #[error("some cells are in state {0}, which {1} does not have")]
    NoSuchState(u8, Rule),
    /// A rule of this range cannot run on this grid.
    #[error("a range of {0} needs walls or an unshifted torus, with sides of at least {sides}, and not a {1}", sides = 2 * .0)]
    TooNarrow(u32, Topology),
}

impl Built {
    /// Makes a further change, and keeps the warnings of both.
    fn and_then(
        self,
        change: impl FnOnce(Pattern) -> Result<Built, GridError>,
    ) -> Result<Built, GridError> {
        let Built { pattern, warnings } = change(self.pattern)?;
        Ok(Built { pattern, warnings: [self.warnings, warnings].concat() })
    }
}

/// The cells on a grid, wrapped if it is a torus. None may be lost.
fn onto(grid: &Topology, cells: &States) -> Result<States, GridError> {
    if grid.count_outside(cells.cells()).is_zero() {
        return Ok(cells.clone());
    }
    let wrapped = grid.wrap(cells);
    let lost = grid.count_outside(wrapped.cells());
    if lost.is_zero() { Ok(wrapped) } else { Err(GridError::Outside(lost, *grid)) }
}

/// A pattern under another rule. Only the marks of History and Super may be lost.
fn under(rule: &Rule, pattern: &Pattern) -> Result<Pattern, GridError> {
    let highest = pattern.states().highest();
    let drops_only_marks = rule.states() == 2 && pattern.rule().has_marks();
    if usize::from(highest) >= rule.states() && !drops_only_marks {
        return Err(GridError::NoSuchState(highest, rule.clone()));
    }
    Ok(pattern.clone().with_rule(rule.clone()))
}

fn check_grid(rule: &Rule, grid: &Topology) -> Result<(), GridError> {
    if rule.allows(grid) { Ok(()) } else { Err(GridError::TooNarrow(rule.range(), *grid)) }
}
