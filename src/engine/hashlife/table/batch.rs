//! Interning many keys in stages, so that their cache misses overlap.
//!
//! Whether a key is all zeros, or is found, cannot be predicted. So a stage writes every key down
//! and counts only those that the next stage needs, which takes no branch. A small batch only asks
//! for its slots ahead, and then takes its keys one by one; a long run of them is helped by
//! `read_ahead`.

use super::index::Home;
use super::{Claim, Table, holds, is_zero};
use crate::engine::prefetch::{Cache, PREFETCH_WAITS, prefetch};

/// Keys that are looked up together.
const OVERLAPPED: usize = 256;
/// Fewer than this are quicker with branches, past which the CPU can run on while it waits.
const FEW: usize = 24;

/// Working space for a batch.
pub(super) struct Probes(Box<[Probe; OVERLAPPED]>);

impl Default for Probes {
    fn default() -> Self {
        Self(Box::new([Probe::default(); OVERLAPPED]))
    }
}

/// The search for one key.
#[derive(Clone, Copy, Default)]
struct Probe {
    home: Home,
    /// The key's place in the batch.
    place: u32,
    /// The record that is likely to hold it, or else 0.
    likely: u32,
}

impl<const KEY: usize, const MEMOS: usize> Table<KEY, MEMOS> {
    /// Appends the numbers of keys to `found`. `None` if there is no room for them all.
    #[inline(always)]
    pub(in crate::engine::hashlife) fn intern_all<K: Copy, T: Copy + Default>(
        &self,
        keys: &[K],
        pack: impl Fn(K) -> [u64; KEY],
        claim: &mut Claim,
        (found, wrap): (&mut Vec<T>, impl Fn(u32) -> T),
    ) -> Option<()> {
        claim.read_ahead.count_batch(keys.len() < FEW);
        if keys.len() < FEW {
            return self.intern_few(keys, pack, claim, |number| found.push(wrap(number)));
        }
        let Claim { supply, probes: Probes(probes), .. } = claim;
        let index = self.index();
        let records = &*self.records;
        let start = found.len();
        found.resize(start + keys.len(), T::default());
        for (keys, found) in keys.chunks(OVERLAPPED).zip(found[start..].chunks_mut(OVERLAPPED)) {
            let found = &mut found[..keys.len()];
            let cache = Cache::for_batch(keys.len());

            let mut wanted = 0;
            for (&key, place) in keys.iter().zip(0..) {
                let home = index.home(&pack(key));
                if !PREFETCH_WAITS {
                    index.prefetch(home, cache);
                }
                probes[wanted % OVERLAPPED] = Probe { home, place, likely: 0 };
                wanted += usize::from(!is_zero(pack(key)));
            }
            if PREFETCH_WAITS {
                probes[..wanted].iter().for_each(|probe| index.prefetch(probe.home, cache));
            }

            let prefetch_record = |probe: &Probe| prefetch(records, probe.likely as usize, cache);
            for probe in &mut probes[..wanted] {
                probe.likely = index.likely_record(probe.home);
                if !PREFETCH_WAITS {
                    prefetch_record(probe);
                }
            }
            if PREFETCH_WAITS {
                probes[..wanted].iter().for_each(prefetch_record);
            }

            let mut missed = 0;
            for turn in 0..wanted {
                let probe = probes[turn];
                let place = probe.place as usize;
                found[place] = wrap(probe.likely);
                probes[missed % OVERLAPPED] = probe;
                missed += usize::from(!holds(&records[probe.likely as usize], pack(keys[place])));
            }

            for &Probe { home, place, .. } in &probes[..missed] {
                let key = pack(keys[place as usize]);
                found[place as usize] = wrap(self.find_or_add(index, home, key, supply)?);
            }
        }
        Some(())
    }

    #[inline(always)]
    fn intern_few<K: Copy>(
        &self,
        keys: &[K],
        pack: impl Fn(K) -> [u64; KEY],
        Claim { supply, probes: Probes(probes), read_ahead }: &mut Claim,
        mut report: impl FnMut(u32),
    ) -> Option<()> {
        let index = self.index();
        let probes = &mut probes[..keys.len()];
        for (&key, probe) in keys.iter().zip(&mut *probes) {
            probe.home = index.home(&pack(key));
            index.prefetch(probe.home, Cache::First);
        }
        if read_ahead.is_on() {
            read_ahead.prefetch_slots(self.records(), index);
        }
        for (&key, probe) in keys.iter().zip(&mut *probes) {
            probe.likely = self.intern_at(index, probe.home, pack(key), supply)?;
            report(probe.likely);
        }
        if read_ahead.is_on() {
            let made_so_far = &self.records()[..supply.numbers.start as usize];
            read_ahead.prefetch_next_records(made_so_far, probes.iter().map(|probe| probe.likely));
        }
        Some(())
    }
}
