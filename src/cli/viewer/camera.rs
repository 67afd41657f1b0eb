//! Which part of the plane the viewer shows.

use life_sparse::render::{Raster, Viewport};
use life_sparse::{Bounds, CellSet};
use ratatui::layout::Size;

/// Enough to see the widest pattern that can exist.
const FURTHEST: u16 = 1030;

pub(super) struct Camera {
    view: Viewport,
    /// Whether a cell is two characters wide, the closest zoom of all.
    is_large: bool,
    /// The characters available, without the status line.
    area: Size,
}

impl Camera {
    pub(super) fn new(screen: Size) -> Self {
        let view = Viewport::fit(&Bounds::new(0, 0, 1, 1), 1, 1);
        let mut camera = Self { view, is_large: true, area: screen };
        camera.resize(screen);
        camera
    }

    pub(super) fn resize(&mut self, screen: Size) {
        self.area = Size::new(screen.width, screen.height.saturating_sub(1));
        self.set_zoom(self.is_large, self.view.zoom);
    }

    /// The samples that fit on the screen.
    fn samples(&self, is_large: bool) -> (u16, u16) {
        let Size { width, height } = self.area;
        if is_large { (width / 2, height) } else { (width, height.saturating_mul(2)) }
    }

    fn set_zoom(&mut self, is_large: bool, zoom: u16) {
        let seen = self.view.bounds();
        (self.view.columns, self.view.rows) = self.samples(is_large);
        (self.is_large, self.view.zoom) = (is_large, zoom);
        self.view = self.view.centred_on(&seen);
    }

    pub(super) fn zoom_in(&mut self) {
        self.set_zoom(self.view.zoom == 0, self.view.zoom.saturating_sub(1));
    }

    pub(super) fn zoom_out(&mut self) {
        self.set_zoom(false, if self.is_large { 0 } else { (self.view.zoom + 1).min(FURTHEST) });
    }

    /// Moves by about an eighth of the screen.
    pub(super) fn pan(&mut self, right: i64, down: i64) {
        let stride = |samples: u16| i64::from(samples / 8).max(1);
        self.view =
            self.view.panned(right * stride(self.view.columns), down * stride(self.view.rows));
    }

    pub(super) fn fit(&mut self, frame: &Bounds) {
        // Centring rounds to whole samples, which can cost one at each edge.
        let zoom = |(columns, rows): (u16, u16)| {
            Viewport::fit(frame, columns.saturating_sub(2), rows.saturating_sub(2)).zoom
        };
        self.set_zoom(zoom(self.samples(true)) == 0, zoom(self.samples(false)));
        self.view = self.view.centred_on(frame);
    }

    /// Keeps the frame in the middle, backing away if it no longer fits.
    pub(super) fn follow(&mut self, frame: &Bounds) {
        self.view = self.view.centred_on(frame);
        if self.view.bounds().hull(frame) != self.view.bounds() {
            self.fit(frame);
        }
    }

    pub(super) fn picture(&self, cells: &CellSet) -> Vec<String> {
        let raster = Raster::new(cells, &self.view);
        if self.is_large { raster.large_text() } else { raster.small_text() }
    }

    pub(super) fn scale(&self) -> String {
        if self.is_large { "2:1".into() } else { self.view.scale() }
    }
}
