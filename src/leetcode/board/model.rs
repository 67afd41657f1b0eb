//! A way of stepping a board that may be wrong in its rule, its neighbours, its edges or its order.

use super::{Fate, Method, methods, size};
use crate::pattern::rule::{BinaryRule, CENTRE, PLACES};

type Board = [Vec<i32>];

/// Rows down, and columns right.
pub(crate) type Offset = (i64, i64);

/// How a cell's next state follows from the cells round it.
#[derive(Clone, PartialEq)]
pub(crate) enum Law {
    /// Any rule on the 3x3 neighbourhood.
    Table(BinaryRule),
    /// Life's thresholds, on the sum of these cells. The cell's own state is read at `own`.
    Sum { cells: Vec<Offset>, own: Offset },
}

/// What a cell finds at one side of the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Edge {
    /// Dead cells lie beyond it, which is right.
    #[default]
    Dead,
    /// The opposite side lies beyond it.
    Wraps,
    /// The end of the row above, or the start of the row below, lies beyond it.
    JoinsRows,
    /// A copy of the outermost line lies beyond it.
    Repeats,
    /// Live cells lie beyond it.
    Live,
    /// The outermost line is not counted.
    Uncounted,
    /// The outermost line is left as it was.
    Unchanged,
    /// The outermost line is left dead.
    Cleared,
}

/// When the changes to cells become visible to their neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Order {
    /// At the end, which is right.
    #[default]
    AllAtOnce,
    AlongRows,
    DownColumns,
    AfterEachRow,
}

/// What a neighbour whose change is visible adds to a count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Weights {
    pub(crate) died: i32,
    pub(crate) born: i32,
    pub(crate) survived: i32,
}

impl Weights {
    pub(crate) const OLD_STATE: Self = Self { died: 1, born: 0, survived: 1 };
    pub(crate) const NEW_STATE: Self = Self { died: 0, born: 1, survived: 1 };
}

#[derive(Clone, PartialEq)]
pub(crate) struct Model {
    pub(crate) law: Law,
    /// Top, bottom, left and right.
    pub(crate) edges: [Edge; 4],
    pub(crate) order: Order,
    pub(crate) weights: Weights,
}

impl Law {
    pub(crate) fn neighbours() -> Vec<Offset> {
        let offsets = PLACES.into_iter().map(|((dx, dy), _)| (dy, dx));
        offsets.filter(|&offset| offset != (0, 0)).collect()
    }

    pub(crate) fn neighbours_and_itself() -> Vec<Offset> {
        [Self::neighbours(), vec![(0, 0)]].concat()
    }

    pub(crate) fn summing(cells: Vec<Offset>) -> Self {
        Self::Sum { cells, own: (0, 0) }
    }
}

pub(crate) fn lives(is_live: bool, count: i32) -> bool {
    Fate::of(is_live, usize::try_from(count).unwrap_or(0)).lives()
}

impl Model {
    /// The right way.
    pub(crate) fn life() -> Self {
        Self::of(Law::summing(Law::neighbours()))
    }

    pub(crate) fn of(law: Law) -> Self {
        Self {
            law,
            edges: Default::default(),
            order: Order::AllAtOnce,
            weights: Weights::OLD_STATE,
        }
    }

    /// Whether it gives this answer, leaving out the cells within `margin` of a side.
    pub(crate) fn gives(&self, board: &Board, answer: &Board, margin: usize) -> bool {
        let (rows, columns) = size(board);
        let inside = |length: usize| margin..length.saturating_sub(margin);
        has_same_shape(board, answer)
            && inside(rows).all(|row| {
                inside(columns).all(|column| {
                    answer[row][column] == self.next(board, answer, (row as i64, column as i64))
                })
            })
    }

    /// `answer` supplies the new states of the cells that came earlier.
    fn next(&self, board: &Board, answer: &Board, cell: Offset) -> i32 {
        let old = value(board, cell);
        if self.is_on(Edge::Cleared, board, cell) {
            return 0;
        } else if self.is_on(Edge::Unchanged, board, cell) {
            return old;
        }
        let read = |(dy, dx): Offset| self.read(board, answer, cell, (cell.0 + dy, cell.1 + dx));
        let is_live = match &self.law {
            Law::Table(rule) => {
                let is_set = |&&((dx, dy), bit): &&(Offset, u16)| {
                    if bit == CENTRE { old == 1 } else { read((dy, dx)) == 1 }
                };
                rule.lives(PLACES.iter().filter(is_set).map(|(_, bit)| bit).sum())
            }
            Law::Sum { cells, own } => {
                let own = value(board, (cell.0 + own.0, cell.1 + own.1));
                lives(own == 1, cells.iter().copied().map(read).sum())
            }
        };
        is_live.into()
    }

    /// What the place `at` adds to the count of `cell`.
    fn read(&self, board: &Board, answer: &Board, cell: Offset, at: Offset) -> i32 {
        let (rows, columns) = size(board);
        let (rows, columns) = (rows as i64, columns as i64);
        let [top, bottom, left, right] = self.edges;
        let (mut row, mut column) = at;
        if !(0..columns).contains(&column) {
            match if column < 0 { left } else { right } {
                Edge::Wraps => column = column.rem_euclid(columns),
                Edge::Repeats => column = column.clamp(0, columns - 1),
                Edge::Live => return 1,
                Edge::JoinsRows => {
                    row += column.div_euclid(columns);
                    column = column.rem_euclid(columns);
                }
                _ => {}
            }
        }
        if !(0..rows).contains(&row) {
            match if row < 0 { top } else { bottom } {
                Edge::Wraps => row = row.rem_euclid(rows),
                Edge::Repeats => row = row.clamp(0, rows - 1),
                Edge::Live => return 1,
                _ => {}
            }
        }
        let at = (row, column);
        let is_visible = match self.order {
            Order::AllAtOnce => false,
            Order::AlongRows => at < cell,
            Order::DownColumns => (column, row) < (cell.1, cell.0),
            Order::AfterEachRow => row < cell.0,
        };
        match (value(board, at), value(answer, at)) {
            _ if self.is_on(Edge::Uncounted, board, at) => 0,
            (1, 0) if is_visible => self.weights.died,
            (0, 1) if is_visible => self.weights.born,
            (1, 1) if is_visible => self.weights.survived,
            (old, _) => old,
        }
    }

    fn is_on(&self, kind: Edge, board: &Board, cell: Offset) -> bool {
        self.edges.iter().zip(sides_of(board, cell)).any(|(&edge, is_on)| is_on && edge == kind)
    }
}

/// Whether a cell is in the top row, the bottom row, the left column and the right column.
pub(crate) fn sides_of(board: &Board, (row, column): Offset) -> [bool; 4] {
    let (rows, columns) = size(board);
    [row == 0, row == rows as i64 - 1, column == 0, column == columns as i64 - 1]
}

pub(crate) fn cells(board: &Board) -> impl Iterator<Item = Offset> + use<> {
    methods::places(board).map(|(row, column)| (row as i64, column as i64))
}

/// 0 outside the board.
pub(crate) fn value(board: &Board, (row, column): Offset) -> i32 {
    let inside = || board.get(usize::try_from(row).ok()?)?.get(usize::try_from(column).ok()?);
    inside().copied().unwrap_or(0)
}

pub(crate) fn has_same_shape(board: &Board, other: &Board) -> bool {
    board.iter().map(Vec::len).eq(other.iter().map(Vec::len))
}

/// A board of the same size, with a value for each cell.
pub(crate) fn mapped(board: &Board, mut value_at: impl FnMut(Offset) -> i32) -> Vec<Vec<i32>> {
    let (rows, columns) = size(board);
    let row =
        |row: usize| (0..columns).map(|column| value_at((row as i64, column as i64))).collect();
    (0..rows).map(row).collect()
}

pub(crate) fn live_neighbours(board: &Board, (row, column): Offset) -> i32 {
    let block = PLACES.iter().map(|((dx, dy), _)| value(board, (row + dy, column + dx)));
    block.sum::<i32>() - value(board, (row, column))
}

/// The next generation of a board that is known to be valid.
pub(crate) fn next_generation(board: &Board) -> Vec<Vec<i32>> {
    let mut next = board.to_vec();
    methods::first_pass(&mut next, Method::Copy, |_| {});
    next
}

pub(crate) fn transposed(board: &Board) -> Vec<Vec<i32>> {
    (0..size(board).1).map(|column| board.iter().map(|row| row[column]).collect()).collect()
}
