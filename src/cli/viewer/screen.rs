//! Drawing the viewer.

use life_sparse::{Coordinate, Universe};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Block, Clear, Padding, Paragraph, Wrap};

use super::camera::Cell;
use super::field::Field;
use super::keys::HELP;
use super::overlay::Overlay;
use super::state::Viewer;

const LEAVING: &str =
    "The drawing is not saved. s: save and quit  y: quit anyway  other keys: stay";
/// The width of the text in a box.
const BOX_TEXT: u16 = 72;

/// By row and then column of the edge that each is drawn at.
const ARROWS: [[&str; 3]; 3] = [["↖", "↑", "↗"], ["←", "", "→"], ["↙", "↓", "↘"]];

pub(super) fn draw(viewer: &Viewer, field: &Field, frame: &mut Frame) {
    let [area, status] =
        Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(frame.area());
    frame.render_widget(Paragraph::new(field.lines.clone()), area);
    if let Some(cell) = &field.beyond {
        point_to(cell, viewer, frame, area);
    }
    draw_status(viewer, frame, status);
    match &viewer.overlay {
        Some(Overlay::Help) => draw_box(&viewer.title, HELP, frame, area),
        Some(Overlay::Report(text)) => draw_box("Under the cursor", text, frame, area),
        _ => frame.set_cursor_position(viewer.camera.cursor_position()),
    }
}

/// A label at the edge or corner that is towards a cell out of view.
fn point_to(cell: &Cell, viewer: &Viewer, frame: &mut Frame, area: Rect) {
    let cursor = viewer.camera.cursor_cell();
    let offset = [0, 1].map(|axis| &cell[axis] - &cursor[axis]);
    let distance = offset[0].unsigned_abs().max(offset[1].unsigned_abs());
    let [column, row] = offset.map(|along| match along {
        _ if along.unsigned_abs() * 2.into() < distance => 1,
        along if along < 0.into() => 0,
        _ => 2,
    });
    let text = format!(" {} cells {} away; w goes there ", ARROWS[row][column], distance.brief());
    let label = Line::from(text.reversed());
    let label = match column {
        0 => label.left_aligned(),
        1 => label.centered(),
        _ => label.right_aligned(),
    };
    let y = area.y + (area.height.saturating_sub(1) as usize * row / 2) as u16;
    frame.render_widget(label, Rect { y, height: 1, ..area }.intersection(area));
}

fn draw_status(viewer: &Viewer, frame: &mut Frame, area: Rect) {
    let [x, y] = viewer.camera.cursor_cell().map(|at| brief(&at));
    let (text, corner) = match &viewer.overlay {
        Some(Overlay::Message(text)) => (text.clone(), String::new()),
        Some(Overlay::Leaving(_)) => (LEAVING.into(), String::new()),
        Some(Overlay::Prompt(prompt)) => (prompt.text(), String::new()),
        _ => (status_line(viewer), format!(" {x},{y}  ? help ")),
    };
    let [left, right] =
        Layout::horizontal([Constraint::Fill(1), Constraint::Length(corner.len() as u16)])
            .areas(area);
    // The end of what is being typed stays in view.
    let hidden = match viewer.overlay {
        Some(Overlay::Prompt(_)) => (text.chars().count() + 1).saturating_sub(left.width.into()),
        _ => 0,
    };
    let text = Paragraph::new(format!(" {text}")).scroll((0, hidden as u16));
    frame.render_widget(text.reversed(), left);
    frame.render_widget(Paragraph::new(corner).reversed(), right);
}

fn draw_box(title: &str, text: &str, frame: &mut Frame, area: Rect) {
    // Lines are broken between words, which leaves them a little short.
    let height = |line: &str| line.chars().count() / usize::from(BOX_TEXT - 1) * 5 / 4 + 1;
    let lines = text.lines().map(height).sum::<usize>().min(area.height.into()) as u16;
    let area = area.centered(Constraint::Length(BOX_TEXT + 4), Constraint::Length(lines + 2));
    let block = Block::bordered().title(format!(" {title} ")).padding(Padding::horizontal(1));
    frame.render_widget(Clear, area);
    frame.render_widget(Paragraph::new(text).wrap(Wrap { trim: false }).block(block), area);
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
    let flags = [(viewer.is_following, " follow"), (viewer.is_drawing, " draw")];
    let flags: String = flags.into_iter().filter(|flag| flag.0).map(|flag| flag.1).collect();
    format!(
        "gen {}  pop {}  {activity}  {}{flags}  {}",
        now.generation().brief(),
        now.population().brief(),
        viewer.camera.scale(),
        shortened(Universe::new(*now.rule(), *now.topology()).to_string()),
    )
}

/// A long rule loses its middle, so that a grid at its end still shows.
fn shortened(rule: String) -> String {
    if rule.len() <= 32 { rule } else { format!("{}...{}", &rule[..15], &rule[rule.len() - 14..]) }
}

fn brief(at: &Coordinate) -> String {
    format!("{}{}", if *at < 0.into() { "-" } else { "" }, at.unsigned_abs().brief())
}
