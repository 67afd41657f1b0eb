//! The circuit for any rule at all: its table, consulted for a cell of every byte at once.

use fearless_simd::prelude::*;
use fearless_simd::u32x4;

use super::circuit::Circuit;
use super::letters::Letters;
use super::rows::Rows;
use crate::pattern::rule::{BinaryRule, PLACES};

const POWERS_OF_TWO: [u32; 4] = [0x0804_0201, 0x8040_2010, 0, 0];
/// The lowest bit of every byte, and the low three.
const LOWEST: u32 = 0x0101_0101;
const LOW_THREE: u32 = 0x0707_0707;

#[derive(Clone)]
pub(super) struct Lookup {
    /// The row above and the cell's own pick one of 64 bytes, and the row below a bit of it.
    table: [u32; 16],
    /// A quicker way, if the rule has one.
    letters: Option<Letters>,
}

impl Lookup {
    pub(super) fn new(rule: &BinaryRule) -> Self {
        let mut table = [0; 16];
        for index in 0..512 {
            let live = PLACES.iter().enumerate().filter(|(place, _)| index >> place & 1 == 1);
            let lives = rule.lives(live.map(|(_, (_, bit))| bit).sum());
            let byte = index % 64;
            let bit = index / 64;
            table[byte / 4] |= u32::from(lives) << (8 * (byte % 4) + bit);
        }
        Self { table, letters: Letters::new(rule) }
    }

    pub(super) fn has_letters(&self) -> bool {
        self.letters.is_some()
    }

    #[inline(always)]
    fn next<S: Simd, V: Rows<S>>(&self, rows: [V; 3]) -> V {
        #[cfg(target_arch = "x86_64")]
        if rows[0].token().level().as_sse4_2().is_none() {
            return self.next_without_shuffles(rows);
        }
        match self.next_by_whole_table(rows) {
            Some(next) => next,
            None => self.next_by_quarters(rows),
        }
    }

    /// SSE2 has to imitate shuffles, in far too many instructions to copy into every caller.
    #[cfg(target_arch = "x86_64")]
    #[inline(never)]
    fn next_without_shuffles<S: Simd, V: Rows<S>>(&self, rows: [V; 3]) -> V {
        self.next_by_quarters(rows)
    }

    /// `None` unless the CPU can shuffle all 64 bytes at once.
    #[inline(always)]
    fn next_by_whole_table<S: Simd, V: Rows<S>>(&self, [above, row, below]: [V; 3]) -> Option<V> {
        // Takes the bits of the last input where the first has ones, and of the second elsewhere.
        const MERGE: i32 = 0b1010_1100;
        let [low_three, lowest] = [LOW_THREE, LOWEST].map(|mask| V::splat(row.token(), mask));
        let mut next = V::splat(row.token(), 0);
        for column in (0..8).rev() {
            let (high, low) = (moved(row, column, 4), moved(above, column, 1));
            let entry = low_three.ternary::<MERGE>(high, low)?;
            let lives = entry.look_up(moved(below, column, 1), &self.table)?;
            next = lowest.ternary::<MERGE>(next << 1, lives)?;
        }
        Some(next)
    }

    #[inline(always)]
    fn next_by_quarters<S: Simd, V: Rows<S>>(&self, [above, row, below]: [V; 3]) -> V {
        let mut next = V::splat(row.token(), 0);
        for column in 0..8 {
            let entries = V::from_bytes(self.entries(above, row, column));
            let bits = shuffle(&POWERS_OF_TWO, moved(below, column, 1) & LOW_THREE);
            let dies = (entries & V::from_bytes(bits)).to_bytes().simd_eq(0);
            let with_cell = next | (LOWEST << column);
            next = V::from_bytes(dies.select(next.to_bytes(), with_cell.to_bytes()));
        }
        next
    }

    /// The byte of the table for column `column` of each byte. A shuffle reaches only 16 bytes, so
    /// the cell and its east neighbour pick which.
    #[inline(always)]
    fn entries<S: Simd, V: Rows<S>>(&self, above: V, middle: V, column: u32) -> V::ByteVector {
        let entry =
            (moved(above, column, 1) & LOW_THREE) | (moved(middle, column, 4) & 0x0808_0808);
        let centre = moved(middle, column, 7).to_bytes().simd_ge(0x80);
        let east = moved(middle, column, 6).to_bytes().simd_ge(0x80);
        let quarters = self.table.as_chunks().0;
        east.select(
            centre.select(shuffle(&quarters[3], entry), shuffle(&quarters[2], entry)),
            centre.select(shuffle(&quarters[1], entry), shuffle(&quarters[0], entry)),
        )
    }
}

/// The rows shifted so that bit `from` of each byte lands on bit `to`.
#[inline(always)]
fn moved<S: Simd, V: Rows<S>>(rows: V, from: u32, to: u32) -> V {
    if from < to { rows << (to - from) } else { rows >> (from - to) }
}

/// For each byte of `entries`, that byte of the table.
#[inline(always)]
fn shuffle<S: Simd, V: Rows<S>>(table: &[u32; 4], entries: V) -> V::ByteVector {
    let table = V::block_splat(u32x4::from_slice(entries.token(), table));
    table.to_bytes().swizzle_dyn_within_blocks(entries.to_bytes())
}

impl Circuit for Lookup {
    const IS_SMALL: bool = false;

    type Row<V: Copy> = V;

    #[inline(always)]
    fn prepare<S: Simd, V: Rows<S>>(cells: V) -> V {
        cells
    }

    #[inline(always)]
    fn lanes_before<S: Simd, V: Rows<S>>(row: V, earlier: V) -> V {
        row.lanes_before(earlier)
    }

    #[inline(always)]
    fn lanes_after<S: Simd, V: Rows<S>>(row: V, later: V) -> V {
        row.lanes_after(later)
    }

    #[inline(always)]
    fn next_two<S: Simd, V: Rows<S>>(&self, [above, upper, lower, below]: [V; 4]) -> [V; 2] {
        [self.next([above, upper, lower]), self.next([upper, lower, below])]
    }

    #[inline(always)]
    fn next_slab<S: Simd, V: Rows<S>>(&self, rows: [V; 6]) -> Option<[V; 4]> {
        // AVX-512 consults the whole table at once, so it has less to gain.
        if const { S::u32s::LEN >= 16 } {
            return None;
        }
        Some(self.letters.as_ref()?.next_slab(&rows))
    }
}
