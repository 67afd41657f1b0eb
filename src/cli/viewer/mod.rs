//! An interactive viewer in the terminal.
//!
//! `events` brings in `keys` and the `mouse`, which change the `state`: a `timeline` of cells and a
//! `camera`. The `screen` draws the `field` that the camera sees, from the engine's window.

mod camera;
mod events;
mod field;
mod keys;
mod mouse;
mod prompt;
mod screen;
mod state;
#[cfg(test)]
mod tests;
mod timeline;

use std::io;
use std::time::{Duration, Instant};

use life_sparse::{Options, Pattern, SimulationError};
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture, Event,
    KeyEventKind,
};
use ratatui::crossterm::execute;
use ratatui::layout::Rect;
use ratatui::{DefaultTerminal, Terminal, TerminalOptions, Viewport};

use super::shared::messages::{Failure, note};
use super::shared::stop::{self, MONITOR};
use super::shared::{Result, Status};
use events::Events;
use field::Field;
use state::Viewer;

/// How long the viewer waits for an event before it looks for a request to stop.
const LONGEST_WAIT: Duration = Duration::from_millis(20);

/// The size that is used if the terminal says that it has none.
const USUAL_SIZE: Rect = Rect::new(0, 0, 80, 24);

/// Shows a pattern until the user leaves, and then restores the terminal.
pub(super) fn show(title: &str, pattern: Pattern, options: Options) -> Result {
    stop::engine_stage("viewing");
    stop::take_terminal(restore_terminal);
    let mut viewer = None;
    let outcome = open_terminal().and_then(|mut terminal| {
        let size = terminal.get_frame().area().as_size();
        let viewer = viewer.insert(Viewer::new(title, pattern, options, size));
        let outcome = execute!(io::stdout(), EnableMouseCapture, EnableBracketedPaste)
            .and_then(|()| interact(viewer, &mut terminal));
        // Dropping it complains, and so panics, if there is no terminal to show the cursor on.
        if terminal.show_cursor().is_err() {
            std::mem::forget(terminal);
        }
        outcome
    });
    restore_terminal();
    if let Some(viewer) = &mut viewer {
        if !matches!(outcome, Ok(Some(_))) {
            // There was no chance to ask.
            viewer.save_drawing()?;
        }
        viewer.saved.iter().for_each(|path| note(format!("saved {}", path.display())));
    }
    match (outcome, stop::requested()) {
        (Ok(Some(status)), _) => Ok(status),
        (Err(error), None) => Err(Failure::new(format!("the terminal failed: {error}"))),
        (_, Some(stop @ SimulationError::TimedOut)) => Err(stop.into()),
        _ => Ok(Status::Interrupted),
    }
}

fn open_terminal() -> io::Result<DefaultTerminal> {
    // This also installs a panic hook that restores the terminal.
    let mut terminal = ratatui::try_init()?;
    if !terminal.get_frame().area().is_empty() {
        return Ok(terminal);
    }
    let options = TerminalOptions { viewport: Viewport::Fixed(USUAL_SIZE) };
    Terminal::with_options(CrosstermBackend::new(io::stdout()), options)
}

fn restore_terminal() {
    let _ = execute!(io::stdout(), DisableMouseCapture, DisableBracketedPaste);
    let _ = ratatui::try_restore();
}

/// `None` if it is stopped from outside. In raw mode, Ctrl-C arrives as a key.
fn interact(viewer: &mut Viewer, terminal: &mut DefaultTerminal) -> io::Result<Option<Status>> {
    let events = Events::start(MONITOR.clone());
    let (mut field, mut is_stale) = (Field::of(viewer), true);
    while stop::requested().is_none() {
        if is_stale {
            if !field.is_current(viewer) {
                field = Field::of(viewer);
            }
            terminal.draw(|frame| screen::draw(viewer, &field, frame))?;
        }
        let first = events.next(viewer.rest(Instant::now()).min(LONGEST_WAIT))?;
        is_stale = first.is_some();
        let was_due = viewer.rest(Instant::now()).is_zero();
        if let Some(status) = answer_all(viewer, first, &events)? {
            return Ok(Some(status));
        }
        stop::will_save(viewer.timeline.unsaved().is_some());
        MONITOR.clear();
        // A run that has only just been asked for is first shown on the status line.
        if was_due && stop::requested().is_none() {
            viewer.tick(Instant::now());
            is_stale = true;
        }
    }
    Ok(None)
}

/// Events that have queued up are all answered before the next drawing.
fn answer_all(
    viewer: &mut Viewer,
    mut next: Option<Event>,
    events: &Events,
) -> io::Result<Option<Status>> {
    let mut keeps_up = true;
    while let Some(event) = next {
        if keeps_up && !viewer.is_playing {
            MONITOR.clear();
            viewer.catch_up();
            keeps_up = viewer.timeline.has_arrived();
        }
        events.taken_up(&event);
        MONITOR.clear();
        match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => {
                if let Some(status) = viewer.press(key) {
                    return Ok(Some(status));
                }
            }
            Event::Paste(text) => viewer.paste(&text),
            Event::Mouse(mouse) => viewer.point(mouse),
            Event::Resize(columns, lines) => viewer.camera.resize((columns, lines).into()),
            _ => {}
        }
        next = events.next(Duration::ZERO)?;
    }
    Ok(None)
}
