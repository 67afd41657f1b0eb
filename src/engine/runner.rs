//! Holding the cells in one engine or another, as the [`Policy`] directs.

use std::sync::{Mutex, OnceLock, PoisonError};

use super::backend::{Backend, Progress};
use super::context::{Context, Resources};
use super::costs::Nanos;
use super::hashlife::HashLife;
use super::interrupt::Interrupt;
use super::policy::{Action, Event, Policy, Remaining, Stepped};
use super::sparse::Sparse;
use super::states::{SparseStates, StateTiles};
use super::survey::Survey;
use super::tile::Tiles;
use super::{Engine, SimulationError};
use crate::cells::{Bitmap, CellSet, DensityGrid, Fingerprint};
use crate::geometry::{Bounds, Count};
use crate::pattern::universe::Universe;

/// Under a rule with more states or a longer range, its cells are [blocks](crate::cells::blocks).
pub(crate) struct Runner {
    pub(super) context: Context,
    wanted: Engine,
    policy: Policy,
    universe: Universe,
    /// The latest engine. It has the present generation unless `tree` does; both can.
    backend: Option<(Engine, Mutex<Box<dyn Backend>>)>,
    /// The cells before an engine takes them, and after they have been exported.
    tree: OnceLock<CellSet>,
    used: Vec<Engine>,
}

impl Runner {
    pub(crate) fn new(
        cells: &CellSet,
        universe: Universe,
        wanted: Engine,
        resources: Resources,
        interrupt: Interrupt,
    ) -> Self {
        let context = Context::new(universe.rule(), resources, interrupt);
        let policy = Policy::new(wanted, &universe, context.costs);
        let tree = cells.clone().into();
        Self { context, wanted, policy, universe, backend: None, tree, used: Vec::new() }
    }

    /// Starts again from other cells. If the same engine is chosen, its memory is used again.
    pub(crate) fn reset(&mut self, cells: &CellSet, universe: Universe) {
        if universe.rule() != self.universe.rule() {
            self.context.set_rule(universe.rule());
        }
        self.universe = universe;
        self.tree = cells.clone().into();
        self.restart_policy();
        self.used.clear();
    }

    /// Does one thing towards advancing by `limit`, and says how many generations that gained.
    /// The caller means to go on for `horizon` generations in all. A step ends soon after `slice`.
    pub(crate) fn advance(
        &mut self,
        limit: &Count,
        horizon: &Count,
        slice: Nanos,
    ) -> Result<Count, SimulationError> {
        self.context.interrupt.check()?;
        let job = Remaining { generations: horizon.to_f64(), threads: self.context.threads() };
        let mut gained = Count::default();
        let event = match self.policy.next(&job) {
            Action::Count => Ok(Event::Counted(self.population().to_f64())),
            Action::Survey => Ok(Event::Surveyed(self.survey())),
            Action::SampleWork => Ok(Event::Sampled {
                stream_share: self.ask_backend(|backend, context| backend.stream_share(context)),
            }),
            Action::Load(engine) => self.load(engine).map(|()| Event::Loaded),
            Action::Step(budget) => self.step(limit, budget.min(slice)).map(|progress| {
                gained = progress.generations.clone();
                Event::Stepped(Stepped::from(&progress))
            }),
            Action::Stop(error) => {
                self.restart_policy();
                self.unload();
                return Err(error);
            }
        };
        match event {
            Ok(event) => self.policy.record(event, &job),
            Err(stop @ (SimulationError::Cancelled | SimulationError::TimedOut)) => {
                return Err(stop);
            }
            Err(error) => self.policy.record(Event::Failed(error), &job),
        }
        Ok(gained)
    }

    fn restart_policy(&mut self) {
        self.policy = Policy::new(self.wanted, &self.universe, self.context.costs);
    }

    /// Leaves the cells in `tree` alone, so that the next engine has all the memory.
    fn unload(&mut self) {
        self.cells();
        self.backend = None;
    }

    pub(super) fn load(&mut self, engine: Engine) -> Result<(), SimulationError> {
        let cells = self.cells().clone();
        let reusable = self.backend.take().filter(|(kind, _)| *kind == engine);
        let mut backend = match reusable {
            Some((_, backend)) => backend.into_inner().unwrap_or_else(PoisonError::into_inner),
            None => new_backend(engine, &self.context),
        };
        backend.reset(&cells, self.universe.clone(), &self.context)?;
        self.backend = Some((engine, backend.into()));
        self.tree.take();
        Ok(())
    }

    pub(super) fn step(
        &mut self,
        limit: &Count,
        budget: Nanos,
    ) -> Result<Progress, SimulationError> {
        let (engine, backend) = self.backend.as_mut().ok_or(SimulationError::OutOfMemory)?;
        let backend = backend.get_mut().unwrap_or_else(PoisonError::into_inner);
        let progress = backend.step(limit, budget, &self.context)?;
        if !progress.generations.is_zero() {
            self.universe = self.universe.after(&progress.generations);
            self.tree.take();
            if !self.used.contains(engine) {
                self.used.push(*engine);
            }
        }
        Ok(progress)
    }

    /// Puts a question to the tree if there is one, and otherwise to the engine.
    fn ask<T: Default>(
        &self,
        of_tree: impl FnOnce(&CellSet) -> T,
        of_backend: impl FnOnce(&mut dyn Backend, &Context) -> T,
    ) -> T {
        match self.tree.get() {
            Some(cells) => of_tree(cells),
            None => self.ask_backend(of_backend),
        }
    }

    fn ask_backend<T: Default>(&self, question: impl FnOnce(&mut dyn Backend, &Context) -> T) -> T {
        let Some((_, backend)) = &self.backend else { return T::default() };
        question(backend.lock().unwrap_or_else(PoisonError::into_inner).as_mut(), &self.context)
    }

    pub(crate) fn cells(&self) -> &CellSet {
        self.tree.get_or_init(|| self.ask_backend(|backend, context| backend.export(context)))
    }

    pub(crate) fn population(&self) -> Count {
        self.ask(CellSet::population, |backend, context| backend.population(context))
    }

    pub(crate) fn bounds(&self) -> Option<Bounds> {
        self.ask(CellSet::bounds, |backend, context| backend.bounds(context))
    }

    pub(crate) fn window(&self, rectangle: &Bounds) -> CellSet {
        self.ask(
            |cells| cells.clipped(rectangle),
            |backend, context| backend.window(rectangle, context),
        )
    }

    pub(crate) fn paint(&self, bitmap: &mut Bitmap) {
        match self.tree.get() {
            _ if bitmap.bytes.is_empty() => {}
            Some(cells) => bitmap.paint(cells),
            None => self.ask_backend(|backend, context| backend.paint(bitmap, context)),
        }
    }

    pub(crate) fn sample(&self, grid: &mut DensityGrid, rectangle: &Bounds) {
        match self.tree.get() {
            Some(cells) => grid.add_cells(cells),
            None => self.ask_backend(|backend, context| backend.sample(grid, rectangle, context)),
        }
    }

    pub(crate) fn fingerprint(&self) -> Fingerprint {
        self.ask(CellSet::fingerprint, |backend, context| backend.fingerprint(context))
    }

    fn survey(&self) -> Survey {
        self.ask(
            |cells| Survey::of_cells(cells, &self.context),
            |backend, context| backend.survey(context),
        )
    }

    pub(crate) fn engines_used(&self) -> &[Engine] {
        &self.used
    }
}

pub(super) fn new_backend(engine: Engine, context: &Context) -> Box<dyn Backend> {
    let has_states = context.states.is_some();
    match engine {
        Engine::Sparse if has_states => Box::<SparseStates>::default(),
        Engine::Tile if has_states => Box::<StateTiles>::default(),
        Engine::Sparse => Box::<Sparse>::default(),
        Engine::Tile | Engine::Auto => Box::<Tiles>::default(),
        Engine::HashLife => Box::<HashLife>::default(),
        Engine::Stream => Box::new(HashLife::stream_life()),
    }
}
