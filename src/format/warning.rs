//! What the reader of a file should be told, though it was read.

use std::fmt;

use crate::geometry::Count;

/// Something about a file that was read all the same.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// The RLE body has no `!`.
    MissingEnd,
    /// A macrocell file has nodes that its last one does not use.
    UnusedNodes,
    /// A `#CXRLE` line came after another comment, where it has no effect.
    LatePosition,
    /// A History or Super pattern was read as its live cells.
    StatesDropped,
    /// Such a pattern has state 6, so its live cells alone may evolve differently.
    BoundaryState,
    /// This many live cells were outside the file's own grid.
    Clipped(Count),
    /// A second pattern starts at this line, and only the first was read.
    SecondPattern(usize),
    /// A blank line parts the rows from this line on from those above, but all were read as one board.
    JoinedBoards(usize),
    /// The text up to and including this line was passed over, as a title.
    SkippedTitle(usize),
    /// The text could be read in two ways. [`Reader::format`](super::Reader::format) settles it.
    #[allow(missing_docs)]
    TwoReadings { taken: &'static str, other: &'static str },
    /// A macrocell file holds the frames of a timeline, and only the last was read.
    Timeline,
}

impl Warning {
    /// Whether the file holds states or patterns that writing the result over it would destroy.
    ///
    /// ```
    /// let file = life_sparse::format::read("x = 3, y = 1, rule = LifeHistory\nCDA!")?;
    /// assert!(file.warnings[0].leaves_content_behind());
    /// # Ok::<(), life_sparse::format::ReadError>(())
    /// ```
    pub fn leaves_content_behind(&self) -> bool {
        matches!(self, Self::StatesDropped | Self::SecondPattern(_) | Self::Timeline)
    }

    /// Makes it true of a file that has this many more lines above.
    pub(super) fn move_down(&mut self, lines: usize) {
        if let Self::SecondPattern(line) | Self::JoinedBoards(line) | Self::SkippedTitle(line) =
            self
        {
            *line += lines;
        }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::MissingEnd => "no closing `!`: the file may be cut short",
            Self::UnusedNodes => "the last node leaves others unused: the file may be cut short",
            Self::LatePosition => "`#CXRLE` counts only at the very top, so this one was ignored",
            Self::StatesDropped => "read as its live cells, without the History or Super states",
            Self::BoundaryState => "state 6 kills its neighbours, and was read as plain dead",
            Self::Timeline => "this is a timeline, and only its last frame was read",
            Self::SecondPattern(line) => {
                return write!(
                    f,
                    "a second pattern starts at line {line}; only the first was read"
                );
            }
            Self::JoinedBoards(line) => {
                return write!(
                    f,
                    "a second board may start at line {line}; all rows were read as one"
                );
            }
            Self::SkippedTitle(line) => {
                return write!(f, "the text down to line {line} was passed over, as a title");
            }
            Self::TwoReadings { taken, other } => {
                return write!(f, "read as {taken}, though it could be {other}");
            }
            Self::Clipped(count) => {
                return write!(f, "live cells dropped outside its grid: {count}");
            }
        })
    }
}
