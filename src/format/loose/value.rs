//! The symbols of pictures, and numbers and truth values as languages and spreadsheets print them.

use nom::character::complete::{char, digit0, digit1, one_of};
use nom::combinator::{all_consuming, opt, recognize};
use nom::sequence::preceded;
use nom::{IResult, Parser};

const DEAD: &str = ".·-_□░⬜";
const LIVE: &str = "#xX@Oo*█▉▓▒■▪◼⬛";

/// What stands for one cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Symbol {
    /// 0 or 1, or false or true, however it is spelt.
    Bit(bool),
    Mark(char),
}

impl Symbol {
    pub(super) fn of(field: &str) -> Option<Self> {
        let mut symbols = field.trim_matches('"').chars();
        match (symbols.next()?, symbols.next()) {
            (digit @ ('0' | '1'), None) => Some(Self::Bit(digit == '1')),
            (symbol, None) => is_mark(symbol).then_some(Self::Mark(symbol)),
            // `-0` is two cells of a picture.
            ('-', _) => None,
            _ => bit(field.as_bytes()).map(Self::Bit),
        }
    }

    pub(super) fn is_live(self) -> bool {
        match self {
            Self::Bit(bit) => bit,
            Self::Mark(symbol) => LIVE.contains(symbol),
        }
    }

    pub(super) fn is_dead(symbol: char) -> bool {
        DEAD.contains(symbol) || symbol.is_whitespace()
    }
}

/// Whether a character can be a cell of a picture.
pub(super) fn is_mark(symbol: char) -> bool {
    matches!(symbol, '0' | '1') || DEAD.contains(symbol) || LIVE.contains(symbol)
}

/// A value without the white space and the quotes round it.
fn bare(value: &[u8]) -> &[u8] {
    match value.trim_ascii() {
        [b'"', inside @ .., b'"'] | [b'\'', inside @ .., b'\''] => inside.trim_ascii(),
        value => value,
    }
}

/// Whether a board's value is live, if it is 0, 1, `false` or `true`.
pub(super) fn bit(value: &[u8]) -> Option<bool> {
    match bare(value) {
        b"0" => Some(false),
        b"1" => Some(true),
        word if word.eq_ignore_ascii_case(b"false") => Some(false),
        word if word.eq_ignore_ascii_case(b"true") => Some(true),
        // `01` is two cells or a mistake.
        [b'0', b'0'..=b'9', ..] => None,
        number => whole_number(number).filter(|n| (0..=1).contains(n)).map(|n| n == 1),
    }
}

/// The value of `-12`, `4.0` or `1.20e+01`, if it is exactly a whole number of 64 bits.
pub(super) fn whole_number(value: &[u8]) -> Option<i64> {
    let exponent = preceded(one_of("eE"), recognize((opt(one_of("+-")), digit1)));
    let number = (opt(one_of("+-")), digit1, opt(preceded(char('.'), digit0)), opt(exponent));
    let parsed: IResult<&[u8], _> = all_consuming(number).parse(bare(value));
    let (_, (sign, whole, fraction, exponent)) = parsed.ok()?;
    let exponent: i8 = exponent.map_or(Some(0), |text| str::from_utf8(text).ok()?.parse().ok())?;

    let before_point = whole.len().saturating_add_signed(exponent.into());
    let mut digits = whole.iter().chain(fraction.unwrap_or_default()).map(|digit| digit - b'0');
    let mut size = 0i128;
    for _ in 0..before_point {
        size = size.checked_mul(10)?.checked_add(digits.next().unwrap_or(0).into())?;
    }
    let number = i64::try_from(if sign == Some('-') { -size } else { size }).ok();
    number.filter(|_| digits.all(|digit| digit == 0))
}
