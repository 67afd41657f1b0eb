//! Integers of any size.

use std::fmt;
use std::ops::{Add, Neg, Sub};
use std::str::FromStr;

use num_bigint::{BigInt, BigUint, Sign};

/// A number of generations or cells, exact at any size.
///
/// It parses from `1000`, `1_000`, `1e9`, `2.5e6`, `10^9` and `2^100`, up to 2^1000.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(pub(crate) BigUint);

/// A position or a displacement along one axis, exact at any size.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Coordinate(pub(crate) BigInt);

/// Why a string is not a [`Count`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseCountError {
    /// It is not a whole number of 0 or more.
    #[error("expected a whole number of 0 or more, such as 1000, 1_000, 1e9, 10^9 or 2^100")]
    Malformed,
    /// It is above 2^1000.
    #[error("too large: the limit is 2^1000")]
    TooLarge,
}

/// The base-2 logarithm of the last generation that can be named or reached.
const GENERATION_BITS: u32 = 1000;
/// Longer numerals are past every limit, and parsing them would take quadratic time.
pub(crate) const MOST_DIGITS: usize = 400;

impl Count {
    /// Whether this is 0.
    pub fn is_zero(&self) -> bool {
        self.0.bits() == 0
    }

    /// The value, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.0).ok()
    }

    /// The value, rounded; infinite beyond the range of `f64`.
    pub fn to_f64(&self) -> f64 {
        let digits = self.0.iter_u32_digits().rev();
        digits.fold(0.0, |high, digit| high * 4_294_967_296.0 + f64::from(digit))
    }

    /// The difference, or 0 if `other` is the larger.
    pub fn saturating_sub(&self, other: &Count) -> Count {
        if self > other { Count(&self.0 - &other.0) } else { Count::default() }
    }

    /// The quotient, rounded up; `None` if `divisor` is 0.
    pub fn checked_div_ceil(&self, divisor: &Count) -> Option<Count> {
        (!divisor.is_zero()).then(|| Count(num_integer::Integer::div_ceil(&self.0, &divisor.0)))
    }

    /// 2 to the given power.
    pub fn power_of_two(exponent: u32) -> Count {
        Count(BigUint::from(1u8) << exponent)
    }

    pub(crate) fn is_odd(&self) -> bool {
        self.0.bit(0)
    }

    pub(crate) fn is_past_generation_limit(&self) -> bool {
        self.0.bits() > u64::from(GENERATION_BITS) && *self != Self::power_of_two(GENERATION_BITS)
    }
}

impl Coordinate {
    /// The value, if it fits.
    pub fn to_i64(&self) -> Option<i64> {
        i64::try_from(&self.0).ok()
    }

    /// The value, rounded; infinite beyond the range of `f64`.
    pub fn to_f64(&self) -> f64 {
        let magnitude = Count(self.0.magnitude().clone()).to_f64();
        if self.0.sign() == Sign::Minus { -magnitude } else { magnitude }
    }
}

impl FromStr for Count {
    type Err = ParseCountError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim().replace('_', "");
        let value = if let Some((base, exponent)) = text.split_once('^') {
            power(&numeral(base)?, &numeral(exponent)?)?
        } else if let Some((mantissa, exponent)) = text.split_once(['e', 'E']) {
            scientific(mantissa, exponent.strip_prefix('+').unwrap_or(exponent))?
        } else {
            numeral(&text)?
        };
        let count = Count(value);
        if count.is_past_generation_limit() { Err(ParseCountError::TooLarge) } else { Ok(count) }
    }
}

fn numeral(digits: &str) -> Result<BigUint, ParseCountError> {
    if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(ParseCountError::Malformed);
    }
    if digits.len() > MOST_DIGITS {
        return Err(ParseCountError::TooLarge);
    }
    digits.parse().map_err(|_| ParseCountError::Malformed)
}

fn power(base: &BigUint, exponent: &BigUint) -> Result<BigUint, ParseCountError> {
    match u32::try_from(exponent) {
        Ok(exponent) if exponent <= GENERATION_BITS => Ok(base.pow(exponent)),
        _ => Err(ParseCountError::TooLarge),
    }
}

fn scientific(mantissa: &str, exponent: &str) -> Result<BigUint, ParseCountError> {
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let (exponent, places) = (numeral(exponent)?, BigUint::from(fraction.len()));
    if exponent < places {
        return Err(ParseCountError::Malformed);
    }
    Ok(numeral(&format!("{whole}{fraction}"))? * power(&10u8.into(), &(exponent - places))?)
}

macro_rules! integer_traits {
    ($ours:ident, $primitive:ty) => {
        impl From<$primitive> for $ours {
            fn from(value: $primitive) -> Self {
                Self(value.into())
            }
        }

        impl From<&$ours> for $ours {
            fn from(value: &$ours) -> Self {
                value.clone()
            }
        }

        impl PartialEq<$primitive> for $ours {
            fn eq(&self, other: &$primitive) -> bool {
                <$primitive>::try_from(&self.0) == Ok(*other)
            }
        }

        impl Add for &$ours {
            type Output = $ours;

            fn add(self, other: Self) -> $ours {
                $ours(&self.0 + &other.0)
            }
        }

        impl fmt::Display for $ours {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }

        impl fmt::Debug for $ours {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

integer_traits!(Count, u64);
integer_traits!(Coordinate, i64);

impl Sub for &Coordinate {
    type Output = Coordinate;

    fn sub(self, other: Self) -> Coordinate {
        Coordinate(&self.0 - &other.0)
    }
}

impl Neg for &Coordinate {
    type Output = Coordinate;

    fn neg(self) -> Coordinate {
        Coordinate(-&self.0)
    }
}
