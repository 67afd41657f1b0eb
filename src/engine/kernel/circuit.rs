//! A rule as Boolean logic, in three forms: for Life, for any B/S rule, and for any table.

use fearless_simd::prelude::*;
use fearless_simd::{i8x32, u8x16, u8x32, u32x8};

use crate::rule::{PLACES, Rule};

pub(crate) trait Circuit {
    /// What is worked out once about a row, though it serves three rows of the next generation.
    type Row<S: Simd>: Copy;

    fn prepare<S: Simd>(cells: u32x8<S>) -> Self::Row<S>;

    /// The next state of the middle row.
    fn next<S: Simd>(
        &self,
        above: Self::Row<S>,
        row: Self::Row<S>,
        below: Self::Row<S>,
    ) -> u32x8<S>;
}

/// A count from 0 to 3 for each of 256 cells.
#[derive(Clone, Copy)]
struct Sum<S: Simd> {
    ones: u32x8<S>,
    twos: u32x8<S>,
}

impl<S: Simd> Sum<S> {
    #[inline(always)]
    fn of(a: u32x8<S>, b: u32x8<S>) -> Self {
        Self { ones: a ^ b, twos: a & b }
    }

    /// Adds one more bit to a sum of two.
    #[inline(always)]
    fn plus(self, bit: u32x8<S>) -> Self {
        Self { ones: self.ones ^ bit, twos: self.twos | (self.ones & bit) }
    }
}

/// A cell's live neighbours number `odd`, plus two for each of `pairs` that is set.
trait Decide {
    fn decide<S: Simd>(&self, cells: u32x8<S>, odd: u32x8<S>, pairs: [u32x8<S>; 4]) -> u32x8<S>;
}

#[derive(Clone, Copy)]
pub(crate) struct CountedRow<S: Simd> {
    cells: u32x8<S>,
    /// The live cells to either side of each cell, and the same with the cell itself.
    beside: Sum<S>,
    across: Sum<S>,
}

/// The rules that only count share one adder.
impl<D: Decide> Circuit for D {
    type Row<S: Simd> = CountedRow<S>;

    #[inline(always)]
    fn prepare<S: Simd>(cells: u32x8<S>) -> CountedRow<S> {
        let beside = Sum::of(cells << 1, cells >> 1);
        CountedRow { cells, beside, across: beside.plus(cells) }
    }

    #[inline(always)]
    fn next<S: Simd>(
        &self,
        above: CountedRow<S>,
        row: CountedRow<S>,
        below: CountedRow<S>,
    ) -> u32x8<S> {
        let (above, below) = (above.across, below.across);
        let units = Sum::of(above.ones, below.ones).plus(row.beside.ones);
        self.decide(row.cells, units.ones, [above.twos, below.twos, row.beside.twos, units.twos])
    }
}

/// B3/S23.
pub(super) struct Life;

impl Decide for Life {
    #[inline(always)]
    fn decide<S: Simd>(
        &self,
        cells: u32x8<S>,
        odd: u32x8<S>,
        [a, b, c, d]: [u32x8<S>; 4],
    ) -> u32x8<S> {
        let exactly_one_pair = (a ^ b ^ c ^ d) & ((a | b) ^ (c | d));
        exactly_one_pair & (odd | cells)
    }
}

/// Any B/S rule, at a cost that follows how many counts it mentions.
#[derive(Clone)]
pub(super) struct Totalistic {
    /// For 0 to 4 pairs of neighbours, if any such cell lives.
    terms: [Option<Term>; 5],
}

/// The coefficients of `1`, `odd`, `cell` and `odd & cell` in an exclusive-or, as whole vectors.
type Term = [[u32; 8]; 4];

impl Totalistic {
    pub(super) fn new([birth, survival]: [u16; 2]) -> Self {
        let terms = [0, 2, 4, 6, 8].map(|count| {
            let [b0, b1, s0, s1] =
                [birth, birth >> 1, survival, survival >> 1].map(|n| n >> count & 1);
            let term =
                [b0, b0 ^ b1, b0 ^ s0, b0 ^ b1 ^ s0 ^ s1].map(|bit| u32::from(bit).wrapping_neg());
            (term != [0; 4]).then_some(term.map(|mask| [mask; 8]))
        });
        Self { terms }
    }
}

impl Decide for Totalistic {
    #[inline(always)]
    fn decide<S: Simd>(
        &self,
        cells: u32x8<S>,
        odd: u32x8<S>,
        [a, b, c, d]: [u32x8<S>; 4],
    ) -> u32x8<S> {
        let (one_or_three, lopsided) = (a ^ b ^ c ^ d, (a | b) ^ (c | d));
        let mut next = u32x8::splat(cells.simd, 0);
        // Written out, because as a loop it is not unrolled and takes twice as long.
        if let Some(term) = &self.terms[0] {
            next |= !(a | b | c | d) & evaluate(term, cells, odd);
        }
        if let Some(term) = &self.terms[1] {
            next |= one_or_three & lopsided & evaluate(term, cells, odd);
        }
        if let Some(term) = &self.terms[2] {
            next |= !one_or_three & (lopsided | (a ^ b)) & evaluate(term, cells, odd);
        }
        if let Some(term) = &self.terms[3] {
            next |= one_or_three & !lopsided & evaluate(term, cells, odd);
        }
        if let Some(term) = &self.terms[4] {
            next |= a & b & c & d & evaluate(term, cells, odd);
        }
        next
    }
}

#[inline(always)]
fn evaluate<S: Simd>(
    [always, if_odd, if_live, if_both]: &Term,
    cells: u32x8<S>,
    odd: u32x8<S>,
) -> u32x8<S> {
    let simd = cells.simd;
    let when_dead = (odd & u32x8::from_slice(simd, if_odd)) ^ u32x8::from_slice(simd, always);
    when_dead
        ^ (cells & ((odd & u32x8::from_slice(simd, if_both)) ^ u32x8::from_slice(simd, if_live)))
}

/// Any rule at all: its 512-bit table, consulted for 32 cells at a time by byte shuffles.
#[derive(Clone)]
pub(super) struct Lookup {
    /// The upper two rows of a neighbourhood pick a byte, and the bottom row a bit of it.
    table: [[u8; 16]; 4],
}

impl Lookup {
    pub(super) fn new(rule: &Rule) -> Self {
        let mut table = [[0; 16]; 4];
        for index in 0..512 {
            let live = PLACES.iter().enumerate().filter(|(place, _)| index >> place & 1 == 1);
            let lives = rule.lives(live.map(|(_, (_, bit))| bit).sum());
            table[index / 16 % 4][index % 16] |= u8::from(lives) << (index / 64);
        }
        Self { table }
    }

    /// The next state of column `column` of each byte, as a byte of all ones or all zeros.
    #[inline(always)]
    fn look_up<S: Simd>(&self, rows: [u32x8<S>; 3], column: u32) -> u32x8<S> {
        const BITS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];
        const LOW_THREE: u32 = 0x0707_0707;
        let simd = rows[0].simd;
        let [above, middle, below] = rows;
        let entry =
            (moved(above, column, 1) & LOW_THREE) | (moved(middle, column, 4) & 0x0808_0808);
        let zero = i8x32::splat(simd, 0);
        let centre = moved(middle, column, 7).bitcast::<i8x32<S>>().simd_lt(zero);
        let east = moved(middle, column, 6).bitcast::<i8x32<S>>().simd_lt(zero);
        let [neither, only_centre, only_east, both] = &self.table;
        let byte = east.select(
            centre.select(shuffle(both, entry), shuffle(only_east, entry)),
            centre.select(shuffle(only_centre, entry), shuffle(neither, entry)),
        );
        let bit = shuffle(&BITS, moved(below, column, 1) & LOW_THREE);
        (byte & bit).simd_eq(bit).select(u8x32::splat(simd, !0), u8x32::splat(simd, 0)).bitcast()
    }
}

/// The rows shifted so that bit `from` of each byte lands on bit `to`.
#[inline(always)]
fn moved<S: Simd>(rows: u32x8<S>, from: u32, to: u32) -> u32x8<S> {
    if from < to { rows << (to - from) } else { rows >> (from - to) }
}

#[inline(always)]
fn shuffle<S: Simd>(table: &[u8; 16], entries: u32x8<S>) -> u8x32<S> {
    let table = u8x32::block_splat(u8x16::from_slice(entries.simd, table));
    table.swizzle_dyn_within_blocks(entries.bitcast::<u8x32<S>>())
}

impl Circuit for Lookup {
    type Row<S: Simd> = u32x8<S>;

    #[inline(always)]
    fn prepare<S: Simd>(cells: u32x8<S>) -> u32x8<S> {
        cells
    }

    #[inline(always)]
    fn next<S: Simd>(&self, above: u32x8<S>, row: u32x8<S>, below: u32x8<S>) -> u32x8<S> {
        let mut next = u32x8::splat(row.simd, 0);
        for column in 0..8 {
            next |= self.look_up([above, row, below], column) & (0x0101_0101 << column);
        }
        next
    }
}
