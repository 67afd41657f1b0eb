//! The policy, with no engine in sight.

mod accounts;
mod decisions;
mod runs;

use super::Stepped;
use crate::engine::costs::{Costs, Nanos};
use crate::engine::kernel::Family;

fn costs() -> Costs {
    Costs::new(Family::Life, 8)
}

fn finished(generations: f64, work: Nanos) -> Stepped {
    Stepped { generations, unfinished: 0.0, work }
}

fn unfinished(length: f64, work: Nanos) -> Stepped {
    Stepped { generations: 0.0, unfinished: length, work }
}
