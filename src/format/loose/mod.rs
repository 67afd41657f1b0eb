//! Patterns as people have them, which no strict parser takes.
//!
//! Each form's `read` returns `None` if the text is not of that form. Once it knows the text for
//! its own, any fault is its to report. They all work on slices of the user's text, so that a fault
//! keeps its line and column.

mod address;
mod dblife;
mod json;
mod literal;
pub(super) mod pbm;
mod picture;
mod rows;
mod size;
mod table;
mod value;
mod wrapping;

use super::error::Parsed;
use super::reader::Found;
use super::text::{directive, filled_lines, point};
use super::{Format, life105};

pub(super) use wrapping::{Wrapped, without_marks};

type Attempt<'a> = Option<Parsed<'a, Found>>;
/// A form's reader, which is given the format that was asked for, if any.
type Form = for<'a> fn(&'a [u8], Option<Format>) -> Attempt<'a>;

/// In the order in which they are tried, each with the formats that it counts as.
const FORMS: [(Form, &[Format]); 8] = [
    (pbm::read, &[Format::Board]),
    (address::read, &[Format::Apgcode]),
    (xlife, &[Format::Snapshot]),
    (json::read, &[Format::Board, Format::Life106]),
    (literal::read, &[Format::Board, Format::Life106]),
    (picture::read, &[Format::Plaintext]),
    (dblife::read, &[Format::Plaintext, Format::Rle]),
    (table::read, &[Format::Board, Format::Life106]),
];

pub(super) fn read(text: &[u8], wanted: Option<Format>) -> Attempt<'_> {
    let is_wanted = |formats: &[Format]| wanted.is_none_or(|format| formats.contains(&format));
    FORMS.iter().filter(|(_, formats)| is_wanted(formats)).find_map(|(form, _)| form(text, wanted))
}

/// Life 1.05's blocks, under comments and with no title.
fn xlife(text: &[u8], _wanted: Option<Format>) -> Attempt<'_> {
    let places_block = |line: &[u8]| match line.strip_prefix(b"#P") {
        Some(place) => place.is_empty() || point(place).is_ok(),
        None => false,
    };
    let is_titled = super::text::after_any_case(text.trim_ascii_start(), "#Life").is_some();
    let first_row = filled_lines(text).find(|line| directive(line).is_none())?;
    let mut above = filled_lines(text).take_while(|line| directive(line).is_some());
    let is_row = first_row.iter().all(|byte| b".*".contains(byte));
    (is_row && !is_titled && above.any(places_block)).then(|| {
        let mut found = Found::new(Format::Snapshot);
        found.header = life105::read(text, &mut found.cells)?;
        Ok(found)
    })
}
