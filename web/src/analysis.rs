//! Questions about the pattern. Each gives the program's report, and picks out what it found.

use life_sparse::analysis::{Comparison, IdentifyOptions, Side, find, identify_with};
use life_sparse::text::counted;
use life_sparse::{Bounds, Count, Options, Simulation};
use wasm_bindgen::prelude::*;

use crate::{Finding, Result, Session};

/// A click names an object that is within this many pixels.
const POINTING_REACH: f64 = 12.0;

#[wasm_bindgen]
impl Session {
    /// Says what the object near a pixel is, if there is one.
    #[wasm_bindgen(js_name = identifyAt)]
    pub fn identify_at(&mut self, x: f64, y: f64) -> Result<Option<String>> {
        let corner = |by: f64| Bounds::of_cell(self.camera.cell_at([x + by, y + by]));
        let near = corner(-POINTING_REACH).hull(&corner(POINTING_REACH)).padded(1);
        let [x, y] = self.camera.cell_at([x, y]);
        let Some(cell) = self.timeline.now().window(&near).nearest(x, y) else { return Ok(None) };
        let found = self.timeline.object_at(cell.into(), &IdentifyOptions::default())?;
        let (object, identity) =
            found.ok_or(JsError::new("this object is too large to pick out"))?;
        self.show(Finding::Cells(object.cells().clone()));
        Ok(Some(format!(
            "{}, taken alone: {identity}",
            counted(object.cells().population(), "cell")
        )))
    }

    /// Says what the selection is, or else the whole pattern, and what becomes of it.
    pub fn identify(&self) -> Result<String> {
        let pattern = match self.selection {
            Some(_) => self.selected_part()?,
            None => self.timeline.now().pattern(),
        };
        Ok(identify_with(&pattern, &IdentifyOptions::default()).to_string())
    }

    /// Finds the selection in every phase and turn, and gives the number of copies.
    #[wasm_bindgen(js_name = findCopies)]
    pub fn find_copies(&mut self) -> Result<String> {
        let pattern = self.timeline.now().pattern();
        let matches = find(&self.selected_part()?, &pattern, &Options::default())?;
        self.show(Finding::Cells(matches.cells()));
        Ok(matches.count().to_string())
    }

    /// Compares a file, as it was before, with the present generation.
    #[wasm_bindgen(js_name = compareWithFile)]
    pub fn compare_with_file(&mut self, name: &str, bytes: &[u8]) -> Result<String> {
        let document = self.read(name, bytes)?;
        Ok(self.compare(Side::of_file(name, &document)))
    }

    /// Compares another generation with the present one.
    #[wasm_bindgen(js_name = compareWithGeneration)]
    pub fn compare_with_generation(&mut self, text: &str) -> Result<String> {
        let generation: Count = self.timeline.typed_generation(text)?;
        let mut simulation = Simulation::new(self.timeline.keyframe_for(&generation));
        simulation.advance(generation.saturating_sub(simulation.generation()))?;
        let name = format!("generation {}", simulation.generation());
        Ok(self.compare(Side::new(&name, &simulation.pattern())))
    }
}

impl Session {
    fn compare(&mut self, before: Side) -> String {
        let comparison = Comparison::new(before, Side::new("now", &self.timeline.now().pattern()));
        let summary = comparison.report().summary();
        self.show(Finding::Comparison(comparison.into()));
        self.is_following = false;
        self.fit();
        summary
    }
}
