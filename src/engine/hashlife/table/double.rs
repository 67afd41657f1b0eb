//! Doubling a table's index where it lies, in one sweep that reads few of the records.
//!
//! Twice the groups doubles every scaled hash. So what was at home in group g is now at home in 2g
//! or 2g + 1, as the first bit of its fraction says, and the other bits move up. Only the records of
//! displaced slots, about one in twenty, must be hashed again.

use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use super::index::{AT_HOME, EMPTY_SLOT, GROUP, Index};
use super::{SLOTS_PER_RECORD, Table};
use crate::engine::hashlife::lists::Selection;
use crate::engine::prefetch::{Cache, prefetch};
use crate::engine::threads::Team;

/// Groups that are split between one look at the displaced slots and the next.
const GROUPS_AT_ONCE: usize = 256;
/// Records that are asked for together.
const OVERLAPPED: usize = 128;
/// Fewer groups than this are left to one thread.
const WORTH_SHARING: usize = 1 << 12;

impl<const KEY: usize, const MEMOS: usize> Table<KEY, MEMOS> {
    pub(super) fn can_double_to(&self, limit: usize) -> bool {
        let has_whole_groups = (self.limit() * SLOTS_PER_RECORD).is_multiple_of(GROUP);
        has_whole_groups && [2, 4].map(|times| times * self.limit()).contains(&limit)
    }

    /// Doubles the limit. The records and slots must have room for that.
    pub(super) fn double(&mut self, team: Option<&Team>) {
        let mut end = self.index().groups.len();
        let number_mask = self.index().least_tag - 1;
        self.limit *= 2;
        let index = self.index();
        let Some(team) = team.filter(|_| end >= WORTH_SHARING) else {
            let mut displaced = Vec::new();
            split_run(index, 0..end, number_mask, &mut displaced);
            return self.put_back(&displaced, false);
        };
        let mut shares = vec![(0..0, Vec::new()); team.size()];
        // The later half of the groups that are left moves wholly past them, so in any order.
        while end >= WORTH_SHARING {
            let start = end.div_ceil(2);
            let boundary = |share: usize| start + (end - start) * share / team.size();
            for (share, (run, _)) in shares.iter_mut().enumerate() {
                *run = boundary(share)..boundary(share + 1);
            }
            team.for_each(&mut shares, |(run, displaced)| {
                split_run(index, run.clone(), number_mask, displaced);
            });
            end = start;
        }
        split_run(index, 0..end, number_mask, &mut shares[0].1);
        team.for_each(&mut shares, |(_, displaced)| self.put_back(displaced, true));
    }

    /// Adds the records of displaced slots to the index again.
    fn put_back(&self, displaced: &[u32], is_shared: bool) {
        let index = self.index();
        for numbers in displaced.chunks(OVERLAPPED) {
            numbers
                .iter()
                .for_each(|&number| prefetch(self.records(), number as usize, Cache::Second));
            let homes: Vec<_> =
                numbers.iter().map(|&number| index.home(&self.key(number))).collect();
            homes.iter().for_each(|&home| index.prefetch(home));
            for (&home, &number) in homes.iter().zip(numbers) {
                index.insert(home, number, is_shared);
            }
        }
    }
}

/// Splits some groups, and lists the records of their displaced slots.
fn split_run(index: Index, groups: Range<usize>, number_mask: u32, displaced: &mut Vec<u32>) {
    // From the end, so that no group is written over before it is read.
    for start in groups.clone().step_by(GROUPS_AT_ONCE).rev() {
        let mut buffer = [0; GROUPS_AT_ONCE * GROUP];
        let mut numbers = Selection::new(&mut buffer);
        for group in (start..groups.end.min(start + GROUPS_AT_ONCE)).rev() {
            for slot in split(index, group, number_mask) {
                numbers.offer(slot & number_mask, (1..AT_HOME).contains(&slot));
            }
        }
        displaced.extend_from_slice(numbers.kept());
    }
}

/// Deals the slots that were at home in a group to its two successors. Returns all its old slots.
#[inline(always)]
fn split(index: Index, group: usize, number_mask: u32) -> [u32; GROUP] {
    const FIRST_OF_FRACTION: u32 = AT_HOME >> 1;
    let old = index.group(group);
    let successors = index.groups[2 * group..][..2].as_flattened();
    successors.iter().for_each(|slot| slot.store(EMPTY_SLOT, Relaxed));
    let mut first_free = 0;
    let mut second_free = GROUP;
    for slot in old {
        let is_at_home = slot & AT_HOME != 0;
        let is_for_second = slot & FIRST_OF_FRACTION != 0;
        let moved = AT_HOME | (slot & !number_mask) << 1 | slot & number_mask;
        let at = select_unpredictable(is_for_second, second_free, first_free);
        successors[at % (2 * GROUP)]
            .store(select_unpredictable(is_at_home, moved, EMPTY_SLOT), Relaxed);
        first_free += usize::from(is_at_home & !is_for_second);
        second_free += usize::from(is_at_home & is_for_second);
    }
    old
}

#[cfg(test)]
mod tests {
    use super::super::{Claim, Table};
    use super::WORTH_SHARING;
    use crate::engine::threads::Helpers;

    #[test]
    fn every_key_keeps_its_number_through_doublings_of_a_full_table() {
        const CEILING: usize = 24 * WORTH_SHARING;
        let key = |number: u32| [u64::from(number), 7];
        for team in [None, Helpers::default().team(3).as_ref()] {
            let mut table = Table::<2, 0>::new(CEILING, 1 << 30).unwrap();
            let mut claim = Claim::default();
            table.limit = 6;
            table.rebuild_index(None);
            while table.limit() < CEILING {
                let old_limit = table.limit;
                assert!((1..old_limit).all(|i| table.intern(key(i), &mut claim) == Some(i)));
                assert_eq!(table.intern(key(old_limit), &mut claim), None);
                table.double(team);
                assert!((1..old_limit).rev().all(|i| table.intern(key(i), &mut claim) == Some(i)));
            }
        }
    }
}
