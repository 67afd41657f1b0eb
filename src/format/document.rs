//! What was found in a file.

use std::fmt;

use super::Format;
use crate::pattern::Pattern;
use crate::pattern::rule::Rule;

/// What was found in a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Document {
    /// The pattern.
    pub pattern: Pattern,
    /// The format that the file turned out to be in.
    pub format: Format,
    /// What its reader should be told.
    pub warnings: Vec<Warning>,
    /// Whether the file names its rule, and does not leave it to be Life by default.
    pub(crate) states_rule: bool,
    pub(crate) unread: Option<&'static str>,
}

impl Document {
    /// What the file holds besides this pattern, in words. Writing over the file would destroy it.
    ///
    /// ```
    /// use life_sparse::format;
    ///
    /// assert_eq!(format::read("3o!")?.unread(), None);
    /// assert_eq!(format::read(r#"{"by": "me", "board": [[1]]}"#)?.unread(), Some("other keys"));
    /// # Ok::<(), format::ReadError>(())
    /// ```
    pub fn unread(&self) -> Option<&'static str> {
        self.unread
    }

    /// The format in which to pass on a pattern that came of this one, so that nothing is lost.
    ///
    /// ```
    /// use life_sparse::format::{self, Format};
    ///
    /// let board = format::read("[[1,1],[1,0]]")?;
    /// assert_eq!(board.natural_format(&board.pattern), Format::Board);
    /// let seeds = board.pattern.clone().with_rule("B2/S".parse()?);
    /// assert_eq!(board.natural_format(&seeds), Format::Rle);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn natural_format(&self, result: &Pattern) -> Format {
        let is_life_board = *result.rule() == Rule::LIFE && result.topology().is_board();
        let area =
            |pattern: &Pattern| pattern.topology().rectangle().map(|grid| grid.width * grid.height);
        match self.format {
            Format::Board if is_life_board && area(result) == area(&self.pattern) => Format::Board,
            Format::Snapshot | Format::Macrocell => self.format,
            _ => Format::Rle,
        }
    }
}

/// A pattern that never was in a file.
impl From<Pattern> for Document {
    fn from(pattern: Pattern) -> Self {
        Self { pattern, format: Format::Rle, warnings: Vec::new(), states_rule: true, unread: None }
    }
}

/// The pattern is exact, but is only part of what its file holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// A second RLE pattern starts at this line, and the first was read.
    SecondPattern(usize),
    /// A macrocell file holds the frames of a timeline, and the last was read.
    Timeline,
}

impl Warning {
    /// What was not read.
    pub(super) fn subject(&self) -> &'static str {
        match self {
            Self::SecondPattern(_) => "a second pattern",
            Self::Timeline => "a timeline",
        }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Timeline => f.write_str("this is a timeline, and only its last frame was read"),
            Self::SecondPattern(line) => {
                write!(f, "a second pattern starts at line {line}; only the first was read")
            }
        }
    }
}
