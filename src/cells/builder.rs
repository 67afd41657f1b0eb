//! Assembling a [`CellSet`] from pieces of rows, given in any order.

use super::tree::{EMPTY, Forest, LEAF_LEVEL, NodeId};
use super::{CellSet, Run};
use crate::geometry::Point;

/// Strips are gathered into squares of this level, one `u64` to a row.
const SQUARE_LEVEL: u32 = 6;
/// Runs this long are built on the tree, so that their length costs nothing.
const LONG_RUN: u64 = 256;

/// Enough strips for 32 rows of 131,072 cells.
const RECENT: usize = 8192;

/// Eight rows of 64 cells.
type Strip = [u64; 8];
/// A strip with its `[x, y]` in the tree's square.
type Placed<'a> = ([u64; 2], &'a Strip);

/// Every cell given to it must be within the range of `i64`.
pub(crate) struct Builder {
    /// Each with its top left cell. One place can have several, which add up.
    strips: Vec<(Point, Strip)>,
    /// Where to look for a strip that is being filled. Cells come mostly row by row, so this small
    /// cache merges nearly as well as a map of them all, and stays in the CPU's cache.
    recent: Box<[u32; RECENT]>,
    long_runs: Vec<Run>,
}

impl Default for Builder {
    fn default() -> Self {
        Self { strips: Vec::new(), recent: Box::new([0; RECENT]), long_runs: Vec::new() }
    }
}

impl Builder {
    /// Adds up to 64 cells: bit i is the cell i to the right of `start`.
    #[inline]
    pub(crate) fn add_bits(&mut self, start: Point, bits: u64) {
        let shifted = u128::from(bits) << (start.x & 63);
        for (i, word) in [shifted as u64, (shifted >> 64) as u64].into_iter().enumerate() {
            if word != 0 {
                self.strip(start, i)[(start.y & 7) as usize] |= word;
            }
        }
    }

    /// Adds eight rows of up to 64 cells. `start.y` must be a multiple of 8.
    pub(crate) fn add_rows(&mut self, start: Point, rows: Strip) {
        let shifted = rows.map(|row| u128::from(row) << (start.x & 63));
        for i in 0..2 {
            let words = shifted.map(|row| (row >> (64 * i)) as u64);
            if words != [0; 8] {
                self.strip(start, i).iter_mut().zip(words).for_each(|(row, word)| *row |= word);
            }
        }
    }

    pub(crate) fn add_run(&mut self, run: Run) {
        if run.length >= LONG_RUN {
            return self.long_runs.push(run);
        }
        for done in (0..run.length).step_by(64) {
            let start = Point::new(run.start.x + done as i64, run.start.y);
            self.add_bits(start, !0 >> (64 - (run.length - done).min(64)));
        }
    }

    /// The strip that holds `cell`, or the one `skip` further right.
    #[inline]
    fn strip(&mut self, cell: Point, skip: usize) -> &mut Strip {
        let corner = Point::new((cell.x & !63) + 64 * skip as i64, cell.y & !7);
        let slot = &mut self.recent[((corner.x >> 4) + (corner.y >> 3 & 3)) as usize % RECENT];
        if self.strips.get(*slot as usize).is_none_or(|(at, _)| *at != corner) {
            *slot = self.strips.len() as u32;
            self.strips.push((corner, Strip::default()));
            let last = self.strips.len() - 1;
            return &mut self.strips[last].1;
        }
        &mut self.strips[*slot as usize].1
    }

    pub(crate) fn finish(self) -> CellSet {
        let (corner, level) = square_around(self.strips.iter().map(|&(at, _)| at));
        let mut strips: Vec<_> = (self.strips.iter())
            .map(|(at, strip)| ([at.x.abs_diff(corner.x), at.y.abs_diff(corner.y)], strip))
            .collect();
        let mut forest = Forest::forgetful(4 * strips.len());
        let root = join_strips(&mut forest, &mut strips, level);
        let cells = forest.finish(root, level, [corner.x.into(), corner.y.into()]);
        if self.long_runs.is_empty() {
            cells
        } else {
            cells.union(&from_long_runs(&self.long_runs))
        }
    }
}

/// The top left cell and level of a square on the 64-cell grid that holds all the cells.
fn square_around(cells: impl Iterator<Item = Point> + Clone) -> (Point, u32) {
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

/// A row, and the first and last live column in it.
type Span = [u64; 3];

fn from_long_runs(runs: &[Run]) -> CellSet {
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
