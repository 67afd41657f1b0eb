//! B3/S23, in 19 operations a row, or 11 where an operation can have three inputs.
//!
//! A cell lives if its 3x3 block has three live cells, or four with itself. The blocks of two
//! adjacent rows have those two rows in common, so part of the work is shared.

use fearless_simd::Simd;

use super::circuit::{CountedRow, Counting, Sum, full_adder};
use super::rows::Rows;

pub(super) struct Life;

impl Counting for Life {
    const IS_SMALL: bool = true;

    #[inline(always)]
    fn decide_two<S: Simd, V: Rows<S>>(
        &self,
        [above, upper, lower, below]: [CountedRow<V>; 4],
    ) -> [V; 2] {
        let shared = [upper.across, lower.across];
        [decide(upper.cells, shared, above.across), decide(lower.cells, shared, below.across)]
    }
}

/// `shared` and `outer` count the block's three rows. The logic of both ways was found by a search.
#[inline(always)]
fn decide<S: Simd, V: Rows<S>>(cells: V, shared: [Sum<V>; 2], outer: Sum<V>) -> V {
    match decide_in_ternary(cells, shared, outer) {
        Some(next) => next,
        None => decide_in_binary(cells, shared, outer),
    }
}

#[inline(always)]
fn decide_in_ternary<S: Simd, V: Rows<S>>(
    cells: V,
    [a, b]: [Sum<V>; 2],
    outer: Sum<V>,
) -> Option<V> {
    const EXACTLY_ONE: i32 = 0b0001_0110;
    const NONE_OR_LAST_AND_ONE_MORE: i32 = 0b0010_1001;
    const FIRST_AND_ANOTHER: i32 = 0b1110_0000;
    let low = full_adder(a.ones, b.ones, outer.ones);
    let high = full_adder(a.twos, b.twos, outer.twos);
    let is_odd = low.ones;
    let fours = high.twos;
    let has_one = is_odd.ternary::<EXACTLY_ONE>(low.twos, fours)?;
    // Set for a count of 3 or 4, and for 0, which a live cell never has.
    let is_in_range = high.ones.ternary::<NONE_OR_LAST_AND_ONE_MORE>(fours, has_one)?;
    is_in_range.ternary::<FIRST_AND_ANOTHER>(is_odd, cells)
}

/// Relies on the cell itself being counted in `a` or `b`. What depends on those alone is worked out
/// only once.
#[inline(always)]
fn decide_in_binary<S: Simd, V: Rows<S>>(cells: V, [a, b]: [Sum<V>; 2], outer: Sum<V>) -> V {
    let ones_differ = a.ones ^ b.ones;
    let twos_differ = a.twos ^ b.twos;
    let is_odd = full_adder(a.ones, b.ones, outer.ones).ones;
    let has_one_or_two_ones = ones_differ | (a.ones ^ outer.ones);
    let has_odd_twos = full_adder(a.twos, b.twos, outer.twos).ones;
    // The count is 0, 3, 4, 7 or 8 if this is clear.
    let is_wrong_modulo_four = has_one_or_two_ones ^ has_odd_twos;
    // Among those, this is set for just 3 and 4.
    let is_in_range = (has_odd_twos | (twos_differ ^ b.ones)) ^ (a.twos & b.twos);
    (is_odd | cells) & is_in_range & !is_wrong_modulo_four
}
