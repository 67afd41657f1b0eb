//! The store together with the threads that work on it: taking one step, and making room.

use std::iter::repeat_with;

use num_bigint::BigInt;

use super::collect::collect;
use super::id::{Id, Memo, Span};
use super::import::import;
use super::layers::Layers;
use super::pad::pad;
use super::step::Step;
use super::store::{Claims, Store};
use super::worker::{Attempt, Worker, Workspace};
use crate::cells::{CellSet, Root};
use crate::engine::context::Context;
use crate::engine::costs::Nanos;
use crate::engine::threads::Team;

pub(super) struct Solver {
    pub(super) store: Store,
    pub(super) root: Root<Layers>,
    /// The step that the remainder results are for.
    step: Step,
    /// One for each thread that has been used.
    spaces: Vec<Workspace>,
    pub(super) collections: u64,
}

/// How an attempt at a step ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum StepEnd {
    Finished,
    /// By the budget or an interrupt. What was worked out is remembered.
    Paused,
    OutOfRoom,
}

impl Solver {
    pub(super) fn new(cells: &CellSet, splits_streams: bool, memory: u64) -> Option<Self> {
        let store = Store::new(memory, cells.tree().len(), splits_streams)?;
        let root = Root { id: Layers::default(), level: 0, origin: Default::default() };
        let spaces = vec![Workspace::default()];
        let mut solver = Self { store, root, step: Step::default(), spaces, collections: 0 };
        solver.load(cells).map(|()| solver)
    }

    /// Replaces the cells. What is remembered stays, unless it leaves no room for them.
    pub(super) fn load(&mut self, cells: &CellSet) -> Option<()> {
        let id = import(cells.tree(), &mut self.store).or_else(|| {
            self.forget_all();
            import(cells.tree(), &mut self.store)
        })?;
        self.root =
            Root { id: [id, Id::EMPTY], level: cells.tree().level, origin: cells.origin().clone() };
        Some(())
    }

    pub(super) fn forget_all(&mut self) {
        self.root.id = Layers::default();
        self.collect(&[]);
    }

    pub(super) fn usual_batch(&self) -> f64 {
        self.spaces[0].usual_batch.get()
    }

    #[cfg(test)]
    pub(super) fn tasks_shared(&self) -> u64 {
        self.spaces[1..].iter().map(|space| space.tasks_taken).sum()
    }

    /// Works on a step within a budget over all threads, and says how much that took.
    pub(super) fn attempt(
        &mut self,
        step: &Step,
        budget: Nanos,
        team: Option<&Team>,
        context: &Context,
    ) -> (StepEnd, Nanos) {
        if *step != self.step {
            self.forget_remainders();
            self.step = step.clone();
        }
        self.spaces.iter_mut().for_each(|space| space.claims.renew(false));
        let claims = &mut self.spaces[0].claims;
        if pad(&mut self.root, step.least_level(), &self.store, claims).is_none() {
            return (StepEnd::OutOfRoom, 0.0);
        }
        let attempt = Attempt {
            store: &self.store,
            context,
            step,
            queue: Default::default(),
            budget: budget as u64,
            work: 0.into(),
            is_over: false.into(),
        };
        let Root { id, level, .. } = self.root;
        let result = match team {
            None => Worker::new(&attempt, &mut self.spaces[0], false).lead(id, level),
            Some(team) => {
                self.spaces.resize_with(team.size().max(self.spaces.len()), Workspace::default);
                // The first thread leads, and so has somewhere to put the result.
                let mut result = None;
                let roles = [Some(&mut result)].into_iter().chain(repeat_with(|| None));
                let mut parts: Vec<_> = self.spaces[..team.size()].iter_mut().zip(roles).collect();
                team.for_each(&mut parts, |(space, role)| {
                    let worker = Worker::new(&attempt, space, true);
                    match role {
                        Some(result) => **result = worker.lead(id, level),
                        None => worker.help(),
                    }
                });
                result
            }
        };
        for task in attempt.queue.into_tasks() {
            task.nodes.iter().for_each(|&node| self.store.set_memo(node, task.span, Memo::UNKNOWN));
        }
        let work = attempt.work.into_inner() as f64;
        (self.conclude(result), work)
    }

    fn conclude(&mut self, result: Option<Layers>) -> StepEnd {
        let Some(id) = result else {
            let ran_out_of_room = self.spaces.iter().any(|space| space.claims.have_run_out());
            return if ran_out_of_room { StepEnd::OutOfRoom } else { StepEnd::Paused };
        };
        let Root { level, origin, .. } = &self.root;
        let origin = origin.each_ref().map(|at| at + (BigInt::from(1) << (level - 2)));
        self.root = Root { id, level: level - 1, origin };
        StepEnd::Finished
    }

    fn forget_remainders(&mut self) {
        for node in self.spaces.iter_mut().flat_map(|space| space.with_remainders.drain(..)) {
            self.store.set_memo(node, Span::Remainder, Memo::UNKNOWN);
        }
    }

    /// Grows the store or collects garbage, and says whether that freed enough.
    pub(super) fn make_room(&mut self, team: Option<&Team>) -> bool {
        let in_hand: Vec<Id> =
            self.spaces.iter_mut().flat_map(|space| space.in_hand.drain(..)).collect();
        self.store.grow(team) || self.collect(&in_hand)
    }

    fn collect(&mut self, in_hand: &[Id]) -> bool {
        let Some(root) = collect(&mut self.store, self.root.id, in_hand) else { return false };
        self.root.id = root;
        self.collections += 1;
        for space in &mut self.spaces {
            space.claims = Claims::default();
            space.with_remainders.clear();
            space.in_hand.clear();
        }
        let nodes = (1..self.store.nodes.len() as u32).map(Id::node);
        let has_remainder = |&node: &Id| self.store.memo(node, Span::Remainder) != Memo::UNKNOWN;
        self.spaces[0].with_remainders.extend(nodes.filter(has_remainder));
        true
    }
}
