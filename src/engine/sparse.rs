//! The sparse stepper and its bounded adapter, as an engine.

use super::SimulationError;
use super::backend::{Backend, Progress};
use super::context::Context;
use super::costs::Nanos;
use super::local::localise;
use super::survey::Survey;
use crate::bounded;
use crate::cells::{CellSet, LiveSet};
use crate::geometry::{BigPoint, Count, Point};
use crate::pattern::universe::Universe;

/// Each live cell can put nine entries in the stepper's map, which is at times half empty.
const BYTES_PER_CELL: u64 = 500;

#[derive(Default)]
pub(super) struct Sparse {
    cells: LiveSet,
    /// Where the set's (0, 0) lies on the plane.
    origin: BigPoint,
    universe: Universe,
}

pub(super) fn check_room(population: &Count, context: &Context) -> Result<(), SimulationError> {
    if *population > (context.memory() / BYTES_PER_CELL).into() {
        Err(SimulationError::OutOfMemory)
    } else {
        Ok(())
    }
}

impl Backend for Sparse {
    fn reset(
        &mut self,
        cells: &CellSet,
        universe: Universe,
        context: &Context,
    ) -> Result<(), SimulationError> {
        check_room(&cells.population(), context)?;
        let (origin, local) = localise(cells, &universe)?;
        self.origin = origin;
        self.universe = universe;
        self.cells.clear();
        for cell in local.points().map_err(|_| SimulationError::OutOfRange)? {
            self.cells.insert(cell);
        }
        Ok(())
    }

    /// One generation is the least that it can do, and so all that it does.
    fn step(
        &mut self,
        limit: &Count,
        _budget: Nanos,
        context: &Context,
    ) -> Result<Progress, SimulationError> {
        if self.cells.is_empty() {
            self.universe = self.universe.after(limit);
            return Ok(Progress::new(limit, 0.0));
        }
        check_room(&self.population(context), context)?;
        let work = self.cells.len() as f64 * context.costs.sparse_cell;
        self.cells = bounded::step_in(&self.cells, &self.universe);
        self.universe = self.universe.after(1);
        Ok(Progress::new(1, work))
    }

    fn population(&mut self, _context: &Context) -> Count {
        (self.cells.len() as u64).into()
    }

    fn export(&mut self, _context: &Context) -> CellSet {
        CellSet::from(&self.cells).shifted(self.origin.clone())
    }

    fn survey(&mut self, _context: &Context) -> Survey {
        let square = |cell: Point| Point::new(cell.x >> 5, cell.y >> 5);
        Survey::of_squares(self.cells.unordered().map(square).collect::<LiveSet>().len() as f64)
    }
}
