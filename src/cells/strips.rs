//! Building a tree from strips of 64x8 cells, given in any order.

use super::CellSet;
use super::tree::{EMPTY, Forest, LEAF_LEVEL, NodeId};
use crate::geometry::Point;

/// Strips are gathered into squares of this level, one `u64` to a row.
const SQUARE_LEVEL: u32 = 6;

/// Eight rows of 64 cells.
pub(super) type Strip = [u64; 8];
/// A strip with its `[x, y]` in the tree's square.
type Placed<'a> = ([u64; 2], &'a Strip);

/// Each strip comes with its top left cell. One place can have several, which add up.
pub(super) fn build(strips: &[(Point, Strip)]) -> CellSet {
    let (corner, level) = square_around(strips.iter().map(|&(at, _)| at));
    let local = |at: &Point| [at.x.abs_diff(corner.x), at.y.abs_diff(corner.y)];
    let mut strips: Vec<Placed> = strips.iter().map(|(at, strip)| (local(at), strip)).collect();
    let mut forest = Forest::sharing_recent();
    let root = join_strips(&mut forest, &mut strips, level);
    forest.finish(root, level, [corner.x.into(), corner.y.into()])
}

/// The top left cell and level of a square on the 64-cell grid that holds all the cells.
pub(super) fn square_around(cells: impl Iterator<Item = Point> + Clone) -> (Point, u32) {
    let left = cells.clone().map(|cell| cell.x & !63).min().unwrap_or(0);
    let top = cells.clone().map(|cell| cell.y & !63).min().unwrap_or(0);
    let reach = cells.map(|cell| cell.x.abs_diff(left).max(cell.y.abs_diff(top))).max();
    (Point::new(left, top), (64 - reach.unwrap_or(0).leading_zeros()).max(SQUARE_LEVEL))
}

fn join_strips(forest: &mut Forest, strips: &mut [Placed], level: u32) -> NodeId {
    if strips.is_empty() {
        return EMPTY;
    }
    if level == SQUARE_LEVEL {
        let mut leaves = [[0; 8]; 8];
        for ([_, y], strip) in strips {
            let rows = strip.map(u64::to_le_bytes);
            for (column, leaf) in leaves[(*y as usize >> 3) & 7].iter_mut().enumerate() {
                *leaf |= u64::from_le_bytes(rows.map(|row| row[column]));
            }
        }
        return join_leaves(forest, &leaves, [0, 0], level);
    }
    let (north, south) = split(strips, 1, level - 1);
    let ((nw, ne), (sw, se)) = (split(north, 0, level - 1), split(south, 0, level - 1));
    let children = [nw, ne, sw, se].map(|quadrant| join_strips(forest, quadrant, level - 1));
    forest.add_branch(children)
}

/// Separates the strips by one bit of one coordinate, those with a 0 first.
fn split<'a, 's>(
    items: &'a mut [Placed<'s>],
    axis: usize,
    bit: u32,
) -> (&'a mut [Placed<'s>], &'a mut [Placed<'s>]) {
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
