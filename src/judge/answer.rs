//! What a solution does with a board.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use nom::character::complete::{char, i32, space0};
use nom::combinator::all_consuming;
use nom::multi::separated_list0;
use nom::sequence::delimited;
use nom::{IResult, Parser};

use super::{Board, JudgeError};
use crate::board::{self, Method};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Answer {
    Board(Board),
    /// Something else, and what is wrong with it.
    Malformed(String),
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
        match all_consuming(list(list(i32))).parse(line.trim()) {
            Ok((_, board)) => Self::Board(board),
            Err(_) => {
                let start: String = line.chars().take(60).collect();
                Self::Malformed(format!("the answer is not a board of integers: {start}"))
            }
        }
    }

    pub(super) fn is_right_for(&self, board: &Board) -> bool {
        matches!(self, Self::Board(answer) if *answer == expected(board))
    }

    /// Whether the solution can take no further board without being started again.
    pub(super) fn is_halt(&self) -> bool {
        matches!(self, Self::Crash(_) | Self::Hang(_))
    }
}

fn list<'a, T>(
    mut item: impl FnMut(&'a str) -> IResult<&'a str, T>,
) -> impl FnMut(&'a str) -> IResult<&'a str, Vec<T>> {
    move |text| {
        let items = separated_list0(char(','), delimited(space0, &mut item, space0));
        delimited(char('['), items, char(']')).parse(text)
    }
}

pub(super) fn expected(board: &Board) -> Board {
    let mut next = board.clone();
    // The judge's own boards are all rectangles of 0s and 1s.
    board::step(&mut next, Method::Copy).map_or_else(|_| Vec::new(), |()| next)
}

/// Says whether a reply is the last that is wanted.
pub(super) type Until = fn(&Board, &Answer) -> bool;

pub(super) trait Solution {
    /// The replies to these boards in order, up to the first that `until` picks out or that is a halt.
    fn replies(&mut self, boards: &[Board], until: Until) -> Result<Vec<Reply>, JudgeError>;

    /// The first of the boards that it gets wrong, by its index.
    fn first_failure(&mut self, boards: &[Board]) -> Result<Option<(usize, Reply)>, JudgeError> {
        let replies = self.replies(boards, |board, answer| !answer.is_right_for(board))?;
        let last = replies.into_iter().enumerate().next_back();
        Ok(last.filter(|(index, reply)| !reply.answer.is_right_for(&boards[*index])))
    }
}

/// A solution in this process.
pub(super) struct Function<F>(pub(super) F);

impl<F: FnMut(&mut Board)> Solution for Function<F> {
    fn replies(&mut self, boards: &[Board], until: Until) -> Result<Vec<Reply>, JudgeError> {
        let mut replies = Vec::new();
        for board in boards {
            let mut changed = board.clone();
            let answer = match catch_unwind(AssertUnwindSafe(|| self.0(&mut changed))) {
                Ok(()) => Answer::Board(changed),
                Err(_) => Answer::Crash("it panicked".into()),
            };
            let is_last = answer.is_halt() || until(board, &answer);
            replies.push(Reply { answer, printed: Vec::new() });
            if is_last {
                break;
            }
        }
        Ok(replies)
    }
}
