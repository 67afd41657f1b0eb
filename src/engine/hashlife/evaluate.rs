//! The HashLife recursion: the middles of many squares of one level, some generations later.
//!
//! Working out one node is ten lookups, most of which miss the cache. So the unknown nodes of a
//! level go through each stage together, and their misses overlap.

use super::id::{Id, Span};
use super::leaf::{self, BASE, BaseCases};
use super::states;
use super::worker::{Worker, Workspace};
use crate::cells::blocks::BLOCK_LEVEL;
use crate::cells::subsquare;

/// Where the squares that are advanced in each half of the recursion are listed, so that they can
/// be kept if it is cut short.
pub(super) type Lists<'a> = [&'a mut Vec<Id>; 2];

impl Worker<'_> {
    /// For each node, nine overlapping squares are taken part of the way, regrouped into four, and
    /// taken the rest.
    pub(super) fn work_out(
        &mut self,
        level: u32,
        span: Span,
        nodes: &[Id],
        [nine, four]: Lists,
        results: &mut Vec<Id>,
    ) -> Option<()> {
        self.spend(nodes.len() as f64 * self.attempt.context.costs.node)?;
        let (first_half, second_half) = self.attempt.step.halves(level, span);
        let mut parts = self.list();
        match first_half {
            Some(span) => {
                self.nine_squares(nodes, nine)?;
                self.results(level - 1, span, nine, &mut parts)?;
            }
            None => self.nine_centres(level, nodes, &mut parts)?,
        }
        self.space.keys.clear();
        regrouped(&parts, &mut self.space.keys);
        self.intern_keys(four)?;
        parts.clear();
        self.results(level - 1, second_half, four, &mut parts)?;

        let added = self.store.add_nodes(parts.as_chunks().0, &mut self.space.claims, results);
        self.recycle(parts);
        self.noting_room(added)
    }

    /// Appends the north, west, centre, east and south squares of every node, and then the
    /// children of every node.
    pub(super) fn nine_squares(&mut self, nodes: &[Id], found: &mut Vec<Id>) -> Option<()> {
        self.list_sides(nodes);
        self.intern_keys(found)?;
        found.extend_from_slice(self.space.families.as_flattened());
        Some(())
    }

    /// Appends the middles of those squares, as they are now. `level` is that of the nodes.
    pub(super) fn nine_centres(
        &mut self,
        level: u32,
        nodes: &[Id],
        found: &mut Vec<Id>,
    ) -> Option<()> {
        self.list_sides(nodes);
        let store = self.store;
        let space = &mut *self.space;
        let children = self.store.child_reader();
        space.keys.extend(space.families.as_flattened().iter().map(|&child| children(child)));
        store.prefetch(space.keys.as_flattened(), level - 1 == BASE);
        if level - 1 == BASE {
            space.leaves.clear();
            space
                .leaves
                .extend(space.keys.iter().map(|&key| leaf::part(&store.leaves_of(key), 8, 8)));
            return self.intern_leaves(found);
        }
        for key in &mut space.keys {
            let [nw, ne, sw, se] = *key;
            *key = [children(nw)[3], children(ne)[2], children(sw)[1], children(se)[0]];
        }
        self.intern_keys(found)
    }

    /// Sets the keys to those of the five squares of each node that are not its children.
    fn list_sides(&mut self, nodes: &[Id]) {
        self.list_families(nodes, false);
        let Workspace { keys, families, .. } = &mut *self.space;
        let children = self.store.child_reader();
        keys.clear();
        keys.extend(families.iter().flat_map(|&[nw, ne, sw, se]| {
            let grid = [children(nw), children(ne), children(sw), children(se)];
            let square = |x, y| subsquare(&grid, x, y);
            [square(1, 0), square(0, 1), square(1, 1), square(2, 1), square(1, 2)]
        }));
    }

    /// Sets the families to the children of each node, and prefetches their records.
    #[inline(always)]
    fn list_families(&mut self, nodes: &[Id], are_leaves: bool) {
        let families = &mut self.space.families;
        let children = self.store.child_reader();
        families.clear();
        families.extend(nodes.iter().map(|&node| children(node)));
        self.store.prefetch(families.as_flattened(), are_leaves);
    }

    pub(super) fn base_cases(
        &mut self,
        span: Span,
        nodes: &[Id],
        found: &mut Vec<Id>,
    ) -> Option<()> {
        self.list_families(nodes, true);
        let Workspace { squares, families, .. } = &mut *self.space;
        squares.clear();
        squares.extend(families.iter().map(|&family| self.store.leaves_of(family)));
        self.advance_squares(span, found)
    }

    /// Runs the kernel on the workspace's squares, and leaves the results in its leaves too.
    pub(super) fn advance_squares(&mut self, span: Span, found: &mut Vec<Id>) -> Option<()> {
        let context = self.attempt.context;
        let step = self.attempt.step;
        let generations = step.base(span);
        if let Some(kernel) = &context.states {
            self.spend(self.space.squares.len() as f64 * context.costs.base_case)?;
            let Workspace { squares, leaves, window, .. } = &mut *self.space;
            let advance = |square| {
                states::advance(square, generations >> BLOCK_LEVEL, (kernel, window), context)
            };
            leaves.clear();
            leaves.extend(squares.iter().map(advance));
            return self.intern_leaves(found);
        }
        let each = context.costs.base_case + generations as f64 * context.costs.generation;
        self.spend(self.space.squares.len() as f64 * each)?;

        let squares = &self.space.squares;
        let results = &mut self.space.leaves;
        results.clear();
        context.kernel.run(BaseCases { squares, results, generations, parity: step.parity });
        self.intern_leaves(found)
    }
}

/// Appends the keys of the four squares that each nine make. The nines are listed as above.
pub(super) fn regrouped(nines: &[Id], keys: &mut Vec<[Id; 4]>) {
    let (sides, corners) = nines.split_at(nines.len() / 9 * 5);
    let nines = sides.as_chunks().0.iter().zip(corners.as_chunks().0);
    keys.extend(nines.flat_map(|(&[n, w, c, e, s], &[nw, ne, sw, se])| {
        [[nw, n, w, c], [n, ne, c, e], [w, c, sw, s], [c, e, s, se]]
    }));
}
