//! Drawing, selecting and stamping.

use life_sparse::build::{Operation, Setup, Transform};
use life_sparse::format::{self, Format};
use life_sparse::view::{Cell, line};
use life_sparse::{Bounds, Pattern, Topology, Universe};
use wasm_bindgen::prelude::*;

use crate::{Result, Session};

#[wasm_bindgen]
impl Session {
    /// Says where the pointer is; or with no numbers, that it has left.
    pub fn point(&mut self, x: Option<f64>, y: Option<f64>) {
        self.pointer = x.zip(y).map(Into::into);
    }

    /// Starts a stroke. It erases if its first cell is in the pen's state already.
    #[wasm_bindgen(js_name = startStroke)]
    pub fn start_stroke(&mut self, x: f64, y: f64, pen: u8) -> Result {
        self.stroke = None;
        if self.camera.zoom() > 0.0 {
            return Err(JsError::new("zoom in to draw: here a cell is smaller than a pixel"));
        }
        let cell = self.camera.cell_at([x, y]);
        self.stroke = Some((cell.clone(), self.timeline.start_stroke(cell, pen)));
        Ok(())
    }

    /// Takes the stroke on to a pixel.
    #[wasm_bindgen(js_name = continueStroke)]
    pub fn continue_stroke(&mut self, x: f64, y: f64) {
        let cell = self.camera.cell_at([x, y]);
        if let Some((last, state)) = self.stroke.as_mut().filter(|(last, _)| *last != cell) {
            self.timeline
                .continue_stroke(&line(std::mem::replace(last, cell.clone()), cell), *state);
        }
    }

    /// Takes back the last edit, or makes it again.
    pub fn undo(&mut self, is_redo: bool) -> bool {
        if is_redo { self.timeline.redo() } else { self.timeline.undo() }
    }

    /// Starts a selection at a pixel, or moves its second corner there.
    pub fn select(&mut self, x: f64, y: f64, is_new: bool) {
        let cell = self.camera.cell_at([x, y]);
        let first = self.selection.take().filter(|_| !is_new).map(|[first, _]| first);
        self.selection = Some([first.unwrap_or_else(|| cell.clone()), cell]);
    }

    /// Selects the whole pattern.
    #[wasm_bindgen(js_name = selectAll)]
    pub fn select_all(&mut self) {
        self.selection = self.timeline.now().bounds().map(corners);
    }

    /// Drops the selection, the stamp and any finding.
    pub fn dismiss(&mut self) {
        (self.selection, self.stamp, self.finding) = (None, None, None);
    }

    /// Drops only the finding.
    #[wasm_bindgen(js_name = dropFinding)]
    pub fn drop_finding(&mut self) {
        self.finding = None;
    }

    /// Takes up the selection as the stamp, and gives it as a file for the clipboard.
    pub fn copy(&mut self) -> Result<String> {
        let part = self.selected_part()?;
        let text = format::write(&part, Format::Rle)
            .or_else(|_| format::write(&part, Format::Macrocell))?;
        (self.stamp, self.selection) = (Some(part), None);
        Ok(text)
    }

    /// Copies the selection, and empties it.
    pub fn cut(&mut self) -> Result<String> {
        let area = self.selected();
        let text = self.copy()?;
        area.inspect(|area| self.timeline.clear(area));
        Ok(text)
    }

    /// Empties the selection.
    pub fn erase(&mut self) {
        self.selected().inspect(|area| self.timeline.clear(area));
    }

    /// Turns the stamp, or else the selection about its middle. `name` is as on the command line.
    pub fn turn(&mut self, name: &str) -> Result {
        let transform = Transform::default().turn(name.parse()?);
        if let Some(stamp) = &self.stamp {
            self.stamp = Some(transform.apply(stamp)?.pattern);
        } else if let Some(area) = self.selected() {
            self.selection = Some(corners(self.timeline.turn(&area, name.parse()?)?));
        }
        Ok(())
    }

    /// Takes up a pattern as the stamp: a well-known name, or the text of a file.
    #[wasm_bindgen(js_name = takeStamp)]
    pub fn take_stamp(&mut self, text: &str) -> Result {
        let setup = Setup::default().rule(self.timeline.now().rule().clone()).grid(Topology::PLANE);
        self.stamp = Some(setup.apply(&self.read("the stamp", text.as_bytes())?.pattern)?.pattern);
        self.selection = None;
        Ok(())
    }

    /// Puts the stamp down with its middle at a pixel.
    pub fn stamp(
        &mut self,
        x: f64,
        y: f64,
        #[wasm_bindgen(unchecked_param_type = "'or' | 'xor' | 'minus'")] mode: &str,
    ) -> Result {
        let operation = match mode {
            "xor" => Operation::Xor,
            "minus" => Operation::Minus,
            _ => Operation::Or,
        };
        let Some(stamp) = self.stamp_at([x, y]) else { return Ok(()) };
        Ok(self.timeline.stamp(&stamp, operation)?)
    }

    /// Goes on from this generation under another rule and grid, as an edit.
    #[wasm_bindgen(js_name = setRule)]
    pub fn set_rule(&mut self, text: &str) -> Result {
        let universe = Universe::parse_with(text.trim(), &self.rule_files())?;
        self.timeline.move_to(&universe)?;
        self.stamp = None;
        Ok(())
    }
}

impl Session {
    pub(crate) fn selected(&self) -> Option<Bounds> {
        let [first, second] = self.selection.clone()?.map(Bounds::of_cell);
        Some(first.hull(&second))
    }

    /// The selected cells, on the plane.
    pub(crate) fn selected_part(&self) -> Result<Pattern> {
        let part = self.selected().map(|area| self.timeline.part(&area));
        let part = part.filter(|part| !part.cells().is_empty());
        Ok(part.ok_or(JsError::new("no live cells are selected"))?.with_topology(Topology::PLANE))
    }

    /// The stamp, with its middle at a pixel.
    pub(crate) fn stamp_at(&self, pixel: [f64; 2]) -> Option<Pattern> {
        let stamp = self.stamp.as_ref()?;
        let ([x, y], [from_x, from_y]) =
            (self.camera.cell_at(pixel), stamp.cells().bounds()?.middle());
        Some(stamp.clone().with_states(stamp.states().translated(x - from_x, y - from_y)))
    }
}

fn corners(Bounds { x, y, width, height }: Bounds) -> [Cell; 2] {
    let one = life_sparse::Count::from(1);
    let last = [x.clone() + width - &one, y.clone() + height - &one];
    [[x, y], last]
}
