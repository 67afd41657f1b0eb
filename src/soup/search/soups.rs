//! What a seed means: its SHA-256 as 16 rows of 16 cells, laid out with some symmetry.

use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::str::FromStr;

use sha2::{Digest, Sha256};

use super::SearchError;
use crate::cells::set_bits;
use crate::geometry::{Point, Symmetry};
use crate::pattern::Pattern;
use crate::pattern::rule::{BinaryRule, Rule};
use crate::soup::random::SplitMix;

/// Rows from the top, each with its first column in bit 0.
type Square = [u16; 16];

/// What is made of the seed's square.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Part {
    Empty,
    Plain,
    Transposed,
    /// The cells on or above the diagonal, and their mirror images in it.
    Upper,
    Lower,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Layout {
    /// The same bits in rows of this many sixteens.
    Rows(i64),
    Alone(Part),
    /// The square, and its mirror image above, which is this many rows further away than overlapping.
    Mirrored(i64),
    /// The first part here and turned half round; the second in the other two quadrants. Then the
    /// like distances across and down.
    Quadrants(Part, Part, i64, i64),
}

use Layout::{Alone, Mirrored, Quadrants, Rows};
use Part::{Empty, Lower, Plain, Transposed, Upper};

const ALL: [(&str, Layout); 20] = [
    ("C1", Rows(1)),
    ("8x32", Rows(2)),
    ("4x64", Rows(4)),
    ("2x128", Rows(8)),
    ("1x256", Rows(16)),
    ("C2_1", Quadrants(Plain, Empty, 0, 0)),
    ("C2_2", Quadrants(Transposed, Empty, 1, 0)),
    ("C2_4", Quadrants(Plain, Empty, 1, 1)),
    ("C4_1", Quadrants(Plain, Transposed, 0, 0)),
    ("C4_4", Quadrants(Plain, Transposed, 1, 1)),
    ("D2_x", Alone(Upper)),
    ("D2_+1", Mirrored(0)),
    ("D2_+2", Mirrored(1)),
    ("D4_+1", Quadrants(Plain, Plain, 0, 0)),
    ("D4_+2", Quadrants(Plain, Plain, 1, 0)),
    ("D4_+4", Quadrants(Plain, Plain, 1, 1)),
    ("D4_x1", Quadrants(Upper, Lower, 0, 0)),
    ("D4_x4", Quadrants(Upper, Lower, 1, 1)),
    ("D8_1", Quadrants(Upper, Upper, 0, 0)),
    ("D8_4", Quadrants(Upper, Upper, 1, 1)),
];

/// One of Catagolue's symmetries of soup, such as `C1` or `D2_+1`. It parses from its name.
///
/// ```
/// use life_sparse::search::SoupSymmetry;
/// use life_sparse::{Bounds, CellSet};
///
/// let soup = "C1".parse::<SoupSymmetry>()?.soup("k_test0");
/// let first_row = CellSet::from_bitmap([[0, 1, 1, 1, 1, 0, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0]]);
/// assert_eq!(soup.cells().clipped(&Bounds::new(0, 0, 16, 1)), first_row);
/// # Ok::<(), life_sparse::search::ParseSoupSymmetryError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct SoupSymmetry(usize);

/// A string is not the name of a [`SoupSymmetry`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected one of {}", ALL.map(|(name, _)| name).join(", "))]
#[non_exhaustive]
pub struct ParseSoupSymmetryError;

impl SoupSymmetry {
    /// Every symmetry, `C1` first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..ALL.len()).map(Self)
    }

    /// The soup that a seed names, in Life.
    pub fn soup(self, seed: &str) -> Pattern {
        Pattern::new(self.points(seed, false).into_iter().collect())
    }

    /// The soup that a seed names under a rule, which must have this symmetry. Under a hexagonal
    /// rule it is mirrored left to right, as Catagolue's is.
    pub fn soup_in(self, seed: &str, rule: Rule) -> Result<Pattern, SearchError> {
        self.check(&rule)?;
        let cells = self.points(seed, rule.is_hexagonal()).into_iter().collect();
        Ok(Pattern::new(cells).with_rule(rule))
    }

    /// The table of a rule that can be searched, and under which such soups stay symmetric.
    pub(super) fn check(self, rule: &Rule) -> Result<BinaryRule, SearchError> {
        use Symmetry::{
            Clockwise, FlipAntidiagonal, FlipDiagonal, FlipLeftRight, FlipUpDown, HalfTurn,
        };
        let table = *rule.binary().ok_or_else(|| SearchError::NotTwoState(rule.clone()))?;
        let turns: &[Symmetry] = match ALL[self.0].1 {
            Rows(_) => &[],
            Alone(_) if rule.is_hexagonal() => &[FlipAntidiagonal],
            Alone(_) => &[FlipDiagonal],
            Mirrored(_) => &[FlipUpDown],
            Quadrants(_, Empty, ..) => &[HalfTurn],
            Quadrants(Plain, Transposed, ..) => &[Clockwise],
            Quadrants(Plain, ..) => &[FlipLeftRight, FlipUpDown],
            Quadrants(_, Lower, ..) => &[FlipDiagonal, FlipAntidiagonal],
            Quadrants(..) => &[Clockwise, FlipUpDown],
        };
        if turns.iter().all(|&turn| rule.has_symmetry(turn)) {
            return Ok(table);
        }
        Err(SearchError::NoSuchSymmetry(rule.clone(), self))
    }

    pub(super) fn points(self, seed: &str, is_mirrored: bool) -> Vec<Point> {
        let cells = |(start, row): (Point, u16)| {
            set_bits(row.into()).map(move |x| Point::new(start.x + i64::from(x), start.y))
        };
        self.rows(seed, is_mirrored).into_iter().flat_map(cells).collect()
    }

    /// Sixteen cells from each point rightwards. They may overlap.
    pub(super) fn rows(self, seed: &str, is_mirrored: bool) -> Vec<(Point, u16)> {
        let mut rows = self.plain_rows(seed);
        if is_mirrored {
            let starts = || rows.iter().map(|(start, _)| start.x);
            let both_ends = starts().min().unwrap_or(0) + starts().max().unwrap_or(0);
            for (start, row) in &mut rows {
                start.x = both_ends - start.x;
                *row = row.reverse_bits();
            }
        }
        rows
    }

    fn plain_rows(self, seed: &str) -> Vec<(Point, u16)> {
        let digest = Sha256::digest(seed);
        let square: Square = std::array::from_fn(|y| {
            u16::from_be_bytes([digest[2 * y], digest[2 * y + 1]]).reverse_bits()
        });
        let mut rows = Vec::with_capacity(64);
        // A part is mirrored across or down if it is given a distance for that.
        let mut place = |part: Part, across: Option<i64>, down: Option<i64>| {
            rows.extend((0..).zip(part.of(&square)).map(|(y, row)| {
                let start =
                    Point::new(across.map_or(0, |by| -by - 15), down.map_or(y, |by| -by - y));
                (start, if across.is_some() { row.reverse_bits() } else { row })
            }));
        };
        match ALL[self.0].1 {
            Rows(width) => {
                return (0..)
                    .map(|at| Point::new(at % width * 16, at / width))
                    .zip(square)
                    .collect();
            }
            Alone(part) => place(part, None, None),
            Mirrored(down) => {
                [None, Some(down)].into_iter().for_each(|down| place(Plain, None, down))
            }
            Quadrants(first, second, across, down) => {
                // Catagolue has it so for the seeds of one of its clients.
                let first =
                    if first == Transposed && seed.starts_with("l_") { Plain } else { first };
                place(first, None, None);
                place(first, Some(across), Some(down));
                place(second, Some(across), None);
                place(second, None, Some(down));
            }
        }
        rows
    }
}

impl Part {
    fn of(self, square: &Square) -> Square {
        let mirrored = |keeps: fn(usize) -> u16| {
            let half: Square = std::array::from_fn(|y| square[y] & keeps(y));
            let other = transposed(&half);
            std::array::from_fn(|y| half[y] | other[y])
        };
        match self {
            Empty => Square::default(),
            Plain => *square,
            Transposed => transposed(square),
            Upper => mirrored(|y| u16::MAX << y),
            Lower => mirrored(|y| u16::MAX >> (15 - y)),
        }
    }
}

fn transposed(square: &Square) -> Square {
    std::array::from_fn(|x| (0..16).fold(0, |row, y| row | (square[y] >> x & 1) << y))
}

impl FromStr for SoupSymmetry {
    type Err = ParseSoupSymmetryError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        // Catagolue lists the soups that were run on a GPU under G for C, and H for D.
        let name = name.to_ascii_uppercase().replace('G', "C").replace('H', "D");
        let place = ALL.iter().position(|(known, _)| known.eq_ignore_ascii_case(&name));
        place.map(Self).ok_or(ParseSoupSymmetryError)
    }
}

impl fmt::Display for SoupSymmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(ALL[self.0].0)
    }
}

impl fmt::Debug for SoupSymmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SoupSymmetry({self})")
    }
}

/// A root that nobody has searched: `k_` and twelve random letters and digits.
pub fn random_root() -> String {
    const SYMBOLS: &[u8] = b"abcdefghijkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ23456789";
    let mut numbers = SplitMix(RandomState::new().hash_one(()));
    "k_".chars().chain((0..12).map(|_| SYMBOLS[numbers.below(SYMBOLS.len())].into())).collect()
}
