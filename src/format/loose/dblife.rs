//! David Bell's dblife: plaintext in which a cell can have a count, as in `23.O15.3O`.

use super::Attempt;
use crate::cells::Run;
use crate::format::Format;
use crate::format::error::{Cause, Fault, Parsed};
use crate::format::limits::POINT_LIMIT;
use crate::format::reader::Found;
use crate::format::sink::Sink;
use crate::format::text::{filled_lines, integer, lines};
use crate::geometry::Point;

pub(super) fn read(text: &[u8], _wanted: Option<Format>) -> Attempt<'_> {
    let first = filled_lines(text).next()?;
    let has_count =
        |row: &[u8]| row.windows(2).any(|two| matches!(two, [b'0'..=b'9', b'.' | b'O']));
    let mut rows = filled_lines(text).filter(|line| !line.starts_with(b"!"));
    let is_dblife = (first.starts_with(b"!") || is_command(first))
        && rows.any(|row| has_count(row) || is_command(row));
    is_dblife.then(|| {
        let (mut found, mut y) = (Found::new(Format::Plaintext), 0);
        for line in lines(text).map(<[u8]>::trim_ascii_end) {
            if let Some(comment) = line.strip_prefix(b"!") {
                found.header.add_labelled_comment(comment.strip_prefix(b" ").unwrap_or(comment));
                continue;
            }
            if !is_command(line) {
                read_row(line, y, &mut found)?;
            }
            y += 1;
        }
        Ok(found)
    })
}

/// A line such as `5k10h@!` moves dblife's cursor. Golly takes it for a blank row.
fn is_command(line: &[u8]) -> bool {
    let is_move = |byte: &u8| byte.is_ascii_digit() || b"hjkl-".contains(byte);
    line.strip_suffix(b"@!").is_some_and(|moves| moves.iter().all(is_move))
}

fn read_row<'a>(mut rest: &'a [u8], y: i64, found: &mut Found) -> Parsed<'a, ()> {
    let mut start = Point::new(0, y);
    while !rest.is_empty() {
        let (digits, cell) = rest.split_at(rest.iter().take_while(|b| b.is_ascii_digit()).count());
        let count: i64 = match digits {
            [] => 1,
            [b'0', ..] => return Err(Cause::BadCount("it starts with 0").at(rest)),
            _ => integer(digits, POINT_LIMIT)?,
        };
        let end = start.offset(count, 0).ok_or_else(|| Cause::TooLarge(POINT_LIMIT).at(rest))?;
        match cell {
            [b'.', ..] => {}
            [b'O', ..] => {
                let run = Run { start, length: count.unsigned_abs() };
                found.cells.add(run).map_err(|cause| cause.at(rest))?;
            }
            [] => return Err(Cause::BadCount("the row ends before its cell").at(rest)),
            _ => return Err(Fault::unexpected(cell)),
        }
        (start, rest) = (end, &cell[1..]);
    }
    Ok(())
}
