//! The different shapes that a needle can have, each ready to be compared 64 cells at a time.

use std::collections::BTreeMap;

use hashbrown::HashSet;

use super::FindError;
use crate::cells::CellSet;
use crate::geometry::{Point, Symmetry};
use crate::identify::{IdentifyOptions, identify_with};
use crate::pattern::Pattern;
use crate::pattern::rule::PLACES;
use crate::pattern::topology::Topology;
use crate::pattern::universe::Universe;
use crate::simulation::{Options, Simulation};

const WIDEST: u64 = 4096;
const MAX_CELLS: u64 = 1 << 20;
const MAX_PERIOD: u64 = 4096;

/// In the order in which they are preferred.
const TURNS: [Symmetry; 8] = [
    Symmetry::Identity,
    Symmetry::Clockwise,
    Symmetry::HalfTurn,
    Symmetry::Anticlockwise,
    Symmetry::FlipLeftRight,
    Symmetry::FlipUpDown,
    Symmetry::FlipDiagonal,
    Symmetry::FlipAntidiagonal,
];

/// A shape's anchor is its first live cell in reading order. Its first patch starts this far from
/// there, so that it holds the anchor and as much as it can of the rest.
pub(super) const FIRST_PATCH: Point = Point::new(-3, -1);

#[derive(Clone)]
pub(crate) struct Needle {
    pub(super) shapes: Vec<Shape>,
    /// The greatest width or height of any.
    pub(super) side: u64,
}

#[derive(Clone)]
pub(super) struct Shape {
    pub(super) turn: Symmetry,
    pub(super) phase: u64,
    /// In reading order, from the top left of their bounding box.
    pub(super) cells: Vec<Point>,
    pub(super) first_patch: NeedlePatch,
    pub(super) other_patches: Vec<NeedlePatch>,
}

/// What must be found in a square of 8x8 cells, which are numbered as in a leaf.
#[derive(Clone, Copy, Default)]
pub(super) struct NeedlePatch {
    /// From the anchor to its top left.
    pub(super) offset: Point,
    live: u64,
    /// The live cells and those that touch them.
    known: u64,
}

impl NeedlePatch {
    pub(super) fn fits(&self, cells: u64) -> bool {
        cells & self.known == self.live
    }
}

impl Needle {
    /// Every phase and orientation that a pattern can have among cells of `universe`.
    pub(super) fn new(
        pattern: &Pattern,
        universe: Universe,
        options: &Options,
    ) -> Result<Self, FindError> {
        let rule = universe.rule();
        let alone = pattern.clone().with_topology(Topology::PLANE).with_rule(rule.clone());
        let mut phases = phases(&alone, options)?;
        if phases.len() > 1 {
            // Under a strobing rule, every other phase is on the other background.
            phases
                .retain(|&(phase, _)| alone.universe().after(phase).parity() == universe.parity());
        }
        let turns = TURNS.into_iter().filter(|&turn| rule.has_symmetry(turn));
        Ok(Self::of_phases(&phases, turns))
    }

    /// Every phase of a pattern, the way round that it is.
    pub(crate) fn unturned(pattern: &Pattern, options: &Options) -> Result<Self, FindError> {
        Ok(Self::of_phases(&phases(pattern, options)?, [Symmetry::Identity].into_iter()))
    }

    fn of_phases(phases: &[(u64, CellSet)], turns: impl Iterator<Item = Symmetry>) -> Self {
        let mut shapes = Vec::new();
        let mut seen = HashSet::new();
        for turn in turns {
            for (phase, cells) in phases {
                let turned = cells.turned(turn).placed_at(0, 0);
                let cells: Vec<Point> = turned.points().into_iter().flatten().collect();
                if seen.insert(cells.clone()) {
                    shapes.push(Shape::new(cells, turn, *phase));
                }
            }
        }
        let cells = shapes.iter().flat_map(|shape| &shape.cells);
        let side = cells.map(|cell| cell.x.max(cell.y) as u64 + 1).max().unwrap_or(1);
        Self { shapes, side }
    }
}

/// The cells at each generation of a period; or only as they are, if there is none.
fn phases(pattern: &Pattern, options: &Options) -> Result<Vec<(u64, CellSet)>, FindError> {
    let mut room = MAX_CELLS;
    let mut admit = |cells: &CellSet| {
        let bounds = cells.bounds().ok_or(FindError::Empty)?;
        let is_narrow = bounds.width.max(bounds.height) <= WIDEST.into();
        let left = cells.population().to_u64().and_then(|population| room.checked_sub(population));
        room = left.filter(|_| is_narrow).ok_or(FindError::TooLarge)?;
        Ok::<_, FindError>(cells.clone())
    };
    let mut phases = vec![(0, admit(pattern.cells())?)];
    let limits = IdentifyOptions::default().max_generations(MAX_PERIOD).simulation(options.clone());
    let period = identify_with(pattern, &limits)
        .unless_stopped()?
        .periodic()
        .map_or(1, |object| object.period);
    let mut simulation = Simulation::with_options(pattern, options);
    for phase in 1..period {
        simulation.advance(1)?;
        phases.push((phase, admit(simulation.cells())?));
    }
    Ok(phases)
}

impl Shape {
    fn new(cells: Vec<Point>, turn: Symmetry, phase: u64) -> Self {
        let mut patches: BTreeMap<Point, NeedlePatch> = BTreeMap::new();
        let anchor = cells[0];
        for cell in &cells {
            for ((dx, dy), _) in PLACES {
                let x = cell.x + dx - anchor.x - FIRST_PATCH.x;
                let y = cell.y + dy - anchor.y - FIRST_PATCH.y;
                let offset = Point::new((x & !7) + FIRST_PATCH.x, (y & !7) + FIRST_PATCH.y);
                let patch = patches
                    .entry(offset)
                    .or_insert(NeedlePatch { offset, ..NeedlePatch::default() });
                let bit = 1 << (8 * (y & 7) + (x & 7));
                patch.known |= bit;
                if (dx, dy) == (0, 0) {
                    patch.live |= bit;
                }
            }
        }
        let first_patch = patches.remove(&FIRST_PATCH).unwrap_or_default();
        Self { turn, phase, cells, first_patch, other_patches: patches.into_values().collect() }
    }
}
