//! Doubling a table's index where it lies, in one sweep that reads few of the records.
//!
//! Twice the groups doubles every scaled hash. So what was at home in group g is now at home in 2g
//! or 2g + 1, as the first bit of its fraction says, and the other bits move up. Only the records of
//! displaced slots, about one in twenty, must be hashed again.

use std::hint::select_unpredictable;
use std::sync::atomic::Ordering::Relaxed;

use super::index::{AT_HOME, EMPTY_SLOT, GROUP, Index};
use super::{SLOTS_PER_RECORD, Table};
use crate::engine::prefetch::Cache;

/// Groups that are split between one look at the displaced slots and the next.
const GROUPS_AT_ONCE: usize = 256;
/// Records that are asked for together.
const OVERLAPPED: usize = 128;

impl<const KEY: usize, const MEMOS: usize> Table<KEY, MEMOS> {
    pub(super) fn can_double_to(&self, limit: usize) -> bool {
        let has_whole_groups = (self.limit() * SLOTS_PER_RECORD).is_multiple_of(GROUP);
        has_whole_groups && [2, 4].map(|times| times * self.limit()).contains(&limit)
    }

    /// Doubles the limit. The records and slots must have room for that.
    pub(super) fn double(&mut self) {
        let (groups, number_mask) = (self.index().groups.len(), self.index().least_tag - 1);
        self.limit *= 2;
        let (index, mut displaced) = (self.index(), Vec::new());
        // From the end, so that no group is written over before it is read.
        for start in (0..groups).step_by(GROUPS_AT_ONCE).rev() {
            let (mut numbers, mut count) = ([0; GROUPS_AT_ONCE * GROUP], 0);
            for group in (start..groups.min(start + GROUPS_AT_ONCE)).rev() {
                // Every number is written down and only some are counted, which takes no branch.
                for slot in split(index, group, number_mask) {
                    numbers[count % numbers.len()] = slot & number_mask;
                    count += usize::from((1..AT_HOME).contains(&slot));
                }
            }
            displaced.extend_from_slice(&numbers[..count]);
        }
        for numbers in displaced.chunks(OVERLAPPED) {
            self.prefetch_records(numbers.iter().copied(), Cache::Second);
            let homes: Vec<_> =
                numbers.iter().map(|&number| index.home(&self.key(number))).collect();
            homes.iter().for_each(|&home| index.prefetch(home, Cache::Second));
            homes.iter().zip(numbers).for_each(|(&home, &number)| index.insert(home, number));
        }
    }
}

/// Deals the slots that were at home in a group to its two successors. Returns all its old slots.
#[inline(always)]
fn split(index: Index, group: usize, number_mask: u32) -> [u32; GROUP] {
    const FIRST_OF_FRACTION: u32 = AT_HOME >> 1;
    let old = index.group(group);
    let successors = index.groups[2 * group..][..2].as_flattened();
    successors.iter().for_each(|slot| slot.store(EMPTY_SLOT, Relaxed));
    let (mut first_free, mut second_free) = (0, GROUP);
    for slot in old {
        let (is_at_home, is_for_second) = (slot & AT_HOME != 0, slot & FIRST_OF_FRACTION != 0);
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

    #[test]
    fn every_key_keeps_its_number_through_doublings_of_a_full_table() {
        const CEILING: usize = 6 << 12;
        let (mut table, mut claim) = (Table::<2, 0>::new(CEILING).unwrap(), Claim::default());
        table.limit = 6;
        table.rebuild_index(None);
        let key = |number: u32| [u64::from(number), 7];
        while table.limit() < CEILING {
            let old_limit = table.limit;
            assert!((1..old_limit).all(|i| table.intern(key(i), &mut claim) == Some(i)));
            assert_eq!(table.intern(key(old_limit), &mut claim), None);
            table.double();
            assert!((1..old_limit).rev().all(|i| table.intern(key(i), &mut claim) == Some(i)));
        }
    }
}
