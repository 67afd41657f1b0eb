//! Which part of the plane a screen shows.

use num_bigint::BigInt;

use crate::geometry::{Bounds, Coordinate, Count};
use crate::render::Viewport;

/// A cell of the plane, as `[x, y]`.
pub type Cell = [Coordinate; 2];

/// The bits of a distance that are kept when it passes between cells and pixels.
const PRECISION: f64 = 20.0;
const MAX_SIDE: u16 = 8192;
/// The share of the screen that a fitted frame takes.
const FILL: f64 = 0.9;

/// A screen of pixels over the plane. It pans and zooms smoothly, and is exact at any distance.
///
/// The zoom is the base-2 logarithm of the cells to a pixel: at -3, a cell is 8 pixels wide.
///
/// ```
/// let mut camera = life_sparse::view::Camera::new([100, 100]);
/// camera.put([7.into(), 0.into()], [0.0, 0.0]);
/// camera.zoom_at([0.0, 0.0], -3.0);
/// assert_eq!(camera.cell_at([20.0, 8.0]), [9, 1]);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Camera {
    size: [u16; 2],
    zoom: f64,
    /// A cell near the screen, and the pixel at its top left corner.
    anchor: Cell,
    anchor_at: [f64; 2],
}

impl Camera {
    /// The closest zoom, and one that is far enough to see the widest pattern that can exist.
    pub const ZOOMS: [f64; 2] = [-6.0, 1030.0];

    /// A screen of this width and height, each from 1 to 8192, with cell (0, 0) in its middle.
    pub fn new(size: [u16; 2]) -> Self {
        let mut camera =
            Self { size: [0, 0], zoom: -4.0, anchor: Cell::default(), anchor_at: [0.0; 2] };
        camera.resize(size);
        camera
    }

    /// What was in the middle stays there.
    pub fn resize(&mut self, size: [u16; 2]) {
        let before = self.middle();
        self.size = size.map(|side| side.clamp(1, MAX_SIDE));
        self.pan([0, 1].map(|axis| self.middle()[axis] - before[axis]));
    }

    /// The pixel in the middle of the screen.
    pub fn middle(&self) -> [f64; 2] {
        self.size.map(|side| f64::from(side) / 2.0)
    }

    /// The zoom.
    pub fn zoom(&self) -> f64 {
        self.zoom
    }

    /// The cell under a pixel.
    pub fn cell_at(&self, pixel: [f64; 2]) -> Cell {
        let dropped = self.dropped_bits();
        [0, 1].map(|axis| {
            let cells = (pixel[axis] - self.anchor_at[axis]) * (self.zoom - dropped).exp2();
            Coordinate(
                &self.anchor[axis].0 + (BigInt::from(cells.floor() as i64) << dropped as u32),
            )
        })
    }

    /// The pixel at a cell's top left corner.
    pub fn pixel_of(&self, cell: &Cell) -> [f64; 2] {
        let dropped = self.dropped_bits();
        [0, 1].map(|axis| {
            let cells = Coordinate((&cell[axis].0 - &self.anchor[axis].0) >> dropped as u32);
            self.anchor_at[axis] + cells.to_f64() / (self.zoom - dropped).exp2()
        })
    }

    fn dropped_bits(&self) -> f64 {
        (self.zoom.floor() - PRECISION).max(0.0)
    }

    /// Moves so that a cell's top left corner is at a pixel.
    pub fn put(&mut self, cell: Cell, pixel: [f64; 2]) {
        if pixel.iter().all(|at| at.is_finite()) {
            (self.anchor, self.anchor_at) = (cell, pixel);
        }
    }

    /// Moves the plane right and down by a number of pixels.
    pub fn pan(&mut self, by: [f64; 2]) {
        self.put(self.anchor.clone(), [0, 1].map(|axis| self.anchor_at[axis] + by[axis]));
    }

    /// Changes the zoom, within [`ZOOMS`](Self::ZOOMS). What is under `pixel` stays there.
    pub fn zoom_at(&mut self, pixel: [f64; 2], zoom: f64) {
        if zoom.is_nan() {
            return;
        }
        let zoom = zoom.clamp(Self::ZOOMS[0], Self::ZOOMS[1]);
        let cell = self.cell_at(pixel);
        let corner = self.pixel_of(&cell);
        let growth = (self.zoom - zoom).exp2();
        // Part of a pixel must not grow into more than a cell.
        let widest = (-zoom).exp2().max(1.0);
        let inside = |axis: usize| ((pixel[axis] - corner[axis]) * growth).min(widest).max(0.0);
        self.zoom = zoom;
        self.put(cell, [0, 1].map(|axis| pixel[axis] - inside(axis)));
    }

    /// Puts the middle of a frame in the middle of the screen.
    pub fn centre_on(&mut self, frame: &Bounds) {
        let sides = [&frame.width, &frame.height];
        let half_cell = (-self.zoom).exp2() / 2.0;
        let excess = sides.map(|side| if side.is_odd() { half_cell } else { 0.0 });
        self.put(frame.middle(), [0, 1].map(|axis| self.middle()[axis] - excess[axis]));
    }

    /// Shows all of a frame, with a margin, and cells no more than 32 pixels wide.
    pub fn fit(&mut self, frame: &Bounds) {
        let zoom = |side: &Count, pixels: u16| log2(side) - (f64::from(pixels) * FILL).log2();
        let zoom = zoom(&frame.width, self.size[0]).max(zoom(&frame.height, self.size[1]));
        self.zoom = zoom.clamp(Self::ZOOMS[0] + 1.0, Self::ZOOMS[1]);
        self.centre_on(frame);
    }

    /// Keeps a frame in the middle, backing away if it no longer fits.
    pub fn follow(&mut self, frame: &Bounds) {
        let mut fitted = self.clone();
        fitted.fit(frame);
        self.zoom = self.zoom.max(fitted.zoom);
        self.centre_on(frame);
    }

    /// The samples that cover the screen. Each is a cell, or else from one to two pixels wide. They
    /// start at a multiple of their side, so what stands still looks the same as the camera moves.
    pub fn viewport(&self) -> Viewport {
        let zoom = self.zoom.ceil().max(0.0) as u16;
        let [x, y] = self.cell_at([0.0, 0.0]).map(|at| Coordinate(at.0 >> zoom << zoom));
        let samples = |pixels: u16| (f64::from(pixels) / self.sample_size()).ceil() as u16 + 1;
        Viewport { x, y, columns: samples(self.size[0]), rows: samples(self.size[1]), zoom }
    }

    /// The side of one of the [`viewport`](Self::viewport)'s samples, in pixels.
    pub fn sample_size(&self) -> f64 {
        (self.zoom.ceil().max(0.0) - self.zoom).exp2()
    }
}

fn log2(count: &Count) -> f64 {
    let dropped = count.0.bits().saturating_sub(u64::BITS.into());
    Count(&count.0 >> dropped).to_f64().log2() + dropped as f64
}
