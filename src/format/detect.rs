//! Telling the formats apart by content.

use super::error::{Cause, Parsed};
use super::text::{after_any_case, directive, filled_lines, point, split_line};
use super::{Format, apgcode, board, rle};

pub(super) fn format_of(text: &[u8]) -> Parsed<'_, Format> {
    let text = text.trim_ascii_start();
    let first = split_line(text).0;
    let starts = |title: &str| after_any_case(first, title).is_some();
    let titles = [
        ("[M2]", Format::Macrocell),
        ("#Life 1.05", Format::Snapshot),
        ("#Life 1.06", Format::Life106),
    ];
    if let Some((_, format)) = titles.into_iter().find(|(title, _)| starts(title)) {
        return Ok(format);
    }
    let foreign =
        [("#MCell", "MCell"), ("<!DOCTYPE", "HTML"), ("<html", "HTML"), ("PK\x03\x04", "zip")];
    if let Some((_, name)) = foreign.into_iter().find(|(title, _)| starts(title)) {
        return Err(Cause::UnsupportedFormat(name).at(text));
    }
    if board::recognise(text) {
        return Ok(Format::Board);
    }
    if apgcode::recognise(first) {
        return Ok(Format::Apgcode);
    }
    let mut content = filled_lines(text).filter(|line| !line.starts_with(b"#")).peekable();
    let Some(&line) = content.peek() else { return Err(Cause::UnknownFormat.at(text)) };
    if rle::is_header(line) {
        return Ok(Format::Rle);
    }
    let places_block =
        matches!(directive(first), Some((Some(b'P'), place)) if point(place).is_ok());
    if places_block && line.iter().all(|byte| b".*".contains(byte)) {
        return Ok(Format::Snapshot);
    }
    if text.starts_with(b"!") {
        return Ok(Format::Plaintext);
    }
    let obstacle = match bare_rle(content) {
        Ok(()) => return Ok(Format::Rle),
        Err(obstacle) => obstacle,
    };
    let is_row = line.iter().all(|byte| b".O*oX".contains(byte));
    if is_row && !text.starts_with(b"#") {
        return Ok(Format::Plaintext);
    }
    Err(Cause::UnknownFormat.at(obstacle.unwrap_or(line)))
}

/// Whether the lines are an RLE body without a header; if not, what stands in the way.
fn bare_rle<'a>(lines: impl Iterator<Item = &'a [u8]>) -> Result<(), Option<&'a [u8]>> {
    let mut structured = false;
    for line in lines {
        for (at, byte) in line.iter().enumerate() {
            match byte {
                b'!' => return Ok(()),
                b'$' | b'0'..=b'9' => structured = true,
                b'b' | b'o' | b' ' | b'\t' => {}
                _ => return Err(structured.then(|| &line[at..])),
            }
        }
    }
    if structured { Ok(()) } else { Err(None) }
}
