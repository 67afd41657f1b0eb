//! The cells in view, as characters.

use crossterm::style::{Color, ContentStyle, Stylize};
use life_sparse::render::{Raster, Viewport};
use life_sparse::{Coordinate, Point};

use super::frame::Frame;
use super::state::Viewer;
use life_sparse::view::Cell;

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
        let view = viewer.camera.view();
        let is_large = viewer.camera.is_large();
        let now = viewer.timeline.now();
        let mut frame = Frame::blank(viewer.camera.screen);
        let is_empty = if let Some(colours) = now.rule().colours() {
            let states = view.states(&now.states_within(&view.bounds()));
            draw_states(&mut frame, viewer, &states, &colours);
            states.iter().all(|&state| state == 0)
        } else {
            let raster = Raster::of_simulation(now, &view);
            let shades = raster.shades();
            draw_cells(&mut frame, viewer, &raster, &shades);
            shades.iter().all(|&shade| shade == 0.0)
        };
        let beyond = is_empty.then(|| viewer.nearest()).flatten();
        Self { view, is_large, changes: viewer.timeline.changes(), frame, beyond }
    }

    pub(super) fn is_current(&self, viewer: &Viewer) -> bool {
        (&self.view, self.is_large, self.frame.size, self.changes)
            == (
                &viewer.camera.view(),
                viewer.camera.is_large(),
                viewer.camera.screen,
                viewer.timeline.changes(),
            )
    }
}

/// Whether a sample, at the closest zoom, is on the grid.
fn is_on_grid(viewer: &Viewer, view: &Viewport, across: u16, down: u16) -> bool {
    // A grid ends long before 64 bits do.
    let clamped =
        |at: &Coordinate, by: u16| at.to_i64().unwrap_or(i64::MIN).saturating_add(by.into());
    viewer
        .timeline
        .now()
        .topology()
        .contains(Point::new(clamped(&view.x, across), clamped(&view.y, down)))
}

/// At the closest zoom dead cells are dots, as far as the grid goes.
fn draw_cells(frame: &mut Frame, viewer: &Viewer, raster: &Raster, shades: &[f32]) {
    let view = &viewer.camera.view();
    let rows: Vec<&[f32]> = shades.chunks(view.columns.into()).collect();
    if !viewer.camera.is_large() {
        return draw_small(frame, &raster.small_text(), &rows, view.zoom > 0);
    }
    for (row, down) in rows.iter().zip(0..) {
        for (&shade, across) in row.iter().zip(0..) {
            if shade > 0.0 {
                frame.put((2 * across, down), "██", ContentStyle::new());
            } else if is_on_grid(viewer, view, across, down) {
                frame.put((2 * across, down), "· ", ContentStyle::new().dim());
            }
        }
    }
}

/// In the rule's colours, its ground included.
fn draw_states(frame: &mut Frame, viewer: &Viewer, states: &[u8], colours: &[[u8; 3]]) {
    let colour = |state: u8| {
        colours.get(usize::from(state)).map_or(Color::Reset, |&[r, g, b]| Color::Rgb { r, g, b })
    };
    let style = |front: u8, back: u8| ContentStyle::new().with(colour(front)).on(colour(back));
    let view = &viewer.camera.view();
    let columns = view.columns;
    let state_at = |across: u16, down: u16| {
        states
            .get(usize::from(down) * usize::from(columns) + usize::from(across))
            .copied()
            .unwrap_or(0)
    };
    for line in 0..frame.size.1 {
        for across in 0..columns {
            if viewer.camera.is_large() {
                let (text, style) = match state_at(across, line) {
                    0 if is_on_grid(viewer, view, across, line) => ("· ", style(0, 0).dark_grey()),
                    0 => ("  ", ContentStyle::new()),
                    state => ("██", style(state, 0)),
                };
                frame.put((2 * across, line), text, style);
            } else {
                let (text, style) = match [0, 1]
                    .map(|half| state_at(across, line.saturating_mul(2).saturating_add(half)))
                {
                    [0, 0] => (" ", style(0, 0)),
                    [0, lower] => ("▄", style(lower, 0)),
                    [upper, lower] if upper == lower => ("█", style(upper, 0)),
                    [upper, lower] => ("▀", style(upper, lower)),
                };
                frame.put((across, line), text, style);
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
