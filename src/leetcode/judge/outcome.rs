//! The judge's finding, in words and in JSON.

use std::fmt;

use serde::Serialize;

use super::Board;
use super::answer::{Answer, Reply, expected};
use crate::leetcode::board::marking::{beside_expected, write_mistake};
use crate::leetcode::board::{Marking, Mistake, size};
use crate::text::{counted, json, sanitize};

/// Whether a solution is right. `Display` gives what `life-sparse judge` prints.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub(super) boards: usize,
    pub(super) failure: Option<Failure>,
}

#[derive(Clone, Debug)]
pub(super) struct Failure {
    pub(super) board: Board,
    pub(super) reply: Reply,
    pub(super) mistake: Option<Mistake>,
}

impl Outcome {
    /// Whether every answer was right.
    pub fn passed(&self) -> bool {
        self.failure.is_none()
    }

    /// How many boards were tried, up to and including the first that failed.
    pub fn boards(&self) -> usize {
        self.boards
    }

    /// The smallest board that was found to fail.
    pub fn board(&self) -> Option<&[Vec<i32>]> {
        self.failure.as_ref().map(|failure| failure.board.as_slice())
    }

    /// The solution's answer to that board, if it gave a matrix of integers.
    pub fn answer(&self) -> Option<&[Vec<i32>]> {
        match &self.failure.as_ref()?.reply.answer {
            Answer::Board(answer) => Some(answer),
            _ => None,
        }
    }

    /// The classic mistake that its answers fit, if any.
    pub fn mistake(&self) -> Option<Mistake> {
        self.failure.as_ref()?.mistake
    }

    /// The outcome as one line of JSON.
    pub fn to_json(&self) -> String {
        #[derive(Serialize)]
        struct Summary<'a> {
            passed: bool,
            boards: usize,
            #[serde(flatten)]
            failure: Option<Details<'a>>,
        }
        #[derive(Serialize)]
        struct Details<'a> {
            board: &'a Board,
            expected: Board,
            got: Option<&'a [Vec<i32>]>,
            failure: &'static str,
            mistake: Option<&'static str>,
            printed: String,
        }
        let failure = self.failure.as_ref().map(|Failure { board, reply, mistake }| Details {
            board,
            expected: expected(board),
            got: self.answer(),
            failure: match reply.answer {
                Answer::Board(_) | Answer::Malformed(_) => "wrong answer",
                Answer::Crash(_) => "crash",
                Answer::Hang(_) => "hang",
            },
            mistake: mistake.map(Mistake::name),
            printed: reply.printed.join("\n"),
        });
        json::line(&Summary { passed: self.passed(), boards: self.boards, failure })
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.failure {
            Some(failure) => failure.fmt(f),
            None => writeln!(f, "passed: right on all {}", counted(self.boards as u64, "board")),
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { board, reply, mistake } = self;
        let boards = beside_expected(board, &expected(board));
        match &reply.answer {
            Answer::Board(answer) => {
                let marking = Marking::new(board, answer).map_err(|_| fmt::Error)?;
                write!(f, "wrong answer: {}", marking.blaming(None))?;
            }
            Answer::Malformed(why) => write!(f, "wrong answer: {}\n\n{boards}", sanitize(why))?,
            Answer::Crash(how) => write!(f, "crash: {how}\n\n{boards}")?,
            Answer::Hang(limit) => {
                write!(f, "hang: no answer within the time limit of {limit:?}\n\n{boards}")?
            }
        }
        if !reply.printed.is_empty() {
            writeln!(f, "\nIt printed:")?;
        }
        for line in &reply.printed {
            writeln!(f, "  {}", sanitize(&line.replace('\t', "    ")))?;
        }
        mistake.map_or(Ok(()), |mistake| write_mistake(f, mistake))?;
        let (rows, columns) = size(board);
        writeln!(
            f,
            "\nThe smallest board found to fail is this {rows}x{columns}: {}",
            json::line(board)
        )
    }
}
