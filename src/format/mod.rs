//! Pattern files: bytes to [`Pattern`] and back.
//!
//! Content decides the format, never a file name. What cannot be read exactly is refused. A
//! pattern is also found as people paste it: in a Markdown fence, as a picture in other symbols, as
//! a list of coordinates or as a board in some language's syntax.
//!
//! ```
//! use life_sparse::format::{self, Format};
//!
//! let glider = format::read("x = 3, y = 3\nbo$2bo$3o!")?.pattern;
//! assert_eq!(format::write(&glider, Format::Plaintext)?, ".O\n..O\nOOO\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod apgcode;
mod board;
mod decode;
mod detect;
mod error;
mod header;
mod kind;
mod life105;
mod life106;
mod limits;
mod loose;
mod macrocell;
mod output;
mod plaintext;
mod printable;
mod reader;
mod rle;
mod sink;
mod text;
mod warning;

use std::borrow::Cow;
use std::io;
use std::str::FromStr;

use crate::cells::LiveSet;
use crate::geometry::Count;
use crate::pattern::{Metadata, Pattern};
use crate::rule::Rule;
use crate::topology::Topology;
use error::Fault;
use header::Header;

pub use error::{Cause, Location, ReadError, WriteError};
pub use kind::{Format, GollyTrouble, Loss, ParseFormatError};
pub(crate) use limits::TEXT_BYTES;
pub use reader::{Entry, Reader};
pub use warning::Warning;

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
}

impl Document {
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
        let is_as_given =
            *result.rule() == Rule::LIFE && result.topology() == self.pattern.topology();
        match self.format {
            Format::Board if is_as_given => Format::Board,
            Format::Snapshot | Format::Macrocell => self.format,
            _ => Format::Rle,
        }
    }
}

/// Reads a pattern in any format, compressed with gzip or not.
pub fn read(bytes: impl AsRef<[u8]>) -> Result<Document, ReadError> {
    Reader::default().read(bytes)
}

/// Reads a pattern as [`read`] does, giving up on a stream that passes the size limit.
pub fn read_from(stream: impl io::Read) -> Result<Document, ReadError> {
    Reader::default().read_from(stream)
}

/// Reads any format, as [`read`] does, and passes over its warnings.
///
/// ```
/// let glider: life_sparse::Pattern = "bo$2bo$3o!".parse()?;
/// assert_eq!(glider.cells().population(), 5);
/// # Ok::<(), life_sparse::format::ReadError>(())
/// ```
impl FromStr for Pattern {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        read(text).map(|document| document.pattern)
    }
}

/// A pattern as a hash set, ready for the [`sparse`](crate::sparse) stepper.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LivePattern {
    /// The live cells, not yet clipped to the grid.
    pub cells: LiveSet,
    /// The rule.
    pub rule: Rule,
    /// The plane or grid.
    pub topology: Topology,
    /// The generation that the cells show.
    pub generation: Count,
    /// The name, author and comments.
    pub metadata: Metadata,
    /// What the file's reader should be told.
    pub warnings: Vec<Warning>,
}

/// Parses RLE straight into a hash set of live cells.
pub fn parse_rle(bytes: impl AsRef<[u8]>) -> Result<LivePattern, ReadError> {
    parse_live(bytes.as_ref(), rle::read)
}

/// Parses plaintext straight into a hash set of live cells.
pub fn parse_plaintext(bytes: impl AsRef<[u8]>) -> Result<LivePattern, ReadError> {
    parse_live(bytes.as_ref(), plaintext::read)
}

fn parse_live(
    bytes: &[u8],
    reader: for<'a> fn(&'a [u8], &mut LiveSet) -> Result<Header, Fault<'a>>,
) -> Result<LivePattern, ReadError> {
    let text = decode::to_text(Cow::Borrowed(bytes))?;
    let mut cells = LiveSet::new();
    reader(&text, &mut cells).map_err(|fault| fault.locate(&text))?.into_live_pattern(&cells)
}

/// Writes a pattern, keeping as much of it as the format can hold.
pub fn write(pattern: &Pattern, format: Format) -> Result<String, WriteError> {
    let mut out = output::Output::new(pattern, format)?;
    match format {
        Format::Rle => rle::write(pattern, &mut out),
        Format::Plaintext => plaintext::write(pattern, &mut out),
        Format::Snapshot => life105::write(pattern, &mut out),
        Format::Life106 => life106::write(pattern, &mut out),
        Format::Macrocell => macrocell::write(pattern, &mut out),
        Format::Board => board::write(pattern, &mut out),
        Format::Apgcode => Err(WriteError::ReadOnly(format)),
    }?;
    Ok(out.finish())
}

/// The pattern as lossless, line-stable text, for `insta::assert_snapshot!` and code review.
pub fn snapshot(pattern: &Pattern) -> Result<String, WriteError> {
    write(pattern, Format::Snapshot)
}

/// Compresses a file's content with gzip.
pub fn gzip(content: impl AsRef<[u8]>) -> io::Result<Vec<u8>> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    io::Write::write_all(&mut encoder, content.as_ref())?;
    encoder.finish()
}
