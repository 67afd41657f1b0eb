//! Splitting cells by distance alone.

use super::groups::Groups;
use crate::geometry::Point;
use crate::identify::history::Points;

/// The sets of cells that are joined by steps of up to `reach` across and down. The cells, each
/// set and the list of sets are all in reading order.
pub(crate) fn clusters(cells: &[Point], reach: i64) -> Vec<Points> {
    let mut groups = Groups::new(cells.len());
    for rows_up in 0..=reach {
        // The first cell of that row that can be within reach only ever moves on.
        let mut first = 0;
        for (index, cell) in cells.iter().enumerate() {
            let [from, to] = [-reach, reach].map(|dx| Point::new(cell.x + dx, cell.y - rows_up));
            first += cells[first..].iter().take_while(|&&other| other < from).count();
            let near = (first..index).take_while(|&other| cells[other] <= to);
            near.for_each(|other| groups.join(index, other));
        }
    }
    groups.sort(cells.iter().copied())
}
