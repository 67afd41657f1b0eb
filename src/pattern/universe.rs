//! All that decides how cells evolve: the rule, the grid and the generation's parity.

use std::fmt;
use std::str::FromStr;

use super::rule::{ParseRuleError, Rule, RuleFiles};
use super::topology::{ParseTopologyError, Topology};
use crate::geometry::Count;

/// A rule on a plane or grid, at an even or an odd generation.
///
/// It parses from, and prints as, the rule field of a file. What is parsed is at an even generation.
///
/// ```
/// use life_sparse::{Rule, Universe};
///
/// let universe: Universe = "Life:t30,20".parse()?;
/// assert_eq!((universe.rule(), universe.topology().width()), (&Rule::LIFE, Some(30)));
/// assert_eq!(universe.to_string(), "B3/S23:T30,20");
/// # Ok::<(), life_sparse::ParseUniverseError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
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
    pub fn after(&self, generations: impl Into<Count>) -> Self {
        let flips = self.rule.strobes() && generations.into().is_odd();
        Self { is_odd: self.is_odd != flips, ..self.clone() }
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

    /// Parses a rule field whose rule may be defined by a file. As in Golly, a side of a grid that is
    /// under twice a long range is raised to that.
    pub fn parse_with(text: &str, rules: &RuleFiles) -> Result<Self, ParseUniverseError> {
        Self::parse_in(text, rules, &[])
    }

    /// As [`parse_with`](Self::parse_with), where a pattern's `file` can also hold the definition.
    pub(crate) fn parse_in(
        text: &str,
        rules: &RuleFiles,
        file: &[u8],
    ) -> Result<Self, ParseUniverseError> {
        let (name, grid) = text.split_once(':').unwrap_or((text, ""));
        let rule = rules.rule_in(name, file)?;
        let topology = Self::grid_for(&rule, grid)?;
        Ok(Self::new(rule, topology))
    }

    /// The grid that a suffix names under a rule.
    pub(crate) fn grid_for(rule: &Rule, suffix: &str) -> Result<Topology, ParseTopologyError> {
        let topology = match suffix.trim() {
            "" => Topology::PLANE,
            "T" | "t" | "P" | "p" if rule.least_side().is_some() => Topology::PLANE,
            grid => Topology::parse(grid, rule.least_side().unwrap_or(0))?,
        };
        if !rule.allows(&topology) {
            let reason = "Larger than Life runs only within walls or on an unshifted torus";
            return Err(ParseTopologyError::Impossible(reason));
        }
        Ok(topology)
    }
}

impl FromStr for Universe {
    type Err = ParseUniverseError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::parse_with(text, &RuleFiles::default())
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
