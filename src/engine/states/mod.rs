//! The engines for rules with more states or a longer range.
//!
//! They take and give cells as [blocks](crate::cells::blocks), and hold them as bytes. The `kernel`
//! steps a `window` of bytes under any such rule. `tiles` run it wherever something has just changed,
//! and HashLife runs it on its smallest squares.

mod field;
mod kernel;
mod live_bits;
mod sparse;
mod sums;
mod tiles;
mod window;

pub(super) use kernel::StateKernel;
pub(super) use sparse::SparseStates;
pub(super) use tiles::StateTiles;
pub(super) use window::Window;

use super::SimulationError;
use super::local::localise;
use crate::cells::blocks::BLOCK_LEVEL;
use crate::cells::{CellSet, States};
use crate::geometry::BigPoint;
use crate::pattern::universe::Universe;

/// Where an engine's own cell (0, 0) lies.
#[derive(Default)]
struct Origin {
    /// Among the blocks.
    bits: BigPoint,
    /// Whether its coordinates on the plane have an odd sum.
    is_odd: bool,
}

/// The origin for some blocks, and their states counted from there.
fn localise_states(
    blocks: &CellSet,
    universe: &Universe,
) -> Result<(Origin, States), SimulationError> {
    let (bits, local) = localise(blocks, universe)?;
    let is_odd = (&bits[0] + &bits[1]).bit(BLOCK_LEVEL.into());
    Ok((Origin { bits, is_odd }, States::from_blocks(local)))
}
