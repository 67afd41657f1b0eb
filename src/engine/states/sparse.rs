//! The sparse stepper for states, as an engine.

use super::{Origin, localise_states};
use crate::cells::{CellSet, StatesBuilder};
use crate::engine::SimulationError;
use crate::engine::backend::{Backend, Progress};
use crate::engine::context::Context;
use crate::engine::costs::Nanos;
use crate::engine::sparse::check_room;
use crate::geometry::Count;
use crate::pattern::universe::Universe;
use crate::sparse::states::{self, StateMap};

#[derive(Default)]
pub(in crate::engine) struct SparseStates {
    cells: StateMap,
    origin: Origin,
    universe: Universe,
}

impl Backend for SparseStates {
    fn reset(
        &mut self,
        blocks: &CellSet,
        universe: Universe,
        context: &Context,
    ) -> Result<(), SimulationError> {
        let (origin, states) = localise_states(blocks, &universe)?;
        check_room(&states.cells().population(), context)?;
        let cells = states.points().or(Err(SimulationError::OutOfRange))?.collect();
        *self = Self { cells, origin, universe };
        Ok(())
    }

    fn step(
        &mut self,
        limit: &Count,
        _budget: Nanos,
        context: &Context,
    ) -> Result<Progress, SimulationError> {
        let Self { cells, origin, universe } = self;
        let generations = if cells.is_empty() { limit.clone() } else { 1.into() };
        let proceed = |listed: usize| {
            check_room(&(listed as u64 / 9).into(), context)
                .and_then(|()| context.interrupt.check())
        };
        let work = cells.len() as f64 * context.costs.sparse_cell;
        *cells = states::step(
            cells,
            &universe.next_rule(),
            universe.topology(),
            origin.is_odd,
            proceed,
        )?;
        *universe = universe.after(&generations);
        Ok(Progress::new(generations, work))
    }

    fn export(&mut self, _context: &Context) -> CellSet {
        let mut builder = StatesBuilder::default();
        self.cells.iter().for_each(|(&cell, &state)| builder.add_row(cell, &[state]));
        builder.into_blocks().shifted(self.origin.bits.clone())
    }
}
