//! A shortcut through the commonest part of an RLE body: `b` and `o` with one-digit counts.
//!
//! It takes a block of text at a time, in vectors, and packs the cells straight into words.
//! Anything else is left to the grammar in `body`.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64, u64x8};

use crate::cells::{CellSetBuilder, LiveSet};
use crate::format::limits;
use crate::format::sink::Sink;
use crate::geometry::Point;

const BLOCK: usize = 64;
/// The bytes in a lane. They stand for at most 37 cells, which fit a word.
const GROUP: usize = 8;

/// A sink that may have a shortcut.
pub(in crate::format) trait Skim: Sink {
    /// Takes as much of an RLE body as it can without the grammar, and returns the rest.
    fn skim<'a>(&mut self, body: &'a [u8], _cursor: &mut Point) -> &'a [u8] {
        body
    }
}

impl Skim for LiveSet {}

impl Skim for CellSetBuilder {
    fn skim<'a>(&mut self, body: &'a [u8], cursor: &mut Point) -> &'a [u8] {
        // The shortcut does not watch the limit, and no file is long enough to get there from here.
        let is_worth_it = cursor.x < limits::RLE_SIDE / 2 && starts_plainly(body);
        if is_worth_it {
            dispatch!(Level::new(), simd => skim(simd, body, cursor, self))
        } else {
            body
        }
    }
}

/// Whether at least one token can be taken.
fn starts_plainly(body: &[u8]) -> bool {
    matches!(body, [b'b' | b'o' | b'\n', ..] | [b'1'..=b'9', b'b' | b'o', ..])
}

/// Adds the cells of the whole tokens that it understands, and returns the rest of `body`.
#[inline(always)]
fn skim<'a, S: Simd>(
    simd: S,
    mut body: &'a [u8],
    cursor: &mut Point,
    builder: &mut CellSetBuilder,
) -> &'a [u8] {
    while let Some(text) = body.first_chunk() {
        let block = Block::read(simd, text);
        // One word of the row is carried along, and each group fills it or spills into the next.
        let mut words = [0; GROUP + 1];
        let mut word = 0;
        let mut filled = cursor.x as u64 % 64;
        for (cells, length) in block.cells.into_iter().zip(block.lengths) {
            let index = filled as usize / 64 % GROUP;
            let shift = filled % 64;
            word |= cells << shift;
            words[index] = word;
            let spills = shift + length >= 64;
            word = std::hint::select_unpredictable(spills, cells >> 1 >> (63 - shift), word);
            filled += length;
        }
        let last = filled as usize / 64;
        words[last] = word;
        for (&word, index) in words[..=last].iter().zip(0..) {
            builder.add_word(Point::new((cursor.x & !63) + 64 * index, cursor.y), word);
        }
        cursor.x = (cursor.x & !63) + filled as i64;
        body = &body[block.taken..];
        if block.taken < BLOCK - 1 {
            break;
        }
    }
    body
}

/// What the whole, plain tokens at the start of a block of text come to.
struct Block {
    /// Their bytes.
    taken: usize,
    /// For each group of bytes, the cells of the tags in it, and how many those are.
    cells: [u64; GROUP],
    lengths: [u64; GROUP],
}

impl Block {
    #[inline(always)]
    fn read<S: Simd>(simd: S, text: &[u8; BLOCK]) -> Self {
        let bytes = u8x64::from_slice(simd, text);
        let zeros = u8x64::splat(simd, 0);
        let is_live = bytes.simd_eq(b'o');
        let is_tag = is_live | bytes.simd_eq(b'b');
        let is_digit = (bytes - b'1').simd_lt(9);

        let tags = is_tag.to_bitmask();
        let counts = is_digit.to_bitmask() & tags >> 1;
        let taken = (tags | counts | bytes.simd_eq(b'\n').to_bitmask()).trailing_ones() as usize;
        let is_taken = u8x64::from_fn(simd, |place| place as u8).simd_lt(taken as u8);

        // A tag stands for one cell, or for as many as the digit before it says.
        let extra = zeros.slide::<63>(is_digit.select(bytes - b'1', zeros));
        let lengths = (is_tag & is_taken).select(extra + 1, zeros);
        let [mut lengths, mut live]: [u64x8<S>; 2] =
            [lengths.bitcast(), is_live.select(lengths, zeros).bitcast()];

        let mut cells = u64x8::splat(simd, 0);
        let mut total = u64x8::splat(simd, 0);
        for _ in 0..GROUP {
            let first = u64x8::splat(simd, 1) << total;
            cells |= (first << (live & 0xff)) - first;
            total += lengths & 0xff;
            lengths >>= 8;
            live >>= 8;
        }
        Self { taken, cells: cells.into(), lengths: total.into() }
    }
}
