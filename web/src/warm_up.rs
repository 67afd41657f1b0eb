//! Getting the engines compiled before the first long run.

use life_sparse::analysis::soup;
use life_sparse::{Engine, Options, Pattern, Simulation};
use wasm_bindgen::prelude::*;

use crate::Result;

/// Runs a small soup on each engine. A browser optimises a function only once it has run for a
/// while, and until then the engines are several times slower.
#[wasm_bindgen(js_name = warmUp)]
pub fn warm_up() -> Result {
    for (engine, side) in [(Engine::Tile, 384), (Engine::HashLife, 96)] {
        let pattern = Pattern::new(soup(side, side, 0.375, 0)?);
        Simulation::with_options(&pattern, &Options::default().engine(engine)).advance(512u64)?;
    }
    Ok(())
}
