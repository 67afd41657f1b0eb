//! Building a tree from runs of cells, at a cost that does not grow with their length.
//!
//! A run that crosses the whole of a square joins that square's background of whole rows. So at each
//! level it is followed into at most two squares: those that hold its ends.

use hashbrown::HashMap;

use super::quadtree::{LEAF_LEVEL, Quadtree};
use super::strips::square_around;
use super::tree::{EMPTY, Forest, NodeId};
use super::{CellSet, Run};
use crate::geometry::Point;

/// A row, and the first and last live column in it.
type Span = [u64; 3];

const REMEMBERED: usize = 3000;

pub(super) fn build(runs: &[Run]) -> CellSet {
    let last = |run: &Run| run.start.x.wrapping_add_unsigned(run.length - 1);
    let ends = runs.iter().flat_map(|run| [run.start, Point::new(last(run), run.start.y)]);
    let (corner, level) = square_around(ends);
    let spans: Vec<Span> = (runs.iter())
        .map(|run| {
            let [first, last] = [run.start.x, last(run)].map(|x| x.abs_diff(corner.x));
            [run.start.y.abs_diff(corner.y), first, last]
        })
        .collect();
    let mut builder = Builder { forest: Forest::new(), with_one_row: HashMap::new() };
    let root = builder.join(spans, EMPTY, level);
    builder.forest.finish(root, level, [corner.x.into(), corner.y.into()])
}

struct Builder {
    forest: Forest,
    /// What a square of whole rows becomes with one more, by its level and that row.
    with_one_row: HashMap<(NodeId, u32, u64), NodeId>,
}

impl Builder {
    /// The spans, laid over a square in which every row is all live or all dead.
    fn join(&mut self, mut spans: Vec<Span>, whole_rows: NodeId, level: u32) -> NodeId {
        let last_column = u64::MAX >> (64 - level);
        let crossing =
            spans.extract_if(.., |&mut [_, first, last]| (first, last) == (0, last_column));
        let mut rows: Vec<u64> = crossing.map(|[y, ..]| y).collect();
        rows.sort_unstable();
        let whole_rows = self.with_rows(whole_rows, &rows, level);
        if spans.is_empty() {
            return whole_rows;
        }
        if level == LEAF_LEVEL {
            let row = |[y, first, last]: &Span| ((2 << last) - (1 << first)) << (8 * y);
            let cells =
                spans.iter().fold(self.forest.leaf(whole_rows), |bits, span| bits | row(span));
            return self.forest.add_leaf(cells);
        }
        let half = 1u64 << (level - 1);
        let mut children = self.forest.children(whole_rows);
        for (child, [left, top]) in
            children.iter_mut().zip([[0, 0], [half, 0], [0, half], [half, half]])
        {
            let right = left + (half - 1);
            let inside = (spans.iter())
                .filter(|&&[y, first, last]| y & half == top && first <= right && last >= left)
                .map(|&[y, first, last]| [y - top, first.max(left) - left, last.min(right) - left]);
            *child = self.join(inside.collect(), *child, level - 1);
        }
        self.forest.add_branch(children)
    }

    /// A square of whole rows, with some more. Only the low `level` bits of their numbers count.
    fn with_rows(&mut self, square: NodeId, rows: &[u64], level: u32) -> NodeId {
        let key = match *rows {
            [] => return square,
            _ if level == LEAF_LEVEL => {
                let cells = rows.iter().fold(0, |bits, y| bits | 0xff << (8 * (y % 8)));
                return self.forest.add_leaf(self.forest.leaf(square) | cells);
            }
            [only] => Some((square, level, only & u64::MAX >> (64 - level))),
            _ => None,
        };
        if let Some(&known) = key.and_then(|key| self.with_one_row.get(&key)) {
            return known;
        }
        let (above, below) = rows.split_at(rows.partition_point(|y| y >> (level - 1) & 1 == 0));
        let [north, _, south, _] = self.forest.children(square);
        let north = self.with_rows(north, above, level - 1);
        let south = self.with_rows(south, below, level - 1);
        let node = self.forest.add_branch([north, north, south, south]);
        // It will be asked for again only as the same run is followed down to its end.
        if self.with_one_row.len() == REMEMBERED {
            self.with_one_row.clear();
        }
        self.with_one_row.extend(key.map(|key| (key, node)));
        node
    }
}
