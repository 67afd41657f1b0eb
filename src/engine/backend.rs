//! The interface that every engine has.

use super::SimulationError;
use super::context::Context;
use super::costs::Nanos;
use super::survey::Survey;
use crate::cells::{Bitmap, CellSet, DensityGrid, Fingerprint};
use crate::geometry::{Bounds, Count};
use crate::pattern::universe::Universe;

/// An engine and the cells that it holds, which are always a whole generation.
///
/// The questions take `&mut self` so that an engine can remember parts of its answers. An engine
/// that has no quicker way answers them from its export.
pub(super) trait Backend: Send {
    /// Replaces the cells, using the memory that it already has. After an error it holds nothing
    /// of use until it is reset again.
    fn reset(
        &mut self,
        cells: &CellSet,
        universe: Universe,
        context: &Context,
    ) -> Result<(), SimulationError>;

    /// Advances by at most `limit` generations, which is above 0, and stops soon after `budget`.
    fn step(
        &mut self,
        limit: &Count,
        budget: Nanos,
        context: &Context,
    ) -> Result<Progress, SimulationError>;

    fn population(&mut self, context: &Context) -> Count {
        self.export(context).population()
    }

    fn bounds(&mut self, context: &Context) -> Option<Bounds> {
        self.export(context).bounds()
    }

    /// The cells inside a rectangle.
    fn window(&mut self, rectangle: &Bounds, context: &Context) -> CellSet {
        self.export(context).clipped(rectangle)
    }

    /// Marks the cells that are inside a bitmap, which is not empty.
    fn paint(&mut self, bitmap: &mut Bitmap, context: &Context) {
        bitmap.paint(&self.window(&bitmap.rectangle, context));
    }

    /// Adds the cells to a grid that covers `rectangle`.
    fn sample(&mut self, grid: &mut DensityGrid, rectangle: &Bounds, context: &Context) {
        grid.add_cells(&self.window(rectangle, context));
    }

    fn fingerprint(&mut self, context: &Context) -> Fingerprint {
        self.export(context).fingerprint()
    }

    /// What the choice of engine needs to know.
    fn survey(&mut self, context: &Context) -> Survey {
        Survey::of_cells(&self.export(context), context)
    }

    /// The share of its recent work that went on streams that pass each other.
    fn stream_share(&mut self, _context: &Context) -> f64 {
        0.0
    }

    /// All the cells.
    fn export(&mut self, context: &Context) -> CellSet;
}

/// What one call to [`Backend::step`] came to.
#[derive(Clone, Debug, Default)]
pub(super) struct Progress {
    pub(super) generations: Count,
    /// The generations of a step that the budget cut short. The next call goes on with it.
    pub(super) unfinished: Count,
    pub(super) work: Nanos,
}

impl Progress {
    pub(super) fn new(generations: impl Into<Count>, work: Nanos) -> Self {
        Self { generations: generations.into(), unfinished: Count::default(), work }
    }
}
