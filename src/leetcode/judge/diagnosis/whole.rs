//! Slips that act on the whole board. Each is acted out, and compared with the answers.

use super::words::LINES;
use super::{Board, Case, Cause, Evidence, cases};
use crate::leetcode::board::model::{
    Offset, live_neighbours, lives, mapped, next_generation, sides_of, transposed, value,
};
use crate::leetcode::board::{Mistake, size};
use crate::text::listed;

type Step = Box<dyn Fn(&Board) -> Board>;

pub(super) fn cause(cases: &[Case]) -> Option<Cause> {
    let unchanged = Cause { mistake: Mistake::ReturnsNewBoard, details: Vec::new() };
    let mut slips: Vec<(Step, Cause)> = vec![(Box::new(Board::clone), unchanged)];
    slips.extend(aliased_rows());
    slips.extend(carried_counts());
    slips.extend(partial_updates());
    slips.extend(extra_passes());
    first_that_fits(slips, cases)
}

/// Swapped indexes can crash on any board that is not square, so only squares are acted out.
pub(super) fn transposition(evidence: &Evidence) -> Option<Cause> {
    let is_square = |board: &Board| size(board).0 == size(board).1;
    let squares: Vec<_> =
        cases(evidence).into_iter().filter(|(board, _)| is_square(board)).collect();
    if squares.len() < evidence.iter().filter(|(board, _)| is_square(board)).count() {
        return None;
    }
    let counting = |count: fn(&Board, Offset) -> i32| -> Step {
        Box::new(move |board| with_counts(board, |cell| count(board, cell)))
    };
    let slips: [(Step, &str); 2] = [
        (
            Box::new(|board| transposed(&next_generation(board))),
            "On a square board, its answer is the right one with rows and columns swapped.",
        ),
        (
            counting(|board, (row, column)| live_neighbours(board, (column, row))),
            "It counts the neighbours of board[column][row].",
        ),
    ];
    let causes = slips.map(|(step, how)| (step, Cause::new(Mistake::SwapsRowsAndColumns, how)));
    first_that_fits(causes.into(), &squares)
}

fn first_that_fits(slips: Vec<(Step, Cause)>, cases: &[Case]) -> Option<Cause> {
    let fits = |step: &Step| cases.iter().all(|(board, answer)| step(board) == **answer);
    slips.into_iter().find(|(step, _)| fits(step)).map(|(_, cause)| cause)
}

/// Life's thresholds, on counts that may be wrong.
fn with_counts(board: &Board, mut count: impl FnMut(Offset) -> i32) -> Board {
    mapped(board, |cell| lives(value(board, cell) == 1, count(cell)).into())
}

fn last_row(board: &Board) -> i64 {
    board.len() as i64 - 1
}

fn aliased_rows() -> Vec<(Step, Cause)> {
    let of_result = |board: &Board| {
        let next = next_generation(board);
        mapped(board, |(_, column)| value(&next, (last_row(board), column)))
    };
    let of_live_results = |board: &Board| {
        let next = next_generation(board);
        mapped(board, |(_, column)| next.iter().map(|row| row[column as usize]).max().unwrap_or(0))
    };
    let of_counts = |board: &Board| {
        with_counts(board, |(_, column)| live_neighbours(board, (last_row(board), column)))
    };
    let of_summed_counts = |board: &Board| {
        let rows = 0..=last_row(board);
        with_counts(board, |(_, column)| {
            rows.clone().map(|row| live_neighbours(board, (row, column))).sum()
        })
    };
    let mut slips: Vec<(Step, &str)> = vec![
        (Box::new(of_result), "Every row of its answer is what the last row should be."),
        (Box::new(of_live_results), "Every row of its answer has the live cells of all the rows."),
        (Box::new(of_counts), "Every row is given the last row's counts."),
        (Box::new(of_summed_counts), "Every row is given the sum of all the rows' counts."),
    ];
    for is_padded in [false, true] {
        for own in [OwnState::FromCopy, OwnState::FromBoard, OwnState::OnlyChanges] {
            let step = move |board: &Board| from_aliased_copy(board, is_padded, own);
            slips.push((
                Box::new(step),
                "It counts from a copy in which every row is the last row.",
            ));
        }
    }
    slips.into_iter().map(|(step, how)| (step, Cause::new(Mistake::AliasedRows, how))).collect()
}

/// Where a solution that counts from a copy takes a cell's own state from.
#[derive(Clone, Copy)]
enum OwnState {
    FromCopy,
    FromBoard,
    /// From the copy, and the board is written only where that state changes.
    OnlyChanges,
}

fn from_aliased_copy(board: &Board, is_padded: bool, own: OwnState) -> Board {
    let padding = usize::from(is_padded);
    let copy = vec![board[board.len() - 1].clone(); board.len() + 2 * padding];
    mapped(board, |cell| {
        let in_copy = (cell.0 + padding as i64, cell.1);
        let copied = value(&copy, in_copy);
        let next = |state: i32| i32::from(lives(state == 1, live_neighbours(&copy, in_copy)));
        match own {
            OwnState::FromBoard => next(value(board, cell)),
            OwnState::OnlyChanges if next(copied) == copied => value(board, cell),
            _ => next(copied),
        }
    })
}

fn carried_counts() -> [(Step, Cause); 2] {
    [
        (true, "Its count goes on growing along each row."),
        (false, "Its count goes on growing over the whole board."),
    ]
    .map(|(resets_each_row, how)| {
        let step = move |board: &Board| {
            let mut count = 0;
            with_counts(board, |cell| {
                if resets_each_row && cell.1 == 0 {
                    count = 0;
                }
                count += live_neighbours(board, cell);
                count
            })
        };
        (Box::new(step) as Step, Cause::new(Mistake::CountNotReset, how))
    })
}

/// A second pass that counts again sees what the first has changed.
fn extra_passes() -> [(Step, Cause); 3] {
    // Changes the cells that were in `state` at first, by their counts in `now`.
    fn pass(board: &Board, now: &Board, state: i32) -> Board {
        mapped(board, |cell| {
            let is_changed = value(board, cell) == state;
            if is_changed {
                lives(state == 1, live_neighbours(now, cell)).into()
            } else {
                value(now, cell)
            }
        })
    }
    let early = |how| Cause::new(Mistake::InPlace, how);
    [
        (
            Box::new(|board| pass(board, &pass(board, board, 1), 0)),
            early("It removes the cells that die, and only then counts for births."),
        ),
        (
            Box::new(|board| pass(board, &pass(board, board, 0), 1)),
            early("It adds the cells that are born, and only then counts for deaths."),
        ),
        (
            Box::new(|board| next_generation(&next_generation(board))),
            Cause::new(Mistake::WrongRule, "It advances the board by two generations, not one."),
        ),
    ]
}

/// A `return` inside a loop, or an update outside one, reaches only one line or corner.
fn partial_updates() -> Vec<(Step, Cause)> {
    let regions: [&[usize]; 6] = [&[0], &[1], &[2], &[3], &[0, 2], &[1, 3]];
    let mut slips = Vec::new();
    for sides in regions {
        for (keeps_rest, rest) in [(true, "as it was"), (false, "dead")] {
            let step = move |board: &Board| {
                let next = next_generation(board);
                mapped(board, |cell| {
                    let is_updated = sides.iter().all(|&side| sides_of(board, cell)[side]);
                    if is_updated {
                        value(&next, cell)
                    } else if keeps_rest {
                        value(board, cell)
                    } else {
                        0
                    }
                })
            };
            let lines: Vec<&str> = sides.iter().map(|&side| LINES[side]).collect();
            let cell = if lines.len() > 1 { "the cell in " } else { "" };
            let how = format!(
                "It updates only {cell}{}, and leaves the rest {rest}.",
                listed(&lines, "and")
            );
            slips.push((Box::new(step) as Step, Cause::new(Mistake::SkipsCells, how)));
        }
    }
    slips
}
