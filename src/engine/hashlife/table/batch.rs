//! Interning many keys in stages, so that their cache misses overlap.

use super::index::Home;
use super::{Claim, Supply, Table, is_zero};
use crate::engine::hashlife::lists::{Selection, lengthen};
use crate::engine::prefetch::{Cache, PREFETCH_WAITS, prefetch};

/// Keys that are looked up together.
const OVERLAPPED: usize = 256;

/// Keys that are waiting to be looked up. A third of all keys are zeros, which need not be.
pub(in crate::engine::hashlife) struct Batch<'a, const KEY: usize, const MEMOS: usize> {
    table: &'a Table<KEY, MEMOS>,
    supply: &'a mut Supply,
    probes: &'a mut [Probe],
    keys: Selection<'a, Wanted<KEY>>,
}

/// A key, and the place at which its number is wanted.
#[derive(Clone, Copy)]
pub(super) struct Wanted<const KEY: usize>([u64; KEY], u32);

impl<const KEY: usize> Default for Wanted<KEY> {
    fn default() -> Self {
        Self([0; KEY], 0)
    }
}

/// The search for one key.
#[derive(Clone, Copy, Default)]
pub(super) struct Probe {
    home: Home,
    /// The record that is likely to hold it, or else 0.
    likely: u32,
}

impl<const KEY: usize, const MEMOS: usize> Batch<'_, KEY, MEMOS> {
    #[inline(always)]
    pub(in crate::engine::hashlife) fn add(&mut self, place: usize, key: [u64; KEY]) {
        self.keys.offer(Wanted(key, place as u32), !is_zero(key));
    }

    /// Puts each key's number in its place, unless that is 0. `None` if there is no room for them all.
    #[inline(always)]
    pub(in crate::engine::hashlife) fn finish<T>(
        self,
        found: &mut [T],
        wrap: impl Fn(u32) -> T,
    ) -> Option<()> {
        match self.keys.kept() {
            [] => Some(()),
            keys => self.table.intern_all(keys, self.probes, self.supply, found, wrap),
        }
    }
}

impl<const KEY: usize, const MEMOS: usize> Table<KEY, MEMOS> {
    /// A batch of at most `len` keys.
    #[inline(always)]
    pub(in crate::engine::hashlife) fn batch<'a>(
        &'a self,
        len: usize,
        Claim { supply, keys, probes }: &'a mut Claim<KEY>,
    ) -> Batch<'a, KEY, MEMOS> {
        lengthen(keys, len);
        lengthen(probes, OVERLAPPED);
        Batch { table: self, supply, probes, keys: Selection::new(keys) }
    }

    /// Asks for each key's slots, then for its likely record, and only then compares.
    #[inline(never)]
    fn intern_all<T>(
        &self,
        keys: &[Wanted<KEY>],
        probes: &mut [Probe],
        supply: &mut Supply,
        found: &mut [T],
        wrap: impl Fn(u32) -> T,
    ) -> Option<()> {
        let index = self.index();
        let records = self.records();
        for keys in keys.chunks(OVERLAPPED) {
            let probes = &mut probes[..keys.len()];
            let prefetch_slots = |probe: &Probe| index.prefetch(probe.home);
            for (probe, Wanted(key, _)) in probes.iter_mut().zip(keys) {
                probe.home = index.home(key);
                if !PREFETCH_WAITS {
                    prefetch_slots(probe);
                }
            }
            if PREFETCH_WAITS {
                probes.iter().for_each(prefetch_slots);
            }

            let prefetch_record =
                |probe: &Probe| prefetch(records, probe.likely as usize, Cache::Second);
            for probe in &mut *probes {
                probe.likely = index.likely_record(probe.home);
                if !PREFETCH_WAITS {
                    prefetch_record(probe);
                }
            }
            if PREFETCH_WAITS {
                probes.iter().for_each(prefetch_record);
            }

            for (&Probe { home, likely }, &Wanted(key, place)) in probes.iter().zip(keys) {
                let is_found = records[likely as usize].holds(key);
                let number =
                    if is_found { likely } else { self.find_or_add(index, home, key, supply)? };
                found[place as usize] = wrap(number);
            }
        }
        Some(())
    }
}
