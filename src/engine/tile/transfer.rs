//! Copying cells between a [`CellSet`] and tiles.

use super::field::Field;
use super::layout::{Cells, HEIGHT, WIDTH, locate};
use crate::cells::{CellSet, CellSetBuilder, Forest, LEAF_LEVEL, NodeId, TermSum};
use crate::engine::backend::Halt;
use crate::engine::context::Context;
use crate::geometry::Point;

const LEAF_SIDE: usize = 1 << LEAF_LEVEL;

/// Adds cells whose coordinates fit `i64` to an empty field. It wakes nothing.
pub(super) fn import(cells: &CellSet, field: &mut Field, context: &Context) -> Result<(), Halt> {
    let cells = with_aligned_leaves(cells);
    check_room(&cells, context)?;
    for band in cells.bands().map_err(|_| Halt::OutOfRange)? {
        context.interrupt.check()?;
        let located =
            |&(left, _): &(i128, NodeId)| locate(Point::new(left as i64, band.top as i64));
        for leaves in band.nodes.chunk_by(|a, b| located(a).0 == located(b).0) {
            let id = field.get_or_create(located(&leaves[0]).0);
            for leaf in leaves {
                let (_, x, top) = located(leaf);
                for (y, byte) in (top..).zip(cells.tree().leaf(leaf.1).to_le_bytes()) {
                    field.now[id as usize].add(x, y, byte.into());
                }
            }
        }
        if field.bytes() > context.memory() {
            return Err(Halt::OutOfMemory);
        }
    }
    Ok(())
}

/// Refuses at once what could not fit even if every tile were full of leaves.
fn check_room(cells: &CellSet, context: &Context) -> Result<(), Halt> {
    const LEAVES_PER_TILE: f64 = (WIDTH * HEIGHT / LEAF_SIDE.pow(2)) as f64;
    let most_leaves = (context.memory() / Field::BYTES_PER_TILE) as f64 * LEAVES_PER_TILE;
    let tree = cells.tree();
    if 4f64.powi((tree.level - LEAF_LEVEL) as i32) <= most_leaves {
        return Ok(());
    }
    let leaves = tree.fold(|leaf| f32::from(leaf != 0), |parts| parts.into_iter().sum());
    if f64::from(leaves[tree.root as usize]) > most_leaves {
        Err(Halt::OutOfMemory)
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
    let (mut forest, level) = (Forest::new(), cells.tree().level + 1);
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

pub(super) fn term_sum(cells: &Cells, corner: Point) -> TermSum {
    let leaves = eights(cells).flat_map(|(top, rows)| {
        (0..WIDTH as i64).step_by(LEAF_SIDE).map(move |left| {
            let leaf = u64::from_le_bytes(rows.map(|row| (row >> left) as u8));
            TermSum::of_leaf(leaf).moved(Point::new(left, top))
        })
    });
    leaves.sum::<TermSum>().moved(corner)
}
