//! The bounded adapter: the sparse stepper on an m x n grid.

use crate::cells::LiveSet;
use crate::geometry::Point;
use crate::pattern::rule::{PLACES, Rule};
use crate::pattern::topology::Topology;
use crate::pattern::universe::Universe;
use crate::sparse;

/// The cells that are on the grid.
pub fn clip(cells: &LiveSet, grid: &Topology) -> LiveSet {
    cells.unordered().filter(|&cell| grid.contains(cell)).collect()
}

/// The next generation on a grid. Cells outside it are dead, before the step and after.
///
/// ```
/// use life_sparse::{LiveSet, Rule, Topology, bounded};
///
/// let against_the_wall: LiveSet = [(0, 0), (0, 1), (0, 2)].into_iter().collect();
/// let next = bounded::step(&against_the_wall, &Rule::LIFE, &Topology::walled(3, 3));
/// assert_eq!(next, [(0, 1), (1, 1)].into_iter().collect());
/// ```
pub fn step(cells: &LiveSet, rule: &Rule, grid: &Topology) -> LiveSet {
    let mut seen = clip(cells, grid);
    if rule.binary().is_none() {
        return sparse::states::step_live(&seen, rule, grid);
    }
    if grid.wraps() {
        for place in seen_across_edges(&seen, grid) {
            seen.insert(place);
        }
    }
    clip(&sparse::step(&seen, rule), grid)
}

/// The next generation in a universe, by whichever stepper it calls for.
pub(crate) fn step_in(cells: &LiveSet, universe: &Universe) -> LiveSet {
    if universe.topology().is_plane() {
        sparse::step(cells, &universe.next_rule())
    } else {
        step(cells, &universe.next_rule(), universe.topology())
    }
}

/// The places just outside the grid at which its edge cells see a live cell.
fn seen_across_edges(cells: &LiveSet, grid: &Topology) -> Vec<Point> {
    let outside_around = |cell: Point| {
        let around = PLACES.into_iter().filter_map(move |((dx, dy), _)| cell.offset(dx, dy));
        around.filter(|&place| !grid.contains(place))
    };
    // Seeing is mutual, so whoever sees a live cell across an edge is among the cells that it sees.
    let onlookers = cells.unordered().flat_map(outside_around).filter_map(|at| grid.resolve(at));
    onlookers
        .flat_map(outside_around)
        .filter(|&place| grid.resolve(place).is_some_and(|cell| cells.contains(cell)))
        .collect()
}
