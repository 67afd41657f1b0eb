//! Making a table's index afresh from its records.
//!
//! Each thread has its own run of slots. It reads every record and adds those that belong there,
//! so no slot needs a compare-and-swap.

use std::ops::Range;
use std::sync::atomic::AtomicU32;

use super::index::{EMPTY_SLOT, GROUP, Home};
use super::{SLOTS_PER_RECORD, Table, is_zero};
use crate::engine::hashlife::lists::Selection;
use crate::engine::threads::Team;

/// Records whose slots are prefetched together.
const OVERLAPPED: usize = 512;
/// Fewer records than this are left to one thread.
const WORTH_SHARING: usize = 1 << 14;

/// A record's home, and its number.
type Entry = (Home, u32);

impl<const KEY: usize, const MEMOS: usize> Table<KEY, MEMOS> {
    pub(super) fn rebuild_index(&mut self, team: Option<&Team>) {
        let team = team.filter(|_| self.len() >= WORTH_SHARING);
        let groups = self.index().groups.len();
        let slots = &mut self.slots[..self.limit as usize * SLOTS_PER_RECORD];
        let left_over = match team {
            None => {
                clear(slots);
                self.fill_run(0..groups)
            }
            Some(team) => {
                let share = groups.div_ceil(team.size());
                let mut runs: Vec<_> = slots.chunks_mut(share * GROUP).collect();
                team.for_each(&mut runs, |slots| clear(slots));
                let mut runs: Vec<_> =
                    (0..groups).step_by(share).map(|at| (at, Vec::new())).collect();
                team.for_each(&mut runs, |(start, left_over)| {
                    *left_over = self.fill_run(*start..groups.min(*start + share));
                });
                runs.into_iter().flat_map(|(_, left_over)| left_over).collect()
            }
        };
        let index = self.index();
        left_over.into_iter().for_each(|(home, number)| index.insert(home, number, false));
    }

    /// Adds the records whose searches start in some groups. Returns any that run off their end.
    fn fill_run(&self, groups: Range<usize>) -> Vec<Entry> {
        let index = self.index();
        let mut numbers = 0..;
        let mut left_over = Vec::new();
        let mut buffer = [Entry::default(); OVERLAPPED];
        for records in self.records[..self.len()].chunks(OVERLAPPED) {
            let mut wanted = Selection::new(&mut buffer);
            for (record, number) in records.iter().zip(&mut numbers) {
                let key = record.key();
                let home = index.home(&key);
                // A number that was handed out but never used leaves a hole.
                wanted.offer((home, number), home.is_within(&groups) & !is_zero(key));
            }
            let wanted = &*wanted.kept();
            wanted.iter().for_each(|&(home, _)| index.prefetch(home));
            for &(home, number) in wanted {
                let mut slots = home.first_slot()..groups.end * GROUP;
                match slots.find(|&at| index.slot(at) == EMPTY_SLOT) {
                    Some(at) => _ = index.publish(at, home, number, false),
                    None => left_over.push((home, number)),
                }
            }
        }
        left_over
    }
}

/// Fresh pages are cleared too: one that is read before it is written is faulted in twice.
fn clear(slots: &mut [AtomicU32]) {
    slots.iter_mut().for_each(|slot| *slot.get_mut() = EMPTY_SLOT);
}
