//! Seeded random fields.

pub(crate) mod random;
pub mod search;

use crate::cells::{CellSet, CellSetBuilder};
use crate::geometry::Point;
use random::SplitMix;

/// Why a soup cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SoupError {
    /// The density is not from 0 to 1.
    #[error("the density must be from 0 to 1")]
    BadDensity,
    /// The field has more than 2^28 cells.
    #[error("the soup is too large: the limit is 2^28 cells, or 16384x16384")]
    TooLarge,
}

/// A field with its top left at (0, 0), each cell of which is live with probability `density`.
///
/// A seed names the same soup on every platform and in every release. Cells take one SplitMix64
/// number each, in reading order, and are live if its top 53 bits, as a fraction, are below
/// the density.
pub fn soup(rows: u32, columns: u32, density: f64, seed: u64) -> Result<CellSet, SoupError> {
    if !(0.0..=1.0).contains(&density) {
        return Err(SoupError::BadDensity);
    }
    if u64::from(rows) * u64::from(columns.max(1)) > 1 << 28 {
        return Err(SoupError::TooLarge);
    }
    let threshold = (density * (1u64 << 53) as f64).ceil() as u64;
    let mut numbers = SplitMix(seed);
    let mut builder = CellSetBuilder::default();
    for y in 0..rows {
        for left in (0..columns).step_by(64) {
            let draw = |x| u64::from(numbers.next() >> 11 < threshold) << x;
            builder.add_bits(
                Point::new(left.into(), y.into()),
                (0..(columns - left).min(64)).map(draw).sum(),
            );
        }
    }
    Ok(builder.finish())
}
