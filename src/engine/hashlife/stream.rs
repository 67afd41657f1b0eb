//! StreamLife: the recursion of `evaluate`, on squares of two [`Layers`].
//!
//! Where two streams of gliders pass each other, every offset between them is a new square to
//! HashLife, so its work follows the product of their lengths. Here the base case puts what is
//! going north or west in a layer of its own. Two layers that `flow` past each other are advanced
//! one at a time, and the square that they make together is never built.
//!
//! Any other two layers are stored as a **pair**: a record in the table of nodes, with results like
//! a node's. A result that has a second layer is a pair too.

use std::hint::select_unpredictable;

use hashbrown::HashMap;

use super::evaluate::{Lists, regrouped};
use super::flow::{BACKWARDS, Flow};
use super::id::{Id, Span};
use super::layers::Layers;
use super::leaf::{self, BASE, Leaf};
use super::worker::Worker;
use crate::cells::{Quadtree, subsquare};
use crate::engine::kernel::square_of;
use crate::engine::prefetch::Cache;

impl Worker<'_> {
    /// As [`work_out`](Self::work_out), for nodes and pairs.
    pub(super) fn work_out_layers(
        &mut self,
        level: u32,
        span: Span,
        squares: &[Id],
        [nine, four]: Lists,
        results: &mut Vec<Id>,
    ) -> Option<()> {
        self.spend(squares.len() as f64 * self.attempt.context.costs.layered_node)?;
        let (first_half, second_half) = self.attempt.step.halves(level, span);
        let mut parts = [self.list(), self.list()];
        self.nine_of_each_layer(level, first_half.is_some(), squares, &mut parts)?;
        if let Some(span) = first_half {
            self.advance_layers(level - 1, span, &mut parts, nine)?;
        }
        self.replace_by_nodes(&mut parts, 4 * squares.len(), regrouped)?;
        self.advance_layers(level - 1, second_half, &mut parts, four)?;
        self.replace_by_nodes(&mut parts, squares.len(), |fours, keys| {
            keys.extend(fours.as_chunks::<4>().0)
        })?;
        self.intern_pairs([&parts[0], &parts[1]], results)?;
        parts.into_iter().for_each(|list| self.recycle(list));
        Some(())
    }

    /// Fills a list for each layer with the nine squares, or their centres, of each of `squares`.
    /// Here and below, both layers are looked up together, so that their cache misses overlap.
    fn nine_of_each_layer(
        &mut self,
        level: u32,
        are_whole: bool,
        squares: &[Id],
        parts: &mut [Vec<Id>; 2],
    ) -> Option<()> {
        let store = self.store;
        let mut nodes = self.list();
        let mut nines = self.list();
        let layers = if squares.iter().any(|square| square.is_pair()) { 2 } else { 1 };
        for layer in 0..layers {
            nodes.extend(squares.iter().map(|&square| store.layers(square)[layer]));
        }
        if are_whole {
            self.nine_squares(&nodes, &mut nines)?
        } else {
            self.nine_centres(level, &nodes, &mut nines)?
        }
        let (sides, corners) = nines.split_at(5 * nodes.len());
        let of_layers = sides.chunks(5 * squares.len()).zip(corners.chunks(4 * squares.len()));
        for (parts, (sides, corners)) in parts.iter_mut().zip(of_layers) {
            parts.extend_from_slice(sides);
            parts.extend_from_slice(corners);
        }
        parts[1].resize(9 * squares.len(), Id::EMPTY);
        [nodes, nines].into_iter().for_each(|list| self.recycle(list));
        Some(())
    }

    /// Replaces each layer's list by the `count` nodes whose keys `list_keys` makes from it.
    fn replace_by_nodes(
        &mut self,
        [firsts, seconds]: &mut [Vec<Id>; 2],
        count: usize,
        list_keys: impl Fn(&[Id], &mut Vec<[Id; 4]>),
    ) -> Option<()> {
        self.space.keys.clear();
        list_keys(firsts, &mut self.space.keys);
        if !are_all_empty(seconds) {
            list_keys(seconds, &mut self.space.keys);
        }
        firsts.clear();
        self.intern_keys(firsts)?;
        seconds.clear();
        seconds.extend(firsts.drain(count..));
        seconds.resize(count, Id::EMPTY);
        Some(())
    }

    /// Replaces squares, given as a list for each layer, by their results. The nodes and pairs that
    /// stood for them are left in `asked`.
    pub(super) fn advance_layers(
        &mut self,
        level: u32,
        span: Span,
        [firsts, seconds]: &mut [Vec<Id>; 2],
        asked: &mut Vec<Id>,
    ) -> Option<()> {
        let both = self.with_both_layers(firsts, seconds);
        let mut layers = self.list();
        layers.extend(both.iter().flat_map(|&at| [firsts[at as usize], seconds[at as usize]]));
        self.space.flows.prefetch(&layers);
        self.recycle(layers);

        // Most squares have one layer, which stands for them.
        asked.extend(firsts.iter().zip(&*seconds).map(|(&first, &second)| first.max(second)));
        // Second layers that are advanced alone are asked for after all the rest.
        let mut apart = self.places();
        let mut joined = self.places();
        for &at in &both {
            let [first, second] = [firsts[at as usize], seconds[at as usize]];
            if self.pass_each_other([first, second], level)? {
                asked[at as usize] = first;
                asked.push(second);
                apart.push(at);
            } else {
                joined.push(at);
            }
        }
        self.intern_pairs_at(&joined, [firsts, seconds], asked)?;

        let mut results = self.list();
        self.results(level, span, asked, &mut results)?;
        // Only a pair's record is wanted, and record 0 is always at hand.
        let record = |id: &Id| select_unpredictable(id.is_pair(), id.number(), 0);
        let cache = Cache::for_batch(results.len());
        self.store.nodes.prefetch_records(results.iter().map(record), cache);
        for ((first, second), &result) in firsts.iter_mut().zip(&mut *seconds).zip(&results) {
            [*first, *second] = self.store.layers(result);
        }
        for (&at, &result) in apart.iter().zip(&results[firsts.len()..]) {
            let at = at as usize;
            let other = self.store.layers(result);
            let mut known = HashMap::new();
            firsts[at] = self.union(firsts[at], other[0], &mut known)?;
            seconds[at] = self.union(seconds[at], other[1], &mut known)?;
        }
        self.recycle(results);
        self.space.spare_places.extend([both, apart, joined]);
        Some(())
    }

    /// An empty list of places in other lists.
    fn places(&mut self) -> Vec<u32> {
        let mut places = self.space.spare_places.pop().unwrap_or_default();
        places.clear();
        places
    }

    /// The places at which neither layer is empty.
    fn with_both_layers(&mut self, firsts: &[Id], seconds: &[Id]) -> Vec<u32> {
        let mut places = self.places();
        let mut count = 0;
        places.resize(firsts.len(), 0);
        // Every place is written down and only some are counted, which takes no branch.
        for ((&first, &second), at) in firsts.iter().zip(seconds).zip(0..) {
            places[count] = at;
            count += usize::from(first.min(second) != Id::EMPTY);
        }
        places.truncate(count);
        places
    }

    /// Sets some places of `ids` to the pairs that the layers make there.
    fn intern_pairs_at(
        &mut self,
        places: &[u32],
        [firsts, seconds]: [&[Id]; 2],
        ids: &mut [Id],
    ) -> Option<()> {
        if places.is_empty() {
            return Some(());
        }
        let key = |&at: &u32| Id::pair_key([firsts[at as usize], seconds[at as usize]]);
        let mut pairs = self.list();
        self.space.keys.clear();
        self.space.keys.extend(places.iter().map(key));
        self.intern_keys(&mut pairs)?;
        places.iter().zip(&pairs).for_each(|(&at, pair)| ids[at as usize] = pair.as_pair());
        self.recycle(pairs);
        Some(())
    }

    /// Appends an id for each square: its first layer if that is all, or else a pair.
    fn intern_pairs(&mut self, [firsts, seconds]: [&[Id]; 2], found: &mut Vec<Id>) -> Option<()> {
        let with_second = self.with_both_layers(seconds, seconds);
        let start = found.len();
        found.extend(firsts);
        self.intern_pairs_at(&with_second, [firsts, seconds], &mut found[start..])?;
        self.space.spare_places.push(with_second);
        Some(())
    }

    /// The cells of either square. Nearly always, one of them is empty.
    #[inline]
    fn union(&mut self, a: Id, b: Id, known: &mut HashMap<[Id; 2], Id>) -> Option<Id> {
        if a == Id::EMPTY || b == Id::EMPTY {
            return Some(a.max(b));
        }
        if let Some(&id) = known.get(&[a, b]) {
            return Some(id);
        }
        let id = if a.is_leaf() {
            self.intern_leaf(leaf::overlaid(self.store.leaf(a), self.store.leaf(b)))?
        } else {
            let mut children = self.store.children(a);
            for (child, other) in children.iter_mut().zip(self.store.children(b)) {
                *child = self.union(*child, other, known)?;
            }
            self.intern_node(children)?
        };
        known.insert([a, b], id);
        Some(id)
    }

    /// As [`base_cases`](Self::base_cases), sorting each result into a layer.
    pub(super) fn layered_base_cases(
        &mut self,
        span: Span,
        squares: &[Id],
        found: &mut Vec<Id>,
    ) -> Option<()> {
        let store = self.store;
        let mut leaves = self.list();
        self.space.squares.clear();
        self.space.squares.extend(squares.iter().map(|&square| {
            let [first, second] =
                store.layers(square).map(|node| store.leaves_of(store.children(node)));
            std::array::from_fn(|quadrant| leaf::overlaid(first[quadrant], second[quadrant]))
        }));
        self.advance_squares(span, &mut leaves)?;

        let mut gone_back = self.list();
        let outcomes = self.space.squares.iter().zip(&self.space.leaves).zip(&mut leaves);
        gone_back.extend(outcomes.map(|((start, result), id)| {
            let goes_back = span == Span::Full && has_gone_back(start, result);
            if goes_back { std::mem::take(id) } else { Id::EMPTY }
        }));
        self.intern_pairs([&leaves, &gone_back], found)?;
        [leaves, gone_back].into_iter().for_each(|list| self.recycle(list));
        Some(())
    }

    fn pass_each_other(&mut self, [first, second]: Layers, level: u32) -> Option<bool> {
        let forwards = self.flow(first, level)?;
        Some(forwards.forwards != 0 && forwards.passes(&self.flow(second, level)?))
    }

    fn flow(&mut self, node: Id, level: u32) -> Option<Flow> {
        if node == Id::EMPTY {
            return Some(Flow::EMPTY);
        }
        if let Some(known) = self.space.flows.get(node) {
            return Some(known);
        }
        self.spend(self.attempt.context.costs.node)?;
        let flow = if level == BASE {
            let square = square_of(self.store.children(node).map(|leaf| self.store.leaves(leaf)));
            Flow::of_square(&square, &self.attempt.context.kernel, self.attempt.step.parity)
        } else {
            self.flow_of_parts(node, level)?
        };
        self.space.flows.insert(node, flow);
        Some(flow)
    }

    fn flow_of_parts(&mut self, node: Id, level: u32) -> Option<Flow> {
        // The children first, since they are there already and most often settle it.
        const PARTS: [(usize, usize); 9] =
            [(0, 0), (2, 0), (0, 2), (2, 2), (1, 1), (1, 0), (0, 1), (2, 1), (1, 2)];
        let children = self.store.children(node);
        let grid = children.map(|child| self.store.children(child));
        // Lanes count modulo far less than the range of this.
        let quarter = 1u32.checked_shl(level - 2).unwrap_or(0);
        let mut flow = Flow::EMPTY;
        for (index, (x, y)) in PARTS.into_iter().enumerate() {
            let part = children
                .get(index)
                .copied()
                .or_else(|| self.intern_node(subsquare(&grid, x, y)))?;
            let [x, y] = [x, y].map(|at| quarter.wrapping_mul(at as u32));
            flow.add_part(&self.flow(part, level - 1)?, x, y);
            if flow.is_none() {
                break;
            }
        }
        Some(flow)
    }
}

fn are_all_empty(squares: &[Id]) -> bool {
    squares.iter().fold(true, |all, &square| all & (square == Id::EMPTY))
}

/// Whether a full result is just some of the square's cells, moved north or west.
fn has_gone_back(start: &[Leaf; 4], result: &Leaf) -> bool {
    let came_from =
        |(dx, dy): (i32, i32)| leaf::part(start, (8 - 2 * dx) as u32, (8 - 2 * dy) as u32);
    BACKWARDS.into_iter().any(|direction| came_from(direction) == *result)
}
