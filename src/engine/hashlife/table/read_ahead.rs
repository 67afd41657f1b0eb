//! Guessing the next lookups of a pattern that has too few at a time for their misses to overlap.
//!
//! When such a pattern comes back to an old square, it mostly goes on to those that were made just
//! after it, and their records lie next in the arena. So those records are prefetched at once, and
//! their slots a batch later, when their keys have arrived. A wrong guess costs only time.

use std::ops::Range;

use super::index::Index;
use crate::engine::hashlife::pages::Record;
use crate::engine::prefetch::{Cache, prefetch_all};

/// Records that are read after one that was found.
const AHEAD: usize = 24;
/// Records are remembered as having been used in blocks of this many.
const BLOCK: u32 = 8;
const BLOCKS_REMEMBERED: usize = 4096;
/// Small batches in a row before it starts. What a large one makes is not in the order of its use.
const MIN_RUN: u32 = 64;

pub(super) struct ReadAhead {
    small_batches: u32,
    recent_blocks: Box<[u32; BLOCKS_REMEMBERED]>,
    /// Records that are on their way, and whose slots are yet to be prefetched.
    prefetched: Vec<Range<usize>>,
}

impl Default for ReadAhead {
    fn default() -> Self {
        let recent_blocks = Box::new([0; BLOCKS_REMEMBERED]);
        Self { small_batches: 0, recent_blocks, prefetched: Vec::new() }
    }
}

impl ReadAhead {
    #[inline(always)]
    pub(super) fn count_batch(&mut self, is_small: bool) {
        self.small_batches = if is_small { self.small_batches.saturating_add(1) } else { 0 };
    }

    #[inline(always)]
    pub(super) fn is_on(&self) -> bool {
        self.small_batches >= MIN_RUN
    }

    /// Prefetches the records after those that a batch found, unless they have lately been in use.
    #[inline(never)]
    pub(super) fn prefetch_next_records<T>(
        &mut self,
        records: &[T],
        found: impl Iterator<Item = u32>,
    ) {
        for number in found {
            let block = number / BLOCK;
            let recent = &mut self.recent_blocks[block as usize % BLOCKS_REMEMBERED];
            let next = number as usize + 1..number as usize + 1 + AHEAD;
            if std::mem::replace(recent, block) != block && next.end <= records.len() {
                prefetch_all(&records[next.clone()], Cache::First);
                self.prefetched.push(next);
            }
        }
    }

    /// Prefetches the index slots of the records prefetched last.
    #[inline(never)]
    pub(super) fn prefetch_slots<const KEY: usize, const MEMOS: usize>(
        &mut self,
        records: &[Record<KEY, MEMOS>],
        index: Index,
    ) {
        for numbers in self.prefetched.drain(..) {
            for record in &records[numbers] {
                // Another thread may be writing this key, which only makes the guess wrong.
                index.prefetch(index.home(&record.key()), Cache::First);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{AHEAD, ReadAhead};

    #[test]
    fn a_block_is_followed_once_and_never_past_the_last_record() {
        let mut read_ahead = ReadAhead::default();
        let records = [0u64; 100 + AHEAD];
        read_ahead.prefetch_next_records(&records, [0, 40, 41, 99, 104, 40].into_iter());
        assert_eq!(read_ahead.prefetched, [41..41 + AHEAD, 100..100 + AHEAD]);
    }
}
