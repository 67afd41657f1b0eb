//! Generations of unknown cells, as clauses for a SAT solver.

use std::collections::{BTreeMap, BTreeSet};

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};

use super::cubes::Cube;
use crate::engine::Interrupt;
use crate::geometry::Point;
use crate::pattern::rule::PLACES;
use crate::pattern::topology::Topology;
use crate::simulation::SimulationError;

pub(super) type Region = BTreeSet<Point>;
/// Whether each cell of a generation is live. Those that are left out are dead.
pub(super) type Layer = BTreeMap<Point, Lit>;

pub(super) struct Formula {
    solver: Solver<Stopper>,
    truth: Lit,
    clause: Vec<Lit>,
}

struct Stopper {
    interrupt: Interrupt,
    conflicts_left: u64,
}

impl Callbacks for Stopper {
    fn on_new_clause(&mut self, _clause: &[Lit], kind: ClauseKind) {
        self.conflicts_left =
            self.conflicts_left.saturating_sub((kind == ClauseKind::Learnt).into());
    }

    fn stop(&self) -> bool {
        self.conflicts_left == 0 || self.interrupt.check().is_err()
    }
}

impl Formula {
    pub(super) fn new(interrupt: Interrupt) -> Self {
        // A slow decay keeps the solver at work on one part of the pattern.
        let settings = SolverOpts { var_decay: 0.99, ..SolverOpts::default() };
        let mut solver = Solver::new(settings, Stopper { interrupt, conflicts_left: u64::MAX });
        let truth = Lit::new(solver.new_var_default(), true);
        let mut formula = Self { solver, truth, clause: Vec::new() };
        formula.require([truth]);
        formula
    }

    pub(super) fn constant(&self, value: bool) -> Lit {
        self.truth ^ !value
    }

    /// The solver tries false first.
    pub(super) fn unknown(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    fn require(&mut self, any_of: impl IntoIterator<Item = Lit>) {
        self.clause.clear();
        self.clause.extend(any_of);
        self.solver.add_clause_reuse(&mut self.clause);
    }

    /// Requires that the cells of `after` are what `before` makes them.
    pub(super) fn add_step(
        &mut self,
        [before, after]: [&Layer; 2],
        rule: &[Cube],
        grid: &Topology,
    ) -> Result<(), SimulationError> {
        let dead = self.constant(false);
        for (&cell, &next) in after {
            self.solver.cb().interrupt.check()?;
            let neighbours = PLACES.map(|(offset, bit)| {
                let seen = grid.neighbour(cell, offset).and_then(|place| before.get(&place));
                (bit, seen.copied().unwrap_or(dead))
            });
            for &Cube { known, live, lives } in rule {
                let exceptions = neighbours.iter().filter(|&(bit, _)| known & bit != 0);
                let exceptions = exceptions.map(|&(bit, is_live)| is_live ^ (live & bit != 0));
                self.require(exceptions.chain([next ^ !lives]));
            }
        }
        Ok(())
    }

    /// The live cells of a layer in some solution. `None` if there is none.
    pub(super) fn solve(&mut self, layer: &Layer) -> Result<Option<Region>, SimulationError> {
        self.solve_assuming(layer, &[], u64::MAX)
    }

    /// It also gives `None` after so many conflicts.
    pub(super) fn solve_assuming(
        &mut self,
        layer: &Layer,
        assumed: &[Lit],
        conflicts: u64,
    ) -> Result<Option<Region>, SimulationError> {
        self.solver.cb_mut().conflicts_left = conflicts;
        if self.solver.solve_limited(assumed) != lbool::TRUE {
            return self.solver.cb().interrupt.check().map(|()| None);
        }
        let live = layer.iter().filter(|&(_, &cell)| self.solver.value_lit(cell) == lbool::TRUE);
        Ok(Some(live.map(|(&place, _)| place).collect()))
    }

    /// A measure of the work so far that is the same on every machine.
    pub(super) fn propagations(&self) -> u64 {
        self.solver.num_propagations()
    }

    /// For each number below `most`, what must be true if more than that many of `cells` are.
    pub(super) fn count(&mut self, cells: &[Lit], most: usize) -> Vec<Lit> {
        if cells.len() <= 1 {
            return cells.to_vec();
        }
        let (first, second) = cells.split_at(cells.len() / 2);
        let [first, second] =
            [first, second].map(|half| [vec![self.truth], self.count(half, most)].concat());
        let more_than: Vec<Lit> = (0..cells.len().min(most)).map(|_| self.unknown()).collect();
        for (some, &has_some) in first.iter().enumerate() {
            for (others, &has_others) in second.iter().enumerate() {
                if let Some(&has_all) =
                    (some + others).checked_sub(1).and_then(|sum| more_than.get(sum))
                {
                    self.require([!has_some, !has_others, has_all]);
                }
            }
        }
        more_than
    }
}
