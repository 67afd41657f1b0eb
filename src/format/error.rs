//! What can go wrong with a file, and where.

use std::{fmt, io};

use super::kind::Format;
use super::limits::Limit;
use crate::geometry::Count;
use crate::pattern::rule::ParseRuleError;
use crate::pattern::topology::ParseTopologyError;
use crate::text::{counted, printable};

/// Why a file was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// The stream could not be read.
    #[error("{0}")]
    Io(String),
    /// There is nothing but white space.
    #[error("the file is empty")]
    Empty,
    /// The gzip stream is broken.
    #[error("the gzip stream ends early or is damaged")]
    BadGzip,
    /// The end of the file is missing, as is shown by what is described.
    #[error("the file is cut short: {0}")]
    CutShort(&'static str),
    /// A second pattern starts here.
    #[error("a second pattern starts here")]
    SecondPattern,
    /// The text could be coordinates or a board.
    #[error("these pairs could be coordinates, or the rows of a board, where each value is 0 or 1")]
    BoardOrCoordinates,
    /// A picture with no dead symbol has its live cells in every other column.
    #[error("these spaces could be dead cells, or could only part the cells")]
    SpacedOrLone,
    /// This many live cells are outside the file's own grid.
    #[error("the file has {} outside its own grid", counted(.0, "live cell"))]
    OutsideGrid(Count),
    /// A merge was left unfinished.
    #[error("merge-conflict marker")]
    MergeConflict,
    /// The content is in no known format.
    #[error("unknown format: this is not a Life pattern")]
    UnknownFormat,
    /// The content is in the named format, which is not read.
    #[error("{0} is not a supported format")]
    UnsupportedFormat(&'static str),
    /// The content is the named kind of image, which has more than two colours.
    #[error("{0} is not a supported format")]
    UnsupportedImage(&'static str),
    /// The content is HTML.
    #[error("HTML is not a supported format")]
    WebPage,
    /// An apgcode names an object without giving its cells.
    #[error("expected an xs, xp or xq code: other apgcodes hold no cells")]
    CodeWithoutCells,
    /// The rule cannot be run.
    #[error(transparent)]
    Rule(ParseRuleError),
    /// The rule's suffix is not a grid.
    #[error(transparent)]
    Grid(ParseTopologyError),
    /// Something other than what is described was found.
    #[error("expected {0}")]
    Expected(&'static str),
    /// A character has no meaning here.
    #[error("unexpected character {0:?}")]
    UnexpectedCharacter(char),
    /// An RLE count is wrong in the way described.
    #[error("bad run count: {0}")]
    BadCount(&'static str),
    /// A cell has a state that its rule does not.
    #[error("state {0} is out of range for this rule")]
    StateOutOfRange(u64),
    /// A board's row, counted from 0, is not as long as the first.
    #[error("row {row} has length {found}, but row 0 has length {expected}")]
    #[allow(missing_docs)]
    RaggedRow { row: usize, found: usize, expected: usize },
    /// A board's value, at a row and column counted from 0, is something else.
    #[error("the value at row {row}, column {column} must be 0 or 1")]
    #[allow(missing_docs)]
    NotABit { row: usize, column: usize },
    /// A grid that has a symbol for dead cells has none at a row and column, counted from 0.
    #[error("the cell at row {row}, column {column} is blank, though dead cells are written out")]
    #[allow(missing_docs)]
    Blank { row: usize, column: usize },
    /// A macrocell node refers to one that does not come before it.
    #[error("node {0} is used before it is defined")]
    ForwardReference(u64),
    /// A macrocell node's child is of the wrong size.
    #[error("this child is of level {found}, not level {expected}")]
    #[allow(missing_docs)]
    WrongLevel { found: u32, expected: u32 },
    /// The limit described was passed.
    #[error("too large: the limit is {0}")]
    TooLarge(Limit),
}

impl Cause {
    /// What to try.
    pub fn help(&self) -> &'static str {
        match self {
            Self::Io(_) => "check that this is a readable file",
            Self::Empty => "check the file, or the command that was to give it",
            Self::BadGzip | Self::CutShort(_) => "download or save the file again",
            Self::SecondPattern => "put each pattern in a file of its own",
            Self::BoardOrCoordinates => "give its format: `board` or `coordinates`",
            Self::SpacedOrLone => {
                "write . for dead cells, or give the format `cells` if spaces are"
            }
            Self::OutsideGrid(_) => "make the grid in its rule larger, or correct its position",
            Self::Blank { .. } => "fill in every cell, or leave all the dead ones blank",
            Self::UnsupportedImage(_) => "save the image as PBM",
            Self::MergeConflict => "resolve the conflict: keep one side and delete the markers",
            Self::UnknownFormat => {
                "use RLE, a picture, coordinates, Life 1.05, macrocell, a board or an apgcode"
            }
            Self::WebPage => "this is a web page: download the raw pattern file",
            Self::UnsupportedFormat(_) => "open the file in Golly and save it as RLE",
            Self::Rule(ParseRuleError::File(_)) => "correct the rule's definition",
            Self::Rule(_) => {
                "rules look like B3/S23, B2-a/S12, 345/2/4, LifeHistory or R2,C0,S5-9,B6"
            }
            Self::Grid(_) => "a grid follows the rule after a colon, as in B3/S23:T30,20",
            Self::CodeWithoutCells => "give the object's cells, as RLE",
            Self::Expected(_) => "correct the line, or start it with the format's comment mark",
            Self::UnexpectedCharacter(_) => {
                "cells are b and o in RLE, . and O in plaintext, . and * in Life 1.05 and macrocell"
            }
            Self::BadCount(_) => "a count is 1 or more and touches its tag, as in 12o",
            Self::StateOutOfRange(_) => {
                "name the pattern's rule, such as LifeHistory, in its header"
            }
            Self::RaggedRow { .. } => "give every row the same length",
            Self::NotABit { .. } => "write 1 for a live cell and 0 for a dead one",
            Self::ForwardReference(_) | Self::WrongLevel { .. } => {
                "a line may be missing or out of order: save the file again"
            }
            Self::TooLarge(limit) if limit.holds_for_macrocell() => {
                "no format is read beyond this: check that the file is what you meant"
            }
            Self::TooLarge(_) => "macrocell holds the largest patterns in the least space",
        }
    }
}

/// A place in a file, with enough of its line to show.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// The line, counted from 1.
    pub line: usize,
    /// The character in the line, counted from 1.
    pub column: usize,
    /// The line, trimmed if it is long, and with no control characters.
    pub excerpt: String,
    /// How many characters of the excerpt come before the place.
    pub caret: usize,
}

/// A file that could not be read exactly.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ReadError {
    cause: Cause,
    location: Option<Location>,
}

impl ReadError {
    /// The error in a file that has this many more lines above.
    pub(super) fn moved_down(mut self, lines: usize) -> Self {
        self.location.iter_mut().for_each(|location| location.line += lines);
        self
    }

    /// Why.
    pub fn cause(&self) -> &Cause {
        &self.cause
    }

    /// Where, unless the fault is in the file as a whole.
    pub fn location(&self) -> Option<&Location> {
        self.location.as_ref()
    }
}

impl From<Cause> for ReadError {
    fn from(cause: Cause) -> Self {
        Self { cause, location: None }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Location { line, column, .. }) = self.location {
            write!(f, "line {line}, column {column}: ")?;
        }
        self.cause.fmt(f)
    }
}

pub(super) type Parsed<'a, T> = Result<T, Fault<'a>>;

/// A cause, and the part of the text at whose start it arose.
pub(super) struct Fault<'a> {
    pub(super) at: &'a [u8],
    pub(super) cause: Cause,
}

impl Cause {
    pub(super) fn at(self, at: &(impl AsRef<[u8]> + ?Sized)) -> Fault<'_> {
        Fault { at: at.as_ref(), cause: self }
    }
}

impl<'a> Fault<'a> {
    pub(super) fn unexpected(at: &'a [u8]) -> Self {
        let start = String::from_utf8_lossy(&at[..at.len().min(4)]);
        Cause::UnexpectedCharacter(start.chars().next().unwrap_or('\n')).at(at)
    }

    pub(super) fn locate(self, text: &[u8]) -> ReadError {
        const CONTEXT: usize = 50;
        let (before, after) = text.split_at(offset_in(text, self.at));
        let line = memchr::memchr_iter(b'\n', before).count() + 1;
        let before = &before[memchr::memrchr(b'\n', before).map_or(0, |end| end + 1)..];
        let after = &after[..memchr::memchr(b'\n', after).unwrap_or(after.len())];
        let column = str::from_utf8(before).map_or(before.len(), |text| text.chars().count()) + 1;

        let starts_character =
            |text: &[u8], at: usize| text.get(at).is_none_or(|b| b & 0xc0 != 0x80);
        let cut = |text, near: usize| {
            (near..near + 4).find(|&at| starts_character(text, at)).unwrap_or(near)
        };
        let (hidden, left) = before.split_at(cut(before, before.len().saturating_sub(CONTEXT)));
        let (right, rest) = after.split_at(cut(after, after.len().min(CONTEXT)));
        let [left, right] = [left, right].map(|part| printable(part).replace('\t', " "));
        let [opening, closing] =
            [hidden, rest].map(|part| if part.is_empty() { "" } else { "..." });
        let caret = opening.len() + left.chars().count();
        let excerpt = format!("{opening}{left}{right}{closing}");
        ReadError { cause: self.cause, location: Some(Location { line, column, excerpt, caret }) }
    }
}

/// Where in `text` a part of it starts.
pub(super) fn offset_in(text: &[u8], part: &[u8]) -> usize {
    part.as_ptr().addr().saturating_sub(text.as_ptr().addr()).min(text.len())
}

/// A pattern that a format cannot hold.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The pattern passes the limit described. Macrocell has the highest limits.
    #[error("the pattern is too large for {0}: the limit is {1}")]
    TooLarge(Format, Limit),
    /// The format is never written.
    #[error("{0} can be read but not written")]
    ReadOnly(Format),
    /// The stream that it was being written to failed.
    #[error("{0}")]
    Io(io::ErrorKind),
}

impl WriteError {
    /// Whether macrocell might hold what this format could not.
    ///
    /// ```
    /// use life_sparse::format::{self, Format};
    ///
    /// let row = "4000000000o!".parse()?;
    /// assert!(format::write(&row, Format::Rle).unwrap_err().macrocell_may_do());
    /// # Ok::<(), format::ReadError>(())
    /// ```
    pub fn macrocell_may_do(&self) -> bool {
        match self {
            Self::TooLarge(format, limit) => {
                *format != Format::Macrocell && !limit.holds_for_macrocell()
            }
            Self::ReadOnly(_) => true,
            Self::Io(_) => false,
        }
    }
}
