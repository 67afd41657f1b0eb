//! Results as JSON, to be kept, resumed and added up.

use std::cmp::Reverse;
use std::io::Read;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::ranges::Ranges;
use super::results::{MAX_SAMPLES, Notable, Results, Seed, Soups, Tally};
use crate::format::TEXT_BYTES;
use crate::source::file::SEARCH_FORMAT;
use crate::text::json;

/// Version 2 differs only in that a hexagonal rule's soups are mirrored, so no other rule needs it.
const MIRRORED_VERSION: u64 = 2;
/// The key of each kind of notable soup.
const NOTABLE: [(Notable, &str); 3] = [
    (Notable::LongLived, "long_lived"),
    (Notable::Vanishing, "vanishing"),
    (Notable::Huge, "huge"),
];

/// Why a file does not hold the [`Results`] of a search.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadResultsError {
    /// It could not be read, or is not JSON with the right keys.
    #[error("not the results of a search: {0}")]
    Malformed(String),
    /// It is in this version of the format, which came later.
    #[error("these results are in version {0} of the format, which needs a later life-sparse")]
    LaterVersion(u64),
    /// This part of it disagrees with the rest.
    #[error("the results are damaged: {0}")]
    Inconsistent(&'static str),
}

#[derive(Deserialize)]
struct Header {
    format: String,
    version: u64,
}

#[derive(Deserialize, Serialize)]
struct File {
    format: String,
    version: u64,
    rule: String,
    symmetry: String,
    root: Option<String>,
    soups: u64,
    objects: u128,
    ranges: Vec<RootRanges>,
    census: IndexMap<String, u64>,
    samples: IndexMap<String, Vec<String>>,
    notable: IndexMap<String, Vec<Scored>>,
    unfinished: Vec<String>,
}

#[derive(Deserialize, Serialize)]
struct RootRanges {
    root: String,
    done: Vec<(u64, u64)>,
    wanted: Vec<(u64, u64)>,
    #[serde(skip_deserializing)]
    missing: Vec<(u64, u64)>,
}

#[derive(Deserialize, Serialize)]
struct Scored {
    seed: String,
    #[serde(flatten)]
    score: Score,
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum Score {
    Lifespan(u64),
    Population(u64),
}

impl Results {
    /// All of it, as one line of JSON that [`read_from`](Self::read_from) reads.
    pub fn to_json(&self) -> String {
        let census = self.census();
        let is_mirrored = self.rule.is_hexagonal() && !self.has_old_layout;
        let seeds = |seeds: &[Seed]| seeds.iter().map(Seed::to_string).collect();
        let spans =
            |ranges: &Ranges| ranges.iter().map(|range| (range.start, range.end - 1)).collect();
        let ranges = self.roots.iter().map(|(root, Soups { done, wanted })| RootRanges {
            root: root.to_string(),
            done: spans(done),
            wanted: spans(wanted),
            missing: spans(&wanted.without(done)),
        });
        let notable = NOTABLE.map(|(kind, key)| {
            let unit = if kind == Notable::Huge { Score::Population } else { Score::Lifespan };
            let scored =
                |(seed, score): (&Seed, u64)| Scored { seed: seed.to_string(), score: unit(score) };
            (key.into(), self.notable(kind).map(scored).collect())
        });
        json::line(&File {
            format: SEARCH_FORMAT.into(),
            version: if is_mirrored { MIRRORED_VERSION } else { 1 },
            rule: self.rule.to_string(),
            symmetry: self.symmetry.to_string(),
            root: self.root().map(String::from),
            soups: self.soups(),
            objects: self.total(),
            ranges: ranges.collect(),
            census: census.iter().map(|&(code, count)| (code.into(), count)).collect(),
            samples: census
                .iter()
                .map(|&(code, _)| (code.into(), seeds(self.samples(code))))
                .collect(),
            notable: notable.into(),
            unfinished: seeds(&self.unfinished),
        })
    }

    pub(super) fn total(&self) -> u128 {
        self.objects.values().map(|tally| u128::from(tally.count)).sum()
    }

    /// Reads what [`to_json`](Self::to_json) wrote, and checks that its parts agree.
    ///
    /// ```
    /// use life_sparse::search::{Results, Search};
    ///
    /// let results = Search::new("k_test").soups(10).run()?;
    /// assert_eq!(Results::read_from(results.to_json().as_bytes())?, results);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn read_from(stream: impl Read) -> Result<Self, ReadResultsError> {
        let mut bytes = Vec::new();
        stream.take(TEXT_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(malformed)?;
        if bytes.len() > TEXT_BYTES {
            return Err(malformed("it is over 400 MiB"));
        }
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        match serde_json::from_str(&text).map_err(malformed)? {
            Header { format, .. } if format != SEARCH_FORMAT => {
                Err(malformed("its format is another"))
            }
            Header { version: 1..=MIRRORED_VERSION, .. } => {
                serde_json::from_str::<File>(&text).map_err(malformed)?.into_results()
            }
            Header { version, .. } => Err(ReadResultsError::LaterVersion(version)),
        }
    }

    /// The soup that was counted, of those that a text could name.
    fn seed(&self, text: &str) -> Result<Seed, ReadResultsError> {
        let split_at = |at: usize| {
            let (root, digits) = text.split_at_checked(at)?;
            let number =
                digits.parse::<u64>().ok().filter(|number| number.to_string() == digits)?;
            self.roots.get(root)?.done.first_in(number..number.checked_add(1)?)?;
            Some(Seed { root: root.into(), number })
        };
        let found = (text.len().saturating_sub(20)..text.len()).find_map(split_at);
        found.ok_or(ReadResultsError::Inconsistent("a seed is not among the soups that were done"))
    }

    fn seeds(&self, texts: &[String]) -> Result<Vec<Seed>, ReadResultsError> {
        let mut seeds = texts.iter().map(|text| self.seed(text)).collect::<Result<Vec<_>, _>>()?;
        seeds.sort_unstable();
        Ok(seeds)
    }
}

fn malformed(why: impl ToString) -> ReadResultsError {
    ReadResultsError::Malformed(why.to_string())
}

fn require(holds: bool, otherwise: &'static str) -> Result<(), ReadResultsError> {
    if holds { Ok(()) } else { Err(ReadResultsError::Inconsistent(otherwise)) }
}

fn ranges(spans: &[(u64, u64)]) -> Result<Ranges, ReadResultsError> {
    let mut ranges = Ranges::default();
    let mut next = 0;
    for &(first, last) in spans {
        require(next <= first && first <= last && last < u64::MAX, "the ranges are out of order")?;
        next = last + 1;
        ranges.add(first..next);
    }
    Ok(ranges)
}

impl File {
    fn into_results(self) -> Result<Results, ReadResultsError> {
        const DIFFERENT: &str = "the census and the samples differ";
        let mut results = Results::new(
            self.rule.parse().map_err(malformed)?,
            self.symmetry.parse().map_err(malformed)?,
        );
        results
            .rule
            .binary()
            .ok_or_else(|| malformed("the rule has more states or a longer range"))?;
        results.has_old_layout = results.rule.is_hexagonal() && self.version < MIRRORED_VERSION;
        for RootRanges { root, done, wanted, .. } in self.ranges {
            let soups = Soups { done: ranges(&done)?, wanted: ranges(&wanted)? };
            results.soups = results.soups.saturating_add(soups.done.len());
            require(results.roots.insert(root, soups).is_none(), "a root is listed twice")?;
        }
        require(results.soups() == self.soups, "the ranges do not add up to the soups")?;
        require(self.census.len() == self.samples.len(), DIFFERENT)?;
        for (code, count) in self.census {
            let samples =
                self.samples.get(&code).ok_or(ReadResultsError::Inconsistent(DIFFERENT))?;
            require(
                (1..=MAX_SAMPLES).contains(&samples.len()),
                "an object has no samples, or too many",
            )?;
            let samples = results.seeds(samples)?;
            results.objects.insert(code, Tally { count, samples });
        }
        require(results.total() == self.objects, "the census does not add up to the objects")?;
        for (kind, key) in NOTABLE {
            for Scored { seed, score } in self.notable.get(key).into_iter().flatten() {
                let (Score::Lifespan(score) | Score::Population(score)) = score;
                let seed = results.seed(seed)?;
                results.notable.entry(kind).or_default().push((Reverse(*score), seed));
            }
        }
        results.notable.values_mut().for_each(|soups| soups.sort_unstable());
        results.unfinished = results.seeds(&self.unfinished)?;
        Ok(results)
    }
}
