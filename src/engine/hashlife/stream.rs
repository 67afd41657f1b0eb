//! StreamLife: the recursion of `evaluate`, on squares of two [`Layers`].
//!
//! Where two streams of gliders pass each other, every offset between them is a new square to
//! HashLife, so its work follows the product of their lengths. Here the base case puts what is
//! going north or west in a layer of its own. Two layers that `flow` past each other are advanced
//! one at a time, and the square that they make together is never built.
//!
//! Any other two layers are stored as a **pair**: a record in the table of nodes, with results like
//! a node's. A result that has a second layer is a pair too.

use hashbrown::HashMap;

use super::evaluate::{BASE, Lists, regrouped};
use super::flow::{BACKWARDS, Flow};
use super::id::{Id, Span};
use super::layers::Layers;
use super::leaf::{self, Leaf};
use super::worker::Worker;
use crate::cells::{Quadtree, subsquare};
use crate::engine::kernel::square_of;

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
        for (layer, parts) in parts.iter_mut().enumerate() {
            let mut nodes = self.list();
            nodes.extend(squares.iter().map(|&square| self.store.layers(square)[layer]));
            match first_half {
                Some(_) => self.nine_squares(&nodes, parts)?,
                None => self.nine_centres(level, &nodes, parts)?,
            }
            self.recycle(nodes);
        }
        if let Some(span) = first_half {
            self.advance_layers(level - 1, span, &mut parts, nine)?;
        }
        for parts in &mut parts {
            regrouped(parts, &mut self.space.keys);
            parts.clear();
            self.intern_keys(parts)?;
        }
        self.advance_layers(level - 1, second_half, &mut parts, four)?;
        for parts in &mut parts {
            self.space.keys.clear();
            self.space.keys.extend(parts.as_chunks::<4>().0);
            parts.clear();
            self.intern_keys(parts)?;
        }
        self.intern_pairs(
            parts[0].iter().zip(&parts[1]).map(|(&first, &second)| [first, second]),
            results,
        )?;
        parts.into_iter().for_each(|list| self.recycle(list));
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
        // Second layers that are advanced alone are asked for after all the rest.
        let (mut apart, mut joined) = (self.list(), self.list());
        for (first, second) in firsts.iter_mut().zip(seconds.iter_mut()) {
            let (ours, theirs) = (*first, std::mem::take(second));
            if ours == Id::EMPTY || theirs == Id::EMPTY {
                *first = ours.max(theirs);
                joined.push(Id::EMPTY);
            } else if self.pass_each_other([ours, theirs], level)? {
                *second = theirs;
                apart.push(theirs);
                joined.push(Id::EMPTY);
            } else {
                joined.push(theirs);
            }
        }
        self.intern_pairs(
            firsts.iter().zip(&joined).map(|(&first, &second)| [first, second]),
            asked,
        )?;
        self.recycle(joined);
        asked.append(&mut apart);

        let mut results = apart;
        self.results(level, span, asked, &mut results)?;
        results
            .iter()
            .filter(|id| id.is_pair())
            .for_each(|id| self.store.nodes.prefetch_record(id.number()));
        let mut of_apart = results[firsts.len()..].iter();
        for ((first, second), &result) in firsts.iter_mut().zip(seconds).zip(&results) {
            let mut layers = self.store.layers(result);
            if *second != Id::EMPTY {
                let other = self.store.layers(*of_apart.next()?);
                let mut known = HashMap::new();
                layers = [
                    self.union(layers[0], other[0], &mut known)?,
                    self.union(layers[1], other[1], &mut known)?,
                ];
            }
            [*first, *second] = layers;
        }
        self.recycle(results);
        Some(())
    }

    /// Appends an id for each square: its first layer if that is all, or else a pair.
    fn intern_pairs(
        &mut self,
        squares: impl Iterator<Item = Layers> + Clone,
        found: &mut Vec<Id>,
    ) -> Option<()> {
        let mut pairs = self.list();
        self.space.keys.clear();
        self.space
            .keys
            .extend(squares.clone().filter(|[_, second]| *second != Id::EMPTY).map(Id::pair_key));
        self.intern_keys(&mut pairs)?;
        let mut next_pair = pairs.iter();
        for [first, second] in squares {
            found.push(if second == Id::EMPTY { first } else { next_pair.next()?.as_pair() });
        }
        self.recycle(pairs);
        Some(())
    }

    /// The cells of either square. Nearly always, one of them is empty.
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
        let (store, mut leaves) = (self.store, self.list());
        self.space.squares.clear();
        self.space.squares.extend(squares.iter().map(|&square| {
            let [first, second] =
                store.layers(square).map(|node| store.leaves_of(store.children(node)));
            std::array::from_fn(|quadrant| leaf::overlaid(first[quadrant], second[quadrant]))
        }));
        self.advance_squares(span, &mut leaves)?;

        let outcomes = self.space.squares.iter().zip(&self.space.leaves).zip(&leaves);
        let sorted = outcomes.map(|((start, result), &id)| {
            match span == Span::Full && has_gone_back(start, result) {
                true => [Id::EMPTY, id],
                false => [id, Id::EMPTY],
            }
        });
        let sorted: Vec<Layers> = sorted.collect();
        self.recycle(leaves);
        self.intern_pairs(sorted.into_iter(), found)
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

/// Whether a full result is just some of the square's cells, moved north or west.
fn has_gone_back(start: &[Leaf; 4], result: &Leaf) -> bool {
    let came_from =
        |(dx, dy): (i32, i32)| leaf::part(start, (8 - 2 * dx) as u32, (8 - 2 * dy) as u32);
    BACKWARDS.into_iter().any(|direction| came_from(direction) == *result)
}
