//! Deciding what a picture shows and at what size.

use num_bigint::BigInt;

use super::palette::{BORN, DIED, FAINTEST, GROUND, Ink, LIVE, OFF_GRID, Theme, UNCHANGED};
use super::{Image, Raster, RenderError, Viewport};
use crate::analysis::Diff;
use crate::cells::CellSet;
use crate::geometry::{Bounds, Count};
use crate::topology::Topology;

const MOST_PIXELS: u16 = 8192;
/// What a picture's longer side aims for, and the most samples that it then has.
const USUAL_PIXELS: u32 = 1024;
const USUAL_SAMPLES: u16 = 512;
const USUAL_CELL_SIZES: std::ops::RangeInclusive<u32> = 2..=24;
/// Smaller cells get grid lines only on request.
const LINED_CELL_SIZE: u32 = 6;

/// How pictures look. Whatever is not set is chosen to suit the pattern.
#[derive(Clone, Debug, Default)]
pub struct Style {
    cell_size: Option<u32>,
    viewport: Option<Bounds>,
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
    pub(super) theme: Theme,
    topology: Topology,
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
        let samples = if style.cell_size.is_some() { MOST_PIXELS } else { USUAL_SAMPLES };
        let mut view = Viewport::fit(&frame, samples, samples);
        (view.columns, view.rows) = (view.columns.max(1), view.rows.max(1));
        let longer = u32::from(view.columns.max(view.rows));
        let scale = style.cell_size.unwrap_or(
            (USUAL_PIXELS / longer).clamp(*USUAL_CELL_SIZES.start(), *USUAL_CELL_SIZES.end()),
        );
        if (style.cell_size.is_some() && view.zoom > 0)
            || longer.saturating_mul(scale) > MOST_PIXELS.into()
        {
            return Err(RenderError::TooLarge);
        }
        let lined =
            view.zoom == 0 && scale >= 3 && style.grid_lines.unwrap_or(scale >= LINED_CELL_SIZE);
        Ok(Self { view, scale: scale as usize, lined, theme: style.theme, topology: *topology })
    }

    /// The width and height of its images, in pixels.
    pub fn size(&self) -> (u32, u32) {
        let side = |samples: u16| u32::from(samples) * self.scale as u32 + u32::from(self.lined);
        (side(self.view.columns), side(self.view.rows))
    }

    /// An image of the cells. Zoomed out, a fuller square is drawn more strongly.
    pub fn draw(&self, cells: &CellSet) -> Image {
        self.draw_tracking(cells, (0.0, 0.0))
    }

    /// An image from a camera that has moved right and down by a number of cells, which need not
    /// be whole. Moving it evenly with a spaceship makes a seamless loop.
    pub fn draw_tracking(&self, cells: &CellSet, (right, down): (f64, f64)) -> Image {
        let scale = self.scale as i64;
        let [right, down] = [right, down].map(|cells| (cells * scale as f64).round() as i64);
        let raster =
            self.sample(&cells.translated(-right.div_euclid(scale), -down.div_euclid(scale)));
        let fullest = raster.densities.iter().copied().fold(0.0, f32::max);
        let ink = |density: f32| {
            FAINTEST + ((density / fullest).sqrt() * f32::from(LIVE - FAINTEST)).round() as Ink
        };
        let mut inks = self.backdrop();
        for (sample, &density) in
            inks.iter_mut().zip(&raster.densities).filter(|(_, density)| **density > 0.0)
        {
            *sample = ink(density);
        }
        let scroll = [right, down]
            .map(|pixels| if self.view.zoom == 0 { pixels.rem_euclid(scale) as usize } else { 0 });
        Image { canvas: self.clone(), inks, scroll }
    }

    /// An image of a difference: unchanged cells grey, births solid blue, deaths hollow orange.
    pub fn draw_diff(&self, diff: &Diff) -> Image {
        let mut inks = self.backdrop();
        for (cells, ink) in [(diff.after(), UNCHANGED), (diff.died(), DIED), (diff.born(), BORN)] {
            let samples = inks.iter_mut().zip(self.sample(cells).densities);
            samples.filter(|(_, density)| *density > 0.0).for_each(|(sample, _)| *sample = ink);
        }
        Image { canvas: self.clone(), inks, scroll: [0, 0] }
    }

    /// One more sample is taken each way than is shown, to scroll into.
    pub(super) fn stride(&self) -> usize {
        usize::from(self.view.columns) + 1
    }

    fn sample(&self, cells: &CellSet) -> Raster {
        Raster::new(
            cells,
            &Viewport {
                columns: self.view.columns + 1,
                rows: self.view.rows + 1,
                ..self.view.clone()
            },
        )
    }

    fn backdrop(&self) -> Vec<Ink> {
        let side = BigInt::from(Count::power_of_two(self.view.zoom.into()).0);
        let on_grid = |start: &BigInt, samples: u16, length: Option<u32>| -> Vec<bool> {
            let overlaps = |i: u16, length: u32| {
                start + &side * (i + 1) > 0.into() && start + &side * i < length.into()
            };
            (0..=samples).map(|i| length.is_none_or(|length| overlaps(i, length))).collect()
        };
        let columns = on_grid(&self.view.x.0, self.view.columns, self.topology.width());
        let rows = on_grid(&self.view.y.0, self.view.rows, self.topology.height());
        let row = |row: bool| {
            columns.iter().map(move |&column| if row && column { GROUND } else { OFF_GRID })
        };
        rows.into_iter().flat_map(row).collect()
    }
}
