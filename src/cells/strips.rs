//! Building a tree from strips of 64x8 cells, given in any order.

use super::CellSet;
use super::quadtree::LEAF_LEVEL;
use super::tree::{EMPTY, Forest, NodeId};
use crate::geometry::Point;

/// Strips are gathered into squares of this level, one `u64` to a row.
const SQUARE_LEVEL: u32 = 6;

/// Eight rows of 64 cells.
pub(super) type Strip = [u64; 8];
/// A square with its `[x, y]` in the tree's own.
type Placed = ([u64; 2], NodeId);

/// The squares of 64x64 cells so far. One place can have several, which add up.
#[derive(Clone)]
pub(super) struct Squares {
    forest: Forest,
    /// Each with its top left cell.
    placed: Vec<(Point, NodeId)>,
}

impl Squares {
    pub(super) fn new() -> Self {
        Self { forest: Forest::sharing_recent(), placed: Vec::new() }
    }

    /// Each strip comes with its top left cell.
    pub(super) fn add(&mut self, strips: &[(Point, Strip)]) {
        let corner_of = |(at, _): &(Point, Strip)| Point::new(at.x, at.y & !63);
        let mut order: Vec<(Point, usize)> = strips.iter().map(corner_of).zip(0..).collect();
        order.sort_unstable();
        // Text can repeat a row at next to no cost, and this keeps a repeated square as cheap.
        let mut recent = [([[0; 8]; 8], EMPTY); 8];
        for square in order.chunk_by(|a, b| a.0 == b.0) {
            let mut leaves = [[0; 8]; 8];
            for (at, strip) in square.iter().map(|&(_, index)| &strips[index]) {
                let rows = strip.map(u64::to_le_bytes);
                for (column, leaf) in leaves[(at.y >> 3 & 7) as usize].iter_mut().enumerate() {
                    *leaf |= u64::from_le_bytes(rows.map(|row| row[column]));
                }
            }
            let corner = square[0].0;
            let (known, node) = &mut recent[(corner.x >> SQUARE_LEVEL & 7) as usize];
            if *known != leaves {
                *known = leaves;
                *node = join_leaves(&mut self.forest, &leaves, [0, 0], SQUARE_LEVEL);
            }
            self.placed.push((corner, *node));
        }
    }

    pub(super) fn finish(mut self) -> CellSet {
        let (corner, level) = square_around(self.placed.iter().map(|&(at, _)| at));
        let local = |(at, node): (Point, NodeId)| {
            ([at.x.abs_diff(corner.x), at.y.abs_diff(corner.y)], node)
        };
        let mut placed: Vec<Placed> = self.placed.into_iter().map(local).collect();
        let root = join_squares(&mut self.forest, &mut placed, level);
        self.forest.finish(root, level, [corner.x.into(), corner.y.into()])
    }
}

/// The top left cell and level of a square on the 64-cell grid that holds all the cells.
pub(super) fn square_around(cells: impl Iterator<Item = Point> + Clone) -> (Point, u32) {
    let left = cells.clone().map(|cell| cell.x & !63).min().unwrap_or(0);
    let top = cells.clone().map(|cell| cell.y & !63).min().unwrap_or(0);
    let reach = cells.map(|cell| cell.x.abs_diff(left).max(cell.y.abs_diff(top))).max();
    (Point::new(left, top), (64 - reach.unwrap_or(0).leading_zeros()).max(SQUARE_LEVEL))
}

fn join_squares(forest: &mut Forest, squares: &mut [Placed], level: u32) -> NodeId {
    if squares.is_empty() || level == SQUARE_LEVEL {
        let known = &mut Default::default();
        return squares
            .iter()
            .fold(EMPTY, |all, &(_, node)| forest.union([all, node], level, known));
    }
    let (north, south) = split(squares, 1, level - 1);
    let (nw, ne) = split(north, 0, level - 1);
    let (sw, se) = split(south, 0, level - 1);
    let children = [nw, ne, sw, se].map(|quadrant| join_squares(forest, quadrant, level - 1));
    forest.add_branch(children)
}

/// Separates the squares by one bit of one coordinate, those with a 0 first.
fn split(items: &mut [Placed], axis: usize, bit: u32) -> (&mut [Placed], &mut [Placed]) {
    let mut zeros = 0;
    for i in 0..items.len() {
        let is_zero = items[i].0[axis] >> bit & 1 == 0;
        items.swap(i, zeros);
        zeros += usize::from(is_zero);
    }
    items.split_at_mut(zeros)
}

fn join_leaves(
    forest: &mut Forest,
    leaves: &[[u64; 8]; 8],
    [x, y]: [usize; 2],
    level: u32,
) -> NodeId {
    let half = 1 << (level - 1 - LEAF_LEVEL);
    let children =
        [[x, y], [x + half, y], [x, y + half], [x + half, y + half]].map(|[x, y]| match half {
            1 => forest.add_leaf(leaves[y][x]),
            _ => join_leaves(forest, leaves, [x, y], level - 1),
        });
    forest.add_branch(children)
}
