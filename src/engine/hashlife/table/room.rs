//! Making room in a table: growing it, compacting it, and getting its next pages ready.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use super::{Padded, SLOTS_PER_RECORD, Table};
use crate::engine::hashlife::pages::{Pages, Record, Zeroable};
use crate::engine::threads::Team;

const PAGE_BYTES: usize = 4096;

impl<const KEY: usize, const MEMOS: usize> Table<KEY, MEMOS> {
    /// Raises the limit.
    pub(in crate::engine::hashlife) fn grow(
        &mut self,
        limit: usize,
        team: Option<&Team>,
    ) -> Option<()> {
        if limit <= self.limit() {
            return None;
        }
        let ceiling = self.ceiling;
        if !self.records.extend_to(limit) {
            let old = std::mem::replace(&mut self.records, reserve(limit, ceiling)?);
            for (new, old) in self.records.iter().zip(&old[..self.len()]) {
                fill(new, read(old));
            }
        }
        let has_slots = self.slots.extend_to(limit * SLOTS_PER_RECORD);
        if !has_slots {
            // New pages cost nothing until they are touched, and by then the old ones are gone.
            self.slots = reserve(limit * SLOTS_PER_RECORD, ceiling * SLOTS_PER_RECORD)?;
        }
        if has_slots && self.can_double_to(limit) {
            while self.limit() < limit {
                self.double(team);
            }
        } else {
            self.limit = limit as u32;
            self.rebuild_index(team);
        }
        Some(())
    }

    /// Has the system find pages for the next records, if it has yet to. That can take a fifth of
    /// a run, so it is a job for a thread that would otherwise be idle.
    pub(in crate::engine::hashlife) fn touch_next_pages(&self) {
        let Some(numbers) = self.untouched() else { return };
        self.touched.store(numbers.end, Relaxed);
        for record in self.records[numbers].iter().step_by(PAGE_BYTES / Self::RECORD_BYTES) {
            // A write that changes nothing, even if the record has just come into use.
            let _ = record.key[0].compare_exchange(0, 0, Relaxed, Relaxed);
        }
    }

    /// The records whose pages are the next to be worth touching.
    pub(in crate::engine::hashlife) fn untouched(&self) -> Option<Range<usize>> {
        const AHEAD_BYTES: usize = 2 << 20;
        const BYTES_AT_ONCE: usize = 1 << 16;
        let len = self.len();
        let ahead = AHEAD_BYTES / Self::RECORD_BYTES;
        let start = self.touched.load(Relaxed).max(len);
        let end = start + BYTES_AT_ONCE / Self::RECORD_BYTES;
        (end <= (len + ahead.min(len)).min(self.limit())).then_some(start..end)
    }

    /// Slides the records that `rewrite` keeps down to the start, in order. Every claim is void after.
    pub(in crate::engine::hashlife) fn compact(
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
        self.rebuild_index(None);
    }
}

/// Room for `len` values. Where it costs only address space, a large table takes room towards
/// `ceiling` at once, so that it is seldom copied and few pages are asked for twice.
pub(in crate::engine::hashlife) fn reserve<T: Zeroable>(
    len: usize,
    ceiling: usize,
) -> Option<Pages<T>> {
    const SMALL_BYTES: usize = 1 << 20;
    let headroom = if len < SMALL_BYTES / size_of::<T>() { 1 } else { Pages::<T>::HEADROOM };
    let wanted = len.saturating_mul(headroom).min(ceiling).max(len);
    let halved = |size: &usize| (*size > len).then(|| (size / 2).max(len));
    std::iter::successors(Some(wanted), halved).find_map(|capacity| Pages::new(len, capacity))
}

/// A record's key and memos.
pub(in crate::engine::hashlife) type Contents<const KEY: usize, const MEMOS: usize> =
    ([u64; KEY], [u32; MEMOS]);

fn read<const KEY: usize, const MEMOS: usize>(record: &Record<KEY, MEMOS>) -> Contents<KEY, MEMOS> {
    (record.key(), record.memos.each_ref().map(|memo| memo.load(Relaxed)))
}

fn fill<const KEY: usize, const MEMOS: usize>(
    record: &Record<KEY, MEMOS>,
    (key, memos): Contents<KEY, MEMOS>,
) {
    record.key.iter().zip(key).for_each(|(word, value)| word.store(value, Relaxed));
    record.memos.iter().zip(memos).for_each(|(memo, value)| memo.store(value, Relaxed));
}
