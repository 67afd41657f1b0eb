//! Why a rule is refused.

use std::fmt;
use std::path::PathBuf;

use crate::text::shown;

/// Why a string is not a [`Rule`](crate::Rule).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseRuleError {
    /// The rule is of the named family, which Golly does not run either.
    #[error("{0} rules are not supported")]
    UnsupportedFamily(&'static str),
    /// It is no known name or notation, and no rule file has its name.
    #[error("unknown rule: it is no known name or notation, and no rule file was found for it")]
    Unknown,
    /// A count is higher than the number of neighbours.
    #[error("bad rule: a cell cannot have {0} neighbours")]
    TooManyNeighbours(u32),
    /// A count is followed by a letter that names no arrangement of that many neighbours.
    #[error("bad rule: {0}{1} is not an arrangement of neighbours")]
    NoSuchArrangement(u32, char),
    /// A MAP rule has the wrong length or a character outside base 64.
    #[error("bad rule: MAP takes 86, 22 or 6 base-64 digits")]
    BadMap,
    /// It is in a known notation, but is wrong in the way described.
    #[error("bad rule: {0}")]
    Invalid(&'static str),
    /// Its rule file is wrong.
    #[error(transparent)]
    File(Box<RuleFileError>),
}

/// What is wrong with a rule file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct RuleFileError {
    /// The file, unless the rule is written inside a pattern's.
    pub path: Option<PathBuf>,
    /// The line, counted from 1.
    pub line: usize,
    /// What is wrong there.
    pub problem: String,
}

impl RuleFileError {
    pub(super) fn new(line: usize, problem: impl Into<String>) -> Self {
        Self { path: None, line, problem: problem.into() }
    }
}

impl From<RuleFileError> for ParseRuleError {
    fn from(error: RuleFileError) -> Self {
        Self::File(error.into())
    }
}

impl fmt::Display for RuleFileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.path {
            Some(path) => write!(f, "{}, line {}: {}", shown(path), self.line, self.problem),
            None => write!(f, "bad rule: {}", self.problem),
        }
    }
}
