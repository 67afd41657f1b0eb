//! Any B/S rule, at a cost that follows how many counts it mentions.

use fearless_simd::prelude::*;

use super::circuit::{CountedRow, Counting, Sum, full_adder};
use super::rows::Rows;

#[derive(Clone)]
pub(super) struct Totalistic {
    /// For 0 to 4 pairs of neighbours, if any such cell lives.
    terms: [Option<Term>; 5],
    /// The terms, as the tables that [`Term::new`] takes.
    tables: [u32; 5],
}

/// Once the pairs are known, the next state is a function of two bits, `odd` and `cell`. Each mask
/// is all ones or all zeros.
#[derive(Clone, Copy)]
enum Term {
    /// True in one case of the four, or in three: when both are set, or either is, after flipping
    /// those whose masks are. As two variants this would be matched by a slower jump.
    AndOr { needs_both: bool, flips_odd: u32, flips_cell: u32 },
    /// True in two or four: an exclusive-or of some of `1`, `odd` and `cell`.
    Xor { always: u32, if_odd: u32, if_live: u32 },
}

impl Totalistic {
    pub(super) fn new([birth, survival]: [u16; 2]) -> Self {
        let table = |count: u32| u32::from(birth >> count & 3 | (survival >> count & 3) << 2);
        let tables = [0, 2, 4, 6, 8].map(table);
        Self { terms: tables.map(Term::new), tables }
    }
}

impl Term {
    /// Bit `2 * cell + odd` of `table` is the next state. `None` if that is always dead.
    fn new(table: u32) -> Option<Self> {
        let mask = |bits: u32| (bits & 1).wrapping_neg();
        let first_true = table.trailing_zeros();
        let first_false = table.trailing_ones();
        Some(match table.count_ones() {
            0 => return None,
            1 => Self::AndOr {
                needs_both: true,
                flips_odd: !mask(first_true),
                flips_cell: !mask(first_true >> 1),
            },
            3 => Self::AndOr {
                needs_both: false,
                flips_odd: mask(first_false),
                flips_cell: mask(first_false >> 1),
            },
            _ => Self::Xor {
                always: mask(table),
                if_odd: mask(table ^ table >> 1),
                if_live: mask(table ^ table >> 2),
            },
        })
    }

    #[inline(always)]
    fn evaluate<S: Simd, V: Rows<S>>(&self, [upper, lower]: [Tally<V>; 2]) -> [V; 2] {
        match *self {
            Self::AndOr { needs_both: true, flips_odd, flips_cell } => [
                (upper.odd ^ flips_odd) & (upper.cells ^ flips_cell),
                (lower.odd ^ flips_odd) & (lower.cells ^ flips_cell),
            ],
            Self::AndOr { needs_both: false, flips_odd, flips_cell } => [
                (upper.odd ^ flips_odd) | (upper.cells ^ flips_cell),
                (lower.odd ^ flips_odd) | (lower.cells ^ flips_cell),
            ],
            Self::Xor { always, if_odd, if_live } => [
                (upper.odd & if_odd) ^ (upper.cells & if_live) ^ always,
                (lower.odd & if_odd) ^ (lower.cells & if_live) ^ always,
            ],
        }
    }
}

impl Counting for Totalistic {
    const IS_SMALL: bool = false;

    #[inline(always)]
    fn decide_two<S: Simd, V: Rows<S>>(
        &self,
        [above, upper_row, lower_row, below]: [CountedRow<V>; 4],
    ) -> [V; 2] {
        let upper = Tally::new(above, upper_row, lower_row);
        let lower = Tally::new(upper_row, lower_row, below);
        let mut next = [V::splat(upper.cells.token(), 0); 2];
        // Written out, because as a loop it is not unrolled and takes twice as long.
        self.add_term(&mut next, [upper, lower], 0);
        self.add_term(&mut next, [upper, lower], 1);
        self.add_term(&mut next, [upper, lower], 2);
        self.add_term(&mut next, [upper, lower], 3);
        self.add_term(&mut next, [upper, lower], 4);
        next
    }

    /// This takes half as many branches, but needs the registers and instructions of AVX-512.
    #[inline(always)]
    fn decide_four<S: Simd, V: Rows<S>>(
        &self,
        [above, first, second, third, fourth, below]: [CountedRow<V>; 6],
    ) -> Option<[V; 4]> {
        if S::u32s::LEN < 16 {
            return None;
        }
        let rows = [
            Tally::new(above, first, second),
            Tally::new(first, second, third),
            Tally::new(second, third, fourth),
            Tally::new(third, fourth, below),
        ];
        let mut next = [V::splat(first.cells.token(), 0); 4];
        self.add_table(&mut next, &rows, 0)?;
        self.add_table(&mut next, &rows, 1)?;
        self.add_table(&mut next, &rows, 2)?;
        self.add_table(&mut next, &rows, 3)?;
        self.add_table(&mut next, &rows, 4)?;
        Some(next)
    }
}

impl Totalistic {
    /// Adds the cells of two rows that live and have so many pairs of neighbours.
    #[inline(always)]
    fn add_term<S: Simd, V: Rows<S>>(&self, next: &mut [V; 2], rows: [Tally<V>; 2], pairs: usize) {
        if let Some(term) = &self.terms[pairs] {
            let lives = term.evaluate(rows);
            next[0] |= rows[0].has_pairs(pairs) & lives[0];
            next[1] |= rows[1].has_pairs(pairs) & lives[1];
        }
    }

    /// Adds the cells of four rows that live and have so many pairs. A table is part of its instruction, so each has its own code.
    #[inline(always)]
    fn add_table<S: Simd, V: Rows<S>>(
        &self,
        next: &mut [V; 4],
        rows: &[Tally<V>; 4],
        pairs: usize,
    ) -> Option<()> {
        macro_rules! match_table {
            ($($table:literal)*) => {
                match self.tables[pairs] & 15 {
                    $($table => for (next, row) in next.iter_mut().zip(rows) {
                        *next |= row.has_pairs(pairs).ternary::<{ $table << 4 }>(row.cells, row.odd)?;
                    })*
                    _ => {}
                }
            };
        }
        if self.tables[pairs] != 0 {
            match_table!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
        }
        Some(())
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
    fn new<S: Simd>(above: CountedRow<V>, row: CountedRow<V>, below: CountedRow<V>) -> Self
    where
        V: Rows<S>,
    {
        let above = above.across;
        let below = below.across;
        let has_one_beside = row.across.ones ^ row.cells;
        let has_two_beside = row.across.twos & !has_one_beside;
        let units = full_adder(above.ones, below.ones, has_one_beside);
        let pairs = full_adder(above.twos, below.twos, has_two_beside);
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
