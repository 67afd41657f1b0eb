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
mod dblife;
mod decode;
mod detect;
mod document;
mod error;
mod found;
mod golly;
mod header;
mod kind;
mod life105;
mod life106;
mod limits;
mod loose;
mod macrocell;
mod mcell;
mod output;
mod pbm;
mod plaintext;
mod reader;
mod rle;
mod sink;
mod text;

use std::io;
use std::str::FromStr;

use crate::cells::LiveSet;
use crate::geometry::Count;
use crate::pattern::rule::{Rule, RuleFiles};
use crate::pattern::topology::Topology;
use crate::pattern::{Metadata, Pattern};
use error::Fault;
use header::Header;

pub use document::{Document, Warning};
pub use error::{Cause, Location, ReadError, WriteError};
pub use golly::GollyTrouble;
pub use kind::{Format, Loss, ParseFormatError};
pub use limits::Limit;
pub(crate) use limits::TEXT_BYTES;
pub use reader::{Entry, Reader};
pub(crate) use text::state_letters;

/// Reads a pattern in any format, compressed with gzip or not.
pub fn read(bytes: impl AsRef<[u8]>) -> Result<Document, ReadError> {
    Reader::default().read(bytes)
}

/// Reads a pattern as [`read`] does, giving up on a stream that passes the size limit.
pub fn read_from(stream: impl io::Read) -> Result<Document, ReadError> {
    Reader::default().read_from(stream)
}

/// Reads any format, as [`read`] does.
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
    /// The live cells.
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
    reader: for<'a> fn(&'a [u8], &RuleFiles, &mut LiveSet) -> Result<Header, Fault<'a>>,
) -> Result<LivePattern, ReadError> {
    let bytes = decode::decompress(bytes.into())?;
    let text = decode::to_text(&bytes)?.content;
    let text = text.as_bytes();
    let mut cells = LiveSet::new();
    reader(text, &RuleFiles::default(), &mut cells)
        .map_err(|fault| fault.locate(text))?
        .into_live_pattern(&cells)
}

/// Writes a pattern, keeping as much of it as the format can hold.
pub fn write(pattern: &Pattern, format: Format) -> Result<String, WriteError> {
    let mut text = Vec::new();
    write_to(pattern, format, &mut text)?;
    String::from_utf8(text).or(Err(WriteError::Io(io::ErrorKind::InvalidData)))
}

/// Writes a pattern to a stream, a part at a time. After an error, the stream may have some of it.
pub fn write_to(
    pattern: &Pattern,
    format: Format,
    stream: &mut dyn io::Write,
) -> Result<(), WriteError> {
    let live_cells = || pattern.clone().with_cells(pattern.live_cells());
    let pattern = if format.keeps_states() { pattern } else { &live_cells() };
    let mut out = output::Output::new(pattern, format, stream)?;
    match format {
        Format::Rle => rle::write(pattern, &mut out),
        Format::Plaintext => plaintext::write(pattern, &mut out),
        Format::Snapshot => life105::write(pattern, &mut out),
        Format::Life106 => life106::write(pattern, &mut out),
        Format::Macrocell => macrocell::write(pattern, &mut out),
        Format::Board => board::write(pattern, &mut out),
        Format::Apgcode | Format::MCell => Err(WriteError::ReadOnly(format)),
    }?;
    out.flush()
}

/// The pattern as lossless, line-stable text, for `insta::assert_snapshot!` and code review.
pub fn snapshot(pattern: &Pattern) -> Result<String, WriteError> {
    write(pattern, Format::Snapshot)
}
