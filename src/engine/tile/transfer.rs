//! Copying cells between a [`CellSet`] and tiles.

use super::field::Field;
use super::layout::{Cells, HEIGHT, WIDTH, locate};
use crate::cells::{
    Bitmap, CellSet, CellSetBuilder, EMPTY, Forest, LEAF_LEVEL, NodeId, Quadtree, TermSum, Tree,
};
use crate::engine::SimulationError;
use crate::engine::context::Context;
use crate::geometry::Point;

const LEAF_SIDE: usize = 1 << LEAF_LEVEL;

/// Adds cells whose coordinates fit `i64` to an empty field. It wakes nothing.
pub(super) fn import(
    cells: &CellSet,
    field: &mut Field,
    context: &Context,
) -> Result<(), SimulationError> {
    let cells = with_aligned_leaves(cells);
    check_room(&cells, context)?;
    if cells.is_empty() {
        return Ok(());
    }
    let [x, y] =
        cells.origin().each_ref().map(|at| i64::try_from(at).or(Err(SimulationError::OutOfRange)));
    let tree = cells.tree();
    // A full tile takes 60 nodes, so this is enough for a soup and its first growth.
    let expected = (tree.len() as u64 / 48).min(context.memory() / Field::BYTES_PER_TILE);
    field.reserve(expected as usize);
    Importer { tree, field, context }.add_column(x?, tree.level, &[(y?, tree.root)])
}

struct Importer<'a> {
    tree: &'a Tree,
    field: &'a mut Field,
    context: &'a Context,
}

impl Importer<'_> {
    /// Adds nodes that lie one below another, each given with its top row. Going by columns makes
    /// the tiles in the order in which a sweep would put them.
    fn add_column(
        &mut self,
        left: i64,
        level: u32,
        nodes: &[(i64, NodeId)],
    ) -> Result<(), SimulationError> {
        if level == LEAF_LEVEL {
            return self.add_leaves(left, nodes);
        }
        let half = 1 << (level - 1);
        let mut column = Vec::with_capacity(2 * nodes.len());
        // Here and below, the nodes are read in a loop of their own, so that their cache misses overlap.
        let families: Vec<_> = nodes.iter().map(|&(_, node)| self.tree.children(node)).collect();
        for side in 0..2 {
            column.clear();
            for (&(top, _), children) in nodes.iter().zip(&families) {
                let halves = [(top, children[side]), (top + half, children[2 + side])];
                column.extend(halves.into_iter().filter(|&(_, child)| child != EMPTY));
            }
            if !column.is_empty() {
                self.add_column(left + side as i64 * half, level - 1, &column)?;
            }
        }
        Ok(())
    }

    fn add_leaves(&mut self, left: i64, leaves: &[(i64, NodeId)]) -> Result<(), SimulationError> {
        let mut latest = None;
        let contents: Vec<_> = leaves.iter().map(|&(_, leaf)| self.tree.leaf(leaf)).collect();
        for (&(top, _), cells) in leaves.iter().zip(contents) {
            let (place, x, y) = locate(Point::new(left, top));
            let id = match latest {
                Some((known, id)) if known == place => id,
                _ if self.field.bytes() > self.context.memory() => {
                    return Err(SimulationError::OutOfMemory);
                }
                _ => self.field.get_or_create(place),
            };
            latest = Some((place, id));
            self.field.now[id as usize].add_leaf(x, y, cells);
        }
        self.context.interrupt.check()
    }
}

/// Refuses at once what could not fit even if every tile were full of leaves.
fn check_room(cells: &CellSet, context: &Context) -> Result<(), SimulationError> {
    const LEAVES_PER_TILE: f64 = (WIDTH * HEIGHT / LEAF_SIDE.pow(2)) as f64;
    let most_leaves = (context.memory() / Field::BYTES_PER_TILE) as f64 * LEAVES_PER_TILE;
    let tree = cells.tree();
    if 4f64.powi((tree.level - LEAF_LEVEL) as i32) <= most_leaves {
        return Ok(());
    }
    let leaves = tree.fold(|leaf| f32::from(leaf != 0), |parts| parts.into_iter().sum());
    if f64::from(leaves[tree.root as usize]) > most_leaves {
        Err(SimulationError::OutOfMemory)
    } else {
        Ok(())
    }
}

/// The same cells in a tree whose leaves start at multiples of 8, so that none straddles two tiles.
fn with_aligned_leaves(cells: &CellSet) -> CellSet {
    let corner = cells.origin().each_ref().map(|at| at >> LEAF_LEVEL << LEAF_LEVEL);
    if corner == *cells.origin() {
        return cells.clone();
    }
    let mut forest = Forest::new();
    let level = cells.tree().level + 1;
    let root = forest.window(cells, &corner, level);
    forest.finish(root, level, corner)
}

/// A tile's rows, eight at a time with the number of the first, leaving out those that are empty.
fn eights(cells: &Cells) -> impl Iterator<Item = (i64, [u32; LEAF_SIDE])> {
    let tops = (0..HEIGHT).step_by(LEAF_SIDE);
    let all = tops.map(|top| (top as i64, std::array::from_fn(|y| cells.row(top + y))));
    all.filter(|(_, rows)| *rows != [0; LEAF_SIDE])
}

/// `corner` is the tile's top left cell, here and below.
pub(super) fn export(cells: &Cells, corner: Point, builder: &mut CellSetBuilder) {
    for (top, rows) in eights(cells) {
        builder.add_rows(Point::new(corner.x, corner.y + top), rows.map(u64::from));
    }
}

pub(super) fn paint(cells: &Cells, corner: Point, bitmap: &mut Bitmap) {
    for y in 0..HEIGHT {
        let [west, middle, east, _] = cells.row(y).to_le_bytes();
        bitmap.paint_row(Point::new(corner.x, corner.y + y as i64), [west, middle, east]);
    }
}

pub(super) fn term_sum(cells: &Cells, corner: Point) -> TermSum {
    let leaves = eights(cells).flat_map(|(top, rows)| {
        (0..WIDTH as i64).step_by(LEAF_SIDE).map(move |left| {
            let leaf = u64::from_le_bytes(rows.map(|row| (row >> left) as u8));
            TermSum::of_leaf(leaf).moved(Point::new(left, top))
        })
    });
    leaves.sum::<TermSum>().moved(corner)
}
