//! David Bell's dblife: plaintext in which a cell can have a count, as in `23.O15.3O`.

use super::error::{Cause, Fault, Parsed};
use super::header::Header;
use super::limits::Limit;
use super::plaintext;
use super::sink::Sink;
use super::text::{filled_lines, integer, lines};
use crate::cells::Run;
use crate::geometry::Point;

pub(super) fn recognise(text: &[u8]) -> bool {
    let rows = || filled_lines(text).filter(|line| !line.starts_with(b"!"));
    let has_count =
        |row: &[u8]| row.windows(2).any(|two| matches!(two, [b'1'..=b'9', b'.' | b'O' | b'0']));
    filled_lines(text).next().is_some_and(|first| first.starts_with(b"!") || is_command(first))
        && rows().any(|row| is_command(row) || (row.contains(&b'O') && has_count(row)))
}

pub(super) fn read<'a>(text: &'a [u8], sink: &mut impl Sink) -> Parsed<'a, Header> {
    let rows = lines(text).map(<[u8]>::trim_ascii_end).filter(|line| !line.starts_with(b"!"));
    for (row, y) in rows.zip(0..).filter(|(row, _)| !is_command(row)) {
        read_row(row, y, sink)?;
    }
    plaintext::read_comments(text, &Default::default())
}

/// A line such as `5k10h@!` moves dblife's cursor. Golly takes it for a blank row.
fn is_command(line: &[u8]) -> bool {
    let is_move = |byte: &u8| byte.is_ascii_digit() || b"hjkl-".contains(byte);
    line.strip_suffix(b"@!").is_some_and(|moves| moves.iter().all(is_move))
}

fn read_row<'a>(mut rest: &'a [u8], y: i64, sink: &mut impl Sink) -> Parsed<'a, ()> {
    let mut start = Point::new(0, y);
    while !rest.is_empty() {
        let (digits, cell) = rest.split_at(rest.iter().take_while(|b| b.is_ascii_digit()).count());
        let count: i64 = match digits {
            [] => 1,
            [b'0', ..] => return Err(Cause::BadCount("it starts with 0").at(rest)),
            _ => integer(digits, Limit::Point)?,
        };
        let end = start.offset(count, 0).ok_or_else(|| Cause::TooLarge(Limit::Point).at(rest))?;
        match cell {
            [b'.', ..] => {}
            [b'O', ..] => {
                let run = Run { start, length: count.unsigned_abs() };
                sink.add(run).map_err(|cause| cause.at(rest))?;
            }
            [] => return Err(Cause::BadCount("the row ends before its cell").at(rest)),
            _ => return Err(Fault::unexpected(cell)),
        }
        start = end;
        rest = &cell[1..];
    }
    Ok(())
}
