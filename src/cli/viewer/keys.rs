//! What each key does.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use life_sparse::Count;

use super::overlay::{Overlay, Prompt, Question};
use super::state::{TOP_SPEED, Viewer};
use crate::cli::output::Status;

/// In two columns, so that it fits 24 lines.
pub(super) const HELP: &str = "\
space    play or pause            arrows   pan (also h j k l)
n b      step on, step back       H J K L  move the cursor
tab      step one frame           i o      zoom in, out
+ -      faster, slower           f c      fit the pattern, follow it
r        back to the start        w        go to the nearest cells
g        go to a generation or a place

d        draw: arrows move the cursor, and the left button paints
x enter  flip the cell            p        stamp a pattern
u U      undo, redo               e        identify the object
[ ]      choose the state to draw s        save to a new file
q        quit
mouse    drag to pan (the right button always does); wheel to zoom";

/// A zoom by key keeps cells within this many samples of the cursor.
const NEAR_CURSOR: u16 = 6;

impl Viewer {
    /// Acts on a key. Returns the exit status if it ends the viewer.
    pub(super) fn press(&mut self, key: KeyEvent) -> Option<Status> {
        let is_interrupt =
            key.code == KeyCode::Char('c') && key.modifiers.contains(KeyModifiers::CONTROL);
        let is_chord = key.modifiers.intersects(KeyModifiers::CONTROL | KeyModifiers::ALT);
        // Windows reports AltGr as Control and Alt together.
        let is_alt_gr = key.modifiers.contains(KeyModifiers::CONTROL | KeyModifiers::ALT);
        if is_chord && !is_alt_gr && !is_interrupt && matches!(key.code, KeyCode::Char(_)) {
            return None;
        }
        self.drag = None;
        match (self.overlay.take(), key.code) {
            (Some(Overlay::Leaving(_)), _) if is_interrupt => return Some(Status::Interrupted),
            (_, _) if is_interrupt => return self.leave(Status::Interrupted),
            (Some(Overlay::Leaving(status)), KeyCode::Char('y')) => return Some(status),
            (Some(Overlay::Leaving(status)), KeyCode::Char('s')) => {
                return self.keep_drawing().then_some(status);
            }
            (Some(Overlay::Leaving(_)), _) => {}
            (Some(Overlay::Prompt(prompt)), code) => self.type_into(prompt, code),
            (Some(Overlay::Help | Overlay::Report(_)), KeyCode::Esc | KeyCode::Char('?')) => {}
            (_, KeyCode::Esc) if !self.is_playing && !self.timeline.has_arrived() => self.pause(),
            (_, KeyCode::Esc | KeyCode::Char('q')) => return self.leave(Status::Done),
            (_, code) => self.obey(code),
        }
        None
    }

    fn obey(&mut self, code: KeyCode) {
        match code {
            KeyCode::Char('?') => self.overlay = Some(Overlay::Help),
            KeyCode::Char(' ') => {
                let was_idle = !self.is_playing && self.timeline.has_arrived();
                self.pause();
                self.is_playing = was_idle;
            }
            KeyCode::Char('n') => self.step_on(1.into()),
            KeyCode::Tab => self.step_on(self.stride()),
            KeyCode::Char('b') => self.step_back(1.into()),
            KeyCode::BackTab => self.step_back(self.stride()),
            KeyCode::Char('r') => self.reset(),
            KeyCode::Char('+' | '=') => self.speed = (self.speed + 1).min(TOP_SPEED),
            KeyCode::Char('-') => {
                self.speed = self.speed.saturating_sub(1);
                self.timeline.stay();
            }
            KeyCode::Char('g') => self.overlay = Some(Prompt::asking(Question::GoTo)),

            KeyCode::Left | KeyCode::Char('h') => self.steer(-1, 0),
            KeyCode::Right | KeyCode::Char('l') => self.steer(1, 0),
            KeyCode::Up | KeyCode::Char('k') => self.steer(0, -1),
            KeyCode::Down | KeyCode::Char('j') => self.steer(0, 1),
            KeyCode::Char('H') => self.camera.move_cursor(-1, 0),
            KeyCode::Char('L') => self.camera.move_cursor(1, 0),
            KeyCode::Char('K') => self.camera.move_cursor(0, -1),
            KeyCode::Char('J') => self.camera.move_cursor(0, 1),
            KeyCode::Char('i') => self.zoom_in(|camera| camera.around_cursor(NEAR_CURSOR)),
            KeyCode::Char('o') => self.camera.zoom_out(),
            KeyCode::Char('f') => self.fit(),
            KeyCode::Char('w') => self.go_to_nearest(),
            KeyCode::Char('c') => {
                self.is_following = !self.is_following;
                self.follow();
            }

            KeyCode::Char('d') => self.set_drawing(!self.is_drawing),
            KeyCode::Enter | KeyCode::Char('x') => self.flip(),
            KeyCode::Char('[') => self.change_pen(-1),
            KeyCode::Char(']') => self.change_pen(1),
            KeyCode::Char('p') => self.overlay = Some(Prompt::asking(Question::Stamp)),
            KeyCode::Char('u') => self.retrace(|viewer| viewer.timeline.undo(), "undo"),
            KeyCode::Char('U') => self.retrace(|viewer| viewer.timeline.redo(), "redo"),
            KeyCode::Char('e') => self.identify(),
            KeyCode::Char('s') => match self.save(&self.timeline.now().pattern()) {
                Ok(path) => self.say(format!("saved {}", path.display())),
                Err(failure) => self.say(failure.message()),
            },
            _ => {}
        }
    }

    fn step_on(&mut self, generations: Count) {
        self.travel(|now| now + &generations);
    }

    fn step_back(&mut self, generations: Count) {
        self.travel(|now| now.saturating_sub(&generations));
    }

    fn reset(&mut self) {
        self.travel(|_| 0.into());
        self.catch_up();
        self.fit();
    }

    fn steer(&mut self, right: i64, down: i64) {
        self.is_following = false;
        if self.is_drawing {
            self.camera.move_cursor(right, down)
        } else {
            self.camera.pan(right, down)
        }
    }

    fn set_drawing(&mut self, is_drawing: bool) {
        self.is_drawing = is_drawing;
        if is_drawing {
            self.pause();
            self.is_following = false;
            self.camera.zoom_to_closest();
        }
    }

    fn flip(&mut self) {
        if self.camera.view().zoom > 0 {
            return self.say("zoom in to single cells first; d does that");
        }
        self.pause();
        self.timeline.start_stroke(self.camera.cursor_cell(), self.pen);
    }

    fn retrace(&mut self, action: fn(&mut Self) -> bool, name: &str) {
        self.pause();
        if !action(self) {
            self.say(format!("nothing to {name}"));
        }
    }

    fn leave(&mut self, status: Status) -> Option<Status> {
        if self.timeline.unsaved().is_none() {
            return Some(status);
        }
        self.pause();
        self.overlay = Some(Overlay::Leaving(status));
        None
    }

    /// Whether the drawing has been saved.
    fn keep_drawing(&mut self) -> bool {
        self.save_drawing().map_err(|failure| self.say(failure.message())).is_ok()
    }
}
