//! An interactive viewer in the terminal.

mod camera;
mod screen;
mod state;
mod stepper;
#[cfg(test)]
mod tests;

use std::io;
use std::time::{Duration, Instant};

use life_sparse::{Options, Pattern};
use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, Event, KeyEventKind};

use super::shared::messages::Failure;
use super::shared::stop::{self, Reason};
use super::shared::{Result, Status};
use state::Viewer;

/// How long the viewer waits for a key before it looks at the simulation again.
const POLL: Duration = Duration::from_millis(10);

/// Shows a pattern until the user leaves, and then restores the terminal.
pub(super) fn show(title: &str, pattern: Pattern, options: Options) -> Result {
    stop::hand_over_terminal();
    // This also installs a panic hook that restores the terminal.
    let outcome = ratatui::try_init().and_then(|mut terminal| {
        let mut viewer = Viewer::new(title, pattern, options, terminal.size()?);
        let outcome = interact(&mut viewer, &mut terminal);
        // Dropping it complains, and so panics, if there is no terminal to show the cursor on.
        if terminal.show_cursor().is_err() {
            std::mem::forget(terminal);
        }
        outcome
    });
    let _ = ratatui::try_restore();
    match (outcome, stop::requested()) {
        (Ok(Some(status)), _) => Ok(status),
        (Err(error), None) => Err(Failure::new(format!("the terminal failed: {error}"))),
        (_, Some(reason @ (Reason::Timeout | Reason::Memory))) => {
            Err(reason.failure("while viewing"))
        }
        _ => Ok(Status::Interrupted),
    }
}

/// `None` if it is stopped from outside. In raw mode, Ctrl-C arrives as a key.
fn interact(viewer: &mut Viewer, terminal: &mut DefaultTerminal) -> io::Result<Option<Status>> {
    let mut is_stale = true;
    while stop::requested().is_none() {
        is_stale |= viewer.tick(Instant::now());
        // Keys that have queued up are all answered before the next drawing.
        if is_stale && !event::poll(Duration::ZERO)? {
            terminal.draw(|frame| screen::draw(viewer, frame))?;
            is_stale = false;
        }
        if event::poll(POLL)? {
            match event::read()? {
                Event::Key(key) if key.kind != KeyEventKind::Release => {
                    if let Some(status) = viewer.press(key) {
                        return Ok(Some(status));
                    }
                }
                Event::Resize(columns, lines) => viewer.camera.resize((columns, lines).into()),
                _ => {}
            }
            is_stale = true;
        }
    }
    Ok(None)
}
