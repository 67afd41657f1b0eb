//! Choosing the engine from how the work is going.
//!
//! What tiles cost is easy to foresee: so much for each tile that is awake. What HashLife costs
//! can be learned only by trying. So HashLife runs on credit. It starts with a stake, earns what
//! tiles would have spent on each generation that it completes, pays for its own work, and hands
//! back when it is broke. Stakes are a small part of the work done and of the work foreseen, so
//! failed trials cost little. All amounts are estimated nanoseconds.

use super::hashlife::HashLife;
use super::tile::{self, Tiles};
use super::{Context, Engine, Halt, Holder};
use crate::cells::CellSet;
use crate::geometry::Count;

/// A job of no more live cells than this, summed over its generations, stays with the stepper.
const TINY_JOB: u64 = 1024;
/// The cost, for each tile, of moving cells from one engine to the other.
const HANDOVER_PER_TILE: f64 = 500.0;
/// The least that is worth staking.
const LEAST_STAKE: f64 = 200_000.0;
/// The largest stake, as a share of the work that tiles have left, and of the work so far.
const STAKE_OF_FUTURE: f64 = 0.02;
const STAKE_OF_PAST: f64 = 0.5;
/// Work grows by this factor from one trial to the next.
const TRIAL_SPACING: f64 = 2.0;
/// HashLife is left alone until it has done this many times the work of a handover.
const GRACE: f64 = 8.0;
/// A run this long dwarfs any handover, so HashLife has the first try.
const LONG_RUN: u64 = 1 << 18;

#[derive(Default)]
pub(super) struct Selector {
    cells_stepped: u64,
    /// All work so far.
    spent: f64,
    next_trial: f64,
    /// What a generation cost on tiles when they last ran.
    tile_pace: f64,
    /// What HashLife may spend beyond what its current step will earn.
    credit: f64,
}

impl Selector {
    /// Advances a little, or changes engine and advances by nothing.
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
        let successor = match holder {
            Holder::Unloaded(cells) if is_tiny(cells.population()) => {
                Holder::load(Engine::Sparse, cells, odd, context)
                    .or_else(|_| self.begin(cells, limit, odd, context))?
            }
            Holder::Plain(plain) if is_tiny(plain.population().into()) => {
                self.cells_stepped += plain.population();
                return plain.step(context).map(|()| 1.into());
            }
            Holder::Unloaded(_) | Holder::Plain(_) => {
                self.begin(&holder.cells(), limit, odd, context)?
            }
            Holder::Tiles(tiles) => match self.try_hashlife(tiles, limit, odd, context)? {
                Some((hashlife, generations)) => {
                    *holder = Holder::HashLife(hashlife);
                    return Ok(generations);
                }
                None => match tiles.advance(limit, context) {
                    Ok(progress) => {
                        self.spent += progress.work as f64;
                        return Ok(progress.generations);
                    }
                    Err(Halt::OutOfMemory) if context.topology.is_plane() => {
                        // Tiles have had their chance, and must not be handed the cells again.
                        self.tile_pace = f64::INFINITY;
                        *holder = Holder::Unloaded(holder.cells());
                        Holder::load(Engine::HashLife, &holder.cells(), odd, context)?
                    }
                    Err(halt) => return Err(halt),
                },
            },
            Holder::HashLife(hashlife) => match self.step_on_credit(hashlife, limit, context) {
                Ok(Some(generations)) => return Ok(generations),
                Ok(None) => match self.try_tiles(hashlife, limit, odd, context)? {
                    Some(tiles) => tiles,
                    None => return Ok(Count::default()),
                },
                Err(Halt::OutOfMemory) if self.tile_pace.is_finite() => {
                    self.next_trial = f64::INFINITY;
                    *holder = Holder::Unloaded(holder.cells());
                    Holder::load(Engine::Tile, &holder.cells(), odd, context)
                        .or(Err(Halt::OutOfMemory))?
                }
                Err(halt) => return Err(halt),
            },
        };
        *holder = successor;
        Ok(Count::default())
    }

    /// The first engine for a job that is not tiny.
    fn begin(
        &mut self,
        cells: &CellSet,
        limit: &Count,
        odd: bool,
        context: &Context,
    ) -> Result<Holder, Halt> {
        let is_repetitive = tile::estimate(cells) > 4.0 * cells.tree().len() as f64;
        let [first, second] = match is_repetitive || *limit >= LONG_RUN.into() {
            true => [Engine::HashLife, Engine::Tile],
            false => [Engine::Tile, Engine::HashLife],
        };
        self.credit = LEAST_STAKE;
        Holder::load(first, cells, odd, context)
            .or_else(|_| Holder::load(second, cells, odd, context))
    }

    /// One HashLife step, unless it costs more than it earns and has credit for.
    fn step_on_credit(
        &mut self,
        hashlife: &mut HashLife,
        limit: &Count,
        context: &Context,
    ) -> Result<Option<Count>, Halt> {
        let before = hashlife.work();
        let budget = self.credit + self.tile_pace * hashlife.next_step(limit).to_f64();
        let generations = hashlife.step(limit, before.saturating_add(budget as u64), context)?;
        let cost = (hashlife.work() - before) as f64;
        let earned = generations.as_ref().map_or(0.0, |done| self.tile_pace * done.to_f64());
        self.spent += cost;
        // Old savings are capped, or they would excuse any amount of later waste.
        self.credit = (self.credit + earned - cost).min(self.spent + LEAST_STAKE);
        Ok(generations)
    }

    fn stake(&self, limit: &Count) -> f64 {
        (STAKE_OF_FUTURE * self.tile_pace * limit.to_f64()).min(STAKE_OF_PAST * self.spent)
    }

    /// If a trial is due, runs HashLife on a copy. Returns it, and how far it got, if it is winning.
    fn try_hashlife(
        &mut self,
        tiles: &Tiles,
        limit: &Count,
        odd: bool,
        context: &Context,
    ) -> Result<Option<(Box<HashLife>, Count)>, Halt> {
        if !context.topology.is_plane() || self.spent < self.next_trial {
            return Ok(None);
        }
        self.tile_pace = tiles.pace(context);
        let stake = self.stake(limit);
        if stake < LEAST_STAKE.max(2.0 * HANDOVER_PER_TILE * tiles.len() as f64) {
            return Ok(None);
        }
        self.next_trial = TRIAL_SPACING * (self.spent + stake);
        self.credit = stake;
        // Both engines are in memory during a trial.
        let Ok(mut hashlife) =
            HashLife::load(&tiles.cells(), odd, context.memory.saturating_sub(tiles.bytes()))
        else {
            return Ok(None);
        };
        let mut done = Count::default();
        loop {
            let before = hashlife.work();
            let generations =
                match self.step_on_credit(&mut hashlife, &limit.saturating_sub(&done), context) {
                    Ok(Some(generations)) => generations,
                    Err(Halt::Cancelled) => return Err(Halt::Cancelled),
                    _ => return Ok(None),
                };
            done = &done + &generations;
            if done == *limit
                || ((hashlife.work() - before) as f64) < self.tile_pace * generations.to_f64()
            {
                hashlife.set_memory(context.memory);
                return Ok(Some((hashlife.into(), done)));
            }
        }
    }

    /// HashLife is broke. Measures tiles afresh, and returns them if they still do better.
    fn try_tiles(
        &mut self,
        hashlife: &HashLife,
        limit: &Count,
        odd: bool,
        context: &Context,
    ) -> Result<Option<Holder>, Halt> {
        const SETTLING_IN: u64 = 16;
        let cells = hashlife.cells();
        let step = hashlife.next_step(limit).to_f64();
        let debt = -self.credit;
        let grace = GRACE * HANDOVER_PER_TILE * tile::estimate(&cells) - hashlife.work() as f64;
        let probe = (grace <= 0.0).then(|| Tiles::load(&cells, odd, context).ok()).flatten();
        let Some(mut probe) = probe else {
            self.credit = grace.max(self.spent) - self.tile_pace * step;
            return Ok(None);
        };
        // Every tile starts awake, so the first passes say little about the pace.
        let ran = probe.advance(&SETTLING_IN.into(), context).is_ok();
        self.tile_pace = probe.pace(context);
        drop(probe);
        if !ran || self.tile_pace * step + self.stake(limit) > 2.0 * debt {
            self.credit = self.stake(limit).max(LEAST_STAKE);
            return Ok(None);
        }
        self.next_trial = TRIAL_SPACING * self.spent;
        Holder::load(Engine::Tile, &cells, odd, context).map(Some)
    }
}
