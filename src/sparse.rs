//! The sparse stepper: the plain definition of a generation, which every engine is tested against.

pub(crate) mod states;

use hashbrown::HashMap;

use crate::cells::LiveSet;
use crate::geometry::Point;
use crate::pattern::rule::{Neighbourhood, PLACES, Rule};
use crate::pattern::topology::Topology;

/// The next generation on the infinite plane.
///
/// Each live cell tells the nine cells around it that it is there, so no other cell is looked at.
/// For a rule with B0, pass [`Universe::next_rule`](crate::Universe::next_rule).
/// Nothing is born beyond the range of `i64`, and only live cells are kept.
/// [`Simulation`](crate::Simulation) has no such limit, and keeps every state.
///
/// ```
/// use life_sparse::{LiveSet, Rule, sparse};
///
/// let blinker: LiveSet = [(0, 1), (1, 1), (2, 1)].into_iter().collect();
/// let upright: LiveSet = [(1, 0), (1, 1), (1, 2)].into_iter().collect();
/// assert_eq!(sparse::step(&blinker, &Rule::LIFE), upright);
/// ```
pub fn step(cells: &LiveSet, rule: &Rule) -> LiveSet {
    let Some(rule) = rule.binary() else { return states::step_live(cells, rule, &Topology::PLANE) };
    let mut neighbourhoods: HashMap<Point, Neighbourhood> = HashMap::with_capacity(4 * cells.len());
    for cell in cells.unordered() {
        for ((dx, dy), bit) in PLACES {
            if let Some(centre) = cell.offset(-dx, -dy) {
                *neighbourhoods.entry(centre).or_default() |= bit;
            }
        }
    }
    neighbourhoods.into_iter().filter(|&(_, seen)| rule.lives(seen)).map(|(cell, _)| cell).collect()
}
