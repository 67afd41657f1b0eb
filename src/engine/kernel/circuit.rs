//! A rule as Boolean logic: `life`, any `totalistic` rule, or a `lookup` for any other, which
//! leaves some to `letters`.
//!
//! Every bit of a vector is a cell of its own, so a number is spread over several vectors, one for
//! each binary digit.

use fearless_simd::Simd;

use super::rows::Rows;

pub(crate) trait Circuit {
    /// Whether it takes so few instructions that loops over it are quicker unrolled.
    const IS_SMALL: bool;

    /// What is worked out once about a row, though it serves three rows of the next generation.
    type Row<V: Copy>: Copy;

    fn prepare<S: Simd, V: Rows<S>>(cells: V) -> Self::Row<V>;

    /// [`Rows::lanes_before`], for a row that will serve only as the one above.
    fn lanes_before<S: Simd, V: Rows<S>>(row: Self::Row<V>, earlier: Self::Row<V>) -> Self::Row<V>;

    /// [`Rows::lanes_after`], for a row that will serve only as the one below.
    fn lanes_after<S: Simd, V: Rows<S>>(row: Self::Row<V>, later: Self::Row<V>) -> Self::Row<V>;

    /// The next states of the middle two of four consecutive rows.
    fn next_two<S: Simd, V: Rows<S>>(&self, rows: [Self::Row<V>; 4]) -> [V; 2];

    /// The next states of the middle four of six rows, if that is quicker than two at a time.
    #[inline(always)]
    fn next_slab<S: Simd, V: Rows<S>>(&self, _rows: [Self::Row<V>; 6]) -> Option<[V; 4]> {
        None
    }
}

/// A count from 0 to 3 for each cell.
#[derive(Clone, Copy)]
pub(super) struct Sum<V> {
    pub(super) ones: V,
    pub(super) twos: V,
}

#[inline(always)]
pub(super) fn full_adder<S: Simd, V: Rows<S>>(a: V, b: V, c: V) -> Sum<V> {
    let [ones, twos] = a.add_bits(b, c);
    Sum { ones, twos }
}

/// A row, for the rules that only count neighbours.
#[derive(Clone, Copy)]
pub(crate) struct CountedRow<V> {
    pub(super) cells: V,
    /// The live cells among each cell and the two beside it.
    pub(super) across: Sum<V>,
}

/// A rule that only counts neighbours.
pub(super) trait Counting {
    const IS_SMALL: bool;

    fn decide_two<S: Simd, V: Rows<S>>(&self, rows: [CountedRow<V>; 4]) -> [V; 2];

    #[inline(always)]
    fn decide_four<S: Simd, V: Rows<S>>(&self, _rows: [CountedRow<V>; 6]) -> Option<[V; 4]> {
        None
    }
}

impl<C: Counting> Circuit for C {
    const IS_SMALL: bool = <C as Counting>::IS_SMALL;

    type Row<V: Copy> = CountedRow<V>;

    #[inline(always)]
    fn prepare<S: Simd, V: Rows<S>>(cells: V) -> CountedRow<V> {
        CountedRow { cells, across: full_adder(cells << 1, cells >> 1, cells) }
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
    fn next_two<S: Simd, V: Rows<S>>(&self, rows: [CountedRow<V>; 4]) -> [V; 2] {
        self.decide_two(rows)
    }

    #[inline(always)]
    fn next_slab<S: Simd, V: Rows<S>>(&self, rows: [CountedRow<V>; 6]) -> Option<[V; 4]> {
        self.decide_four(rows)
    }
}
