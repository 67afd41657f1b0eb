//! How a step of any length is divided between the two halves of the recursion.

use super::id::Span;
use crate::geometry::Count;

/// The length of a step, and the parity that it starts from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Step {
    pub(super) generations: Count,
    pub(super) parity: usize,
}

impl Step {
    /// The lowest level of root that it needs: one whose middle quarter cannot outgrow its middle half.
    pub(super) fn least_level(&self) -> u32 {
        let bits = self.generations.0.bits() as u32;
        bits + 3 - u32::from(self.generations.0.count_ones() == 1)
    }

    /// What the nodes one level down are asked for: first nine of them, if any, and then four.
    pub(super) fn halves(&self, level: u32, span: Span) -> (Option<Span>, Span) {
        // A full result one level down is 2 to this power generations.
        let half = u64::from(level - 3);
        let length = &self.generations.0;
        match span {
            Span::Full => (Some(Span::Full), Span::Full),
            Span::Remainder if !length.bit(half) => (None, Span::Remainder),
            Span::Remainder if length.trailing_zeros() == Some(half) => (None, Span::Full),
            Span::Remainder => (Some(Span::Full), Span::Remainder),
        }
    }

    /// The generations in a base case.
    pub(super) fn base(&self, span: Span) -> usize {
        const FULL: usize = 8;
        match span {
            Span::Full => FULL,
            Span::Remainder => {
                self.generations.0.iter_u32_digits().next().unwrap_or(0) as usize % FULL
            }
        }
    }
}
