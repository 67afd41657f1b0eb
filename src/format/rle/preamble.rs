//! RLE's comments and header line.

use nom::branch::alt;
use nom::bytes::complete::{is_not, tag, tag_no_case, take_while};
use nom::character::complete::{char, digit1};
use nom::combinator::opt;
use nom::multi::many0_count;
use nom::{IResult, Parser};
use num_bigint::BigInt;

use crate::format::error::{Cause, Parsed, offset_in};
use crate::format::header::Header;
use crate::format::text::{
    coordinate, filled_lines, is_lettered_rule, is_number, is_rule, setting_or_directive,
    split_line, words,
};
use crate::geometry::{BigPoint, Point};
use crate::pattern::rule::RuleFiles;

#[derive(Default)]
pub(super) struct Preamble {
    pub(super) header: Header,
    position: Option<BigPoint>,
    /// The header's width and height: only a hint, and saturated.
    size: [u64; 2],
    pub(super) has_header: bool,
    header_has_rule: bool,
}

/// Web pages turn spaces into no-break spaces.
fn space0(input: &[u8]) -> IResult<&[u8], ()> {
    many0_count(alt((tag(" "), tag("\t"), tag("\u{a0}")))).map(drop).parse(input)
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
    pub(super) fn read<'a>(text: &'a [u8], rules: &RuleFiles) -> Parsed<'a, (Self, &'a [u8])> {
        let mut preamble = Self { header: Header::new(rules), ..Self::default() };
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
            rest = preamble.read_header(rest, text)?;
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
            } else {
                self.header.leave_unread("other fields");
            }
        }
        Ok(())
    }

    pub(super) fn read_comment<'a>(&mut self, line: &'a [u8]) -> Parsed<'a, ()> {
        match setting_or_directive(line) {
            Some((Some(b'N'), name)) => self.header.add_name(name),
            Some((Some(b'O'), author)) => self.header.add_author(author),
            Some((Some(b'r'), _)) if self.header_has_rule => {}
            Some((Some(b'r'), rule)) => self.header.set_rule(rule)?,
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
    fn read_header<'a>(&mut self, text: &'a [u8], file: &'a [u8]) -> Parsed<'a, &'a [u8]> {
        let line = split_line(text).0;
        let mut rest = line;
        self.has_header = true;
        for (name, size) in ["x", "y"].into_iter().zip(&mut self.size) {
            let malformed =
                || Cause::Expected("a header such as x = 3, y = 3, rule = B3/S23").at(rest);
            (rest, *size) = side(name, rest).map_err(|_| malformed())?;
        }
        let rule_value = find_rule(rest);
        if memchr::memchr_iter(b'=', rest).count() > usize::from(rule_value.is_some()) {
            self.header.leave_unread("other fields");
        }
        if let Some(value) = rule_value {
            let (after, rule) =
                rule_field(value).map_err(|_| Cause::Expected("a rule").at(value))?;
            self.header.set_rule_in(rule.strip_suffix(b",").unwrap_or(rule), file)?;
            self.header_has_rule = true;
            rest = after;
        }
        let rest = rest.trim_ascii_start();
        let remainder = &text[line.len() - rest.len()..];
        match after_fields(rest) {
            Trailing::Comment => {
                self.read_comment(rest)?;
                Ok(split_line(remainder).1)
            }
            Trailing::Fields => Ok(split_line(remainder).1),
            Trailing::Body => Ok(remainder),
            Trailing::Unclear => Err(Cause::Expected("the end of the header").at(rest)),
        }
    }

    /// Whether a body that ends at `cursor` is one row, too wide for a header that promises several.
    pub(super) fn has_lost_its_rows(&self, cursor: Point) -> bool {
        let [width, height] = self.size;
        cursor.y == 0 && height > 1 && width > 0 && cursor.x.unsigned_abs() > width
    }

    /// Settles where the body's first cell lies.
    pub(super) fn finish(mut self) -> Header {
        let sides = self.header.topology.sides();
        let fits = |axis: usize| {
            self.size[axis] > 0 && sides[axis].is_none_or(|side| self.size[axis] <= u64::from(side))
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

/// The value of the `rule` field, wherever it stands among the later ones and however it is spelt.
fn find_rule(fields: &[u8]) -> Option<&[u8]> {
    let is_separator = |byte: &u8| b" \t,=".contains(byte);
    memchr::memchr_iter(b'=', fields).find_map(|equals| {
        let name = fields[..equals].trim_ascii_end().rsplit(is_separator).next()?;
        let (value, ()) = space0(&fields[equals + 1..]).ok()?;
        let is_named = name.to_ascii_lowercase().windows(4).any(|part| part == b"rule");
        (is_named || is_lettered_rule(value.split(is_separator).next()?)).then_some(value)
    })
}

enum Trailing {
    Fields,
    Comment,
    /// The whole pattern was pasted on one line.
    Body,
    /// Perhaps the other half of a rule with a space in it.
    Unclear,
}

fn after_fields(rest: &[u8]) -> Trailing {
    let name = take_while(|byte: u8| byte.is_ascii_alphanumeric() || byte == b'_');
    let field: IResult<_, _> = (opt(char(',')), space0, name, space0, char('=')).parse(rest);
    if field.is_ok() || matches!(rest, [] | [b',']) {
        Trailing::Fields
    } else if rest.starts_with(b"#") {
        Trailing::Comment
    } else if rest.contains(&b'$') || rest.contains(&b'!') {
        Trailing::Body
    } else {
        Trailing::Unclear
    }
}
