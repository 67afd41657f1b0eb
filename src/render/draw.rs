//! Drawing cells on a canvas.

use num_bigint::BigInt;

use super::palette::{
    BORN, CHANGED, DIED, FAINTEST, GROUND, Ink, LIVE, OFF_GRID, TRAIL, UNCHANGED,
};
use super::{Canvas, Image, Raster, RenderError, Style, Viewport};
use crate::cells::{CellSet, States};
use crate::diff::Diff;
use crate::geometry::Count;
use crate::pattern::topology::Topology;

impl Image {
    /// Cells on the plane, among labels that are made of cells too.
    pub(crate) fn with_labels(
        cells: &CellSet,
        labels: &CellSet,
        style: &Style,
    ) -> Result<Self, RenderError> {
        let canvas = Canvas::new(cells.union(labels).bounds(), &Topology::PLANE, style)?;
        Ok(canvas.draw_layers(&[(labels, UNCHANGED), (cells, LIVE)]))
    }
}

impl Canvas {
    /// An image of the cells. Zoomed out, a fuller square is drawn more strongly.
    pub fn draw(&self, cells: &CellSet) -> Image {
        self.draw_states(&cells.clone().into())
    }

    /// An image of states, in the [colours of their rule](Self::in_colours_of). Zoomed out, a square
    /// shows the lowest of its states other than 0.
    pub fn draw_states(&self, states: &States) -> Image {
        self.draw_over(&CellSet::default(), states, (0.0, 0.0))
    }

    /// An image of the cells over a trail, from a camera that has moved right and down by a number
    /// of cells. That need not be whole, so that it can follow a spaceship smoothly.
    pub(super) fn draw_over(&self, trail: &CellSet, states: &States, camera: (f64, f64)) -> Image {
        let scale = self.scale as i64;
        let [right, down] = [camera.0, camera.1].map(|cells| (cells * scale as f64).round() as i64);
        let [dx, dy] = [right, down].map(|pixels| -pixels.div_euclid(scale));
        let mut inks = self.backdrop();
        self.paint(&mut inks, &trail.translated(dx, dy), TRAIL);
        if self.palette.states.is_empty() {
            Self::shade(&mut inks, &self.sample(&states.cells().translated(dx, dy)));
        } else {
            self.colour(&mut inks, &states.translated(dx, dy));
        }
        let scroll = [right, down]
            .map(|pixels| if self.view.zoom == 0 { pixels.rem_euclid(scale) as usize } else { 0 });
        Image { canvas: self.clone(), inks, scroll, generation: None, rings: Vec::new() }
    }

    /// An image of a difference: unchanged cells grey, births solid blue, deaths hollow orange,
    /// and changes of state pink.
    pub fn draw_diff(&self, diff: &Diff) -> Image {
        self.draw_layers(&[
            (diff.after(), UNCHANGED),
            (diff.changed(), CHANGED),
            (diff.died(), DIED),
            (diff.born(), BORN),
        ])
    }

    /// Sets of cells, each in one ink, the last on top.
    pub(super) fn draw_layers(&self, layers: &[(&CellSet, Ink)]) -> Image {
        let mut inks = self.backdrop();
        layers.iter().for_each(|&(cells, ink)| self.paint(&mut inks, cells, ink));
        Image { canvas: self.clone(), inks, scroll: [0, 0], generation: None, rings: Vec::new() }
    }

    fn paint(&self, inks: &mut [Ink], cells: &CellSet, ink: Ink) {
        if !cells.is_empty() {
            let samples = inks.iter_mut().zip(self.sample(cells).densities);
            samples.filter(|(_, density)| *density > 0.0).for_each(|(sample, _)| *sample = ink);
        }
    }

    pub(super) fn shade(inks: &mut [Ink], raster: &Raster) {
        for (sample, shade) in inks.iter_mut().zip(raster.shades()) {
            if shade > 0.0 {
                *sample = FAINTEST + (shade * f32::from(LIVE - FAINTEST)).round() as Ink;
            }
        }
    }

    fn colour(&self, inks: &mut [Ink], states: &States) {
        for (sample, state) in inks.iter_mut().zip(self.sampled_view().states(states)) {
            if state != 0 {
                *sample = self.palette.states.get(usize::from(state)).copied().unwrap_or(LIVE);
            }
        }
    }

    fn sample(&self, cells: &CellSet) -> Raster {
        Raster::new(cells, &self.sampled_view())
    }

    pub(super) fn sampled_view(&self) -> Viewport {
        Viewport { columns: self.view.columns + 1, rows: self.view.rows + 1, ..self.view.clone() }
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
