//! Running a pattern backwards, with a SAT solver.
//!
//! Each cell of an earlier generation is an unknown. The rule is turned into `cubes`, and those into
//! a `formula` that ties each generation to the next. The first solution has many needless cells,
//! so it is made `thin`.

mod cubes;
mod formula;
mod thin;

use std::fmt;

use serde::Serialize;

use crate::cells::CellSet;
use crate::geometry::{Count, Point};
use crate::pattern::rule::{PLACES, Rule};
use crate::pattern::topology::Topology;
use crate::pattern::{Metadata, Pattern};
use crate::simulation::{Options, SimulationError};
use crate::text::{counted, json};
use cubes::{Cube, prime_cubes};
use formula::{Formula, Layer, Region};
use thin::thin;

const DEFAULT_MARGIN: u32 = 4;
/// The most unknown cells, over all the generations.
const MAX_UNKNOWNS: u64 = 1 << 15;
const COORDINATE_BITS: u32 = 60;

/// What [`predecessor`] looks for.
#[derive(Clone, Debug)]
pub struct PredecessorOptions {
    generations: u64,
    margin: u32,
    simulation: Options,
}

impl Default for PredecessorOptions {
    fn default() -> Self {
        Self { generations: 1, margin: DEFAULT_MARGIN, simulation: Options::default() }
    }
}

impl PredecessorOptions {
    /// How many generations to go back; 1 unless set.
    #[must_use]
    pub fn generations(self, generations: u64) -> Self {
        Self { generations, ..self }
    }

    /// How far outside the bounding box to look, where there is no edge; 4 cells unless set.
    #[must_use]
    pub fn margin(self, margin: u32) -> Self {
        Self { margin, ..self }
    }

    /// What can stop the search.
    #[must_use]
    pub fn simulation(self, simulation: Options) -> Self {
        Self { simulation, ..self }
    }
}

/// Why a pattern cannot be run backwards.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PredecessorError {
    /// The rule has more states or a longer range.
    #[error(
        "{0} cannot be run backwards, since it is not a two-state rule on the 3x3 neighbourhood"
    )]
    NotTwoState(Rule),
    /// There would be too many unknown cells.
    #[error(
        "there is too much to search: the limit is 32,768 unknown cells, over all the generations"
    )]
    TooLarge,
    /// What the solver gave does not become the pattern.
    #[error(
        "the solver's answer was wrong when it was run forwards, which is a bug in life-sparse"
    )]
    Unconfirmed,
    /// The search was stopped.
    #[error(transparent)]
    Simulation(#[from] SimulationError),
}

/// What a search for a predecessor came to. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Predecessor {
    /// A pattern that becomes the one that was given, if one was found.
    pub pattern: Option<Pattern>,
    /// Whether it is proved that nothing at all becomes it in one generation.
    pub is_orphan: bool,
    /// How many generations back it looked.
    pub generations: u64,
    /// How far outside the bounding box it looked. `None` on a finite grid, all of which is searched.
    pub margin: Option<u32>,
}

impl Predecessor {
    /// One line of JSON. `text` is the pattern that was found, in any format.
    pub fn to_json(&self, text: Option<&str>) -> String {
        #[derive(Serialize)]
        struct Summary<'a> {
            found: bool,
            orphan: bool,
            generations: u64,
            margin: Option<u32>,
            population: Option<u64>,
            pattern: Option<&'a str>,
        }
        json::line(&Summary {
            found: self.pattern.is_some(),
            orphan: self.is_orphan,
            generations: self.generations,
            margin: self.margin,
            population: self.pattern.as_ref().and_then(|found| found.cells().population().to_u64()),
            pattern: text,
        })
    }
}

impl fmt::Display for Predecessor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let time = counted(self.generations, "generation");
        match (&self.pattern, self.margin) {
            (Some(found), _) => {
                let cells = counted(found.cells().population(), "cell");
                write!(f, "a pattern of {cells} becomes it after {time}")
            }
            _ if self.is_orphan => f.write_str("an orphan: it has no parent at all"),
            (None, None) => write!(f, "nothing on its grid becomes it after {time}"),
            (None, Some(margin)) => {
                let margin = counted(u64::from(margin), "cell");
                write!(f, "nothing within {margin} of its bounding box becomes it after {time}")
            }
        }
    }
}

/// Finds a pattern that becomes this one, with few cells but not always the fewest.
///
/// ```
/// use life_sparse::analysis::{PredecessorOptions, predecessor};
///
/// let block = "2o$2o!".parse()?;
/// let parent = predecessor(&block, &PredecessorOptions::default())?.pattern.unwrap();
/// assert_eq!(parent.cells().population(), 3);
/// assert_eq!(parent.advanced(1, &Default::default())?.cells(), block.cells());
///
/// assert!(predecessor(&"[[1,0,1]]".parse()?, &PredecessorOptions::default())?.is_orphan);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn predecessor(
    pattern: &Pattern,
    options: &PredecessorOptions,
) -> Result<Predecessor, PredecessorError> {
    let search = Search::new(pattern, options)?;
    let generations = options.generations;
    let grid = pattern.topology();
    let margin = grid.rectangle().is_none().then_some(options.margin);
    let answer = |pattern, is_orphan| Ok(Predecessor { pattern, is_orphan, generations, margin });
    if pattern.cells().is_empty() || generations == 0 {
        return answer(
            Some(search.earlier(generations).with_cells(pattern.cells().clone())),
            false,
        );
    }

    // Even on a grid, most parents lie near the cells.
    let near = search.near_cells(options.margin)?;
    if let Some(found) = search.ancestor_in(near.clone(), generations)? {
        return answer(Some(found), false);
    }
    let is_whole_grid =
        grid.rectangle().is_some_and(|all| &all.width * &all.height == near.len() as u64);
    if (is_whole_grid && generations == 1) || !search.can_be_made_in(&near)? {
        return answer(None, true);
    }
    if is_whole_grid || margin.is_some() {
        return answer(None, false);
    }
    let whole = search.near_cells(u32::MAX)?;
    match search.ancestor_in(whole.clone(), generations)? {
        None => answer(None, generations == 1 || !search.can_be_made_in(&whole)?),
        found => answer(found, false),
    }
}

struct Search<'a> {
    pattern: &'a Pattern,
    /// The pattern's cells; on the plane, moved to (0, 0).
    target: CellSet,
    /// The step that makes the pattern, and the step before that. They differ if the rule strobes.
    rules: [Vec<Cube>; 2],
    options: &'a Options,
}

impl<'a> Search<'a> {
    fn new(
        pattern: &'a Pattern,
        options: &'a PredecessorOptions,
    ) -> Result<Self, PredecessorError> {
        let rule = pattern.rule();
        let rule = rule.binary().ok_or_else(|| PredecessorError::NotTwoState(rule.clone()))?;
        let is_odd = pattern.generation().is_odd();
        let last_step = prime_cubes(&rule.phase(!is_odd));
        let other_step =
            if rule.strobes() { prime_cubes(&rule.phase(is_odd)) } else { last_step.clone() };
        let cells = pattern.cells();
        let target =
            if pattern.topology().is_plane() { cells.placed_at(0, 0) } else { cells.clone() };
        Ok(Self { pattern, target, rules: [last_step, other_step], options: &options.simulation })
    }

    fn grid(&self) -> &Topology {
        self.pattern.topology()
    }

    /// The cells of the grid that are within `margin` of the bounding box, without crossing an edge.
    fn near_cells(&self, margin: u32) -> Result<Region, PredecessorError> {
        let bounds = self.target.bounds().filter(|bounds| bounds.fits_bits(COORDINATE_BITS));
        let padded = bounds.ok_or(PredecessorError::TooLarge)?.padded(u64::from(margin));
        let ends = [padded.first(), padded.last()];
        let [columns, rows] = [0, 1].map(|axis| {
            let [first, last] = ends.each_ref().map(|end| i64::try_from(&end[axis]).unwrap_or(0));
            match self.grid().sides()[axis] {
                Some(side) => first.max(0)..(last + 1).min(side.into()),
                None => first..last + 1,
            }
        });
        let [width, height] = [&columns, &rows].map(|range| range.start.abs_diff(range.end));
        if width.saturating_mul(height) > MAX_UNKNOWNS {
            return Err(PredecessorError::TooLarge);
        }
        Ok(rows.flat_map(|y| columns.clone().map(move |x| Point::new(x, y))).collect())
    }

    /// A region and all the cells that it touches.
    fn widened(&self, region: &Region) -> Region {
        let around = |&cell| PLACES.map(|(offset, _)| self.grid().neighbour(cell, offset));
        region.iter().flat_map(around).flatten().collect()
    }

    /// An empty pattern so many generations before. It is not numbered below 0, or 1 if that
    /// is what keeps a strobing rule in step.
    fn earlier(&self, generations: u64) -> Pattern {
        let now = self.pattern.generation();
        let least = self.pattern.universe().after(generations).parity() as u64;
        let generation = now.saturating_sub(&generations.into()).max(Count::from(least));
        let name = self.pattern.metadata().name.as_ref().map(|name| format!("Before {name}"));
        let metadata = Metadata { name, ..Metadata::default() };
        let empty = self.pattern.clone().with_cells(CellSet::default());
        empty.with_generation(generation).with_metadata(metadata)
    }

    fn formula(&self) -> Formula {
        Formula::new(self.options.watch().1)
    }

    fn as_given(&self, region: &Region, formula: &Formula) -> Layer {
        region.iter().map(|&cell| (cell, formula.constant(self.target.contains(cell)))).collect()
    }

    /// A pattern within a region that becomes this one.
    fn ancestor_in(
        &self,
        region: Region,
        generations: u64,
    ) -> Result<Option<Pattern>, PredecessorError> {
        let mut regions = vec![region];
        let mut unknowns = 0;
        for done in 0..generations {
            let last = &regions[done as usize];
            unknowns += last.len() as u64;
            if unknowns > MAX_UNKNOWNS {
                return Err(PredecessorError::TooLarge);
            }
            regions.push(self.widened(last));
        }
        let mut formula = self.formula();
        let mut later = self.as_given(&regions.pop().unwrap_or_default(), &formula);
        for (region, rule) in regions.iter().rev().zip(self.rules.iter().cycle()) {
            let earlier = region.iter().map(|&cell| (cell, formula.unknown())).collect();
            formula.add_step([&earlier, &later], rule, self.grid())?;
            later = earlier;
        }
        let Some(cells) = formula.solve(&later)? else { return Ok(None) };
        self.confirmed(thin(&mut formula, &later, cells)?.into_iter().collect(), generations)
            .map(Some)
    }

    /// Whether anything can make the cells of a region as they are, whatever it makes elsewhere.
    fn can_be_made_in(&self, region: &Region) -> Result<bool, SimulationError> {
        let mut formula = self.formula();
        let parent =
            self.widened(region).into_iter().map(|cell| (cell, formula.unknown())).collect();
        let child = self.as_given(region, &formula);
        formula.add_step([&parent, &child], &self.rules[0], self.grid())?;
        Ok(formula.solve(&parent)?.is_some())
    }

    /// Puts the cells where the pattern is, and runs them forwards.
    fn confirmed(&self, mut cells: CellSet, generations: u64) -> Result<Pattern, PredecessorError> {
        if let Some(corner) = self.pattern.cells().bounds().filter(|_| self.grid().is_plane()) {
            cells = cells.translated(corner.x, corner.y);
        }
        let found = self.earlier(generations).with_cells(cells);
        let is_right = found.advanced(generations, self.options)?.cells() == self.pattern.cells();
        is_right.then_some(found).ok_or(PredecessorError::Unconfirmed)
    }
}
