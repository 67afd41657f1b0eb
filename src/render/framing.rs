//! Framing the subject: all the cells, but for spaceships that have escaped and would dwarf it.

use super::escapees::Escapees;
use super::schedule::{Schedule, moved};
use super::{Canvas, RenderError, Style};
use crate::cells::CellSet;
use crate::geometry::{Bounds, Count};
use crate::pattern::Pattern;
use crate::simulation::Options;

/// Nothing is left out of a pattern that is no more than this many cells across.
const MAX_SIDE_SHOWN_WHOLE: u64 = 64;
/// A stream of ships is shown for a third of the subject's size, and at least this far.
const MIN_STREAM: u64 = 12;

/// A canvas, and how many spaceships it leaves out at the end.
pub(super) struct Framed {
    pub(super) canvas: Canvas,
    pub(super) left_out: Count,
}

pub(super) struct Framer<'a> {
    style: &'a Style,
    escapees: Escapees,
}

impl<'a> Framer<'a> {
    pub(super) fn new(style: &'a Style, options: &Options) -> Self {
        Self { style, escapees: Escapees::new(options) }
    }

    /// For one generation, with `kept` in view whatever it is.
    pub(super) fn still(
        &mut self,
        pattern: &Pattern,
        kept: Option<Bounds>,
    ) -> Result<Framed, RenderError> {
        let subject = hull([self.subject(pattern)?, kept]);
        self.choose(subject, pattern.cells().bounds(), pattern)
    }

    /// For all the frames of a schedule.
    pub(super) fn frame_animation(&mut self, schedule: &Schedule) -> Result<Framed, RenderError> {
        let mut whole = None;
        let mut last = schedule.pattern.clone();
        schedule.play(None, |frame| {
            // The camera can be between two cells.
            let back = (-frame.camera.0, -frame.camera.1);
            for round in [f64::floor, f64::ceil] {
                let seen = frame.simulation.bounds().map(|bounds| moved(&bounds, back, round));
                whole = hull([whole.take(), seen]);
            }
            if frame.is_last {
                last = frame.simulation.pattern();
            }
            Ok(())
        })?;
        // Ships that escape are still there at the end, so most animations need no closer look.
        let subject = if self.subject(&last)? == last.cells().bounds() {
            whole.clone()
        } else {
            self.subject_throughout(schedule)?
        };
        self.choose(subject, whole, &last)
    }

    /// For a gun, and the start of each of its streams.
    pub(super) fn gun(&mut self, schedule: &Schedule) -> Result<Framed, RenderError> {
        let subject = self.subject_throughout(schedule)?;
        let mut frame = None;
        let mut last = schedule.pattern.clone();
        schedule.play(None, |now| {
            last = now.simulation.pattern();
            frame = hull([frame.take(), with_streams(subject.as_ref(), last.cells())]);
            Ok(())
        })?;
        self.framed(frame, &last)
    }

    fn subject(&mut self, pattern: &Pattern) -> Result<Option<Bounds>, RenderError> {
        if self.style.is_whole || self.style.viewport.is_some() {
            Ok(pattern.cells().bounds())
        } else {
            self.escapees.subject(pattern).map_err(RenderError::Simulation)
        }
    }

    fn subject_throughout(&mut self, schedule: &Schedule) -> Result<Option<Bounds>, RenderError> {
        let mut subject = None;
        schedule.play(None, |frame| {
            subject = hull([subject.take(), self.subject(&frame.simulation.pattern())?]);
            Ok(())
        })?;
        Ok(subject)
    }

    /// The whole, unless the subject would be drawn half as large again without the rest.
    fn choose(
        &self,
        subject: Option<Bounds>,
        whole: Option<Bounds>,
        last: &Pattern,
    ) -> Result<Framed, RenderError> {
        let part = with_streams(subject.as_ref(), last.cells());
        let [of_part, of_whole] =
            [&part, &whole].map(|frame| frame.as_ref().map(size).unwrap_or_default());
        let is_dwarfed =
            of_whole > MAX_SIDE_SHOWN_WHOLE.into() && of_whole.0 * 2u8 > of_part.0 * 3u8;
        self.framed(if is_dwarfed { part } else { whole }, last)
    }

    fn framed(&self, frame: Option<Bounds>, last: &Pattern) -> Result<Framed, RenderError> {
        let canvas = Canvas::new(frame, last.topology(), self.style)?
            .counting_to(last.generation(), self.style)?;
        let left_out = self.escapees.count_outside(last.cells(), &canvas.view.bounds());
        Ok(Framed { canvas, left_out })
    }
}

/// The subject, and the cells that are still near it.
fn with_streams(subject: Option<&Bounds>, cells: &CellSet) -> Option<Bounds> {
    let subject = subject?;
    let reach = Count(size(subject).0 / 3u8).max(MIN_STREAM.into());
    hull([Some(subject.clone()), cells.clipped(&subject.padded(reach)).bounds()])
}

fn size(frame: &Bounds) -> Count {
    (&frame.width).max(&frame.height).clone()
}

fn hull(frames: [Option<Bounds>; 2]) -> Option<Bounds> {
    frames.into_iter().flatten().reduce(|a, b| a.hull(&b))
}
