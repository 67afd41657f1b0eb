//! Patterns as people have them: wrapped, as boards in code, as coordinates, or as home-made grids.
//!
//! Lines that are not code have one grammar: `notes? size? grid notes?`. Where a text has two
//! readings it is refused. Every reader works on slices of the user's text, so that a fault keeps its
//! line and column.

mod coordinates;
mod grid;
pub(super) mod json;
mod layout;
mod lines;
mod literal;
mod notes;
mod size;
mod value;
mod wrapping;

use super::Format;
use super::error::{Cause, Parsed};
use super::found::Found;
use lines::Lines;

pub(super) use notes::take_rule;
pub(super) use wrapping::{Wrapped, without_marks};

pub(super) fn read(text: &[u8], wanted: Option<Format>) -> Parsed<'_, Found> {
    if !matches!(wanted, None | Some(Format::Board | Format::Life106 | Format::Plaintext)) {
        return Err(Cause::Expected("the format that was asked for").at(text));
    }
    if let Some(found) = literal::read(text, wanted).filter(|_| wanted != Some(Format::Plaintext)) {
        return found;
    }
    let lines = str::from_utf8(text).ok().and_then(Lines::of);
    let lines = lines.ok_or(Cause::UnknownFormat.at(text.trim_ascii_start()))?;
    let is_coordinates = match wanted {
        Some(format) => format == Format::Life106,
        None => coordinates::recognise(lines)?,
    };
    if is_coordinates { coordinates::read(lines) } else { grid::read(lines, wanted) }
}
