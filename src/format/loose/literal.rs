//! A list of lists in some language's syntax: a board, or coordinates.

use super::Attempt;
use super::rows::{Rows, Take, noting_other_reading};
use super::value::{bit, whole_number};
use crate::format::board::{list, opened};
use crate::format::error::{Cause, Fault, Parsed};
use crate::format::reader::Found;
use crate::format::text::{
    after_any_case, filled_lines, from, lines_before, offset_in, split_line,
};
use crate::format::{Format, Warning};

/// What can stand before a row's own bracket.
const ROW_TYPES: [&str; 8] =
    ["vec!", "[]int", "[]bool", "[]byte", "[]uint8", "new int[]", "new boolean[]", "&"];
/// What can stand between a name's `=` and the list.
const TYPE_WORDS: &str = "array asarray board bool boolean byte char const double float grid int \
                          matrix new np numpy set std tensor torch uint vec vector";
/// How far into a text the list can start.
const LONGEST_LEAD_IN: usize = 400;

/// From a list's opening bracket to the end of the text.
pub(super) struct Literal<'a>(&'a [u8]);

pub(super) fn read(text: &[u8], wanted: Option<Format>) -> Attempt<'_> {
    let literal = Literal::find(text, LONGEST_LEAD_IN)?;
    is_code(&text[..offset_in(text, literal.0)]).then(|| {
        let rest = literal.after()?;
        let mut found = literal.read(wanted)?;
        if let Some(second) = second_list(rest)? {
            found.header.warn(Warning::SecondPattern(1 + lines_before(text, second)));
        }
        Ok(found)
    })
}

/// Whether what leads in to a list is a declaration or a label, and not prose.
fn is_code(lead_in: &[u8]) -> bool {
    let value = lead_in.rsplit(|&byte| byte == b'=').next().unwrap_or_default();
    let value = String::from_utf8_lossy(value).to_lowercase().replace("::", " ");
    let value = value.rsplit(':').next().unwrap_or_default();
    let mut words = value.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    words.all(|word| TYPE_WORDS.split(' ').any(|known| known == word))
}

/// Checks what follows a list, and finds another if there is one.
fn second_list(rest: &[u8]) -> Parsed<'_, Option<&[u8]>> {
    let closing = rest.iter().take_while(|byte| b" \t\n,;)".contains(byte)).count();
    let mut rest = &rest[closing..];
    if rest.starts_with(b"dtype") {
        rest = split_line(rest).1.trim_ascii_start();
    }
    if let Some(answer) = after_any_case(rest, "Output").and_then(|rest| Literal::find(rest, 20)) {
        // LeetCode's explanation or constraints can follow.
        rest = answer.after()?;
        let next = filled_lines(rest).find(|line| after_any_case(line, "Input").is_some());
        return Ok(next);
    }
    match Literal::find(rest, LONGEST_LEAD_IN) {
        Some(second) => Ok(Some(from(rest, second.0))),
        None if rest.is_empty() => Ok(None),
        None => Err(Cause::Expected("nothing after the board").at(rest)),
    }
}

impl<'a> Literal<'a> {
    fn find(text: &'a [u8], within: usize) -> Option<Self> {
        (0..text.len().min(within)).find_map(|at| Self::at_start(&text[at..]))
    }

    /// If the text starts with two opening brackets and then a value.
    pub(super) fn at_start(text: &'a [u8]) -> Option<Self> {
        let (_, first_row) = opened(text)?;
        let (_, values) = opened(without_row_type(first_row.trim_ascii_start()))?;
        let (value, _) = split_value(values.trim_ascii_start());
        (bit(value).is_some() || whole_number(value).is_some()).then_some(Self(text))
    }

    /// What follows the list.
    pub(super) fn after(&self) -> Parsed<'a, &'a [u8]> {
        self.walk(&mut |_, _| Ok(()))
    }

    fn walk(&self, take: Take<'a, '_>) -> Parsed<'a, &'a [u8]> {
        let mut values = Vec::new();
        list(self.0, |row| {
            values.clear();
            let rest = list(without_row_type(row), |text| {
                let (value, rest) = split_value(text);
                values.push(value);
                if value.is_empty() && !rest.starts_with(b",") {
                    Err(Fault::unexpected(rest))
                } else {
                    Ok(rest)
                }
            })?;
            take(row, &values).map(|()| rest)
        })
    }

    fn read(&self, wanted: Option<Format>) -> Parsed<'a, Found> {
        let shape = self.survey()?;
        let has_tuples = self.0[1..].trim_ascii_start().starts_with(b"(");
        let is_list_of_tuples = has_tuples && !self.0.starts_with(b"(");
        match wanted {
            Some(Format::Board) => self.as_board(),
            Some(_) => self.as_coordinates(false),
            None if !shape.are_pairs => self.as_board(),
            None if shape.are_bits && is_list_of_tuples => {
                self.as_coordinates(false).map(noting_other_reading)
            }
            None if has_tuples && !shape.are_bits => self.as_coordinates(false),
            None => self.as_board().map_err(|fault| match fault.cause {
                Cause::NotABit { row, column } => {
                    Cause::BoardOrCoordinates { row, column }.at(fault.at)
                }
                _ => fault,
            }),
        }
    }
}

impl<'a> Rows<'a> for Literal<'a> {
    fn for_each(&self, take: Take<'a, '_>) -> Parsed<'a, ()> {
        self.walk(take).map(drop)
    }
}

fn without_row_type(row: &[u8]) -> &[u8] {
    let rest = ROW_TYPES.iter().find_map(|name| row.strip_prefix(name.as_bytes()));
    rest.map_or(row, <[u8]>::trim_ascii_start)
}

fn split_value(text: &[u8]) -> (&[u8], &[u8]) {
    let ends = |byte: &u8| byte.is_ascii_whitespace() || b",[]{}()".contains(byte);
    text.split_at(text.iter().position(ends).unwrap_or(text.len()))
}
