//! An interactive viewer in the terminal.

mod camera;
mod screen;
mod state;
mod stepper;
#[cfg(test)]
mod tests;

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use life_sparse::Pattern;
use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, Event, KeyEventKind};

use super::shared::Status;
use state::Viewer;

/// How long the viewer waits for a key before it looks at the simulation again.
const POLL: Duration = Duration::from_millis(10);

/// Set by a signal, so that the viewer leaves in the usual way and restores the terminal.
static SIGNALLED: AtomicBool = AtomicBool::new(false);

/// Shows a pattern until the user leaves, and then restores the terminal.
pub(super) fn show(title: &str, pattern: Pattern) -> io::Result<Status> {
    // In raw mode Ctrl-C arrives as a key; this is for signals from elsewhere.
    let _ = ctrlc::set_handler(|| SIGNALLED.store(true, Ordering::Relaxed));
    // This also installs a panic hook that restores the terminal.
    let outcome = ratatui::try_init().and_then(|mut terminal| {
        let mut viewer = Viewer::new(title, pattern, terminal.size()?);
        interact(&mut viewer, &mut terminal)
    });
    let _ = ratatui::try_restore();
    outcome
}

fn interact(viewer: &mut Viewer, terminal: &mut DefaultTerminal) -> io::Result<Status> {
    let mut is_stale = true;
    while !SIGNALLED.load(Ordering::Relaxed) {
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
                        return Ok(status);
                    }
                }
                Event::Resize(columns, lines) => viewer.camera.resize((columns, lines).into()),
                _ => {}
            }
            is_stale = true;
        }
    }
    Ok(Status::Interrupted)
}
