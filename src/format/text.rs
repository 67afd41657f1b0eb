//! Small pieces of parsing that the formats share.

use nom::character::complete::{digit1, one_of};
use nom::combinator::{opt, recognize};
use nom::{IResult, Parser};
use num_bigint::BigInt;

use super::error::{Cause, Parsed};
use crate::geometry::{MOST_DIGITS, Point};

/// The first line, without its end, and what follows it.
pub(super) fn split_line(text: &[u8]) -> (&[u8], &[u8]) {
    match memchr::memchr(b'\n', text) {
        Some(end) => (&text[..end], &text[end + 1..]),
        None => text.split_at(text.len()),
    }
}

pub(super) fn lines(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let (line, rest) = (!text.is_empty()).then(|| split_line(text))?;
        text = rest;
        Some(line)
    })
}

/// The lines that are not blank, trimmed at both ends.
pub(super) fn filled_lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    lines(text).map(<[u8]>::trim_ascii).filter(|line| !line.is_empty())
}

pub(super) fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

/// The empty slice at the end of `text`, to point at something that is missing.
pub(super) fn end_of(text: &[u8]) -> &[u8] {
    &text[text.len()..]
}

/// Splits `#C some text` into its letter and text. A line such as `#hello` has no letter.
pub(super) fn directive(line: &[u8]) -> Option<(Option<u8>, &[u8])> {
    Some(match line.strip_prefix(b"#")? {
        [letter] if letter.is_ascii_alphabetic() => (Some(*letter), end_of(line)),
        [letter, b' ' | b'\t', text @ ..] if letter.is_ascii_alphabetic() => (Some(*letter), text),
        text => (None, text.strip_prefix(b" ").unwrap_or(text)),
    })
}

fn signed_digits(input: &[u8]) -> IResult<&[u8], &[u8]> {
    recognize((opt(one_of("+-")), digit1)).parse(input)
}

/// A word that is wholly an integer, as type `T`.
pub(super) fn integer<'a, T: std::str::FromStr>(
    word: &'a [u8],
    limit: &'static str,
) -> Parsed<'a, T> {
    if !matches!(signed_digits(word), Ok(([], _))) {
        return Err(Cause::Expected("a whole number").at(word));
    }
    let digits = str::from_utf8(word).ok().filter(|digits| digits.len() <= MOST_DIGITS);
    digits.and_then(|digits| digits.parse().ok()).ok_or_else(|| Cause::TooLarge(limit).at(word))
}

/// As [`integer`], with a shortcut for the plain digits that files hold by the million.
#[inline]
pub(super) fn whole_number<'a>(word: &'a [u8], limit: &'static str) -> Parsed<'a, u64> {
    const ALWAYS_FITS: usize = 19;
    let add_digit = |number: u64, byte: &u8| {
        byte.is_ascii_digit().then(|| 10 * number + u64::from(byte - b'0'))
    };
    let short = Some(word).filter(|word| (1..=ALWAYS_FITS).contains(&word.len()));
    short
        .and_then(|digits| digits.iter().try_fold(0, add_digit))
        .map_or_else(|| integer(word, limit), Ok)
}

pub(super) const COORDINATE_LIMIT: &str = "coordinates below 2^1023";
pub(super) const POINT_LIMIT: &str = "64-bit coordinates";

pub(super) fn coordinate(word: &[u8]) -> Parsed<'_, BigInt> {
    integer(word, COORDINATE_LIMIT)
}

/// Text that is wholly `x y`.
pub(super) fn point(text: &[u8]) -> Parsed<'_, Point> {
    let mut words = words(text);
    let mut next = || match words.next() {
        Some(word) => integer(word, POINT_LIMIT),
        None => Err(Cause::Expected("two whole numbers, x and y").at(end_of(text))),
    };
    let point = Point::new(next()?, next()?);
    match words.next() {
        Some(extra) => Err(Cause::Expected("nothing after x and y").at(extra)),
        None => Ok(point),
    }
}
