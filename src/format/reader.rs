//! The order in which a text is tried.
//!
//! First it is read strictly, as the format that it looks like. If that fails, one wrapping is
//! taken off and it is tried again; and last, it is tried as each of the `loose` forms. So whatever
//! a strict parser accepts has that meaning, and a text that fits no form gets the strict error.

use std::borrow::Cow;
use std::io;

use super::error::{Cause, Parsed, ReadError};
use super::header::Header;
use super::loose::{self, Wrapped};
use super::rle::Patterns;
use super::text::{from, lines_before};
use super::{Document, Format, Warning};
use super::{apgcode, board, decode, detect, life105, life106, macrocell, plaintext, rle};
use crate::cells::{CellSet, CellSetBuilder};

/// A quoted post with a title above a fence has three.
const MOST_WRAPPINGS: usize = 6;

/// Reads patterns, with more say than [`read`](super::read) gives.
///
/// ```
/// use life_sparse::format::{Format, Reader};
///
/// let text = "0 0\n0 1\n1 1\n";
/// assert_eq!(Reader::default().read(text)?.format, Format::Board);
/// let as_coordinates = Reader::default().format(Format::Life106).read(text)?;
/// assert!(as_coordinates.pattern.cells().contains((0, 0).into()));
/// # Ok::<(), life_sparse::format::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reader {
    format: Option<Format>,
}

/// One of the patterns in a file. See [`Reader::read_each`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The line of its header, counted from 1, if the file has more than one pattern.
    pub line: Option<usize>,
    /// The pattern, or why it could not be read.
    pub document: Result<Document, ReadError>,
}

/// What a parser found.
pub(super) struct Found {
    pub(super) format: Format,
    pub(super) header: Header,
    /// The cells, to which macrocell has given a tree already.
    pub(super) cells: CellSetBuilder,
    tree: Option<CellSet>,
}

impl Reader {
    /// Takes the content for this format, whatever else it could be. [`Format::Life106`] stands for
    /// any list of coordinates, and [`Format::Plaintext`] for any picture.
    #[must_use]
    pub fn format(self, format: Format) -> Self {
        Self { format: Some(format) }
    }

    /// Reads a pattern, compressed with gzip or not.
    pub fn read(&self, bytes: impl AsRef<[u8]>) -> Result<Document, ReadError> {
        self.read_text(decode::to_text(Cow::Borrowed(bytes.as_ref()))?)
    }

    /// The same, giving up on a stream that passes the size limit.
    pub fn read_from(&self, stream: impl io::Read) -> Result<Document, ReadError> {
        self.read_text(decode::to_text(Cow::Owned(decode::slurp(stream)?))?)
    }

    /// Gives `take` each RLE pattern of a collection in turn, for as long as it returns `true`. A
    /// file of any other kind has one entry.
    ///
    /// ```
    /// let mut lines = Vec::new();
    /// let collection = "x = 3, y = 1\n3o!\n\n#N Block\nx = 2, y = 2\n2o$2o!\n";
    /// life_sparse::format::Reader::default().read_each(collection.as_bytes(), |entry| {
    ///     lines.push(entry.line);
    ///     entry.document.is_ok()
    /// });
    /// assert_eq!(lines, [Some(1), Some(5)]);
    /// ```
    pub fn read_each(&self, stream: impl io::Read, mut take: impl FnMut(Entry) -> bool) {
        let bytes = decode::slurp(stream).map_err(ReadError::from);
        let text = match bytes.and_then(|bytes| decode::to_text(Cow::Owned(bytes))) {
            Ok(text) => text,
            Err(error) => {
                take(Entry { line: None, document: Err(error) });
                return;
            }
        };
        let could_be_rle = self.format.is_none_or(|format| format == Format::Rle);
        if !could_be_rle || Patterns(&text).nth(1).is_none() {
            take(Entry { line: None, document: self.read_text(text) });
            return;
        }
        let (mut counted_to, mut above) = (&text[..], 0);
        for piece in Patterns(&text) {
            above += lines_before(counted_to, piece.text);
            counted_to = from(&text, piece.text);
            let document =
                self.read_text(piece.text.into()).map_err(|error| error.moved_down(above));
            let line = Some(1 + above + lines_before(piece.text, piece.start));
            if !take(Entry { line, document }) {
                break;
            }
        }
    }

    fn read_text(&self, text: Cow<'_, [u8]>) -> Result<Document, ReadError> {
        let found = self.find(&text, MOST_WRAPPINGS).map_err(|fault| fault.locate(&text))?;
        // The text is the largest thing held, so it goes before the tree is built.
        drop(text);
        let cells = found.tree.unwrap_or_else(|| found.cells.finish());
        found.header.into_document(cells, found.format)
    }

    fn find<'a>(&self, text: &'a [u8], wrappings: usize) -> Parsed<'a, Found> {
        let fault = match self.strictly(text) {
            Ok(found) => return Ok(found),
            Err(fault) if matches!(fault.cause, Cause::UnsupportedFormat(_)) => return Err(fault),
            Err(fault) => fault,
        };
        if let Some(wrapped) = Wrapped::in_text(text).filter(|_| wrappings > 0) {
            return self.find_wrapped(wrapped, text, wrappings - 1);
        }
        loose::read(text, self.format).unwrap_or(Err(fault))
    }

    /// A post can have several blocks of code. The first that is a pattern is taken.
    fn find_wrapped<'a>(
        &self,
        first: Wrapped<'a>,
        text: &'a [u8],
        wrappings: usize,
    ) -> Parsed<'a, Found> {
        let read = |block: &Wrapped<'a>| {
            let found = self.find(&block.inside, wrappings);
            found.map_err(|fault| block.placed(fault))
        };
        let is_pattern = |block: &Wrapped<'a>| {
            read(block).err().is_none_or(|fault| fault.cause != Cause::UnknownFormat)
        };
        let mut later = std::iter::successors(first.next_block(), Wrapped::next_block);
        let block = match later.clone().next().is_none() || is_pattern(&first) {
            true => first,
            false => later.find(is_pattern).unwrap_or(first),
        };
        let mut found = read(&block)?;
        let above = lines_before(text, block.outside);
        found.header.warnings().iter_mut().for_each(|warning| warning.move_down(above));
        if let Some(title) = block.title {
            found.header.warn(Warning::SkippedTitle(1 + lines_before(text, title)));
        }
        let is_second = |warning: &Warning| matches!(warning, Warning::SecondPattern(_));
        if !found.header.warnings().iter().any(is_second) {
            let second = Patterns(block.after).next().map(|piece| piece.start);
            if let Some(second) = second.or_else(|| Some(later.find(is_pattern)?.outside)) {
                found.header.warn(Warning::SecondPattern(1 + lines_before(text, second)));
            }
        }
        Ok(found)
    }

    fn strictly<'a>(&self, text: &'a [u8]) -> Parsed<'a, Found> {
        let format = self.format.map_or_else(|| detect::format_of(text), Ok)?;
        let mut found = Found::new(format);
        let cells = &mut found.cells;
        found.header = match format {
            Format::Rle => rle::read(text, cells)?,
            Format::Plaintext => plaintext::read(text, cells)?,
            Format::Snapshot => life105::read(text, cells)?,
            Format::Life106 => life106::read(text, cells)?,
            Format::Board => board::read(text, cells)?,
            Format::Apgcode => apgcode::read(text, cells)?,
            Format::Macrocell => {
                let (header, tree) = macrocell::read(text)?;
                found.tree = Some(tree);
                header
            }
        };
        Ok(found)
    }
}

impl Found {
    pub(super) fn new(format: Format) -> Self {
        Self { format, header: Header::default(), cells: CellSetBuilder::new(), tree: None }
    }
}
