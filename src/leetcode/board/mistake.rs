//! The kinds of mistake that solutions make.

use std::fmt;

use super::model::{Edge, Law, Model, Order, Weights, next_generation, transposed};

/// A kind of mistake in a solution to LeetCode 289.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mistake {
    /// Cells are changed while their neighbours still need the old values.
    InPlace,
    /// A neighbour that has been given a marker is not read as its old state.
    MarkersMisread,
    /// Values other than 0 and 1 remain.
    MarkersLeftIn,
    /// Cells are born or survive on the wrong counts.
    WrongRule,
    /// Some neighbours are missed or counted twice, or other cells are counted.
    WrongNeighbours,
    /// A cell is counted among its own neighbours.
    CountsItself,
    /// One cell's count starts from the last one's.
    CountNotReset,
    /// Neighbours are found across an edge.
    Wrapping,
    /// Something else goes wrong, only at the edges.
    Edges,
    /// Some cells are never given their next state.
    SkipsCells,
    /// A row is used as a column, or the number of one as the number of the other.
    SwapsRowsAndColumns,
    /// Boards of some sizes fail, and no others.
    BoardSize,
    /// An array is indexed outside its bounds.
    OutOfRange,
    /// The rows of some array are all one row.
    AliasedRows,
    /// The board that was passed in is not changed.
    ReturnsNewBoard,
    /// The board is left with other rows or columns than it had.
    ResizesBoard,
    /// The board is left with values that are not integers.
    NotIntegers,
    /// The answer depends on the boards that came before.
    KeepsState,
    /// The same board gets different answers.
    Unrepeatable,
}

impl Mistake {
    /// The classic mistake that gives this answer, if just one does.
    pub(crate) fn behind(board: &[Vec<i32>], answer: &[Vec<i32>]) -> Option<Self> {
        if answer.iter().flatten().any(|value| !matches!(value, 0 | 1)) {
            return Some(Self::MarkersLeftIn);
        } else if answer == board {
            return Some(Self::ReturnsNewBoard);
        }
        let is_transposed = transposed(&next_generation(board)) == answer;
        let models =
            classic_models().into_iter().filter(|(model, _)| model.gives(board, answer, 0));
        let mut fitting = models
            .map(|(_, mistake)| mistake)
            .chain(is_transposed.then_some(Self::SwapsRowsAndColumns));
        let first = fitting.next()?;
        fitting.all(|other| other == first).then_some(first)
    }

    /// A short name, such as `wrapping round an edge`.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    /// What to do about it.
    pub fn advice(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::InPlace => (
                "updating in place without markers",
                "Later cells see earlier cells' new values. Count from a copy, or keep the old value readable.",
            ),
            Self::MarkersMisread => (
                "misreading markers",
                "A neighbour counts as 1 if it was live and 0 if it was dead, whatever marker it holds now.",
            ),
            Self::MarkersLeftIn => {
                ("markers left in", "A second pass must turn every value back into 0 or 1.")
            }
            Self::WrongRule => (
                "running another rule",
                "A live cell survives with 2 or 3 live neighbours, and a dead one is born with exactly 3.",
            ),
            Self::WrongNeighbours => (
                "counting the wrong neighbours",
                "Count each of the eight cells round a cell once. Check the list or the range of offsets.",
            ),
            Self::CountsItself => {
                ("counting the cell itself", "A cell has eight neighbours. Skip the offset (0, 0).")
            }
            Self::CountNotReset => {
                ("not resetting the count", "Set the count to 0 for each cell, in the inner loop.")
            }
            Self::Wrapping => (
                "wrapping round an edge",
                "What lies outside is dead. Check both ends of each index; -1 can mean the last.",
            ),
            Self::Edges => (
                "mishandling an edge",
                "A neighbour counts if 0 <= row < m and 0 <= column < n. Skip one that is outside, and go on.",
            ),
            Self::SkipsCells => (
                "skipping cells",
                "Every cell needs its next state. Check where each loop starts and ends, and what is inside it.",
            ),
            Self::SwapsRowsAndColumns => (
                "swapping rows and columns",
                "It is board[row][column], with len(board) rows and len(board[0]) columns.",
            ),
            Self::BoardSize => (
                "assuming the board's size",
                "A board has 1 to 25 rows and 1 to 25 columns. Check fixed sizes and special cases.",
            ),
            Self::OutOfRange => (
                "an index out of range",
                "Check that 0 <= row < m and 0 <= column < n before reading a cell.",
            ),
            Self::AliasedRows => (
                "rows that are all one list",
                "[[0] * n] * m and Array(m).fill([]) repeat one row m times. Make each row afresh.",
            ),
            Self::ReturnsNewBoard => (
                "returning a new board",
                "The board that was passed in is unchanged. Write the result into its rows.",
            ),
            Self::ResizesBoard => (
                "changing the board's size",
                "The board must end with the rows and columns that it had. Pad a copy, not the board.",
            ),
            Self::NotIntegers => {
                ("values that are not integers", "Write 1 and 0, not true and false or nothing.")
            }
            Self::KeepsState => (
                "keeping state between boards",
                "Look for a global, a static field, a default argument or an array that is never cleared.",
            ),
            Self::Unrepeatable => (
                "answers that change from run to run",
                "Look for memory that is never set, a race between threads, or the order of a hash map.",
            ),
        }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// One answer can only tell a few ways apart. With more, some would fit by chance.
fn classic_models() -> Vec<(Model, Mistake)> {
    let early = [
        (Weights::NEW_STATE, Mistake::InPlace),
        (Weights { died: 0, ..Weights::OLD_STATE }, Mistake::MarkersMisread),
        (Weights { born: 1, ..Weights::OLD_STATE }, Mistake::MarkersMisread),
    ];
    let mut models = Vec::new();
    for (weights, mistake) in early {
        for order in [Order::AlongRows, Order::DownColumns] {
            models.push((Model { order, weights, ..Model::life() }, mistake));
        }
    }
    let wrapping = |sides: u8| {
        [0, 1, 2, 3].map(|side| if sides >> side & 1 == 1 { Edge::Wraps } else { Edge::Dead })
    };
    let flattened = [Edge::Dead, Edge::Dead, Edge::JoinsRows, Edge::JoinsRows];
    for edges in (1..16).map(wrapping).chain([flattened]) {
        models.push((Model { edges, ..Model::life() }, Mistake::Wrapping));
    }
    let with_itself = Law::summing(Law::neighbours_and_itself());
    models.push((Model::of(with_itself), Mistake::CountsItself));
    models
}
