//! The one table of what things cost.
//!
//! Engines count what they do and multiply by these figures. On one thread no clock is read, so a
//! run makes the same choices every time. Only the ratios between the figures matter.

use super::kernel::Family;

/// Nanoseconds, by estimate.
pub(super) type Nanos = f64;

#[derive(Clone, Copy, Debug)]
pub(super) struct Costs {
    /// The kernel: one generation of 32x32 cells.
    pub(super) generation: Nanos,
    /// The sparse stepper: one live cell for one generation.
    pub(super) sparse_cell: Nanos,
    /// Tiles: gathering, storing and waking, for 32x32 cells.
    pub(super) visit: Nanos,
    /// Tiles: a pass with nothing to do, and what each tile adds to it even when asleep.
    pub(super) pass: Nanos,
    pub(super) sleeping_tile: Nanos,
    /// Tiles: what a tile that is awake costs, however few of its bands are.
    pub(super) awake_tile: Nanos,
    /// Tiles: the least work in a pass for which another thread pays.
    pub(super) share_of_pass: Nanos,
    /// Tiles: the work in a pass for which other threads pay on any machine.
    pub(super) surely_shared_pass: Nanos,
    /// Tiles: the fewest passes between reviews of the ships, which one thread does alone.
    pub(super) least_review_interval: u64,
    /// HashLife: working out one node from its parts, and a base case besides its kernel.
    pub(super) node: Nanos,
    pub(super) base_case: Nanos,
    /// StreamLife: working out one node or pair.
    pub(super) layered_node: Nanos,
    /// HashLife: the work that a step does alone before it calls in other threads. A run does as much
    /// for each thread that it starts.
    pub(super) solo_step: Nanos,
    /// HashLife: the narrowest that its batches can usually be, for other threads to pay.
    pub(super) least_shared_batch: f64,
    /// HashLife: the least work that is worth handing to another thread.
    pub(super) least_task: Nanos,
    /// HashLife: making its tables.
    pub(super) new_store: Nanos,
    /// HashLife: how far it falls behind tiles, in their generations, even on what it soon learns.
    pub(super) learning_generations: f64,
    /// Moving 32x32 cells from one engine to another.
    pub(super) handover: Nanos,
}

impl Costs {
    /// `lanes` is the number of rows in one of the CPU's vectors. The figures for 8 were measured
    /// on Zen 3, and those for 16 on Zen 4.
    pub(super) fn new(family: Family, lanes: usize) -> Self {
        let [with_eight, with_sixteen] = match family {
            Family::Life => [7.0, 4.0],
            Family::Totalistic => [14.0, 6.0],
            Family::Letters => [33.0, 15.0],
            Family::Lookup => [60.0, 15.0],
        };
        Self {
            generation: if lanes >= 16 { with_sixteen } else { with_eight * 8.0 / lanes as f64 },
            sparse_cell: 150.0,
            visit: 16.0,
            pass: 200.0,
            sleeping_tile: 0.15,
            awake_tile: 25.0,
            share_of_pass: 2_500.0,
            surely_shared_pass: 40_000.0,
            least_review_interval: 64,
            node: 160.0,
            base_case: 150.0,
            layered_node: 340.0,
            solo_step: 300_000.0,
            least_shared_batch: 8.0,
            least_task: 8_000.0,
            new_store: 60_000.0,
            learning_generations: 750.0,
            handover: 900.0,
        }
    }

    /// For a rule with more states, at so much a cell. What would be 32x32 cells is then 8x8.
    pub(super) fn for_states(self, cell: Nanos) -> Self {
        Self {
            generation: 64.0 * cell,
            sparse_cell: 1000.0,
            pass: 50.0,
            awake_tile: 100.0,
            base_case: 260.0 + 52.0 * cell,
            // Circuits of states give narrow batches, on which a second thread costs a seventh.
            least_shared_batch: 24.0,
            // The cheaper that tiles are, the further it falls behind them.
            learning_generations: self.learning_generations / cell,
            ..self
        }
    }

    /// One visit to 32x32 cells, for this many generations.
    pub(super) fn window(&self, generations: u64) -> Nanos {
        self.visit + generations as f64 * self.generation
    }

    /// One review of which ships are off the field, from the tiles, cells and ships that it looks at.
    pub(super) fn review(&self, tiles: usize, cells: usize, ships: usize) -> Nanos {
        500.0 + 20.0 * tiles as f64 + 60.0 * cells as f64 + 1000.0 * ships as f64
    }

    /// A pass of one ship that has not been taken off the field.
    pub(super) fn ship_on_field(&self) -> Nanos {
        self.awake_tile + self.window(4)
    }

    /// A square that is active wakes parts of its neighbours too, and short windows are costly.
    const WINDOWS_PER_SQUARE: f64 = 2.4;

    /// About this many active squares outgrow the cache, which at worst doubles their cost.
    const UNCACHED_SQUARES: f64 = 10_000.0;

    /// What a generation takes on tiles with this many squares active.
    pub(super) fn tile_pace(&self, active: f64, threads: usize) -> Nanos {
        const GENERATIONS: u64 = 4;
        let misses = 1.0 + active / (active + Self::UNCACHED_SQUARES);
        let windows = Self::WINDOWS_PER_SQUARE * active.max(1.0);
        let pass = self.pass + misses * windows * self.window(GENERATIONS);
        pass / self.tile_speedup(pass, self.threads_for_pass(pass, threads)) / GENERATIONS as f64
    }

    /// How many of `threads` are worth using on a pass of the tile engine.
    pub(super) fn threads_for_pass(&self, work: Nanos, threads: usize) -> usize {
        ((work / self.share_of_pass) as usize).clamp(1, threads)
    }

    /// How many times faster a pass is on `threads` than on one. Longer passes share out better.
    pub(super) fn tile_speedup(&self, work: Nanos, threads: usize) -> f64 {
        1.0 + 0.85 * work / (work + 25_000.0) * (threads - 1) as f64
    }

    /// How many threads HashLife gains from, with batches of this width and after this much `work`.
    pub(super) fn threads_for_step(&self, batch: f64, nodes: usize, work: Nanos) -> usize {
        // A small table is quicker in one core's cache.
        const SMALL_TABLE: usize = 100_000;
        let times_wider = if nodes < SMALL_TABLE { 2.0 } else { 1.0 };
        let is_wide = batch >= times_wider * self.least_shared_batch;
        if is_wide { (1.0 + work / self.solo_step) as usize } else { 1 }
    }

    /// How many times faster HashLife is on `threads` than on one. Wider batches share out better.
    pub(super) fn hashlife_speedup(&self, threads: usize, batch: f64) -> f64 {
        1.0 + 0.7 * batch / (batch + 10.0) * (threads as f64).log2()
    }
}
