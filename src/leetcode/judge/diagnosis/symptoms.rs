//! What all of a solution's failures have in common, where no model gives its answers.

use std::collections::{BTreeMap, BTreeSet};

use super::words::LINES;
use super::{Board, Case, Cause, Evidence, cases};
use crate::leetcode::board::model::{cells, has_same_shape, next_generation, sides_of, value};
use crate::leetcode::board::{Mistake, size};
use crate::leetcode::judge::answer::{Answer, Reply};
use crate::text::listed;

/// How each language's runtime says that an index is out of range, in lower case.
const OUT_OF_RANGE: [&str; 7] = [
    "out of range",
    "out of bounds",
    "outofrange",
    "buffer-overflow",
    "buffer-underflow",
    "< this->size()",
    "properties of undefined",
];
/// A failure that starts only at a larger side than this points to a fixed size.
const SMALL_SIDE: usize = 4;

pub(in crate::leetcode::judge) fn cause(evidence: &Evidence) -> Option<Cause> {
    let failures: Vec<_> =
        evidence.iter().filter(|(board, reply)| !reply.answer.is_right_for(board)).collect();
    let cases = cases(evidence);
    let all_answer = cases.len() == evidence.len();
    let of_answers = || markers(&cases).or_else(|| resizing(&cases)).or_else(|| at_edges(&cases));
    of_sizes(evidence, &failures)
        .or_else(|| all_answer.then(of_answers).flatten())
        .or_else(|| of_replies(&failures))
}

/// The failures are all on boards of some shape, and most of the busy boards of that shape fail.
fn of_sizes(evidence: &Evidence, failures: &[&(Board, Reply)]) -> Option<Cause> {
    let sizes = || failures.iter().map(|(board, _)| size(board));
    let fails_only = |is_such: &dyn Fn((usize, usize)) -> bool| sizes().all(is_such);
    let only =
        |boards: &str| Some(Cause::new(Mistake::BoardSize, format!("It fails only {boards}.")));
    let min_rows = sizes().map(|(rows, _)| rows).min()?;
    let min_columns = sizes().map(|(_, columns)| columns).min()?;
    let min_side = sizes().map(|(rows, columns)| rows.max(columns)).min()?;
    let largest_fails = || {
        let largest =
            evidence.iter().max_by_key(|(board, _)| (board.len() * board[0].len(), is_busy(board)));
        largest.is_some_and(|(board, reply)| !reply.answer.is_right_for(board))
    };
    if fails_only(&|size| size == (1, 1)) {
        only("on a board of one cell")
    } else if fails_only(&|(rows, _)| rows == 1) {
        only("on a board of one row")
    } else if fails_only(&|(_, columns)| columns == 1) {
        only("on a board of one column")
    } else if fails_only(&|(rows, columns)| rows.min(columns) == 1) {
        only("on a board of one row or one column")
    } else if fails_only(&|(rows, columns)| rows.min(columns) <= 2) {
        only("on a board with fewer than three rows or columns")
    } else if fails_only(&|(rows, columns)| rows != columns) {
        unless_square(evidence)
    } else if min_side <= SMALL_SIDE || !largest_fails() {
        None
    } else if min_rows == min_side {
        only(&format!("when the board has {min_rows} rows or more"))
    } else if min_columns == min_side {
        only(&format!("when the board has {min_columns} columns or more"))
    } else {
        only(&format!("when the board has {min_side} or more rows or columns"))
    }
}

fn is_busy(board: &Board) -> bool {
    let (rows, columns) = size(board);
    let live = board.iter().flatten().sum::<i32>() as usize;
    (3..=6).contains(&(10 * live / (rows * columns)))
}

fn unless_square(evidence: &Evidence) -> Option<Cause> {
    let mut cause = Cause::new(Mistake::SwapsRowsAndColumns, "It is right on every square board.");
    let mut fails_mostly = false;
    for (is_tall, when) in [(true, "rows outnumber columns"), (false, "columns outnumber rows")] {
        let is_such = |board: &Board| {
            let (rows, columns) = size(board);
            rows != columns && (rows > columns) == is_tall
        };
        let such = || evidence.iter().filter(|(board, _)| is_such(board));
        let fails = |(board, reply): &&(Board, Reply)| !reply.answer.is_right_for(board);
        let telling = || {
            such().filter(|(board, _)| {
                is_busy(board) && size(board).0.min(size(board).1) > SMALL_SIDE
            })
        };
        fails_mostly |= 2 * telling().filter(fails).count() > telling().count();
        let halts = || such().filter(fails).map(|(_, reply)| reply.answer.is_halt());
        let how = match (halts().any(|halted| halted), halts().any(|halted| !halted)) {
            (false, false) => continue,
            (true, false) => "crashes",
            (false, true) => "answers wrongly",
            (true, true) => "crashes or answers wrongly",
        };
        cause.details.push(format!("It {how} when {when}."));
    }
    if let [right, only] = &mut cause.details[..] {
        *right = only.replace(" when ", " only when ");
        cause.details.pop();
    }
    fails_mostly.then_some(cause)
}

fn markers(cases: &[Case]) -> Option<Cause> {
    // For each old state and right new state, the markers that such cells are left with.
    let mut left = BTreeMap::<(i32, i32), BTreeSet<i32>>::new();
    let mut sides = Vec::new();
    for (board, answer) in cases {
        let next = next_generation(board);
        for cell in cells(board).filter(|&cell| !matches!(value(answer, cell), 0 | 1)) {
            left.entry((value(board, cell), value(&next, cell)))
                .or_default()
                .insert(value(answer, cell));
            sides.push(sides_of(board, cell));
        }
    }
    let details = left.iter().map(|(states, markers)| {
        let cell = match states {
            (1, 1) => "survive",
            (1, _) => "die",
            (_, 1) => "be born",
            _ => "stay dead",
        };
        let some: Vec<i32> = markers.iter().copied().take(4).collect();
        format!("A cell that should {cell} can be left as {}.", listed(&some, "or"))
    });
    let place = lines_holding(&sides).map(|lines| format!("That happens only in {lines}."));
    let cause = Cause { mistake: Mistake::MarkersLeftIn, details: details.chain(place).collect() };
    (!left.is_empty()).then_some(cause)
}

fn resizing(cases: &[Case]) -> Option<Cause> {
    let mut wrong = cases.iter().filter(|(board, answer)| **answer != next_generation(board));
    if !wrong.all(|(board, answer)| !has_same_shape(board, answer)) {
        return None;
    }
    let (board, answer) = cases.iter().find(|(board, answer)| !has_same_shape(board, answer))?;
    let [(rows, columns), (new_rows, new_columns)] = [size(board), size(answer)];
    let detail = format!("A board of {rows}x{columns} is left as {new_rows}x{new_columns}.");
    Some(Cause::new(Mistake::ResizesBoard, detail))
}

fn at_edges(cases: &[Case]) -> Option<Cause> {
    let mut sides = Vec::new();
    for (board, answer) in cases {
        if !has_same_shape(board, answer) {
            return None;
        }
        let next = next_generation(board);
        let wrong = cells(board).filter(|&cell| value(answer, cell) != value(&next, cell));
        sides.extend(wrong.map(|cell| sides_of(board, cell)));
    }
    let is_corner = |&[top, bottom, left, right]: &[bool; 4]| (top || bottom) && (left || right);
    let lines = lines_holding(&sides)?;
    let corners = if sides.iter().all(is_corner) { "the corners of " } else { "" };
    Some(Cause::new(Mistake::Edges, format!("It goes wrong only in {corners}{lines}.")))
}

/// The fewest outer lines that hold some cells, given the sides that each cell is on.
fn lines_holding(cells: &[[bool; 4]]) -> Option<String> {
    let chosen = |set: u32| (0..4).filter(move |side| set >> side & 1 == 1);
    let holds_all = |&set: &u32| cells.iter().all(|sides| chosen(set).any(|side| sides[side]));
    let fewest = (1..16).filter(holds_all).min_by_key(|set| set.count_ones())?;
    Some(listed(&chosen(fewest).map(|side| LINES[side]).collect::<Vec<_>>(), "and"))
}

fn of_replies(failures: &[&(Board, Reply)]) -> Option<Cause> {
    let is_out_of_range = |reply: &Reply| {
        let said = reply.printed.join("\n").to_lowercase();
        matches!(reply.answer, Answer::Crash(_))
            && OUT_OF_RANGE.iter().any(|words| said.contains(words))
    };
    let replies = || failures.iter().map(|(_, reply)| reply);
    let mistake = if replies().all(is_out_of_range) {
        Mistake::OutOfRange
    } else if replies().all(|reply| matches!(reply.answer, Answer::NotIntegers(_))) {
        Mistake::NotIntegers
    } else {
        return None;
    };
    Some(Cause { mistake, details: Vec::new() })
}
