//! The text that a writer builds, held to the limits that the readers have.

use std::fmt::{self, Write};

use super::limits::{COMMENT_LIMIT, COORDINATE_LIMIT, GENERATION_LIMIT, POINT_LIMIT, TEXT_LIMIT};
use super::printable::printable;
use super::{Format, WriteError, limits};
use crate::cells::{CellSet, Run};
use crate::pattern::{Metadata, Pattern};

pub(super) struct Output {
    text: String,
    format: Format,
}

impl Output {
    pub(super) fn new(pattern: &Pattern, format: Format) -> Result<Self, WriteError> {
        let out = Self { text: String::new(), format };
        let cells = pattern.cells();
        if format != Format::Macrocell && cells.population() > limits::LISTED_CELLS.into() {
            Err(out.too_large("2^27 live cells"))
        } else if cells.bounds().is_some_and(|bounds| !bounds.fits_bits(limits::COORDINATE_BITS)) {
            Err(out.too_large(COORDINATE_LIMIT))
        } else if pattern.generation().is_past_generation_limit() {
            Err(out.too_large(GENERATION_LIMIT))
        } else {
            Ok(out)
        }
    }

    pub(super) fn too_large(&self, limit: &'static str) -> WriteError {
        WriteError::TooLarge(self.format, limit)
    }

    pub(super) fn runs<'a>(
        &self,
        cells: &'a CellSet,
    ) -> Result<impl Iterator<Item = Run> + use<'a>, WriteError> {
        cells.runs().map_err(|_| self.too_large(POINT_LIMIT))
    }

    /// Fails unless there is room for this many more bytes.
    pub(super) fn expect(&self, bytes: u64) -> Result<(), WriteError> {
        let fits = bytes.saturating_add(self.text.len() as u64) <= limits::TEXT_BYTES as u64;
        if fits { Ok(()) } else { Err(self.too_large(TEXT_LIMIT)) }
    }

    #[inline]
    pub(super) fn push(&mut self, text: &str) -> Result<(), WriteError> {
        self.expect(text.len() as u64)?;
        self.text.push_str(text);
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
        self.text.extend((0..times).map(|_| text));
        Ok(())
    }

    /// Lets `write!` and `writeln!` be used.
    pub(super) fn write_fmt(&mut self, arguments: fmt::Arguments<'_>) -> Result<(), WriteError> {
        self.text.write_fmt(arguments).map_err(|_| self.too_large(TEXT_LIMIT))?;
        self.expect(0)
    }

    /// Writes the name, author and comments after their marks. No text can leave its line unmarked.
    pub(super) fn metadata(
        &mut self,
        metadata: &Metadata,
        marks: [&str; 3],
    ) -> Result<(), WriteError> {
        let Metadata { name, author, comments } = metadata;
        let lines = comments.iter().map(|text| text.split('\n').count());
        if lines.sum::<usize>() > limits::COMMENTS {
            return Err(self.too_large(COMMENT_LIMIT));
        }
        for (mark, texts) in marks.into_iter().zip([name.as_slice(), author.as_slice(), comments]) {
            for line in texts.iter().flat_map(|text| text.split('\n')) {
                let line = format!("{mark}{}", printable(line.trim_ascii_end().as_bytes()));
                writeln!(self, "{}", line.trim_ascii_end())?;
            }
        }
        Ok(())
    }

    /// Draws runs as ragged rows, from the row `top`, with `left` as the first column.
    pub(super) fn picture(
        &mut self,
        runs: impl Iterator<Item = Run>,
        [left, top]: [i64; 2],
        live: &str,
    ) -> Result<(), WriteError> {
        let (mut row, mut drawn) = (top, 0);
        for Run { start, length } in runs {
            if start.y != row {
                self.push(if drawn == 0 { ".\n" } else { "\n" })?;
                self.repeat(".\n", start.y.abs_diff(row) - 1)?;
                (row, drawn) = (start.y, 0);
            }
            let column = start.x.abs_diff(left);
            self.repeat(".", column - drawn)?;
            self.repeat(live, length)?;
            drawn = column + length;
        }
        self.push(if drawn == 0 { ".\n" } else { "\n" })
    }

    pub(super) fn finish(self) -> String {
        self.text
    }
}

/// The cells counted from the centre of their grid, as a file with a grid suffix has them.
pub(super) fn centred_cells(pattern: &Pattern) -> CellSet {
    let [x, y] = pattern.topology().file_origin();
    pattern.cells().translated(-x, -y)
}

/// For a format without positions: the cells moved so that the frame starts at (0, 0), and its
/// width and height. The frame is the grid, or the bounding box where the grid is infinite.
pub(super) fn framed_cells(pattern: &Pattern) -> (CellSet, [u64; 2]) {
    let (cells, topology) = (pattern.cells(), pattern.topology());
    match cells.bounds().map(|bounds| topology.extend(bounds)).or_else(|| topology.rectangle()) {
        Some(frame) => (
            cells.shifted(frame.first().map(|at| -at)),
            [frame.width, frame.height].map(|side| side.to_u64().unwrap_or(u64::MAX)),
        ),
        None => (cells.clone(), [0, 0]),
    }
}
