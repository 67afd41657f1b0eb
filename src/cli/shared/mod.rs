//! What the commands share: flags, files, messages and signals.

pub(super) mod emit;
pub(super) mod input;
pub(super) mod messages;
pub(super) mod partial;
pub(super) mod picture;
pub(super) mod resources;
pub(super) mod setup;
pub(super) mod stdout;
pub(super) mod stop;
pub(super) mod values;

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
    pub(crate) fn exit(self) -> ! {
        if self == Self::Interrupted || stop::signals::received().is_some() {
            stop::signals::raise();
        }
        std::process::exit(self as i32)
    }

    pub(crate) fn of(comparison: &Comparison) -> Self {
        if comparison.is_equal() { Self::Done } else { Self::Differs }
    }
}

pub(crate) type Result<T = Status> = std::result::Result<T, Failure>;
