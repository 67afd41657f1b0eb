//! Moving cells across the edges of a grid, and turning a grid.

use num_bigint::BigInt;
use num_integer::Integer;

use super::{Edges, Topology};
use crate::cells::{CellSet, States};
use crate::geometry::{Bounds, Count, Symmetry};

impl Topology {
    /// How many of the cells are not on the grid.
    pub(crate) fn count_outside(&self, cells: &CellSet) -> Count {
        if self.is_plane() {
            return Count::default();
        }
        cells.population().saturating_sub(&self.clip(cells).population())
    }

    /// Whether the cells could be moved wholly onto the grid.
    pub(crate) fn has_room_for(&self, cells: &CellSet) -> bool {
        let fits =
            |size: Count, side: Option<u32>| side.is_none_or(|side| size <= u64::from(side).into());
        cells.bounds().is_none_or(|Bounds { width, height, .. }| {
            fits(width, self.width()) && fits(height, self.height())
        })
    }

    /// On a torus or tube, the moves that bring every cell back to itself: one for each finite side.
    /// A move that goes along both axes comes first.
    pub(crate) fn periods(&self) -> Option<Vec<(usize, [i64; 2])>> {
        let Edges::Opposite { shift, twist: [false, false] } = self.edges else { return None };
        let across = self.width().map(|width| (0, [width.into(), -shift[1]]));
        let down = self.height().map(|height| (1, [-shift[0], height.into()]));
        let in_order = if shift[0] == 0 { [across, down] } else { [down, across] };
        Some(in_order.into_iter().flatten().collect())
    }

    /// The cells with those past an edge brought round. Only a torus or tube that has room for them
    /// does that.
    pub(crate) fn wrap(&self, cells: &States) -> States {
        if self.has_room_for(cells.cells()) { self.fold(cells) } else { cells.clone() }
    }

    /// Wraps cells that span a few laps of a torus at most. Those that land together become one.
    pub(crate) fn fold(&self, cells: &States) -> States {
        let mut cells = cells.clone();
        for (axis, period) in self.periods().unwrap_or_default() {
            let Some(bounds) = cells.cells().bounds() else { break };
            let side = BigInt::from(period[axis]);
            let [first_lap, last_lap] =
                [bounds.first(), bounds.last()].map(|corner| corner[axis].div_floor(&side));
            let mut wrapped = States::default();
            let mut lap = first_lap;
            while lap <= last_lap {
                let (mut first, mut last) = (bounds.first(), bounds.last());
                first[axis] = &lap * &side;
                last[axis] = &first[axis] + &side - 1;
                let part = cells.clipped(&Bounds::spanning(first, last));
                wrapped = wrapped.over(&part.shifted(period.map(|by| -&lap * by)));
                lap += 1;
            }
            cells = wrapped;
        }
        cells
    }

    /// The grid rotated or reflected as a whole, unless no notation names the result.
    pub(crate) fn turned(&self, turn: Symmetry) -> Option<Topology> {
        let (swaps, flips) = turn.steps();
        let edges = match self.edges {
            Edges::Walls => Edges::Walls,
            Edges::Adjacent if flips[0] == flips[1] => Edges::Adjacent,
            Edges::Adjacent => return None,
            Edges::Opposite { mut shift, mut twist } => {
                if swaps {
                    shift.reverse();
                    twist.reverse();
                }
                if (0..2).any(|axis| twist[axis] && shift[axis] != 0 && flips[axis]) {
                    return None;
                }
                if flips[0] != flips[1] && twist == [false, false] {
                    shift = shift.map(|by| -by);
                }
                Edges::Opposite { shift, twist }
            }
        };
        let [width, height] = self.sides;
        Some(Topology { edges, sides: if swaps { [height, width] } else { self.sides } })
    }
}
