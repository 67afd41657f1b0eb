//! Building a tree from runs of cells, at a cost that does not grow with their length.

use super::strips::square_around;
use super::tree::{EMPTY, Forest, LEAF_LEVEL, NodeId};
use super::{CellSet, Run};
use crate::geometry::Point;

/// A row, and the first and last live column in it.
type Span = [u64; 3];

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
    let mut forest = Forest::new();
    let root = join_spans(&mut forest, &spans, level);
    forest.finish(root, level, [corner.x.into(), corner.y.into()])
}

fn join_spans(forest: &mut Forest, spans: &[Span], level: u32) -> NodeId {
    if spans.is_empty() {
        return EMPTY;
    }
    if level == LEAF_LEVEL {
        let row = |[y, first, last]: &Span| ((2 << last) - (1 << first)) << (8 * y);
        return forest.add_leaf(spans.iter().fold(0, |bits, span| bits | row(span)));
    }
    let half = 1u64 << (level - 1);
    let [[nw, ne], [sw, se]] = [0, half].map(|top| {
        let [west, east] = [0, half].map(|left| -> Vec<Span> {
            let right = left + (half - 1);
            (spans.iter())
                .filter(|&&[y, first, last]| y & half == top && first <= right && last >= left)
                .map(|&[y, first, last]| [y - top, first.max(left) - left, last.min(right) - left])
                .collect()
        });
        let west_node = join_spans(forest, &west, level - 1);
        [west_node, if east == west { west_node } else { join_spans(forest, &east, level - 1) }]
    });
    forest.add_branch([nw, ne, sw, se])
}
