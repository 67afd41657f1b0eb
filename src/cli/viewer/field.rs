//! The cells in view, as characters.

use crossterm::style::{Color, ContentStyle, Stylize};
use life_sparse::render::{Raster, Viewport};
use life_sparse::{Coordinate, Point};

use super::camera::Cell;
use super::frame::Frame;
use super::state::Viewer;

/// From nearly empty to the fullest in view: blue to orange, which shows on light and dark alike.
const SHADES: [u8; 5] = [26, 32, 37, 142, 208];

/// It is kept until the cells or the view change, since a giant pattern takes a while to sample.
pub(super) struct Field {
    view: Viewport,
    is_large: bool,
    changes: u64,
    pub(super) frame: Frame,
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
        let mut frame = Frame::blank(viewer.camera.screen);
        if is_large {
            draw_large(&mut frame, viewer, &rows);
        } else {
            draw_small(&mut frame, &raster.small_text(), &rows, view.zoom > 0);
        }
        let beyond = cells.is_empty().then(|| viewer.nearest()).flatten();
        Self { view, is_large, changes: viewer.timeline.changes, frame, beyond }
    }

    pub(super) fn is_current(&self, viewer: &Viewer) -> bool {
        (&self.view, self.is_large, self.frame.size, self.changes)
            == (
                &viewer.camera.view,
                viewer.camera.is_large,
                viewer.camera.screen,
                viewer.timeline.changes,
            )
    }
}

/// Dead cells are dots, as far as the grid goes.
fn draw_large(frame: &mut Frame, viewer: &Viewer, rows: &[&[f32]]) {
    let view = &viewer.camera.view;
    let grid = viewer.timeline.now().topology();
    // A grid ends long before 64 bits do.
    let clamped =
        |at: &Coordinate, by: u16| at.to_i64().unwrap_or(i64::MIN).saturating_add(by.into());
    for (row, down) in rows.iter().zip(0..) {
        for (&shade, across) in row.iter().zip(0..) {
            let cell = Point::new(clamped(&view.x, across), clamped(&view.y, down));
            if shade > 0.0 {
                frame.put((2 * across, down), "██", ContentStyle::new());
            } else if grid.contains(cell) {
                frame.put((2 * across, down), "· ", ContentStyle::new().dim());
            }
        }
    }
}

/// Colours each half block by the two samples that it shows.
fn draw_small(frame: &mut Frame, text: &[String], rows: &[&[f32]], is_zoomed_out: bool) {
    for ((text, pair), line) in text.iter().zip(rows.chunks(2)).zip(0..) {
        for (block, column) in text.chars().zip(0..).filter(|&(block, _)| block != ' ') {
            let shade = pair.iter().map(|row| row[usize::from(column)]).fold(0.0, f32::max);
            let colour = SHADES[(shade * (SHADES.len() - 1) as f32).round() as usize];
            let foreground_color = is_zoomed_out.then_some(Color::AnsiValue(colour));
            let style = ContentStyle { foreground_color, ..ContentStyle::new() };
            frame.put((column, line), block.encode_utf8(&mut [0; 4]), style);
        }
    }
}
