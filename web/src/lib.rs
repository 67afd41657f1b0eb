//! The web page's engine: the library, as JavaScript calls it.
//!
//! A worker holds one [`Session`]. Each file here gives it the calls for one job. Places are in CSS
//! pixels, and numbers that can be huge are strings.

mod analysis;
mod catalogue;
mod editing;
mod files;
mod frame;
mod leetcode;
mod playing;
mod warm_up;

use life_sparse::analysis::Comparison;
use life_sparse::view::{Camera, Cell, Timeline};
use life_sparse::{CellSet, Options, Pattern, RuleFiles};
use wasm_bindgen::prelude::*;

type Result<T = ()> = std::result::Result<T, JsError>;

/// The answer to a question, which is drawn until the cells change.
enum Finding {
    Cells(CellSet),
    Comparison(Box<Comparison>),
}

/// A pattern, and all that the user is doing with it.
#[wasm_bindgen]
pub struct Session {
    timeline: Timeline,
    camera: Camera,
    rules: RuleFiles,
    is_following: bool,
    /// The cells that have been seen live, if that is being shown.
    trail: Option<CellSet>,
    /// With the timeline's count of changes when it was made.
    finding: Option<(Finding, u64)>,
    /// Two opposite corners.
    selection: Option<[Cell; 2]>,
    /// The pattern that a click puts down.
    stamp: Option<Pattern>,
    /// The last cell of a stroke, and the state that it paints.
    stroke: Option<(Cell, u8)>,
    pointer: Option<[f64; 2]>,
}

impl Default for Session {
    fn default() -> Self {
        Self {
            timeline: Timeline::new(Pattern::default(), &Options::default()),
            camera: Camera::new([1, 1]),
            rules: RuleFiles::default(),
            is_following: false,
            trail: None,
            finding: None,
            selection: None,
            stamp: None,
            stroke: None,
            pointer: None,
        }
    }
}

#[wasm_bindgen]
impl Session {
    /// An empty plane.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }
}

impl Session {
    /// Puts other keyframes in place of all that was open.
    fn start(&mut self, keyframes: Vec<Pattern>) {
        let before = std::mem::take(self);
        self.timeline = Timeline::from_keyframes(keyframes, &Options::default());
        self.camera = before.camera;
        self.rules = before.rules;
        self.trail = before.trail.map(|_| CellSet::default());
        self.fit();
    }

    fn finding(&self) -> Option<&Finding> {
        let (finding, changes) = self.finding.as_ref()?;
        (*changes == self.timeline.changes()).then_some(finding)
    }

    fn show(&mut self, finding: Finding) {
        self.finding = Some((finding, self.timeline.changes()));
    }
}
