//! The classic ways of getting a board wrong. Each is acted out, and compared with the answers.

use std::fmt;

use super::Fate;
use crate::pattern::rule::PLACES;

/// A classic mistake in a solution to LeetCode 289.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mistake {
    /// Cells are changed while their neighbours still need the old values.
    InPlace,
    /// Neighbours are found across an edge.
    Wrapping,
    /// A cell is counted among its own neighbours.
    CountsItself,
    /// A row is used as a column, or the number of one as the number of the other.
    SwapsRowsAndColumns,
    /// Values other than 0 and 1 remain.
    MarkersLeftIn,
    /// The board that was passed in is not changed.
    ReturnsNewBoard,
}

type Board = [Vec<i32>];

/// A way of stepping a board wrongly.
#[derive(Clone, Copy)]
enum Model {
    /// Which changes show too early, and whether the walk goes down the columns.
    Early {
        births: bool,
        deaths: bool,
        by_columns: bool,
    },
    /// Which edges wrap, as bits: top, bottom, left and right.
    Wraps(u8),
    /// The rows are joined end to end, as in a flat array.
    Flattened,
    Itself,
    Transposed,
    TransposedCounts,
    Unchanged,
}

impl Mistake {
    /// The mistake that gives each of these answers to its board, if just one does.
    pub(crate) fn behind(cases: &[(&Board, &Board)]) -> Option<Self> {
        let mut values = cases.iter().flat_map(|(_, answer)| answer.iter().flatten());
        if values.any(|value| !matches!(value, 0 | 1)) {
            return Some(Self::MarkersLeftIn);
        }
        let fits = |model: &Model| cases.iter().all(|(board, answer)| model.step(board) == *answer);
        if fits(&Model::Unchanged) {
            return Some(Self::ReturnsNewBoard);
        }
        let mut fitting = Model::all().filter(fits).map(Model::mistake);
        let first = fitting.next()?;
        fitting.all(|other| other == first).then_some(first)
    }

    /// A short name, such as `wrapping round an edge`.
    pub fn name(self) -> &'static str {
        match self {
            Self::InPlace => "updating in place without markers",
            Self::Wrapping => "wrapping round an edge",
            Self::CountsItself => "counting the cell itself",
            Self::SwapsRowsAndColumns => "swapping rows and columns",
            Self::MarkersLeftIn => "markers left in",
            Self::ReturnsNewBoard => "returning a new board",
        }
    }

    /// What to do about it.
    pub fn advice(self) -> &'static str {
        match self {
            Self::InPlace => {
                "Later cells see earlier cells' new values. Count from a copy, or keep the old value readable."
            }
            Self::Wrapping => {
                "What lies outside is dead. Check both ends of each index; -1 can mean the last."
            }
            Self::CountsItself => "A cell has eight neighbours. Skip the offset (0, 0).",
            Self::SwapsRowsAndColumns => {
                "It is board[row][column], with len(board) rows and len(board[0]) columns."
            }
            Self::MarkersLeftIn => "A second pass must turn every value back into 0 or 1.",
            Self::ReturnsNewBoard => {
                "The board that was passed in is unchanged. Write the result into its rows."
            }
        }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Model {
    fn all() -> impl Iterator<Item = Self> {
        let early = [(true, true), (true, false), (false, true)].into_iter().flat_map(|seen| {
            [false, true].map(|by_columns| Self::Early {
                births: seen.0,
                deaths: seen.1,
                by_columns,
            })
        });
        let others = [
            Self::Flattened,
            Self::Itself,
            Self::Transposed,
            Self::TransposedCounts,
            Self::Unchanged,
        ];
        early.chain((1..16).map(Self::Wraps)).chain(others)
    }

    fn mistake(self) -> Mistake {
        match self {
            Self::Early { .. } => Mistake::InPlace,
            Self::Wraps(_) | Self::Flattened => Mistake::Wrapping,
            Self::Itself => Mistake::CountsItself,
            Self::Transposed | Self::TransposedCounts => Mistake::SwapsRowsAndColumns,
            Self::Unchanged => Mistake::ReturnsNewBoard,
        }
    }

    fn step(self, board: &Board) -> Vec<Vec<i32>> {
        if matches!(self, Self::Unchanged) {
            return board.to_vec();
        }
        let (rows, columns) = super::size(board);
        let mut order: Vec<_> = super::methods::places(board).collect();
        if matches!(self, Self::Early { by_columns: true, .. }) {
            order.sort_by_key(|&(row, column)| (column, row));
        }
        let mut seen = board.to_vec();
        let mut next = board.to_vec();
        for (row, column) in order {
            let lives = Fate::of(board[row][column] == 1, self.count(&seen, row, column)).lives();
            next[row][column] = lives.into();
            if let Self::Early { births, deaths, .. } = self
                && (if lives { births } else { deaths })
            {
                seen[row][column] = lives.into();
            }
        }
        match self {
            Self::Transposed => {
                (0..columns).map(|c| (0..rows).map(|r| next[r][c]).collect()).collect()
            }
            _ => next,
        }
    }

    /// The live neighbours of a cell, as this model counts them.
    fn count(self, board: &Board, row: usize, column: usize) -> usize {
        let (rows, columns) = super::size(board);
        let is_counted =
            |&(dx, dy): &(i64, i64)| (dx, dy) != (0, 0) || matches!(self, Self::Itself);
        let looks_at = |(dx, dy): (i64, i64)| {
            let r = row as i64 + dy;
            let c = column as i64 + dx;
            match self {
                Self::Wraps(edges) => (wrapped(r, rows, edges), wrapped(c, columns, edges >> 2)),
                Self::Flattened => (r + c.div_euclid(columns as i64), c.rem_euclid(columns as i64)),
                Self::TransposedCounts => (c, r),
                _ => (r, c),
            }
        };
        let value = |(r, c): (i64, i64)| {
            board.get(usize::try_from(r).ok()?)?.get(usize::try_from(c).ok()?).copied()
        };
        let offsets = PLACES.into_iter().map(|(offset, _)| offset).filter(is_counted);
        offsets.map(looks_at).filter(|&place| value(place) == Some(1)).count()
    }
}

/// Bit 0 of `ends` says whether the start wraps, and bit 1 whether the end does.
fn wrapped(index: i64, length: usize, ends: u8) -> i64 {
    let wraps = if index < 0 { ends & 1 != 0 } else { ends & 2 != 0 };
    if wraps { index.rem_euclid(length as i64) } else { index }
}
