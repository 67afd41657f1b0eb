//! The engines, and the choice among them.
//!
//! Each engine is a [`Backend`](backend::Backend): it takes cells, steps within a budget of work,
//! and answers questions about the cells that it holds.
//!
//! | Module | Job |
//! |---|---|
//! | `sparse` | The sparse stepper, for tiny jobs and as the oracle |
//! | `tile` | Bit-packed tiles, for chaos and for grids |
//! | `hashlife` | A quadtree that remembers results, for what repeats; and StreamLife, on the same store |
//! | `states` | The stepper, tiles and kernel for rules with more states or a longer range |
//! | `small` | A field of fixed size, which runs soups until they are quiet. It is not a backend |
//! | `kernel` | The vector code that they all run |
//! | `policy` | Which engine runs next and for how long: decided from counts, with no engine in sight |
//! | `runner` | Carries out those decisions for a [`Simulation`](crate::Simulation) |
//! | `threads` | The team of threads that shares an engine's work |
//!
//! Work is counted, not timed, and turned into nanoseconds by the one table in `costs`.

mod backend;
mod context;
mod costs;
mod error;
mod hashlife;
mod interrupt;
mod kernel;
mod local;
pub(crate) mod machine;
mod policy;
mod prefetch;
mod runner;
mod ship;
pub(crate) mod small;
mod sparse;
mod states;
mod survey;
#[cfg(test)]
mod tests;
mod threads;
mod tile;

use std::fmt;

use crate::pattern::rule::Family;
use crate::pattern::universe::Universe;

pub(crate) use context::Resources;
pub use error::SimulationError;
pub(crate) use interrupt::Interrupt;
pub use machine::machine_memory;
pub(crate) use runner::Runner;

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
    /// HashLife: best where things repeat. On a bounded grid, or with a range of more than 1, tiles
    /// run in its place.
    HashLife,
    /// StreamLife: HashLife that keeps apart streams of gliders that pass each other, as those of
    /// self-constructing spaceships do. It needs two states, and the plane.
    Stream,
}

impl Engine {
    /// The engine that runs in this one's place in a universe, which is itself where it can.
    ///
    /// ```
    /// use life_sparse::Engine;
    ///
    /// assert_eq!(Engine::Stream.stand_in(&"WireWorld".parse()?), Engine::HashLife);
    /// assert_eq!(Engine::Stream.stand_in(&"Life:T99".parse()?), Engine::Tile);
    /// # Ok::<(), life_sparse::ParseUniverseError>(())
    /// ```
    pub fn stand_in(self, universe: &Universe) -> Engine {
        let is_ranged = matches!(universe.rule().0, Family::Ranged(_));
        match self {
            Self::HashLife | Self::Stream if is_ranged || !universe.topology().is_plane() => {
                Self::Tile
            }
            Self::Stream if universe.rule().binary().is_none() => Self::HashLife,
            // The sparse stepper is slow even on a few cells if they see far.
            Self::Auto if is_ranged => Self::Tile,
            _ => self,
        }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Auto => "auto",
            Self::Sparse => "sparse",
            Self::Tile => "tile",
            Self::HashLife => "hashlife",
            Self::Stream => "stream",
        })
    }
}
