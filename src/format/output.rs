//! The text that a writer gives to a stream, held to the limits that the readers have.

use std::fmt::{self, Write};
use std::io;

use super::limits::{self, Limit};
use super::text::state_letters;
use super::{Format, WriteError};
use crate::cells::{CellSet, Run, States};
use crate::pattern::{Metadata, Pattern};
use crate::text::printable;

const BUFFER_BYTES: usize = 1 << 16;
/// Golly cuts a macrocell's lines at 10,000 bytes, and reads the rest of a comment as cells.
const MAX_COMMENT_BYTES: usize = 9900;

pub(super) struct Output<'s> {
    stream: &'s mut dyn io::Write,
    /// What the stream has yet to be given, and how many bytes it has had.
    text: String,
    sent: u64,
    format: Format,
}

impl<'s> Output<'s> {
    pub(super) fn new(
        pattern: &Pattern,
        format: Format,
        stream: &'s mut dyn io::Write,
    ) -> Result<Self, WriteError> {
        let out = Self { stream, text: String::new(), sent: 0, format };
        let cells = pattern.cells();
        if format != Format::Macrocell && cells.population() > limits::LISTED_CELLS.into() {
            Err(out.too_large(Limit::ListedCells))
        } else if cells.bounds().is_some_and(|bounds| !bounds.fits_bits(limits::COORDINATE_BITS)) {
            Err(out.too_large(Limit::Coordinate))
        } else if pattern.generation().is_past_generation_limit() {
            Err(out.too_large(Limit::Generation))
        } else {
            Ok(out)
        }
    }

    pub(super) fn too_large(&self, limit: Limit) -> WriteError {
        WriteError::TooLarge(self.format, limit)
    }

    pub(super) fn runs<'a>(
        &self,
        cells: &'a CellSet,
    ) -> Result<impl Iterator<Item = Run> + use<'a>, WriteError> {
        cells.runs().map_err(|_| self.too_large(Limit::Point))
    }

    pub(super) fn state_runs<'a>(
        &self,
        states: &'a States,
    ) -> Result<impl Iterator<Item = (Run, u8)> + use<'a>, WriteError> {
        states.runs().map_err(|_| self.too_large(Limit::Point))
    }

    /// A rule that was defined inside the pattern's file is kept there.
    pub(super) fn definition(&mut self, pattern: &Pattern) -> Result<(), WriteError> {
        let lines = pattern.rule().inline_definition().into_iter().flat_map(str::lines);
        lines.into_iter().try_for_each(|line| writeln!(self, "{}", printable(line.as_bytes())))
    }

    /// Fails unless there is room for this many more bytes.
    pub(super) fn expect(&self, bytes: u64) -> Result<(), WriteError> {
        let written = self.sent + self.text.len() as u64;
        let fits = bytes.saturating_add(written) <= limits::TEXT_BYTES as u64;
        if fits { Ok(()) } else { Err(self.too_large(Limit::Text)) }
    }

    #[inline]
    pub(super) fn push(&mut self, text: &str) -> Result<(), WriteError> {
        self.text.push_str(text);
        if self.text.len() < BUFFER_BYTES { Ok(()) } else { self.flush() }
    }

    pub(super) fn flush(&mut self) -> Result<(), WriteError> {
        self.expect(0)?;
        self.stream
            .write_all(self.text.as_bytes())
            .map_err(|error| WriteError::Io(error.kind()))?;
        self.sent += self.text.len() as u64;
        self.text.clear();
        Ok(())
    }

    /// As `write!` would, which is slower.
    pub(super) fn number(&mut self, number: u64) {
        if number >= 10 {
            self.number(number / 10);
        }
        self.text.push(char::from(b'0' + (number % 10) as u8));
    }

    pub(super) fn repeat(&mut self, text: &str, times: u64) -> Result<(), WriteError> {
        self.expect(times.saturating_mul(text.len() as u64))?;
        (0..times).try_for_each(|_| self.push(text))
    }

    /// Lets `write!` and `writeln!` be used.
    pub(super) fn write_fmt(&mut self, arguments: fmt::Arguments<'_>) -> Result<(), WriteError> {
        self.text.write_fmt(arguments).map_err(|_| self.too_large(Limit::Text))?;
        self.push("")
    }

    /// Writes the name, author and comments after their marks. No text can leave its line unmarked.
    pub(super) fn metadata(
        &mut self,
        metadata: &Metadata,
        marks: [&str; 3],
    ) -> Result<(), WriteError> {
        let Metadata { name, author, comments } = metadata;
        let lines = comments.iter().map(|text| comment_lines(text).len());
        if lines.sum::<usize>() > limits::COMMENTS {
            return Err(self.too_large(Limit::Comments));
        }
        for (mark, texts) in marks.into_iter().zip([name.as_slice(), author.as_slice(), comments]) {
            for line in texts.iter().flat_map(|text| comment_lines(text)) {
                writeln!(self, "{}", format!("{mark}{line}").trim_ascii_end())?;
            }
        }
        Ok(())
    }

    /// Draws runs as ragged rows, from the row `top`, with `left` as the first column. Each has its
    /// state's letters, unless there is one symbol for `live` cells.
    pub(super) fn picture(
        &mut self,
        runs: impl Iterator<Item = (Run, u8)>,
        [left, top]: [i64; 2],
        live: Option<&str>,
    ) -> Result<(), WriteError> {
        let mut row = top;
        let mut drawn = 0;
        for (Run { start, length }, state) in runs {
            if start.y != row {
                self.push(if drawn == 0 { ".\n" } else { "\n" })?;
                self.repeat(".\n", start.y.abs_diff(row) - 1)?;
                row = start.y;
                drawn = 0;
            }
            let column = start.x.abs_diff(left);
            self.repeat(".", column - drawn)?;
            self.repeat(live.unwrap_or(state_letters(state)), length)?;
            drawn = column + length;
        }
        self.push(if drawn == 0 { ".\n" } else { "\n" })
    }
}

/// A comment as lines that are printable, and short enough for Golly.
fn comment_lines(comment: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for line in comment.split('\n') {
        let mut part = String::new();
        for symbol in printable(line.trim_ascii_end().as_bytes()).chars() {
            if part.len() >= MAX_COMMENT_BYTES {
                lines.push(std::mem::take(&mut part));
            }
            part.push(symbol);
        }
        lines.push(part);
    }
    lines
}

/// The cells counted from the centre of their grid, as a file with a grid suffix has them.
pub(super) fn centred_states(pattern: &Pattern) -> States {
    let [x, y] = pattern.topology().file_origin();
    pattern.states().translated(-x, -y)
}

/// For a format without positions: the cells moved so that the frame starts at (0, 0), and its
/// width and height. The frame is the grid, or the bounding box where the grid is infinite.
pub(super) fn framed_cells(pattern: &Pattern) -> (CellSet, [u64; 2]) {
    let cells = pattern.cells();
    let topology = pattern.topology();
    match cells.bounds().map(|bounds| topology.extend(bounds)).or_else(|| topology.rectangle()) {
        Some(frame) => (
            cells.shifted(frame.first().map(|at| -at)),
            [frame.width, frame.height].map(|side| side.to_u64().unwrap_or(u64::MAX)),
        ),
        None => (cells.clone(), [0, 0]),
    }
}
