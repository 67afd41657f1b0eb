//! Catagolue's apgcodes, such as `xq4_153`: strips five rows high, a character to a column.

use nom::bytes::complete::{tag, take_while1};
use nom::character::complete::{char, digit1, one_of};
use nom::sequence::delimited;
use nom::{IResult, Parser};

use super::error::{Cause, Fault, Parsed};
use super::header::Header;
use super::sink::Sink;
use crate::cells::{Run, set_bits};
use crate::geometry::Point;

const STRIP_HEIGHT: i64 = 5;
const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

/// The kind of object, and its population or period.
fn prefix(text: &[u8]) -> IResult<&[u8], (char, &[u8])> {
    delimited(char('x'), (one_of("spq"), digit1), char('_')).parse(text)
}

/// Whether the text starts as any of Catagolue's codes do, those that hold no cells included.
pub(super) fn recognise(text: &[u8]) -> bool {
    let growth: IResult<_, _> =
        (tag("yl"), take_while1(|b: u8| b.is_ascii_digit()), char('_')).parse(text);
    prefix(text).is_ok() || growth.is_ok() || text.starts_with(b"zz_") || text.starts_with(b"ov_")
}

pub(super) fn read<'a>(text: &'a [u8], sink: &mut impl Sink) -> Parsed<'a, Header> {
    let text = text.trim_ascii();
    let no_cells = |_| Cause::CodeWithoutCells.at(text);
    let (mut rest, (kind, number)) = prefix(text).map_err(no_cells)?;
    let digit = |at: &'a [u8]| {
        let value = at.first().and_then(|byte| DIGITS.iter().position(|digit| digit == byte));
        value.ok_or_else(|| Fault::unexpected(at))
    };
    let mut column = Point::default();
    let mut population = 0u64;
    while let [byte, after @ ..] = rest {
        match byte {
            b'w' => column.x += 2,
            b'x' => column.x += 3,
            b'y' if after.is_empty() => return Err(Cause::Expected("a count after y").at(rest)),
            b'y' => column.x += 4 + digit(after)? as i64,
            b'z' => column = Point::new(0, column.y + STRIP_HEIGHT),
            b'_' => return Err(Cause::UnsupportedFormat("a multi-state apgcode").at(rest)),
            _ => {
                for dy in set_bits(digit(rest)? as u64) {
                    let start = Point::new(column.x, column.y + i64::from(dy));
                    sink.add(Run { start, length: 1 }).map_err(|cause| cause.at(rest))?;
                    population += 1;
                }
                column.x += 1;
            }
        }
        rest = &after[usize::from(*byte == b'y')..];
    }
    if kind == 's' && number != population.to_string().as_bytes() {
        return Err(Cause::CutShort("the code has not as many cells as it says").at(number));
    }
    Ok(Header::default())
}

/// The address of an object's page on Catagolue. It is parsed, and never fetched.
pub(super) struct Address<'a> {
    code: &'a [u8],
    rule: Option<&'a [u8]>,
}

impl<'a> Address<'a> {
    pub(super) fn of(text: &'a [u8]) -> Option<Self> {
        const FOLDER: &[u8] = b"object/";
        let text = text.trim_ascii();
        if text.iter().any(u8::is_ascii_whitespace) {
            return None;
        }
        let path = text.split(|byte| b"?#".contains(byte)).next()?;
        let start = memchr::memmem::find(path, FOLDER)? + FOLDER.len();
        let mut parts = path[start..].split(|&byte| byte == b'/').filter(|part| !part.is_empty());
        Some(Self { code: parts.next().filter(|code| recognise(code))?, rule: parts.next() })
    }

    pub(super) fn read(&self, sink: &mut impl Sink) -> Parsed<'a, Header> {
        let mut header = read(self.code, sink)?;
        if let Some(rule) = self.rule {
            header.set_rule(rule)?;
        }
        Ok(header)
    }
}

/// The part of a code after the `_`, for cells whose bounding box starts at (0, 0).
pub(crate) fn encode(cells: impl Iterator<Item = Point>) -> String {
    let mut bits: Vec<_> =
        cells.map(|c| ((c.y / STRIP_HEIGHT, c.x), 1 << (c.y % STRIP_HEIGHT))).collect();
    bits.sort_unstable();
    let mut code = String::new();
    let mut strip = 0;
    let mut x = 0;
    for column in bits.chunk_by(|a, b| a.0 == b.0) {
        let (column_strip, column_x) = column[0].0;
        while strip < column_strip {
            code.push('z');
            strip += 1;
            x = 0;
        }
        while x < column_x {
            let blanks = (column_x - x).min(39);
            match blanks {
                1..=3 => code.push(['0', 'w', 'x'][blanks as usize - 1]),
                _ => code.extend(['y', DIGITS[blanks as usize - 4].into()]),
            }
            x += blanks;
        }
        code.push(DIGITS[column.iter().map(|&(_, bit)| bit).sum::<usize>()].into());
        x += 1;
    }
    code
}
