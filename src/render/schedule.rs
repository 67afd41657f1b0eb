//! Which generations a picture shows, and running a pattern through them.

use super::{Animation, RenderError};
use crate::cells::CellSet;
use crate::geometry::{Bounds, Coordinate, Count};
use crate::pattern::Pattern;
use crate::simulation::{Options, Simulation};

/// Unless a step is set, there are about this many frames at most.
const USUAL_FRAMES: u64 = 200;
/// A trail is made of every generation if there are no more than this, and otherwise of this many.
const TRAIL_SAMPLES: u64 = 10_000;

#[derive(Clone)]
pub(super) struct Schedule<'a> {
    pub(super) pattern: &'a Pattern,
    pub(super) options: &'a Options,
    /// The generations before the first frame.
    pub(super) lead_in: Count,
    /// The generations from the first frame to the last, and from one to the next.
    pub(super) generations: Count,
    pub(super) step: Count,
    /// The camera's cells a generation, rightwards and downwards.
    pub(super) velocity: (f64, f64),
    /// The generation at which it is at (0, 0), counted from the pattern's. It waits until then.
    pub(super) camera_start: f64,
}

/// One of the generations that are shown.
pub(super) struct Frame<'a> {
    pub(super) simulation: &'a Simulation,
    /// How far right and down the camera has moved.
    pub(super) camera: (f64, f64),
    /// The cells that have been live in view so far, if they were asked for.
    pub(super) trail: &'a CellSet,
    pub(super) is_last: bool,
}

impl<'a> Schedule<'a> {
    /// So many generations, from a camera that stands still.
    pub(super) fn new(
        pattern: &'a Pattern,
        options: &'a Options,
        generations: Count,
        step: Option<Count>,
    ) -> Self {
        let usual_step = || generations.checked_div_ceil(&USUAL_FRAMES.into());
        let step = step.or_else(usual_step).unwrap_or_default().max(1.into());
        Self {
            pattern,
            options,
            lead_in: 0.into(),
            generations,
            step,
            velocity: (0.0, 0.0),
            camera_start: 0.0,
        }
    }

    pub(super) fn frames(&self) -> u64 {
        let steps = self.generations.checked_div_ceil(&self.step).unwrap_or_default();
        steps.to_u64().unwrap_or(u64::MAX).saturating_add(1)
    }

    pub(super) fn last_generation(&self) -> Count {
        self.pattern.generation() + &(&self.lead_in + &self.generations)
    }

    /// Gives each frame to `show`. A trail is kept within `trail_view`, which moves with the camera.
    pub(super) fn play(
        &self,
        trail_view: Option<&Bounds>,
        mut show: impl FnMut(Frame) -> Result<(), RenderError>,
    ) -> Result<(), RenderError> {
        Animation::check_length((1, 1), self.frames())?;
        let mut next = self.pattern.generation() + &self.lead_in;
        let last = self.last_generation();
        let in_all = &self.lead_in + &self.generations;
        let stride = match trail_view {
            Some(_) => in_all.checked_div_ceil(&TRAIL_SAMPLES.into()).unwrap_or_default(),
            None => in_all,
        };
        let mut simulation = Simulation::with_options(self.pattern, self.options);
        simulation.plan_to_reach(&last);
        let mut trail = CellSet::default();
        loop {
            let now = simulation.generation().clone();
            let time = now.saturating_sub(self.pattern.generation()).to_f64();
            let time = (time - self.camera_start).max(0.0);
            let camera = (self.velocity.0 * time, self.velocity.1 * time);
            if let Some(view) = trail_view {
                trail = trail.union(&simulation.window(&moved(view, camera, f64::floor).padded(1)));
            }
            if now == next {
                show(Frame {
                    simulation: &simulation,
                    camera,
                    trail: &trail,
                    is_last: now == last,
                })?;
                next = (&next + &self.step).min(last.clone());
            }
            if now == last {
                return Ok(());
            }
            let target = (&now + &stride).min(next.clone());
            simulation.advance_to(&target)?;
        }
    }
}

/// A rectangle moved right and down by a whole number of cells.
pub(super) fn moved(
    rectangle: &Bounds,
    (right, down): (f64, f64),
    round: fn(f64) -> f64,
) -> Bounds {
    let by = |from: &Coordinate, cells: f64| from + &Coordinate::from(round(cells) as i64);
    Bounds { x: by(&rectangle.x, right), y: by(&rectangle.y, down), ..rectangle.clone() }
}
