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
    let mut descent = Descent::new(window[0][0]);
    for index in 0..window.len() {
        let first_of_next = window.get(index + 1).map(|next| next[0]);
        window[index] = descent.step(window[index], first_of_next, circuit);
    }
}

/// Steps slabs from top to bottom, and keeps the prepared rows that each passes on to the next.
pub(crate) struct Descent<V: Copy, C: Circuit> {
    first: C::Row<V>,
    last_of_previous: Option<C::Row<V>>,
}

impl<V: Copy, C: Circuit> Descent<V, C> {
    /// From the first vector of the top slab.
    #[inline(always)]
    pub(crate) fn new<S: Simd>(first: V) -> Self
    where
        V: Rows<S>,
    {
        Self { first: C::prepare(first), last_of_previous: None }
    }

    #[inline(always)]
    pub(crate) fn step<S: Simd>(
        &mut self,
        [_, second, third, fourth]: Slab<V>,
        first_of_next: Option<V>,
        circuit: &C,
    ) -> Slab<V>
    where
        V: Rows<S>,
    {
        let first = self.first;
        let (second, third, fourth) = (C::prepare(second), C::prepare(third), C::prepare(fourth));
        if let Some(rows) = first_of_next {
            self.first = C::prepare(rows);
        }
        let above =
            C::lanes_before(fourth, self.last_of_previous.replace(fourth).unwrap_or(fourth));
        let below = C::lanes_after(first, self.first);
        let [next_first, next_second] = circuit.next_two([above, first, second, third]);
        let [next_third, next_fourth] = circuit.next_two([second, third, fourth, below]);
        [next_first, next_second, next_third, next_fourth]
    }
}

/// The next generation of one slab, given the rows above its first vector and below its last. Where
/// those can be loaded, this moves no lanes and needs fewer registers than a [`Descent`].
#[inline(always)]
pub(crate) fn step_between<S: Simd, V: Rows<S>, C: Circuit>(
    above: V,
    slab: Slab<V>,
    below: V,
    circuit: &C,
) -> Slab<V> {
    let (above, first) = (C::prepare(above), C::prepare(slab[0]));
    let (second, third) = (C::prepare(slab[1]), C::prepare(slab[2]));
    let [next_first, next_second] = circuit.next_two([above, first, second, third]);
    let (fourth, below) = (C::prepare(slab[3]), C::prepare(below));
    let [next_third, next_fourth] = circuit.next_two([second, third, fourth, below]);
    [next_first, next_second, next_third, next_fourth]
}
