//! The order in which a text is tried.
//!
//! A format that announces itself is read as that. Otherwise one wrapping is taken off, and the text
//! is tried again. What is left is a board in code, coordinates or a home-made grid.

use std::borrow::Cow;
use std::io;
use std::path::Path;

use super::error::{Cause, Parsed, ReadError};
use super::found::Found;
use super::loose::{self, Wrapped};
use super::rle::Patterns;
use super::text::{from, lines, lines_before};
use super::{Document, Format, Warning, decode, detect, pbm};
use crate::pattern::rule::RuleFiles;

/// A quoted post with a title above a fence has three.
const MAX_WRAPPINGS: usize = 6;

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
    takes_only_one: bool,
    rules: RuleFiles,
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

impl Reader {
    /// Takes the content for this format, whatever else it could be. [`Format::Life106`] stands for
    /// any list of coordinates, and [`Format::Plaintext`] for any picture.
    #[must_use]
    pub fn format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Refuses RLE that holds a second pattern, and a macrocell timeline. A verdict on one pattern of
    /// such a file would pass for a verdict on them all.
    ///
    /// ```
    /// let reader = life_sparse::format::Reader::default();
    /// assert!(reader.read("3o!\n2o$2o!").is_ok());
    /// assert!(reader.only_one().read("3o!\n2o$2o!").is_err());
    /// ```
    #[must_use]
    pub fn only_one(self) -> Self {
        Self { takes_only_one: true, ..self }
    }

    /// Where to look for the file that defines a pattern's rule.
    #[must_use]
    pub fn rules(self, rules: RuleFiles) -> Self {
        Self { rules, ..self }
    }

    /// The reader for a file at this path, which first looks for rules beside it.
    pub(crate) fn for_file(&self, path: &Path) -> Self {
        self.clone().rules(self.rules.clone().beside(path))
    }

    /// Reads a pattern, compressed with gzip or not.
    pub fn read(&self, bytes: impl AsRef<[u8]>) -> Result<Document, ReadError> {
        self.read_bytes(bytes.as_ref().into())
    }

    /// Reads a pattern from a stream, up to the size limit.
    pub fn read_from(&self, stream: impl io::Read) -> Result<Document, ReadError> {
        self.read_bytes(decode::read_to_limit(stream)?.into())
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
        let bytes = decode::read_to_limit(stream).and_then(|read| decode::decompress(read.into()));
        let document = match bytes {
            Ok(bytes) if self.read_collection(&bytes, &mut take) => return,
            Ok(bytes) => self.read_bytes(bytes),
            Err(cause) => Err(cause.into()),
        };
        take(Entry { line: None, document });
    }

    /// Says whether the bytes were a collection.
    fn read_collection(&self, bytes: &[u8], take: &mut impl FnMut(Entry) -> bool) -> bool {
        let Ok(text) = decode::to_text(bytes) else { return false };
        let text = text.content.as_bytes();
        let could_be_rle = self.format.is_none_or(|format| format == Format::Rle);
        if !could_be_rle || Patterns(text).nth(1).is_none() {
            return false;
        }
        let mut counted_to = text;
        let mut above = 0;
        for piece in Patterns(text) {
            above += lines_before(counted_to, piece.text);
            counted_to = from(text, piece.text);
            let document = self.read(piece.text).map_err(|error| error.moved_down(above));
            let line = Some(1 + above + lines_before(piece.text, piece.start));
            if !take(Entry { line, document }) {
                break;
            }
        }
        true
    }

    fn read_bytes(&self, bytes: Cow<'_, [u8]>) -> Result<Document, ReadError> {
        let bytes = decode::decompress(bytes)?;
        let found = self.parse(&bytes)?;
        // The text is the largest thing held, so it goes before the tree is built.
        drop(bytes);
        found.into_document()
    }

    fn parse(&self, bytes: &[u8]) -> Result<Found, ReadError> {
        if pbm::is_binary(bytes) {
            return pbm::read(bytes).map_err(|fault| fault.locate(bytes));
        }
        let decoded = decode::to_text(bytes)?;
        let text = decoded.content.as_bytes();
        let mut found = self.find(text, MAX_WRAPPINGS).map_err(|fault| fault.locate(text))?;
        if decoded.is_lossy {
            found.header.leave_unread("bytes that are not UTF-8");
        }
        if self.takes_only_one {
            refuse_several(&found.header.warnings, text).map_err(|fault| fault.locate(text))?;
        }
        Ok(found)
    }

    fn find<'a>(&self, text: &'a [u8], wrappings: usize) -> Parsed<'a, Found> {
        if let Some(found) = detect::read_announced(text, self.format, &self.rules) {
            return found;
        }
        match Wrapped::in_text(text).filter(|_| wrappings > 0) {
            Some(wrapped) => self.find_wrapped(wrapped, text, wrappings - 1),
            None => loose::read(text, self.format),
        }
    }

    /// A post can have several blocks of code. The first that is a pattern is taken.
    fn find_wrapped<'a>(
        &self,
        first: Wrapped<'a>,
        text: &'a [u8],
        wrappings: usize,
    ) -> Parsed<'a, Found> {
        let start = first.outside;
        let blocks = std::iter::successors(Some(first), Wrapped::next_block);
        let mut patterns = blocks.filter_map(|block| {
            match self.find(&block.inside, wrappings).map_err(|fault| block.placed(fault)) {
                Err(fault) if fault.cause == Cause::UnknownFormat => None,
                outcome => Some((outcome, block)),
            }
        });
        let (found, block) = patterns.next().ok_or(Cause::UnknownFormat.at(start))?;
        let mut found = found?;
        found.header.move_down(lines_before(text, block.outside));
        let second = Patterns(block.after).next().map(|piece| piece.start);
        if let Some(second) = second.or_else(|| Some(patterns.next()?.1.outside)) {
            if found.format != Format::Rle {
                return Err(Cause::SecondPattern.at(second));
            }
            found.header.note_second_pattern(1 + lines_before(text, second));
        }
        found.header.leave_unread("text round the pattern");
        loose::take_rule(block.notes(text), &mut found)?;
        Ok(found)
    }
}

fn refuse_several<'a>(warnings: &[Warning], text: &'a [u8]) -> Parsed<'a, ()> {
    warnings.iter().try_for_each(|warning| match warning {
        Warning::SecondPattern(line) => {
            Err(Cause::SecondPattern.at(lines(text).nth(line - 1).unwrap_or(text)))
        }
        Warning::Timeline => Err(Cause::Expected("one pattern, not a timeline").at(text)),
    })
}
