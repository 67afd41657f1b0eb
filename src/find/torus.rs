//! Matching across the edges of a torus.
//!
//! The haystack is given a rim of what lies past its edges, and only the matches whose corner is on
//! the grid itself are kept.

use num_bigint::BigInt;

use super::scan::{Content, MatchTree, Square, quadrant_origin};
use crate::cells::CellSet;
use crate::geometry::{BigPoint, Bounds, Point};

/// The cells, and their repetitions within a frame that reaches no more than one grid further.
pub(super) fn with_rim(cells: &CellSet, periods: &[(usize, [i64; 2])], frame: &Bounds) -> CellSet {
    let mut moves = vec![[0, 0]];
    for (_, [dx, dy]) in periods {
        // A shift along one edge can bring a second repetition into the frame.
        let laps = |[x, y]: [i64; 2]| (-2..=2).map(move |lap| [x + lap * dx, y + lap * dy]);
        moves = moves.into_iter().flat_map(laps).collect();
    }
    let copies = moves.into_iter().filter(|&by| by != [0, 0]);
    let copies = copies.map(|[dx, dy]| cells.translated(dx, dy).clipped(frame));
    cells.union(&copies.fold(CellSet::default(), |rim, copy| rim.union(&copy)))
}

/// Drops the matches whose corner is outside a rectangle.
pub(super) fn keep_within(tree: &mut MatchTree, rectangle: &Bounds) {
    tree.root = tree.root.and_then(|root| clip(&mut tree.squares, root, &tree.origin, rectangle));
}

fn clip(squares: &mut Vec<Square>, index: usize, origin: &BigPoint, to: &Bounds) -> Option<usize> {
    let level = squares[index].level;
    let last = origin.each_ref().map(|at| at + (BigInt::from(2) << level) - 1);
    let block = Bounds::spanning(origin.clone(), last);
    if to.covers(&block) {
        return Some(index);
    }
    if (0..2).any(|axis| block.last()[axis] < to.first()[axis] || origin[axis] > to.last()[axis]) {
        return None;
    }
    let square = match &squares[index].content {
        Content::Matches(matches) => {
            let is_kept = |&(Point { x, y }, _): &(Point, usize)| {
                let corner = [&origin[0] + x, &origin[1] + y];
                to.covers(&Bounds::spanning(corner.clone(), corner))
            };
            Square::of_matches(level, matches.iter().copied().filter(is_kept).collect())
        }
        &Content::Quadrants(parts) => {
            let parts = [0, 1, 2, 3]
                .map(|i| clip(squares, parts[i]?, &quadrant_origin(origin, level, i), to));
            Square::of_quadrants(level, parts, squares)
        }
    };
    squares.push(square?);
    Some(squares.len() - 1)
}
