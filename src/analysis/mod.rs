//! Questions about patterns: how two differ, and what becomes of one.

mod alignment;
mod comparison;
mod diff;
mod identify;
mod soup;

pub use alignment::Alignment;
pub use comparison::{Comparison, Report, Side};
pub use diff::{Diff, Relation};
pub use identify::{
    Census, CensusEntry, DEFAULT_MAX_GENERATIONS, Facts, Growing, Growth, IdentifyOptions,
    Identity, Order, Periodic, PhaseFacts, Place, Settling, Undecided, apgcode, identify,
    identify_with,
};
pub(crate) use identify::{Fate, Oracle};
pub use soup::{SoupError, soup};
