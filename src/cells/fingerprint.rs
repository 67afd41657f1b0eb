//! A hash of a shape, the same wherever it lies and however it is stored.
//!
//! Cell (x, y) stands for the term X^x Y^y, modulo a prime, and a set for the sum of its terms.
//! Moving a set multiplies its sum by one term. So the sums of tiles or quadrants can be put
//! together, and dividing by the term of the bounding box's corner takes the position out.

use std::hash::Hash;

use num_bigint::BigInt;
use num_integer::Integer;

use super::quadtree::{Measure, Measured, Quadtree, Root};
use super::set_bits;
use crate::geometry::{BigPoint, Point};

const PRIME: u64 = (1 << 61) - 1;
/// X and Y: arbitrary, and fixed so that no result varies from run to run.
const BASES: [u64; 2] = [0x0b72_17f7_d1cf_79ab, 0x16a0_9e66_7f3b_cc91];

/// The term of each cell of an 8x8 leaf.
const LEAF_TERMS: [u64; 64] = {
    let mut terms = [0; 64];
    let mut bit = 0;
    while bit < 64 {
        terms[bit] = multiply(power(BASES[0], bit as u64 % 8), power(BASES[1], bit as u64 / 8));
        bit += 1;
    }
    terms
};

/// The term of a move along each axis, forwards and backwards, for each byte of its length.
static MOVE_TERMS: [[[[u64; 256]; 8]; 2]; 2] = {
    // By Fermat's little theorem, this power is the inverse.
    let [x, y] = BASES;
    [[by_bytes(x), by_bytes(power(x, PRIME - 2))], [by_bytes(y), by_bytes(power(y, PRIME - 2))]]
};

const fn by_bytes(mut base: u64) -> [[u64; 256]; 8] {
    let mut terms = [[1; 256]; 8];
    let mut place = 0;
    while place < 8 {
        let mut digit = 1;
        while digit < 256 {
            terms[place][digit] = multiply(terms[place][digit - 1], base);
            digit += 1;
        }
        base = multiply(terms[place][255], base);
        place += 1;
    }
    terms
}

/// A hash of a shape that ignores its position.
///
/// Equal shapes have equal fingerprints. Different ones almost never do, but only comparing the
/// cells is proof. Fingerprints may change between releases, so they should not be stored.
///
/// ```
/// use life_sparse::{Pattern, Simulation};
///
/// let glider: Pattern = "bo$2bo$3o!".parse()?;
/// let mut simulation = Simulation::new(&glider);
/// simulation.advance(2)?;
/// assert_ne!(simulation.fingerprint(), glider.cells().fingerprint());
/// simulation.advance(2)?;
/// assert_eq!(simulation.fingerprint(), glider.cells().fingerprint());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Fingerprint(u64);

/// The sum of some cells' terms.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TermSum(u64);

impl TermSum {
    /// Cell (x, y) is bit 8y + x.
    pub(crate) fn of_leaf(cells: u64) -> Self {
        set_bits(cells).map(|bit| Self(LEAF_TERMS[bit as usize])).sum()
    }

    /// The sum of the same cells after a move.
    pub(crate) fn moved(self, by: Point) -> Self {
        let mut sum = self.0;
        for (axis, distance) in [by.x, by.y].into_iter().enumerate() {
            let terms = &MOVE_TERMS[axis][usize::from(distance < 0)];
            let mut rest = distance.unsigned_abs();
            for of_digit in terms {
                if rest == 0 {
                    break;
                }
                sum = multiply(sum, of_digit[rest as usize % 256]);
                rest /= 256;
            }
        }
        Self(sum)
    }

    /// `corner` is the top left of the cells' bounding box.
    pub(crate) fn fingerprint(self, corner: &BigPoint) -> Fingerprint {
        // By the same theorem, exponents count modulo one less than the prime.
        let back = |at: &BigInt| i64::try_from((-at).mod_floor(&(PRIME - 1).into())).unwrap_or(0);
        Fingerprint(self.moved(Point::new(back(&corner[0]), back(&corner[1]))).0)
    }
}

impl std::iter::Sum for TermSum {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        Self(parts.fold(0, |total, part| add(total, part.0)))
    }
}

/// For each level, X and Y to the power of a square's side.
#[derive(Default)]
struct SideTerms(Vec<[u64; 2]>);

impl Measure for SideTerms {
    type Value = TermSum;

    fn of_leaf(&self, cells: u64) -> TermSum {
        TermSum::of_leaf(cells)
    }

    fn of_quadrants(&self, level: u32, [nw, ne, sw, se]: [TermSum; 4]) -> TermSum {
        let [right, down] = self.0[level as usize];
        let north = add(nw.0, multiply(ne.0, right));
        let south = add(sw.0, multiply(se.0, right));
        TermSum(add(north, multiply(south, down)))
    }
}

/// The sums of the squares of one tree, so far as they have been asked for.
#[derive(Default)]
pub(crate) struct Fingerprints<Id>(Measured<Id, SideTerms>);

impl<Id: Copy + Default + Ord + Hash> Fingerprints<Id> {
    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn of(&mut self, tree: &impl Quadtree<Id = Id>, root: &Root<Id>) -> Fingerprint {
        let Some([corner, _]) = root.extent(tree) else { return Fingerprint::default() };
        self.sum(tree, root).fingerprint(&corner.map(BigInt::from))
    }

    /// Counted from the root's top left.
    pub(super) fn sum(&mut self, tree: &impl Quadtree<Id = Id>, root: &Root<Id>) -> TermSum {
        let squared = |terms: &[u64; 2]| Some(terms.map(|term| multiply(term, term)));
        let sides = std::iter::successors(Some(BASES), squared).take(root.level as usize);
        self.0.get(&SideTerms(sides.collect()), tree, root.id, root.level)
    }
}

const fn add(a: u64, b: u64) -> u64 {
    if a + b >= PRIME { a + b - PRIME } else { a + b }
}

const fn multiply(a: u64, b: u64) -> u64 {
    let product = a as u128 * b as u128;
    add(product as u64 & PRIME, (product >> 61) as u64)
}

const fn power(mut base: u64, mut exponent: u64) -> u64 {
    let mut result = 1;
    while exponent > 0 {
        if exponent % 2 == 1 {
            result = multiply(result, base);
        }
        base = multiply(base, base);
        exponent /= 2;
    }
    result
}
