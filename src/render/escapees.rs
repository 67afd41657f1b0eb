//! Telling the spaceships that are leaving from what they leave behind.
//!
//! This only frames pictures, so it proves nothing. A kind of ship is learnt from an object at an
//! edge of the pattern that, alone, moves outwards. Every copy of it is then found on the tree, so a
//! stream of any length costs little. What remains when no edge has such a ship is the core. Of the
//! ships taken out, those that are past the core in the way that they are going have escaped.

use std::sync::Arc;

use crate::cells::CellSet;
use crate::find::{FindError, Matches, Needle};
use crate::geometry::{Bounds, Coordinate, Count};
use crate::identify::first_shift;
use crate::pattern::Pattern;
use crate::simulation::{Options, SimulationError};

/// Cells up to this far apart belong to one object, which can reach this far.
const GAP: i64 = 2;
const REACH: i64 = 64;
const MAX_PERIOD: u64 = 256;
const MAX_KINDS: usize = 32;
/// A tree that takes more work than this to search is left whole.
const BLOCKS_PER_NODE: usize = 16;
const SPARE_BLOCKS: usize = 1 << 16;

/// A spaceship that is going one way.
struct EscapeeKind {
    needle: Arc<Needle>,
    /// Right and down, in a period.
    displacement: [i64; 2],
}

/// The kinds of ship that have been seen leaving, in any generation of one pattern.
pub(crate) struct Escapees {
    kinds: Vec<EscapeeKind>,
    options: Options,
}

impl Escapees {
    pub(crate) fn new(options: &Options) -> Self {
        Self { kinds: Vec::new(), options: options.clone() }
    }

    /// The bounds of all that has not escaped. Where there are only ships, none has.
    pub(crate) fn subject(&mut self, pattern: &Pattern) -> Result<Option<Bounds>, SimulationError> {
        let Some(whole) = pattern.cells().bounds() else { return Ok(None) };
        if pattern.rule().binary().is_none() {
            return Ok(Some(whole));
        }
        let mut core = pattern.cells().clone();
        let mut ships = Vec::new();
        while ships.len() < MAX_KINDS && pattern.topology().is_plane() {
            if ships.len() == self.kinds.len() {
                let Some(kind) = self.leaving(&core, pattern)? else { break };
                self.kinds.push(kind);
            }
            let Some(found) = self.kinds[ships.len()].find(&core) else { return Ok(Some(whole)) };
            let cells = found.cells();
            core = &core - &cells;
            ships.push(cells);
        }
        let Some(core) = core.bounds() else { return Ok(Some(whole)) };
        let staying = self.kinds.iter().zip(ships).filter_map(|(kind, cells)| {
            cells.clipped(&kind.short_of_leaving(&core, &whole)).bounds()
        });
        Ok(Some(staying.fold(core.clone(), |all, more| all.hull(&more))))
    }

    /// How many ships of the kinds seen are not wholly inside a rectangle.
    pub(crate) fn count_outside(&self, cells: &CellSet, rectangle: &Bounds) -> Count {
        if cells.bounds().is_none_or(|bounds| rectangle.covers(&bounds)) {
            return Count::default();
        }
        let count = |cells: &CellSet| -> Count {
            self.kinds.iter().filter_map(|kind| Some(kind.find(cells)?.count())).sum()
        };
        count(cells).saturating_sub(&count(&cells.clipped(rectangle)))
    }

    /// A kind of ship that is at an edge of the cells, and is moving outwards there.
    fn leaving(
        &self,
        cells: &CellSet,
        setting: &Pattern,
    ) -> Result<Option<EscapeeKind>, SimulationError> {
        let Some(bounds) = cells.bounds() else { return Ok(None) };
        for (axis, outwards) in [(0, -1), (0, 1), (1, -1), (1, 1)] {
            let at_edge = cells.clipped(&edge(&bounds, axis, outwards)).first_cell();
            let Some(object) = at_edge.and_then(|cell| cells.cluster(&cell, GAP, REACH)) else {
                continue;
            };
            let alone = setting.clone().with_cells(object.placed_at(0, 0));
            let shift = first_shift(&alone, MAX_PERIOD, &self.options)?;
            let displacement: [i64; 2] = shift.unwrap_or_default().into();
            if displacement[axis].signum() == outwards {
                match Needle::unturned(&alone, &self.options) {
                    Ok(needle) => {
                        return Ok(Some(EscapeeKind { needle: needle.into(), displacement }));
                    }
                    Err(FindError::Simulation(error)) => return Err(error),
                    Err(_) => {}
                }
            }
        }
        Ok(None)
    }
}

impl EscapeeKind {
    fn find(&self, cells: &CellSet) -> Option<Matches> {
        let mut left = BLOCKS_PER_NODE * cells.tree().len() + SPARE_BLOCKS;
        let proceed = || left.checked_sub(1).map(|fewer| left = fewer).ok_or(());
        Matches::of(self.needle.clone(), cells, proceed).ok()
    }

    /// The part of `whole` in which a ship of this kind is not yet past the core.
    fn short_of_leaving(&self, core: &Bounds, whole: &Bounds) -> Bounds {
        let limit = |axis: usize, way: i64| {
            if self.displacement[axis].signum() == way { core } else { whole }
        };
        let first = [0, 1].map(|axis| limit(axis, -1).first()[axis].clone());
        Bounds::spanning(first, [0, 1].map(|axis| limit(axis, 1).last()[axis].clone()))
    }
}

/// The outermost column or row on one side.
fn edge(bounds: &Bounds, axis: usize, outwards: i64) -> Bounds {
    let [x, y] = if outwards < 0 { bounds.first() } else { bounds.last() }.map(Coordinate);
    match axis {
        0 => Bounds { x, width: 1.into(), ..bounds.clone() },
        _ => Bounds { y, height: 1.into(), ..bounds.clone() },
    }
}
