//! Questions about patterns: how two differ, where one is in another, and what becomes of one.

mod alignment;
mod comparison;
mod diff;
mod escapees;
mod find;
mod identify;
mod object_at;
mod soup;

pub use alignment::Alignment;
pub use comparison::{Comparison, Report, Side};
pub use diff::{Diff, Relation};
pub(crate) use escapees::Escapees;
pub use find::{FindError, Matches, find};
pub use identify::{
    Census, CensusEntry, DEFAULT_MAX_GENERATIONS, Facts, Growing, Growth, IdentifyOptions,
    Identity, Order, Periodic, PhaseFacts, Place, Settling, Undecided, apgcode, identify,
    identify_with,
};
pub(crate) use identify::{Fate, Oracle};
pub use object_at::object_at;
pub use soup::{SoupError, soup};
