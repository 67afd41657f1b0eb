//! The engines, and the choice among them.

mod hashlife;
mod kernel;
pub(crate) mod machine;
mod plain;
mod selection;
#[cfg(test)]
mod tests;
mod tile;

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::cells::CellSet;
use crate::geometry::{Bounds, Count};
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::topology::Topology;
use hashlife::HashLife;
use kernel::Kernel;
use plain::Plain;
use selection::Selector;
use tile::Tiles;

/// A way of advancing time. They all give the same cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Whichever is doing best, reconsidered as the run goes on.
    #[default]
    Auto,
    /// The [`sparse`](crate::sparse) stepper: plain and slow.
    Sparse,
    /// Bit-packed tiles: best where things are chaotic.
    Tile,
    /// HashLife: best where things repeat. On a bounded grid, tiles run in its place.
    HashLife,
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Auto => "auto",
            Self::Sparse => "sparse",
            Self::Tile => "tile",
            Self::HashLife => "hashlife",
        })
    }
}

/// Why an engine stopped short. It still holds a whole generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    Cancelled,
    OutOfMemory,
    OutOfRange,
}

/// What stays the same for a whole simulation, whichever engine is running.
pub(crate) struct Context {
    rule: Rule,
    topology: Topology,
    kernel: Kernel,
    memory: u64,
    threads: Option<usize>,
    pool: OnceLock<Option<ThreadPool>>,
    cancelled: Arc<AtomicBool>,
}

impl Context {
    pub(crate) fn new(
        pattern: &Pattern,
        threads: Option<usize>,
        memory: u64,
        cancelled: Arc<AtomicBool>,
    ) -> Self {
        let (rule, topology) = (*pattern.rule(), *pattern.topology());
        let kernel = Kernel::new(&rule, fearless_simd::Level::new());
        Self { rule, topology, kernel, memory, threads, pool: OnceLock::new(), cancelled }
    }

    fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    fn threads(&self) -> usize {
        self.threads.unwrap_or_else(machine::default_threads)
    }

    /// Started when first wanted. `None` if there is one thread, or no more can be had.
    fn pool(&self) -> Option<&ThreadPool> {
        const MOST_THREADS: usize = 256;
        let start = || match self.threads() {
            ..=1 => None,
            threads => ThreadPoolBuilder::new().num_threads(threads.min(MOST_THREADS)).build().ok(),
        };
        self.pool.get_or_init(start).as_ref()
    }
}

struct Progress {
    generations: Count,
    /// Nanoseconds, estimated from counts and not from a clock.
    work: u64,
}

/// The cells, in the form of whichever engine has them.
enum Holder {
    Unloaded(CellSet),
    Plain(Plain),
    Tiles(Box<Tiles>),
    HashLife(Box<HashLife>),
}

impl Holder {
    fn load(engine: Engine, cells: &CellSet, odd: bool, context: &Context) -> Result<Self, Halt> {
        Ok(match engine {
            Engine::Sparse => Self::Plain(Plain::load(cells, odd, context)?),
            Engine::HashLife if context.topology.is_plane() => {
                Self::HashLife(HashLife::load(cells, odd, context.memory)?.into())
            }
            _ => Self::Tiles(Tiles::load(cells, odd, context)?.into()),
        })
    }

    fn engine(&self) -> Option<Engine> {
        match self {
            Self::Unloaded(_) => None,
            Self::Plain(_) => Some(Engine::Sparse),
            Self::Tiles(_) => Some(Engine::Tile),
            Self::HashLife(_) => Some(Engine::HashLife),
        }
    }

    fn cells(&self) -> CellSet {
        match self {
            Self::Unloaded(cells) => cells.clone(),
            Self::Plain(plain) => plain.cells(),
            Self::Tiles(tiles) => tiles.cells(),
            Self::HashLife(hashlife) => hashlife.cells(),
        }
    }
}

/// Runs the engine that was asked for, or the ones that a [`Selector`] picks.
pub(crate) struct Runner {
    context: Context,
    wanted: Engine,
    holder: Holder,
    selector: Selector,
    odd: bool,
    used: Vec<Engine>,
    /// The cells, once they have been fetched from the holder at this generation.
    exported: OnceLock<CellSet>,
}

impl Runner {
    pub(crate) fn new(pattern: &Pattern, wanted: Engine, context: Context) -> Self {
        Self {
            context,
            wanted,
            holder: Holder::Unloaded(pattern.cells().clone()),
            selector: Selector::default(),
            odd: pattern.generation().is_odd(),
            used: Vec::new(),
            exported: OnceLock::new(),
        }
    }

    /// Advances by as many generations as is convenient, from none to `limit`, and says how many.
    pub(crate) fn advance(&mut self, limit: &Count) -> Result<Count, Halt> {
        let Self { context, holder, selector, odd, .. } = self;
        if context.is_cancelled() {
            return Err(Halt::Cancelled);
        }
        let generations = match (self.wanted, &mut *holder) {
            (Engine::Auto, _) => selector.advance(holder, limit, *odd, context)?,
            (engine, Holder::Unloaded(cells)) => {
                *holder = Holder::load(engine, cells, *odd, context)?;
                Count::default()
            }
            (_, Holder::Plain(plain)) if plain.population() == 0 => limit.clone(),
            (_, Holder::Plain(plain)) => plain.step(context).map(|()| 1.into())?,
            (_, Holder::Tiles(tiles)) => tiles.advance(limit, context)?.generations,
            (_, Holder::HashLife(hashlife)) => {
                hashlife.step(limit, u64::MAX, context)?.unwrap_or_default()
            }
        };
        if !generations.is_zero() {
            self.odd ^= generations.is_odd();
            self.exported.take();
            self.used.extend(holder.engine().filter(|engine| !self.used.contains(engine)));
        }
        Ok(generations)
    }

    pub(crate) fn engines_used(&self) -> &[Engine] {
        &self.used
    }

    pub(crate) fn cells(&self) -> &CellSet {
        self.exported.get_or_init(|| self.holder.cells())
    }

    pub(crate) fn population(&self) -> Count {
        match &self.holder {
            Holder::Plain(plain) => plain.population().into(),
            Holder::Tiles(tiles) => tiles.population(),
            _ => self.cells().population(),
        }
    }

    pub(crate) fn bounds(&self) -> Option<Bounds> {
        match &self.holder {
            Holder::Tiles(tiles) => tiles.bounds(),
            _ => self.cells().bounds(),
        }
    }
}
