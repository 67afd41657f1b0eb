//! Advancing a pattern through time.

mod monitor;
mod options;
mod samples;

use std::fmt;
use std::sync::OnceLock;
use std::time::Duration;

use indexmap::IndexMap;
use serde::Serialize;
use web_time::Instant;

use crate::cells::{Bitmap, BitmapTooLarge, CellSet, DensityGrid, Fingerprint, States, blocks};
use crate::engine::{Engine, Runner};
use crate::geometry::{Bounds, Count};
use crate::pattern::Pattern;
use crate::pattern::rule::Rule;
use crate::pattern::topology::Topology;
use crate::text::json::{self, Exact};

pub use crate::engine::SimulationError;
pub use monitor::Monitor;
pub use options::Options;
pub use samples::Samples;

/// A shorter step could be spent wholly on finding where the last one left off.
const MIN_SLICE: Duration = Duration::from_millis(1);

/// A pattern on its way through time.
///
/// ```
/// use life_sparse::{Simulation, format};
///
/// let r_pentomino = format::read("b2o$2o$bo!")?.pattern;
/// let mut simulation = Simulation::new(&r_pentomino);
/// simulation.advance(1_000_000_000)?;
/// assert_eq!(simulation.population(), 116);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Simulation {
    /// The pattern without its cells, which the runner has.
    setting: Pattern,
    generation: Count,
    /// The generation that the caller means to reach in the end.
    horizon: Count,
    runner: Runner,
    /// Those of this generation, once they have been asked for.
    states: OnceLock<States>,
    monitor: Monitor,
}

impl Simulation {
    /// Starts from a pattern, with the default [`Options`].
    pub fn new(pattern: &Pattern) -> Self {
        Self::with_options(pattern, &Options::default())
    }

    /// Starts from a pattern.
    pub fn with_options(pattern: &Pattern, options: &Options) -> Self {
        let (monitor, interrupt) = options.watch();
        monitor.report(pattern.generation());
        let cells = &for_engines(pattern);
        let universe = pattern.universe();
        Self {
            setting: pattern.clone().with_cells(CellSet::default()),
            generation: pattern.generation().clone(),
            horizon: Count::default(),
            runner: Runner::new(cells, universe, options.engine, options.resources, interrupt),
            states: OnceLock::new(),
            monitor,
        }
    }

    /// Starts again from another pattern, with the same options, threads and monitor. If the same
    /// engine runs it, that engine's memory is used again.
    ///
    /// ```
    /// use life_sparse::{Pattern, Simulation, analysis};
    ///
    /// let mut simulation = Simulation::new(&Pattern::default());
    /// for seed in 0..10 {
    ///     simulation.reset(&Pattern::new(analysis::soup(16, 16, 0.5, seed)?));
    ///     simulation.advance(100)?;
    ///     assert_eq!(*simulation.generation(), 100);
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn reset(&mut self, pattern: &Pattern) {
        self.setting = pattern.clone().with_cells(CellSet::default());
        self.generation = pattern.generation().clone();
        self.horizon = Count::default();
        self.runner.reset(&for_engines(pattern), pattern.universe());
        self.states.take();
        self.monitor.report(&self.generation);
    }

    /// Moves on by a number of generations.
    pub fn advance(&mut self, generations: impl Into<Count>) -> Result<(), SimulationError> {
        self.advance_to(&(&self.generation + &generations.into()))
    }

    pub(crate) fn advance_to(&mut self, target: &Count) -> Result<(), SimulationError> {
        while self.generation < *target {
            self.take_slice(target, f64::INFINITY)?;
        }
        Ok(())
    }

    /// Moves towards generation `target` for about as long as `budget`, and says whether it got
    /// there. No work is lost between calls, so a caller can answer a user in between.
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// let mut acorn = life_sparse::Simulation::new(&"bo$3bo$2o2b3o!".parse()?);
    /// while !acorn.advance_for(&5206.into(), Duration::from_millis(20))? {
    ///     println!("at generation {}", acorn.generation());
    /// }
    /// assert_eq!(acorn.population(), 633);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn advance_for(
        &mut self,
        target: &Count,
        budget: Duration,
    ) -> Result<bool, SimulationError> {
        let start = Instant::now();
        let slice = budget.max(MIN_SLICE).as_nanos() as f64;
        while self.generation < *target {
            self.take_slice(target, slice)?;
            if start.elapsed() >= budget {
                break;
            }
        }
        Ok(self.generation >= *target)
    }

    /// Says that the run will go on to this generation, though it stops on the way. The engine is
    /// then chosen for the whole run.
    pub fn plan_to_reach(&mut self, generation: &Count) {
        self.horizon.clone_from(generation);
    }

    fn take_slice(&mut self, target: &Count, nanoseconds: f64) -> Result<(), SimulationError> {
        if target.is_past_generation_limit() {
            return Err(SimulationError::TooManyGenerations);
        }
        let limit = target.saturating_sub(&self.generation);
        let horizon = target.max(&self.horizon).saturating_sub(&self.generation);
        self.states.take();
        self.generation = &self.generation + &self.runner.advance(&limit, &horizon, nanoseconds)?;
        self.monitor.report(&self.generation);
        Ok(())
    }

    /// The generation reached.
    pub fn generation(&self) -> &Count {
        &self.generation
    }

    /// The rule.
    pub fn rule(&self) -> &Rule {
        self.setting.rule()
    }

    /// The plane or grid.
    pub fn topology(&self) -> &Topology {
        self.setting.topology()
    }

    /// Whether the engines hold live cells, and not blocks of states.
    fn is_binary(&self) -> bool {
        self.rule().binary().is_some()
    }

    /// The number of live cells. With more states, here and below, that is all not in state 0.
    pub fn population(&self) -> Count {
        if self.is_binary() { self.runner.population() } else { self.cells().population() }
    }

    /// The smallest rectangle around the live cells, if there are any.
    pub fn bounds(&self) -> Option<Bounds> {
        if self.is_binary() {
            self.runner.bounds()
        } else {
            self.runner.bounds().as_ref().map(blocks::reduced)
        }
    }

    /// The live cells inside a rectangle. No others are fetched from the engine.
    ///
    /// ```
    /// use life_sparse::{Bounds, Simulation, bundled};
    ///
    /// let mut gun = Simulation::new(&bundled::find("gosper-glider-gun").unwrap().pattern());
    /// gun.advance(30_000_000_000)?;
    /// assert_eq!(gun.window(&Bounds::new(0, 0, 36, 9)).population(), 36);
    /// # Ok::<(), life_sparse::SimulationError>(())
    /// ```
    pub fn window(&self, rectangle: &Bounds) -> CellSet {
        self.states_within(rectangle).cells().clone()
    }

    /// The states inside a rectangle. No others are fetched from the engine.
    pub fn states_within(&self, rectangle: &Bounds) -> States {
        if self.is_binary() {
            self.runner.window(rectangle).into()
        } else {
            States::from_blocks(self.runner.window(&blocks::enlarged(rectangle)))
        }
    }

    /// The state of each cell of a rectangle, row by row: the quickest way to fetch frames.
    ///
    /// ```
    /// let mut blinker = life_sparse::Simulation::new(&"3o!".parse()?);
    /// blinker.advance(1)?;
    /// assert_eq!(blinker.to_bitmap(&life_sparse::Bounds::new(0, 0, 3, 2))?, [0, 1, 0, 0, 1, 0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_bitmap(&self, rectangle: &Bounds) -> Result<Vec<u8>, BitmapTooLarge> {
        if !self.is_binary() {
            return self.states_within(rectangle).to_bitmap(rectangle);
        }
        let mut bitmap = Bitmap::blank(rectangle)?;
        self.runner.paint(&mut bitmap);
        Ok(bitmap.bytes)
    }

    /// Adds the live cells to a grid that covers `rectangle`.
    pub(crate) fn sample(&self, grid: &mut DensityGrid, rectangle: &Bounds) {
        if self.is_binary() {
            self.runner.sample(grid, rectangle);
        } else {
            grid.add_cells(&self.window(rectangle));
        }
    }

    /// A hash of the shape, wherever it lies: the same as that of its [`states`](Self::states).
    /// See [`Fingerprint`].
    pub fn fingerprint(&self) -> Fingerprint {
        if self.is_binary() { self.runner.fingerprint() } else { self.states().fingerprint() }
    }

    /// The live cells. They are fetched from the engine once a generation, still compressed.
    pub fn cells(&self) -> &CellSet {
        self.states().cells()
    }

    /// The state of every cell.
    pub fn states(&self) -> &States {
        self.states.get_or_init(|| {
            let cells = self.runner.cells().clone();
            if self.is_binary() { cells.into() } else { States::from_blocks(cells) }
        })
    }

    /// The pattern as it is now.
    pub fn pattern(&self) -> Pattern {
        self.setting.clone().with_states(self.states().clone()).with_generation(&self.generation)
    }

    /// The engines that have advanced the pattern, in order of first use.
    pub fn engines_used(&self) -> &[Engine] {
        self.runner.engines_used()
    }

    /// A summary as one line of JSON, as `life-sparse run --json` prints it.
    ///
    /// ```
    /// let simulation = life_sparse::Simulation::new(&"3o!".parse()?);
    /// assert!(simulation.to_json().starts_with(r#"{"generation":0,"population":3,"#));
    /// # Ok::<(), life_sparse::format::ReadError>(())
    /// ```
    pub fn to_json(&self) -> String {
        #[derive(Serialize)]
        struct Summary {
            generation: Exact,
            population: Exact,
            rule: String,
            grid: Option<String>,
            bounds: Option<Rectangle>,
            engines: Vec<String>,
            states: IndexMap<String, Exact>,
        }
        #[derive(Serialize)]
        struct Rectangle {
            x: Exact,
            y: Exact,
            width: Exact,
            height: Exact,
        }
        let population = self.population();
        let counts = match self.rule().states() {
            2 if population.is_zero() => Vec::new(),
            2 => vec![(1, population.clone())],
            _ => self.states().counts(),
        };
        json::line(&Summary {
            generation: Exact::of(&self.generation),
            population: Exact::of(population),
            rule: self.rule().to_string(),
            grid: self.topology().suffix(),
            bounds: self.bounds().map(|Bounds { x, y, width, height }| Rectangle {
                x: Exact::of(x),
                y: Exact::of(y),
                width: Exact::of(width),
                height: Exact::of(height),
            }),
            engines: self.engines_used().iter().map(Engine::to_string).collect(),
            states: counts
                .iter()
                .map(|(state, count)| (state.to_string(), Exact::of(count)))
                .collect(),
        })
    }
}

fn for_engines(pattern: &Pattern) -> CellSet {
    match pattern.rule().binary() {
        Some(_) => pattern.cells().clone(),
        None => pattern.states().blocks(),
    }
}

impl fmt::Debug for Simulation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Simulation").field("generation", &self.generation).finish_non_exhaustive()
    }
}

impl Pattern {
    /// The pattern some generations on. To run it in stages, keep a [`Simulation`].
    ///
    /// ```
    /// let blinker: life_sparse::Pattern = "3o!".parse()?;
    /// assert_eq!(blinker.advanced(2, &Default::default())?.cells(), blinker.cells());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn advanced(
        &self,
        generations: impl Into<Count>,
        options: &Options,
    ) -> Result<Self, SimulationError> {
        let mut simulation = Simulation::with_options(self, options);
        simulation.advance(generations)?;
        Ok(simulation.pattern())
    }
}
