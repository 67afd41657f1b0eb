//! Any B/S rule, at a cost that follows how many counts it mentions.

use fearless_simd::prelude::*;

use super::circuit::{CountedRow, Counting, Sum, full_adder};
use super::rows::Rows;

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

impl Counting for Totalistic {
    const IS_SMALL: bool = false;

    #[inline(always)]
    fn decide_two<S: Simd, V: Rows<S>>(
        &self,
        [above, upper_row, lower_row, below]: [CountedRow<V>; 4],
    ) -> [V; 2] {
        let upper = Tally::new(above.across, upper_row, lower_row.across);
        let lower = Tally::new(upper_row.across, lower_row, below.across);
        let mut next = [V::splat(upper.cells.token(), 0); 2];
        // Written out, because as a loop it is not unrolled and takes twice as long.
        self.add_term(&mut next, [upper, lower], 0);
        self.add_term(&mut next, [upper, lower], 1);
        self.add_term(&mut next, [upper, lower], 2);
        self.add_term(&mut next, [upper, lower], 3);
        self.add_term(&mut next, [upper, lower], 4);
        next
    }
}

impl Totalistic {
    /// Adds the cells of two rows that live and have so many pairs of neighbours.
    #[inline(always)]
    fn add_term<S: Simd, V: Rows<S>>(&self, next: &mut [V; 2], rows: [Tally<V>; 2], pairs: usize) {
        if let Some(term) = &self.terms[pairs] {
            for (next, row) in next.iter_mut().zip(rows) {
                *next |= row.has_pairs(pairs) & evaluate(term, row.cells, row.odd);
            }
        }
    }
}

/// A row of cells, whose live neighbours number `odd` plus two for each pair.
#[derive(Clone, Copy)]
struct Tally<V> {
    cells: V,
    odd: V,
    /// Up to three pairs, and one more.
    pairs: Sum<V>,
    carry: V,
}

impl<V> Tally<V> {
    /// The neighbours are the three above, the two beside and the three below. Each of those counts
    /// has a ones bit and a twos bit; adding the three ones bits leaves the total's own ones bit and
    /// a fourth twos bit.
    #[inline(always)]
    fn new<S: Simd>(above: Sum<V>, row: CountedRow<V>, below: Sum<V>) -> Self
    where
        V: Rows<S>,
    {
        let units = full_adder(above.ones, below.ones, row.beside.ones);
        let pairs = full_adder(above.twos, below.twos, row.beside.twos);
        Self { cells: row.cells, odd: units.ones, pairs, carry: units.twos }
    }

    #[inline(always)]
    fn has_pairs<S: Simd>(self, count: usize) -> V
    where
        V: Rows<S>,
    {
        let Self { pairs: Sum { ones, twos }, carry, .. } = self;
        match count {
            0 => !(ones | carry | twos),
            1 => (ones ^ carry) & !twos,
            2 => !(ones ^ carry) & (twos ^ carry),
            3 => (ones ^ carry) & twos,
            _ => ones & carry & twos,
        }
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
