//! Noticing that a simulation has its first shape again.

use super::history::Shift;
use crate::geometry::{Bounds, Count};
use crate::pattern::Pattern;
use crate::simulation::{Options, Simulation, SimulationError};

/// How far a small object has moved when its shape first returns. This is only a quick look: it
/// gives up after `longest` generations, or once the object has grown to a few times its population.
pub(crate) fn first_shift(
    object: &Pattern,
    longest: u64,
    options: &Options,
) -> Result<Option<Shift>, SimulationError> {
    let recurrence = Recurrence::of(object);
    let most_cells = &recurrence.population * &4.into();
    let mut simulation = Simulation::with_options(object, options);
    for _ in 0..longest {
        simulation.advance(1)?;
        let shift = recurrence.shift_in(&simulation);
        let population = simulation.population();
        if shift.is_some() || population.is_zero() || population > most_cells {
            return Ok(shift);
        }
    }
    Ok(None)
}

pub(crate) struct Recurrence<'a> {
    start: &'a Pattern,
    population: Count,
    bounds: Option<Bounds>,
}

impl<'a> Recurrence<'a> {
    pub(crate) fn of(start: &'a Pattern) -> Self {
        Self { start, population: start.cells().population(), bounds: start.cells().bounds() }
    }

    /// How far the first shape has moved, if it is back in a way that must go on repeating. It need
    /// not if it is heading for an edge, if a strobing rule is now in its other step, or if triangular
    /// cells are now the other way up.
    pub(crate) fn shift_in(&self, simulation: &Simulation) -> Option<Shift> {
        if simulation.population() != self.population {
            return None;
        }
        let then = self.bounds.as_ref()?;
        let now = simulation.bounds()?;
        let (dx, dy) = (&now.x - &then.x).to_i64().zip((&now.y - &then.y).to_i64())?;
        let [width, height] = self.start.topology().sides();
        let is_in_step = !self.start.rule().strobes()
            || simulation.generation().is_odd() == self.start.generation().is_odd();
        let could_repeat = (&then.width, &then.height) == (&now.width, &now.height)
            && (dx == 0 || width.is_none())
            && (dy == 0 || height.is_none())
            && is_in_step
            && (!self.start.rule().is_triangular() || (dx ^ dy) & 1 == 0);
        (could_repeat && self.start.states().translated(dx, dy) == *simulation.states())
            .then_some((dx, dy))
    }
}
