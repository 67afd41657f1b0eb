//! Small pieces of parsing that the formats share.

use std::sync::LazyLock;

use nom::branch::alt;
use nom::character::complete::{digit1, one_of, satisfy};
use nom::combinator::{opt, recognize};
use nom::{IResult, Parser};
use num_bigint::BigInt;

use super::error::{Cause, Parsed, offset_in};
use super::limits::Limit;
use crate::geometry::{MAX_DIGITS, Point};
use crate::pattern::universe::Universe;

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

/// All of `text` from where a part of it starts.
pub(super) fn from<'a>(text: &'a [u8], part: &[u8]) -> &'a [u8] {
    &text[offset_in(text, part)..]
}

/// How many lines of `text` end before a part of it starts.
pub(super) fn lines_before(text: &[u8], part: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', &text[..offset_in(text, part)]).count()
}

/// What follows `prefix`, which may be in any case.
pub(super) fn after_any_case<'a>(text: &'a [u8], prefix: &str) -> Option<&'a [u8]> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix.as_bytes()).then_some(rest)
}

pub(super) fn is_number(text: &[u8]) -> bool {
    !text.is_empty() && text.iter().all(u8::is_ascii_digit)
}

/// What follows `rule =`, `Rule:`, `rules =` or the like at the start of a text.
pub(super) fn labelled_rule(text: &[u8]) -> Option<&[u8]> {
    let labels = ["rulestring", "rules", "rule"];
    let rest = labels.into_iter().find_map(|label| after_any_case(text, label))?;
    match rest.trim_ascii_start() {
        [b':' | b'=' | b',' | b';', rule @ ..] => Some(rule.trim_ascii()),
        rule => Some(rule.trim_ascii_end()).filter(|rule| is_rule(rule)),
    }
}

/// Whether a text is written as `B3/S23` is, whether or not it is a rule that can be run.
pub(super) fn is_lettered_rule(text: &[u8]) -> bool {
    let starts_so = matches!(text, [b'B' | b'b' | b'S' | b's', b'0'..=b'9' | b'/', ..]);
    let has = |letter: u8| text.iter().any(|byte| byte.eq_ignore_ascii_case(&letter));
    starts_so && has(b'b') && has(b's') && !text.contains(&b' ') && is_rule(text)
}

/// The rule that a comment gives, if it says nothing else.
pub(super) fn rule_in_comment(comment: &[u8]) -> Option<&[u8]> {
    let comment = comment.trim_ascii();
    let labelled = labelled_rule(comment).filter(|rule| is_rule(rule));
    labelled.or_else(|| is_lettered_rule(comment).then_some(comment))
}

/// Whether text that could be a comment is a rule, or is at least written as one.
pub(super) fn is_rule(text: &[u8]) -> bool {
    let text = text.trim_ascii();
    let starts_as_notation = matches!(
        text,
        [b'0'..=b'9' | b'/', ..] | [b'B' | b'b' | b'S' | b's', b'0'..=b'9' | b'/', ..]
    );
    let is_notation = starts_as_notation && text.contains(&b'/') && !text.contains(&b' ');
    is_notation || String::from_utf8_lossy(text).parse::<Universe>().is_ok()
}

/// As [`directive`], where a rule may touch its `#r` or `#R`, and a generation its `#G`.
pub(super) fn setting_or_directive(line: &[u8]) -> Option<(Option<u8>, &[u8])> {
    if let Some(rule) = labelled_rule(line.strip_prefix(b"#")?) {
        return Some((Some(b'r'), rule));
    }
    match line.trim_ascii_end() {
        [b'#', letter @ (b'r' | b'R'), rule @ ..] if is_rule(rule) => Some((Some(*letter), rule)),
        [b'#', b'G', number @ ..] if is_number(number) => Some((Some(b'G'), number)),
        _ => directive(line),
    }
}

/// Splits `#C some text` into its letter and text. A line such as `#hello` has no letter.
pub(super) fn directive(line: &[u8]) -> Option<(Option<u8>, &[u8])> {
    Some(match line.strip_prefix(b"#")? {
        [letter] if letter.is_ascii_alphabetic() => (Some(*letter), end_of(line)),
        [letter, b' ' | b'\t', text @ ..] if letter.is_ascii_alphabetic() => (Some(*letter), text),
        text => (None, text.strip_prefix(b" ").unwrap_or(text)),
    })
}

/// `A` to `X` are states 1 to 24, and each of `p` to `y` before them adds 24 more than the last.
pub(super) fn lettered_state(input: &[u8]) -> IResult<&[u8], u64> {
    let capital = || satisfy(|c| matches!(c, 'A'..='X')).map(|c| u64::from(c) - u64::from('A') + 1);
    let prefix = satisfy(|c| matches!(c, 'p'..='y')).map(|c| u64::from(c) - u64::from('p') + 1);
    alt((capital(), (prefix, capital()).map(|(high, low)| 24 * high + low))).parse(input)
}

/// The letters of a state, or `.` for state 0.
pub(crate) fn state_letters(state: u8) -> &'static str {
    static ALL: LazyLock<Vec<String>> = LazyLock::new(|| {
        let prefixes = [String::new()].into_iter().chain(('p'..='y').map(String::from));
        let states = prefixes.flat_map(|high| ('A'..='X').map(move |low| format!("{high}{low}")));
        [".".into()].into_iter().chain(states).collect()
    });
    &ALL[usize::from(state)]
}

fn signed_digits(input: &[u8]) -> IResult<&[u8], &[u8]> {
    recognize((opt(one_of("+-")), digit1)).parse(input)
}

/// A word that is wholly an integer, as type `T`.
pub(super) fn integer<'a, T: std::str::FromStr>(word: &'a [u8], limit: Limit) -> Parsed<'a, T> {
    if !matches!(signed_digits(word), Ok(([], _))) {
        return Err(Cause::Expected("a whole number").at(word));
    }
    let digits = str::from_utf8(word).ok().filter(|digits| digits.len() <= MAX_DIGITS);
    digits.and_then(|digits| digits.parse().ok()).ok_or_else(|| Cause::TooLarge(limit).at(word))
}

/// The value and length of one to seven digits that a space follows. Files hold such numbers by the
/// million, and their lengths cannot be predicted, so all the digits are taken at once.
#[inline]
pub(super) fn short_number(text: [u8; 8]) -> Option<(u64, usize)> {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    let values = u64::from_le_bytes(text) ^ (u64::from(b'0') * EACH_BYTE);
    // Adding this sets the top bit of a byte that is over 9. A carry can spoil only later bytes.
    let non_digits = (values.wrapping_add(0x76 * EACH_BYTE) | values) & (0x80 * EACH_BYTE);
    let length = non_digits.trailing_zeros() as usize / 8;
    if length == 0 || text.get(length) != Some(&b' ') {
        return None;
    }
    let digits = values << (64 - 8 * length);
    let pairs = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    Some(((fours & 0xffff) * 10_000 + (fours >> 32), length))
}

pub(super) fn coordinate(word: &[u8]) -> Parsed<'_, BigInt> {
    integer(word, Limit::Coordinate)
}

/// Text that is wholly `x y`.
pub(super) fn point(text: &[u8]) -> Parsed<'_, Point> {
    let mut words = words(text);
    let mut next = || match words.next() {
        Some(word) => integer(word, Limit::Point),
        None => Err(Cause::Expected("two whole numbers, x and y").at(end_of(text))),
    };
    let point = Point::new(next()?, next()?);
    match words.next() {
        Some(extra) => Err(Cause::Expected("nothing after x and y").at(extra)),
        None => Ok(point),
    }
}
