//! From a pattern to one picture.

use super::framing::{Framed, Framer};
use super::palette::{BORN, UNCHANGED};
use super::rings::Ringer;
use super::schedule::Schedule;
use super::{Image, RenderError, Style};
use crate::cells::CellSet;
use crate::find::Matches;
use crate::geometry::Count;
use crate::pattern::Pattern;
use crate::simulation::Options;

/// The picture that `life-sparse render` draws, framed on its subject.
///
/// ```
/// use life_sparse::render::{Still, Style};
/// use life_sparse::{Options, Simulation, bundled};
///
/// let mut acorn = Simulation::new(&bundled::find("acorn").unwrap().pattern());
/// acorn.advance(5206)?;
/// let still = Still::new(&acorn.pattern(), &Style::default(), &Options::default())?;
/// assert_eq!(still.left_out, 13);
/// assert!(still.image.png()?.starts_with(b"\x89PNG"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Still {
    /// The picture.
    pub image: Image,
    /// How many spaceships have escaped, and are not in it. See [`Style::whole`].
    pub left_out: Count,
}

impl Still {
    /// A pattern as it is. `options` can stop the search for spaceships.
    pub fn new(pattern: &Pattern, style: &Style, options: &Options) -> Result<Self, RenderError> {
        let Framed { canvas, left_out } = Framer::new(style, options).still(pattern, None)?;
        let image = canvas
            .in_colours_of(pattern.rule())
            .draw_states(pattern.states())
            .at_generation(pattern.generation());
        let image = Ringer::new(style, options).ring(image, || pattern.clone(), (0.0, 0.0))?;
        Ok(Self { image, left_out })
    }

    /// A pattern some generations on, over the trail of the cells that were live on the way.
    pub fn with_trails(
        pattern: &Pattern,
        generations: impl Into<Count>,
        style: &Style,
        options: &Options,
    ) -> Result<Self, RenderError> {
        let schedule = Schedule::new(pattern, options, generations.into(), None);
        let Framed { canvas, left_out } = Framer::new(style, options).frame_animation(&schedule)?;
        let mut last = Pattern::default();
        let mut trail = CellSet::default();
        schedule.play(Some(&canvas.view.bounds()), |frame| {
            if frame.is_last {
                last = frame.simulation.pattern();
                trail = frame.trail.clone();
            }
            Ok(())
        })?;
        let image =
            canvas.in_colours_of(pattern.rule()).draw_over(&trail, last.states(), (0.0, 0.0));
        let image = Ringer::new(style, options).ring(image, || last, (0.0, 0.0))?;
        Ok(Self { image: image.at_generation(&schedule.last_generation()), left_out })
    }

    /// A pattern in grey, with all that was found in it in blue.
    pub fn of_matches(
        matches: &Matches,
        haystack: &Pattern,
        style: &Style,
        options: &Options,
    ) -> Result<Self, RenderError> {
        let found = matches.cells();
        let Framed { canvas, left_out } =
            Framer::new(style, options).still(haystack, found.bounds())?;
        let image = canvas.draw_layers(&[(&haystack.live_cells(), UNCHANGED), (&found, BORN)]);
        Ok(Self { image: image.at_generation(haystack.generation()), left_out })
    }
}
