//! Which part of the plane the viewer shows, and where its cursor is.

use life_sparse::render::Viewport;
use life_sparse::{Bounds, Coordinate, Count};

use super::frame::{Position, Size};

/// Enough to see the widest pattern that can exist.
const FURTHEST: u16 = 1030;

/// A cell of the plane, as `[x, y]`.
pub(super) type Cell = [Coordinate; 2];

pub(super) fn square_at([x, y]: Cell) -> Bounds {
    Bounds { x, y, width: 1.into(), height: 1.into() }
}

#[derive(Clone, PartialEq)]
pub(super) struct Camera {
    pub(super) view: Viewport,
    /// Whether a cell is two characters wide, the closest zoom of all. Otherwise a character holds
    /// two samples, one above the other.
    pub(super) is_large: bool,
    /// The last line is for the status.
    pub(super) screen: Size,
    /// The column and row of a sample. It keeps its place on the screen as the view moves.
    cursor: [u16; 2],
}

impl Camera {
    pub(super) fn new(screen: Size) -> Self {
        let view = Viewport::fit(&Bounds::new(0, 0, 1, 1), 1, 1);
        let mut camera = Self { view, is_large: true, screen, cursor: [0, 0] };
        camera.resize(screen);
        camera
    }

    pub(super) fn resize(&mut self, screen: Size) {
        let seen = self.view.bounds();
        self.screen = screen;
        self.set_zoom(self.is_large, self.view.zoom);
        self.centre_on(&seen);
    }

    /// The samples that fit on the screen. There is always one.
    fn samples(&self, is_large: bool) -> [u16; 2] {
        let (width, lines) = self.screen;
        let height = lines.saturating_sub(1);
        if is_large { [width / 2, height] } else { [width, height.saturating_mul(2)] }
            .map(|samples| samples.max(1))
    }

    fn set_zoom(&mut self, is_large: bool, zoom: u16) {
        [self.view.columns, self.view.rows] = self.samples(is_large);
        self.is_large = is_large;
        self.view.zoom = zoom;
    }

    /// Puts the cursor there too.
    pub(super) fn centre_on(&mut self, frame: &Bounds) {
        self.view = self.view.centred_on(frame);
        self.cursor = self.middle();
    }

    fn middle(&self) -> [u16; 2] {
        [self.view.columns / 2, self.view.rows / 2]
    }

    pub(super) fn zoom_in(&mut self) {
        self.zoom_at_cursor(self.view.zoom == 0, self.view.zoom.saturating_sub(1));
    }

    pub(super) fn zoom_out(&mut self) {
        let zoom = if self.is_large { 0 } else { (self.view.zoom + 1).min(FURTHEST) };
        self.zoom_at_cursor(false, zoom);
    }

    /// The cell under the cursor stays there.
    pub(super) fn zoom_at_cursor(&mut self, is_large: bool, zoom: u16) {
        let cell = self.cursor_cell();
        let position = self.cursor_position();
        let was_large = self.is_large;
        self.set_zoom(is_large, zoom);
        if is_large != was_large {
            self.point_at(position);
        }
        let [right, down] = [0, 1].map(|i| i64::from(self.middle()[i]) - i64::from(self.cursor[i]));
        self.view = self.view.centred_on(&square_at(cell)).panned(right, down);
    }

    /// Moves by about an eighth of the screen.
    pub(super) fn pan(&mut self, right: i64, down: i64) {
        let stride = |samples: u16| i64::from(samples / 8).max(1);
        self.view =
            self.view.panned(right * stride(self.view.columns), down * stride(self.view.rows));
    }

    /// Moves the cursor by samples, or else the view, if the cursor is at its edge.
    pub(super) fn move_cursor(&mut self, right: i64, down: i64) {
        let wanted = [i64::from(self.cursor[0]) + right, i64::from(self.cursor[1]) + down];
        let samples = self.samples(self.is_large).map(i64::from);
        let [column, row] = [0, 1].map(|axis| wanted[axis].clamp(0, samples[axis] - 1));
        self.view = self.view.panned(wanted[0] - column, wanted[1] - row);
        self.cursor = [column as u16, row as u16];
    }

    /// Puts the cursor on a character of the screen.
    pub(super) fn point_at(&mut self, (x, y): Position) {
        let sample = if self.is_large { [x / 2, y] } else { [x, y.saturating_mul(2)] };
        self.cursor = [0, 1].map(|axis| sample[axis].min(self.samples(self.is_large)[axis] - 1));
    }

    /// Moves the cursor to a place on the screen, taking the plane along.
    pub(super) fn drag_to(&mut self, position: Position) {
        let from = self.cursor;
        self.point_at(position);
        let [right, down] = [0, 1].map(|axis| i64::from(from[axis]) - i64::from(self.cursor[axis]));
        self.view = self.view.panned(right, down);
    }

    pub(super) fn cursor_position(&self) -> Position {
        let [column, row] = self.cursor;
        if self.is_large { (2 * column, row) } else { (column, row / 2) }
    }

    /// The cell in the middle of the cursor's sample.
    pub(super) fn cursor_cell(&self) -> Cell {
        let sample = self.view.panned(self.cursor[0].into(), self.cursor[1].into());
        let half = self.view.zoom.checked_sub(1).map(|zoom| Count::power_of_two(zoom.into()));
        [sample.x, sample.y].map(|at| at + half.clone().unwrap_or_default())
    }

    /// The cells in the samples up to `reach` from the cursor.
    pub(super) fn around_cursor(&self, reach: u16) -> Bounds {
        let side = Count::power_of_two(self.view.zoom.into());
        square_at(self.cursor_cell()).padded(side * u64::from(reach).into())
    }

    pub(super) fn fit(&mut self, frame: &Bounds) {
        // Centring rounds to whole samples, which can cost one at each edge.
        let zoom = |[columns, rows]: [u16; 2]| {
            Viewport::fit(frame, columns.saturating_sub(2), rows.saturating_sub(2)).zoom
        };
        self.set_zoom(zoom(self.samples(true)) == 0, zoom(self.samples(false)));
        self.centre_on(frame);
    }

    /// Keeps the frame in the middle, backing away if it no longer fits.
    pub(super) fn follow(&mut self, frame: &Bounds) {
        self.view = self.view.centred_on(frame);
        if self.view.bounds().hull(frame) != self.view.bounds() {
            self.fit(frame);
        }
    }

    pub(super) fn scale(&self) -> String {
        if self.is_large { "2:1".into() } else { self.view.scale() }
    }
}
