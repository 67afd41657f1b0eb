//! A hash-consing table that threads share without locks.
//!
//! Records lie in an arena in order of creation, so those made together share cache lines. An
//! open-addressed `index` finds them. The table never grows while it is shared: it reports that it is
//! full, and the step is taken up again after making room.
//!
//! # Memory orderings
//!
//! A thread writes a key into a record that only it was handed, and then publishes the record's
//! number in a slot with `Release`. Slots are read with `Acquire`. A number reaches another thread
//! only that way, or through a memo or a lock, which order it likewise. So whoever has a number can
//! read its key with `Relaxed`; and a published key never changes while the table is shared.
//!
//! Slots only ever go from empty to full, by compare-and-swap. Two threads that add the same key
//! probe the same slots, so they contend for the same empty one, and the loser finds the key there.

mod batch;
mod double;
mod index;
mod rebuild;
mod room;

use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicUsize};

use hashbrown::DefaultHashBuilder;

use super::pages::{Pages, Record};
use batch::{Probe, Wanted};
use index::{EMPTY_SLOT, Home, Index};
pub(super) use room::reserve;

/// A thread is handed one in so many of a table's record numbers at a time, within these bounds. Its
/// records are then far from another's, which that one's core would otherwise prefetch.
const HANDED_ONE_IN: u32 = 256;
const MIN_HANDED: u32 = 64;
const MAX_HANDED: u32 = 1024;
/// The top two bits of a number are left free for its user.
pub(super) const MAX_RECORDS: usize = 1 << if usize::BITS > 32 { 30 } else { 25 };
const SLOTS_PER_RECORD: usize = 2;

/// Record 0 has the key of all zeros, and is never indexed.
pub(super) struct Table<const KEY: usize, const MEMOS: usize> {
    records: Pages<Record<KEY, MEMOS>>,
    slots: Pages<AtomicU32>,
    limit: u32,
    /// The limit will never pass this.
    ceiling: usize,
    /// Random, so that no file can be made whose squares all probe the same slots.
    seeds: [u64; 2],
    handed_out: Padded,
    /// The records up to which pages have been touched ahead of need.
    touched: AtomicUsize,
}

/// Keeps a counter that threads write off the cache line of the fields that they only read.
#[repr(align(128))]
struct Padded(AtomicU32);

/// One thread's right to add records.
#[derive(Default)]
pub(super) struct Claim<const KEY: usize> {
    supply: Supply,
    keys: Vec<Wanted<KEY>>,
    probes: Vec<Probe>,
}

/// The record numbers that a thread has been handed and has yet to use.
#[derive(Default)]
struct Supply {
    numbers: Range<u32>,
    is_shared: bool,
    has_run_out: bool,
}

impl<const KEY: usize> Claim<KEY> {
    /// Starts an attempt, in which other threads may be adding records too.
    pub(super) fn renew(&mut self, is_shared: bool) {
        self.supply.is_shared = is_shared;
        self.supply.has_run_out = false;
    }

    /// Whether a key has found no room since then.
    pub(super) fn has_run_out(&self) -> bool {
        self.supply.has_run_out
    }
}

impl<const KEY: usize, const MEMOS: usize> Table<KEY, MEMOS> {
    const RECORD_BYTES: usize = size_of::<Record<KEY, MEMOS>>();
    pub(super) const BYTES_PER_RECORD: u64 =
        (Self::RECORD_BYTES + SLOTS_PER_RECORD * size_of::<AtomicU32>()) as u64;

    /// It will never take more than `budget` bytes.
    pub(super) fn new(limit: usize, budget: u64) -> Option<Self> {
        let ceiling = (budget / Self::BYTES_PER_RECORD).min(MAX_RECORDS as u64) as usize;
        let mut table = Self {
            records: reserve(limit, ceiling)?,
            slots: reserve(limit * SLOTS_PER_RECORD, ceiling * SLOTS_PER_RECORD)?,
            limit: limit as u32,
            ceiling,
            seeds: [0, 1].map(|which| DefaultHashBuilder::default().hash_one(which)),
            handed_out: Padded(1.into()),
            touched: 0.into(),
        };
        table.rebuild_index(None);
        Some(table)
    }

    /// Over the slots that are in use.
    #[inline(always)]
    fn index(&self) -> Index<'_> {
        let groups = self.slots[..self.limit() * SLOTS_PER_RECORD].as_chunks().0;
        Index { groups, least_tag: self.limit.next_power_of_two(), seeds: self.seeds }
    }

    /// One more than the highest number in use.
    pub(super) fn len(&self) -> usize {
        self.handed_out.0.load(Relaxed) as usize
    }

    pub(super) fn limit(&self) -> usize {
        self.limit as usize
    }

    pub(super) fn ceiling(&self) -> usize {
        self.ceiling
    }

    #[inline(always)]
    pub(super) fn records(&self) -> &[Record<KEY, MEMOS>] {
        &self.records
    }

    #[inline(always)]
    pub(super) fn key(&self, number: u32) -> [u64; KEY] {
        self.records[number as usize].key()
    }

    /// The number of `key`, which is added if it is new. `None` if there is no room for it.
    #[inline(always)]
    pub(super) fn intern(&self, key: [u64; KEY], claim: &mut Claim<KEY>) -> Option<u32> {
        if is_zero(key) {
            return Some(0);
        }
        let index = self.index();
        self.find_or_add(index, index.home(&key), key, &mut claim.supply)
    }

    #[inline(always)]
    fn find_or_add(
        &self,
        index: Index,
        home: Home,
        key: [u64; KEY],
        supply: &mut Supply,
    ) -> Option<u32> {
        let matches = |&number: &u32| self.records[number as usize].holds(key);
        let mut at = home.first_slot();
        loop {
            let slot = index.slot(at);
            if slot != EMPTY_SLOT {
                if let Some(number) = index.candidate(slot, home).filter(matches) {
                    return Some(number);
                }
                at = index.after(at);
                continue;
            }
            if supply.numbers.is_empty() {
                self.hand_out(supply)?;
            }
            let number = supply.numbers.start;
            self.write(number, key);
            if index.publish(at, home, number, supply.is_shared) {
                supply.numbers.start += 1;
                return Some(number);
            }
            // Another thread took the slot. An unused record must be left as zeros.
            self.write(number, [0; KEY]);
        }
    }

    #[inline(always)]
    fn write(&self, number: u32, key: [u64; KEY]) {
        let words = self.records[number as usize].key.iter().zip(key);
        words.for_each(|(word, value)| word.store(value, Relaxed));
    }

    #[cold]
    fn hand_out(&self, supply: &mut Supply) -> Option<()> {
        let count = (self.limit / HANDED_ONE_IN).clamp(MIN_HANDED, MAX_HANDED);
        let end = |start: u32| (start + count).min(self.limit);
        let take = |start| (start < self.limit).then(|| end(start));
        let start = self.handed_out.0.fetch_update(Relaxed, Relaxed, take).ok();
        supply.has_run_out = start.is_none();
        start.map(|start| supply.numbers = start..end(start))
    }
}

#[inline(always)]
fn is_zero<const KEY: usize>(key: [u64; KEY]) -> bool {
    key.iter().fold(0, |any, word| any | word) == 0
}
