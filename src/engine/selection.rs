//! Choosing the engine from how the work is going.
//!
//! What tiles cost is easy to foresee: so much for each tile that is awake. HashLife starts out
//! several times slower, and only trying shows whether it will learn the pattern and leap ahead.
//! So it is given a stake, a share of the work that tiles have left. Each generation that it
//! completes earns what tiles would have spent, and it hands back once its losses pass the stake.
//! All amounts are nanoseconds, estimated from counts and not from a clock.

use super::hashlife::HashLife;
use super::tile::{self, Tiles};
use super::{Context, Engine, Halt, Holder};
use crate::cells::CellSet;
use crate::geometry::Count;

/// A job of no more live cells than this, summed over its generations, stays with the stepper.
const TINY_JOB: u64 = 1024;
/// The cost, for each tile, of moving cells from one engine to the other.
const HANDOVER_PER_TILE: f64 = 800.0;
/// Distinct tree nodes for each tile: random cells have more than the first, and fields of copies
/// have fewer than the second.
const NOISY: f64 = 8.0;
const REPETITIVE: f64 = 0.25;
/// Fewer tiles than this are too few to judge by, and cheap to be wrong about.
const SMALL_FIELD: f64 = 100.0;
/// HashLife seldom learns a pattern in time to win a shorter run.
const LONG_RUN: u64 = 1 << 12;
/// The stake, as a share of the work that tiles have left; and the least that it can be.
const STAKE_OF_FUTURE: f64 = 1.0;
const LEAST_STAKE: f64 = 300_000.0;
/// Where there has been chaos, the stake is also kept to this share of the work so far.
const STAKE_OF_PAST: f64 = 0.2;
/// The work so far grows by this factor between trials, and the generations between reviews.
const TRIAL_SPACING: f64 = 2.5;
const REVIEW_SPACING: f64 = 1.5;
/// Tiles whose pace falls below this share from one review to the next are still settling.
const COOLING: f64 = 0.92;

#[derive(Default)]
pub(super) struct Selector {
    cells_stepped: u64,
    /// All work so far, and the generations run on tiles.
    spent: f64,
    elapsed: f64,
    next_review: f64,
    next_trial: f64,
    /// What a generation costs on tiles, as last measured; infinite if they cannot hold the cells.
    tile_pace: f64,
    /// How far behind tiles HashLife has fallen since it took over.
    losses: f64,
    has_seen_chaos: bool,
}

/// What a move calls for.
enum Next {
    Advanced(Count),
    Install(Holder, Count),
    /// Let go of the present engine, and then load this one.
    Reload(Engine),
}

impl Selector {
    /// Advances a little, or changes engine, or both.
    pub(super) fn advance(
        &mut self,
        holder: &mut Holder,
        limit: &Count,
        odd: bool,
        context: &Context,
    ) -> Result<Count, Halt> {
        let is_tiny = |population: Count| {
            population.0.max(1u8.into()) * &limit.0 + self.cells_stepped <= TINY_JOB.into()
        };
        let next = match holder {
            Holder::Unloaded(cells) if is_tiny(cells.population()) => {
                let plain = Holder::load(Engine::Sparse, cells, odd, context);
                Next::Install(
                    plain.or_else(|_| self.begin(cells, limit, odd, context))?,
                    Count::default(),
                )
            }
            Holder::Plain(plain) if is_tiny(plain.population().into()) => {
                self.cells_stepped += plain.population().max(1);
                plain
                    .step(context)
                    .map_or(Next::Reload(Engine::Tile), |()| Next::Advanced(1.into()))
            }
            Holder::Unloaded(_) | Holder::Plain(_) => {
                Next::Install(self.begin(&holder.cells(), limit, odd, context)?, Count::default())
            }
            Holder::Tiles(tiles) => self.on_tiles(tiles, limit, odd, context)?,
            Holder::HashLife(hashlife) => self.on_hashlife(hashlife, limit, odd, context)?,
        };
        match next {
            Next::Advanced(generations) => Ok(generations),
            Next::Install(successor, generations) => {
                *holder = successor;
                Ok(generations)
            }
            Next::Reload(engine) => {
                *holder = Holder::Unloaded(holder.cells());
                // Cells too far apart for tiles get here only because HashLife ran out of memory.
                let explain =
                    |halt| if halt == Halt::OutOfRange { Halt::OutOfMemory } else { halt };
                *holder = Holder::load(engine, &holder.cells(), odd, context).map_err(explain)?;
                Ok(Count::default())
            }
        }
    }

    /// The first engine for a job that is not tiny.
    fn begin(
        &mut self,
        cells: &CellSet,
        limit: &Count,
        odd: bool,
        context: &Context,
    ) -> Result<Holder, Halt> {
        let tiles = tile::estimate(cells);
        let nodes = cells.tree().len() as f64;
        self.has_seen_chaos |= nodes > NOISY * tiles.max(SMALL_FIELD);
        let is_promising = !self.has_seen_chaos && *limit >= LONG_RUN.into();
        let [first, second] = match is_promising || nodes < REPETITIVE * tiles {
            true => [Engine::HashLife, Engine::Tile],
            false => [Engine::Tile, Engine::HashLife],
        };
        let holder = Holder::load(first, cells, odd, context)
            .or_else(|_| Holder::load(second, cells, odd, context))?;
        // Tiles measure their own pace, and have no earlier one to have risen from.
        self.tile_pace = if matches!(holder, Holder::Tiles(_)) {
            f64::MAX
        } else {
            tile::guess_pace(tiles, context)
        };
        Ok(holder)
    }

    fn stake(&self, limit: &Count) -> f64 {
        let cap = if self.has_seen_chaos { STAKE_OF_PAST * self.spent } else { f64::INFINITY };
        (STAKE_OF_FUTURE * self.tile_pace * limit.to_f64()).min(cap)
    }

    fn on_tiles(
        &mut self,
        tiles: &mut Tiles,
        limit: &Count,
        odd: bool,
        context: &Context,
    ) -> Result<Next, Halt> {
        if self.is_trial_due(tiles, limit, context)
            && let Some(won) = self.try_hashlife(tiles, limit, odd, context)?
        {
            return Ok(won);
        }
        match tiles.advance(limit, context) {
            Ok(progress) => {
                self.spent += progress.work as f64;
                self.elapsed += progress.generations.to_f64();
                Ok(Next::Advanced(progress.generations))
            }
            Err(Halt::OutOfMemory)
                if context.topology.is_plane() && self.next_trial.is_finite() =>
            {
                self.tile_pace = f64::INFINITY;
                Ok(Next::Reload(Engine::HashLife))
            }
            Err(halt) => Err(halt),
        }
    }

    fn is_trial_due(&mut self, tiles: &Tiles, limit: &Count, context: &Context) -> bool {
        if !context.topology.is_plane() || self.elapsed <= self.next_review {
            return false;
        }
        self.next_review = REVIEW_SPACING * self.elapsed;
        let earlier_pace = std::mem::replace(&mut self.tile_pace, tiles.pace(context));
        self.tile_pace >= COOLING * earlier_pace
            && self.spent >= self.next_trial
            && (*limit >= LONG_RUN.into() || self.tile_pace * COOLING >= earlier_pace)
            && self.stake(limit) >= LEAST_STAKE.max(2.0 * HANDOVER_PER_TILE * tiles.len() as f64)
    }

    /// Runs HashLife on a copy of the cells until it outpaces tiles or has lost its stake.
    fn try_hashlife(
        &mut self,
        tiles: &Tiles,
        limit: &Count,
        odd: bool,
        context: &Context,
    ) -> Result<Option<Next>, Halt> {
        (self.next_trial, self.losses) = (TRIAL_SPACING * self.spent, 0.0);
        let memory = context.memory.saturating_sub(tiles.bytes());
        let Ok(mut hashlife) = HashLife::load(&tiles.cells(), odd, memory) else { return Ok(None) };
        let mut done = Count::default();
        loop {
            let losses = self.losses;
            match self.step_at_stake(&mut hashlife, &limit.saturating_sub(&done), context) {
                Ok(Some(generations)) => done = &done + &generations,
                Err(Halt::Cancelled) => return Err(Halt::Cancelled),
                _ => break,
            }
            if done == *limit || self.losses < losses {
                hashlife.set_memory(context.memory);
                return Ok(Some(Next::Install(Holder::HashLife(hashlife.into()), done)));
            }
        }
        self.has_seen_chaos = true;
        Ok(None)
    }

    fn on_hashlife(
        &mut self,
        hashlife: &mut HashLife,
        limit: &Count,
        odd: bool,
        context: &Context,
    ) -> Result<Next, Halt> {
        match self.step_at_stake(hashlife, limit, context) {
            Ok(Some(generations)) => Ok(Next::Advanced(generations)),
            Ok(None) if self.deserves_more(hashlife, limit, odd, context) => {
                Ok(Next::Advanced(Count::default()))
            }
            Ok(None) => {
                (self.has_seen_chaos, self.next_trial) = (true, TRIAL_SPACING * self.spent);
                Ok(Next::Reload(Engine::Tile))
            }
            Err(Halt::OutOfMemory) if self.tile_pace.is_finite() && self.next_trial.is_finite() => {
                self.next_trial = f64::INFINITY;
                Ok(Next::Reload(Engine::Tile))
            }
            Err(halt) => Err(halt),
        }
    }

    /// What HashLife's next step may cost: what it will earn, and what is left of the stake.
    fn budget(&self, hashlife: &HashLife, limit: &Count) -> f64 {
        let stake = self.stake(limit).max(LEAST_STAKE);
        self.tile_pace * hashlife.next_step(limit).to_f64() + (stake - self.losses).max(0.0)
    }

    /// One HashLife step, unless it goes over budget.
    fn step_at_stake(
        &mut self,
        hashlife: &mut HashLife,
        limit: &Count,
        context: &Context,
    ) -> Result<Option<Count>, Halt> {
        let (before, budget) = (hashlife.work(), self.budget(hashlife, limit));
        let generations = hashlife.step(limit, budget as u64, context)?;
        let cost = (hashlife.work() - before) as f64;
        self.spent += cost;
        if let Some(done) = &generations {
            // Old winnings are capped, or they would excuse any amount of later waste.
            let loss = hashlife.last_step_work() as f64 - self.tile_pace * done.to_f64();
            self.losses = (self.losses + loss).max(-self.spent);
        }
        Ok(generations)
    }

    /// HashLife is over budget, but the pattern may have grown since tiles were last measured.
    fn deserves_more(
        &mut self,
        hashlife: &HashLife,
        limit: &Count,
        odd: bool,
        context: &Context,
    ) -> bool {
        // Every tile starts awake, so the first passes say little about the pace.
        const SETTLING_IN: u64 = 12;
        let (cells, budget) = (hashlife.cells(), self.budget(hashlife, limit));
        let handover = HANDOVER_PER_TILE * tile::estimate(&cells);
        if handover > hashlife.work() as f64 {
            self.losses = self.stake(limit) - 2.0 * handover.max(budget);
            return true;
        }
        let probe = Tiles::load(&cells, odd, context)
            .and_then(|mut tiles| tiles.advance(&SETTLING_IN.into(), context).map(|_| tiles));
        self.tile_pace = match probe {
            Ok(tiles) => tiles.pace(context),
            Err(Halt::Cancelled) => return true,
            Err(_) => f64::INFINITY,
        };
        self.budget(hashlife, limit) > 1.5 * budget
    }
}
