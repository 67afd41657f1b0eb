//! The library's camera on a terminal, at whole zooms and with a cursor.
//!
//! A pixel is half a character: one column wide, and half a line high.

use life_sparse::render::Viewport;
use life_sparse::view::{self, Cell};
use life_sparse::{Bounds, Count};

use super::frame::{Position, Size};

/// The closest zoom, at which a cell is two characters wide and one line high.
const LARGE: f64 = -1.0;

pub(super) struct Camera {
    lens: view::Camera,
    /// The last line is for the status.
    pub(super) screen: Size,
    /// The column and row of a sample. It keeps its place on the screen as the view moves.
    cursor: [u16; 2],
}

impl Camera {
    pub(super) fn new(screen: Size) -> Self {
        let mut camera = Self { lens: view::Camera::new([1, 1]), screen, cursor: [0, 0] };
        camera.resize(screen);
        camera.fit(&Bounds::new(0, 0, 1, 1));
        camera
    }

    pub(super) fn resize(&mut self, screen: Size) {
        let seen = self.view().bounds();
        self.screen = screen;
        self.lens.resize(self.samples(false));
        self.centre_on(&seen);
    }

    pub(super) fn is_large(&self) -> bool {
        self.lens.zoom() <= LARGE
    }

    pub(super) fn view(&self) -> Viewport {
        let mut view = self.lens.viewport();
        [view.columns, view.rows] = self.samples(self.is_large());
        view
    }

    /// The samples that fit on the screen. There is always one.
    fn samples(&self, is_large: bool) -> [u16; 2] {
        let (width, lines) = self.screen;
        let height = lines.saturating_sub(1);
        if is_large { [width / 2, height] } else { [width, height.saturating_mul(2)] }
            .map(|samples| samples.max(1))
    }

    /// Moves so that a sample of the screen holds a cell.
    fn put(&mut self, cell: Cell, sample: [u16; 2]) {
        self.lens.put(cell, sample.map(|at| f64::from(at) * self.lens.sample_size()));
    }

    /// Moves the view right and down by a number of samples.
    fn shift(&mut self, samples: [i64; 2]) {
        self.lens.pan(samples.map(|by| -by as f64 * self.lens.sample_size()));
    }

    /// Puts the cursor there too.
    pub(super) fn centre_on(&mut self, frame: &Bounds) {
        self.cursor = self.middle();
        self.put(frame.middle(), self.cursor);
    }

    fn middle(&self) -> [u16; 2] {
        self.samples(self.is_large()).map(|samples| samples / 2)
    }

    pub(super) fn zoom_in(&mut self) {
        self.zoom_at_cursor(self.lens.zoom() - 1.0);
    }

    pub(super) fn zoom_out(&mut self) {
        self.zoom_at_cursor(self.lens.zoom() + 1.0);
    }

    pub(super) fn zoom_to_closest(&mut self) {
        self.zoom_at_cursor(LARGE);
    }

    /// The cell under the cursor stays there.
    fn zoom_at_cursor(&mut self, zoom: f64) {
        let (cell, position, was_large) =
            (self.cursor_cell(), self.cursor_position(), self.is_large());
        self.set_zoom(zoom);
        if self.is_large() != was_large {
            self.point_at(position);
        }
        self.put(cell, self.cursor);
    }

    fn set_zoom(&mut self, zoom: f64) {
        self.lens.zoom_at([0.0, 0.0], zoom.ceil().max(LARGE));
    }

    /// Moves by about an eighth of the screen.
    pub(super) fn pan(&mut self, right: i64, down: i64) {
        let [across, along] =
            self.samples(self.is_large()).map(|samples| i64::from(samples / 8).max(1));
        self.shift([right * across, down * along]);
    }

    /// Moves the cursor by samples, or else the view, if the cursor is at its edge.
    pub(super) fn move_cursor(&mut self, right: i64, down: i64) {
        let wanted = [i64::from(self.cursor[0]) + right, i64::from(self.cursor[1]) + down];
        let samples = self.samples(self.is_large()).map(i64::from);
        let [column, row] = [0, 1].map(|axis| wanted[axis].clamp(0, samples[axis] - 1));
        self.shift([wanted[0] - column, wanted[1] - row]);
        self.cursor = [column as u16, row as u16];
    }

    /// Puts the cursor on a character of the screen.
    pub(super) fn point_at(&mut self, (x, y): Position) {
        let sample = if self.is_large() { [x / 2, y] } else { [x, y.saturating_mul(2)] };
        self.cursor = [0, 1].map(|axis| sample[axis].min(self.samples(self.is_large())[axis] - 1));
    }

    /// Moves the cursor to a place on the screen, taking the plane along.
    pub(super) fn drag_to(&mut self, position: Position) {
        let from = self.cursor;
        self.point_at(position);
        self.shift([0, 1].map(|axis| i64::from(from[axis]) - i64::from(self.cursor[axis])));
    }

    pub(super) fn cursor_position(&self) -> Position {
        let [column, row] = self.cursor;
        if self.is_large() { (2 * column, row) } else { (column, row / 2) }
    }

    /// The cell in the middle of the cursor's sample.
    pub(super) fn cursor_cell(&self) -> Cell {
        let sample = self.view().panned(self.cursor[0].into(), self.cursor[1].into());
        let half = self.view().zoom.checked_sub(1).map(|zoom| Count::power_of_two(zoom.into()));
        [sample.x, sample.y].map(|at| at + half.clone().unwrap_or_default())
    }

    /// The cells in the samples up to `reach` from the cursor.
    pub(super) fn around_cursor(&self, reach: u16) -> Bounds {
        let side = Count::power_of_two(self.view().zoom.into());
        Bounds::of_cell(self.cursor_cell()).padded(side * u64::from(reach).into())
    }

    pub(super) fn fit(&mut self, frame: &Bounds) {
        self.lens.fit(frame);
        self.set_zoom(self.lens.zoom());
        self.centre_on(frame);
    }

    pub(super) fn follow(&mut self, frame: &Bounds) {
        let zoom = self.lens.zoom();
        self.lens.follow(frame);
        if self.lens.zoom() == zoom {
            self.put(frame.middle(), self.middle())
        } else {
            self.fit(frame)
        }
    }

    pub(super) fn scale(&self) -> String {
        if self.is_large() { "2:1".into() } else { self.view().scale() }
    }
}
