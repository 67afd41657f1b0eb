//! One generation of a window: a rectangle 32 cells wide, held in vectors.
//!
//! Rows are dealt out to four vectors in turn, so lane j of vector i is row 4j + i. The rows above
//! and below a vector are then other whole vectors, and only the first and last of the four need
//! their lanes moved. Nothing is known of the cells outside the window, so each generation spoils
//! one more cell at every edge.

use fearless_simd::Simd;

use super::circuit::Circuit;
use super::rows::Rows;

/// The rows that share a lane.
pub(crate) const BAND: usize = 4;

/// As many consecutive bands as a vector has lanes. A window is one or more slabs, top to bottom.
pub(crate) type Slab<V> = [V; BAND];

#[inline(always)]
pub(crate) fn step<S: Simd, V: Rows<S>, C: Circuit>(window: &mut [Slab<V>], circuit: &C) {
    let mut first = C::prepare(window[0][0]);
    let mut last_of_previous = None;
    for index in 0..window.len() {
        let [_, second, third, fourth] = window[index];
        let second = C::prepare(second);
        let third = C::prepare(third);
        let fourth = C::prepare(fourth);
        let first_of_next = match window.get(index + 1) {
            Some(next) => C::prepare(next[0]),
            None => first,
        };
        let above = C::lanes_before(fourth, last_of_previous.unwrap_or(fourth));
        let below = C::lanes_after(first, first_of_next);
        window[index] = match circuit.next_slab([above, first, second, third, fourth, below]) {
            Some(slab) => slab,
            None => {
                let [next_first, next_second] = circuit.next_two([above, first, second, third]);
                let [next_third, next_fourth] = circuit.next_two([second, third, fourth, below]);
                [next_first, next_second, next_third, next_fourth]
            }
        };
        first = first_of_next;
        last_of_previous = Some(fourth);
    }
}

/// Steps a column of slabs that has no last one, keeping the prepared rows that each passes on.
/// [`step`] is slower when written with this.
pub(crate) struct SlabStepper<V: Copy, C: Circuit> {
    last_of_previous: C::Row<V>,
    first: C::Row<V>,
}

impl<V: Copy, C: Circuit> SlabStepper<V, C> {
    /// From the first vector of the top slab, whose first row is spoilt.
    #[inline(always)]
    pub(crate) fn new<S: Simd>(first: V) -> Self
    where
        V: Rows<S>,
    {
        let first = C::prepare(first);
        Self { last_of_previous: first, first }
    }

    #[inline(always)]
    pub(crate) fn step<S: Simd>(&mut self, slab: Slab<V>, first_of_next: V, circuit: &C) -> Slab<V>
    where
        V: Rows<S>,
    {
        let Self { last_of_previous, first } = *self;
        let second = C::prepare(slab[1]);
        let third = C::prepare(slab[2]);
        *self = Self { last_of_previous: C::prepare(slab[3]), first: C::prepare(first_of_next) };
        let fourth = self.last_of_previous;
        let above = C::lanes_before(fourth, last_of_previous);
        let [next_first, next_second] = circuit.next_two([above, first, second, third]);
        let below = C::lanes_after(first, self.first);
        let [next_third, next_fourth] = circuit.next_two([second, third, fourth, below]);
        [next_first, next_second, next_third, next_fourth]
    }
}

/// The next generation of one slab, given the rows above its first vector and below its last. Where
/// those can be loaded, this moves no lanes and needs fewer registers than a [`SlabStepper`].
#[inline(always)]
pub(crate) fn step_between<S: Simd, V: Rows<S>, C: Circuit>(
    above: V,
    slab: Slab<V>,
    below: V,
    circuit: &C,
) -> Slab<V> {
    let above = C::prepare(above);
    let first = C::prepare(slab[0]);
    let second = C::prepare(slab[1]);
    let third = C::prepare(slab[2]);
    if let Some(next) =
        circuit.next_slab([above, first, second, third, C::prepare(slab[3]), C::prepare(below)])
    {
        return next;
    }
    // The last two rows are prepared late, or they would be spilt from the registers.
    let [next_first, next_second] = circuit.next_two([above, first, second, third]);
    let fourth = C::prepare(slab[3]);
    let below = C::prepare(below);
    let [next_third, next_fourth] = circuit.next_two([second, third, fourth, below]);
    [next_first, next_second, next_third, next_fourth]
}
