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
    #[inline(always)]
    fn decide_two<S: Simd, V: Rows<S>>(
        &self,
        [above, upper, lower, below]: [CountedRow<V>; 4],
    ) -> [V; 2] {
        [self.next(above.across, upper, lower.across), self.next(upper.across, lower, below.across)]
    }
}

impl Totalistic {
    /// The neighbours are the three above, the two beside and the three below. Each of those counts
    /// has a ones bit and a twos bit; adding the three ones bits leaves the total's own ones bit and
    /// a fourth twos bit.
    #[inline(always)]
    fn next<S: Simd, V: Rows<S>>(&self, above: Sum<V>, row: CountedRow<V>, below: Sum<V>) -> V {
        let units = full_adder(above.ones, below.ones, row.beside.ones);
        self.decide(row.cells, units.ones, [above.twos, below.twos, row.beside.twos, units.twos])
    }

    /// A cell's live neighbours number `odd`, plus two for each of the four that is set.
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
