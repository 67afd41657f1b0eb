//! HashLife where memory cannot be mapped. `.ci/check-platforms` builds this for WebAssembly.

use life_sparse::{Engine, Options, Simulation, bundled};

/// The acorn's population after some generations, or 0 if it could not be run.
#[allow(unsafe_code)]
#[unsafe(no_mangle)]
pub extern "C" fn acorn_population(generations: u32) -> f64 {
    let Some(acorn) = bundled::find("acorn") else { return 0.0 };
    let options = Options::default().engine(Engine::HashLife);
    let mut simulation = Simulation::with_options(&acorn.pattern(), &options);
    simulation.advance(u64::from(generations)).map_or(0.0, |()| simulation.population().to_f64())
}
