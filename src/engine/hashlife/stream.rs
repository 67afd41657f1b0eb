//! StreamLife: the recursion of `evaluate`, on squares of two [`Layers`].
//!
//! Where two streams of gliders pass each other, every offset between them is a new square to
//! HashLife, so its work follows the product of their lengths. Here the base case puts what is
//! going north or west in a layer of its own. Two layers that `flow` past each other are advanced
//! one at a time, and the square that they make together is never built.
//!
//! Any other two layers are stored as a **pair**: a record in the table of nodes, with results like
//! a node's. A result that has a second layer is a pair too.
//!
//! A list of squares is the first layers of them all, followed by their second layers.

use std::hint::select_unpredictable;

use hashbrown::HashMap;

use super::evaluate::{CORNERS, NINE, SIDES};
use super::flow::{BACKWARDS, Flow};
use super::flows::Flows;
use super::id::{Id, Span, node_key};
use super::layers::Layers;
use super::leaf::{self, BASE, Leaf};
use super::lists::Selection;
use super::worker::Worker;
use crate::cells::Quadtree;
use crate::engine::kernel::square_of;
use crate::engine::prefetch::{Cache, prefetch};

impl Worker<'_> {
    /// As [`both_halves`](Self::both_halves), for nodes and pairs.
    pub(super) fn both_halves_of_layers(
        &mut self,
        level: u32,
        span: Span,
        ids: &[Id],
        [squares, parts, results]: [&mut [Id]; 3],
    ) -> Option<()> {
        let len = 2 * ids.len();
        let mut buffer = self.space.ids.take(2 * len);
        let (layers, later) = buffer[..2 * len].split_at_mut(len);
        self.split_pairs(ids, layers);
        later.fill(Id::EMPTY);
        self.both_halves(level, span, layers, [squares, parts, later])?;
        let (firsts, seconds) = later.split_at(ids.len());
        results.copy_from_slice(firsts);
        self.join_pairs(results, seconds, 0..ids.len())?;
        self.space.ids.put_back(buffer);
        Some(())
    }

    /// Finds the results of a list of squares, and leaves in it the nodes and pairs that stood for them.
    pub(super) fn advance_layers(
        &mut self,
        flows: &Flows,
        level: u32,
        span: Span,
        squares: &mut [Id],
        results: &mut [Id],
    ) -> Option<()> {
        let count = squares.len() / 2;
        let mut places = self.space.places.take(count);
        let apart = self.choose_stand_ins(flows, level, squares, &mut places)?;
        let asked = &squares[..count + apart.len()];
        let mut buffer = self.space.ids.take(asked.len());
        let answers = &mut buffer[..asked.len()];
        self.results(level, span, asked, answers)?;

        // Only a pair's record is wanted, and record 0 is always at hand.
        for answer in &*answers {
            let record = select_unpredictable(answer.is_pair(), answer.number(), 0);
            prefetch(self.store.nodes.records(), record as usize, Cache::Second);
        }
        self.split_pairs(&answers[..count], results);
        let (firsts, seconds) = results.split_at_mut(count);
        for (&at, &answer) in apart.iter().zip(&answers[count..]) {
            let at = at as usize;
            let other = self.store.layers(answer);
            let mut known = HashMap::new();
            firsts[at] = self.union(firsts[at], other[0], &mut known)?;
            seconds[at] = self.union(seconds[at], other[1], &mut known)?;
        }
        self.space.ids.put_back(buffer);
        self.space.places.put_back(places);
        Some(())
    }

    /// Rewrites a list of squares as one node or pair for each, followed by the second layers that
    /// are to be advanced alone. Returns the places of the squares that those belong to.
    #[inline(always)]
    fn choose_stand_ins<'p>(
        &mut self,
        flows: &Flows,
        level: u32,
        squares: &mut [Id],
        places: &'p mut [u32],
    ) -> Option<&'p [u32]> {
        let (firsts, seconds) = squares.split_at_mut(squares.len() / 2);
        let mut buffer = self.space.places.take(2 * firsts.len());
        let (both, joined) = buffer.split_at_mut(firsts.len());
        let mut both = Selection::new(both);
        // Most squares have one layer, which stands for them.
        for ((first, &second), at) in firsts.iter_mut().zip(&*seconds).zip(0..) {
            both.offer(at, second.min(*first) != Id::EMPTY);
            *first = select_unpredictable(*first == Id::EMPTY, second, *first);
        }
        let both = both.kept();
        let layers_at = |&at: &u32| [firsts[at as usize], seconds[at as usize]];
        flows.prefetch(both.iter().map(layers_at));

        let (mut apart, mut joined) = (Selection::new(places), Selection::new(joined));
        for at in &*both {
            let are_apart = self.pass_each_other(flows, layers_at(at), level)?;
            apart.offer(*at, are_apart);
            joined.offer(*at, !are_apart);
        }
        self.join_pairs(firsts, seconds, joined.kept().iter().map(|&at| at as usize))?;
        let apart = apart.kept();
        for (index, &at) in apart.iter().enumerate() {
            seconds[index] = seconds[at as usize];
        }
        self.space.places.put_back(buffer);
        Some(apart)
    }

    /// Lists the layers of nodes and pairs.
    #[inline(always)]
    fn split_pairs(&self, ids: &[Id], layers: &mut [Id]) {
        let (firsts, seconds) = layers.split_at_mut(ids.len());
        for ((first, second), &id) in firsts.iter_mut().zip(seconds).zip(ids) {
            [*first, *second] = self.store.layers(id);
        }
    }

    /// At those of some places where there is a second layer, replaces the first by the pair of them.
    #[inline(always)]
    fn join_pairs(
        &mut self,
        firsts: &mut [Id],
        seconds: &[Id],
        places: impl ExactSizeIterator<Item = usize>,
    ) -> Option<()> {
        let mut batch = self.store.nodes.batch(places.len(), &mut self.space.claims.nodes);
        for at in places {
            let key = node_key(Id::pair_key([firsts[at], seconds[at]]));
            batch.add(at, select_unpredictable(seconds[at] == Id::EMPTY, [0; 2], key));
        }
        batch.finish(firsts, |number| Id::node(number).as_pair())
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
            let cells = leaf::overlaid(self.store.leaf(a), self.store.leaf(b));
            Id::leaf(self.store.leaves.intern(cells, &mut self.space.claims.leaves)?)
        } else {
            let mut children = self.store.children(a);
            for (child, other) in children.iter_mut().zip(self.store.children(b)) {
                *child = self.union(*child, other, known)?;
            }
            self.store.add_node(children, &mut self.space.claims)?
        };
        known.insert([a, b], id);
        Some(id)
    }

    /// As [`base_cases`](Self::base_cases), sorting each result into a layer.
    pub(super) fn layered_base_cases(
        &mut self,
        span: Span,
        squares: &[Id],
        found: &mut [Id],
    ) -> Option<()> {
        let store = self.store;
        self.space.squares.clear();
        self.space.squares.extend(squares.iter().map(|&square| {
            let [first, second] = store.layers(square);
            let first = store.leaves_of(store.children(first));
            let second = store.leaves_of(store.children(second));
            std::array::from_fn(|quadrant| leaf::overlaid(first[quadrant], second[quadrant]))
        }));
        self.advance_squares(span, found)?;

        let mut gone_back = self.space.ids.take(found.len());
        let outcomes = self.space.squares.iter().zip(&self.space.leaves);
        for (((start, result), id), second) in outcomes.zip(&mut *found).zip(&mut gone_back) {
            let goes_back = span == Span::Full && has_gone_back(start, result);
            *second = if goes_back { std::mem::take(id) } else { Id::EMPTY };
        }
        self.join_pairs(found, &gone_back, 0..squares.len())?;
        self.space.ids.put_back(gone_back);
        Some(())
    }

    fn pass_each_other(
        &mut self,
        flows: &Flows,
        [first, second]: Layers,
        level: u32,
    ) -> Option<bool> {
        // Flows are all from even generations. An odd one is a step on its own, so it loses little.
        if self.attempt.step.parity == 1 {
            return Some(false);
        }
        let forwards = self.flow(flows, first, level)?;
        Some(forwards.forwards != 0 && forwards.passes(&self.flow(flows, second, level)?))
    }

    #[inline(always)]
    fn flow(&mut self, flows: &Flows, node: Id, level: u32) -> Option<Flow> {
        match flows.get(node) {
            None => self.new_flow(flows, node, level),
            known => known,
        }
    }

    fn new_flow(&mut self, flows: &Flows, node: Id, level: u32) -> Option<Flow> {
        self.spend(self.attempt.context.costs.node)?;
        let mut nine = [Id::EMPTY; NINE];
        let flow = if level == BASE {
            let square = square_of(self.store.children(node).map(|leaf| self.store.leaves(leaf)));
            Some(Flow::of_square(&square, &self.attempt.context.kernel))
        } else {
            self.flow_of_parts(flows, node, level, &mut nine)
        };
        let stored =
            flow.filter(|&flow| flows.insert(node, flow, &mut self.space.claims.flows).is_some());
        if stored.is_none() {
            self.space.in_hand.extend(nine);
        }
        stored
    }

    /// `nine` is left with those of the node's squares that it has come to.
    fn flow_of_parts(
        &mut self,
        flows: &Flows,
        node: Id,
        level: u32,
        nine: &mut [Id; NINE],
    ) -> Option<Flow> {
        let mut flow = Flow::EMPTY;
        // The children first, since they are there already and most often settle it.
        [nine[0], nine[2], nine[6], nine[8]] = self.store.children(node);
        self.add_flows(flows, &mut flow, nine, &CORNERS, level)?;
        if !flow.is_none() {
            self.nine_squares(&[node], nine)?;
            self.add_flows(flows, &mut flow, nine, &SIDES, level)?;
        }
        Some(flow)
    }

    /// Takes in some of the nine squares of a node of `level`, until nothing flows.
    #[inline(always)]
    fn add_flows(
        &mut self,
        flows: &Flows,
        flow: &mut Flow,
        nine: &[Id; NINE],
        places: &[usize],
        level: u32,
    ) -> Option<()> {
        // Lanes count modulo far less than the range of this.
        let quarter = 1u32.checked_shl(level - 2).unwrap_or(0);
        for &place in places {
            let [x, y] = [place % 3, place / 3].map(|at| quarter.wrapping_mul(at as u32));
            flow.add_part(&self.flow(flows, nine[place], level - 1)?, x, y);
            if flow.is_none() {
                break;
            }
        }
        Some(())
    }
}

/// Whether a full result is just some of the square's cells, moved north or west.
fn has_gone_back(start: &[Leaf; 4], result: &Leaf) -> bool {
    let came_from =
        |(dx, dy): (i32, i32)| leaf::part(start, (8 - 2 * dx) as u32, (8 - 2 * dy) as u32);
    BACKWARDS.into_iter().any(|direction| came_from(direction) == *result)
}
