//! Listing a [`CellSet`] in reading order, in time that follows its population and room that
//! follows its distinct nodes.

use super::blocks::{BLOCK_LEVEL, states_of_leaf};
use super::quadtree::{LEAF_LEVEL, Quadtree};
use super::tree::{EMPTY, NodeId, Tree};
use super::{CellSet, OutOfRange};
use crate::geometry::Point;

/// Consecutive live cells in one row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub(crate) start: Point,
    pub(crate) length: u64,
}

impl Run {
    pub(crate) fn points(self) -> impl Iterator<Item = Point> {
        let Point { x, y } = self.start;
        (0..self.length).map(move |i| Point::new(x.wrapping_add_unsigned(i), y))
    }
}

impl CellSet {
    /// The longest runs of live cells, in reading order.
    pub(crate) fn runs(&self) -> Result<impl Iterator<Item = Run> + '_, OutOfRange> {
        let mut pieces = self.bands()?.flat_map(|band| band.into_runs(&self.tree)).peekable();
        Ok(std::iter::from_fn(move || {
            let mut run = pieces.next()?;
            let follows = |run: Run, next: &Run| {
                next.start.y == run.start.y && next.start.x.abs_diff(run.start.x) == run.length
            };
            while let Some(next) = pieces.next_if(|next| follows(run, next)) {
                run.length += next.length;
            }
            Some(run)
        }))
    }

    /// For a set of [blocks](super::blocks): each cell that is not in state 0, in reading order.
    pub(super) fn block_states(
        &self,
    ) -> Result<impl Iterator<Item = (Point, u8)> + '_, OutOfRange> {
        Ok(self.bands()?.flat_map(|band| band.into_states(&self.tree)))
    }

    /// The bands of leaves, top to bottom.
    fn bands(&self) -> Result<impl Iterator<Item = Band> + '_, OutOfRange> {
        let mut pending = Vec::new();
        if let Some(bounds) = self.bounds() {
            if bounds.first().iter().chain(&bounds.last()).any(|at| i64::try_from(at).is_err()) {
                return Err(OutOfRange);
            }
            let [left, top] =
                self.origin.each_ref().map(|at| i128::try_from(at).or(Err(OutOfRange)));
            let parts = vec![Part::Square(self.tree.root)];
            let whole = (0, left? as i64);
            pending.push(Band { top: top? as i64, level: self.tree.level, parts, whole });
        }
        let mut listed_at = vec![0; self.tree.len()];
        Ok(std::iter::from_fn(move || {
            loop {
                let band = pending.pop()?;
                if band.level == LEAF_LEVEL {
                    return Some(band);
                }
                pending.extend(
                    [1, 0].into_iter().filter_map(|row| band.half(row, &self.tree, &mut listed_at)),
                );
            }
        }))
    }
}

/// The non-empty squares of one level that share a top row. Like the tree, it holds whatever
/// repeats only once, so a long row of the same squares takes little room.
///
/// A square can stick out past the range of `i64` even when its cells do not, so positions wrap.
struct Band {
    top: i64,
    level: u32,
    /// Each comes after those that it is made of.
    parts: Vec<Part>,
    whole: Placed,
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Square(NodeId),
    /// West, then east.
    Pair(Placed, Placed),
}

/// A part's index, and how far to the right it lies.
type Placed = (u32, i64);

fn moved((part, x): Placed, by: i64) -> Placed {
    (part, x.wrapping_add(by))
}

impl Band {
    /// The upper half for `row` 0, and the lower for 1, unless it is empty. `listed_at` is working
    /// space: where each node was last put among some band's parts.
    fn half(&self, row: usize, tree: &Tree, listed_at: &mut [u32]) -> Option<Band> {
        let level = self.level - 1;
        let side = 1i64.checked_shl(level).unwrap_or(0);
        let mut parts = Vec::with_capacity(2 * self.parts.len() + 1);
        let mut halves: Vec<Option<Placed>> = Vec::with_capacity(self.parts.len());
        for &part in &self.parts {
            let sides = match part {
                Part::Square(node) => [0, 1].map(|column| {
                    let child =
                        Some(tree.children(node)[2 * row + column]).filter(|&id| id != EMPTY)?;
                    let index = &mut listed_at[child as usize];
                    if parts.get(*index as usize) != Some(&Part::Square(child)) {
                        *index = parts.len() as u32;
                        parts.push(Part::Square(child));
                    }
                    Some((*index, side.wrapping_mul(column as i64)))
                }),
                Part::Pair(west, east) => {
                    [west, east].map(|(part, x)| Some(moved(halves[part as usize]?, x)))
                }
            };
            halves.push(match sides {
                [Some(west), Some(east)] => {
                    parts.push(Part::Pair(west, east));
                    Some((parts.len() as u32 - 1, 0))
                }
                [west, east] => west.or(east),
            });
        }
        let whole = moved(halves[self.whole.0 as usize]?, self.whole.1);
        Some(Band {
            top: self.top.wrapping_add(side.wrapping_mul(row as i64)),
            level,
            parts,
            whole,
        })
    }

    /// The cells in a band of leaves that hold blocks, which has two rows of them.
    fn into_states(self, tree: &Tree) -> impl Iterator<Item = (Point, u8)> {
        let mut pending = vec![(1, self.whole), (0, self.whole)];
        let pairs = std::iter::from_fn(move || {
            loop {
                let (row, (part, x)) = pending.pop()?;
                match self.parts[part as usize] {
                    Part::Pair(west, east) => {
                        pending.extend([east, west].map(|side| (row, moved(side, x))))
                    }
                    Part::Square(leaf) => {
                        let states = states_of_leaf(tree.leaf(leaf));
                        let first =
                            Point::new(x >> BLOCK_LEVEL, (self.top >> BLOCK_LEVEL) + row as i64);
                        let second = Point::new(first.x + 1, first.y);
                        return Some([(first, states[2 * row]), (second, states[2 * row + 1])]);
                    }
                }
            }
        });
        pairs.flatten().filter(|&(_, state)| state != 0)
    }

    /// The runs in a band of leaves, in reading order. None crosses from one leaf to the next.
    fn into_runs(self, tree: &Tree) -> impl Iterator<Item = Run> {
        // For each part, all its leaves laid over each other.
        let mut overlaid: Vec<u64> = Vec::with_capacity(self.parts.len());
        for part in &self.parts {
            overlaid.push(match *part {
                Part::Square(leaf) => tree.leaf(leaf),
                Part::Pair(west, east) => overlaid[west.0 as usize] | overlaid[east.0 as usize],
            });
        }
        let mut row = 0;
        let mut pending = vec![self.whole];
        let mut cells = 0u8;
        let mut left = 0i64;
        std::iter::from_fn(move || {
            while cells == 0 {
                row += usize::from(pending.is_empty());
                let (part, x) = pending.pop().unwrap_or(self.whole);
                let in_row = *overlaid[part as usize].to_le_bytes().get(row)?;
                match self.parts[part as usize] {
                    Part::Square(_) => (cells, left) = (in_row, x),
                    Part::Pair(..) if in_row == 0 => {}
                    Part::Pair(west, east) => pending.extend([moved(east, x), moved(west, x)]),
                }
            }
            let skipped = cells.trailing_zeros();
            let length = (cells >> skipped).trailing_ones();
            cells &= u8::MAX.checked_shl(skipped + length).unwrap_or(0);
            let start =
                Point::new(left.wrapping_add(skipped.into()), self.top.wrapping_add(row as i64));
            Some(Run { start, length: length.into() })
        })
    }
}
