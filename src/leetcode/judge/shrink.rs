//! Making a board that fails as small as it will go.

use super::answer::{Answer, Reply, Solution, Until};
use super::{Board, JudgeError};
use crate::leetcode::board::size;

/// Each hang costs the whole time limit.
const MAX_HANGS: usize = 3;
/// Every smaller board has been tried already.
const EXHAUSTED: [(usize, usize); 2] = [(3, 4), (4, 3)];

/// Takes rows, columns and live cells from a failing board until none can go.
pub(super) fn shrink(
    solution: &mut impl Solution,
    mut board: Board,
    mut reply: Reply,
    fails: Until,
) -> Result<(Board, Reply), JudgeError> {
    let (rows, columns) = size(&board);
    if EXHAUSTED.iter().any(|&most| rows <= most.0 && columns <= most.1) {
        return Ok((board, reply));
    }
    let mut hangs = 0;
    while hangs < MAX_HANGS {
        let mut smaller = smaller_than(&board);
        let Some((index, failed)) = solution.first(&smaller, fails)? else { break };
        hangs += usize::from(matches!(failed.answer, Answer::Hang(_)));
        board = smaller.swap_remove(index);
        reply = failed;
    }
    Ok((board, reply))
}

/// The boards that are one cut smaller, the largest cuts first.
fn smaller_than(board: &Board) -> Vec<Board> {
    let (rows, columns) = size(board);
    let without_rows = spans(rows)
        .filter(|span| span.len() < rows)
        .map(|span| [&board[..span.start], &board[span.end..]].concat());
    let without_columns = spans(columns).filter(|span| span.len() < columns).map(|span| {
        board.iter().map(|row| [&row[..span.start], &row[span.end..]].concat()).collect()
    });
    let places = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
    let live: Vec<_> = places.filter(|&(row, column)| board[row][column] == 1).collect();
    let without_cells = spans(live.len()).map(|span| {
        let mut emptier = board.clone();
        live[span].iter().for_each(|&(row, column)| emptier[row][column] = 0);
        emptier
    });
    without_rows.chain(without_columns).chain(without_cells).collect()
}

/// The whole of `0..length`, then its halves, its quarters and so on, down to single places.
fn spans(length: usize) -> impl Iterator<Item = std::ops::Range<usize>> {
    let halved = |&width: &usize| (width > 1).then(|| width.div_ceil(2));
    std::iter::successors((length > 0).then_some(length), halved).flat_map(move |width| {
        (0..length).step_by(width).map(move |start| start..length.min(start + width))
    })
}
