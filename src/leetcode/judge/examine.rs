//! Finding a solution's smallest failure, and gathering the answers that show its cause.

use super::answer::{Answer, Reply, Solution, Until, is_wrong};
use super::diagnosis::{self, Cause, Evidence};
use super::outcome::{Failure, Outcome};
use super::shrink::shrink;
use super::{Board, JudgeError, boards};
use crate::leetcode::board::model::next_generation;
use crate::leetcode::board::{Marking, Mistake};
use crate::pattern::rule::BinaryRule;

/// Each crash costs a restart, so no more answers are asked for after this many.
const MAX_CRASHES: usize = 24;

/// A failure on one of the user's own boards is shown as it is, and no other board is tried.
pub(super) fn examine(
    solution: &mut impl Solution,
    boards: &[Board],
    are_own: bool,
) -> Result<Outcome, JudgeError> {
    let Some((index, reply)) = solution.first(boards, is_wrong)? else {
        return Ok(Outcome { boards: boards.len(), failure: None });
    };
    let failure = if are_own {
        as_it_is(boards[index].clone(), reply)?
    } else {
        investigate(solution, boards, index, reply)?
    };
    Ok(Outcome { boards: index + 1, failure: Some(failure) })
}

fn as_it_is(board: Board, reply: Reply) -> Result<Failure, JudgeError> {
    let mistake = match &reply.answer {
        Answer::Board(answer) => Marking::new(&board, answer)?.mistake(),
        _ => None,
    };
    let cause = mistake.map(|mistake| Cause { mistake, details: Vec::new() });
    Ok(Failure { board, reply, cause, acts_as: None, is_smallest: false })
}

/// `reply` is the first wrong one, to the board at `index`.
fn investigate(
    solution: &mut impl Solution,
    boards: &[Board],
    index: usize,
    reply: Reply,
) -> Result<Failure, JudgeError> {
    let first = (boards[index].clone(), reply.clone());
    let (mut board, mut reply) = shrink(solution, boards[index].clone(), reply, is_wrong)?;
    let mut evidence = Vec::new();
    let mut cause = None;
    if !matches!(reply.answer, Answer::Hang(_))
        && gather(solution, &boards::probes(), &mut evidence)?
    {
        evidence.extend([first, (board.clone(), reply.clone())]);
        evidence.extend(boards[..index].iter().map(answered_rightly));
        cause = diagnose(solution, &boards[index + 1..], &mut evidence)?;
    }
    // The board that is shown must show the mistake that is named.
    let shows_markers: Until = |_, answer| answer.has_markers();
    if cause.as_ref().is_some_and(|cause| cause.mistake == Mistake::MarkersLeftIn)
        && !reply.answer.has_markers()
        && let Some((index, marked)) = solution.first(boards, shows_markers)?
    {
        (board, reply) = shrink(solution, boards[index].clone(), marked, shows_markers)?;
    }
    let acts_as = diagnosis::interior_rule(&diagnosis::cases(&evidence))
        .filter(|&rule| rule != BinaryRule::LIFE)
        .map(Into::into);
    Ok(Failure { board, reply, cause, acts_as, is_smallest: true })
}

fn answered_rightly(board: &Board) -> (Board, Reply) {
    (board.clone(), Reply { answer: Answer::Board(next_generation(board)), printed: Vec::new() })
}

/// A cause that is suspected must then hold on the `untried` boards too.
fn diagnose(
    solution: &mut impl Solution,
    untried: &[Board],
    evidence: &mut Vec<(Board, Reply)>,
) -> Result<Option<Cause>, JudgeError> {
    if diagnosis::exact_cause(evidence).is_none() {
        if let Some(cause) = inconsistency(solution)? {
            return Ok(Some(cause));
        } else if diagnosis::cause_from_symptoms(evidence).is_none() {
            return Ok(None);
        }
    }
    let ended = gather(solution, untried, evidence)?;
    let cause =
        || diagnosis::exact_cause(evidence).or_else(|| diagnosis::cause_from_symptoms(evidence));
    Ok(ended.then(cause).flatten())
}

/// Adds the replies to some boards, going on after a crash. `false` if the solution hangs.
fn gather(
    solution: &mut impl Solution,
    mut boards: &[Board],
    evidence: &mut Vec<(Board, Reply)>,
) -> Result<bool, JudgeError> {
    let crashes =
        |evidence: &Evidence| evidence.iter().filter(|(_, reply)| reply.answer.is_halt()).count();
    while !boards.is_empty() && crashes(evidence) < MAX_CRASHES {
        let replies = solution.replies(boards, |_, _| false)?;
        if replies.last().is_none_or(|reply| matches!(reply.answer, Answer::Hang(_))) {
            return Ok(false);
        }
        let (tried, rest) = boards.split_at(replies.len());
        evidence.extend(tried.iter().cloned().zip(replies));
        boards = rest;
    }
    Ok(true)
}

/// Gives fresh runs the same boards: twice in one order, and then in the other.
fn inconsistency(solution: &mut impl Solution) -> Result<Option<Cause>, JudgeError> {
    let forwards = boards::busy_squares(8);
    let backwards: Vec<Board> = forwards.iter().rev().cloned().collect();
    let mut is_fresh = true;
    let mut answers = |boards: &[Board]| -> Result<Vec<Answer>, JudgeError> {
        is_fresh &= solution.restart();
        Ok(solution.replies(boards, |_, _| false)?.into_iter().map(|reply| reply.answer).collect())
    };
    let [first, again, reversed] = [answers(&forwards)?, answers(&forwards)?, answers(&backwards)?];
    // A crash cuts a run short, so only the boards that both runs reached are compared.
    let differs_in_reverse = first.iter().enumerate().any(|(index, answer)| {
        reversed.get(forwards.len() - 1 - index).is_some_and(|other| other != answer)
    });
    let is_right_at_first = first.first().is_some_and(|answer| answer.is_right_for(&forwards[0]));
    Ok(if first != again {
        let when = if is_fresh { "in two fresh runs" } else { "when they were given again" };
        Some(Cause::new(
            Mistake::Unrepeatable,
            format!("The same boards got different answers {when}."),
        ))
    } else if differs_in_reverse
        || (is_right_at_first && is_wrong_only_later(solution, &forwards, &first)?)
    {
        Some(Cause::new(
            Mistake::KeepsState,
            "Its answer to a board depends on the boards before it.",
        ))
    } else {
        None
    })
}

/// Whether the last board of a run that was cut short is right when it comes first.
fn is_wrong_only_later(
    solution: &mut impl Solution,
    boards: &[Board],
    answers: &[Answer],
) -> Result<bool, JudgeError> {
    let Some((board, answer)) = boards.iter().zip(answers).next_back() else { return Ok(false) };
    Ok(is_wrong(board, answer)
        && solution.restart()
        && solution.first(std::slice::from_ref(board), is_wrong)?.is_none())
}
