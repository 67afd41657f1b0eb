//! The eight symmetries of the square.

use std::fmt;
use std::str::FromStr;

use super::Point;

/// A rotation or reflection of the plane that keeps cell (0, 0) in place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// No change.
    #[default]
    Identity,
    /// A quarter turn clockwise.
    Clockwise,
    /// A half turn.
    HalfTurn,
    /// A quarter turn anticlockwise.
    Anticlockwise,
    /// Left and right change places.
    FlipLeftRight,
    /// Top and bottom change places.
    FlipUpDown,
    /// x and y change places.
    FlipDiagonal,
    /// A reflection in the line from bottom left to top right.
    FlipAntidiagonal,
}

impl Symmetry {
    /// All eight, [`Identity`](Self::Identity) first.
    ///
    /// ```
    /// use life_sparse::{CellSet, Symmetry};
    ///
    /// let boat = CellSet::from_bitmap([[1, 1, 0], [1, 0, 1], [0, 1, 0]]);
    /// let keeps_it = |&turn: &Symmetry| boat.transformed(turn).placed_at(0, 0) == boat;
    /// assert_eq!(Symmetry::ALL.into_iter().filter(keeps_it).count(), 2);
    /// ```
    pub const ALL: [Self; 8] = [
        Self::Identity,
        Self::FlipLeftRight,
        Self::FlipUpDown,
        Self::HalfTurn,
        Self::Clockwise,
        Self::Anticlockwise,
        Self::FlipDiagonal,
        Self::FlipAntidiagonal,
    ];

    /// Its name on the command line and in JSON, from which it also parses.
    ///
    /// ```
    /// use life_sparse::Symmetry;
    ///
    /// assert_eq!(Symmetry::Clockwise.name(), "r90");
    /// assert_eq!("flip-x".parse(), Ok(Symmetry::FlipLeftRight));
    /// ```
    pub fn name(self) -> &'static str {
        match self {
            Self::Identity => "none",
            Self::Clockwise => "r90",
            Self::HalfTurn => "r180",
            Self::Anticlockwise => "r270",
            Self::FlipLeftRight => "flip-x",
            Self::FlipUpDown => "flip-y",
            Self::FlipDiagonal => "transpose",
            Self::FlipAntidiagonal => "anti-transpose",
        }
    }

    /// Whether x and y are swapped, and then whether each is negated.
    pub(crate) fn steps(self) -> (bool, [bool; 2]) {
        match self {
            Self::Identity => (false, [false, false]),
            Self::FlipLeftRight => (false, [true, false]),
            Self::FlipUpDown => (false, [false, true]),
            Self::HalfTurn => (false, [true, true]),
            Self::FlipDiagonal => (true, [false, false]),
            Self::Clockwise => (true, [true, false]),
            Self::Anticlockwise => (true, [false, true]),
            Self::FlipAntidiagonal => (true, [true, true]),
        }
    }

    pub(crate) fn apply(self, Point { x, y }: Point) -> Point {
        let (swap, [negate_x, negate_y]) = self.steps();
        let (x, y) = if swap { (y, x) } else { (x, y) };
        Point::new(if negate_x { -x } else { x }, if negate_y { -y } else { y })
    }

    /// Where cell `index` of a row-major square goes when the square is turned in place.
    pub(crate) fn apply_in_square(self, index: usize, side: usize) -> usize {
        let (swap, negate) = self.steps();
        let (x, y) = (index % side, index / side);
        let place = if swap { [y, x] } else { [x, y] };
        let [x, y] = [0, 1].map(|i| if negate[i] { side - 1 - place[i] } else { place[i] });
        y * side + x
    }

    /// The quadrants of a square, when it is turned in place.
    pub(crate) fn apply_to_quadrants<T: Copy>(self, quadrants: [T; 4]) -> [T; 4] {
        let mut turned = quadrants;
        for (index, quadrant) in quadrants.into_iter().enumerate() {
            turned[self.apply_in_square(index, 2)] = quadrant;
        }
        turned
    }
}

/// A string is not the [name](Symmetry::name) of a symmetry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected none, r90, r180, r270, flip-x, flip-y, transpose or anti-transpose")]
#[non_exhaustive]
pub struct ParseSymmetryError;

impl FromStr for Symmetry {
    type Err = ParseSymmetryError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let is_named = |symmetry: &Self| symmetry.name().eq_ignore_ascii_case(name);
        Self::ALL.into_iter().find(is_named).ok_or(ParseSymmetryError)
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Identity => "unchanged",
            Self::Clockwise => "rotated a quarter turn clockwise",
            Self::HalfTurn => "rotated a half turn",
            Self::Anticlockwise => "rotated a quarter turn anticlockwise",
            Self::FlipLeftRight => "reflected left to right",
            Self::FlipUpDown => "reflected top to bottom",
            Self::FlipDiagonal => "reflected in the main diagonal",
            Self::FlipAntidiagonal => "reflected in the antidiagonal",
        })
    }
}
