//! Right files that Golly gets wrong.

use std::fmt;

use super::Format;
use super::output::{centred_states, framed_cells};
use crate::cells::CellSet;
use crate::pattern::Pattern;

/// Something that Golly will get wrong in a file that is correct. See [`Format::golly_trouble`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GollyTrouble {
    /// Outside macrocell, it holds coordinates in 32 bits.
    FarCells,
    /// It opens macrocell with HashLife, which refuses a rule with B0 and without S8.
    StrobingMacrocell,
    /// It ignores a snapshot's generation, whose parity matters to such a rule.
    OddSnapshot,
    /// It cuts a line at 20,000 characters, and reads the rest as another.
    LongRows,
    /// It reads only two states from Life 1.05.
    SnapshotStates,
    /// It has no macrocell for Larger than Life.
    RangedMacrocell,
}

impl Format {
    /// What Golly would get wrong if the pattern were written so.
    ///
    /// ```
    /// use life_sparse::format::{Format, GollyTrouble};
    ///
    /// let far = "#CXRLE Pos=5000000000,0\no!".parse()?;
    /// assert_eq!(Format::Rle.golly_trouble(&far), Some(GollyTrouble::FarCells));
    /// assert_eq!(Format::Macrocell.golly_trouble(&far), None);
    /// # Ok::<(), life_sparse::format::ReadError>(())
    /// ```
    pub fn golly_trouble(self, pattern: &Pattern) -> Option<GollyTrouble> {
        let is_far = |cells: &CellSet| cells.bounds().is_some_and(|at| !at.fits_bits(31));
        let strobes = pattern.rule().strobes();
        match self {
            Self::Macrocell if strobes => Some(GollyTrouble::StrobingMacrocell),
            Self::Macrocell if pattern.rule().least_side().is_some() => {
                Some(GollyTrouble::RangedMacrocell)
            }
            Self::Snapshot if pattern.rule().states() > 2 => Some(GollyTrouble::SnapshotStates),
            Self::Snapshot if strobes && pattern.generation().is_odd() => {
                Some(GollyTrouble::OddSnapshot)
            }
            Self::Rle | Self::Snapshot if is_far(centred_states(pattern).cells()) => {
                Some(GollyTrouble::FarCells)
            }
            Self::Plaintext if has_long_rows(pattern) => Some(GollyTrouble::LongRows),
            Self::Life106 if is_far(pattern.cells()) => Some(GollyTrouble::FarCells),
            _ => None,
        }
    }
}

fn has_long_rows(pattern: &Pattern) -> bool {
    const GOLLY_LINE: i64 = 20_000;
    let (cells, _) = framed_cells(pattern);
    cells.bounds().is_some_and(|bounds| bounds.x + bounds.width >= GOLLY_LINE.into())
}

impl fmt::Display for GollyTrouble {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::FarCells => "Golly misreads coordinates past 32 bits; give it macrocell",
            Self::StrobingMacrocell => "Golly cannot open macrocell with B0 and no S8; give it RLE",
            Self::LongRows => "Golly misreads plaintext rows of 20,000 cells or more; give it RLE",
            Self::SnapshotStates => "Golly cannot read the states in a snapshot; give it RLE",
            Self::RangedMacrocell => {
                "Golly cannot open macrocell under Larger than Life; give it RLE"
            }
            Self::OddSnapshot => {
                "Golly ignores a snapshot's generation, which B0 without S8 needs; give it RLE"
            }
        })
    }
}
