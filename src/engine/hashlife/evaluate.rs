//! The HashLife recursion: the middles of many squares of one level, some generations later.
//!
//! Working out one node is ten lookups, most of which miss the cache. So the unknown nodes of a
//! level go through each stage together, and their misses overlap.
//!
//! A batch of lookups leaves the places of empty squares alone, so any list that one fills, here or
//! in `stream`, starts as all [`Id::EMPTY`].

use super::id::{Id, Span, node_key};
use super::leaf::{self, BASE, BaseCases};
use super::states;
use super::worker::{Worker, Workspace};
use crate::cells::blocks::BLOCK_LEVEL;
use crate::cells::subsquare;

/// A node has nine overlapping squares, in reading order. Those at its corners are its children.
pub(super) const NINE: usize = 9;
pub(super) const CORNERS: [usize; 4] = [0, 2, 6, 8];
pub(super) const SIDES: [usize; 5] = [1, 3, 4, 5, 7];
/// The squares that are advanced for one node: those nine, and then four.
const SQUARES: usize = NINE + 4;

impl Worker<'_> {
    /// Finds the results of nodes above the base case. If that is cut short, the squares that it
    /// had come to are left in hand.
    pub(super) fn work_out(
        &mut self,
        level: u32,
        span: Span,
        nodes: &[Id],
        results: &mut [Id],
    ) -> Option<()> {
        let costs = &self.attempt.context.costs;
        let splits_streams = self.store.flows.is_some();
        let (layers, cost) = if splits_streams { (2, costs.layered_node) } else { (1, costs.node) };
        self.spend(nodes.len() as f64 * cost)?;
        let len = SQUARES * layers * nodes.len();
        let mut buffer = self.space.ids.take(2 * len);
        let (squares, parts) = buffer[..2 * len].split_at_mut(len);
        squares.fill(Id::EMPTY);
        let outcome = if splits_streams {
            self.both_halves_of_layers(level, span, nodes, [squares, parts, results])
        } else {
            self.both_halves(level, span, nodes, [squares, parts, results])
        };
        if outcome.is_none() {
            self.space.in_hand.extend(&buffer[..len]);
        }
        self.space.ids.put_back(buffer);
        outcome
    }

    /// For each node, nine overlapping `squares` are taken part of the way, regrouped into four
    /// more, and taken the rest. `parts` is for their results.
    #[inline(always)]
    pub(super) fn both_halves(
        &mut self,
        level: u32,
        span: Span,
        nodes: &[Id],
        [squares, parts, results]: [&mut [Id]; 3],
    ) -> Option<()> {
        let (nines, fours) = squares.split_at_mut(NINE * nodes.len());
        let (nine_parts, four_parts) = parts.split_at_mut(NINE * nodes.len());
        let (first_half, second_half) = self.attempt.step.halves(level, span);
        self.prefetch_children(nodes, false);
        match first_half {
            Some(span) => {
                self.nine_squares(nodes, nines)?;
                self.advance(level - 1, span, nines, nine_parts)?;
            }
            None => self.nine_centres(level, nodes, nine_parts)?,
        }
        self.regroup(nine_parts, fours)?;
        self.advance(level - 1, second_half, fours, four_parts)?;
        let families = four_parts.as_chunks().0.iter().copied();
        self.store.add_nodes(families, &mut self.space.claims, results)
    }

    /// Finds the results of squares. What is left in `squares` is what was asked for.
    #[inline(always)]
    pub(super) fn advance(
        &mut self,
        level: u32,
        span: Span,
        squares: &mut [Id],
        results: &mut [Id],
    ) -> Option<()> {
        match &self.store.flows {
            Some(flows) => self.advance_layers(flows, level, span, squares, results),
            None => self.results(level, span, squares, results),
        }
    }

    #[inline(always)]
    fn prefetch_children(&self, nodes: &[Id], are_leaves: bool) {
        let children = self.store.child_reader();
        self.store.prefetch(nodes.iter().map(|&node| children(node)), are_leaves);
    }

    #[inline(always)]
    pub(super) fn nine_squares(&mut self, nodes: &[Id], nines: &mut [Id]) -> Option<()> {
        let children = self.store.child_reader();
        let keys = SIDES.len() * nodes.len();
        let mut batch = self.store.nodes.batch(keys, &mut self.space.claims.nodes);
        for (index, (&node, nine)) in nodes.iter().zip(nines.as_chunks_mut::<NINE>().0).enumerate()
        {
            let [nw, ne, sw, se] = children(node);
            [nine[0], nine[2], nine[6], nine[8]] = [nw, ne, sw, se];
            let grid = [children(nw), children(ne), children(sw), children(se)];
            for side in SIDES {
                batch.add(NINE * index + side, node_key(subsquare(&grid, side % 3, side / 3)));
            }
        }
        batch.finish(nines, Id::node)
    }

    /// The middles of those squares, as they are now. `level` is that of the nodes.
    fn nine_centres(&mut self, level: u32, nodes: &[Id], centres: &mut [Id]) -> Option<()> {
        let store = self.store;
        let children = store.child_reader();
        let Workspace { families, claims, .. } = &mut *self.space;
        centres.fill(Id::EMPTY);
        families.clear();
        for &node in nodes {
            let [nw, ne, sw, se] = children(node);
            let grid = [children(nw), children(ne), children(sw), children(se)];
            store.prefetch(grid, level - 1 == BASE);
            for y in 0..3 {
                families.extend([
                    subsquare(&grid, 0, y),
                    subsquare(&grid, 1, y),
                    subsquare(&grid, 2, y),
                ]);
            }
        }
        if level - 1 == BASE {
            let middle = |&family| leaf::part(&store.leaves_of(family), 8, 8);
            return store.add_leaves(families.iter().map(middle), claims, centres);
        }
        let middle = |&[nw, ne, sw, se]: &[Id; 4]| {
            [children(nw)[3], children(ne)[2], children(sw)[1], children(se)[0]]
        };
        store.add_nodes(families.iter().map(middle), claims, centres)
    }

    /// Makes four overlapping squares out of each nine.
    #[inline(always)]
    fn regroup(&mut self, nines: &[Id], fours: &mut [Id]) -> Option<()> {
        let mut batch = self.store.nodes.batch(fours.len(), &mut self.space.claims.nodes);
        for (index, &[nw, n, ne, w, c, e, sw, s, se]) in nines.as_chunks().0.iter().enumerate() {
            batch.add(4 * index, node_key([nw, n, w, c]));
            batch.add(4 * index + 1, node_key([n, ne, c, e]));
            batch.add(4 * index + 2, node_key([w, c, sw, s]));
            batch.add(4 * index + 3, node_key([c, e, s, se]));
        }
        batch.finish(fours, Id::node)
    }

    pub(super) fn base_cases(&mut self, span: Span, nodes: &[Id], found: &mut [Id]) -> Option<()> {
        self.prefetch_children(nodes, true);
        let store = self.store;
        let children = store.child_reader();
        self.space.squares.clear();
        self.space.squares.extend(nodes.iter().map(|&node| store.leaves_of(children(node))));
        self.advance_squares(span, found)
    }

    /// Runs the kernel on the workspace's squares, and leaves the results in its leaves too.
    pub(super) fn advance_squares(&mut self, span: Span, found: &mut [Id]) -> Option<()> {
        let context = self.attempt.context;
        let step = self.attempt.step;
        let generations = step.base(span);
        let kernel_cost = match context.states {
            Some(_) => 0.0,
            None => generations as f64 * context.costs.generation,
        };
        self.spend(found.len() as f64 * (context.costs.base_case + kernel_cost))?;

        let Workspace { squares, leaves, window, claims, .. } = &mut *self.space;
        leaves.clear();
        match &context.states {
            Some(kernel) => leaves.extend(squares.iter().map(|square| {
                states::advance(square, generations >> BLOCK_LEVEL, (kernel, window), context)
            })),
            None => {
                let parity = step.parity;
                context.kernel.run(BaseCases { squares, results: leaves, generations, parity });
            }
        }
        self.store.add_leaves(leaves.iter().copied(), claims, found)
    }
}
