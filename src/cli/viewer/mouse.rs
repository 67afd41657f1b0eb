//! What the mouse does.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use life_sparse::view::line;

use super::frame::Position;
use super::overlay::Overlay;
use super::state::{Drag, Viewer};

impl Viewer {
    pub(super) fn point(&mut self, event: MouseEvent) {
        let position = (event.column, event.row);
        if matches!(self.overlay, Some(Overlay::Prompt(_) | Overlay::Leaving(_))) {
            return;
        }
        match (event.kind, self.drag) {
            (MouseEventKind::Down(button), _) => self.start_drag(button, position),
            (MouseEventKind::Drag(_), Some(Drag::Pan)) => {
                self.is_following = false;
                self.camera.drag_to(position);
            }
            (MouseEventKind::Drag(_), Some(Drag::Paint(state))) => {
                self.continue_stroke(state, position)
            }
            (MouseEventKind::Up(_), _) => self.drag = None,
            (MouseEventKind::Moved, _) => self.camera.point_at(position),
            (MouseEventKind::ScrollUp, None) => {
                self.camera.point_at(position);
                self.zoom_in(|camera| camera.view().bounds());
            }
            (MouseEventKind::ScrollDown, None) => {
                self.camera.point_at(position);
                self.camera.zoom_out();
            }
            _ => {}
        }
    }

    fn start_drag(&mut self, button: MouseButton, position: Position) {
        self.overlay = None;
        self.camera.point_at(position);
        self.drag = Some(Drag::Pan);
        if button == MouseButton::Left && self.is_drawing && self.camera.is_large() {
            self.pause();
            let state = self.timeline.start_stroke(self.camera.cursor_cell(), self.pen);
            self.drag = Some(Drag::Paint(state));
        }
    }

    fn continue_stroke(&mut self, state: u8, position: Position) {
        let from = self.camera.cursor_cell();
        self.camera.point_at(position);
        let line = line(from, self.camera.cursor_cell());
        self.timeline.continue_stroke(&line, state);
    }
}
