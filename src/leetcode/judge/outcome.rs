//! The judge's finding, in words and in JSON.

use std::fmt;

use serde::Serialize;

use super::Board;
use super::answer::{Answer, Reply};
use super::diagnosis::Cause;
use crate::leetcode::board::marking::{beside_expected, write_mistake};
use crate::leetcode::board::model::next_generation;
use crate::leetcode::board::{Marking, Mistake, size};
use crate::pattern::rule::Rule;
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
    pub(super) cause: Option<Cause>,
    pub(super) acts_as: Option<Rule>,
    /// Whether smaller boards were tried.
    pub(super) is_smallest: bool,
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

    /// The kind of mistake that accounts for all its answers, if there is one.
    pub fn mistake(&self) -> Option<Mistake> {
        Some(self.failure.as_ref()?.cause.as_ref()?.mistake)
    }

    /// The form that the mistake takes in this solution, in sentences.
    pub fn details(&self) -> &[String] {
        let cause = self.failure.as_ref().and_then(|failure| failure.cause.as_ref());
        cause.map_or(&[], |cause| &cause.details)
    }

    /// The rule that it really runs away from the edges, if there is one and it is not Life.
    pub fn acts_as(&self) -> Option<Rule> {
        self.failure.as_ref()?.acts_as.clone()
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
            details: &'a [String],
            acts_as: Option<String>,
            printed: String,
        }
        let failure = self.failure.as_ref().map(|Failure { board, reply, .. }| Details {
            board,
            expected: next_generation(board),
            got: self.answer(),
            failure: match reply.answer {
                Answer::Board(_) | Answer::NotIntegers(_) | Answer::Twice => "wrong answer",
                Answer::Crash(_) => "crash",
                Answer::Hang(_) => "hang",
            },
            mistake: self.mistake().map(Mistake::name),
            details: self.details(),
            acts_as: self.acts_as().map(|rule| rule.to_string()),
            printed: reply.printed.join("\n"),
        });
        json::line(&Summary { passed: self.passed(), boards: self.boards, failure })
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.failure {
            Some(failure) => failure.fmt(f),
            None if self.boards == 1 => writeln!(f, "passed: right on this board"),
            None => writeln!(f, "passed: right on all {}", counted(self.boards as u64, "board")),
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { board, reply, cause, .. } = self;
        let boards = beside_expected(board, &next_generation(board));
        match &reply.answer {
            Answer::Board(answer) => {
                let marking = Marking::new(board, answer).map_err(|_| fmt::Error)?;
                write!(f, "wrong answer: {}", marking.blaming(None))?;
            }
            Answer::NotIntegers(start) => {
                let start = sanitize(start);
                write!(
                    f,
                    "wrong answer: the answer is not a board of integers: {start}\n\n{boards}"
                )?;
            }
            Answer::Twice => {
                let help = "print boards for debugging to standard error";
                write!(f, "wrong answer: it printed a second board; {help}\n\n{boards}")?;
            }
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
        if let Some(cause) = cause {
            write_mistake(f, cause.mistake, &cause.details)?;
        } else if let Some(rule) = self.acts_as.as_ref() {
            writeln!(
                f,
                "\nAway from the edges it acts as {rule}, but that is not all that is wrong."
            )?;
        }
        let (rows, columns) = size(board);
        let which =
            if self.is_smallest { "smallest board found to fail" } else { "board that fails" };
        writeln!(f, "\nThe {which} is this {rows}x{columns}: {}", json::line(board))
    }
}
