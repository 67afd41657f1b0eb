//! A hash-consing table that threads share without locks.
//!
//! Records lie in an arena in order of creation, so those made together share cache lines. An
//! open-addressed index finds them. The table never grows while it is shared: it reports that it is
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

use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::pages::{Pages, Record, prefetch};
use crate::cells::set_bits;

/// Record numbers are handed to threads this many at a time.
const HANDED_AT_ONCE: u32 = 64;
/// The top two bits of a number are left free for its user.
pub(super) const MOST_RECORDS: usize = 1 << if usize::BITS > 32 { 30 } else { 25 };
const SLOTS_PER_RECORD: usize = 2;
const EMPTY_SLOT: u32 = 0;
/// Keys that are looked up together. What is prefetched for them fits the first-level cache.
const OVERLAPPED: usize = 64;

/// Record 0 has the key of all zeros, and is never indexed.
pub(super) struct Table<const KEY: usize, const MEMOS: usize> {
    records: Pages<Record<KEY, MEMOS>>,
    /// A slot is a record's number, under `number_mask`. Its other bits are a tag: the same bits of
    /// the key's hash, so that a mismatch seldom touches the arena.
    index: Pages<AtomicU32>,
    number_mask: u32,
    limit: u32,
    handed_out: Padded,
}

/// Keeps a counter that threads write off the cache line of the fields that they only read.
#[repr(align(128))]
struct Padded(AtomicU32);

/// One thread's right to add records.
#[derive(Default)]
pub(super) struct Claim {
    numbers: Range<u32>,
    /// Working space: for each key of a batch, its hash and the record that is likely to hold it.
    hashes: Vec<(u64, u32)>,
    /// Whether other threads are adding records too.
    pub(super) is_shared: bool,
}

impl<const KEY: usize, const MEMOS: usize> Table<KEY, MEMOS> {
    pub(super) const BYTES_PER_RECORD: u64 =
        (size_of::<Record<KEY, MEMOS>>() + SLOTS_PER_RECORD * size_of::<AtomicU32>()) as u64;

    pub(super) fn new(limit: usize) -> Option<Self> {
        let (records, index) = (Pages::new(limit)?, Pages::new(1)?);
        let handed_out = Padded(1.into());
        let mut table = Self { records, index, number_mask: 0, limit: 0, handed_out };
        table.reindex(limit)?;
        Some(table)
    }

    /// One more than the highest number in use.
    pub(super) fn len(&self) -> usize {
        self.handed_out.0.load(Relaxed) as usize
    }

    pub(super) fn limit(&self) -> usize {
        self.limit as usize
    }

    #[inline(always)]
    pub(super) fn memos(&self, number: u32) -> &[AtomicU32; MEMOS] {
        &self.records[number as usize].memos
    }

    #[inline(always)]
    pub(super) fn key(&self, number: u32) -> [u64; KEY] {
        let record = &self.records[number as usize];
        std::array::from_fn(|word| record.key[word].load(Relaxed))
    }

    #[inline(always)]
    fn hash(key: &[u64; KEY]) -> u64 {
        const ODD: [u64; 2] = [0x9e37_79b9_7f4a_7c15, 0xd1b5_4a32_d192_ed03];
        let fold = |a: u64, b: u64| {
            let product = u128::from(a) * u128::from(b);
            (product >> 64) as u64 ^ product as u64
        };
        let mix =
            |hash: u64, two: &[u64]| fold(two[0] ^ ODD[0] ^ hash, two[two.len() - 1] ^ ODD[1]);
        key.chunks(2).fold(0, mix).wrapping_mul(ODD[0])
    }

    #[inline(always)]
    fn after(&self, slot: usize) -> usize {
        if slot + 1 == self.index.len() { 0 } else { slot + 1 }
    }

    #[inline(always)]
    fn slot_for(&self, number: u32, hash: u64) -> u32 {
        hash as u32 & !self.number_mask | number
    }

    /// The record that a full slot names, unless its tag rules it out.
    #[inline(always)]
    fn candidate(&self, slot: u32, hash: u64) -> Option<u32> {
        ((slot ^ hash as u32) & !self.number_mask == 0).then_some(slot & self.number_mask)
    }

    #[inline(always)]
    pub(super) fn prefetch_record(&self, number: u32) {
        prefetch(&self.records, number as usize);
    }

    /// The number of `key`, which is added if it is new. `None` if there is no room for it.
    #[inline(always)]
    pub(super) fn intern(&self, key: [u64; KEY], claim: &mut Claim) -> Option<u32> {
        self.intern_hashed(key, Self::hash(&key), claim)
    }

    /// Interns many keys, in stages, so that their cache misses overlap.
    #[inline(always)]
    pub(super) fn intern_all<K: Copy, T: Copy + Default>(
        &self,
        keys: &[K],
        pack: impl Fn(K) -> [u64; KEY],
        claim: &mut Claim,
        (found, wrap): (&mut Vec<T>, impl Fn(u32) -> T),
    ) -> Option<()> {
        let start = found.len();
        found.resize(start + keys.len(), T::default());
        let (index, records) = (&*self.index, &*self.records);
        let mut hashes = std::mem::take(&mut claim.hashes);
        hashes.resize(OVERLAPPED, (0, 0));
        for (keys, found) in keys.chunks(OVERLAPPED).zip(found[start..].chunks_mut(OVERLAPPED)) {
            let hashes = &mut hashes[..keys.len()];
            for ((hash, _), &key) in hashes.iter_mut().zip(keys) {
                *hash = Self::hash(&pack(key));
                prefetch(index, home(*hash, index.len()));
            }
            // Most keys are known, and nearly all of those are in one of their first two slots.
            for (hash, likely) in hashes.iter_mut() {
                let at = home(*hash, index.len());
                let [first, second] =
                    [at, (at + 1).min(index.len() - 1)].map(|at| index[at].load(Acquire));
                let is_likely = |slot: u32| (slot ^ *hash as u32) & !self.number_mask == 0;
                let slot = select_unpredictable(is_likely(first), first, second);
                *likely = select_unpredictable(is_likely(slot), slot & self.number_mask, 0);
                prefetch(records, *likely as usize);
            }
            let mut missed = 0;
            for (place, ((&(_, likely), &key), found)) in
                hashes.iter().zip(keys).zip(&mut *found).enumerate()
            {
                missed |= u64::from(!holds(&records[likely as usize], pack(key))) << place;
                *found = wrap(likely);
            }
            for place in set_bits(missed).map(|place| place as usize) {
                found[place] =
                    wrap(self.intern_hashed(pack(keys[place]), hashes[place].0, claim)?);
            }
        }
        claim.hashes = hashes;
        Some(())
    }

    #[inline(always)]
    fn intern_hashed(&self, key: [u64; KEY], hash: u64, claim: &mut Claim) -> Option<u32> {
        if key.iter().fold(0, |any, word| any | word) == 0 {
            return Some(0);
        }
        let matches = |&number: &u32| holds(&self.records[number as usize], key);
        let mut at = home(hash, self.index.len());
        loop {
            let slot = self.index[at].load(Acquire);
            if slot != EMPTY_SLOT {
                if let Some(number) = self.candidate(slot, hash).filter(matches) {
                    return Some(number);
                }
                at = self.after(at);
                continue;
            }
            if claim.numbers.is_empty() {
                claim.numbers = self.hand_out()?;
            }
            let number = claim.numbers.start;
            self.write(number, key);
            if self.publish(at, self.slot_for(number, hash), claim.is_shared) {
                claim.numbers.start += 1;
                return Some(number);
            }
            // Another thread took the slot. An unused record must be left as zeros.
            self.write(number, [0; KEY]);
        }
    }

    #[inline(always)]
    fn publish(&self, at: usize, slot: u32, is_shared: bool) -> bool {
        if is_shared {
            return self.index[at].compare_exchange(EMPTY_SLOT, slot, Release, Relaxed).is_ok();
        }
        self.index[at].store(slot, Release);
        true
    }

    #[inline(always)]
    fn write(&self, number: u32, key: [u64; KEY]) {
        let words = self.records[number as usize].key.iter().zip(key);
        words.for_each(|(word, value)| word.store(value, Relaxed));
    }

    #[cold]
    fn hand_out(&self) -> Option<Range<u32>> {
        let end = |start: u32| (start + HANDED_AT_ONCE).min(self.limit);
        let take = |start| (start < self.limit).then(|| end(start));
        let start = self.handed_out.0.fetch_update(Relaxed, Relaxed, take).ok()?;
        Some(start..end(start))
    }

    /// Raises the limit. If the arena must move, it takes room for `ceiling` records at once where
    /// that costs only address space, so that a large one is never copied.
    pub(super) fn grow(&mut self, limit: usize, ceiling: usize) -> Option<()> {
        const SMALL_BYTES: usize = 1 << 20;
        if limit <= self.limit() {
            return None;
        }
        if limit > self.records.len() {
            let is_small = limit < SMALL_BYTES / size_of::<Record<KEY, MEMOS>>();
            let reserves = Pages::<AtomicU32>::ARE_LAZY && !is_small;
            let wanted = if reserves { ceiling.max(limit) } else { limit };
            let halved = |size: &usize| Some(size / 2).filter(|&size| size >= limit);
            let records = std::iter::successors(Some(wanted), halved).find_map(Pages::new)?;
            let old = std::mem::replace(&mut self.records, records);
            for (new, old) in self.records.iter().zip(&old[..self.len()]) {
                fill(new, read(old));
            }
        }
        self.reindex(limit)
    }

    /// Slides the records that `rewrite` keeps down to the start, in order. Every claim is void after.
    pub(super) fn compact(
        &mut self,
        mut rewrite: impl FnMut(u32, Contents<KEY, MEMOS>) -> Option<Contents<KEY, MEMOS>>,
    ) {
        let mut kept = 1;
        for number in 1..self.len() {
            let contents = read(&self.records[number]);
            fill(&self.records[number], ([0; KEY], [0; MEMOS]));
            if let Some(contents) = rewrite(number as u32, contents) {
                fill(&self.records[kept], contents);
                kept += 1;
            }
        }
        self.handed_out = Padded((kept as u32).into());
        self.index.iter().for_each(|slot| slot.store(EMPTY_SLOT, Relaxed));
        self.fill_index();
    }

    fn reindex(&mut self, limit: usize) -> Option<()> {
        // New pages cost nothing until they are touched, and by then the old ones are gone.
        self.index = Pages::new(limit * SLOTS_PER_RECORD)?;
        self.limit = limit as u32;
        self.number_mask = self.limit.next_power_of_two() - 1;
        self.fill_index();
        Some(())
    }

    fn fill_index(&self) {
        let mut hashes = [0; OVERLAPPED];
        for first in (1..self.len() as u32).step_by(OVERLAPPED) {
            let numbers = first..(first + OVERLAPPED as u32).min(self.len() as u32);
            for (hash, number) in hashes.iter_mut().zip(numbers.clone()) {
                *hash = Self::hash(&self.key(number));
                prefetch(&self.index, home(*hash, self.index.len()));
            }
            // A number that was handed out but never used leaves a hole.
            for (&hash, number) in
                hashes.iter().zip(numbers).filter(|(_, n)| self.key(*n) != [0; KEY])
            {
                let mut at = home(hash, self.index.len());
                while self.index[at].load(Relaxed) != EMPTY_SLOT {
                    at = self.after(at);
                }
                self.index[at].store(self.slot_for(number, hash), Relaxed);
            }
        }
    }
}

/// The first slot to probe.
#[inline(always)]
fn home(hash: u64, slots: usize) -> usize {
    (((hash >> 32) * slots as u64) >> 32) as usize
}

#[inline(always)]
fn holds<const KEY: usize, const MEMOS: usize>(
    record: &Record<KEY, MEMOS>,
    key: [u64; KEY],
) -> bool {
    let words = record.key.iter().zip(key);
    words.fold(0, |differences, (word, wanted)| differences | (word.load(Relaxed) ^ wanted)) == 0
}

/// A record's key and memos.
pub(super) type Contents<const KEY: usize, const MEMOS: usize> = ([u64; KEY], [u32; MEMOS]);

fn read<const KEY: usize, const MEMOS: usize>(record: &Record<KEY, MEMOS>) -> Contents<KEY, MEMOS> {
    let key = record.key.each_ref().map(|word| word.load(Relaxed));
    (key, record.memos.each_ref().map(|memo| memo.load(Relaxed)))
}

fn fill<const KEY: usize, const MEMOS: usize>(
    record: &Record<KEY, MEMOS>,
    (key, memos): Contents<KEY, MEMOS>,
) {
    record.key.iter().zip(key).for_each(|(word, value)| word.store(value, Relaxed));
    record.memos.iter().zip(memos).for_each(|(memo, value)| memo.store(value, Relaxed));
}
