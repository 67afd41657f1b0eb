//! Taking a pattern apart quickly, where most of it is small objects that have been seen before.
//!
//! The cells are split into clusters, and each shape of cluster is run alone just once. Clusters
//! that do not repeat are joined to what is near them, and so are any two whose objects come within
//! reach of each other. What is left repeats in company just as it does alone.

pub(crate) mod clusters;
pub(crate) mod groups;
pub(crate) mod meeting;
pub(crate) mod object;
pub(crate) mod pairs;
pub(crate) mod separate;
pub(crate) mod track;

use hashbrown::HashMap;

use super::history::{HISTORY_CELLS, Points, Stepper, shifted, sorted};
use super::recurrence::Recurrence;
use crate::engine::Engine;
use crate::geometry::{Point, REACH};
use crate::pattern::Pattern;
use crate::simulation::{Options, Simulation, SimulationError};
use clusters::clusters;
use groups::Groups;
use object::Object;
use pairs::Rectangle;
use separate::separate;

/// The parts of one object are looked for up to this far apart.
const MAX_GAP: i64 = 8;
/// The shapes are forgotten once they hold this many cells.
const MAX_CELLS_KEPT: usize = 200_000;

/// Cells taken apart. Time 0 for the objects is that of the cells.
pub(crate) struct Ash {
    pub(crate) objects: Vec<Object>,
    /// The groups of cells that were not seen to repeat.
    pub(crate) rest: Vec<Points>,
}

impl Ash {
    /// Whether it is only objects that never meet.
    pub(crate) fn has_settled(&self, stepper: Stepper) -> bool {
        self.rest.is_empty() && !meeting::converge(&self.objects, stepper, 0)
    }
}

enum Known {
    Repeats { period: usize, objects: Vec<Object> },
    NotWithin(usize),
}

/// What each shape does alone, under one rule and on one grid. No answer depends on what it holds.
pub(crate) struct ShapeCache {
    /// By the generation's parity and the cells.
    shapes: HashMap<(usize, Points), Known>,
    cells_kept: usize,
    pub(crate) options: Options,
    simulation: Simulation,
}

impl ShapeCache {
    pub(crate) fn new(options: &Options) -> Self {
        let on_tiles = options.clone().engine(Engine::Tile).threads(1);
        let simulation = Simulation::with_options(&Pattern::default(), &on_tiles);
        Self { shapes: HashMap::new(), cells_kept: 0, options: options.clone(), simulation }
    }

    /// Finds the objects, with periods up to `longest`, among cells in reading order.
    pub(crate) fn take_apart(
        &mut self,
        cells: &[Point],
        stepper: Stepper,
        longest: usize,
    ) -> Result<Ash, SimulationError> {
        let mut groups = clusters(cells, REACH);
        let mut gap = REACH;
        loop {
            let mut objects = Vec::new();
            let mut owners = Vec::new();
            let mut lone = Vec::new();
            for (index, group) in groups.iter().enumerate() {
                match self.objects_of(group, stepper, longest)? {
                    Some(found) => objects.extend(found),
                    None => lone.push(index),
                }
                owners.resize(objects.len(), index);
            }
            let mut joined = Groups::new(groups.len());
            let mut pairs = Vec::new();
            while pairs.is_empty() && !lone.is_empty() && gap < MAX_GAP {
                gap *= 2;
                pairs = pairs_within(&groups, &lone, gap, stepper);
            }
            if pairs.is_empty() {
                let is_new = |a: usize, b: usize| owners[a] != owners[b];
                let touching = meeting::touching(&objects, stepper, is_new);
                pairs.extend(touching.into_iter().map(|(a, b)| (owners[a], owners[b])));
            }
            if pairs.is_empty() {
                let rest = lone.into_iter().map(|index| std::mem::take(&mut groups[index]));
                return Ok(Ash { objects, rest: rest.collect() });
            }
            pairs.into_iter().for_each(|(a, b)| joined.join(a, b));
            groups = joined
                .sort(groups)
                .into_iter()
                .map(|set| sorted(set.into_iter().flatten()))
                .collect();
        }
    }

    /// The objects that some cells are, if together they repeat within `longest` generations.
    pub(crate) fn objects_of(
        &mut self,
        cells: &[Point],
        stepper: Stepper,
        longest: usize,
    ) -> Result<Option<Vec<Object>>, SimulationError> {
        let first = cells.first().filter(|_| stepper.grid().is_plane());
        let Point { x, y } = first.copied().unwrap_or_default();
        let key = (stepper.parity, shifted(cells, (-x, -y)).collect::<Points>());
        let placed = |known: &Known| match known {
            Known::Repeats { period, objects } if *period <= longest => {
                Some(objects.iter().map(|object| object.rebased(0, (x, y))).collect())
            }
            _ => None,
        };
        match self.shapes.get(&key) {
            Some(Known::NotWithin(tried)) if *tried < longest => {}
            Some(known) => return Ok(placed(known)),
            None => {}
        }
        let known = self.examine(&key.1, stepper, longest)?;
        let found = placed(&known);
        if self.cells_kept > MAX_CELLS_KEPT {
            (self.shapes, self.cells_kept) = Default::default();
        }
        self.cells_kept += match known {
            Known::Repeats { period, .. } => (1 + period) * cells.len(),
            Known::NotWithin(_) => cells.len(),
        };
        self.shapes.insert(key, known);
        Ok(found)
    }

    fn examine(
        &mut self,
        cells: &[Point],
        stepper: Stepper,
        longest: usize,
    ) -> Result<Known, SimulationError> {
        let pattern = stepper.pattern(cells);
        let recurrence = Recurrence::of(&pattern);
        self.simulation.reset(&pattern);
        let most = longest.min(HISTORY_CELLS as usize / 6 / cells.len().max(1));
        for period in 1..=most {
            self.simulation.advance(1)?;
            if recurrence.shift_in(&self.simulation).is_some() {
                let objects = separate_periodic(cells, stepper, period);
                stepper.interrupt.check()?;
                return Ok(objects.map_or(Known::NotWithin(longest), |objects| Known::Repeats {
                    period,
                    objects,
                }));
            }
        }
        Ok(Known::NotWithin(longest))
    }
}

/// One period is lead-in, and the other two show each part with all that it needs.
fn separate_periodic(cells: &[Point], stepper: Stepper, period: usize) -> Option<Vec<Object>> {
    let parts = separate(cells, stepper, 3 * period)?;
    let from_start =
        parts.objects.iter().map(|object| object.rebased(-(parts.lead_in as i64), (0, 0)));
    parts.aperiodic.is_empty().then(|| from_start.collect())
}

/// The pairs of groups whose boxes are within `gap` of each other, one of each being `lone`.
fn pairs_within(
    groups: &[Points],
    lone: &[usize],
    gap: i64,
    stepper: Stepper,
) -> Vec<(usize, usize)> {
    let wraps = super::ash::track::wrapping_axes(stepper.grid());
    let box_of = |cells: &Points| -> Rectangle {
        let along = |axis: usize| {
            cells.iter().map(move |cell| [cell.x, cell.y][axis]).filter(move |_| !wraps[axis])
        };
        let least = [0, 1].map(|axis| along(axis).min().unwrap_or(0) as f64);
        [least, [0, 1].map(|axis| (along(axis).max().unwrap_or(0) + gap) as f64)]
    };
    let mut found = Vec::new();
    pairs::overlapping(&groups.iter().map(box_of).collect::<Vec<_>>(), |a, b| {
        if [a, b].iter().any(|index| lone.binary_search(index).is_ok()) {
            found.push((a, b));
        }
    });
    found
}
