//! All that decides how cells evolve: the rule, the grid and the generation's parity.

use std::fmt;
use std::str::FromStr;

use super::rule::{ParseRuleError, Rule};
use super::topology::{ParseTopologyError, Topology};
use crate::geometry::Count;

/// The endings of rules whose extra states only mark cells, each with its highest state.
const MARKING_FAMILIES: [(&str, u64); 2] = [("history", 6), ("super", 25)];

/// A rule on a plane or grid, at an even or an odd generation.
///
/// It parses from, and prints as, the rule field of a file. A History or Super rule stands for the
/// rule that its live cells follow. What is parsed is at an even generation.
///
/// ```
/// use life_sparse::{Rule, Universe};
///
/// let universe: Universe = "LifeHistory:t30,20".parse()?;
/// assert_eq!((universe.rule(), universe.topology().width()), (&Rule::LIFE, Some(30)));
/// assert_eq!(universe.to_string(), "B3/S23:T30,20");
/// # Ok::<(), life_sparse::ParseUniverseError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Universe {
    rule: Rule,
    topology: Topology,
    /// Whether the rule strobes and the generation is odd. No other rule can tell.
    is_odd: bool,
}

/// Why a string is not a [`Universe`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseUniverseError {
    /// The part before the colon is not a rule.
    #[error(transparent)]
    Rule(#[from] ParseRuleError),
    /// The part after it is not a grid.
    #[error(transparent)]
    Grid(#[from] ParseTopologyError),
}

impl Universe {
    /// A rule on a plane or grid, at generation 0.
    pub const fn new(rule: Rule, topology: Topology) -> Self {
        Self { rule, topology, is_odd: false }
    }

    /// The rule.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The plane or grid.
    pub fn topology(&self) -> &Topology {
        &self.topology
    }

    /// The same universe, some generations later.
    #[must_use]
    pub fn after(self, generations: impl Into<Count>) -> Self {
        let flips = self.rule.strobes() && generations.into().is_odd();
        Self { is_odd: self.is_odd != flips, ..self }
    }

    /// The rule that takes the stored cells to the next generation. It never has B0: under a rule
    /// that does, the stored cells are those that differ from the background.
    ///
    /// ```
    /// let universe: life_sparse::Universe = "B03/S23".parse()?;
    /// assert_eq!(universe.after(1).next_rule().to_string(), "B56/S58");
    /// assert_eq!(universe.after(2), universe);
    /// # Ok::<(), life_sparse::ParseUniverseError>(())
    /// ```
    pub fn next_rule(&self) -> Rule {
        self.rule.phase(self.is_odd)
    }

    /// Which of a strobing rule's two steps comes next: 0 or 1. Always 0 for any other rule.
    pub(crate) fn parity(&self) -> usize {
        self.is_odd.into()
    }

    pub(crate) fn with_topology(self, topology: Topology) -> Self {
        Self { topology, ..self }
    }

    /// Parses a rule field, and gives the highest state that its rule allows too.
    pub(crate) fn parse_with_states(text: &str) -> Result<(Self, u64), ParseUniverseError> {
        let (name, grid) = text.split_once(':').unwrap_or((text, ""));
        let (name, last_state) = without_marking_family(name.trim());
        let rule = name.parse()?;
        let topology = if grid.trim().is_empty() { Topology::PLANE } else { grid.parse()? };
        Ok((Self::new(rule, topology), last_state))
    }
}

fn without_marking_family(name: &str) -> (&str, u64) {
    let lower = name.to_ascii_lowercase();
    let family = MARKING_FAMILIES.into_iter().find(|(ending, _)| lower.ends_with(ending));
    family
        .map_or((name, 1), |(ending, last_state)| (&name[..name.len() - ending.len()], last_state))
}

impl FromStr for Universe {
    type Err = ParseUniverseError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::parse_with_states(text).map(|(universe, _)| universe)
    }
}

impl fmt::Display for Universe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.topology.suffix() {
            Some(grid) => write!(f, "{}:{grid}", self.rule),
            None => self.rule.fmt(f),
        }
    }
}
