//! The neighbourhoods of long range: what each cell round a cell weighs.

use crate::geometry::Point;
use crate::pattern::rule::error::ParseRuleError::{self, Invalid};

#[derive(Clone)]
pub(super) struct Shape {
    pub(super) range: i64,
    /// What follows the `N`, in capitals.
    pub(super) code: String,
    weights: Weights,
}

#[derive(Clone)]
enum Weights {
    /// 1 for each offset but the centre that passes a test, which is given x, y and the range.
    Within(fn(i64, i64, i64) -> bool),
    Gaussian,
    /// For each offset, in reading order.
    Listed(Vec<i32>),
}

impl Shape {
    /// `code` is in lower case. This also gives the weights of states, if it has them.
    pub(super) fn parse(code: &str, range: i64) -> Result<(Self, Option<Vec<u8>>), ParseRuleError> {
        let (most, limit) = match code {
            "l" => (250, "the range of a triangular neighbourhood is from 1 to 250"),
            "g" => (50, "the range of a Gaussian neighbourhood is from 1 to 50"),
            _ => (500, "the range is from 1 to 500"),
        };
        if !(1..=most).contains(&range) {
            return Err(Invalid(limit));
        }
        let cells = (2 * range as usize + 1).pow(2);
        let digits = code.strip_suffix(['h', 'l']).unwrap_or(code);
        let mut state_weights = None;
        let weights = if let Some(mask) = digits.strip_prefix('@') {
            Weights::Listed(from_mask(&hex(mask)?, cells)?)
        } else if let Some(lists) = digits.strip_prefix('w') {
            let (of_offsets, of_states) = lists.split_once(',').unwrap_or((lists, ""));
            state_weights = lists.contains(',').then(|| hex(of_states)).transpose()?;
            Weights::Listed(from_signed_digits(&hex(of_offsets)?, cells)?)
        } else {
            named(code).ok_or(Invalid("no neighbourhood has this letter"))?
        };
        Ok((Self { range, code: code.to_ascii_uppercase(), weights }, state_weights))
    }

    pub(super) fn is_triangular(&self) -> bool {
        self.code.ends_with('L')
    }

    pub(super) fn reach(&self) -> i64 {
        if self.code == "L" { 2 * self.range } else { self.range }
    }

    /// For an offset within reach of a cell whose coordinates have an even sum.
    pub(super) fn weight(&self, x: i64, y: i64) -> i32 {
        let range = self.range;
        match &self.weights {
            _ if y.abs() > range => 0,
            Weights::Within(test) => ((x, y) != (0, 0) && test(x, y, range)).into(),
            Weights::Gaussian => ((range + 1 - x.abs()) * (range + 1 - y.abs())) as i32,
            Weights::Listed(weights) => {
                weights[((y + range) * (2 * range + 1) + x + range) as usize]
            }
        }
    }

    pub(super) fn weights(&self, is_odd_cell: bool) -> impl Iterator<Item = (Point, i32)> {
        let down = if is_odd_cell && self.is_triangular() { -1 } else { 1 };
        let reach = self.reach();
        let row =
            move |y| (-reach..=reach).map(move |x| (Point::new(x, y), self.weight(x, y * down)));
        (-self.range..=self.range).flat_map(row).filter(|&(_, weight)| weight != 0)
    }
}

fn named(letter: &str) -> Option<Weights> {
    Some(Weights::Within(match letter {
        "m" => |_, _, _| true,
        "n" => |x, y, range| x.abs() + y.abs() <= range,
        "c" => |x, y, range| x * x + y * y <= range * range + range,
        "2" => |x, y, range| x * x + y * y <= range * range,
        "b" => |x, y, _| (x + y) % 2 != 0,
        "d" => |x, y, _| (x + y) % 2 == 0,
        "+" => |x, y, _| x == 0 || y == 0,
        "x" => |x, y, _| x.abs() == y.abs(),
        "*" => |x, y, _| x == 0 || y == 0 || x.abs() == y.abs(),
        "#" => |x, y, _| x.abs() == 1 || y.abs() == 1,
        "h" => |x, y, range| (x - y).abs() <= range,
        "a" => |x, y, _| x == 0 || y == 0 || x == y,
        "3" => |x, y, _| (x == 0 && y < 0) || (y == 0 && x < 0) || (x == y && x > 0),
        "l" => |x, y, range| x.abs() <= 2 * range + if y < 0 { 1 + y } else { -y },
        "g" => return Some(Weights::Gaussian),
        _ => return None,
    }))
}

fn hex(digits: &str) -> Result<Vec<u8>, ParseRuleError> {
    let values: Option<_> = digits.chars().map(|digit| Some(digit.to_digit(16)? as u8)).collect();
    values.ok_or(Invalid("a neighbourhood is listed in hexadecimal digits"))
}

/// A bit for each cell but the centre.
fn from_mask(digits: &[u8], cells: usize) -> Result<Vec<i32>, ParseRuleError> {
    if 4 * digits.len() != cells - 1 {
        return Err(Invalid("N@ takes r(r + 1) digits for a range of r"));
    }
    let bit = |index: usize| i32::from(digits[index / 4] >> (3 - index % 4) & 1);
    let mut weights: Vec<i32> = (0..cells - 1).map(bit).collect();
    weights.insert(cells / 2, 0);
    Ok(weights)
}

/// One or two digits for each cell, whose top bit is a sign.
fn from_signed_digits(digits: &[u8], cells: usize) -> Result<Vec<i32>, ParseRuleError> {
    if digits.len() != cells && digits.len() != 2 * cells {
        return Err(Invalid("NW takes one or two digits for each cell, the middle one included"));
    }
    let weight = |digits: &[u8]| {
        let size = digits[1..].iter().fold(digits[0] & 7, |size, digit| size << 4 | digit);
        i32::from(size) * if digits[0] < 8 { 1 } else { -1 }
    };
    Ok(digits.chunks(digits.len() / cells).map(weight).collect())
}
