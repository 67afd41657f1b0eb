//! Finding a solution's smallest failure, and its cause.

use super::answer::{Answer, Solution, Until, is_wrong};
use super::outcome::{Failure, Outcome};
use super::shrink::shrink;
use super::{Board, JudgeError, boards};
use crate::leetcode::board::Mistake;

pub(super) fn examine(
    solution: &mut impl Solution,
    boards: &[Board],
) -> Result<Outcome, JudgeError> {
    let Some((index, reply)) = solution.first(boards, is_wrong)? else {
        return Ok(Outcome { boards: boards.len(), failure: None });
    };
    let (mut board, mut reply) = shrink(solution, boards[index].clone(), reply, is_wrong)?;
    let mistake = match reply.answer {
        Answer::Board(_) | Answer::Crash(_) => diagnose(solution)?,
        Answer::Malformed(_) | Answer::Hang(_) => None,
    };
    // The board that is shown must show the mistake that is named.
    let shows_markers: Until = |_, answer| answer.has_markers();
    if mistake == Some(Mistake::MarkersLeftIn)
        && !reply.answer.has_markers()
        && let Some((index, marked)) = solution.first(boards, shows_markers)?
    {
        (board, reply) = shrink(solution, boards[index].clone(), marked, shows_markers)?;
    }
    Ok(Outcome { boards: index + 1, failure: Some(Failure { board, reply, mistake }) })
}

/// Squares come first, since swapped sizes cannot crash on them.
fn diagnose(solution: &mut impl Solution) -> Result<Option<Mistake>, JudgeError> {
    let squares = boards::probes((0..24).map(|index| (3 + index / 3, 3 + index / 3)));
    let replies = solution.replies(&squares, |_, _| false)?;
    let cases = || squares.iter().zip(replies.iter().map(|reply| &reply.answer));
    if cases().all(|(board, answer)| answer.is_right_for(board)) {
        return Ok(fails_unless_square(solution)?.then_some(Mistake::SwapsRowsAndColumns));
    }
    let answered: Option<Vec<_>> = cases()
        .map(|(board, answer)| match answer {
            Answer::Board(answer) => Some((board.as_slice(), answer.as_slice())),
            _ => None,
        })
        .collect();
    Ok(answered.and_then(|cases| Mistake::behind(&cases)))
}

/// Whether it fails on most wide boards, or on most tall ones.
fn fails_unless_square(solution: &mut impl Solution) -> Result<bool, JudgeError> {
    let wide = [(3, 6), (4, 7), (4, 9), (5, 10)];
    for sizes in [wide, wide.map(|(rows, columns)| (columns, rows))] {
        let mut failures = 0;
        for board in boards::probes(sizes) {
            failures += usize::from(solution.first(&[board], is_wrong)?.is_some());
        }
        if failures >= 3 {
            return Ok(true);
        }
    }
    Ok(false)
}
