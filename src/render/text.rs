//! A pattern as text for a terminal.

use super::{Raster, Viewport};
use crate::format::state_letters;
use crate::geometry::Bounds;
use crate::pattern::Pattern;
use crate::text::counted;

/// A picture within `columns` by `lines` characters, and then a line of summary: what
/// `life-sparse run` shows on a terminal.
///
/// ```
/// let text = life_sparse::render::text_picture(&"obo!".parse()?, 80, 20);
/// assert_eq!(text, "██· ██\ngeneration 0: 2 cells in a 3x1 box at (0,0), B3/S23\n");
/// # Ok::<(), life_sparse::format::ReadError>(())
/// ```
pub fn text_picture(pattern: &Pattern, columns: u16, lines: u16) -> String {
    let cells = pattern.cells();
    let mut summary = summary(pattern);
    let large_view = |frame: &Bounds| Viewport::fit(frame, columns / 2, lines);
    let fits_large = |frame: &Bounds| large_view(frame).zoom == 0;
    let mut text = match pattern.topology().rectangle().filter(fits_large).or(cells.bounds()) {
        None => Vec::new(),
        Some(frame) if fits_large(&frame) && pattern.rule().states() > 2 => {
            lettered(pattern, &large_view(&frame))
        }
        Some(frame) if fits_large(&frame) => Raster::new(cells, &large_view(&frame)).large_text(),
        Some(frame) => {
            let view = Viewport::fit(&frame, columns, lines.saturating_mul(2));
            if view.zoom > 0 {
                summary += &format!(", drawn at {}", view.scale());
            }
            Raster::new(cells, &view).small_text()
        }
    };
    text.push(summary);
    text.iter().map(|line| format!("{}\n", line.trim_end())).collect()
}

/// Each cell as the letters that RLE gives its state.
fn lettered(pattern: &Pattern, view: &Viewport) -> Vec<String> {
    let cell = |&state: &u8| format!("{:2}", if state == 0 { "·" } else { state_letters(state) });
    let states = view.states(pattern.states());
    states.chunks(view.columns.max(1).into()).map(|row| row.iter().map(cell).collect()).collect()
}

fn summary(pattern: &Pattern) -> String {
    let cells = pattern.cells();
    let topology = pattern.topology();
    let mut summary =
        format!("generation {}: {}", pattern.generation(), counted(cells.population(), "cell"));
    if let Some(Bounds { x, y, width, height }) = cells.bounds() {
        summary += &format!(" in a {width}x{height} box at ({x},{y})");
    }
    summary += &format!(", {}", pattern.rule());
    if !topology.is_plane() {
        summary += &format!(" on a {topology}");
    }
    summary
}
