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
        let (view, is_large) = (viewer.camera.view.clone(), viewer.camera.is_large);
        let cells = viewer.timeline.now().window(&view.bounds());
        let shades = Raster::new(&cells, &view).shades();
        let rows: Vec<&[f32]> = shades.chunks(view.columns.into()).collect();
        let lines = match is_large {
            true => rows.iter().zip(0..).map(|(row, y)| large_line(viewer, row, y)).collect(),
            false => rows.chunks(2).map(|pair| small_line(pair, view.zoom > 0)).collect(),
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
    let (view, grid) = (&viewer.camera.view, viewer.timeline.now().topology());
    // A grid ends long before 64 bits do.
    let clamped = |at: &Coordinate, by: i64| at.to_i64().unwrap_or(i64::MIN).saturating_add(by);
    let sample = |(&shade, across): (&f32, i64)| match shade > 0.0 {
        true => Span::from("██"),
        false if grid.contains(Point::new(clamped(&view.x, across), clamped(&view.y, down))) => {
            "· ".dim()
        }
        false => Span::from("  "),
    };
    row.iter().zip(0..).map(sample).collect()
}

fn small_line(rows: &[&[f32]], is_shaded: bool) -> Line<'static> {
    let character = |column: usize| {
        let [upper, lower] = [0, 1].map(|i| rows.get(i).map_or(0.0, |row| row[column]));
        let span = Span::from(
            [" ", "▀", "▄", "█"][usize::from(upper > 0.0) + 2 * usize::from(lower > 0.0)],
        );
        let shade = (upper.max(lower) * (SHADES.len() - 1) as f32).round() as usize;
        if is_shaded && upper + lower > 0.0 { span.fg(Color::Indexed(SHADES[shade])) } else { span }
    };
    (0..rows[0].len()).map(character).collect()
}
