//! The circuit for an isotropic rule that is a B/S rule but for a few of Hensel's letters.
//!
//! The cells are stepped by that B/S rule, and those whose neighbours lie as one of the letters are
//! then flipped. Each letter has code of its own, since looking one up costs as much as the table.

use fearless_simd::prelude::*;

use super::rows::Rows;
use super::totalistic::Totalistic;
use super::window::{Slab, step_between};
use crate::pattern::rule::{BinaryRule, Exception, LETTERS};

/// With more letters than this, the table is quicker.
const MAX_EXCEPTIONS: usize = 3;

#[derive(Clone)]
pub(super) struct Letters {
    counts: Totalistic,
    exceptions: Vec<Exception>,
}

impl Letters {
    pub(super) fn new(rule: &BinaryRule) -> Option<Self> {
        let (counts, exceptions) = rule.nearest_counts()?;
        let is_near = exceptions.len() <= MAX_EXCEPTIONS;
        is_near.then(|| Self { counts: Totalistic::new(counts), exceptions })
    }

    /// The next states of the middle four of six rows. It is too long to copy into every caller.
    #[inline(never)]
    pub(super) fn next_slab<S: Simd, V: Rows<S>>(&self, rows: &[V; 6]) -> Slab<V> {
        rows[0].token().vectorize(
            #[inline(always)]
            || {
                let [above, slab @ .., below] = *rows;
                let mut next = step_between(above, slab, below, &self.counts);
                for exception in &self.exceptions {
                    macro_rules! match_letter {
                        ($($letter:literal)*) => {
                            match exception.letter {
                                $($letter => flip::<S, V, $letter>(&mut next, rows, exception),)*
                                _ => unreachable!("there are 31 letters"),
                            }
                        };
                    }
                    match_letter!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30);
                }
                next
            },
        )
    }
}

/// Flips the cells of a slab to which an exception applies.
#[inline(always)]
fn flip<S: Simd, V: Rows<S>, const LETTER: usize>(
    next: &mut Slab<V>,
    rows: &[V; 6],
    exception: &Exception,
) {
    let if_inverted = u32::from(exception.is_of_dead_cells).wrapping_neg();
    let if_birth = u32::from(!exception.is_survival).wrapping_neg();
    for (y, next) in next.iter_mut().enumerate() {
        let block = [rows[y] ^ if_inverted, rows[y + 1] ^ if_inverted, rows[y + 2] ^ if_inverted];
        let [a, b, c, d, e, f, g, h] = const { LETTERS[LETTER] };
        let turned = lie_as(block, a) | lie_as(block, b) | lie_as(block, c) | lie_as(block, d);
        let mirrored = lie_as(block, e) | lie_as(block, f) | lie_as(block, g) | lie_as(block, h);
        *next ^= (turned | mirrored) & (rows[y + 1] ^ if_birth);
    }
}

/// The cells of the middle row whose live neighbours are just these. They are a constant, so the
/// flips are compiled away, and what two arrangements share is worked out once.
#[inline(always)]
fn lie_as<S: Simd, V: Rows<S>>([above, row, below]: [V; 3], neighbours: u16) -> V {
    let flips = |bit: u32| u32::from(neighbours >> bit & 1).wrapping_sub(1);
    let upright = (above ^ flips(7)) & (below ^ flips(1));
    let level = (row << 1 ^ flips(5)) & (row >> 1 ^ flips(3));
    let falling = (above << 1 ^ flips(8)) & (below >> 1 ^ flips(0));
    let rising = (above >> 1 ^ flips(6)) & (below << 1 ^ flips(2));
    (upright & level) & (falling & rising)
}
