//! The live cells of all the matches, as a tree.

use hashbrown::HashMap;

use super::needle::Needle;
use super::scan::{Content, MatchTree};
use crate::cells::{CellSet, EMPTY, Forest, LEAF_LEVEL, NodeId, Quadtree};
use crate::geometry::Point;

pub(super) fn of(tree: &MatchTree, needle: &Needle) -> CellSet {
    let Some(root) = tree.root else { return CellSet::default() };
    let mut painter = Painter { forest: Forest::new(), unions: HashMap::new() };
    // For each square, one node that covers its whole block.
    let mut blocks: Vec<NodeId> = Vec::with_capacity(tree.squares.len());
    for square in &tree.squares {
        blocks.push(match &square.content {
            Content::Matches(matches) => {
                let cells_of = |&(corner, shape): &(Point, usize)| {
                    let cells = needle.shapes[shape].cells.iter();
                    cells.map(move |cell| Point::new(corner.x + cell.x, corner.y + cell.y))
                };
                painter
                    .node(&matches.iter().flat_map(cells_of).collect::<Vec<_>>(), square.level + 1)
            }
            Content::Quadrants(quadrants) => {
                let parts = quadrants.map(|part| part.map_or(EMPTY, |index| blocks[index]));
                painter.overlapped(parts, square.level)
            }
        });
    }
    painter.forest.finish(blocks[root], tree.squares[root].level + 1, tree.origin.clone())
}

struct Painter {
    forest: Forest,
    unions: HashMap<[NodeId; 2], NodeId>,
}

impl Painter {
    /// The node of `level` with these cells, which all lie in one such square.
    fn node(&mut self, cells: &[Point], level: u32) -> NodeId {
        if level == LEAF_LEVEL || cells.is_empty() {
            let bits = cells.iter().map(|cell| 1 << (8 * (cell.y & 7) + (cell.x & 7)));
            return self.forest.add_leaf(bits.fold(0, |leaf, bit| leaf | bit));
        }
        let mut quadrants: [Vec<Point>; 4] = Default::default();
        for &cell in cells {
            let [east, south] = [cell.x, cell.y].map(|at| (at >> (level - 1) & 1) as usize);
            quadrants[2 * south + east].push(cell);
        }
        let children = quadrants.map(|cells| self.node(&cells, level - 1));
        self.forest.add_branch(children)
    }

    /// A node of the level above four, which lie half a side apart from its top left.
    fn overlapped(&mut self, parts: [NodeId; 4], level: u32) -> NodeId {
        let mut grid = [[EMPTY; 4]; 4];
        for (i, part) in parts.into_iter().enumerate() {
            for (j, child) in self.forest.children(part).into_iter().enumerate() {
                let (x, y) = (i % 2 + j % 2, i / 2 + j / 2);
                let slot = &mut grid[y / 2 * 2 + x / 2][y % 2 * 2 + x % 2];
                *slot = self.forest.union([*slot, child], level - 1, &mut self.unions);
            }
        }
        let children = grid.map(|quadrant| self.forest.add_branch(quadrant));
        self.forest.add_branch(children)
    }
}
