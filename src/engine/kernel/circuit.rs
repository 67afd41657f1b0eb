//! A rule as Boolean logic, in three forms: for Life, for any B/S rule, and for any table.
//!
//! Every bit of a vector is a cell of its own, so a number is spread over several vectors, one for
//! each binary digit.

use fearless_simd::prelude::*;
use fearless_simd::u32x4;

use super::rows::Rows;
use crate::rule::{PLACES, Rule};

pub(crate) trait Circuit {
    /// What is worked out once about a row, though it serves three rows of the next generation.
    type Row<V: Copy>: Copy;

    fn prepare<S: Simd, V: Rows<S>>(cells: V) -> Self::Row<V>;

    /// [`Rows::lanes_before`], for a row that will serve only as the one above.
    fn lanes_before<S: Simd, V: Rows<S>>(row: Self::Row<V>, earlier: Self::Row<V>) -> Self::Row<V>;

    /// [`Rows::lanes_after`], for a row that will serve only as the one below.
    fn lanes_after<S: Simd, V: Rows<S>>(row: Self::Row<V>, later: Self::Row<V>) -> Self::Row<V>;

    /// The next state of the middle row.
    fn next<S: Simd, V: Rows<S>>(
        &self,
        above: Self::Row<V>,
        row: Self::Row<V>,
        below: Self::Row<V>,
    ) -> V;
}

/// A count from 0 to 3 for each cell.
#[derive(Clone, Copy)]
struct Sum<V> {
    ones: V,
    twos: V,
}

#[inline(always)]
fn half_adder<S: Simd, V: Rows<S>>(a: V, b: V) -> Sum<V> {
    Sum { ones: a ^ b, twos: a & b }
}

/// Adds one more bit to a half adder's sum.
#[inline(always)]
fn plus<S: Simd, V: Rows<S>>(sum: Sum<V>, bit: V) -> Sum<V> {
    Sum { ones: sum.ones ^ bit, twos: sum.twos | (sum.ones & bit) }
}

/// A cell's live neighbours number `odd`, plus two for each of `pairs` that is set.
trait Decide {
    fn decide<S: Simd, V: Rows<S>>(&self, cells: V, odd: V, pairs: [V; 4]) -> V;
}

#[derive(Clone, Copy)]
pub(crate) struct CountedRow<V> {
    cells: V,
    /// The live cells to either side of each cell, and the same with the cell itself.
    beside: Sum<V>,
    across: Sum<V>,
}

/// The rules that only count share one adder. The neighbours are the three above, the two beside
/// and the three below. Each of those counts has a ones bit and a twos bit; adding the three ones
/// bits leaves the total's own ones bit and a fourth twos bit.
impl<D: Decide> Circuit for D {
    type Row<V: Copy> = CountedRow<V>;

    #[inline(always)]
    fn prepare<S: Simd, V: Rows<S>>(cells: V) -> CountedRow<V> {
        let beside = half_adder(cells << 1, cells >> 1);
        CountedRow { cells, beside, across: plus(beside, cells) }
    }

    #[inline(always)]
    fn lanes_before<S: Simd, V: Rows<S>>(
        row: CountedRow<V>,
        earlier: CountedRow<V>,
    ) -> CountedRow<V> {
        let ones = row.across.ones.lanes_before(earlier.across.ones);
        let twos = row.across.twos.lanes_before(earlier.across.twos);
        CountedRow { across: Sum { ones, twos }, ..row }
    }

    #[inline(always)]
    fn lanes_after<S: Simd, V: Rows<S>>(row: CountedRow<V>, later: CountedRow<V>) -> CountedRow<V> {
        let ones = row.across.ones.lanes_after(later.across.ones);
        let twos = row.across.twos.lanes_after(later.across.twos);
        CountedRow { across: Sum { ones, twos }, ..row }
    }

    #[inline(always)]
    fn next<S: Simd, V: Rows<S>>(
        &self,
        above: CountedRow<V>,
        row: CountedRow<V>,
        below: CountedRow<V>,
    ) -> V {
        let (above, below) = (above.across, below.across);
        let units = plus(half_adder(above.ones, below.ones), row.beside.ones);
        self.decide(row.cells, units.ones, [above.twos, below.twos, row.beside.twos, units.twos])
    }
}

/// B3/S23.
pub(super) struct Life;

impl Decide for Life {
    /// Two or three neighbours is exactly one pair. With three the cell lives, and with two it
    /// stays as it is. One pair is an odd number of them, but not three; and three would put some
    /// in both `a, b` and `c, d`.
    #[inline(always)]
    fn decide<S: Simd, V: Rows<S>>(&self, cells: V, odd: V, [a, b, c, d]: [V; 4]) -> V {
        let (one_or_three, on_one_side) = (a ^ b ^ c ^ d, (a | b) ^ (c | d));
        one_or_three & on_one_side & (odd | cells)
    }
}

/// Any B/S rule, at a cost that follows how many counts it mentions.
#[derive(Clone)]
pub(super) struct Totalistic {
    /// For 0 to 4 pairs of neighbours, if any such cell lives.
    terms: [Option<Term>; 5],
}

/// Once the pairs are known, the next state is a function of two bits, `odd` and `cell`. Any such
/// function is an exclusive-or of some of `1`, `odd`, `cell` and `odd & cell`. This says which.
type Term = [u32; 4];

impl Totalistic {
    pub(super) fn new([birth, survival]: [u16; 2]) -> Self {
        let terms = [0, 2, 4, 6, 8].map(|count| {
            let [b0, b1, s0, s1] =
                [birth, birth >> 1, survival, survival >> 1].map(|n| n >> count & 1);
            let term =
                [b0, b0 ^ b1, b0 ^ s0, b0 ^ b1 ^ s0 ^ s1].map(|bit| u32::from(bit).wrapping_neg());
            (term != [0; 4]).then_some(term)
        });
        Self { terms }
    }
}

impl Decide for Totalistic {
    #[inline(always)]
    fn decide<S: Simd, V: Rows<S>>(&self, cells: V, odd: V, [a, b, c, d]: [V; 4]) -> V {
        let (one_or_three, on_one_side) = (a ^ b ^ c ^ d, (a | b) ^ (c | d));
        let mut next = V::splat(cells.token(), 0);
        // Written out, because as a loop it is not unrolled and takes twice as long.
        if let Some(term) = &self.terms[0] {
            next |= !(a | b | c | d) & evaluate(term, cells, odd);
        }
        if let Some(term) = &self.terms[1] {
            next |= one_or_three & on_one_side & evaluate(term, cells, odd);
        }
        if let Some(term) = &self.terms[2] {
            next |= !one_or_three & (on_one_side | (a ^ b)) & evaluate(term, cells, odd);
        }
        if let Some(term) = &self.terms[3] {
            next |= one_or_three & !on_one_side & evaluate(term, cells, odd);
        }
        if let Some(term) = &self.terms[4] {
            next |= a & b & c & d & evaluate(term, cells, odd);
        }
        next
    }
}

#[inline(always)]
fn evaluate<S: Simd, V: Rows<S>>(
    &[always, if_odd, if_live, if_both]: &Term,
    cells: V,
    odd: V,
) -> V {
    let when_dead = (odd & if_odd) ^ always;
    let difference_when_live = (odd & if_both) ^ if_live;
    when_dead ^ (cells & difference_when_live)
}

/// Any rule at all: its 512-bit table, consulted for a cell of every byte at once by shuffles.
#[derive(Clone)]
pub(super) struct Lookup {
    /// The cell and its east neighbour pick 16 bytes, the row above and the west neighbour one of
    /// those, and the row below a bit of it.
    table: [[u32; 4]; 4],
}

impl Lookup {
    pub(super) fn new(rule: &Rule) -> Self {
        let mut table = [[0; 4]; 4];
        for index in 0..512 {
            let live = PLACES.iter().enumerate().filter(|(place, _)| index >> place & 1 == 1);
            let lives = rule.lives(live.map(|(_, (_, bit))| bit).sum());
            let (part, byte, bit) = (index / 16 % 4, index % 16, index / 64);
            table[part][byte / 4] |= u32::from(lives) << (8 * (byte % 4) + bit);
        }
        Self { table }
    }

    /// The next state of column `column` of each byte, as a byte of all ones or all zeros.
    #[inline(always)]
    fn look_up<S: Simd, V: Rows<S>>(&self, [above, middle, below]: [V; 3], column: u32) -> V {
        const POWERS_OF_TWO: [u32; 4] = [0x0804_0201, 0x8040_2010, 0, 0];
        const LOW_THREE: u32 = 0x0707_0707;
        let entry =
            (moved(above, column, 1) & LOW_THREE) | (moved(middle, column, 4) & 0x0808_0808);
        let centre = moved(middle, column, 7).to_bytes().simd_ge(0x80);
        let east = moved(middle, column, 6).to_bytes().simd_ge(0x80);
        let [neither, only_centre, only_east, both] = &self.table;
        let byte = east.select(
            centre.select(shuffle(both, entry), shuffle(only_east, entry)),
            centre.select(shuffle(only_centre, entry), shuffle(neither, entry)),
        );
        let bit = shuffle(&POWERS_OF_TWO, moved(below, column, 1) & LOW_THREE);
        let lives = (V::from_bytes(byte) & V::from_bytes(bit)).to_bytes().simd_eq(bit);
        let [ones, zeros] = [V::splat(entry.token(), !0), V::splat(entry.token(), 0)];
        V::from_bytes(lives.select(ones.to_bytes(), zeros.to_bytes()))
    }
}

/// The rows shifted so that bit `from` of each byte lands on bit `to`.
#[inline(always)]
fn moved<S: Simd, V: Rows<S>>(rows: V, from: u32, to: u32) -> V {
    if from < to { rows << (to - from) } else { rows >> (from - to) }
}

/// For each byte of `entries`, that byte of the table.
#[inline(always)]
fn shuffle<S: Simd, V: Rows<S>>(table: &[u32; 4], entries: V) -> V::ByteVector {
    let table = V::block_splat(u32x4::from_slice(entries.token(), table));
    table.to_bytes().swizzle_dyn_within_blocks(entries.to_bytes())
}

impl Circuit for Lookup {
    type Row<V: Copy> = V;

    #[inline(always)]
    fn prepare<S: Simd, V: Rows<S>>(cells: V) -> V {
        cells
    }

    #[inline(always)]
    fn lanes_before<S: Simd, V: Rows<S>>(row: V, earlier: V) -> V {
        row.lanes_before(earlier)
    }

    #[inline(always)]
    fn lanes_after<S: Simd, V: Rows<S>>(row: V, later: V) -> V {
        row.lanes_after(later)
    }

    #[inline(always)]
    fn next<S: Simd, V: Rows<S>>(&self, above: V, row: V, below: V) -> V {
        let mut next = V::splat(row.token(), 0);
        for column in 0..8 {
            next |= self.look_up([above, row, below], column) & (0x0101_0101 << column);
        }
        next
    }
}
