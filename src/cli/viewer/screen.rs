//! Drawing the viewer.

use crossterm::style::{ContentStyle, Stylize};
use life_sparse::{Coordinate, Universe};
use unicode_width::UnicodeWidthStr;

use super::field::Field;
use super::frame::Frame;
use super::keys::HELP;
use super::overlay::Overlay;
use super::state::Viewer;
use life_sparse::view::Cell;

const LEAVING: &str =
    "The drawing is not saved. s: save and quit  y: quit anyway  other keys: stay";
/// The width of the text in a box.
const BOX_TEXT: usize = 72;

/// By row and then column of the edge that each is drawn at.
const ARROWS: [[&str; 3]; 3] = [["↖", "↑", "↗"], ["←", "", "→"], ["↙", "↓", "↘"]];

pub(super) fn draw(viewer: &Viewer, field: &Field) -> Frame {
    let mut frame = field.frame.clone();
    if let Some(cell) = &field.beyond {
        point_to(cell, viewer, &mut frame);
    }
    match &viewer.overlay {
        Some(Overlay::Help) => draw_box(&viewer.title, HELP, &mut frame),
        Some(Overlay::Report(text)) => draw_box("Under the cursor", text, &mut frame),
        _ => frame.cursor = Some(viewer.camera.cursor_position()),
    }
    draw_status(viewer, &mut frame);
    frame
}

/// The columns that are left over beside a text.
fn spare_columns(frame: &Frame, text: &str) -> u16 {
    usize::from(frame.size.0).saturating_sub(text.width()) as u16
}

/// A label at the edge or corner that is towards a cell out of view.
fn point_to(cell: &Cell, viewer: &Viewer, frame: &mut Frame) {
    let cursor = viewer.camera.cursor_cell();
    let offset = [0, 1].map(|axis| &cell[axis] - &cursor[axis]);
    let distance = offset[0].unsigned_abs().max(offset[1].unsigned_abs());
    let [column, row] = offset.map(|along| match along {
        _ if along.unsigned_abs() * 2.into() < distance => 1,
        along if along < 0.into() => 0,
        _ => 2,
    });
    let text = format!(" {} cells {} away; w goes there ", ARROWS[row][column], distance.brief());
    let halves = |length: u16, count: usize| (usize::from(length) * count / 2) as u16;
    let x = halves(spare_columns(frame, &text), column);
    let y = halves(frame.size.1.saturating_sub(2), row);
    frame.put((x, y), &text, ContentStyle::new().reverse());
}

fn draw_status(viewer: &Viewer, frame: &mut Frame) {
    let [x, y] = viewer.camera.cursor_cell().map(|at| brief(&at));
    let (text, corner) = match &viewer.overlay {
        Some(Overlay::Message(text)) => (text.clone(), String::new()),
        Some(Overlay::Leaving(_)) => (LEAVING.into(), String::new()),
        Some(Overlay::Prompt(prompt)) => (prompt.text(), String::new()),
        _ => (status_line(viewer), format!(" {x},{y}  ? help ")),
    };
    let room = spare_columns(frame, &corner);
    let text = format!(" {text}");
    // The end of what is being typed stays in view.
    let is_typing = matches!(viewer.overlay, Some(Overlay::Prompt(_)));
    let mut tails = text.char_indices().map(|(start, _)| &text[start..]);
    let tail = tails.find(|tail| !is_typing || tail.width() <= room.into()).unwrap_or_default();
    let line = frame.size.1.saturating_sub(1);
    let style = ContentStyle::new().reverse();
    frame.put((0, line), &(tail.to_owned() + &" ".repeat(room.into())), style);
    frame.put((room, line), &corner, style);
}

fn draw_box(title: &str, text: &str, frame: &mut Frame) {
    let (columns, lines) = frame.size;
    let width = BOX_TEXT.min(columns.saturating_sub(4).into());
    let filled = |text: &str, filler: &str, width: usize| {
        text.to_owned() + &filler.repeat(width.saturating_sub(text.width()))
    };
    let title: String = title.chars().take(width).collect();
    let mut rows = vec![format!("┌{}┐", filled(&format!(" {title} "), "─", width + 2))];
    for row in textwrap::wrap(text, width.max(1)).iter().take(lines.saturating_sub(3).into()) {
        rows.push(format!("│ {} │", filled(row, " ", width)));
    }
    let bottom = format!("└{}┘", "─".repeat(width + 2));
    let left = spare_columns(frame, &bottom) / 2;
    rows.push(bottom);
    let top = lines.saturating_sub(rows.len() as u16) / 2;
    for (row, line) in rows.iter().zip(top..lines) {
        frame.put((left, line), row, ContentStyle::new());
    }
}

fn status_line(viewer: &Viewer) -> String {
    let timeline = &viewer.timeline;
    let speed = viewer.speed;
    let now = timeline.now();
    let rate = if speed <= 12 { (1 << speed).to_string() } else { format!("2^{speed}") };
    let is_far = timeline.target().saturating_sub(now.generation()) > 1.into();
    let activity = if viewer.is_playing {
        format!("playing {rate}/s")
    } else if is_far {
        format!("running to {}; space stops", timeline.target().brief())
    } else {
        format!("paused {rate}/s")
    };
    let drawing =
        if now.rule().states() > 2 { format!(" draw {}", viewer.pen) } else { " draw".into() };
    let flags = [(viewer.is_following, " follow"), (viewer.is_drawing, &drawing)];
    let flags: String = flags.into_iter().filter(|flag| flag.0).map(|flag| flag.1).collect();
    format!(
        "gen {}  pop {}  {activity}  {}{flags}  {}",
        now.generation().brief(),
        now.population().brief(),
        viewer.camera.scale(),
        shortened(Universe::new(now.rule().clone(), *now.topology()).to_string()),
    )
}

/// A long rule loses its middle, so that a grid at its end still shows.
fn shortened(rule: String) -> String {
    let symbols: Vec<char> = rule.chars().collect();
    match symbols.len() {
        ..=32 => rule,
        length => {
            [&symbols[..15], &['.'; 3], &symbols[length - 14..]].concat().into_iter().collect()
        }
    }
}

fn brief(at: &Coordinate) -> String {
    format!("{}{}", if *at < 0.into() { "-" } else { "" }, at.unsigned_abs().brief())
}
