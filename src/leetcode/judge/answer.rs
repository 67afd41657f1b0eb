//! What a solution does with a board.

use std::time::Duration;

use super::{Board, JudgeError};
use crate::leetcode::board;
use crate::leetcode::board::model::next_generation;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Answer {
    Board(Board),
    /// The start of a line that is not a matrix of integers.
    NotIntegers(String),
    /// It printed two boards for one.
    Twice,
    /// The solution ended, in this way.
    Crash(String),
    /// There was no answer in this time.
    Hang(Duration),
}

/// An answer, with the last lines that the solution printed on its way there.
#[derive(Clone, Debug)]
pub(super) struct Reply {
    pub(super) answer: Answer,
    pub(super) printed: Vec<String>,
}

impl Answer {
    pub(super) fn parse(line: &str) -> Self {
        match board::parse_answer(line) {
            Some(board) => Self::Board(board),
            None => Self::NotIntegers(line.chars().take(60).collect()),
        }
    }

    pub(super) fn is_right_for(&self, board: &Board) -> bool {
        matches!(self, Self::Board(answer) if *answer == next_generation(board))
    }

    pub(super) fn has_markers(&self) -> bool {
        matches!(self, Self::Board(rows) if rows.iter().flatten().any(|value| !matches!(value, 0 | 1)))
    }

    /// Whether the solution can take no further board without being started again.
    pub(super) fn is_halt(&self) -> bool {
        matches!(self, Self::Crash(_) | Self::Hang(_))
    }
}

/// Says whether a reply is the last that is wanted.
pub(super) type Until = fn(&Board, &Answer) -> bool;

pub(super) trait Solution {
    /// The replies to these boards in order, up to the first that `until` picks out or that is a halt.
    fn replies(&mut self, boards: &[Board], until: Until) -> Result<Vec<Reply>, JudgeError>;

    /// Has the next board go to a fresh run, and says whether it will.
    fn restart(&mut self) -> bool {
        false
    }

    /// The first of the boards whose answer `is_wanted`, by its index.
    fn first(
        &mut self,
        boards: &[Board],
        is_wanted: Until,
    ) -> Result<Option<(usize, Reply)>, JudgeError> {
        let last = self.replies(boards, is_wanted)?.into_iter().enumerate().next_back();
        Ok(last.filter(|(index, reply)| is_wanted(&boards[*index], &reply.answer)))
    }
}

pub(super) fn is_wrong(board: &Board, answer: &Answer) -> bool {
    !answer.is_right_for(board)
}

/// A solution in this process.
pub(super) struct Function<F>(pub(super) F);

impl<F: FnMut(&Board) -> Answer> Solution for Function<F> {
    fn replies(&mut self, boards: &[Board], until: Until) -> Result<Vec<Reply>, JudgeError> {
        let mut replies = Vec::new();
        for board in boards {
            let answer = self.0(board);
            let is_last = answer.is_halt() || until(board, &answer);
            replies.push(Reply { answer, printed: Vec::new() });
            if is_last {
                break;
            }
        }
        Ok(replies)
    }
}
