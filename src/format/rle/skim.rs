//! A shortcut through the commonest part of an RLE body: `b` and `o` with one-digit counts.
//!
//! It packs cells straight into words, with no branch that depends on them. Anything else is left
//! to the grammar in `body`.

use crate::cells::{CellSetBuilder, LiveSet};
use crate::format::limits;
use crate::format::sink::Sink;
use crate::geometry::Point;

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
        if cursor.x < limits::RLE_SIDE / 2 { skim(body, cursor, self) } else { body }
    }
}

#[derive(Clone, Copy)]
struct Class {
    /// All ones for a tag, which spends the pending count.
    spends: u8,
    /// The count that is pending afterwards.
    pending: u8,
    /// Which of the flags below stop the shortcut if the byte before had them.
    stops_after: u8,
    flags: u8,
    /// All ones for a live tag.
    live: u32,
}

const ANY: u8 = 1;
const DIGIT: u8 = 2;

const CLASSES: [Class; 256] = {
    let mut classes = [Class { spends: 0, pending: 1, stops_after: ANY, flags: ANY, live: 0 }; 256];
    classes[b'b' as usize] = Class { spends: !0, stops_after: 0, ..classes[0] };
    classes[b'o' as usize] = Class { live: !0, ..classes[b'b' as usize] };
    classes[b'\n' as usize] = Class { stops_after: DIGIT, ..classes[0] };
    let mut digit = 1;
    while digit <= 9 {
        let class = Class { pending: digit, stops_after: DIGIT, flags: ANY | DIGIT, ..classes[0] };
        classes[(b'0' + digit) as usize] = class;
        digit += 1;
    }
    classes
};

/// Adds the cells of the whole tokens that it understands, and returns the rest of `body`.
fn skim<'a>(body: &'a [u8], cursor: &mut Point, builder: &mut CellSetBuilder) -> &'a [u8] {
    let mut word_start = Point::new(cursor.x & !63, cursor.y);
    let (mut word, mut filled) = (0u64, (cursor.x & 63) as u32);
    let (mut pending, mut flags) = (1, ANY);
    let mut taken = 0;
    while let Some(&byte) = body.get(taken) {
        let class = &CLASSES[usize::from(byte)];
        if class.stops_after & flags != 0 {
            break;
        }
        let length = u32::from(pending & class.spends);
        let cells = u64::from(((1 << length) - 1) & class.live);
        word |= cells << filled;
        filled += length;
        if filled >= 64 {
            builder.add_bits(word_start, word);
            word_start.x += 64;
            filled -= 64;
            word = cells >> (length - filled);
        }
        (pending, flags) = (class.pending, class.flags);
        taken += 1;
    }
    builder.add_bits(word_start, word);
    cursor.x = word_start.x + i64::from(filled);
    &body[taken - usize::from(flags & DIGIT != 0)..]
}
