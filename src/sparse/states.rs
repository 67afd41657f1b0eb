//! The sparse stepper for every other rule: the plain definition that their engines are tested against.

use hashbrown::{HashMap, HashSet};

use crate::cells::LiveSet;
use crate::geometry::Point;
use crate::pattern::rule::Rule;
use crate::pattern::topology::Topology;

/// The state of each cell that is not in state 0.
pub(crate) type StateMap = HashMap<Point, u8>;

/// The next generation, under a rule without B0. `is_odd_origin` is whether (0, 0) stands for a cell
/// whose coordinates have an odd sum. `proceed` is asked before each cell, and told how
/// many are listed.
pub(crate) fn step<E>(
    cells: &StateMap,
    rule: &Rule,
    grid: &Topology,
    is_odd_origin: bool,
    proceed: impl Fn(usize) -> Result<(), E>,
) -> Result<StateMap, E> {
    let range = i64::from(rule.range());
    let mut within_reach: HashSet<Point> = HashSet::new();
    for &cell in cells.keys() {
        proceed(within_reach.len())?;
        for dy in -range..=range {
            within_reach.extend((-range..=range).filter_map(|dx| grid.neighbour(cell, (dx, dy))));
        }
    }
    let mut next = StateMap::new();
    for cell in within_reach {
        proceed(next.len())?;
        let state_at =
            |dx, dy| *grid.neighbour(cell, (dx, dy)).and_then(|at| cells.get(&at)).unwrap_or(&0);
        let is_odd_cell = ((cell.x ^ cell.y) & 1 == 1) != is_odd_origin;
        match rule.next(&state_at, is_odd_cell) {
            0 => {}
            state => _ = next.insert(cell, state),
        }
    }
    Ok(next)
}

/// The cells that are live after a step of cells in state 1.
pub(crate) fn step_live(cells: &LiveSet, rule: &Rule, grid: &Topology) -> LiveSet {
    let cells = cells.unordered().map(|cell| (cell, 1)).collect();
    let Ok(next) = step(&cells, rule, grid, false, |_| Ok::<_, std::convert::Infallible>(()));
    next.into_iter().filter(|&(_, state)| rule.is_live(state)).map(|(cell, _)| cell).collect()
}
