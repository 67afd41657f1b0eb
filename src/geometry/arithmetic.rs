//! Arithmetic on counts and coordinates.
//!
//! Callers write `&count + &1.into()` and `advance(100)`, which compile only while `&Count` and
//! `&Coordinate` have one `Add` or `Sub` each, and each type converts from one primitive. So mixed
//! operations take their left side by value.

use std::iter::Sum;
use std::ops::{Add, Mul, Neg, Sub};

use num_bigint::BigInt;
use num_integer::Integer;

use super::{Coordinate, Count};

impl Count {
    /// The difference, or 0 if `other` is the larger.
    pub fn saturating_sub(&self, other: &Count) -> Count {
        self.checked_sub(other).unwrap_or_default()
    }

    /// The difference; `None` if `other` is the larger.
    ///
    /// ```
    /// use life_sparse::Count;
    ///
    /// assert_eq!(Count::from(5).checked_sub(&3.into()), Some(2.into()));
    /// assert_eq!(Count::from(3).checked_sub(&5.into()), None);
    /// ```
    pub fn checked_sub(&self, other: &Count) -> Option<Count> {
        (self >= other).then(|| Count(&self.0 - &other.0))
    }

    /// The quotient, rounded up; `None` if `divisor` is 0.
    pub fn checked_div_ceil(&self, divisor: &Count) -> Option<Count> {
        (!divisor.is_zero()).then(|| Count(Integer::div_ceil(&self.0, &divisor.0)))
    }
}

impl Coordinate {
    /// The distance from 0.
    ///
    /// ```
    /// use life_sparse::Coordinate;
    ///
    /// assert_eq!((Coordinate::from(-4) - Coordinate::from(5)).unsigned_abs(), 9);
    /// ```
    pub fn unsigned_abs(&self) -> Count {
        Count(self.0.magnitude().clone())
    }

    /// The same number as a count, unless it is negative.
    ///
    /// ```
    /// use life_sparse::{Coordinate, Count};
    ///
    /// assert_eq!(Coordinate::from(Count::from(7)).to_count(), Some(7.into()));
    /// assert_eq!(Coordinate::from(-7).to_count(), None);
    /// ```
    pub fn to_count(&self) -> Option<Count> {
        self.0.to_biguint().map(Count)
    }
}

impl From<Count> for Coordinate {
    fn from(count: Count) -> Self {
        Self(count.0.into())
    }
}

impl From<&Count> for Coordinate {
    fn from(count: &Count) -> Self {
        count.clone().into()
    }
}

/// An operator between two references, and between two values, of one type.
macro_rules! same_type {
    ($type:ident, $operator:ident, $method:ident) => {
        impl $operator for &$type {
            type Output = $type;

            fn $method(self, other: Self) -> $type {
                $type((&self.0).$method(&other.0))
            }
        }

        impl $operator for $type {
            type Output = $type;

            fn $method(self, other: Self) -> $type {
                $type(self.0.$method(other.0))
            }
        }
    };
}

same_type!(Count, Add, add);
same_type!(Count, Mul, mul);
same_type!(Coordinate, Add, add);
same_type!(Coordinate, Sub, sub);
same_type!(Coordinate, Mul, mul);

/// An operator that takes a coordinate and a count to a coordinate.
macro_rules! with_count {
    ($operator:ident, $method:ident) => {
        impl $operator<Count> for Coordinate {
            type Output = Coordinate;

            fn $method(self, count: Count) -> Coordinate {
                Coordinate(self.0.$method(BigInt::from(count.0)))
            }
        }

        impl $operator<&Count> for Coordinate {
            type Output = Coordinate;

            fn $method(self, count: &Count) -> Coordinate {
                self.$method(count.clone())
            }
        }
    };
}

with_count!(Add, add);
with_count!(Sub, sub);
with_count!(Mul, mul);

impl Neg for &Coordinate {
    type Output = Coordinate;

    fn neg(self) -> Coordinate {
        Coordinate(-&self.0)
    }
}

impl Neg for Coordinate {
    type Output = Coordinate;

    fn neg(self) -> Coordinate {
        Coordinate(-self.0)
    }
}

impl Sum for Count {
    fn sum<I: Iterator<Item = Count>>(counts: I) -> Count {
        counts.fold(Count::default(), Add::add)
    }
}
