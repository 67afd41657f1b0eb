//! Moving through time, and over the plane.

use std::time::Duration;

use life_sparse::{Bounds, CellSet, Count};
use wasm_bindgen::prelude::*;

use crate::{Finding, Result, Session};

#[wasm_bindgen]
impl Session {
    /// Heads 2^`power` generations on, or back.
    pub fn step(&mut self, power: u16, is_back: bool) {
        let (target, stride) = (self.timeline.target(), Count::power_of_two(power.into()));
        self.timeline.go_to(if is_back {
            target.saturating_sub(&stride)
        } else {
            target + &stride
        });
    }

    /// Heads for the generation that a user typed.
    #[wasm_bindgen(js_name = goTo)]
    pub fn go_to(&mut self, text: &str) -> Result {
        self.timeline.go_to(self.timeline.typed_generation(text)?);
        Ok(())
    }

    /// Gives up the generation that it was heading for.
    pub fn stay(&mut self) {
        self.timeline.stay();
    }

    /// Runs for about this long, and says whether it has arrived.
    #[wasm_bindgen(js_name = catchUp)]
    pub fn catch_up(&mut self, milliseconds: u32) -> Result<bool> {
        if self.timeline.has_arrived() {
            return Ok(true);
        }
        let is_back = self.timeline.target() < self.timeline.now().generation();
        if let Some(trail) = &mut self.trail {
            *trail =
                if is_back { CellSet::default() } else { &*trail | self.timeline.now().cells() };
        }
        let budget = Duration::from_millis(milliseconds.into());
        self.timeline.catch_up(budget).inspect_err(|_| self.timeline.stay())?;
        Ok(self.timeline.has_arrived())
    }

    /// Whether to mark the cells that were live in the generations that have been shown.
    #[wasm_bindgen(js_name = showTrail)]
    pub fn show_trail(&mut self, is_shown: bool) {
        self.trail = is_shown.then(CellSet::default);
    }

    /// The screen's size.
    pub fn resize(&mut self, width: u16, height: u16) {
        self.camera.resize([width, height]);
    }

    /// Magnifies the picture about a pixel, and then moves it.
    #[wasm_bindgen(js_name = moveView)]
    pub fn move_view(&mut self, x: f64, y: f64, factor: f64, right: f64, down: f64) {
        if factor != 1.0 {
            self.camera.zoom_at([x, y], self.camera.zoom() - factor.log2());
        }
        self.camera.pan([right, down]);
        // Backing away is no reason to stop following.
        self.is_following &= factor < 1.0 && (right, down) == (0.0, 0.0);
    }

    /// Shows the whole pattern, or its grid, with a little room round it.
    pub fn fit(&mut self) {
        let now = self.timeline.now();
        let frame = match self.finding() {
            Some(Finding::Comparison(comparison)) => comparison.bounds(),
            _ => now.topology().rectangle().or_else(|| now.bounds()),
        };
        self.camera.fit(&frame.unwrap_or_else(|| Bounds::new(-16, -16, 32, 32)).padded(2));
    }

    /// Whether to keep the pattern in the middle as it moves and grows.
    pub fn follow(&mut self, is_following: bool) {
        self.is_following = is_following;
    }
}
