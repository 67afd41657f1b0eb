//! RLE's comments and header line.

use nom::bytes::complete::{is_not, tag_no_case, take_while};
use nom::character::complete::{char, digit1, space0};
use nom::combinator::opt;
use nom::{IResult, Parser};
use num_bigint::BigInt;

use crate::format::Warning;
use crate::format::error::{Cause, Parsed};
use crate::format::header::Header;
use crate::format::text::{
    coordinate, filled_lines, is_number, is_rule, offset_in, point, setting_or_directive,
    split_line, words,
};
use crate::geometry::BigPoint;

#[derive(Default)]
pub(super) struct Preamble {
    pub(super) header: Header,
    position: Option<BigPoint>,
    /// The header's width and height: only a hint, and saturated.
    size: [u64; 2],
    header_has_rule: bool,
}

/// `name =`, in any case and spacing, after an optional comma.
fn key<'a>(name: &'static str, input: &'a [u8]) -> IResult<&'a [u8], ()> {
    (space0, opt(char(',')), space0, tag_no_case(name), space0, char('='), space0)
        .map(drop)
        .parse(input)
}

pub(in crate::format) fn is_header(line: &[u8]) -> bool {
    key("x", line).is_ok()
}

/// Whether a line starts with both sizes, as no prose does.
pub(in crate::format) fn is_whole_header(line: &[u8]) -> bool {
    side("x", line).and_then(|(rest, _)| side("y", rest)).is_ok()
}

/// A width or height, saturated. A negative one says nothing.
fn side<'a>(name: &'static str, input: &'a [u8]) -> IResult<&'a [u8], u64> {
    let (value, ()) = key(name, input)?;
    let (rest, (minus, digits)) = (opt(char('-')), digit1).parse(value)?;
    let size = String::from_utf8_lossy(digits).parse().unwrap_or(u64::MAX);
    Ok((rest, if minus.is_some() { 0 } else { size }))
}

/// A rule ends at white space, unless it is a name such as `Day & Night`.
fn rule_field(value: &[u8]) -> IResult<&[u8], &[u8]> {
    let to_comma = &value[..memchr::memchr(b',', value).unwrap_or(value.len())];
    let whole = [value, to_comma].into_iter().find(|text| text.contains(&b' ') && is_rule(text));
    match whole {
        Some(name) => Ok((&value[name.len()..], name)),
        None => is_not(" \t").parse(value),
    }
}

impl Preamble {
    /// Reads up to the body, which it returns.
    pub(super) fn read(text: &[u8]) -> Parsed<'_, (Self, &[u8])> {
        let mut preamble = Self::default();
        let mut rest = text.trim_ascii_start();
        while let Some(fields) = rest.strip_prefix(b"#CXRLE") {
            let (fields, after) = split_line(fields);
            preamble.read_position(fields)?;
            rest = after.trim_ascii_start();
        }
        let start = rest;
        while rest.starts_with(b"#") {
            rest = split_line(rest).1.trim_ascii_start();
        }
        let comments = &start[..offset_in(start, rest)];
        if is_header(rest) {
            rest = preamble.read_header(rest)?;
        }
        filled_lines(comments).try_for_each(|line| preamble.read_comment(line))?;
        Ok((preamble, rest))
    }

    fn read_position<'a>(&mut self, fields: &'a [u8]) -> Parsed<'a, ()> {
        for field in words(fields) {
            if let Ok((generation, ())) = key("Gen", field) {
                self.header.set_generation(generation)?;
            } else if let Ok((pair, ())) = key("Pos", field) {
                let comma =
                    memchr::memchr(b',', pair).ok_or(Cause::Expected("Pos=x,y").at(pair))?;
                self.position =
                    Some([coordinate(&pair[..comma])?, coordinate(&pair[comma + 1..])?]);
            } else if field.eq_ignore_ascii_case(b"Pos") || field.eq_ignore_ascii_case(b"Gen") {
                return Err(Cause::Expected("Pos=x,y or Gen=n, without spaces").at(field));
            }
        }
        Ok(())
    }

    pub(super) fn read_comment<'a>(&mut self, line: &'a [u8]) -> Parsed<'a, ()> {
        if line.starts_with(b"#CXRLE") {
            self.header.warn(Warning::LatePosition);
        }
        match setting_or_directive(line) {
            Some((Some(b'N'), name)) => self.header.add_name(name),
            Some((Some(b'O'), author)) => self.header.add_author(author),
            Some((Some(b'r'), _)) if self.header_has_rule => {}
            Some((Some(b'r'), rule)) => self.header.set_rule(rule)?,
            // Golly does not move the pattern for these, so files do not rely on them.
            Some((Some(b'P' | b'R'), place)) if point(place).is_ok() => {}
            Some((None | Some(b'C' | b'c' | b'D'), text)) => self.header.add_comment(text),
            Some((Some(b'R'), rule)) if !self.header_has_rule && is_rule(rule) => {
                self.header.set_rule(rule)?;
            }
            Some((Some(b'G'), number)) if !self.header.has_generation() && is_number(number) => {
                self.header.set_generation(number)?;
            }
            _ => self.header.add_comment(&line[1..]),
        }
        Ok(())
    }

    /// Reads `x = W, y = H, rule = R` at the start of `text`, and returns where the body begins.
    fn read_header<'a>(&mut self, text: &'a [u8]) -> Parsed<'a, &'a [u8]> {
        let line = split_line(text).0;
        let mut rest = line;
        for (name, size) in ["x", "y"].into_iter().zip(&mut self.size) {
            let malformed =
                || Cause::Expected("a header such as x = 3, y = 3, rule = B3/S23").at(rest);
            (rest, *size) = side(name, rest).map_err(|_| malformed())?;
        }
        if let Some(value) = find_rule(rest) {
            let (after, rule) =
                rule_field(value).map_err(|_| Cause::Expected("a rule").at(value))?;
            self.header.set_rule(rule.strip_suffix(b",").unwrap_or(rule))?;
            self.header_has_rule = true;
            rest = after;
        }
        let rest = rest.trim_ascii_start();
        let remainder = &text[line.len() - rest.len()..];
        match after_fields(rest) {
            Trailing::Fields => Ok(split_line(remainder).1),
            Trailing::Body => Ok(remainder),
            Trailing::Unclear => Err(Cause::Expected("the end of the header").at(rest)),
        }
    }

    /// Settles where the body's first cell lies.
    pub(super) fn finish(mut self) -> Header {
        let sides = self.header.topology.sides();
        let fits = |axis: usize| {
            self.size[axis] > 0 && sides[axis].is_none_or(|side| self.size[axis] <= side.into())
        };
        let start = match self.position {
            Some(position) => position,
            None if self.header.topology.is_plane() => Default::default(),
            None if fits(0) && fits(1) => self.size.map(|size| -BigInt::from(size / 2)),
            None => self.header.offset.each_ref().map(|centre| -centre),
        };
        self.header.offset.iter_mut().zip(start).for_each(|(offset, start)| *offset += start);
        self.header
    }
}

/// The value of the `rule` field, wherever among the later fields it stands.
fn find_rule(fields: &[u8]) -> Option<&[u8]> {
    let starts_word = |&at: &usize| {
        fields[at].eq_ignore_ascii_case(&b'r') && (at == 0 || b" \t,".contains(&fields[at - 1]))
    };
    (0..fields.len()).filter(starts_word).find_map(|at| Some(key("rule", &fields[at..]).ok()?.0))
}

enum Trailing {
    Fields,
    /// The whole pattern was pasted on one line.
    Body,
    /// Perhaps the other half of a rule with a space in it.
    Unclear,
}

fn after_fields(rest: &[u8]) -> Trailing {
    let name = take_while(|byte: u8| byte.is_ascii_alphanumeric() || byte == b'_');
    let field: IResult<_, _> = (opt(char(',')), space0, name, space0, char('=')).parse(rest);
    if field.is_ok() || matches!(rest, [] | [b','] | [b'#', ..]) {
        Trailing::Fields
    } else if rest.contains(&b'$') || rest.contains(&b'!') {
        Trailing::Body
    } else {
        Trailing::Unclear
    }
}
