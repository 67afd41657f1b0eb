//! Conway's Game of Life on the infinite plane: exact file readers, engines that choose
//! themselves, and snapshots that can be diffed.
//!
//! x grows rightwards and y downwards. Generations, populations and bounds are exact at any size.
//! The library never prints or exits. To leave out the command line and its dependencies, turn off
//! the default features.
//!
//! # Run a pattern
//!
//! ```
//! use life_sparse::{Bounds, Simulation, format};
//!
//! let glider = format::read("x = 3, y = 3\nbo$2bo$3o!")?.pattern;
//! let mut simulation = Simulation::new(&glider);
//! simulation.advance(100)?;
//! assert_eq!(simulation.bounds(), Some(Bounds::new(25, 25, 3, 3)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Step an m x n board, as in LeetCode 289
//!
//! ```
//! use life_sparse::board::{self, Method};
//!
//! let mut board = vec![vec![0, 1, 0], vec![0, 0, 1], vec![1, 1, 1], vec![0, 0, 0]];
//! board::step(&mut board, Method::TwoBit)?;
//! assert_eq!(board, [[0, 0, 0], [1, 0, 1], [0, 1, 1], [0, 1, 0]]);
//! # Ok::<(), board::BoardError>(())
//! ```
//!
//! # Take snapshots, and diff them
//!
//! [`format::snapshot`] gives text for `insta::assert_snapshot!` or for a file under review.
//!
//! ```
//! use life_sparse::analysis::Diff;
//! use life_sparse::format;
//!
//! let (old, new) = (format::read("2o$o!")?.pattern, format::read("2o$2o!")?.pattern);
//! assert_eq!(format::snapshot(&new)?, "#Life 1.05\n#N\n#P 0 0\n**\n**\n");
//! assert_eq!(Diff::new(old.cells(), new.cells()).born().population(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Do what the program does
//!
//! ```
//! use life_sparse::analysis::{Comparison, Side, identify};
//! use life_sparse::{bundled, render};
//!
//! let [lwss, mwss] = ["lwss", "mwss"].map(|name| bundled::find(name).unwrap().pattern());
//! let comparison = Comparison::new(Side::new("lwss", &lwss), Side::new("mwss", &mwss));
//! assert!(comparison.report().to_string().starts_with("different"));
//! assert!(identify(&lwss, 1000).to_string().starts_with("spaceship"));
//! let gif: Vec<u8> = render::Animator::default().gif(&lwss)?;
//! assert!(gif.starts_with(b"GIF89a"));
//! # Ok::<(), render::RenderError>(())
//! ```
//!
//! # The plain pipeline
//!
//! A parser, a hash set of live cells, the [`sparse`] stepper and the [`bounded`] adapter are all
//! that Life needs. They are the oracle that everything faster is tested against.
//!
//! ```
//! use life_sparse::{Topology, bounded, format, sparse};
//!
//! let glider = format::parse_rle("bo$2bo$3o!")?;
//! assert_eq!(sparse::step(&glider.cells, &glider.rule).len(), 5);
//! assert_eq!(bounded::step(&glider.cells, &glider.rule, &Topology::walled(3, 3)).len(), 4);
//! # Ok::<(), format::ReadError>(())
//! ```

mod cells;
mod collide;
mod diff;
mod engine;
mod find;
mod geometry;
mod identify;
mod leetcode;
mod pattern;
mod predecessor;
mod simulation;
mod soup;
mod source;

pub mod bounded;
pub mod build;
pub mod format;
pub mod render;
pub mod review;
pub mod sparse;
pub mod text;
pub mod view;

/// Questions about patterns: how two differ or collide, where one is in another, what becomes of
/// one, and what it can have come from.
pub mod analysis {
    pub use crate::collide::{
        CollideError, CollideOptions, Collision, Collisions, Outcome, PieceNames, Role, collide,
    };
    pub use crate::diff::{Alignment, Comparison, Diff, Relation, Report, Side};
    pub use crate::find::{Appearance, FindError, Matches, find, find_first};
    pub use crate::identify::{
        ApgcodeError, Census, CensusEntry, DEFAULT_MAX_GENERATIONS, Emitter, Facts, Growth,
        IdentifyOptions, Identity, Order, Periodic, Place, Settling, Undecided, apgcode,
        apgcode_with, identify, identify_with, object_at,
    };
    pub use crate::predecessor::{Predecessor, PredecessorError, PredecessorOptions, predecessor};
    pub use crate::soup::{SoupError, soup};
}

pub use cells::{
    BitmapTooLarge, CellSet, CellSetBuilder, Fingerprint, LiveSet, OutOfRange, States,
};
pub use engine::{Engine, machine_memory};
pub use geometry::{
    Bounds, Coordinate, Count, ParseCountError, ParseSymmetryError, Point, Symmetry,
};
pub use leetcode::{board, judge};
pub use pattern::rule::{ParseRuleError, Rule, RuleFileError, RuleFiles};
pub use pattern::topology::{ParseTopologyError, Topology};
pub use pattern::universe::{ParseUniverseError, Universe};
pub use pattern::{Metadata, Pattern};
pub use simulation::{Monitor, Options, Samples, Simulation, SimulationError};
pub use soup::search;
pub use source::{bundled, file, input, names};
