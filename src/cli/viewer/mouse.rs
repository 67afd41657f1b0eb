//! What the mouse does.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use life_sparse::{CellSet, Point};

use super::camera::Cell;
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
            (MouseEventKind::Drag(_), Some(drag)) => self.continue_stroke(drag, position),
            (MouseEventKind::Up(_), _) => self.drag = None,
            (MouseEventKind::Moved, _) => self.camera.point_at(position),
            (MouseEventKind::ScrollUp, None) => {
                self.camera.point_at(position);
                self.zoom_in(|camera| camera.view.bounds());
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
        if button == MouseButton::Left && self.is_drawing && self.camera.is_large {
            self.pause();
            let drag = self.stroke_at_cursor();
            self.drag = Some(drag);
            self.timeline.edit(self.stroke(drag, self.cell_at_cursor()));
        }
    }

    fn continue_stroke(&mut self, drag: Drag, position: Position) {
        let from = self.camera.cursor_cell();
        self.camera.point_at(position);
        let line = line(from, self.camera.cursor_cell());
        self.timeline.amend(self.stroke(drag, line));
    }
}

/// The cells from one to another on the screen. A quick mouse skips those between.
fn line([x, y]: Cell, [to_x, to_y]: Cell) -> CellSet {
    let [dx, dy] = [&to_x - &x, &to_y - &y].map(|distance| distance.to_f64());
    let steps = dx.abs().max(dy.abs()).max(1.0);
    let cell = |step: i64| {
        let [x, y] = [dx, dy].map(|distance| (distance * step as f64 / steps).round() as i64);
        Point::new(x, y)
    };
    (0..=steps as i64).map(cell).collect::<CellSet>().translated(x, y)
}
