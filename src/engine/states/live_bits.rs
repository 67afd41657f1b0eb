//! Generations, History and Super on the two-state kernel.
//!
//! The live cells of 32x32 bytes are packed into bits and stepped under the base rule. Each cell's
//! next state then follows from its own state and its bit, 32 cells at a time.

use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{mask8x32, u8x32};

use super::window::Window;
use crate::engine::kernel::{Kernel, Rows, Square, VectorJob};
use crate::pattern::rule::Marked;

/// The side of the part of a square that one generation leaves unspoilt.
const INNER: usize = 30;

pub(in crate::engine) enum Decision {
    Decay {
        last_state: u8,
    },
    /// `next` is what each state below the boundary state becomes if it dies, and if it lives. Its
    /// entries are given twice over, once for each half of a vector.
    Marks {
        rule: Arc<Marked>,
        next: [[u8; 32]; 2],
    },
}

impl Decision {
    pub(super) fn marks(rule: Arc<Marked>) -> Self {
        let table = |lives| {
            std::array::from_fn(|state| Marked::next_in_super(state as u8 % 16, 1 << 1, lives))
        };
        Self::Marks { rule, next: [table(false), table(true)] }
    }

    #[inline(always)]
    fn are_live<S: Simd>(&self, states: u8x32<S>) -> mask8x32<S> {
        match self {
            Self::Decay { .. } => states.simd_eq(1),
            Self::Marks { .. } => (states & 1).simd_eq(1),
        }
    }

    #[inline(always)]
    fn next<S: Simd>(&self, simd: S, states: u8x32<S>, lives: mask8x32<S>) -> u8x32<S> {
        match self {
            Self::Decay { last_state } => {
                let ends = states.simd_eq(0) | states.simd_eq(*last_state);
                let decayed = ends.select(u8x32::splat(simd, 0), states + 1);
                (lives & states.simd_le(1)).select(u8x32::splat(simd, 1), decayed)
            }
            Self::Marks { next: [if_dead, if_live], .. } => lives.select(
                u8x32::from_slice(simd, if_live).swizzle_dyn_within_blocks(states),
                u8x32::from_slice(simd, if_dead).swizzle_dyn_within_blocks(states),
            ),
        }
    }
}

pub(super) fn step(window: &mut Window, decision: &Decision, kernel: &Kernel) {
    kernel.run_vectors(Step { window, decision, kernel });
}

struct Step<'a> {
    window: &'a mut Window,
    decision: &'a Decision,
    kernel: &'a Kernel,
}

impl VectorJob for Step<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd, V: Rows<S>>(mut self, simd: S) {
        for top in (0..self.window.height).step_by(INNER) {
            // From left to right, since each square writes past its right side.
            for left in (0..self.window.width).step_by(INNER) {
                self.step_square(simd, [left, top]);
            }
        }
    }
}

impl Step<'_> {
    #[inline(always)]
    fn step_square<S: Simd>(&mut self, simd: S, [left, top]: [usize; 2]) {
        let Self { window, decision, kernel } = self;
        let stride = window.stride;
        let start = top * stride + left;
        let rows = INNER.min(window.height - top);
        let mut square = Square::default();
        let mut highest = u8x32::splat(simd, 0);
        for (y, bits) in square[..rows + 2].iter_mut().enumerate() {
            let states = u8x32::from_slice(simd, &window.now[start + y * stride..][..32]);
            *bits = decision.are_live(states).to_bitmask() as u32;
            highest = highest.max(states);
        }
        // From the boundary state up, the states of a cell's neighbours matter too.
        if let Decision::Marks { rule, .. } = decision
            && highest.simd_ge(Marked::BOUNDARY).any_true()
        {
            return step_marked_cells(window, rule, [left, top], rows);
        }
        let mut later = [Square::default()];
        kernel.successors(&square, 0, &mut later);
        for (y, bits) in later[0][1..=rows].iter().enumerate() {
            let at = start + y * stride;
            let states = u8x32::from_slice(simd, &window.now[at + stride + 1..][..32]);
            let lives = mask8x32::from_bitmask(simd, (bits >> 1).into());
            decision.next(simd, states, lives).store_slice(&mut window.next[at..][..32]);
        }
    }
}

#[inline(never)]
fn step_marked_cells(window: &mut Window, rule: &Marked, corner: [usize; 2], rows: usize) {
    let columns = INNER.min(window.width - corner[0]);
    window.step_cells(corner, [columns, rows], |block| rule.next(block));
}
