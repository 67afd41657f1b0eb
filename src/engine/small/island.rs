//! Splitting a quiet board into sets of touching cells.

use super::board::{self, BandSet, Board, Leaf};
use crate::engine::ship::leaf_points;
use crate::geometry::Point;

/// Touching cells of a quiet pattern, in both its phases.
pub(crate) enum Island {
    Small { corner: Point, phases: [Leaf; 2] },
    Large { phases: [Vec<Point>; 2] },
}

impl Island {
    pub(crate) fn cells(&self, phase: usize) -> Vec<Point> {
        match self {
            Self::Small { corner, phases } => leaf_points(*corner, phases[phase]).collect(),
            Self::Large { phases } => phases[phase].clone(),
        }
    }
}

/// Leaves both boards empty.
pub(super) fn take_all([even, odd]: [&mut Board; 2], used: &BandSet, islands: &mut Vec<Island>) {
    for (strip, bands) in used.strips() {
        for band in bands.each() {
            while let Some(seed) = even.first_in_band(strip, band, u32::MAX) {
                islands.push(take_island([even, odd], seed));
            }
        }
    }
}

/// Most islands fit a leaf, in which they are filled a ring at a time.
fn take_island(mut boards: [&mut Board; 2], seed: Point) -> Island {
    const SEED: (i64, i64) = (3, 2);
    const BORDER: Leaf = 0xff81_8181_8181_81ff;
    let corner = Point::new(seed.x - SEED.0, seed.y - SEED.1);
    let around = [boards[0].leaf(corner), boards[1].leaf(corner)];
    let island = board::fill(1 << (8 * SEED.1 + SEED.0), around[0] | around[1], 1);
    if island & BORDER == 0 {
        let phases = around.map(|cells| cells & island);
        boards.iter_mut().zip(phases).for_each(|(board, cells)| board.toggle(corner, cells));
        return Island::Small { corner, phases };
    }
    let mut phases = [Vec::new(), Vec::new()];
    let mut unvisited = vec![seed];
    while let Some(cell) = unvisited.pop() {
        const NEIGHBOURHOOD: Leaf = 0x07_0707;
        let corner = Point::new(cell.x - 1, cell.y - 1);
        for (board, phase) in boards.iter_mut().zip(&mut phases) {
            let cells = board.leaf(corner) & NEIGHBOURHOOD;
            board.toggle(corner, cells);
            phase.extend(leaf_points(corner, cells));
            unvisited.extend(leaf_points(corner, cells));
        }
    }
    Island::Large { phases }
}
