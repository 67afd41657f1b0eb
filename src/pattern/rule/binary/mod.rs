//! Two-state rules on the 3x3 neighbourhood.

mod display;
mod hensel;
mod parse;
mod range;

use std::fmt;

use base64::alphabet;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};

use crate::geometry::Symmetry;

pub(crate) use hensel::{Exception, LETTERS};
pub(super) use parse::{Base, MapOrder};

/// The states of a cell and its eight neighbours, one bit each, north-west highest.
pub(crate) type Neighbourhood = u16;

const NW: Neighbourhood = 256;
const N: Neighbourhood = 128;
const NE: Neighbourhood = 64;
const W: Neighbourhood = 32;
pub(crate) const CENTRE: Neighbourhood = 16;
const E: Neighbourhood = 8;
const SW: Neighbourhood = 4;
const S: Neighbourhood = 2;
const SE: Neighbourhood = 1;
const ALL_LIVE: Neighbourhood = 511;

/// The neighbours that a family of rules looks at.
pub(super) const MOORE: Neighbourhood = ALL_LIVE & !CENTRE;
pub(super) const HEXAGONAL: Neighbourhood = MOORE & !(NE | SW);
pub(super) const VON_NEUMANN: Neighbourhood = N | W | E | S;

/// A MAP rule's last digit may have bits to spare.
const BASE64: GeneralPurpose =
    GeneralPurpose::new(&alphabet::STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));

/// The nine cells of a neighbourhood: the offset `(dx, dy)` from its centre, and the bit.
pub(crate) const PLACES: [((i64, i64), Neighbourhood); 9] = [
    ((-1, -1), NW),
    ((0, -1), N),
    ((1, -1), NE),
    ((-1, 0), W),
    ((0, 0), CENTRE),
    ((1, 0), E),
    ((-1, 1), SW),
    ((0, 1), S),
    ((1, 1), SE),
];

/// What a cell becomes, for each state of its 3x3 neighbourhood.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct BinaryRule([u64; 8]);

impl BinaryRule {
    /// Conway's rule, B3/S23.
    pub(crate) const LIFE: BinaryRule = BinaryRule::totalistic(MOORE, [1 << 3, 1 << 2 | 1 << 3]);

    /// The rule in which bit n of `counts[0]` means birth on n neighbours, of `counts[1]` survival.
    const fn totalistic(neighbours: Neighbourhood, counts: [u16; 2]) -> BinaryRule {
        let mut table = [0; 8];
        let mut cells = 0;
        while cells <= ALL_LIVE {
            let allowed = counts[(cells & CENTRE != 0) as usize];
            let lives = allowed >> (cells & neighbours).count_ones() & 1;
            table[cells as usize / 64] |= (lives as u64) << (cells % 64);
            cells += 1;
        }
        BinaryRule(table)
    }

    pub(crate) fn from_fn(lives: impl Fn(Neighbourhood) -> bool) -> BinaryRule {
        let mut table = [0; 8];
        for cells in (0..=ALL_LIVE).filter(|&cells| lives(cells)) {
            table[usize::from(cells / 64)] |= 1 << (cells % 64);
        }
        BinaryRule(table)
    }

    #[inline]
    pub(crate) fn lives(&self, cells: Neighbourhood) -> bool {
        self.0[usize::from(cells / 64) % 8] >> (cells % 64) & 1 == 1
    }

    /// Whether the background is live at odd generations and dead at even ones (B0 without S8).
    pub(crate) fn strobes(&self) -> bool {
        self.lives(0) && !self.lives(ALL_LIVE)
    }

    /// Whether turning a pattern this way turns its whole future the same way.
    pub(crate) fn has_symmetry(&self, symmetry: Symmetry) -> bool {
        let images: [Neighbourhood; 9] = std::array::from_fn(|bit| turn(1 << bit, symmetry));
        let turned =
            |cells: Neighbourhood| (0..9).map(|bit: usize| (cells >> bit & 1) * images[bit]).sum();
        *self == Self::LIFE
            || (0..=ALL_LIVE).all(|cells| self.lives(cells) == self.lives(turned(cells)))
    }

    pub(crate) fn is_isotropic(&self) -> bool {
        Symmetry::ALL.into_iter().all(|symmetry| self.has_symmetry(symmetry))
    }

    /// Wolfram's rule of this number: live cells stay, and the row above decides births.
    pub(super) fn wolfram(number: u8) -> Self {
        Self::from_fn(|cells| cells & CENTRE != 0 || number >> (cells >> 6) & 1 == 1)
    }

    /// The rule that steps the cells that differ from the background, from an even or odd generation.
    pub(crate) fn phase(&self, odd: bool) -> BinaryRule {
        if !self.lives(0) {
            return *self;
        }
        let live_before = odd || !self.strobes();
        let live_after = !odd || !self.strobes();
        let background = if live_before { ALL_LIVE } else { 0 };
        BinaryRule::from_fn(|cells| self.lives(cells ^ background) != live_after)
    }

    /// The birth and survival counts, if only the number of live neighbours matters.
    pub(crate) fn moore_counts(&self) -> Option<[u16; 2]> {
        self.counts(MOORE)
    }

    fn counts(&self, neighbours: Neighbourhood) -> Option<[u16; 2]> {
        let mut counts = [0; 2];
        for cells in (0..=ALL_LIVE).filter(|&cells| self.lives(cells)) {
            counts[usize::from(cells & CENTRE != 0)] |= 1 << (cells & neighbours).count_ones();
        }
        (BinaryRule::totalistic(neighbours, counts) == *self).then_some(counts)
    }
}

/// The cells of a 3x3 block, in reading order, whose states pass a test.
#[inline(always)]
pub(super) fn neighbourhood_of(block: &[u8; 9], test: impl Fn(u8) -> bool) -> Neighbourhood {
    block.iter().fold(0, |cells, &state| cells << 1 | Neighbourhood::from(test(state)))
}

pub(super) fn turn(cells: Neighbourhood, symmetry: Symmetry) -> Neighbourhood {
    (0..9).map(|bit| (cells >> bit & 1) << symmetry.apply_in_square(bit, 3)).sum()
}

/// A neighbourhood's place in the table of a MAP rule that looks only at `neighbours`.
fn map_index(cells: Neighbourhood, neighbours: Neighbourhood, order: MapOrder) -> usize {
    let order = match (neighbours, order) {
        (HEXAGONAL, MapOrder::HexagonUpwards) => [SW, S, SE, W, CENTRE, E, NW, N, NE],
        _ => PLACES.map(|(_, bit)| bit),
    };
    let used = order.into_iter().filter(|bit| (neighbours | CENTRE) & bit != 0);
    used.fold(0, |index, bit| index << 1 | usize::from(cells & bit != 0))
}

/// How many base-64 digits such a table takes.
fn map_digits(neighbours: Neighbourhood) -> usize {
    (2usize << neighbours.count_ones()).div_ceil(6)
}

impl Default for BinaryRule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl fmt::Debug for BinaryRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}
