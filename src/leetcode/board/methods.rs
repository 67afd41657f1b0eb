//! The methods themselves. Each is given a board already known to be rectangular and of 0s and 1s.

use super::matrix::walls;
use super::{Fate, Method, Verdict};
use crate::bounded;
use crate::cells::LiveSet;
use crate::geometry::Point;
use crate::pattern::rule::Rule;

const DIES: i32 = -1;
const IS_BORN: i32 = 2;

pub(super) fn first_pass(board: &mut [Vec<i32>], method: Method, mut observe: impl FnMut(Verdict)) {
    let mut judge = |board: &[Vec<i32>], place, was_live| {
        let verdict = verdict(board, place, was_live);
        observe(verdict);
        verdict.fate
    };
    match method {
        Method::Sparse => through_adapter(board),
        Method::Copy => {
            let copy = board.to_vec();
            for (r, c) in places(board) {
                board[r][c] = judge(&copy, (r, c), |value| value == 1).lives().into();
            }
        }
        Method::Markers => {
            for (r, c) in places(board) {
                match judge(board, (r, c), |value| value.abs() == 1) {
                    Fate::Underpopulation | Fate::Overpopulation => board[r][c] = DIES,
                    Fate::Reproduction => board[r][c] = IS_BORN,
                    Fate::Survival | Fate::StaysDead => {}
                }
            }
        }
        Method::TwoBit => {
            for (r, c) in places(board) {
                if judge(board, (r, c), |value| value & 1 == 1).lives() {
                    board[r][c] |= 2;
                }
            }
        }
    }
}

pub(super) fn second_pass(board: &mut [Vec<i32>], method: Method) {
    let values = board.iter_mut().flatten();
    match method {
        Method::Markers => values.for_each(|value| *value = (*value > 0).into()),
        Method::TwoBit => values.for_each(|value| *value >>= 1),
        Method::Sparse | Method::Copy => {}
    }
}

pub(super) fn places(board: &[Vec<i32>]) -> impl Iterator<Item = (usize, usize)> + use<> {
    let columns = board.first().map_or(0, Vec::len);
    (0..board.len()).flat_map(move |row| (0..columns).map(move |column| (row, column)))
}

pub(super) fn verdict(
    board: &[Vec<i32>],
    (row, column): (usize, usize),
    was_live: fn(i32) -> bool,
) -> Verdict {
    let near = |at: usize, len: usize| at.saturating_sub(1)..(at + 2).min(len);
    let block =
        board[near(row, board.len())].iter().flat_map(|values| &values[near(column, values.len())]);
    let is_live = was_live(board[row][column]);
    let neighbours = block.filter(|&&value| was_live(value)).count() - usize::from(is_live);
    Verdict { row, column, neighbours, fate: Fate::of(is_live, neighbours) }
}

fn through_adapter(board: &mut [Vec<i32>]) {
    let point = |(row, column): (usize, usize)| Point::new(column as i64, row as i64);
    let grid = walls(board);
    let live: LiveSet = places(board).filter(|&(r, c)| board[r][c] == 1).map(point).collect();
    let next = bounded::step(&live, &Rule::LIFE, &grid);
    for (r, c) in places(board) {
        board[r][c] = next.contains(point((r, c))).into();
    }
}
