//! Where in a table's index a key is looked for, and what its slots say.

use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use crate::engine::prefetch::{Cache, prefetch};

pub(super) const EMPTY_SLOT: u32 = 0;
/// A search starts at a group of this many slots, which lie in one cache line.
pub(super) const GROUP: usize = 4;
/// Set in a slot of the group at which the search for its key starts. A full slot without it has
/// been **displaced**. Every tag has it, so none matches an empty slot.
pub(super) const AT_HOME: u32 = 1 << 31;

/// A full slot is a record's number, with a **tag** in the bits that no number uses. The key's hash
/// is scaled to the number of groups: the whole part is its group, and the tag is the start of the
/// fraction. So a mismatch seldom touches the records.
///
/// This is copied out of the table so that a loop can keep it in registers.
#[derive(Clone, Copy)]
pub(super) struct Index<'a> {
    pub(super) groups: &'a [[AtomicU32; GROUP]],
    /// A power of two that is above every record's number.
    pub(super) least_tag: u32,
    pub(super) seeds: [u64; 2],
}

/// The group at which the search for a key starts, and its tag.
#[derive(Clone, Copy, Default)]
pub(super) struct Home {
    group: u32,
    tag: u32,
}

impl Home {
    #[inline(always)]
    pub(super) fn first_slot(self) -> usize {
        self.group as usize * GROUP
    }

    #[inline(always)]
    pub(super) fn is_within(self, groups: &Range<usize>) -> bool {
        (self.group as usize).wrapping_sub(groups.start) < groups.len()
    }
}

impl Index<'_> {
    #[inline(always)]
    pub(super) fn home<const KEY: usize>(&self, key: &[u64; KEY]) -> Home {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let [first, second] = self.seeds;
        let fold = |a: u64, b: u64| {
            // WebAssembly would make a product of 128 bits by calling a function.
            if cfg!(target_family = "wasm") {
                let low = |word: u64| word & u64::from(u32::MAX);
                return (low(a) * (b >> 32)) ^ ((a >> 32) * low(b)).rotate_left(32);
            }
            let product = u128::from(a) * u128::from(b);
            (product >> 64) as u64 ^ product as u64
        };
        let mix = |hash: u64, two: &[u64]| fold(two[0] ^ first ^ hash, two[two.len() - 1] ^ second);
        let hash = key.chunks(2).fold(0, mix).wrapping_mul(ODD);
        let scaled = (hash >> 32) * self.groups.len() as u64;
        Home {
            group: (scaled >> 32) as u32,
            tag: (AT_HOME | scaled as u32 >> 1) & self.least_tag.wrapping_neg(),
        }
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, home: Home) {
        prefetch(self.groups, home.group as usize, Cache::Second);
    }

    #[inline(always)]
    pub(super) fn group(&self, group: usize) -> [u32; GROUP] {
        let [a, b, c, d] = &self.groups[group];
        [a.load(Acquire), b.load(Acquire), c.load(Acquire), d.load(Acquire)]
    }

    /// A record of the first group that has the right tag, or else 0.
    #[inline(always)]
    pub(super) fn likely_record(&self, Home { group, tag }: Home) -> u32 {
        let [a, b, c, d] = self.group(group as usize);
        // Only the right tag cancels, and leaves something small enough to be a number.
        let least = (a ^ tag).min(b ^ tag).min((c ^ tag).min(d ^ tag));
        select_unpredictable(least < self.least_tag, least, 0)
    }

    #[inline(always)]
    pub(super) fn slot(&self, at: usize) -> u32 {
        self.groups.as_flattened()[at].load(Acquire)
    }

    #[inline(always)]
    pub(super) fn after(&self, at: usize) -> usize {
        if at + 1 == self.groups.len() * GROUP { 0 } else { at + 1 }
    }

    /// The record that a slot names, unless its tag rules it out.
    #[inline(always)]
    pub(super) fn candidate(&self, slot: u32, home: Home) -> Option<u32> {
        Some((slot | AT_HOME) ^ home.tag).filter(|&number| number < self.least_tag)
    }

    /// Adds a record that is not in the index, and that no other thread is adding.
    pub(super) fn insert(&self, home: Home, number: u32, is_shared: bool) {
        let mut at = home.first_slot();
        while self.slot(at) != EMPTY_SLOT || !self.publish(at, home, number, is_shared) {
            at = self.after(at);
        }
    }

    /// Fills a slot that was empty, unless another thread has just done so.
    #[inline(always)]
    pub(super) fn publish(&self, at: usize, home: Home, number: u32, is_shared: bool) -> bool {
        let is_at_home = at / GROUP == home.group as usize;
        let tag = if is_at_home { home.tag } else { home.tag & !AT_HOME };
        let slot = &self.groups.as_flattened()[at];
        let full = tag | number;
        if is_shared {
            return slot.compare_exchange(EMPTY_SLOT, full, Release, Relaxed).is_ok();
        }
        slot.store(full, Release);
        true
    }
}
