//! The grammar of an RLE body.

use nom::branch::alt;
use nom::bytes::complete::take_while;
use nom::character::complete::{char, digit1, multispace0, one_of, satisfy, space0};
use nom::combinator::{recognize, value};
use nom::multi::many0_count;
use nom::{IResult, Parser};

use super::preamble::Preamble;
use super::skim::Skim;
use crate::cells::Run;
use crate::format::error::{Cause, Fault, Parsed};
use crate::format::limits::{self, Limit};
use crate::format::text::{lettered_state, split_line};
use crate::geometry::Point;

const TOO_LARGE: Cause = Cause::TooLarge(Limit::RleSide);
const NO_ROWS: Cause =
    Cause::Expected("the header's rows, parted by `$`, which a shell keeps only in single quotes");

#[derive(Clone, Copy)]
enum Tag {
    State(u64),
    NextRow,
    End,
}

fn tag(input: &[u8]) -> IResult<&[u8], Tag> {
    alt((
        value(Tag::State(0), one_of("b.")),
        value(Tag::State(1), char('o')),
        value(Tag::NextRow, char('$')),
        value(Tag::End, char('!')),
        lettered_state.map(Tag::State),
        value(Tag::State(1), satisfy(|c| matches!(c, 'p'..='y'))),
    ))
    .parse(input)
}

/// A count's digits, with any line breaks that fall among or after them.
fn count_text(input: &[u8]) -> IResult<&[u8], &[u8]> {
    let digits = take_while(|byte: u8| byte.is_ascii_digit());
    recognize((digit1, many0_count((char('\n'), multispace0, digits)))).parse(input)
}

fn count(input: &[u8]) -> Parsed<'_, (&[u8], i64)> {
    let Ok((rest, text)) = count_text(input) else { return Ok((input, 1)) };
    let complaint = match (text, rest) {
        ([b'0', ..], _) => Some("it starts with 0"),
        (_, []) => return Err(Cause::CutShort("a count has no tag").at(input)),
        (_, [b' ' | b'\t', ..]) => Some("a space comes before its tag"),
        _ => None,
    };
    if let Some(complaint) = complaint {
        return Err(Cause::BadCount(complaint).at(input));
    }
    let mut digits = text.iter().filter(|byte| byte.is_ascii_digit());
    let count =
        digits.try_fold(0i64, |n, digit| n.checked_mul(10)?.checked_add((digit - b'0').into()));
    Ok((rest, count.ok_or_else(|| TOO_LARGE.at(input))?))
}

/// Whether only an indent comes between the start of a line and `rest`, a suffix of `body`.
fn starts_line(body: &[u8], rest: &[u8]) -> bool {
    let before = &body[..body.len() - rest.len()];
    let line = &before[memchr::memrchr(b'\n', before).map_or(0, |end| end + 1)..];
    matches!(space0::<_, ()>(line), Ok(([], _)))
}

/// Returns what follows the `!`.
pub(super) fn read<'a>(
    body: &'a [u8],
    preamble: &mut Preamble,
    sink: &mut impl Skim,
) -> Parsed<'a, &'a [u8]> {
    let mut rest = body;
    let mut cursor = Point::default();
    loop {
        rest = sink.skim(rest, &mut cursor);
        let token = rest.trim_ascii_start();
        if token.is_empty() && preamble.has_header {
            return Err(Cause::CutShort("it has no closing `!`").at(rest));
        } else if token.is_empty() {
            return Ok(token);
        }
        if token.starts_with(b"#") && starts_line(body, token) {
            let (line, after) = split_line(token);
            preamble.read_comment(line)?;
            rest = after;
            continue;
        }
        let (at_tag, count) = count(token)?;
        let (after, tag) = tag(at_tag).map_err(|_| Fault::unexpected(at_tag))?;
        let advance = |from: i64| {
            from.checked_add(count)
                .filter(|&to| to <= limits::RLE_SIDE)
                .ok_or_else(|| TOO_LARGE.at(token))
        };
        match tag {
            Tag::End if preamble.has_lost_its_rows(cursor) => return Err(NO_ROWS.at(body)),
            Tag::End => return Ok(after),
            Tag::NextRow => cursor = Point::new(0, advance(cursor.y)?),
            Tag::State(state) => {
                let state = match at_tag {
                    // With only two states, these can only be b and o in capitals.
                    [letter @ (b'B' | b'O'), ..] if preamble.header.has_two_states() => {
                        u64::from(*letter == b'O')
                    }
                    _ => preamble.header.state(state).map_err(|cause| cause.at(at_tag))?.into(),
                };
                let run = Run { start: cursor, length: count.unsigned_abs() };
                cursor.x = advance(cursor.x)?;
                preamble.header.add_run(run, state, sink).map_err(|cause| cause.at(token))?;
            }
        }
        rest = after;
    }
}
