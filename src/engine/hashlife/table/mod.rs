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

mod room;

use std::hash::BuildHasher;
use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicUsize};

use hashbrown::DefaultHashBuilder;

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
pub(super) struct Claim {
    numbers: Range<u32>,
    /// Working space for a batch.
    probes: Vec<Probe>,
    /// Whether other threads are adding records too.
    pub(super) is_shared: bool,
}

/// The search for one key of a batch.
#[derive(Clone, Copy, Default)]
struct Probe {
    place: u32,
    home: u32,
    tag: u32,
    /// The record that is likely to hold it, or else 0.
    likely: u32,
}

impl<const KEY: usize, const MEMOS: usize> Table<KEY, MEMOS> {
    const RECORD_BYTES: usize = size_of::<Record<KEY, MEMOS>>();
    pub(super) const BYTES_PER_RECORD: u64 =
        (Self::RECORD_BYTES + SLOTS_PER_RECORD * size_of::<AtomicU32>()) as u64;

    pub(super) fn new(limit: usize) -> Option<Self> {
        Some(Self {
            records: Pages::new(limit)?,
            index: Pages::new(limit * SLOTS_PER_RECORD)?,
            number_mask: limit.next_power_of_two() as u32 - 1,
            limit: limit as u32,
            seeds: [0, 1].map(|which| DefaultHashBuilder::default().hash_one(which)),
            handed_out: Padded(1.into()),
            touched: 0.into(),
        })
    }

    /// The part of the index that is in use.
    #[inline(always)]
    fn slots(&self) -> &[AtomicU32] {
        &self.index[..self.limit() * SLOTS_PER_RECORD]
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
    fn hash(&self, key: &[u64; KEY]) -> u64 {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let [first, second] = self.seeds;
        let fold = |a: u64, b: u64| {
            let product = u128::from(a) * u128::from(b);
            (product >> 64) as u64 ^ product as u64
        };
        let mix = |hash: u64, two: &[u64]| fold(two[0] ^ first ^ hash, two[two.len() - 1] ^ second);
        key.chunks(2).fold(0, mix).wrapping_mul(ODD)
    }

    #[inline(always)]
    fn after(&self, slot: usize) -> usize {
        if slot + 1 == self.limit() * SLOTS_PER_RECORD { 0 } else { slot + 1 }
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
        if key.iter().fold(0, |any, word| any | word) == 0 {
            return Some(0);
        }
        let hash = self.hash(&key);
        let matches = |&number: &u32| holds(&self.records[number as usize], key);
        let mut at = home(hash, self.slots().len());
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
        let mut probes = std::mem::take(&mut claim.probes);
        probes.resize(OVERLAPPED, Probe::default());
        for (keys, found) in keys.chunks(OVERLAPPED).zip(found[start..].chunks_mut(OVERLAPPED)) {
            let probes = self.start_probes(keys.iter().map(|&key| pack(key)), &mut probes);
            self.find_likely_records(probes);
            let mut missed = 0;
            for probe in probes.iter() {
                let place = probe.place as usize;
                let is_there = holds(&self.records[probe.likely as usize], pack(keys[place]));
                missed |= u64::from(!is_there) << place;
                found[place] = wrap(probe.likely);
            }
            for place in set_bits(missed).map(|place| place as usize) {
                found[place] = wrap(self.intern(pack(keys[place]), claim)?);
            }
        }
        claim.probes = probes;
        Some(())
    }

    /// Asks for the first slots of the keys that are not all zeros.
    #[inline(always)]
    fn start_probes<'p>(
        &self,
        keys: impl Iterator<Item = [u64; KEY]>,
        probes: &'p mut [Probe],
    ) -> &'p mut [Probe] {
        let (index, probes, mut count) = (self.slots(), &mut probes[..OVERLAPPED], 0);
        for (key, place) in keys.zip(0..) {
            let hash = self.hash(&key);
            let home = home(hash, index.len());
            prefetch(index, home);
            // Every key is written down and only some are counted, which takes no branch.
            let tag = self.slot_for(0, hash);
            probes[count % OVERLAPPED] = Probe { place, home: home as u32, tag, likely: 0 };
            count += usize::from(key.iter().fold(0, |any, word| any | word) != 0);
        }
        &mut probes[..count]
    }

    /// Most keys are known, and nearly all of those are in one of their first two slots.
    #[inline(always)]
    fn find_likely_records(&self, probes: &mut [Probe]) {
        let (index, records, limit) = (self.slots(), &*self.records, self.limit);
        for probe in probes {
            let Some([first, second]) = index.get(probe.home as usize..probe.home as usize + 2)
            else {
                continue;
            };
            // Only the right tag cancels, and leaves something small enough to be a number.
            let least = (first.load(Acquire) ^ probe.tag).min(second.load(Acquire) ^ probe.tag);
            probe.likely = select_unpredictable(least < limit, least, 0);
            prefetch(records, probe.likely as usize);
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
