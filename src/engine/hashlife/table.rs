//! A hash-consing table that threads share without locks.
//!
//! Records lie in an arena in order of creation, so those made together share cache lines. An
//! open-addressed index of 32-bit slots finds them; the bits that an id does not need hold part of
//! the hash, so a mismatch seldom touches the arena. The table never grows while it is shared: it
//! reports that it is full, and the step is taken up again after making room.

use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64};

use super::pages::{Pages, prefetch};

/// Ids are handed to threads this many at a time.
const BATCH: u32 = 64;
/// The top bit of an id is left free for its user.
const MOST_RECORDS: usize = 1 << 30;
const SLOTS_PER_RECORD: usize = 2;

/// The first `KEY` words of a record identify it. Id 0 is the key of all zeros, never indexed.
pub(super) struct Table<const KEY: usize, const WORDS: usize> {
    records: Pages<[AtomicU64; WORDS]>,
    index: Pages<AtomicU32>,
    id_mask: u32,
    limit: u32,
    handed_out: Padded,
}

/// Keeps a counter that threads write off the cache line of the fields that they only read.
#[repr(align(128))]
struct Padded(AtomicU32);

/// One thread's right to add records.
#[derive(Default)]
pub(super) struct Claim {
    ids: Range<u32>,
    /// Whether other threads are adding records too.
    pub(super) contended: bool,
}

impl<const KEY: usize, const WORDS: usize> Table<KEY, WORDS> {
    pub(super) const BYTES_PER_RECORD: u64 = (8 * WORDS + 4 * SLOTS_PER_RECORD) as u64;

    pub(super) fn new(limit: usize) -> Option<Self> {
        let (records, index) = (Pages::new(limit)?, Pages::new(1)?);
        let mut table = Self { records, index, id_mask: 0, limit: 0, handed_out: Padded(1.into()) };
        table.reindex(limit)?;
        Some(table)
    }

    /// One more than the highest id in use.
    pub(super) fn len(&self) -> usize {
        self.handed_out.0.load(Relaxed) as usize
    }

    pub(super) fn limit(&self) -> usize {
        self.limit as usize
    }

    #[inline(always)]
    pub(super) fn record(&self, id: u32) -> &[AtomicU64; WORDS] {
        &self.records[id as usize]
    }

    #[inline(always)]
    pub(super) fn key(&self, id: u32) -> [u64; KEY] {
        let record = self.record(id);
        std::array::from_fn(|word| record[word].load(Relaxed))
    }

    #[inline(always)]
    pub(super) fn hash(key: &[u64; KEY]) -> u64 {
        const ODD: [u64; 2] = [0x9e37_79b9_7f4a_7c15, 0xd1b5_4a32_d192_ed03];
        let fold = |a: u64, b: u64| {
            let product = u128::from(a) * u128::from(b);
            (product >> 64) as u64 ^ product as u64
        };
        key.chunks_exact(2)
            .fold(0, |hash, two| fold(two[0] ^ ODD[0] ^ hash, two[1] ^ ODD[1]))
            .wrapping_mul(ODD[0])
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        (((hash >> 32) * self.index.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    pub(super) fn prefetch_slot(&self, hash: u64) {
        prefetch(&self.index, self.home(hash));
    }

    /// Prefetches the record in a key's first slot, which is most often the one wanted.
    #[inline(always)]
    pub(super) fn prefetch_candidate(&self, hash: u64) {
        let slot = self.index[self.home(hash)].load(Relaxed);
        let likely = (slot ^ hash as u32) & !self.id_mask == 0;
        self.prefetch_record(if likely { slot & self.id_mask } else { 0 });
    }

    #[inline(always)]
    pub(super) fn prefetch_record(&self, id: u32) {
        prefetch(&self.records, id as usize);
    }

    /// The id of `key`, which is added if it is new. `None` if there is no room for it.
    #[inline(always)]
    pub(super) fn intern(&self, key: [u64; KEY], hash: u64, claim: &mut Claim) -> Option<u32> {
        if key.iter().fold(0, |any, word| any | word) == 0 {
            return Some(0);
        }
        let tag = hash as u32 & !self.id_mask;
        let mut at = self.home(hash);
        loop {
            let slot = self.index[at].load(Acquire);
            if slot == 0 {
                if claim.ids.is_empty() {
                    claim.ids = self.hand_out()?;
                }
                let id = claim.ids.start;
                self.write(id, key);
                if !claim.contended {
                    self.index[at].store(tag | id, Release);
                } else if self.index[at].compare_exchange(0, tag | id, Release, Relaxed).is_err() {
                    self.write(id, [0; KEY]);
                    continue;
                }
                claim.ids.start += 1;
                return Some(id);
            }
            let differences =
                |id| self.key(id).iter().zip(key).fold(0, |any, (a, b)| any | (a ^ b));
            if slot & !self.id_mask == tag && differences(slot & self.id_mask) == 0 {
                return Some(slot & self.id_mask);
            }
            at = if at + 1 == self.index.len() { 0 } else { at + 1 };
        }
    }

    #[inline(always)]
    fn write(&self, id: u32, key: [u64; KEY]) {
        self.record(id).iter().zip(key).for_each(|(word, value)| word.store(value, Relaxed));
    }

    #[cold]
    fn hand_out(&self) -> Option<Range<u32>> {
        let end = |start: u32| (start + BATCH).min(self.limit);
        let take = |start| (start < self.limit).then(|| end(start));
        let start = self.handed_out.0.fetch_update(Relaxed, Relaxed, take).ok()?;
        Some(start..end(start))
    }

    /// Raises the limit. If the arena must move, it takes room for `ceiling` records at once
    /// (address space only), so that a large one is never copied.
    pub(super) fn grow(&mut self, limit: usize, ceiling: usize) -> Option<()> {
        const SMALL_BYTES: usize = 1 << 20;
        let limit = limit.min(MOST_RECORDS);
        if limit <= self.limit() {
            return None;
        }
        if limit > self.records.len() {
            let wanted = if limit * 8 * WORDS < SMALL_BYTES {
                limit
            } else {
                ceiling.clamp(limit, MOST_RECORDS)
            };
            let mut sizes = std::iter::successors(Some(wanted), |size| {
                Some(size / 2).filter(|&size| size >= limit)
            });
            let records: Pages<[AtomicU64; WORDS]> = sizes.find_map(Pages::new)?;
            let words =
                records.as_flattened().iter().zip(self.records[..self.len()].as_flattened());
            words.for_each(|(new, old)| new.store(old.load(Relaxed), Relaxed));
            self.records = records;
        }
        self.reindex(limit)
    }

    /// Slides the records that `rewrite` keeps down to the start, in order.
    pub(super) fn compact(&mut self, rewrite: impl Fn(u32, [u64; WORDS]) -> Option<[u64; WORDS]>) {
        let mut kept = 1;
        for id in 1..self.len() as u32 {
            let record = self.record(id);
            let words = record.each_ref().map(|word| word.load(Relaxed));
            record.iter().for_each(|word| word.store(0, Relaxed));
            if let Some(words) = rewrite(id, words) {
                self.record(kept)
                    .iter()
                    .zip(words)
                    .for_each(|(word, new)| word.store(new, Relaxed));
                kept += 1;
            }
        }
        self.handed_out = Padded(kept.into());
        self.index.iter().for_each(|slot| slot.store(0, Relaxed));
        self.fill_index();
    }

    fn reindex(&mut self, limit: usize) -> Option<()> {
        // New pages cost nothing until they are touched, and by then the old ones are gone.
        self.index = Pages::new(limit * SLOTS_PER_RECORD)?;
        self.limit = limit as u32;
        self.id_mask = self.limit.next_power_of_two() - 1;
        self.fill_index();
        Some(())
    }

    fn fill_index(&self) {
        const AHEAD: u32 = 24;
        let len = self.len() as u32;
        for id in 1..len {
            self.prefetch_slot(Self::hash(&self.key((id + AHEAD).min(len - 1))));
            let key = self.key(id);
            // An id that was handed out but never used leaves a hole.
            if key != [0; KEY] {
                let hash = Self::hash(&key);
                let mut at = self.home(hash);
                while self.index[at].load(Relaxed) != 0 {
                    at = if at + 1 == self.index.len() { 0 } else { at + 1 };
                }
                self.index[at].store(hash as u32 & !self.id_mask | id, Relaxed);
            }
        }
    }
}
