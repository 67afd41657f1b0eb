//! The census of many random soups, with Catagolue's seeds, symmetries and codes.
//!
//! A soup is counted only when its objects can never meet again. The results depend on the soups
//! alone: not on the threads, the shards, any interruption or the CPU.
//!
//! ```
//! use life_sparse::search::Search;
//!
//! let search = Search::new("k_test").soups(200);
//! let mut results = search.clone().shard(0, 2).run()?;
//! results.merge(&search.clone().shard(1, 2).run()?)?;
//! assert_eq!(results.census(), search.run()?.census());
//! assert_eq!(results.census()[0].0, "xs4_33");
//! print!("{results}");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod checkpoint;
mod counter;
mod file;
mod objects;
mod ranges;
mod report;
mod results;
mod soups;
mod worker;

use std::ops::Range;

use crate::pattern::rule::Rule;
use crate::simulation::{Options, Simulation, SimulationError};
use ranges::Ranges;
use results::OLD_LAYOUT;

pub use checkpoint::{Checkpoint, ResultsFileCause, ResultsFileError};
pub use file::ReadResultsError;
pub use results::{MergeError, Notable, Results, Seed};
pub use soups::{ParseSoupSymmetryError, SoupSymmetry, random_root};

const DEFAULT_SOUPS: u64 = 100_000;
const MAX_ROOT: usize = 200;

/// Why a search could not be made, or was not finished.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// The root is too long.
    #[error("the root is too long: the limit is {MAX_ROOT} bytes")]
    LongRoot,
    /// Some soup's number would not fit in 64 bits.
    #[error("too many soups: their numbers must be below 2^64 - 1")]
    TooManySoups,
    /// The shard's number is not below the number of shards.
    #[error("there is no such shard: those of N are numbered from 0 to N - 1")]
    NoSuchShard,
    /// Most soups under this rule fill the plane.
    #[error("{0} explodes: most soups grow without end, so there is no census to take")]
    Explosive(Rule),
    /// The rule has more states or a longer range.
    #[error(
        "soups are searched only under two-state rules on the 3x3 neighbourhood, and {0} is not one"
    )]
    NotTwoState(Rule),
    /// Soups of this symmetry would lose it under this rule.
    #[error("{0} does not have the symmetry {1}")]
    NoSuchSymmetry(Rule, SoupSymmetry),
    /// The results to go on from are not part of this search, in this respect.
    #[error("these are the results of another search: {0}")]
    OtherSearch(String),
    /// It was stopped, or ran out of memory. The results hold the soups that were finished.
    #[error(transparent)]
    Stopped(#[from] SimulationError),
}

/// Which soups to take the census of.
#[derive(Clone, Debug)]
pub struct Search {
    root: String,
    first: u64,
    soups: u64,
    shard: (u64, u64),
    rule: Rule,
    symmetry: SoupSymmetry,
    options: Options,
}

impl Search {
    /// The first 100,000 asymmetric soups of a root, in Life. A soup's seed is the root followed by
    /// its number.
    pub fn new(root: impl Into<String>) -> Self {
        Self {
            root: root.into(),
            first: 0,
            soups: DEFAULT_SOUPS,
            shard: (0, 1),
            rule: Rule::LIFE,
            symmetry: SoupSymmetry::default(),
            options: Options::default(),
        }
    }

    /// How many soups.
    #[must_use]
    pub fn soups(self, soups: u64) -> Self {
        Self { soups, ..self }
    }

    /// The number of the first soup.
    #[must_use]
    pub fn first(self, first: u64) -> Self {
        Self { first, ..self }
    }

    /// Only share number `index`, from 0, of `count` equal shares of the soups.
    #[must_use]
    pub fn shard(self, index: u64, count: u64) -> Self {
        Self { shard: (index, count), ..self }
    }

    /// The rule.
    #[must_use]
    pub fn rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// The soups' symmetry.
    #[must_use]
    pub fn symmetry(self, symmetry: SoupSymmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// The threads, memory, deadline and monitor to work within.
    #[must_use]
    pub fn simulation(self, options: Options) -> Self {
        Self { options, ..self }
    }

    /// The numbers of the soups in its shard.
    pub fn share(&self) -> Result<Range<u64>, SearchError> {
        let (index, count) = self.shard;
        self.first.checked_add(self.soups).ok_or(SearchError::TooManySoups)?;
        let start = |index: u64| {
            self.first + (u128::from(self.soups) * u128::from(index) / u128::from(count)) as u64
        };
        if index < count {
            Ok(start(index)..start(index + 1))
        } else {
            Err(SearchError::NoSuchShard)
        }
    }

    /// Takes the whole census.
    pub fn run(&self) -> Result<Results, SearchError> {
        let mut results = self.start(None)?;
        self.finish(&mut results, |_, _| {}).map(|()| results)
    }

    /// The results to begin with: none, or those of an earlier try, which must be part of this search.
    pub fn start(&self, earlier: Option<Results>) -> Result<Results, SearchError> {
        if self.root.len() > MAX_ROOT {
            return Err(SearchError::LongRoot);
        }
        self.symmetry.check(&self.rule)?;
        let mut results = earlier.unwrap_or_else(|| Results::new(self.rule.clone(), self.symmetry));
        self.check_part(&results)?;
        if self.explodes()? {
            return Err(SearchError::Explosive(self.rule.clone()));
        }
        results.roots.entry(self.root.clone()).or_default().wanted =
            (self.first..self.first + self.soups).into();
        Ok(results)
    }

    /// Adds the soups that the results lack. Several times a second, `observe` is given the results
    /// so far, and the rare objects that are new to them.
    pub fn finish(
        &self,
        results: &mut Results,
        observe: impl FnMut(&Results, &[String]),
    ) -> Result<(), SearchError> {
        let rule = self.symmetry.check(&self.rule)?;
        self.check_part(results)?;
        let done = &results.roots.entry(self.root.clone()).or_default().done;
        let left = Ranges::from(self.share()?).without(done);
        Ok(worker::run_all(self, rule, left, results, observe)?)
    }

    fn check_part(&self, results: &Results) -> Result<(), SearchError> {
        let share = Ranges::from(self.share()?);
        let other = |why: String| Err(SearchError::OtherSearch(why));
        if (&results.rule, results.symmetry) != (&self.rule, self.symmetry) {
            return other(format!("they are for {} and {}", results.rule, results.symmetry));
        }
        if results.has_old_layout {
            return other(OLD_LAYOUT.into());
        }
        for (root, soups) in &results.roots {
            if *root != self.root {
                return other(format!("they have the root {root}"));
            } else if let Some(extra) = soups.done.without(&share).iter().next() {
                return other(format!("they hold soups {} to {}", extra.start, extra.end - 1));
            }
        }
        Ok(())
    }

    /// Whether half of a few fixed soups soon pass a population that ash never has.
    fn explodes(&self) -> Result<bool, SimulationError> {
        const SOUPS: usize = 8;
        const POPULATION: u64 = 20_000;
        const GENERATIONS: u64 = 4096;
        if self.rule == Rule::LIFE {
            return Ok(false);
        }
        let mut explosions = 0;
        for number in 0..SOUPS {
            let soup = SoupSymmetry::default()
                .soup(&format!("trial{number}"))
                .with_rule(self.rule.clone());
            let mut simulation = Simulation::with_options(&soup, &self.options.clone().threads(1));
            let mut samples = simulation.samples(GENERATIONS, 128);
            while let Some(now) = samples.advance()? {
                if now.population() > POPULATION.into() {
                    explosions += 1;
                    break;
                }
            }
        }
        Ok(2 * explosions >= SOUPS)
    }
}
