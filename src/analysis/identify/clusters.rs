//! Taking apart a pattern that is too large to follow as a whole, and that stays where it is.
//!
//! If it repeats in place, two sets of cells that are out of each other's reach in all its phases
//! never affect each other. Each such **cluster** is taken apart alone, and each shape only once.

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;

use super::groups::Groups;
use super::history::{HISTORY_CELLS, Points, Stepper, shifted};
use super::separate::{Parts, separate};
use crate::cells::CellSet;
use crate::geometry::Point;
use crate::simulation::{Simulation, SimulationError};

/// Every cell that is ever live, if the pattern is as it is now within `span` generations.
pub(super) fn envelope(
    mut simulation: Simulation,
    stepper: Stepper,
    span: usize,
) -> Result<Option<CellSet>, SimulationError> {
    let start = simulation.cells().clone();
    let mut envelope = start.clone();
    for time in 1..=span {
        simulation.advance(1)?;
        if stepper.repeats(time, (0, 0)) && *simulation.cells() == start {
            return Ok(Some(envelope).filter(|cells| cells.population() <= HISTORY_CELLS.into()));
        }
        envelope = envelope.union(simulation.cells());
    }
    Ok(None)
}

/// As [`separate`], on the plane, for cells that never leave their `envelope`.
pub(super) fn separate_clusters(
    start: &[Point],
    envelope: &CellSet,
    stepper: Stepper,
    span: usize,
) -> Option<Parts> {
    let (mut shapes, mut distinct_cells) = (HashMap::new(), 0);
    let mut whole = Parts::new(span);
    for cluster in clusters(start, &envelope.points().ok()?.collect::<Points>()) {
        let Point { x, y } = cluster[0];
        let parts: &Parts = match shapes.entry(shifted(&cluster, (-x, -y)).collect::<Points>()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                distinct_cells += cluster.len() as u64;
                if distinct_cells * span as u64 > HISTORY_CELLS / 2 {
                    return None;
                }
                let parts = separate(new.key(), stepper, span)?;
                new.insert(parts)
            }
        };
        whole.objects.extend(parts.objects.iter().map(|object| object.rebased(0, (x, y))));
        whole.aperiodic.extend(shifted(&parts.aperiodic, (x, y)));
    }
    whole.aperiodic.sort_unstable();
    Some(whole)
}

/// The cells of `start` in each cluster. Both lists are in reading order.
fn clusters(start: &[Point], envelope: &[Point]) -> Vec<Points> {
    const REACH: i64 = 2;
    let mut groups = Groups::new(envelope.len());
    for rows_up in 0..=REACH {
        // The first cell of that row that can be within reach only ever moves on.
        let mut first = 0;
        for (index, cell) in envelope.iter().enumerate() {
            let [from, to] = [-REACH, REACH].map(|dx| Point::new(cell.x + dx, cell.y - rows_up));
            first += envelope[first..].iter().take_while(|&&other| other < from).count();
            let near = (first..index).take_while(|&other| envelope[other] <= to);
            near.for_each(|other| groups.join(index, other));
        }
    }
    let mut by_group = vec![Points::new(); envelope.len()];
    let mut live = start.iter().peekable();
    for (index, cell) in envelope.iter().enumerate() {
        by_group[groups.find(index)].extend(live.next_if_eq(&cell));
    }
    by_group.retain(|cells| !cells.is_empty());
    by_group
}
