//! An answer to a board, held against the right one.

use std::fmt;
use std::ops::Range;

use super::methods::{places, verdict};
use super::model::has_same_shape;
use super::{BoardError, Fate, Method, Mistake, Verdict, from_pattern, size, step};
use crate::geometry::Count;
use crate::pattern::Pattern;
use crate::simulation::Options;
use crate::text::counted;

/// LeetCode's largest board is shown whole; of a larger one, the part round the first wrong cell.
const MAX_SHOWN: usize = 25;
const MAX_LISTED: usize = 10;
const MAX_CELLS: u64 = 1 << 22;

/// What is wrong with an answer, and why. `Display` gives a line of summary, the three boards side
/// by side, and the rule for each wrong cell.
///
/// ```
/// use life_sparse::board::Marking;
///
/// let marking = Marking::new(&[vec![1, 1], vec![1, 0]], &[vec![1, 1], vec![1, 0]])?;
/// assert!(!marking.is_right());
/// assert!(marking.to_string().contains("dead with 3 live neighbours"));
/// # Ok::<(), life_sparse::board::BoardError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Marking {
    board: Vec<Vec<i32>>,
    expected: Vec<Vec<i32>>,
    answer: Vec<Vec<i32>>,
    mistake: Option<Mistake>,
}

impl Marking {
    /// Marks an answer, of any shape and values, as the next generation of a board.
    pub fn new(board: &[Vec<i32>], answer: &[Vec<i32>]) -> Result<Self, BoardError> {
        let mut expected = board.to_vec();
        step(&mut expected, Method::Copy)?;
        let mistake = (expected != answer).then(|| Mistake::behind(board, answer)).flatten();
        // On a tiny board, almost any answer fits some way of miscounting.
        let is_tiny = board.len().min(size(board).1) < 3 && size(board) == size(answer);
        let mistake = mistake.filter(|&mistake| !is_tiny || mistake == Mistake::MarkersLeftIn);
        Ok(Self { board: board.to_vec(), expected, answer: answer.to_vec(), mistake })
    }

    /// Marks the last step of a run. `None` unless there is such a step, both patterns are Life
    /// boards of at most 2^22 cells, and the run can be finished.
    ///
    /// ```
    /// use life_sparse::board::Marking;
    ///
    /// let (board, answer) = ("[[1,1],[1,0]]".parse()?, "[[1,1],[1,1]]".parse()?);
    /// let marking = Marking::of_run(&board, &7.into(), &answer, &Default::default());
    /// assert!(marking.is_some_and(|marking| marking.is_right()));
    /// # Ok::<(), life_sparse::format::ReadError>(())
    /// ```
    pub fn of_run(
        start: &Pattern,
        generations: &Count,
        answer: &Pattern,
        options: &Options,
    ) -> Option<Self> {
        Self::of_last_step(start, generations, &as_board(answer)?, options)
    }

    /// As [`of_run`](Self::of_run), for an answer that may have any shape and values.
    pub fn of_last_step(
        start: &Pattern,
        generations: &Count,
        answer: &[Vec<i32>],
        options: &Options,
    ) -> Option<Self> {
        as_board(start)?;
        let before = start.advanced(generations.checked_sub(&1.into())?, options).ok()?;
        let marking = Self::new(&as_board(&before)?, answer).ok()?;
        // The mistakes are those of one step.
        let mistake =
            marking.mistake.filter(|&it| *generations == 1 || it == Mistake::MarkersLeftIn);
        Some(marking.blaming(mistake))
    }

    /// Whether the answer is the next generation.
    pub fn is_right(&self) -> bool {
        self.answer == self.expected
    }

    /// The classic mistake that would give this answer, if just one would.
    pub fn mistake(&self) -> Option<Mistake> {
        self.mistake
    }

    pub(crate) fn blaming(self, mistake: Option<Mistake>) -> Self {
        Self { mistake, ..self }
    }

    fn has_right_shape(&self) -> bool {
        has_same_shape(&self.answer, &self.expected)
    }

    fn is_wrong(&self, (row, column): (usize, usize)) -> bool {
        self.has_right_shape() && self.answer[row][column] != self.expected[row][column]
    }

    fn wrong_cells(&self) -> Vec<(usize, usize)> {
        let differs = |&(r, c): &(usize, usize)| self.answer[r][c] != self.expected[r][c];
        if self.has_right_shape() {
            places(&self.board).filter(differs).collect()
        } else {
            Vec::new()
        }
    }

    fn summary(&self, wrong_cells: usize) -> String {
        let shape = |board: &[Vec<i32>]| match size(board) {
            (_, columns) if board.iter().any(|row| row.len() != columns) => "ragged".into(),
            (rows, columns) => format!("{rows}x{columns}"),
        };
        if self.has_right_shape() {
            counted(wrong_cells as u64, "wrong cell")
        } else {
            format!(
                "the answer is {}, but the board is {}",
                shape(&self.answer),
                shape(&self.board)
            )
        }
    }

    fn write_boards(&self, f: &mut fmt::Formatter<'_>, around: (usize, usize)) -> fmt::Result {
        let (height, width) = size(&self.board);
        let [rows, columns] = [(around.0, height), (around.1, width)].map(|(at, length)| {
            let first = at.saturating_sub(2).min(length.saturating_sub(MAX_SHOWN));
            first..first + MAX_SHOWN
        });
        if height.max(width) > MAX_SHOWN {
            writeln!(f, "from row {}, column {}:", rows.start, columns.start)?;
        }
        let unmarked = |_| false;
        let panels = [
            panel("board", &self.board, [&rows, &columns], &unmarked),
            panel("expected", &self.expected, [&rows, &columns], &unmarked),
            panel("answer", &self.answer, [&rows, &columns], &|place| self.is_wrong(place)),
        ];
        f.write_str(&side_by_side(&panels))
    }

    fn write_reason(&self, f: &mut fmt::Formatter<'_>, place: (usize, usize)) -> fmt::Result {
        let Verdict { row, column, neighbours, fate } = verdict(&self.board, place, |v| v == 1);
        let state = if self.board[row][column] == 1 { "live" } else { "dead" };
        let outcome = match fate {
            Fate::Underpopulation | Fate::Overpopulation => format!("dies ({fate})"),
            Fate::Survival => format!("lives on ({fate})"),
            Fate::Reproduction => format!("is born ({fate})"),
            Fate::StaysDead => fate.to_string(),
        };
        writeln!(
            f,
            "row {row}, column {column}: {state} with {}, so it {outcome}: {}, not {}",
            counted(neighbours as u64, "live neighbour"),
            self.expected[row][column],
            self.answer[row][column]
        )
    }
}

impl fmt::Display for Marking {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let wrong = self.wrong_cells();
        writeln!(f, "{}\n", self.summary(wrong.len()))?;
        self.write_boards(f, wrong.first().copied().unwrap_or_default())?;
        if !wrong.is_empty() {
            writeln!(f)?;
        }
        wrong.iter().take(MAX_LISTED).try_for_each(|&place| self.write_reason(f, place))?;
        if wrong.len() > MAX_LISTED {
            writeln!(f, "and {} more", wrong.len() - MAX_LISTED)?;
        }
        self.mistake.map_or(Ok(()), |mistake| write_mistake(f, mistake, &[]))
    }
}

fn as_board(pattern: &Pattern) -> Option<Vec<Vec<i32>>> {
    from_pattern(pattern, MAX_CELLS).ok().filter(|_| pattern.topology().is_board())
}

/// A solution's answer: a matrix of any integers, in JSON.
pub fn parse_answer(text: impl AsRef<[u8]>) -> Option<Vec<Vec<i32>>> {
    serde_json::from_str(&encoding_rs::UTF_8.decode(text.as_ref()).0).ok()
}

pub(crate) fn write_mistake(
    f: &mut fmt::Formatter<'_>,
    mistake: Mistake,
    details: &[String],
) -> fmt::Result {
    writeln!(f, "\nThis fits a classic mistake: {mistake}.")?;
    details.iter().try_for_each(|detail| writeln!(f, "{detail}"))?;
    writeln!(f, "{}", mistake.advice())
}

/// A board and its next generation, side by side.
pub(crate) fn beside_expected(board: &[Vec<i32>], expected: &[Vec<i32>]) -> String {
    let whole = 0..MAX_SHOWN;
    let boards = [("board", board), ("expected", expected)];
    side_by_side(&boards.map(|(title, board)| panel(title, board, [&whole; 2], &|_| false)))
}

/// A title, and under it the lines of part of a board, with a `*` after each wrong value.
fn panel(
    title: &str,
    board: &[Vec<i32>],
    [rows, columns]: [&Range<usize>; 2],
    is_wrong: &dyn Fn((usize, usize)) -> bool,
) -> Vec<String> {
    let width = board.iter().flatten().map(|value| value.to_string().len()).max().unwrap_or(1);
    let gap = if size(board).1 <= 8 { 2 } else { 1 };
    let line = |(row, values): (usize, &Vec<i32>)| {
        let shown = values.iter().enumerate().filter(|(column, _)| columns.contains(column));
        let mark = |column| if is_wrong((row, column)) { '*' } else { ' ' };
        shown.map(|(column, value)| format!("{value:>width$}{:gap$}", mark(column))).collect()
    };
    let shown = board.iter().enumerate().filter(|(row, _)| rows.contains(row));
    std::iter::once(title.into()).chain(shown.map(line)).collect()
}

fn side_by_side(panels: &[Vec<String>]) -> String {
    let line = |index: usize| {
        let parts = panels.iter().map(|panel| {
            let width = panel.iter().map(String::len).max().unwrap_or(0) + 3;
            format!("{:width$}", panel.get(index).map_or("", String::as_str))
        });
        format!("{}\n", parts.collect::<String>().trim_end())
    };
    (0..panels.iter().map(Vec::len).max().unwrap_or(0)).map(line).collect()
}
