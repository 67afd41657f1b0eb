//! Where a piece goes, which way round, and in which phase.

use std::fmt;
use std::str::FromStr;

use crate::cells::{CellSet, States};
use crate::geometry::{Coordinate, Count, ParseCountError, ParseSymmetryError, Symmetry};
use crate::pattern::Pattern;
use crate::simulation::{Options, SimulationError};

/// Advance, turn, and then put the top left corner of the bounding box at (`x`, `y`).
///
/// It parses from, and prints as, `X,Y[,TURN][,+GENS]`.
///
/// ```
/// use life_sparse::build::Placement;
/// use life_sparse::{Bounds, Options};
///
/// let placement: Placement = "7,-2,r180,+1".parse()?;
/// let cells = placement.cells(&"3o!".parse()?, &Options::default())?;
/// assert_eq!(cells.bounds(), Some(Bounds::new(7, -2, 1, 3)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Placement {
    /// The leftmost column.
    pub x: Coordinate,
    /// The top row.
    pub y: Coordinate,
    /// The rotation or reflection.
    pub turn: Symmetry,
    /// The generations to advance by first.
    pub generations: Count,
}

/// Why a string is not a [`Placement`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParsePlacementError {
    /// It does not have the right parts.
    #[error("expected X,Y[,TURN][,+GENS], such as 33,19 or 10,-4,r90,+2")]
    Malformed,
    /// The turn has no such name.
    #[error("bad turn: {0}, or generations after a plus sign")]
    Turn(#[from] ParseSymmetryError),
    /// The generations are not a count.
    #[error("bad generations: {0}")]
    Generations(#[from] ParseCountError),
}

impl Placement {
    /// At (`x`, `y`), as it is.
    pub fn at(x: impl Into<Coordinate>, y: impl Into<Coordinate>) -> Self {
        Self { x: x.into(), y: y.into(), ..Self::default() }
    }

    /// Takes the turn and the generations from a text of the form `[TURN][,+GENS]`.
    pub fn with_turn_and_phase(mut self, text: &str) -> Result<Self, ParsePlacementError> {
        let mut parts = text.split_terminator(',').map(str::trim).peekable();
        if let Some(turn) = parts.next_if(|part| !part.starts_with('+')) {
            self.turn = turn.parse()?;
        }
        if let Some(generations) = parts.next_if(|part| part.starts_with('+')) {
            self.generations = Count::parse_generations(&generations[1..])?;
        }
        match parts.next() {
            None => Ok(self),
            Some(_) => Err(ParsePlacementError::Malformed),
        }
    }

    /// A pattern's cells, so placed.
    pub fn cells(&self, pattern: &Pattern, options: &Options) -> Result<CellSet, SimulationError> {
        Ok(self.states(pattern, options)?.cells().clone())
    }

    /// A pattern's states, so placed.
    pub fn states(&self, pattern: &Pattern, options: &Options) -> Result<States, SimulationError> {
        let advanced = pattern.advanced(&self.generations, options)?;
        let states = advanced.states();
        let turned =
            if self.turn == Symmetry::Identity { states } else { &states.transformed(self.turn) };
        Ok(turned.placed_at(&self.x, &self.y))
    }
}

impl FromStr for Placement {
    type Err = ParsePlacementError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut parts = text.splitn(3, ',');
        let mut coordinate = || {
            let parsed = parts.next().and_then(|part| part.trim().parse::<Coordinate>().ok());
            parsed.ok_or(ParsePlacementError::Malformed)
        };
        Self::at(coordinate()?, coordinate()?).with_turn_and_phase(parts.next().unwrap_or_default())
    }
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)?;
        if self.turn != Symmetry::Identity {
            write!(f, ",{}", self.turn.name())?;
        }
        if !self.generations.is_zero() {
            write!(f, ",+{}", self.generations)?;
        }
        Ok(())
    }
}
