//! HashLife: a quadtree in which every distinct square is stored, and advanced, only once.
//!
//! A **node** of level L is a square of side 2^L, made of four of the level below; at the bottom
//! are 16x16 **leaves** (`leaf`). The `store` keeps one copy of each, in two hash tables (`table`).
//! A node's cells decide its middle half for up to a quarter of its side in generations. That
//! middle is its **result**, and it is worked out from the results of 13 smaller nodes (`evaluate`).
//!
//! A node remembers two results: the full one, and one for whatever part of the present `step` is
//! shorter than that. So a step can be of any length, and repeating it costs no more than the new
//! squares that it meets.
//!
//! A step never grows or collects the store. When the store is full the step unwinds, room is made
//! (`growth`, `collect`), and it starts again, finding its finished work remembered. Budgets and
//! interrupts stop a step in the same way (`solver`). Each thread is a `worker`, and they pass work
//! to each other in `sharing`.
//!
//! StreamLife is the same engine with two layers to each square (`stream`). Rules with more
//! `states` differ only in the base case.

mod collect;
mod evaluate;
mod flow;
mod flows;
mod growth;
mod id;
mod import;
mod layers;
mod leaf;
mod lists;
mod pad;
mod pages;
mod population;
mod sample;
mod sharing;
mod solver;
mod states;
mod step;
mod store;
mod stream;
mod table;
#[cfg(test)]
mod tests;
mod worker;

use super::SimulationError;
use super::backend::{Backend, Progress};
use super::context::Context;
use super::costs::Nanos;
use super::survey::Survey;
use super::threads::Team;
use crate::cells::blocks::BLOCK_LEVEL;
use crate::cells::{CellSet, Densities, DensityGrid, Fingerprint, Fingerprints, Root};
use crate::geometry::{Bounds, Count};
use crate::pattern::universe::Universe;
use layers::{Layers, Overlaid};
use population::Populations;
use solver::{Solver, StepEnd};
use step::Step;

/// The first step is at most 2 to this power.
const FIRST_EXPONENT: u32 = 8;

#[derive(Default)]
pub(super) struct HashLife {
    splits_streams: bool,
    solver: Option<Solver>,
    universe: Universe,
    /// The next step is at most 2 to this power. It doubles as the run goes on, so there is always
    /// a recent whole generation to stop at.
    exponent: u32,
    /// Whether a step of that length has been taken. Taking the first twice keeps every later one
    /// starting at a multiple of itself, where more of the results are known.
    has_stepped: bool,
    /// The work over all threads so far, and that on the step under way.
    work: Nanos,
    step_work: Nanos,
    measures: Measures,
}

/// What has been worked out about squares, and the collection that their ids date from.
#[derive(Default)]
struct Measures {
    populations: Populations,
    fingerprints: Fingerprints<Layers>,
    densities: Densities<Layers>,
    collections: u64,
}

impl HashLife {
    pub(super) fn stream_life() -> Self {
        Self { splits_streams: true, ..Self::default() }
    }

    fn next_step(&self, limit: &Count) -> Step {
        // Full results are all from even generations, so an odd one is left on its own.
        let parity = self.universe.parity();
        let longest = Count::power_of_two(if parity == 1 { 0 } else { self.exponent });
        Step { generations: longest.min(limit.clone()), parity }
    }

    fn finish_step(&mut self, step: &Step) {
        self.universe = self.universe.after(&step.generations);
        self.step_work = 0.0;
        if step.generations == Count::power_of_two(self.exponent) {
            self.exponent += u32::from(self.has_stepped);
            self.has_stepped = true;
        }
    }

    /// A shorter step has less in hand at once.
    fn shorten_steps(&mut self, step: &Step) -> Result<(), SimulationError> {
        let bits = step.generations.0.bits() as u32;
        self.exponent = bits.checked_sub(2).ok_or(SimulationError::OutOfMemory)?;
        self.has_stepped = false;
        Ok(())
    }

    fn ask<T: Default>(
        &mut self,
        question: impl FnOnce(&Overlaid, &Root<Layers>, &mut Measures) -> T,
    ) -> T {
        // Measures are not counted against the memory cap, so they are kept to a part of the store.
        const KEPT_ONE_IN: usize = 4;
        let Some(Solver { store, root, collections, .. }) = &self.solver else {
            return T::default();
        };
        let Measures { populations, fingerprints, densities, .. } = &self.measures;
        let measured = populations.len() + fingerprints.len() + densities.len();
        if self.measures.collections != *collections || measured > store.nodes.limit() / KEPT_ONE_IN
        {
            self.measures = Measures { collections: *collections, ..Measures::default() };
        }
        question(&Overlaid(store), root, &mut self.measures)
    }
}

impl Backend for HashLife {
    fn reset(
        &mut self,
        cells: &CellSet,
        universe: Universe,
        context: &Context,
    ) -> Result<(), SimulationError> {
        match &mut self.solver {
            Some(solver) => {
                if universe.rule() != self.universe.rule() {
                    solver.forget_all();
                }
                solver.load(cells).ok_or(SimulationError::OutOfMemory)?;
            }
            None => {
                self.solver = Some(
                    Solver::new(cells, self.splits_streams, context.memory())
                        .ok_or(SimulationError::OutOfMemory)?,
                )
            }
        }
        self.universe = universe;
        self.step_work = 0.0;
        self.exponent = FIRST_EXPONENT;
        self.has_stepped = false;
        Ok(())
    }

    fn step(
        &mut self,
        limit: &Count,
        budget: Nanos,
        context: &Context,
    ) -> Result<Progress, SimulationError> {
        let costs = &context.costs;
        let mut work = 0.0;
        loop {
            let step = self.next_step(limit);
            let stretch = if context.states.is_some() { BLOCK_LEVEL } else { 0 };
            let stretched = Step { generations: Count(&step.generations.0 << stretch), ..step };
            let solver = self.solver.as_mut().ok_or(SimulationError::OutOfMemory)?;
            let nodes = solver.store.nodes.len();
            let wanted = costs.threads_for_step(solver.usual_batch(), nodes, self.work);
            let team = context.team(if self.step_work < costs.solo_step { 1 } else { wanted });
            let threads = team.as_ref().map_or(1, Team::size);
            let mut allowed =
                (budget - work) * costs.hashlife_speedup(threads, solver.usual_batch());
            if threads < context.threads() {
                // It pauses now and then to see whether more threads would pay.
                allowed = allowed.min(costs.solo_step.max(self.step_work));
            }
            let (ending, done) = solver.attempt(&stretched, allowed, team.as_ref(), context);
            self.work += done;
            self.step_work += done;
            work += done / costs.hashlife_speedup(threads, solver.usual_batch());

            if ending == StepEnd::Finished {
                self.finish_step(&step);
                return Ok(Progress::new(step.generations, work));
            }
            context.interrupt.check()?;
            if ending == StepEnd::OutOfRoom && !solver.make_room(team.as_ref()) {
                self.shorten_steps(&step)?;
            }
            if work >= budget {
                return Ok(Progress { unfinished: step.generations, ..Progress::new(0, work) });
            }
        }
    }

    fn population(&mut self, _context: &Context) -> Count {
        self.ask(|tree, root, measures| measures.populations.of(tree.0, root))
    }

    fn bounds(&mut self, _context: &Context) -> Option<Bounds> {
        self.ask(|tree, root, _| Some(root.bounds_of(&root.extent(tree)?)))
    }

    fn window(&mut self, rectangle: &Bounds, _context: &Context) -> CellSet {
        self.ask(|tree, root, _| root.clip(tree, rectangle))
    }

    fn sample(&mut self, grid: &mut DensityGrid, _rectangle: &Bounds, _context: &Context) {
        self.ask(|tree, root, measures| grid.add_tree(tree, root, &mut measures.densities));
    }

    fn fingerprint(&mut self, _context: &Context) -> Fingerprint {
        self.ask(|tree, root, measures| measures.fingerprints.of(tree, root))
    }

    fn survey(&mut self, context: &Context) -> Survey {
        // The pattern as it is now is a small part of all that the store has seen.
        self.ask(|tree, root, _| Survey::of_tree(tree, root, tree.0.nodes.len() / 16, context))
    }

    fn stream_share(&mut self, context: &Context) -> f64 {
        if context.states.is_some() {
            return 0.0;
        }
        self.ask(|tree, _, _| sample::stream_share(tree.0, &context.kernel))
    }

    fn export(&mut self, _context: &Context) -> CellSet {
        self.ask(|tree, root, _| root.cells(tree))
    }
}
