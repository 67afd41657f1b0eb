//! The cells in view, as characters.

use life_sparse::render::{Raster, Viewport};
use life_sparse::{Coordinate, Point};
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Span};

use super::camera::Cell;
use super::state::Viewer;

/// From nearly empty to the fullest in view: blue to orange, which shows on light and dark alike.
const SHADES: [u8; 5] = [26, 32, 37, 142, 208];

/// It is kept until the cells or the view change, since a giant pattern takes a while to sample.
pub(super) struct Field {
    view: Viewport,
    is_large: bool,
    changes: u64,
    pub(super) lines: Vec<Line<'static>>,
    /// The nearest cell, if none is in view.
    pub(super) beyond: Option<Cell>,
}

impl Field {
    pub(super) fn of(viewer: &Viewer) -> Self {
        let view = viewer.camera.view.clone();
        let is_large = viewer.camera.is_large;
        let cells = viewer.timeline.now().window(&view.bounds());
        let raster = Raster::new(&cells, &view);
        let shades = raster.shades();
        let rows: Vec<&[f32]> = shades.chunks(view.columns.into()).collect();
        let lines = if is_large {
            rows.iter().zip(0..).map(|(row, y)| large_line(viewer, row, y)).collect()
        } else {
            let lines = raster.small_text().into_iter().zip(rows.chunks(2));
            lines.map(|(text, pair)| shaded_line(&text, pair, view.zoom > 0)).collect()
        };
        let beyond = cells.is_empty().then(|| viewer.nearest()).flatten();
        Self { view, is_large, changes: viewer.timeline.changes, lines, beyond }
    }

    pub(super) fn is_current(&self, viewer: &Viewer) -> bool {
        (&self.view, self.is_large, self.changes)
            == (&viewer.camera.view, viewer.camera.is_large, viewer.timeline.changes)
    }
}

/// Dead cells are dots, as far as the grid goes.
fn large_line(viewer: &Viewer, row: &[f32], down: i64) -> Line<'static> {
    let view = &viewer.camera.view;
    let grid = viewer.timeline.now().topology();
    // A grid ends long before 64 bits do.
    let clamped = |at: &Coordinate, by: i64| at.to_i64().unwrap_or(i64::MIN).saturating_add(by);
    let sample = |(&shade, across): (&f32, i64)| {
        let cell = Point::new(clamped(&view.x, across), clamped(&view.y, down));
        if shade > 0.0 {
            Span::from("██")
        } else if grid.contains(cell) {
            "· ".dim()
        } else {
            Span::from("  ")
        }
    };
    row.iter().zip(0..).map(sample).collect()
}

/// Colours a line of half blocks by the two rows of samples that it shows.
fn shaded_line(text: &str, rows: &[&[f32]], is_zoomed_out: bool) -> Line<'static> {
    let shaded = |(column, block): (usize, char)| {
        let span = Span::from(block.to_string());
        let shade = rows.iter().map(|row| row[column]).fold(0.0, f32::max);
        let colour = SHADES[(shade * (SHADES.len() - 1) as f32).round() as usize];
        if is_zoomed_out && shade > 0.0 { span.fg(Color::Indexed(colour)) } else { span }
    };
    text.chars().enumerate().map(shaded).collect()
}
