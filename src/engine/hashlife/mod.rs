//! HashLife: a quadtree in which every distinct square is stored, and advanced, only once.

mod collect;
mod evaluate;
mod leaf;
mod pages;
mod store;
mod table;
mod transfer;

use num_bigint::BigInt;

use super::{Context, Halt};
use crate::cells::{CellSet, subsquare};
use crate::geometry::Count;
use evaluate::{Attempt, Outcome};
use store::{Claims, EMPTY, Id, Store};

/// The first step is 2 to this power: as far as the base case goes.
const FIRST_EXPONENT: u32 = 3;
/// Nanoseconds of work that a step does alone before it calls in other threads.
const SOLO_WORK: u64 = 500_000;

#[derive(Clone)]
struct Square {
    id: Id,
    level: u32,
    /// The top left cell.
    origin: [BigInt; 2],
}

pub(super) struct HashLife {
    store: Store,
    claims: Claims,
    root: Square,
    odd: bool,
    /// The next step is at most 2 to this power. It doubles as the run goes on, so there is always
    /// a recent whole generation to stop at.
    exponent: u32,
    has_stepped: bool,
    /// Nanoseconds of work so far, by estimate.
    work: u64,
    /// What that stood at when the latest whole step began, and when it ended.
    milestones: [u64; 2],
}

impl HashLife {
    pub(super) fn load(cells: &CellSet, odd: bool, memory: u64) -> Result<Self, Halt> {
        let mut store = Store::new(memory).ok_or(Halt::OutOfMemory)?;
        let id = transfer::import(cells.tree(), &mut store).ok_or(Halt::OutOfMemory)?;
        let root = Square {
            id,
            level: cells.tree().level.max(leaf::LEVEL),
            origin: cells.origin().clone(),
        };
        let claims = Claims::default();
        Ok(Self {
            store,
            claims,
            root,
            odd,
            exponent: FIRST_EXPONENT,
            has_stepped: false,
            work: 0,
            milestones: [0; 2],
        })
    }

    pub(super) fn cells(&self) -> CellSet {
        transfer::export(&self.store, self.root.id, self.root.level, self.root.origin.clone())
    }

    pub(super) fn set_memory(&mut self, bytes: u64) {
        self.store.budget = bytes;
    }

    pub(super) fn work(&self) -> u64 {
        self.work
    }

    pub(super) fn last_step_work(&self) -> u64 {
        self.milestones[1] - self.milestones[0]
    }

    /// The generations that [`step`](Self::step) will try for, given a `limit` above 0.
    pub(super) fn next_step(&self, limit: &Count) -> Count {
        Count::power_of_two(self.next_exponent(limit))
    }

    fn next_exponent(&self, limit: &Count) -> u32 {
        self.exponent.min(limit.0.bits() as u32 - 1)
    }

    /// Takes one step and says how long it was; `None` if its work, over all tries, passed `budget`.
    /// What an unfinished step worked out is remembered for the next try.
    pub(super) fn step(
        &mut self,
        limit: &Count,
        budget: u64,
        context: &Context,
    ) -> Result<Option<Count>, Halt> {
        let [solo_until, deadline] =
            [SOLO_WORK, budget].map(|work| self.milestones[1].saturating_add(work));
        loop {
            let exponent = self.next_exponent(limit);
            let outcome = match self.pad_root(exponent) {
                None => Outcome { out_of_room: true, ..Outcome::default() },
                Some(()) if self.work < solo_until => {
                    self.attempt(exponent, deadline.min(solo_until), None, context)
                }
                Some(()) => self.attempt(exponent, deadline, context.pool(), context),
            };
            if let Some(id) = outcome.result {
                let Square { level, origin, .. } = &self.root;
                let origin = origin.each_ref().map(|at| at + (BigInt::from(1) << (level - 2)));
                self.root = Square { id, level: level - 1, origin };
                self.odd ^= exponent == 0;
                // Repeating the first step keeps every later one starting at a multiple of itself.
                self.exponent += u32::from(self.has_stepped && exponent == self.exponent);
                self.has_stepped = true;
                self.milestones = [self.milestones[1], self.work];
                return Ok(Some(Count::power_of_two(exponent)));
            }
            if context.is_cancelled() {
                return Err(Halt::Cancelled);
            }
            if outcome.out_of_room && !self.make_room(&outcome.pinned) {
                // A shorter step has less in hand at once.
                self.exponent = exponent.checked_sub(1).ok_or(Halt::OutOfMemory)?;
                self.has_stepped = false;
            }
            if self.work > deadline {
                return Ok(None);
            }
        }
    }

    fn attempt(
        &mut self,
        exponent: u32,
        deadline: u64,
        pool: Option<&rayon::ThreadPool>,
        context: &Context,
    ) -> Outcome {
        let attempt = Attempt {
            store: &self.store,
            context,
            exponent,
            odd: self.odd && context.rule.strobes(),
            budget: deadline,
            work: self.work.into(),
            over: false.into(),
        };
        let Square { id, level, .. } = self.root;
        let outcomes = match pool {
            None => vec![attempt.join(id, level, &mut self.claims, 0)],
            Some(pool) => pool.broadcast(|thread| {
                let mut claims = Claims::default();
                (claims.nodes.contended, claims.leaves.contended) = (true, true);
                attempt.join(id, level, &mut claims, thread.index())
            }),
        };
        self.work = attempt.work.into_inner();
        outcomes.into_iter().fold(Outcome::default(), |all, one| Outcome {
            result: all.result.or(one.result),
            out_of_room: all.out_of_room || one.out_of_room,
            pinned: [all.pinned, one.pinned].concat(),
        })
    }

    fn make_room(&mut self, pinned: &[Id]) -> bool {
        if self.store.grow() {
            return true;
        }
        self.claims = Claims::default();
        let root = collect::collect(&mut self.store, self.root.id, pinned);
        root.map(|id| self.root.id = id).is_some()
    }

    /// Surrounds the root with space until nothing can leave its middle half during the step.
    fn pad_root(&mut self, exponent: u32) -> Option<()> {
        while self.root.level < (exponent + 3).max(leaf::LEVEL + 3) || !self.fits_middle_quarter() {
            self.double_root()?;
        }
        Some(())
    }

    fn fits_middle_quarter(&self) -> bool {
        let middle = |square: [Id; 4]| {
            let grid = square.map(|id| self.store.children(id));
            let middle = subsquare(&grid, 1, 1);
            let occupied = |ids: &[Id]| ids.iter().filter(|&&id| id != EMPTY).count();
            (occupied(&middle) == occupied(grid.as_flattened())).then_some(middle)
        };
        middle(self.store.children(self.root.id)).and_then(middle).is_some()
    }

    fn double_root(&mut self) -> Option<()> {
        let Self { store, claims, root, .. } = self;
        let mut children = [root.id, EMPTY, EMPTY, EMPTY];
        let mut margin = BigInt::default();
        // A leaf has no children to spread round the middle, so it goes in a corner.
        if root.level > leaf::LEVEL {
            for (quadrant, child) in store.children(root.id).into_iter().enumerate() {
                let mut square = [EMPTY; 4];
                square[3 - quadrant] = child;
                children[quadrant] = store.add_node(square, claims)?;
            }
            margin = BigInt::from(1) << (root.level - 1);
        }
        let id = store.add_node(children, claims)?;
        *root = Square {
            id,
            level: root.level + 1,
            origin: root.origin.each_ref().map(|at| at - &margin),
        };
        Some(())
    }
}
