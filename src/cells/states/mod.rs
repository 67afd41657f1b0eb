//! Cells that each have a state.

pub(crate) mod blocks;
mod builder;
mod sample;

use std::fmt;

use num_bigint::BigUint;

use super::{CellSet, Fingerprint, OutOfRange, Run};
use crate::geometry::{BigPoint, Bounds, Coordinate, Count, Point, Symmetry};
use blocks::{BLOCK_LEVEL, leaf_of_states, states_of_leaf};

pub(crate) use builder::StatesBuilder;

/// A state from 0 to 255 for every cell of the plane. Like a [`CellSet`], it is immutable, cheap to
/// clone, and stores equal regions once.
///
/// ```
/// use life_sparse::{Point, States};
///
/// let wire = States::from_bitmap([[2, 1, 3, 3]]);
/// assert_eq!(wire.translated(10, 0).get(Point::new(11, 0)), 1);
/// assert_eq!(wire.cells().population(), 4);
/// assert_eq!(wire.select(|state| state == 3).population(), 2);
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct States {
    /// Those that are not in state 0.
    cells: CellSet,
    /// `None` just when they are all in state 1.
    blocks: Option<CellSet>,
}

/// Live cells are in state 1.
impl From<CellSet> for States {
    fn from(cells: CellSet) -> Self {
        Self { cells, blocks: None }
    }
}

impl States {
    /// Some cells, all in one state.
    pub fn uniform(cells: &CellSet, state: u8) -> Self {
        match state {
            1 => cells.clone().into(),
            _ => Self::from_blocks(blocks::of_cells(cells, state)),
        }
    }

    /// The states in rows of bytes, from (0, 0).
    pub fn from_bitmap(rows: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Self {
        let mut builder = StatesBuilder::default();
        for (row, y) in rows.into_iter().zip(0..) {
            builder.add_row(Point::new(0, y), row.as_ref());
        }
        builder.finish()
    }

    pub(crate) fn from_blocks(blocks: CellSet) -> Self {
        let cells = blocks::select(&blocks, &|state| state != 0);
        Self { cells, blocks: Some(blocks).filter(|blocks| highest_state(blocks) > 1) }
    }

    /// See [`blocks`].
    pub(crate) fn blocks(&self) -> CellSet {
        self.blocks.clone().unwrap_or_else(|| blocks::of_cells(&self.cells, 1))
    }

    /// The cells that are not in state 0.
    pub fn cells(&self) -> &CellSet {
        &self.cells
    }

    /// The highest state that any cell is in.
    pub fn highest(&self) -> u8 {
        self.blocks.as_ref().map_or((!self.cells.is_empty()).into(), highest_state)
    }

    /// Whether any cell is in a state above 1. Unlike [`highest`](Self::highest), it reads no cells.
    pub(crate) fn has_higher_states(&self) -> bool {
        self.blocks.is_some()
    }

    /// The state of one cell.
    pub fn get(&self, cell: Point) -> u8 {
        let alone = self.clipped(&Bounds::new(cell.x, cell.y, 1, 1));
        alone.highest()
    }

    /// The cells whose states pass a test. Those in state 0 never do.
    pub fn select(&self, test: impl Fn(u8) -> bool) -> CellSet {
        match &self.blocks {
            Some(blocks) => blocks::select(blocks, &|state| state != 0 && test(state)),
            None if test(1) => self.cells.clone(),
            None => CellSet::default(),
        }
    }

    /// Each state that occurs, other than 0, with the number of its cells.
    pub fn counts(&self) -> Vec<(u8, Count)> {
        let mut counts = vec![BigUint::ZERO; 256];
        match &self.blocks {
            None => counts[1] = self.cells.population().0,
            Some(blocks) => blocks.tree.for_each_leaf(|leaf, copies| {
                states_of_leaf(leaf)
                    .into_iter()
                    .for_each(|state| counts[usize::from(state)] += copies);
            }),
        }
        let counts = (0..=u8::MAX).zip(counts.into_iter().map(Count)).skip(1);
        counts.filter(|(_, count)| !count.is_zero()).collect()
    }

    /// A hash of the shape and its states, wherever it lies.
    pub fn fingerprint(&self) -> Fingerprint {
        match self.blocks.as_ref().zip(self.cells.bounds()) {
            Some((blocks, bounds)) => blocks.fingerprint_from(&blocks::enlarged(&bounds).first()),
            None => self.cells.fingerprint(),
        }
    }

    /// The same states moved `dx` to the right and `dy` down.
    pub fn translated(&self, dx: impl Into<Coordinate>, dy: impl Into<Coordinate>) -> Self {
        self.shifted([dx.into().0, dy.into().0])
    }

    pub(crate) fn shifted(&self, by: BigPoint) -> Self {
        let moved = |blocks: &CellSet| blocks.shifted(by.each_ref().map(|by| by << BLOCK_LEVEL));
        Self { blocks: self.blocks.as_ref().map(moved), cells: self.cells.shifted(by) }
    }

    /// The same states with the top left corner of their bounding box at (`x`, `y`).
    pub fn placed_at(&self, x: impl Into<Coordinate>, y: impl Into<Coordinate>) -> Self {
        match self.cells.bounds() {
            Some(bounds) => self.translated(&x.into() - &bounds.x, &y.into() - &bounds.y),
            None => self.clone(),
        }
    }

    /// The states inside a rectangle.
    pub fn clipped(&self, rectangle: &Bounds) -> Self {
        match &self.blocks {
            Some(_) if self.cells.bounds().is_some_and(|all| rectangle.covers(&all)) => {
                self.clone()
            }
            Some(blocks) => Self::from_blocks(blocks.clipped(&blocks::enlarged(rectangle))),
            None => self.cells.clipped(rectangle).into(),
        }
    }

    /// The states of some cells, and 0 elsewhere.
    pub fn within(&self, cells: &CellSet) -> Self {
        match &self.blocks {
            Some(blocks) => Self::from_blocks(blocks & &blocks::of_cells(cells, u8::MAX)),
            None => (&self.cells & cells).into(),
        }
    }

    /// These states, and those of `below` where these are 0.
    pub fn over(&self, below: &Self) -> Self {
        if self.blocks.is_none() && below.blocks.is_none() {
            return (&self.cells | &below.cells).into();
        }
        let uncovered = &below.blocks() - &blocks::of_cells(&self.cells, u8::MAX);
        Self::from_blocks(&self.blocks() | &uncovered)
    }

    /// The cells whose state here is not the same as in `other`.
    pub fn differences(&self, other: &Self) -> CellSet {
        if self.blocks.is_none() && other.blocks.is_none() {
            return &self.cells ^ &other.cells;
        }
        blocks::select(&(&self.blocks() ^ &other.blocks()), &|bits| bits != 0)
    }

    /// The cells rotated or reflected about cell (0, 0), each keeping its state.
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let turned = |blocks: &CellSet| {
            let turn_leaf =
                |leaf| leaf_of_states(symmetry.apply_to_quadrants(states_of_leaf(leaf)));
            // A block is reflected about its middle, and not about its first bit.
            let by =
                symmetry.steps().1.map(|is_negated| if is_negated { 3.into() } else { 0.into() });
            blocks.transformed_with(symmetry, &turn_leaf).shifted(by)
        };
        Self { cells: self.cells.transformed(symmetry), blocks: self.blocks.as_ref().map(turned) }
    }

    /// The longest runs of cells in one state other than 0, in reading order.
    pub(crate) fn runs(&self) -> Result<Box<dyn Iterator<Item = (Run, u8)> + '_>, OutOfRange> {
        let Some(blocks) = &self.blocks else {
            return Ok(Box::new(self.cells.runs()?.map(|run| (run, 1))));
        };
        let mut cells = blocks.block_states()?.peekable();
        Ok(Box::new(std::iter::from_fn(move || {
            let (start, state) = cells.next()?;
            let mut length = 1;
            while cells.next_if_eq(&(Point::new(start.x + length, start.y), state)).is_some() {
                length += 1;
            }
            Some((Run { start, length: length.unsigned_abs() }, state))
        })))
    }

    /// Each cell that is not in state 0, with its state, in reading order.
    pub fn points(&self) -> Result<impl Iterator<Item = (Point, u8)> + '_, OutOfRange> {
        Ok(self.runs()?.flat_map(|(run, state)| run.points().map(move |cell| (cell, state))))
    }
}

fn highest_state(blocks: &CellSet) -> u8 {
    let highest = |states: [u8; 4]| states.into_iter().fold(0, u8::max);
    let of_nodes = blocks
        .tree
        .fold(|leaf| highest(states_of_leaf(leaf)), |parts| highest(parts.map(|&part| part)));
    of_nodes[blocks.tree.root as usize]
}

impl fmt::Debug for States {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MAX_LISTED: u64 = 200;
        match self.points() {
            Ok(points) if self.blocks.is_some() && self.cells.population() <= MAX_LISTED.into() => {
                f.debug_map()
                    .entries(points.map(|(cell, state)| ((cell.x, cell.y), state)))
                    .finish()
            }
            _ => self.cells.fmt(f),
        }
    }
}
