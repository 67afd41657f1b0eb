//! LeetCode 289's matrix of 0s and 1s, as people paste it.

use super::error::{Cause, Parsed};
use super::header::Header;
use super::output::{Output, framed_cells};
use super::sink::Sink;
use super::text::{filled_lines, lines, lines_before, split_line};
use super::{Warning, WriteError};
use crate::cells::Run;
use crate::geometry::Point;
use crate::pattern::Pattern;
use crate::topology::Topology;

const SEPARATORS: &[u8] = b" \t,;";

pub(super) fn recognise(text: &[u8]) -> bool {
    let is_plain = |byte: &u8| byte.is_ascii_digit() || *byte == b'\n' || SEPARATORS.contains(byte);
    // One row with commas is enough, so that a bad value further down is named as such.
    let first = split_line(text).0;
    let starts_as_csv = first.iter().all(is_plain) && first.iter().any(|byte| b",;".contains(byte));
    bracketed(text).is_some() || starts_as_csv || text.iter().all(is_plain)
}

/// The text from the opening bracket on, past a label such as `Input: board =`.
fn bracketed(text: &[u8]) -> Option<&[u8]> {
    let text = text.trim_ascii_start();
    let first = split_line(text).0;
    let is_label = |end: &usize| {
        let label = first[..*end].trim_ascii_end();
        label[0].is_ascii_alphabetic()
            && [&b"board"[..], b"Input", b"Output"].iter().any(|word| label.ends_with(word))
    };
    let label_end = [b'=', b':']
        .into_iter()
        .find_map(|mark| memchr::memchr(mark, first).filter(|&at| at > 0).filter(is_label));
    let matrix = label_end.map_or(text, |end| text[end + 1..].trim_ascii_start());
    matches!(matrix, [b'[' | b'{', ..]).then_some(matrix)
}

struct Matrix<'s, S> {
    sink: &'s mut S,
    row: usize,
    column: usize,
    width: Option<usize>,
}

pub(super) fn read<'a>(text: &'a [u8], sink: &mut impl Sink) -> Parsed<'a, Header> {
    let mut matrix = Matrix { sink, row: 0, column: 0, width: None };
    match bracketed(text) {
        Some(text) => matrix.read_brackets(text)?,
        None => filled_lines(text).try_for_each(|line| matrix.read_line(line))?,
    }
    let mut header = Header::default();
    if let Some(second) = second_board(text).filter(|_| bracketed(text).is_none()) {
        header.warn(Warning::JoinedBoards(1 + lines_before(text, second)));
    }
    // The limit on text keeps both far inside 32 bits.
    header.topology = Topology::walled(matrix.row as u32, matrix.width.unwrap_or(0) as u32);
    Ok(header)
}

/// The first row that comes after a gap, unless the rows are all just spaced out.
pub(super) fn second_board(text: &[u8]) -> Option<&[u8]> {
    let is_blank = |line: &[u8]| line.trim_ascii().is_empty();
    let pairs = || lines(text.trim_ascii()).zip(lines(text.trim_ascii()).skip(1));
    let (_, second) = pairs().find(|&(above, line)| is_blank(above) && !is_blank(line))?;
    pairs().any(|(above, line)| !is_blank(above) && !is_blank(line)).then_some(second)
}

/// The bracket that will close the one at the start of the text, and what follows that one.
pub(super) fn opened(text: &[u8]) -> Option<(u8, &[u8])> {
    let (first, rest) = text.split_first()?;
    let kind = b"[{(".iter().position(|bracket| bracket == first)?;
    Some((b"]})"[kind], rest))
}

/// Reads items in brackets. `item` returns what follows the one that it read.
pub(super) fn list<'a>(
    text: &'a [u8],
    mut item: impl FnMut(&'a [u8]) -> Parsed<'a, &'a [u8]>,
) -> Parsed<'a, &'a [u8]> {
    let no_row = || Cause::Expected("a row in brackets, such as [0,1,0]").at(text);
    let (close, mut rest) = opened(text).ok_or_else(no_row)?;
    loop {
        rest = match rest.trim_ascii_start() {
            [byte, after @ ..] if *byte == close => return Ok(after),
            end @ ([] | [b']' | b'}' | b')', ..]) => {
                return Err(Cause::Expected("a matching closing bracket").at(end));
            }
            start => item(start)?.trim_ascii_start(),
        };
        rest = rest.strip_prefix(b",").unwrap_or(rest);
    }
}

impl<S: Sink> Matrix<'_, S> {
    fn read_brackets<'a>(&mut self, text: &'a [u8]) -> Parsed<'a, ()> {
        let rest = list(text, |row| {
            if row.starts_with(b"(") {
                return Err(Cause::Expected("a row in brackets, such as [0,1,0]").at(row));
            }
            let rest = list(row, |text| self.value(text, b",]} \t\n"))?;
            self.end_row(row).map(|()| rest)
        })?;
        match rest.iter().position(|byte| !b" \t\n,;".contains(byte)) {
            Some(at) => Err(Cause::Expected("nothing after the board").at(&rest[at..])),
            None => Ok(()),
        }
    }

    fn read_line<'a>(&mut self, line: &'a [u8]) -> Parsed<'a, ()> {
        let values = line.strip_suffix(b",").or(line.strip_suffix(b";")).unwrap_or(line);
        if values.is_empty() || values.iter().any(|byte| SEPARATORS.contains(byte)) {
            let mut rest = line;
            while !rest.is_empty() {
                rest = match self.value(rest, SEPARATORS)?.trim_ascii_start() {
                    [b',' | b';', after @ ..] => after.trim_ascii_start(),
                    after => after,
                };
            }
        } else {
            values.chunks(1).try_for_each(|digit| self.value(digit, b"").map(drop))?;
        }
        self.end_row(line)
    }

    /// Reads one value, which lasts until one of `ends`, and returns what follows it.
    fn value<'a>(&mut self, text: &'a [u8], ends: &[u8]) -> Parsed<'a, &'a [u8]> {
        let Self { row, column, .. } = *self;
        let (value, rest) =
            text.split_at(text.iter().position(|b| ends.contains(b)).unwrap_or(text.len()));
        let start = Point::new(column as i64, row as i64);
        match value {
            b"0" => {}
            b"1" => self.sink.add(Run { start, length: 1 }).map_err(|cause| cause.at(text))?,
            _ => return Err(Cause::NotABit { row, column }.at(text)),
        }
        self.column += 1;
        Ok(rest)
    }

    fn end_row<'a>(&mut self, text: &'a [u8]) -> Parsed<'a, ()> {
        let (row, found) = (self.row, std::mem::take(&mut self.column));
        self.row += 1;
        match *self.width.get_or_insert(found) {
            expected if expected == found => Ok(()),
            expected => Err(Cause::RaggedRow { row, found, expected }.at(text)),
        }
    }
}

pub(super) fn write(pattern: &Pattern, out: &mut Output) -> Result<(), WriteError> {
    let (cells, [width, height]) = framed_cells(pattern);
    out.expect(width.saturating_add(1).saturating_mul(height).saturating_mul(2))?;
    let mut live = out.runs(&cells)?.flat_map(Run::points).peekable();
    out.push("[")?;
    for y in 0..height as i64 {
        out.push(if y == 0 { "[" } else { ",[" })?;
        for x in 0..width as i64 {
            let value = if live.next_if_eq(&Point::new(x, y)).is_some() { ",1" } else { ",0" };
            out.push(&value[usize::from(x == 0)..])?;
        }
        out.push("]")?;
    }
    out.push("]\n")
}
