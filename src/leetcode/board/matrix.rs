//! Patterns to boards, and back.

use super::{BoardError, check};
use crate::cells::CellSet;
use crate::geometry::Bounds;
use crate::pattern::Pattern;
use crate::pattern::rule::Rule;
use crate::pattern::topology::Topology;

/// Why a pattern cannot be a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotABoard {
    /// It has this rule.
    #[error("a board follows Life, not {0}")]
    OtherRule(Rule),
    /// It is on this grid.
    #[error("a board has walls all round, and this is a {0}")]
    OtherGrid(Topology),
    /// It would have more cells than this.
    #[error("too large for a board: the limit is {0} cells")]
    TooLarge(u64),
}

/// A pattern as a board of at most `most_cells`: its grid; or, on the plane, its bounding box with
/// room all round for births.
///
/// ```
/// use life_sparse::board;
///
/// let board = board::from_pattern(&"2o!".parse()?, 625)?;
/// assert_eq!(board, [[0, 0, 0, 0], [0, 1, 1, 0], [0, 0, 0, 0]]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn from_pattern(pattern: &Pattern, most_cells: u64) -> Result<Vec<Vec<i32>>, NotABoard> {
    let cells = pattern.cells();
    let grid = pattern.topology();
    check_universe(pattern)?;
    let padded = || cells.bounds().map(|bounds| bounds.padded(1));
    let frame = grid.rectangle().or_else(padded).unwrap_or(Bounds::new(0, 0, 0, 0));
    let [columns, rows] =
        [&frame.width, &frame.height].map(|side| side.to_u64().unwrap_or(u64::MAX));
    if rows.saturating_mul(columns.max(1)) > most_cells {
        return Err(NotABoard::TooLarge(most_cells));
    }
    let mut values = cells.to_bitmap(&frame).map_err(|_| NotABoard::TooLarge(1 << 30))?.into_iter();
    Ok((0..rows).map(|_| values.by_ref().take(columns as usize).map(i32::from).collect()).collect())
}

pub(super) fn check_universe(pattern: &Pattern) -> Result<(), NotABoard> {
    let rule = pattern.rule().clone();
    let grid = *pattern.topology();
    if rule != Rule::LIFE {
        return Err(NotABoard::OtherRule(rule));
    }
    if grid.is_plane() || grid.is_board() { Ok(()) } else { Err(NotABoard::OtherGrid(grid)) }
}

/// A board as a pattern with walls.
///
/// ```
/// let pattern = life_sparse::board::to_pattern(&[vec![0, 1], vec![1, 0]])?;
/// assert_eq!(pattern, "[[0,1],[1,0]]".parse()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn to_pattern(board: &[Vec<i32>]) -> Result<Pattern, BoardError> {
    check(board)?;
    let rows = board.iter().map(|row| row.iter().map(|&value| value as u8).collect::<Vec<_>>());
    Ok(Pattern::new(CellSet::from_bitmap(rows)).with_topology(walls(board)))
}

pub(super) fn walls(board: &[Vec<i32>]) -> Topology {
    let side = |len: usize| u32::try_from(len).unwrap_or(u32::MAX);
    Topology::walled(side(board.len()), side(board.first().map_or(0, Vec::len)))
}
