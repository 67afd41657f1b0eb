//! Pictures for a screen that scales them itself: one pixel to a sample.

use super::palette::{BORN, GROUND, Ink, TRAIL};
use super::{Canvas, Image, Raster, Theme, Viewport};
use crate::cells::CellSet;
use crate::diff::Comparison;
use crate::pattern::topology::Topology;
use crate::simulation::Simulation;

/// The colours of a viewport's samples, row by row, as red, green, blue and alpha.
///
/// ```
/// use life_sparse::render::{Pixels, Theme, Viewport};
/// use life_sparse::{Bounds, Simulation};
///
/// let view = Viewport::fit(&Bounds::new(0, 0, 4, 1), 4, 1);
/// let pixels = Pixels::of_simulation(&Simulation::new(&"3o!".parse()?), &view, Theme::Light).rgba();
/// assert_eq!(pixels[12..], [255, 255, 255, 255]);
/// # Ok::<(), life_sparse::format::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Pixels(Image);

impl Pixels {
    /// The present generation, in its rule's colours. See [`Raster::of_simulation`].
    pub fn of_simulation(simulation: &Simulation, view: &Viewport, theme: Theme) -> Self {
        let canvas = canvas(view, simulation.topology(), theme).in_colours_of(simulation.rule());
        if !canvas.palette.states.is_empty() {
            return Self(canvas.draw_states(&simulation.states_within(&view.bounds())));
        }
        let mut image = canvas.draw_layers(&[]);
        Canvas::shade(&mut image.inks, &Raster::of_simulation(simulation, &canvas.sampled_view()));
        Self(image)
    }

    /// What was born and what died, as [`Canvas::draw_diff`] colours them.
    pub fn of_comparison(comparison: &Comparison, view: &Viewport, theme: Theme) -> Self {
        let (diff, topology) = comparison.shown();
        Self(canvas(view, topology, theme).draw_diff(diff))
    }

    /// With some cells picked out in blue.
    #[must_use]
    pub fn highlighting(self, cells: &CellSet) -> Self {
        self.with(cells, |_| BORN)
    }

    /// With a trail behind the cells.
    #[must_use]
    pub fn over_trail(self, trail: &CellSet) -> Self {
        self.with(trail, |ink| if ink == GROUND { TRAIL } else { ink })
    }

    fn with(mut self, cells: &CellSet, change: impl Fn(Ink) -> Ink) -> Self {
        if !cells.is_empty() {
            let raster = Raster::of_tree(cells, &self.0.canvas.sampled_view());
            let samples = self.0.inks.iter_mut().zip(raster.densities);
            samples.filter(|(_, density)| *density > 0.0).for_each(|(ink, _)| *ink = change(*ink));
        }
        self
    }

    /// The colour of empty space.
    pub fn ground(&self) -> [u8; 3] {
        self.0.canvas.palette.colours[usize::from(GROUND)]
    }

    /// Four bytes for each sample.
    pub fn rgba(&self) -> Vec<u8> {
        let Image { canvas, inks, .. } = &self.0;
        let mut colours = [[0; 4]; 1 << Ink::BITS];
        for (colour, &[red, green, blue]) in colours.iter_mut().zip(&canvas.palette.colours) {
            *colour = [red, green, blue, u8::MAX];
        }
        let columns = usize::from(canvas.view.columns);
        let mut pixels = Vec::with_capacity(inks.len());
        for row in inks.chunks(canvas.stride()).take(canvas.view.rows.into()) {
            pixels.extend(row[..columns].iter().map(|&ink| colours[usize::from(ink)]));
        }
        pixels.into_flattened()
    }
}

fn canvas(view: &Viewport, topology: &Topology, theme: Theme) -> Canvas {
    // A canvas takes one more sample each way than it shows.
    let [columns, rows] = [view.columns, view.rows].map(|samples| samples.min(u16::MAX - 1));
    Canvas {
        view: Viewport { columns, rows, ..view.clone() },
        scale: 1,
        lined: false,
        palette: theme.palette(),
        counter: None,
        topology: *topology,
    }
}
