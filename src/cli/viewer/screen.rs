//! Drawing the viewer.

use life_sparse::Count;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Clear, Padding, Paragraph};

use super::state::Viewer;

const KEYS: &str = "\
space    play or pause
n, tab   step one generation, one frame
+ -      faster, slower
arrows   pan (also h j k l)
i o      zoom in, out
f        fit the pattern
c        follow the pattern
r        reset
s        save to a new file here
q        quit";

pub(super) fn draw(viewer: &Viewer, frame: &mut Frame) {
    let [field, status] =
        Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(frame.area());
    let picture = viewer.camera.picture(viewer.pattern.cells());
    let shade =
        |c: char| if c == '·' { Span::from("·").dim() } else { Span::from(c.to_string()) };
    let lines: Vec<Line> = picture.iter().map(|line| line.chars().map(shade).collect()).collect();
    frame.render_widget(Paragraph::new(lines), field);

    let [summary, hint] =
        Layout::horizontal([Constraint::Fill(1), Constraint::Length(8)]).areas(status);
    let text = viewer.message.clone().unwrap_or_else(|| status_line(viewer));
    frame.render_widget(Paragraph::new(format!(" {text}")).reversed(), summary);
    frame.render_widget(Paragraph::new(" ? help").reversed(), hint);

    if viewer.shows_help {
        let area = field
            .centered(Constraint::Length(44), Constraint::Length(KEYS.lines().count() as u16 + 2));
        let block =
            Block::bordered().title(format!(" {} ", viewer.title)).padding(Padding::horizontal(1));
        frame.render_widget(Clear, area);
        frame.render_widget(Paragraph::new(KEYS).block(block), area);
    }
}

fn status_line(viewer: &Viewer) -> String {
    let Viewer { pattern, speed, .. } = viewer;
    let rate = if *speed <= 12 { (1 << speed).to_string() } else { format!("2^{speed}") };
    format!(
        "gen {}  pop {}  {}  {} {rate}/s  {}{}",
        brief(pattern.generation()),
        brief(&pattern.cells().population()),
        shortened(pattern.universe().to_string()),
        if viewer.is_playing { "playing" } else { "paused" },
        viewer.camera.scale(),
        if viewer.is_following { " follow" } else { "" },
    )
}

/// A long rule loses its middle, so that a grid at its end still shows.
fn shortened(rule: String) -> String {
    if rule.len() <= 32 { rule } else { format!("{}...{}", &rule[..15], &rule[rule.len() - 14..]) }
}

fn brief(count: &Count) -> String {
    match count.to_string() {
        digits if digits.len() <= 12 => digits,
        digits => format!("{}.{}e{}", &digits[..1], &digits[1..4], digits.len() - 1),
    }
}
