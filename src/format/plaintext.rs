//! Plaintext (`.cells`): `!` comments and rows of `.` and `O`.

use super::WriteError;
use super::error::Parsed;
use super::header::Header;
use super::output::{Output, framed_cells};
use super::sink::Sink;
use super::text::lines;
use crate::geometry::Point;
use crate::pattern::Pattern;

pub(super) fn read<'a>(text: &'a [u8], sink: &mut impl Sink) -> Parsed<'a, Header> {
    let mut header = Header::default();
    let mut start = Point::default();
    for line in lines(text).map(<[u8]>::trim_ascii_end) {
        if let Some(comment) = line.strip_prefix(b"!") {
            header.add_labelled_comment(comment.strip_prefix(b" ").unwrap_or(comment));
            continue;
        }
        sink.add_picture_row(start, line, b"O*oX")?;
        start.y += 1;
    }
    Ok(header)
}

pub(super) fn write(pattern: &Pattern, out: &mut Output) -> Result<(), WriteError> {
    out.metadata(pattern.metadata(), ["!Name: ", "!Author: ", "! "])?;
    let (cells, _) = framed_cells(pattern);
    let runs = out.runs(&cells)?;
    out.picture(runs, [0, 0], "O")
}
