//! Looking for a needle in each different neighbourhood of a tree.
//!
//! A block is four adjacent nodes of one level. It answers for the anchors in a square the size of
//! one of them, which is inset from its top left by a fixed margin. The margin is wider than the
//! needle, so a match on any of those anchors lies within the block. That square is four smaller
//! ones, each answered for by a block of the level below; at the lowest level it is the middle.

use hashbrown::HashMap;
use num_bigint::BigInt;

use super::needle::{FIRST_PATCH, Needle};
use crate::cells::{
    CellSet, EMPTY, Forest, LEAF_LEVEL, LOWEST_BRANCH, NodeId, Quadtree, leaf_within, set_bits,
    subsquare,
};
use crate::geometry::{BigPoint, Count, Point};

type Block = [NodeId; 4];

pub(super) struct MatchTree {
    /// Each comes after its quadrants. None is without a match.
    pub(super) squares: Vec<Square>,
    pub(super) root: Option<usize>,
    /// The top left of the root's block.
    pub(super) origin: BigPoint,
}

/// The matches that a block answers for. Places count from the top left of the block.
pub(super) struct Square {
    pub(super) level: u32,
    pub(super) count: Count,
    /// The corner of the first match in reading order.
    pub(super) first: BigPoint,
    pub(super) content: Content,
}

pub(super) enum Content {
    /// Each match's corner and shape, in reading order.
    Matches(Vec<(Point, usize)>),
    Quadrants([Option<usize>; 4]),
}

impl Square {
    pub(super) fn of_matches(level: u32, matches: Vec<(Point, usize)>) -> Option<Self> {
        let first = matches.first().map(|(corner, _)| [corner.x.into(), corner.y.into()])?;
        let count = (matches.len() as u64).into();
        Some(Self { level, count, first, content: Content::Matches(matches) })
    }

    pub(super) fn of_quadrants(
        level: u32,
        quadrants: [Option<usize>; 4],
        squares: &[Square],
    ) -> Option<Self> {
        let parts = || (0..4).filter_map(|i| Some((i, &squares[quadrants[i]?])));
        let firsts = parts().map(|(i, part)| quadrant_origin(&part.first, level, i));
        let first = firsts.min_by(|[x, y], [other_x, other_y]| (y, x).cmp(&(other_y, other_x)))?;
        let count = parts().map(|(_, part)| part.count.clone()).sum();
        Some(Self { level, count, first, content: Content::Quadrants(quadrants) })
    }
}

/// Where a quadrant's block starts, if that of its parent of `level` starts at `origin`.
pub(super) fn quadrant_origin(origin: &BigPoint, level: u32, quadrant: usize) -> BigPoint {
    [0, 1].map(|axis| &origin[axis] + (BigInt::from(quadrant >> axis & 1) << (level - 1)))
}

pub(super) fn scan<E>(
    needle: &Needle,
    haystack: &CellSet,
    proceed: impl FnMut() -> Result<(), E>,
) -> Result<MatchTree, E> {
    let margin = (needle.side + 1).next_power_of_two();
    let lowest = (margin.ilog2() + 1).max(LOWEST_BRANCH);
    // With the haystack as its south-east quadrant, a square has all of it beyond the margin.
    let half = haystack.tree().level.max(lowest);
    let origin = haystack.origin().each_ref().map(|at| at - (BigInt::from(1) << half));
    let mut forest = Forest::new();
    let whole = forest.window(haystack, &origin, half + 1);
    let mut scanner = Scanner {
        needle,
        forest,
        lowest,
        squares: Default::default(),
        known: Default::default(),
        proceed,
    };
    let root = scanner.square([whole, EMPTY, EMPTY, EMPTY], half + 1)?;
    Ok(MatchTree { squares: scanner.squares, root, origin })
}

struct Scanner<'a, P> {
    needle: &'a Needle,
    forest: Forest,
    /// The level of the blocks whose cells are looked at.
    lowest: u32,
    squares: Vec<Square>,
    known: HashMap<Block, Option<usize>>,
    proceed: P,
}

impl<E, P: FnMut() -> Result<(), E>> Scanner<'_, P> {
    fn square(&mut self, block: Block, level: u32) -> Result<Option<usize>, E> {
        if block == [EMPTY; 4] {
            return Ok(None);
        }
        if let Some(&known) = self.known.get(&block) {
            return Ok(known);
        }
        (self.proceed)()?;
        let square = if level == self.lowest {
            self.by_cells(block)
        } else {
            self.by_quadrants(block, level)?
        };
        let index = square.is_some().then_some(self.squares.len());
        self.squares.extend(square);
        self.known.insert(block, index);
        Ok(index)
    }

    fn by_quadrants(&mut self, block: Block, level: u32) -> Result<Option<Square>, E> {
        let grid = block.map(|node| self.forest.children(node));
        let mut quadrants = [None; 4];
        for (i, quadrant) in quadrants.iter_mut().enumerate() {
            *quadrant = self.square(subsquare(&grid, i % 2, i / 2), level - 1)?;
        }
        Ok(Square::of_quadrants(level, quadrants, &self.squares))
    }

    fn by_cells(&self, block: Block) -> Option<Square> {
        let level = self.lowest;
        let mut matches = Vec::new();
        let middle = subsquare(&block.map(|node| self.forest.children(node)), 1, 1);
        let margin = 1 << (level - 1);
        self.each_cell(middle, level - 1, Point::new(margin, margin), &mut |anchor| {
            self.match_at(block, anchor, &mut matches);
        });
        matches.sort_unstable();
        Square::of_matches(level, matches)
    }

    /// Visits the live cells of a block that could be anchors, as far as their own leaves show.
    fn each_cell(&self, block: Block, level: u32, origin: Point, visit: &mut impl FnMut(Point)) {
        const NOT_FIRST_COLUMN: u64 = u64::from_le_bytes([0xfe; 8]);
        for (i, node) in (0..).zip(block).filter(|&(_, node)| node != EMPTY) {
            let Point { x, y } = origin;
            let (x, y) = (x + ((i % 2) << level), y + ((i / 2) << level));
            if level > LEAF_LEVEL {
                self.each_cell(self.forest.children(node), level - 1, Point::new(x, y), visit);
                continue;
            }
            let cells = self.forest.leaf(node);
            let follow_another = (cells << 1 & NOT_FIRST_COLUMN) | cells << 8;
            for bit in set_bits(cells & !follow_another).map(i64::from) {
                visit(Point::new(x + bit % 8, y + bit / 8));
            }
        }
    }

    fn match_at(&self, block: Block, anchor: Point, matches: &mut Vec<(Point, usize)>) {
        let cells_at = |offset: Point| self.patch(block, anchor.x + offset.x, anchor.y + offset.y);
        let near = cells_at(FIRST_PATCH);
        for (index, shape) in self.needle.shapes.iter().enumerate() {
            if shape.first_patch.fits(near)
                && shape.other_patches.iter().all(|patch| patch.fits(cells_at(patch.offset)))
            {
                matches.push((Point::new(anchor.x - shape.cells[0].x, anchor.y), index));
            }
        }
    }

    /// The 8x8 cells of a lowest block that start at (`x`, `y`).
    fn patch(&self, block: Block, x: i64, y: i64) -> u64 {
        let leaves = [0, 1, 2, 3].map(|i| self.leaf(block, x + i % 2 * 8, y + i / 2 * 8));
        leaf_within(leaves, (x & 7) as usize, (y & 7) as usize)
    }

    /// The leaf that holds a cell; none, outside the block.
    fn leaf(&self, block: Block, x: i64, y: i64) -> u64 {
        if (x | y) >> (self.lowest + 1) != 0 {
            return 0;
        }
        let quadrant = |level: u32| (2 * (y >> level & 1) + (x >> level & 1)) as usize;
        let descend = |node, level| self.forest.children(node)[quadrant(level)];
        self.forest
            .leaf((LEAF_LEVEL..self.lowest).rev().fold(block[quadrant(self.lowest)], descend))
    }
}
