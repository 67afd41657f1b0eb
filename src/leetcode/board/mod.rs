//! LeetCode 289: one generation of Life on an m x n matrix of 0s and 1s, in place.
//!
//! All cells change at once. Edges do not wrap, and what lies outside is dead.
//!
//! ```
//! use life_sparse::board::{self, Method};
//!
//! let mut board = vec![vec![1, 1], vec![1, 0]];
//! board::step(&mut board, Method::TwoBit)?;
//! assert_eq!(board, [[1, 1], [1, 1]]);
//! # Ok::<(), board::BoardError>(())
//! ```

pub(crate) mod marking;
mod matrix;
mod methods;
mod mistake;
pub(crate) mod model;
mod walkthrough;

use std::fmt;

pub use marking::{Marking, parse_answer};
pub use matrix::{NotABoard, from_pattern, to_pattern};
pub use mistake::Mistake;
pub use walkthrough::Walkthrough;

/// A way of updating a board. They all give the same result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Through the [`bounded`](crate::bounded) adapter. Extra space follows the live cells.
    Sparse,
    /// Reads neighbours from a copy of the board. O(mn) extra space.
    Copy,
    /// Marks deaths as -1 and births as 2, then normalises. O(1) extra space.
    Markers,
    /// Keeps the next state in bit 1, then shifts it down. O(1) extra space.
    #[default]
    TwoBit,
}

/// Why a matrix is not a board. Rows and columns count from 0.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum BoardError {
    /// A row is not as long as the first.
    #[error("row {row} has length {found}, but row 0 has length {expected}")]
    Ragged { row: usize, found: usize, expected: usize },
    /// A value is neither 0 nor 1.
    #[error("the value at row {row}, column {column} is {value}, but must be 0 or 1")]
    NotABit { row: usize, column: usize, value: i32 },
}

/// Which of Life's rules applies to a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fate {
    /// A live cell with fewer than two live neighbours dies.
    Underpopulation,
    /// A live cell with two or three lives on.
    Survival,
    /// A live cell with more than three dies.
    Overpopulation,
    /// A dead cell with exactly three comes alive.
    Reproduction,
    /// Any other dead cell stays dead.
    StaysDead,
}

impl Fate {
    fn of(is_live: bool, neighbours: usize) -> Self {
        match (is_live, neighbours) {
            (true, ..2) => Self::Underpopulation,
            (true, 2 | 3) => Self::Survival,
            (true, _) => Self::Overpopulation,
            (false, 3) => Self::Reproduction,
            (false, _) => Self::StaysDead,
        }
    }

    /// Whether the cell is live in the next generation.
    pub fn lives(self) -> bool {
        matches!(self, Self::Survival | Self::Reproduction)
    }
}

impl fmt::Display for Fate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Underpopulation => "underpopulation",
            Self::Survival => "survival",
            Self::Overpopulation => "overpopulation",
            Self::Reproduction => "reproduction",
            Self::StaysDead => "stays dead",
        })
    }
}

/// What a method decided about one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// The cell's row.
    pub row: usize,
    /// The cell's column.
    pub column: usize,
    /// How many of its neighbours are live.
    pub neighbours: usize,
    /// The rule that applies.
    pub fate: Fate,
}

/// One step, as a method took it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// Every cell's verdict, row by row. Empty for [`Method::Sparse`], which skips most cells.
    pub verdicts: Vec<Verdict>,
    /// The board between the two passes, for the methods that make two.
    pub between: Option<Vec<Vec<i32>>>,
    /// The next generation.
    pub after: Vec<Vec<i32>>,
}

/// Updates a board to its next generation. On an error the board is untouched.
pub fn step(board: &mut [Vec<i32>], method: Method) -> Result<(), BoardError> {
    check(board)?;
    methods::first_pass(board, method, |_| {});
    methods::second_pass(board, method);
    Ok(())
}

/// Steps a copy of the board as [`step`] would, recording what happens.
pub fn explain(board: &[Vec<i32>], method: Method) -> Result<Explanation, BoardError> {
    check(board)?;
    let mut after = board.to_vec();
    let mut verdicts = Vec::new();
    methods::first_pass(&mut after, method, |verdict| verdicts.push(verdict));
    let between = matches!(method, Method::Markers | Method::TwoBit).then(|| after.clone());
    methods::second_pass(&mut after, method);
    Ok(Explanation { verdicts, between, after })
}

/// Rows, and columns.
pub(crate) fn size(board: &[Vec<i32>]) -> (usize, usize) {
    (board.len(), board.first().map_or(0, Vec::len))
}

pub(crate) fn check(board: &[Vec<i32>]) -> Result<(), BoardError> {
    for (row, values) in board.iter().enumerate() {
        if values.len() != board[0].len() {
            return Err(BoardError::Ragged { row, found: values.len(), expected: board[0].len() });
        }
        if let Some(column) = values.iter().position(|value| !matches!(value, 0 | 1)) {
            return Err(BoardError::NotABit { row, column, value: values[column] });
        }
    }
    Ok(())
}
