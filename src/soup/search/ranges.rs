//! Sets of soup numbers.

use std::ops::Range;

use rangemap::RangeSet;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Ranges(RangeSet<u64>);

impl Ranges {
    /// In order, with no two touching.
    pub(super) fn iter(&self) -> impl Iterator<Item = Range<u64>> + '_ {
        self.0.iter().cloned()
    }

    pub(super) fn len(&self) -> u64 {
        self.iter().map(|range| range.end - range.start).sum()
    }

    pub(super) fn add(&mut self, range: Range<u64>) {
        if !range.is_empty() {
            self.0.insert(range);
        }
    }

    /// The least number of a range that is in the set.
    pub(super) fn first_in(&self, range: Range<u64>) -> Option<u64> {
        self.0.overlapping(&range).next().map(|known| known.start.max(range.start))
    }

    pub(super) fn without(&self, other: &Ranges) -> Ranges {
        Self(self.0.iter().flat_map(|range| other.0.gaps(range)).collect())
    }

    /// Removes and gives up to `most` of the lowest numbers, all in a row.
    pub(super) fn take(&mut self, most: u64) -> Option<Range<u64>> {
        let first = self.0.first()?;
        let taken = first.start..first.end.min(first.start.saturating_add(most));
        self.0.remove(taken.clone());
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
