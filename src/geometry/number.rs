//! Integers of any size.

use std::fmt;
use std::str::FromStr;

use num_bigint::{BigInt, BigUint, Sign};

/// A number of generations or cells, exact at any size.
///
/// It parses from `1e9`, `2.5e6`, `10^9` and `2^100`, up to 2^1000; and from digits, such as `1000`
/// or `1_000`, up to 4096 of them.
///
/// ```
/// use life_sparse::Count;
///
/// let vast = Count::power_of_two(1020);
/// assert_eq!(vast.to_string().parse(), Ok(vast));
/// assert_eq!(Count::from(6) * Count::from(7) + Count::from(1), 43);
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(pub(crate) BigUint);

/// A position or a displacement along one axis, exact at any size.
///
/// ```
/// use life_sparse::{Bounds, Coordinate};
///
/// let bounds = Bounds::new(-10, 0, 4, 1);
/// assert_eq!(bounds.x + bounds.width, -6);
/// assert_eq!("-1e3".parse::<Coordinate>()?, -1000);
/// # Ok::<(), life_sparse::ParseCountError>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Coordinate(pub(crate) BigInt);

/// Why a string is not a [`Count`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseCountError {
    /// It is not a whole number of 0 or more.
    #[error("expected a whole number of 0 or more, such as 1000, 1_000, 1e9, 10^9 or 2^100")]
    Malformed,
    /// It is above 2^1000, and is a number of generations or is not written out in digits.
    #[error("too large: the limit is 2^1000")]
    TooLarge,
}

/// The base-2 logarithm of the last generation that can be named or reached.
const GENERATION_BITS: u32 = 1000;
/// Longer numerals are past every limit, and parsing them would take quadratic time.
pub(crate) const MAX_DIGITS: usize = 4096;

impl Count {
    /// Parses a number of generations, which can be at most 2^1000 however it is written.
    ///
    /// ```
    /// use life_sparse::{Count, ParseCountError};
    ///
    /// assert_eq!(Count::parse_generations("1e3"), Ok(1000.into()));
    /// assert_eq!(Count::parse_generations(&"9".repeat(400)), Err(ParseCountError::TooLarge));
    /// ```
    pub fn parse_generations(text: &str) -> Result<Count, ParseCountError> {
        text.parse::<Count>()?.within_generation_limit()
    }

    fn within_generation_limit(self) -> Result<Count, ParseCountError> {
        if self.is_past_generation_limit() { Err(ParseCountError::TooLarge) } else { Ok(self) }
    }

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

    /// Its digits if there are up to twelve, and otherwise the first four and a power of ten.
    ///
    /// ```
    /// use life_sparse::Count;
    ///
    /// assert_eq!([1103.into(), Count::power_of_two(100)].map(|n| n.brief()), ["1103", "1.267e30"]);
    /// ```
    pub fn brief(&self) -> String {
        match self.to_string() {
            digits if digits.len() <= 12 => digits,
            digits => format!("{}.{}e{}", &digits[..1], &digits[1..4], digits.len() - 1),
        }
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
            return numeral(&text).map(Count);
        };
        Count(value).within_generation_limit()
    }
}

impl FromStr for Coordinate {
    type Err = ParseCountError;

    /// A [`Count`], with a minus sign if it is negative.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim().strip_prefix('-') {
            Some(magnitude) => Ok(-Coordinate::from(magnitude.parse::<Count>()?)),
            None => Ok(text.parse::<Count>()?.into()),
        }
    }
}

fn numeral(digits: &str) -> Result<BigUint, ParseCountError> {
    if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(ParseCountError::Malformed);
    }
    if digits.len() > MAX_DIGITS {
        return Err(ParseCountError::TooLarge);
    }
    digits.parse().map_err(|_| ParseCountError::Malformed)
}

fn power(base: &BigUint, exponent: &BigUint) -> Result<BigUint, ParseCountError> {
    const MAX_BASE: u64 = GENERATION_BITS as u64 + 1;
    match u32::try_from(exponent) {
        Ok(exponent) if exponent <= GENERATION_BITS && base.bits() <= MAX_BASE => {
            Ok(base.pow(exponent))
        }
        _ => Err(ParseCountError::TooLarge),
    }
}

fn scientific(mantissa: &str, exponent: &str) -> Result<BigUint, ParseCountError> {
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let exponent = numeral(exponent)?;
    let places = BigUint::from(fraction.len());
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
