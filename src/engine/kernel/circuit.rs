//! A rule as Boolean logic, for Life and for any B/S rule. Other rules need a `lookup`.
//!
//! Every bit of a vector is a cell of its own, so a number is spread over several vectors, one for
//! each binary digit.

use fearless_simd::prelude::*;

use super::rows::Rows;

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

#[inline(always)]
fn full_adder<S: Simd, V: Rows<S>>(a: V, b: V, c: V) -> Sum<V> {
    let [ones, twos] = a.add_bits(b, c);
    Sum { ones, twos }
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
        let (west, east) = (cells << 1, cells >> 1);
        CountedRow { cells, beside: half_adder(west, east), across: full_adder(west, east, cells) }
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
        let units = full_adder(above.ones, below.ones, row.beside.ones);
        self.decide(row.cells, units.ones, [above.twos, below.twos, row.beside.twos, units.twos])
    }
}

/// B3/S23.
pub(super) struct Life;

impl Decide for Life {
    /// Two or three neighbours is exactly one pair. With three the cell lives, and with two it
    /// stays as it is.
    #[inline(always)]
    fn decide<S: Simd, V: Rows<S>>(&self, cells: V, odd: V, [a, b, c, d]: [V; 4]) -> V {
        let three = full_adder(a, b, c);
        (three.ones ^ d) & !three.twos & (odd | cells)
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
        let Sum { ones, twos } = full_adder(a, b, c);
        let mut next = V::splat(cells.token(), 0);
        // Written out, because as a loop it is not unrolled and takes twice as long.
        if let Some(term) = &self.terms[0] {
            next |= !(ones | d | twos) & evaluate(term, cells, odd);
        }
        if let Some(term) = &self.terms[1] {
            next |= (ones ^ d) & !twos & evaluate(term, cells, odd);
        }
        if let Some(term) = &self.terms[2] {
            next |= !(ones ^ d) & (twos ^ d) & evaluate(term, cells, odd);
        }
        if let Some(term) = &self.terms[3] {
            next |= (ones ^ d) & twos & evaluate(term, cells, odd);
        }
        if let Some(term) = &self.terms[4] {
            next |= ones & d & twos & evaluate(term, cells, odd);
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
