//! Rules: what a cell becomes, given the cells round it.
//!
//! | Module | Family |
//! |---|---|
//! | `binary` | Two states on the 3x3 neighbourhood, as Life has |
//! | `generations` | Such a rule, whose cells decay through more states |
//! | `marked` | Such a rule, with states that mark cells: History, Super and Investigator |
//! | `ranged` | Larger than Life and HROT, which count cells over a longer range |
//! | `tree` | Any number of states on the 3x3 neighbourhood: rule files, and von Neumann's rules |

mod binary;
mod colours;
mod error;
mod files;
mod generations;
mod marked;
mod names;
mod parse;
mod query;
mod ranged;
mod tree;

use std::fmt;
use std::sync::Arc;

pub(crate) use binary::{BinaryRule, CENTRE, Exception, LETTERS, Neighbourhood, PLACES};
pub use error::{ParseRuleError, RuleFileError};
pub use files::RuleFiles;
pub(crate) use files::inline_rule;
pub(crate) use generations::{Generations, decay};
pub(crate) use marked::Marked;
pub(crate) use ranged::Ranged;
pub(crate) use tree::{Tree, TreeRule};

/// What a cell becomes, given the cells round it.
///
/// Spellings of the same rule are equal, and `Display` gives the one that Golly writes. It parses
/// from any notation or well-known name. [`RuleFiles`] finds the rules that are defined by files.
///
/// ```
/// use life_sparse::Rule;
///
/// assert_eq!("23/3".parse(), Ok(Rule::LIFE));
/// assert_eq!("s23/b63".parse::<Rule>()?.to_string(), "B36/S23");
/// assert_eq!("Brian's Brain".parse::<Rule>()?.states(), 3);
/// # Ok::<(), life_sparse::ParseRuleError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Rule(pub(crate) Family);

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Family {
    Binary(BinaryRule),
    Generations(Generations),
    Marked(Arc<Marked>),
    Ranged(Arc<Ranged>),
    Tree(Arc<TreeRule>),
}

impl Rule {
    /// Conway's rule, B3/S23.
    pub const LIFE: Rule = Rule(Family::Binary(BinaryRule::LIFE));

    /// Its table, if it has two states and the 3x3 neighbourhood.
    pub(crate) fn binary(&self) -> Option<&BinaryRule> {
        match &self.0 {
            Family::Binary(rule) => Some(rule),
            _ => None,
        }
    }

    /// The next state of a cell, given the state at each offset from it. `is_odd_cell` is whether
    /// its coordinates have an odd sum.
    pub(crate) fn next(&self, state_at: &dyn Fn(i64, i64) -> u8, is_odd_cell: bool) -> u8 {
        let block = || PLACES.map(|((dx, dy), _)| state_at(dx, dy));
        match &self.0 {
            Family::Binary(rule) => {
                rule.lives(binary::neighbourhood_of(&block(), |state| state == 1)).into()
            }
            Family::Generations(rule) => rule.next(&block()),
            Family::Marked(rule) => rule.next(&block()),
            Family::Ranged(rule) => rule.next(state_at, is_odd_cell),
            Family::Tree(rule) => rule.tree.next(&block()),
        }
    }

    /// The rule that steps the cells that differ from the background, from an even or odd generation.
    pub(crate) fn phase(&self, is_odd: bool) -> Rule {
        match &self.0 {
            Family::Binary(rule) => rule.phase(is_odd).into(),
            Family::Ranged(rule) => Self(Family::Ranged(rule.phase(is_odd).into())),
            _ => self.clone(),
        }
    }
}

impl From<BinaryRule> for Rule {
    fn from(rule: BinaryRule) -> Self {
        Self(Family::Binary(rule))
    }
}

impl From<TreeRule> for Rule {
    fn from(rule: TreeRule) -> Self {
        Self(Family::Tree(rule.into()))
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Family::Binary(rule) => rule.fmt(f),
            Family::Generations(rule) => rule.fmt(f),
            Family::Marked(rule) => rule.fmt(f),
            Family::Ranged(rule) => rule.fmt(f),
            Family::Tree(rule) => f.write_str(&rule.name),
        }
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}
