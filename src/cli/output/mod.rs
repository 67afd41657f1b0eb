//! What the program gives back: files, messages and exit statuses.

pub(super) mod emit;
pub(super) mod messages;
pub(super) mod partial;
pub(super) mod stdout;

use life_sparse::analysis::Comparison;

use messages::Failure;

/// Exit statuses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Done = 0,
    Differs = 1,
    Refused = 2,
    Stopped = 3,
    Interrupted = 130,
}

impl Status {
    pub(crate) fn of(comparison: &Comparison) -> Self {
        if comparison.is_equal() { Self::Done } else { Self::Differs }
    }
}

pub(crate) type Result<T = Status> = std::result::Result<T, Failure>;
