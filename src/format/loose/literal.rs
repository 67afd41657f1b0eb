//! A list of lists in some language's syntax: a board, or coordinates.

use super::coordinates::{NOT_A_PAIR, pair};
use super::lines::could_be_row;
use super::notes::{holds_cells, take_rule};
use super::value::bit;
use crate::format::Format;
use crate::format::error::{Cause, Fault, Parsed, offset_in};
use crate::format::found::Found;
use crate::format::text::{after_any_case, filled_lines, from, labelled_rule, split_line};
use crate::geometry::Point;
use crate::pattern::topology::Topology;

/// What can stand before a row's own bracket.
const ROW_TYPES: [&str; 8] =
    ["vec!", "[]int", "[]bool", "[]byte", "[]uint8", "new int[]", "new boolean[]", "&"];
/// What can stand between a name's `=` and the list.
const TYPE_WORDS: &str = "array asarray board bool boolean byte char const double float grid int \
                          matrix new np numpy set std tensor torch uint vec vector";

/// From a list's opening bracket to the end of the text.
#[derive(Clone, Copy)]
pub(super) struct Literal<'a>(pub(super) &'a [u8]);

/// `None` unless the text is such a list, with nothing round it but a declaration and notes.
pub(super) fn read(text: &[u8], wanted: Option<Format>) -> Option<Parsed<'_, Found>> {
    let (line, literal) = Literal::find(text)?;
    let above = &text[..offset_in(text, line)];
    let is_cells = |note: &[u8]| holds_cells(note) || str::from_utf8(note).is_ok_and(could_be_row);
    let is_alone = is_declaration(&line[..offset_in(line, literal.0)])
        && !filled_lines(above).any(|note| !is_comment(note) && is_cells(note));
    is_alone.then(|| {
        let below = notes_after(literal.for_each_row(|_, _| Ok(()))?)?;
        let mut found = literal.read(wanted)?;
        if !literal.0.starts_with(text.trim_ascii()) || !below.is_empty() || has_comments(text) {
            found.header.leave_unread("code or notes");
        }
        take_rule(filled_lines(above).chain(filled_lines(below)), &mut found)?;
        Ok(found)
    })
}

fn is_comment(line: &[u8]) -> bool {
    line.starts_with(b"#") || line.starts_with(b"//") || line.starts_with(b"!")
}

fn has_comments(text: &[u8]) -> bool {
    memchr::memchr2(b'#', b'/', text).is_some()
}

/// Whether what leads in to a list on its line is a declaration or a label, and not prose.
fn is_declaration(lead_in: &[u8]) -> bool {
    let value = lead_in.rsplit(|&byte| byte == b'=').next().unwrap_or_default();
    let value = String::from_utf8_lossy(value).to_lowercase().replace("::", " ");
    let value = value.rsplit(':').next().unwrap_or_default();
    let mut words = value.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    words.all(|word| TYPE_WORDS.split(' ').any(|known| known == word))
}

/// Checks what follows a list, and gives the notes in it.
fn notes_after(rest: &[u8]) -> Parsed<'_, &[u8]> {
    let closing = rest.iter().take_while(|byte| b" \t\n,;)".contains(byte)).count();
    let mut notes = &rest[closing..];
    if notes.starts_with(b"dtype") {
        notes = split_line(notes).1.trim_ascii_start();
    }
    let second = if after_any_case(notes, "Output").is_some() {
        // LeetCode's answer, explanation and constraints can follow.
        filled_lines(notes).find(|line| after_any_case(line, "Input").is_some())
    } else {
        let is_code = |line: &&[u8]| {
            let has_code = line.iter().any(|byte| b"=([{]}".contains(byte));
            let is_row = str::from_utf8(line).is_ok_and(could_be_row);
            !is_comment(line) && labelled_rule(line).is_none() && (has_code || is_row)
        };
        match (Literal::find(notes), filled_lines(notes).find(is_code)) {
            (None, Some(code)) => return Err(Cause::Expected("nothing after the board").at(code)),
            (second, _) => second.map(|(line, _)| line),
        }
    };
    second.map_or(Ok(notes), |second| Err(Cause::SecondPattern.at(second)))
}

impl<'a> Literal<'a> {
    /// The first list of lists outside a comment, and its line.
    fn find(text: &'a [u8]) -> Option<(&'a [u8], Self)> {
        filled_lines(text).filter(|line| !is_comment(line)).find_map(|line| {
            let brackets = memchr::memchr3_iter(b'[', b'{', b'(', line);
            let list = brackets.map(|at| from(text, &line[at..])).find(|rest| starts_rows(rest));
            let flat = matches!(line, b"[]" | [b'[', b'0'..=b'9', ..]).then(|| from(text, line));
            Some((line, Self(list.or(flat)?)))
        })
    }

    /// Gives `take` each row's text and values, and returns what follows the list.
    fn for_each_row(
        self,
        mut take: impl FnMut(&'a [u8], &[&'a [u8]]) -> Parsed<'a, ()>,
    ) -> Parsed<'a, &'a [u8]> {
        let mut values = Vec::new();
        list(self.0, |row| {
            values.clear();
            let rest = list(without_row_type(row), |text| {
                let (value, rest) = split_value(text);
                values.push(value);
                let is_stuck = value.is_empty() && !rest.starts_with(b",");
                if is_stuck { Err(Fault::unexpected(rest)) } else { Ok(rest) }
            })?;
            take(row, &values).map(|()| rest)
        })
    }

    /// In brackets, 0s and 1s are a board. As tuples in a list, other pairs are coordinates.
    fn read(self, wanted: Option<Format>) -> Parsed<'a, Found> {
        let has_tuples = skip_space(&self.0[1..]).starts_with(b"(");
        let is_list_of_tuples = has_tuples && !self.0.starts_with(b"(");
        match (wanted, self.as_board(), self.as_coordinates()) {
            (Some(Format::Life106), _, coordinates) => coordinates,
            (Some(_), board, _) | (None, board, Err(_)) => board,
            (None, Ok(board), Ok(_)) if !is_list_of_tuples => Ok(board),
            (None, Err(_), coordinates) if has_tuples => coordinates,
            (None, Err(fault), _) => Err(Cause::BoardOrCoordinates.at(fault.at)),
            (None, ..) => Err(Cause::BoardOrCoordinates.at(self.0)),
        }
    }

    pub(super) fn as_board(self) -> Parsed<'a, Found> {
        let mut found = Found::new(Format::Board);
        let mut row = 0;
        let mut width = None;
        self.for_each_row(|text, values| {
            for (column, value) in values.iter().enumerate() {
                if bit(value).ok_or_else(|| Cause::NotABit { row, column }.at(*value))? {
                    found.cells.add_bits(Point::new(column as i64, row as i64), 1);
                }
            }
            let expected = *width.get_or_insert(values.len());
            if values.len() != expected {
                return Err(Cause::RaggedRow { row, found: values.len(), expected }.at(text));
            }
            row += 1;
            Ok(())
        })?;
        // The limit on text keeps both far inside 32 bits.
        found.header.topology = Topology::walled(row as u32, width.unwrap_or(0) as u32);
        Ok(found)
    }

    pub(super) fn as_coordinates(self) -> Parsed<'a, Found> {
        let mut found = Found::new(Format::Life106);
        self.for_each_row(|text, values| {
            found.cells.insert(pair(values.iter().copied()).ok_or(NOT_A_PAIR.at(text))?);
            Ok(())
        })?;
        Ok(found)
    }
}

/// Whether a text starts with just two opening brackets.
pub(super) fn starts_rows(text: &[u8]) -> bool {
    let first_row = opened(text).map(|(_, rest)| without_row_type(skip_space(rest)));
    first_row
        .and_then(opened)
        .is_some_and(|(_, values)| opened(without_row_type(skip_space(values))).is_none())
}

/// The bracket that will close the one at the start of the text, and what follows that one.
fn opened(text: &[u8]) -> Option<(u8, &[u8])> {
    let (first, rest) = text.split_first()?;
    let kind = b"[{(".iter().position(|bracket| bracket == first)?;
    Some((b"]})"[kind], rest))
}

/// Passes white space and comments.
pub(super) fn skip_space(mut text: &[u8]) -> &[u8] {
    loop {
        text = text.trim_ascii_start();
        match text {
            [b'#', ..] | [b'/', b'/', ..] => text = split_line(text).1,
            [0xc2, 0xa0, after_no_break_space @ ..] => text = after_no_break_space,
            _ => return text,
        }
    }
}

/// Reads items in brackets. `item` returns what follows the one that it read.
fn list<'a>(
    text: &'a [u8],
    mut item: impl FnMut(&'a [u8]) -> Parsed<'a, &'a [u8]>,
) -> Parsed<'a, &'a [u8]> {
    let no_row = || Cause::Expected("a row in brackets, such as [0,1,0]").at(text);
    let (close, mut rest) = opened(text).ok_or_else(no_row)?;
    loop {
        rest = match skip_space(rest) {
            [byte, after @ ..] if *byte == close => return Ok(after),
            end @ ([] | [b']' | b'}' | b')', ..]) => {
                return Err(Cause::Expected("a matching closing bracket").at(end));
            }
            start => skip_space(item(start)?),
        };
        rest = rest.strip_prefix(b",").unwrap_or(rest);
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
