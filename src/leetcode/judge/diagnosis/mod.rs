//! Working out why a solution is wrong, from nothing but its answers.
//!
//! `fit` infers the rule, neighbours, order and edges that the solution really has. `whole` tries the
//! slips that are not local to a cell. Either counts only if it gives every answer that was seen.
//! Failing those, `symptoms` says where the failures lie, if they all have something in common.

mod fit;
mod symptoms;
mod whole;
mod words;

use super::Board;
use super::answer::{Answer, Reply};
use crate::leetcode::board::Mistake;

pub(super) use fit::interior_rule;

/// A kind of mistake, and the form that it takes in this solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Cause {
    pub(super) mistake: Mistake,
    /// A sentence each.
    pub(super) details: Vec<String>,
}

impl Cause {
    pub(super) fn new(mistake: Mistake, detail: impl Into<String>) -> Self {
        Self { mistake, details: vec![detail.into()] }
    }
}

/// A board, and the matrix that the solution left.
pub(super) type Case<'a> = (&'a Board, &'a Board);

/// Boards, each with what the solution did. The busiest come first, so a bad guess fails soon.
pub(super) type Evidence = [(Board, Reply)];

pub(super) fn cases(evidence: &Evidence) -> Vec<Case<'_>> {
    let answered = evidence.iter().filter_map(|(board, reply)| match &reply.answer {
        Answer::Board(answer) => Some((board, answer)),
        _ => None,
    });
    answered.collect()
}

/// A cause that gives every one of the answers, cell for cell.
pub(super) fn exact_cause(evidence: &Evidence) -> Option<Cause> {
    let cases = cases(evidence);
    let has_every_answer = cases.len() == evidence.len();
    let of_answers = || whole::cause(&cases).or_else(|| fit::cause(&cases));
    has_every_answer.then(of_answers).flatten().or_else(|| whole::transposition(evidence))
}

pub(super) use symptoms::cause as cause_from_symptoms;
