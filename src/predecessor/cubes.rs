//! A rule as the least that must be known of a neighbourhood to tell what its cell becomes.

use crate::pattern::rule::{BinaryRule, Neighbourhood, PLACES};

const ALL: Neighbourhood = 511;

/// The neighbourhoods in which the `known` cells are as in `live`. They all have one outcome.
#[derive(Clone, Copy)]
pub(super) struct Cube {
    pub(super) known: Neighbourhood,
    pub(super) live: Neighbourhood,
    pub(super) lives: bool,
}

/// Every cube that would not be one if less were known. As clauses, these let a solver draw each
/// conclusion about a cell's neighbours as soon as it follows.
pub(super) fn prime_cubes(rule: &BinaryRule) -> Vec<Cube> {
    // By what is known and what is live, the outcome if there is only one.
    let mut outcomes = vec![[None; ALL as usize + 1]; ALL as usize + 1];
    for (known, live) in all_cubes() {
        let unknown = ALL & !known;
        let lowest = unknown & unknown.wrapping_neg();
        let halves = [live, live | lowest]
            .map(|live| outcomes[usize::from(known | lowest)][usize::from(live)]);
        outcomes[usize::from(known)][usize::from(live)] = match unknown {
            0 => Some(rule.lives(live)),
            _ => halves[0].filter(|_| halves[0] == halves[1]),
        };
    }
    let outcome =
        |known: Neighbourhood, live| outcomes[usize::from(known)][usize::from(live & known)];
    let prime = |(known, live)| {
        let lives = outcome(known, live)?;
        let is_needless =
            |bit: Neighbourhood| known & bit != 0 && outcome(known & !bit, live).is_some();
        (!PLACES.iter().any(|&(_, bit)| is_needless(bit))).then_some(Cube { known, live, lives })
    };
    all_cubes().filter_map(prime).collect()
}

/// Each comes after all in which more is known.
fn all_cubes() -> impl Iterator<Item = (Neighbourhood, Neighbourhood)> {
    (0..=ALL).rev().flat_map(|known| {
        let subsets =
            std::iter::successors(Some(known), move |live| Some(live.checked_sub(1)? & known));
        subsets.map(move |live| (known, live))
    })
}
