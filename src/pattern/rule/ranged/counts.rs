//! The counts at which a cell is born, or survives.

use std::fmt;
use std::ops::RangeInclusive;

/// No count is as far from 0, and no sum of two overflows.
const FAR: i32 = 1 << 29;

/// In order, with no two ranges touching.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Counts(Vec<RangeInclusive<i32>>);

impl Counts {
    pub(super) fn new(mut ranges: Vec<(i32, i32)>) -> Self {
        ranges.sort_unstable();
        let mut merged: Vec<RangeInclusive<i32>> = Vec::new();
        for (first, last) in ranges.into_iter().filter(|(first, last)| first <= last) {
            match merged.last_mut().filter(|earlier| earlier.end() + 1 >= first) {
                Some(earlier) => *earlier = *earlier.start()..=last.max(*earlier.end()),
                None => merged.push(first..=last),
            }
        }
        Self(merged)
    }

    pub(super) fn ranges(&self) -> &[RangeInclusive<i32>] {
        &self.0
    }

    pub(super) fn contains(&self, count: i32) -> bool {
        self.0.iter().any(|range| range.contains(&count))
    }

    /// What is left of `total` by each count.
    pub(super) fn taken_from(&self, total: i32) -> Self {
        Self::new(self.0.iter().map(|range| (total - range.end(), total - range.start())).collect())
    }

    pub(super) fn complement(&self) -> Self {
        let firsts = [-FAR].into_iter().chain(self.0.iter().map(|range| range.end() + 1));
        let lasts = self.0.iter().map(|range| range.start() - 1).chain([FAR]);
        Self::new(firsts.zip(lasts).collect())
    }
}

/// As HROT lists them.
impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let item = |range: &RangeInclusive<i32>| match (range.start(), range.end()) {
            (first, last) if first == last => first.to_string(),
            (first, last) => format!("{first}-{last}"),
        };
        f.write_str(&self.0.iter().map(item).collect::<Vec<_>>().join(","))
    }
}
