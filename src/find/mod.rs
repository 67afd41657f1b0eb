//! Finding every copy of a small pattern in a large one, on the tree.
//!
//! The `needle` is turned and advanced into its different shapes. The `scan` looks for them once in
//! each different neighbourhood of the tree, and gives a tree of matches in which whatever repeats is
//! shared. So matches can be counted, listed in `order` and turned into `cells` without being
//! visited one by one. To find when a needle `first` appears, that is done at each generation.

mod cells;
mod first;
pub(crate) mod needle;
mod order;
mod scan;
mod torus;

use std::fmt;
use std::sync::Arc;

use serde::Serialize;

use crate::build::Placement;
use crate::cells::CellSet;
use crate::geometry::{Bounds, Coordinate, Count};
use crate::pattern::Pattern;
use crate::pattern::rule::Rule;
use crate::pattern::topology::Topology;
use crate::simulation::{Options, SimulationError};
use crate::text::json::{self, Exact};
pub use first::{Appearance, find_first};
pub(super) use needle::Needle;
use scan::MatchTree;

/// Why a pattern cannot be looked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FindError {
    /// It has no live cells.
    #[error("there is nothing to look for: the needle has no live cells")]
    Empty,
    /// It is more than 4096 cells across, or has more than 2^20 live cells in all its phases.
    #[error(
        "the needle is too large: the limit is 4096 cells across, and 2^20 live cells in all its phases"
    )]
    TooLarge,
    /// A match could lie across an edge of this grid, which turns what crosses it.
    #[error("there are cells near the edges of this {0}, across which nothing can be matched")]
    Twisted(Topology),
    /// The rule has more states or a longer range. History and Super do, if any cell is in state 6.
    #[error(
        "this pattern in {0} cannot be matched, since its live cells follow no two-state rule on the 3x3 neighbourhood"
    )]
    NotTwoState(Rule),
    /// The search was stopped.
    #[error(transparent)]
    Simulation(#[from] SimulationError),
}

/// Finds `needle` in every orientation that the haystack's rule allows and, if it has a period of up
/// to 4096 under that rule, in every phase.
///
/// A match has the needle's live cells live, and the dead cells that touch them dead. Matches on the
/// same cells count once. On a torus they can lie across an edge.
///
/// ```
/// use life_sparse::analysis::find;
/// use life_sparse::{Options, Simulation, bundled};
///
/// let [glider, gun] = ["glider", "gosper-glider-gun"].map(|name| bundled::find(name).unwrap());
/// let mut simulation = Simulation::new(&gun.pattern());
/// simulation.advance(3_000_000_000)?;
/// let matches = find(&glider.pattern(), &simulation.pattern(), &Options::default())?;
/// assert_eq!(matches.count(), 100_000_000);
/// assert_eq!(matches.iter().next().unwrap().to_string(), "23,9,+3");
/// assert_eq!(matches.cells().population(), 500_000_000);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn find(needle: &Pattern, haystack: &Pattern, options: &Options) -> Result<Matches, FindError> {
    Finder::new(needle, options).find_in(haystack)
}

/// Looks for one needle in several generations of one pattern.
pub(crate) struct Finder<'a> {
    pattern: &'a Pattern,
    options: &'a Options,
    /// For each parity, once it has been needed.
    needles: [Option<Arc<Needle>>; 2],
}

fn two_states(pattern: &Pattern) -> Result<Pattern, FindError> {
    Ok(pattern.binary().ok_or_else(|| FindError::NotTwoState(pattern.rule().clone()))?.0)
}

impl<'a> Finder<'a> {
    pub(crate) fn new(pattern: &'a Pattern, options: &'a Options) -> Self {
        Self { pattern, options, needles: [None, None] }
    }

    fn needle_for(&mut self, haystack: &Pattern) -> Result<Arc<Needle>, FindError> {
        let universe = haystack.universe();
        let known = &mut self.needles[universe.parity()];
        if let Some(needle) = known {
            return Ok(needle.clone());
        }
        let mut needle = Needle::new(&two_states(self.pattern)?, universe, self.options)?;
        let grid = haystack.topology();
        if grid.wraps() && grid.periods().is_some() {
            needle.shapes.retain(|shape| shape.cells.iter().all(|&cell| grid.contains(cell)));
        }
        Ok(known.insert(needle.into()).clone())
    }

    /// The matches that touch a rectangle, and perhaps some that are not true further out.
    pub(crate) fn find_near(
        &mut self,
        haystack: &Pattern,
        view: &Bounds,
    ) -> Result<Matches, FindError> {
        let haystack = two_states(haystack)?;
        if haystack.topology().wraps() {
            return self.find_in(&haystack);
        }
        let near = haystack.cells().clipped(&view.padded(2 * self.needle_for(&haystack)?.side + 4));
        self.find_in(&haystack.with_cells(near))
    }

    pub(crate) fn find_in(&mut self, haystack: &Pattern) -> Result<Matches, FindError> {
        let haystack = two_states(haystack)?;
        let needle = self.needle_for(&haystack)?;
        let cells = haystack.cells();
        let grid = *haystack.topology();
        let check = || self.options.check();
        let Some(bounds) = cells.bounds().filter(|_| grid.wraps()) else {
            return Ok(Matches::of(needle, cells, check)?);
        };
        let whole = grid.extend(bounds.clone());
        let Some(periods) = grid.periods() else {
            // A match across an edge has a live cell within half its size of that edge.
            if !whole.covers(&bounds.padded(needle.side.div_ceil(2))) {
                return Err(FindError::Twisted(grid));
            }
            return Ok(Matches::of(needle, cells, check)?);
        };
        let unrolled = torus::with_rim(cells, &periods, &whole.padded(needle.side + 1));
        let mut matches = Matches::of(needle, &unrolled, check)?;
        if let Some(bounds) = unrolled.bounds() {
            torus::keep_within(&mut matches.tree, &grid.extend(bounds));
        }
        Ok(Matches { grid, ..matches })
    }
}

/// Where a needle was found.
pub struct Matches {
    needle: Arc<Needle>,
    tree: MatchTree,
    /// The torus that they may lie across the edges of, or else the plane.
    grid: Topology,
}

impl Matches {
    /// `proceed` is asked before each piece of work.
    pub(super) fn of<E>(
        needle: Arc<Needle>,
        haystack: &CellSet,
        proceed: impl FnMut() -> Result<(), E>,
    ) -> Result<Self, E> {
        Ok(Self { tree: scan::scan(&needle, haystack, proceed)?, needle, grid: Topology::PLANE })
    }

    /// How many there are.
    pub fn count(&self) -> Count {
        self.tree.root.map(|root| self.tree.squares[root].count.clone()).unwrap_or_default()
    }

    /// For each, in reading order, the placement of the needle that makes it. Where several would,
    /// it is the first turn that does, and then the earliest phase.
    pub fn iter(&self) -> impl Iterator<Item = Placement> + '_ {
        order::in_reading_order(&self.tree).map(|([x, y], shape)| {
            let shape = &self.needle.shapes[shape];
            let turn = shape.turn;
            let generations = shape.phase.into();
            Placement { x: Coordinate(x), y: Coordinate(y), turn, generations }
        })
    }

    /// The bounding box of each, in reading order.
    pub(crate) fn boxes(&self) -> impl Iterator<Item = Bounds> + '_ {
        order::in_reading_order(&self.tree).map(|([x, y], shape)| {
            let cells = &self.needle.shapes[shape].cells;
            let (right, bottom) =
                cells.iter().fold((0, 0), |(x, y), cell| (cell.x.max(x), cell.y.max(y)));
            Bounds::spanning([x.clone(), y.clone()], [x + right, y + bottom])
        })
    }

    /// The live cells of them all.
    pub fn cells(&self) -> CellSet {
        self.grid.fold(&cells::of(&self.tree, &self.needle).into()).cells().clone()
    }

    /// The count and up to `most` matches, as one line of JSON.
    pub fn to_json(&self, most: usize) -> String {
        self.to_json_at(None, most)
    }

    /// If more than one generation was searched, it says in which they were found, if any.
    fn to_json_at(&self, generation: Option<Option<&Count>>, most: usize) -> String {
        #[derive(Serialize)]
        struct Summary {
            #[serde(skip_serializing_if = "Option::is_none")]
            generation: Option<Option<Exact>>,
            count: Exact,
            matches: Vec<Match>,
        }
        #[derive(Serialize)]
        struct Match {
            x: Exact,
            y: Exact,
            turn: &'static str,
            phase: Exact,
        }
        let listed = self.iter().take(most).map(|Placement { x, y, turn, generations }| Match {
            x: Exact::of(x),
            y: Exact::of(y),
            turn: turn.name(),
            phase: Exact::of(generations),
        });
        let generation = generation.map(|found| found.map(Exact::of));
        json::line(&Summary {
            generation,
            count: Exact::of(self.count()),
            matches: listed.collect(),
        })
    }
}

impl fmt::Debug for Matches {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Matches").field("count", &self.count()).finish_non_exhaustive()
    }
}
