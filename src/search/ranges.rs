//! Sets of soup numbers.

use std::ops::Range;

/// Ranges in order, none of them empty, and no two touching.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Ranges(Vec<Range<u64>>);

impl Ranges {
    pub(super) fn iter(&self) -> impl Iterator<Item = Range<u64>> + '_ {
        self.0.iter().cloned()
    }

    pub(super) fn len(&self) -> u64 {
        self.iter().map(|range| range.end - range.start).sum()
    }

    pub(super) fn add(&mut self, mut range: Range<u64>) {
        if range.is_empty() {
            return;
        }
        let first = self.0.partition_point(|known| known.end < range.start);
        let end = self.0.partition_point(|known| known.start <= range.end);
        if first < end {
            range = range.start.min(self.0[first].start)..range.end.max(self.0[end - 1].end);
        }
        self.0.splice(first..end, [range]);
    }

    /// The parts of a range that are in the set.
    pub(super) fn within(&self, range: Range<u64>) -> impl Iterator<Item = Range<u64>> + '_ {
        let first = self.0.partition_point(|known| known.end <= range.start);
        let common = self.0[first..]
            .iter()
            .map(move |known| known.start.max(range.start)..known.end.min(range.end));
        common.take_while(|common| !common.is_empty())
    }

    pub(super) fn without(&self, other: &Ranges) -> Ranges {
        let mut left = Ranges::default();
        for range in self.iter() {
            let mut start = range.start;
            for taken in other.within(range.clone()) {
                left.add(start..taken.start);
                start = taken.end;
            }
            left.add(start..range.end);
        }
        left
    }

    /// Removes and gives up to `most` of the lowest numbers, all in a row.
    pub(super) fn take(&mut self, most: u64) -> Option<Range<u64>> {
        let first = self.0.first_mut()?;
        let taken = first.start..first.end.min(first.start.saturating_add(most));
        first.start = taken.end;
        if first.is_empty() {
            self.0.remove(0);
        }
        Some(taken)
    }
}

impl From<Range<u64>> for Ranges {
    fn from(range: Range<u64>) -> Self {
        let mut ranges = Self::default();
        ranges.add(range);
        ranges
    }
}

#[test]
fn ranges_agree_with_a_set_of_numbers() {
    use std::collections::BTreeSet;

    let mut random = crate::random::SplitMix(1);
    let mut draw = || {
        let (mut ranges, mut numbers) = (Ranges::default(), BTreeSet::new());
        for _ in 0..6 {
            let start = random.next() % 60;
            let range = start..start + random.next() % 9;
            ranges.add(range.clone());
            numbers.extend(range);
        }
        (ranges, numbers)
    };
    for _ in 0..300 {
        let ((ours, our_numbers), (theirs, their_numbers)) = (draw(), draw());
        assert!(ours.0.windows(2).all(|pair| pair[0].end < pair[1].start));
        assert_eq!(ours.len(), our_numbers.len() as u64);
        let mut left = ours.without(&theirs);
        assert!(std::iter::from_fn(|| left.take(3)).flatten().eq(&our_numbers - &their_numbers));
    }
}
