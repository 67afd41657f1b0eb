//! Deciding what a picture shows and at what size.

use super::counter::Counter;
use super::palette::{Palette, Theme};
use super::{RenderError, Viewport};
use crate::geometry::{Bounds, Count};
use crate::pattern::Pattern;
use crate::pattern::rule::Rule;
use crate::pattern::topology::Topology;

const MAX_PIXELS: u16 = 8192;
/// What a picture's longer side aims for.
const USUAL_PIXELS: u32 = 1024;
/// A narrow picture can be this long before it zooms out, if its area is no more than usual.
const MAX_USUAL_SIDE: u16 = 2048;
const MAX_USUAL_CELL: u32 = 24;
/// Smaller cells get grid lines only on request.
const LINED_CELL_SIZE: u32 = 6;

/// How pictures look. Whatever is not set is chosen to suit the pattern.
#[derive(Clone, Debug, Default)]
pub struct Style {
    cell_size: Option<u32>,
    pub(super) viewport: Option<Bounds>,
    pub(super) is_whole: bool,
    pub(super) has_counter: bool,
    pub(super) ringed: Option<Pattern>,
    grid_lines: Option<bool>,
    theme: Theme,
}

impl Style {
    /// The side of a cell, in pixels. Setting it rules out zooming out.
    #[must_use]
    pub fn cell_size(self, pixels: u32) -> Self {
        Self { cell_size: Some(pixels.max(1)), ..self }
    }

    /// Exactly the cells to show.
    #[must_use]
    pub fn viewport(self, viewport: Bounds) -> Self {
        Self { viewport: Some(viewport), ..self }
    }

    /// Whether to rule lines between cells. Cells under three pixels wide have no room for them.
    #[must_use]
    pub fn grid_lines(self, shown: bool) -> Self {
        Self { grid_lines: Some(shown), ..self }
    }

    /// Whether a [`Still`](super::Still) or an [`Animator`](super::Animator) shows the spaceships
    /// that have escaped too, however small that makes the rest.
    #[must_use]
    pub fn whole(self, is_whole: bool) -> Self {
        Self { is_whole, ..self }
    }

    /// Whether those two write the generation under the cells.
    #[must_use]
    pub fn counter(self, has_counter: bool) -> Self {
        Self { has_counter, ..self }
    }

    /// An object, every copy of which those two draw a ring round.
    #[must_use]
    pub fn ring(self, object: Pattern) -> Self {
        Self { ringed: Some(object), ..self }
    }

    /// The colours.
    #[must_use]
    pub fn theme(self, theme: Theme) -> Self {
        Self { theme, ..self }
    }
}

/// A fixed view of the plane at a fixed size, on which any number of images can be drawn.
#[derive(Clone, Debug)]
pub struct Canvas {
    pub(super) view: Viewport,
    /// Pixels to a sample, including its grid line.
    pub(super) scale: usize,
    pub(super) lined: bool,
    pub(super) palette: Palette,
    pub(super) counter: Option<Counter>,
    pub(super) topology: Topology,
}

impl Canvas {
    /// A canvas that shows `subject` with a margin, or the whole grid if there is one.
    pub fn new(
        subject: Option<Bounds>,
        topology: &Topology,
        style: &Style,
    ) -> Result<Self, RenderError> {
        let frame = style.viewport.clone().unwrap_or_else(|| {
            let subject = topology.extend(subject.unwrap_or_else(|| Bounds::new(0, 0, 1, 1)));
            let margin = &(&subject.width).max(&subject.height).0 / 32u8
                + if topology.is_plane() { 2u8 } else { 1 };
            subject.padded(Count(margin))
        });
        let mut view = match style.cell_size {
            Some(_) => Viewport::fit(&frame, MAX_PIXELS, MAX_PIXELS),
            None => usual_view(&frame),
        };
        (view.columns, view.rows) = (view.columns.max(1), view.rows.max(1));
        let longer = u32::from(view.columns.max(view.rows));
        let scale = style.cell_size.unwrap_or(match view.zoom {
            0 => (USUAL_PIXELS / longer).clamp(1, MAX_USUAL_CELL),
            _ => 1,
        });
        if (style.cell_size.is_some() && view.zoom > 0)
            || longer.saturating_mul(scale) > MAX_PIXELS.into()
        {
            return Err(RenderError::TooLarge);
        }
        let lined =
            view.zoom == 0 && scale >= 3 && style.grid_lines.unwrap_or(scale >= LINED_CELL_SIZE);
        let scale = scale as usize;
        let palette = style.theme.palette();
        Ok(Self { view, scale, lined, palette, counter: None, topology: *topology })
    }

    /// In a rule's own colours, if it has any.
    #[must_use]
    pub fn in_colours_of(self, rule: &Rule) -> Self {
        Self { palette: Palette::of_rule(rule).unwrap_or(self.palette), ..self }
    }

    /// With room under the cells for generations up to `last`, if the style asks for that.
    pub(super) fn counting_to(self, last: &Count, style: &Style) -> Result<Self, RenderError> {
        let counter = style.has_counter.then(|| Counter::new(self.field_size(), last));
        let canvas = Self { counter, ..self };
        if canvas.size().1 > MAX_PIXELS.into() { Err(RenderError::TooLarge) } else { Ok(canvas) }
    }

    /// The width and height of its images, in pixels.
    pub fn size(&self) -> (u32, u32) {
        self.counter.as_ref().map_or(self.field_size(), Counter::image_size)
    }

    fn field_size(&self) -> (u32, u32) {
        let side = |samples: u16| u32::from(samples) * self.scale as u32 + u32::from(self.lined);
        (side(self.view.columns), side(self.view.rows))
    }

    /// One more sample is taken each way than is shown, to scroll into.
    pub(super) fn stride(&self) -> usize {
        usize::from(self.view.columns) + 1
    }
}

/// The closest view of a frame that is no larger than usual at a pixel a sample.
fn usual_view(frame: &Bounds) -> Viewport {
    let view = Viewport::fit(frame, MAX_USUAL_SIDE, MAX_USUAL_SIDE);
    if u32::from(view.columns) * u32::from(view.rows) <= USUAL_PIXELS.pow(2) {
        view
    } else {
        Viewport::fit(frame, USUAL_PIXELS as u16, USUAL_PIXELS as u16)
    }
}
