//! `view`: an interactive viewer in the terminal.

mod camera;
mod screen;
mod stepper;
#[cfg(test)]
mod tests;
mod viewer;

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, Event, KeyEventKind};

use super::input::Source;
use super::messages::Failure;
use super::setup::Setup;
use super::{Result, Status};
use viewer::Viewer;

/// How long the viewer waits for a key before it looks at the simulation again.
const POLL: Duration = Duration::from_millis(10);

/// Set by a signal, so that the viewer leaves by its usual door and restores the terminal.
static SIGNALLED: AtomicBool = AtomicBool::new(false);

/// Watch a pattern evolve in the terminal; ? lists the keys
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life-sparse view gosper-glider-gun
  life-sparse view glider --rule B3/S23:T20,12")]
pub(super) struct View {
    #[command(flatten)]
    source: Source,

    #[command(flatten)]
    setup: Setup,
}

impl View {
    pub(super) fn execute(self) -> Result {
        if !io::stdout().is_terminal() {
            return Err(
                Failure::new("view needs a terminal").help("`life-sparse render` draws to a file")
            );
        }
        let input = self.source.load()?;
        let pattern = self.setup.apply(&input.pattern)?;
        // In raw mode Ctrl-C arrives as a key; this is for signals from elsewhere.
        let _ = ctrlc::set_handler(|| SIGNALLED.store(true, Ordering::Relaxed));
        // This also installs a panic hook that restores the terminal.
        let outcome = ratatui::try_init().and_then(|mut terminal| {
            let mut viewer = Viewer::new(input.title(), pattern, terminal.size()?);
            interact(&mut viewer, &mut terminal)
        });
        let _ = ratatui::try_restore();
        outcome.map_err(|error| Failure::new(format!("the terminal failed: {error}")))
    }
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
