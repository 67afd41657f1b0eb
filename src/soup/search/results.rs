//! What a search found, and adding two such findings.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::SoupSymmetry;
use super::ranges::Ranges;
use crate::pattern::Pattern;
use crate::pattern::rule::Rule;

/// The seeds kept for each object, and the soups kept of each notable kind.
pub(super) const MAX_SAMPLES: usize = 10;
pub(super) const MAX_UNFINISHED: usize = 10_000;
/// Catagolue's code for what could not be classified.
pub(super) const UNFINISHED: &str = "PATHOLOGICAL";

pub(super) const OLD_LAYOUT: &str = "hexagonal soups in the older layout, which is not Catagolue's";

/// A root and a soup's number. `Display` joins them, as `life-sparse soup --id` takes them.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seed {
    pub(super) root: Arc<str>,
    pub(super) number: u64,
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.root, self.number)
    }
}

/// A way in which a soup can be worth a look.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Notable {
    /// It settles after 25,000 generations or more. Its score is its lifespan.
    LongLived,
    /// It vanishes after 500 generations or more. Its score is its lifespan.
    Vanishing,
    /// It leaves 3,000 cells or more. Its score is those, with each object in its smallest phase.
    Huge,
}

/// Why two results cannot be added.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MergeError {
    /// They are for these two rules.
    #[error("the rules differ: {0} and {1}")]
    Rules(Box<Rule>, Box<Rule>),
    /// They are for these two symmetries.
    #[error("the symmetries differ: {0} and {1}")]
    Symmetries(SoupSymmetry, SoupSymmetry),
    /// Under a hexagonal rule, the seeds of just one of them name soups that are not mirrored.
    #[error("just one of the two is of {OLD_LAYOUT}")]
    Layouts,
    /// Both have this soup, and perhaps others.
    #[error("the soup {0} would be counted twice")]
    CountedTwice(Seed),
    /// A sum does not fit in 64 bits.
    #[error("the counts are too large: the limit is 2^64 - 1")]
    TooLarge,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Soups {
    pub(super) done: Ranges,
    /// Those of the whole search, in all its shards.
    pub(super) wanted: Ranges,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Tally {
    pub(super) count: u64,
    /// The least seeds that have the object.
    pub(super) samples: Vec<Seed>,
}

/// The census of some soups. `Display` gives the report that `life-sparse search` prints.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Results {
    pub(super) rule: Rule,
    pub(super) symmetry: SoupSymmetry,
    /// Whether the rule is hexagonal, and yet its soups were not mirrored.
    pub(super) has_old_layout: bool,
    /// How many are done, of all the roots.
    pub(super) soups: u64,
    pub(super) roots: BTreeMap<String, Soups>,
    pub(super) objects: BTreeMap<String, Tally>,
    /// The highest scores first.
    pub(super) notable: BTreeMap<Notable, Vec<(Reverse<u64>, Seed)>>,
    pub(super) unfinished: Vec<Seed>,
}

impl Results {
    pub(super) fn new(rule: Rule, symmetry: SoupSymmetry) -> Self {
        Self {
            rule,
            symmetry,
            has_old_layout: false,
            soups: 0,
            roots: Default::default(),
            objects: Default::default(),
            notable: Default::default(),
            unfinished: Default::default(),
        }
    }

    /// The rule.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The soups' symmetry.
    pub fn symmetry(&self) -> SoupSymmetry {
        self.symmetry
    }

    /// The root, if there is just one.
    pub fn root(&self) -> Option<&str> {
        self.roots.keys().next().filter(|_| self.roots.len() == 1).map(String::as_str)
    }

    /// How many soups have been counted.
    pub fn soups(&self) -> u64 {
        self.soups
    }

    /// The soup that a seed names in these results.
    pub fn soup(&self, seed: &str) -> Pattern {
        let cells = self.symmetry.points(seed, self.rule.is_hexagonal() && !self.has_old_layout);
        Pattern::new(cells.into_iter().collect()).with_rule(self.rule.clone())
    }

    /// Asks for the soups from 0 to `count - 1` of each root, and says whether all are here. Any that
    /// are not become [missing](Self::missing).
    pub fn require(&mut self, count: u64) -> bool {
        let mut has_all = !self.roots.is_empty() || count == 0;
        for Soups { done, wanted } in self.roots.values_mut() {
            wanted.add(0..count);
            has_all &= Ranges::from(0..count).without(done).len() == 0;
        }
        has_all
    }

    /// Each object's code and count, the commonest first. An unfinished soup counts as one
    /// `PATHOLOGICAL`, and as nothing else.
    pub fn census(&self) -> Vec<(&str, u64)> {
        let mut census: Vec<_> =
            self.objects.iter().map(|(code, tally)| (code.as_str(), tally.count)).collect();
        census.sort_by_key(|&(_, count)| Reverse(count));
        census
    }

    /// The first ten soups that have an object.
    pub fn samples(&self, code: &str) -> &[Seed] {
        self.objects.get(code).map_or(&[], |tally| &tally.samples)
    }

    /// The ten most notable soups of a kind, with their scores.
    pub fn notable(&self, kind: Notable) -> impl Iterator<Item = (&Seed, u64)> {
        self.notable.get(&kind).into_iter().flatten().map(|(Reverse(score), seed)| (seed, *score))
    }

    /// The first 10,000 soups that outran the budget of work.
    pub fn unfinished(&self) -> &[Seed] {
        &self.unfinished
    }

    /// The roots and numbers of the soups that were asked for, in any shard, and are not counted here.
    pub fn missing(&self) -> Vec<(&str, Range<u64>)> {
        let missing = self.roots.iter().flat_map(|(root, Soups { done, wanted })| {
            wanted.without(done).iter().map(|range| (root.as_str(), range)).collect::<Vec<_>>()
        });
        missing.collect()
    }

    /// Whether every soup that is counted in the other is counted here.
    pub fn includes(&self, other: &Results) -> bool {
        let has = |(root, theirs): (&String, &Soups)| {
            let none = Soups::default();
            theirs.done.without(&self.roots.get(root).unwrap_or(&none).done).len() == 0
        };
        let kind =
            |results: &Results| (results.rule.clone(), results.symmetry, results.has_old_layout);
        kind(self) == kind(other) && other.roots.iter().all(has)
    }

    /// Adds the results of other soups. On an error nothing is changed.
    pub fn merge(&mut self, other: &Results) -> Result<(), MergeError> {
        if self.rule != other.rule {
            return Err(MergeError::Rules(self.rule.clone().into(), other.rule.clone().into()));
        } else if self.symmetry != other.symmetry {
            return Err(MergeError::Symmetries(self.symmetry, other.symmetry));
        } else if self.has_old_layout != other.has_old_layout {
            return Err(MergeError::Layouts);
        } else if let Some(seed) = self.shared_soup(other) {
            return Err(MergeError::CountedTwice(seed));
        }
        let overflows = |(code, theirs): (&String, &Tally)| {
            self.objects
                .get(code)
                .is_some_and(|ours| ours.count.checked_add(theirs.count).is_none())
        };
        if self.soups().checked_add(other.soups()).is_none() || other.objects.iter().any(overflows)
        {
            return Err(MergeError::TooLarge);
        }
        self.add(other);
        Ok(())
    }

    /// The other results must be of other soups.
    pub(super) fn add(&mut self, other: &Results) {
        self.soups = self.soups.saturating_add(other.soups);
        for (root, theirs) in &other.roots {
            let ours = self.roots.entry(root.clone()).or_default();
            theirs.done.iter().for_each(|range| ours.done.add(range));
            theirs.wanted.iter().for_each(|range| ours.wanted.add(range));
        }
        for (code, theirs) in &other.objects {
            let ours = self.objects.entry(code.clone()).or_default();
            ours.count = ours.count.saturating_add(theirs.count);
            keep_least(&mut ours.samples, &theirs.samples, MAX_SAMPLES);
        }
        for (&kind, theirs) in &other.notable {
            keep_least(self.notable.entry(kind).or_default(), theirs, MAX_SAMPLES);
        }
        keep_least(&mut self.unfinished, &other.unfinished, MAX_UNFINISHED);
    }

    /// A soup that both have, perhaps under two roots: soup 12 of the root `a` is soup 2 of the root
    /// `a1`. It costs little however many roots these results have.
    fn shared_soup(&self, other: &Results) -> Option<Seed> {
        other.roots.iter().find_map(|theirs| {
            let (root, _) = theirs;
            let stem = root.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
            let shorter = (stem.len()..=root.len()).rev();
            let mut shorter = shorter.filter_map(|end| self.roots.get_key_value(&root[..end]));
            let mut longer = self.roots.range(format!("{root}1")..format!("{root}:"));
            shorter
                .find_map(|ours| soup_in_both(ours, theirs))
                .or_else(|| longer.find_map(|ours| soup_in_both(theirs, ours)))
        })
    }
}

/// The second root starts with the first.
fn soup_in_both(shorter: (&String, &Soups), longer: (&String, &Soups)) -> Option<Seed> {
    let digits = longer.0.strip_prefix(shorter.0.as_str())?;
    if digits.starts_with('0') || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let mut renumbered = longer.1.done.iter().flat_map(|range| with_prefix(digits, range));
    let number = renumbered.find_map(|range| shorter.1.done.first_in(range))?;
    Some(Seed { root: shorter.0.as_str().into(), number })
}

/// The numbers that are spelt as some digits and then a number of the range.
fn with_prefix(digits: &str, range: Range<u64>) -> Vec<Range<u64>> {
    if digits.is_empty() {
        return vec![range];
    }
    let of_length = |length: u32| {
        let least = if length == 1 { 0 } else { 10u64.pow(length - 1) };
        let end = 10u64.checked_pow(length)?;
        let base = digits.parse::<u64>().ok()?.checked_mul(end)?;
        Some(base.saturating_add(range.start.max(least))..base.saturating_add(range.end.min(end)))
    };
    (1..20).filter_map(of_length).filter(|range| !range.is_empty()).collect()
}

/// Both lists are in order.
fn keep_least<T: Ord + Clone>(ours: &mut Vec<T>, theirs: &[T], most: usize) {
    if theirs.first().is_some_and(|least| ours.len() < most || ours.last() > Some(least)) {
        ours.extend_from_slice(theirs);
        ours.sort_unstable();
        ours.truncate(most);
    }
}
