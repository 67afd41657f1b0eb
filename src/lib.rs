//! Conway's Game of Life on the infinite plane.

mod cells;
mod engine;
mod geometry;
mod pattern;
mod rule;
mod simulation;
mod topology;

pub mod analysis;
pub mod board;
pub mod bounded;
pub mod format;
pub mod render;
pub mod sparse;

pub use cells::{CellSet, LiveSet, OutOfRange};
pub use engine::Engine;
pub use geometry::{Bounds, Coordinate, Count, ParseCountError, Point, Symmetry};
pub use pattern::{Metadata, Pattern};
pub use rule::{ParseRuleError, Rule};
pub use simulation::{Monitor, Options, Simulation, SimulationError};
pub use topology::{ParseTopologyError, Topology};
