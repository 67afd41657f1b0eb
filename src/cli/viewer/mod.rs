//! An interactive viewer in the terminal.
//!
//! `keys` and the `mouse` change the `state`: the library's timeline, and a `camera` with a cursor.
//! The `screen` draws the `field` that the camera sees.

mod camera;
mod field;
mod frame;
mod keys;
mod mouse;
mod overlay;
mod prompt;
mod screen;
mod state;
#[cfg(test)]
mod tests;

use std::io;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use crossterm::event::{
    self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
    Event, KeyEventKind,
};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};
use life_sparse::{Options, Pattern, RuleFiles, SimulationError};

use super::output::messages::{Failure, note};
use super::output::{Result, Status};
use super::stop;
use field::Field;
use frame::{Frame, Size};
use state::Viewer;

/// How long the viewer waits for an event before it looks for a request to stop.
const MAX_WAIT: Duration = Duration::from_millis(20);

const QUEUED_EVENTS: usize = 1024;

/// The size that is used if the terminal says that it has none.
const USUAL_SIZE: Size = (80, 24);

/// Shows a pattern until the user leaves, and then restores the terminal.
pub(super) fn show(title: &str, pattern: Pattern, rules: RuleFiles, options: Options) -> Result {
    stop::engine_stage("viewing");
    stop::take_terminal(restore_terminal);
    let mut viewer = None;
    let outcome = open_terminal().and_then(|size| {
        interact(viewer.insert(Viewer::new(title, pattern, rules, options, size)))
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

fn open_terminal() -> io::Result<Size> {
    let report_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        restore_terminal();
        report_panic(panic);
    }));
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture, EnableBracketedPaste)?;
    Ok(terminal::size()
        .ok()
        .filter(|&(columns, lines)| columns > 0 && lines > 0)
        .unwrap_or(USUAL_SIZE))
}

fn restore_terminal() {
    let _ = execute!(io::stdout(), DisableMouseCapture, DisableBracketedPaste);
    let _ = terminal::disable_raw_mode();
    let _ = execute!(io::stdout(), LeaveAlternateScreen, cursor::Show);
}

type Events = Receiver<io::Result<Event>>;

/// Reads on a thread of its own, since a read may never return once the terminal has gone.
fn listen() -> Events {
    let (sender, events) = mpsc::sync_channel(QUEUED_EVENTS);
    std::thread::spawn(move || while sender.send(event::read()).is_ok() {});
    events
}

/// `None` if it is stopped from outside. In raw mode, Ctrl-C arrives as a key.
fn interact(viewer: &mut Viewer) -> io::Result<Option<Status>> {
    let events = listen();
    let mut field = Field::of(viewer);
    let mut shown = Frame::default();
    let mut is_stale = true;
    while stop::requested().is_none() {
        if is_stale {
            if !field.is_current(viewer) {
                field = Field::of(viewer);
            }
            let frame = screen::draw(viewer, &field);
            frame.show(&shown, &mut io::stdout())?;
            shown = frame;
        }
        let first = events.recv_timeout(viewer.rest(Instant::now()).min(MAX_WAIT)).ok();
        is_stale = first.is_some();
        let was_due = viewer.rest(Instant::now()).is_zero();
        if let Some(status) = answer_all(viewer, first.into_iter().chain(events.try_iter()))? {
            return Ok(Some(status));
        }
        stop::will_save(viewer.timeline.unsaved().is_some());
        // A run that has only just been asked for is first shown on the status line.
        if was_due {
            viewer.tick(Instant::now());
            is_stale = true;
        }
    }
    Ok(None)
}

/// Answers the events that have queued up. A quick step is finished before the next of them, so keys
/// that are typed ahead act on the generations that they would have if typed slowly.
fn answer_all(
    viewer: &mut Viewer,
    events: impl Iterator<Item = io::Result<Event>>,
) -> io::Result<Option<Status>> {
    let mut keeps_up = true;
    for event in events {
        if keeps_up && !viewer.is_playing {
            viewer.catch_up();
            keeps_up = viewer.timeline.has_arrived();
        }
        match event? {
            Event::Key(key) if key.kind != KeyEventKind::Release => {
                if let Some(status) = viewer.press(key) {
                    return Ok(Some(status));
                }
            }
            Event::Paste(text) => viewer.paste(&text),
            Event::Mouse(mouse) => viewer.point(mouse),
            Event::Resize(columns, lines) => viewer.camera.resize((columns, lines)),
            _ => {}
        }
    }
    Ok(None)
}
