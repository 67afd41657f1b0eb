//! Questions about patterns: how two differ, and what becomes of one.

mod diff;
mod identify;
mod soup;

pub use diff::{Diff, Relation};
pub use identify::{
    Census, CensusEntry, DEFAULT_MAX_GENERATIONS, Growth, Identity, Periodic, Settling, Undecided,
    identify,
};
pub use soup::{SoupError, soup};
