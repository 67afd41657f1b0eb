//! HashLife's base case for states.
//!
//! The tree holds [blocks](crate::cells::blocks), so a leaf is 4x4 cells. Time is stretched to match:
//! a generation counts as four. Nothing else in HashLife needs to know.

use super::leaf::Leaf;
use crate::engine::context::Context;
use crate::engine::states::{StateKernel, Window};

/// The middle of a square of four leaves, up to two generations later.
pub(super) fn advance(
    leaves: &[Leaf; 4],
    generations: usize,
    (kernel, window): (&StateKernel, &mut Window),
    context: &Context,
) -> Leaf {
    let square = kernel.advance_square(
        square_of(leaves),
        generations,
        window,
        &context.kernel,
        &context.interrupt,
    );
    let margin = 2 - generations;
    let mut leaf = Leaf::default();
    for (y, row) in square[margin..margin + 4].iter().enumerate() {
        let states = (row >> (8 * margin)) as u32;
        leaf[0] |= packed(states) << (16 * y);
        leaf[1] |= packed(states >> 4) << (16 * y);
    }
    leaf
}

/// A leaf's first word has the low halves of its 16 states, and its second the high halves.
fn square_of(leaves: &[Leaf; 4]) -> [u64; 8] {
    let mut square = [0; 8];
    for (y, row) in square.iter_mut().enumerate() {
        let halves = |word: usize| {
            let of = |leaf: &Leaf| leaf[word] >> (16 * (y % 4)) & 0xffff;
            spread(of(&leaves[y / 4 * 2]) | of(&leaves[y / 4 * 2 + 1]) << 32)
        };
        *row = halves(0) | halves(1) << 4;
    }
    square
}

/// Gives a byte to each four of the low 16 bits of each half of a word.
fn spread(bits: u64) -> u64 {
    let pairs = (bits | bits << 8) & 0x00ff_00ff_00ff_00ff;
    (pairs | pairs << 4) & 0x0f0f_0f0f_0f0f_0f0f
}

/// The low four bits of each byte, side by side.
fn packed(bytes: u32) -> u64 {
    let halves = bytes & 0x0f0f_0f0f;
    let pairs = (halves | halves >> 4) & 0x00ff_00ff;
    u64::from((pairs | pairs >> 8) & 0xffff)
}
