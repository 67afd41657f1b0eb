//! Why a simulation can stop short.

/// Why a simulation stopped short. It is left at a whole generation, and can go on from there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SimulationError {
    /// [`Monitor::cancel`](crate::Monitor::cancel) was called.
    #[error("cancelled")]
    Cancelled,
    /// The pattern does not fit the memory allowed.
    #[error("the pattern does not fit in the memory allowed")]
    OutOfMemory,
    /// The cells are too far apart for the engine. Only HashLife spans more than 2^60.
    #[error("the cells are too far apart for this engine: only HashLife spans more than 2^60")]
    OutOfRange,
    /// The run would end after generation 2^1000.
    #[error("too many generations: the limit is generation 2^1000")]
    TooManyGenerations,
    /// The [deadline](crate::Options::deadline) has passed.
    #[error("the time allowed has run out")]
    TimedOut,
}
