//! The sparse stepper and its bounded adapter, as an engine.

use num_bigint::BigInt;

use super::{Context, Halt};
use crate::cells::{CellSet, LiveSet};
use crate::{bounded, sparse};

/// Each live cell can put nine entries in the stepper's map, which is at times half empty.
const BYTES_PER_CELL: u64 = 500;

pub(super) struct Plain {
    cells: LiveSet,
    /// Where the set's (0, 0) lies on the plane.
    origin: [BigInt; 2],
    odd: bool,
}

impl Plain {
    pub(super) fn load(cells: &CellSet, odd: bool, context: &Context) -> Result<Self, Halt> {
        const MOST_BITS: u32 = 62;
        if cells.population() > (context.memory / BYTES_PER_CELL).into() {
            return Err(Halt::OutOfMemory);
        }
        let origin =
            if context.topology.is_plane() { cells.origin().clone() } else { Default::default() };
        let local = cells.shifted(origin.each_ref().map(|at| -at));
        if local.bounds().is_some_and(|bounds| !bounds.fits_bits(MOST_BITS)) {
            return Err(Halt::OutOfRange);
        }
        Ok(Self { cells: LiveSet::try_from(&local).map_err(|_| Halt::OutOfRange)?, origin, odd })
    }

    pub(super) fn step(&mut self, context: &Context) -> Result<(), Halt> {
        if self.population() > context.memory / BYTES_PER_CELL {
            return Err(Halt::OutOfMemory);
        }
        let rule = context.rule.phase(self.odd);
        self.cells = match context.topology.is_plane() {
            true => sparse::step(&self.cells, &rule),
            false => bounded::step(&self.cells, &rule, &context.topology),
        };
        self.odd = !self.odd;
        Ok(())
    }

    pub(super) fn population(&self) -> u64 {
        self.cells.len() as u64
    }

    pub(super) fn cells(&self) -> CellSet {
        CellSet::from(&self.cells).shifted(self.origin.clone())
    }
}
