//! Estimating how much of HashLife's recent work StreamLife would have saved.

use hashbrown::HashMap;

use super::flow::Flow;
use super::id::{Id, Span};
use super::leaf::BASE;
use super::store::Store;
use crate::cells::Quadtree;
use crate::engine::kernel::{Kernel, square_of};

/// The nodes that are picked, of which about half have been worked out.
const SAMPLES: usize = 200;
/// The most nodes that are looked into, over all the samples.
const MAX_NODES: usize = 6000;
/// A lone stream saves less than two that pass, since it is more often of use to HashLife again.
const ONE_WAY_SAVING: f64 = 0.6;

/// The share of the latest nodes to be worked out that hold only streams.
pub(super) fn stream_share(store: &Store, kernel: &Kernel) -> f64 {
    let newest = store.nodes.len();
    let mut sampler = Sampler { store, kernel, known: HashMap::new() };
    let recent = (newest.div_ceil(2)..newest).step_by(newest.div_ceil(2 * SAMPLES));
    let is_solved = |&node: &Id| store.memo(node, Span::Full).result().is_some();
    let mut sampled = 0;
    let mut saved = 0.0;
    for node in recent.map(|number| Id::node(number as u32)).filter(is_solved) {
        let streams = sampler.streams(node, level_of(node, store));
        if sampler.known.len() >= MAX_NODES {
            break;
        }
        sampled += 1;
        saved += match streams {
            Some(flows) if flows.contains(&Flow::EMPTY) => ONE_WAY_SAVING,
            Some([forwards, backwards]) if forwards.passes(&backwards) => 1.0,
            _ => 0.0,
        };
    }
    saved / f64::from(sampled.max(1))
}

fn level_of(node: Id, store: &Store) -> u32 {
    match store.children(node).into_iter().max() {
        Some(child) if child != Id::EMPTY && !child.is_leaf() => level_of(child, store) + 1,
        _ => BASE,
    }
}

/// What goes forwards and what goes back; `None` if there is anything else.
type Streams = Option<[Flow; 2]>;

struct Sampler<'a> {
    store: &'a Store,
    kernel: &'a Kernel,
    known: HashMap<Id, Streams>,
}

impl Sampler<'_> {
    /// Rough, since it looks at squares that do not overlap.
    fn streams(&mut self, node: Id, level: u32) -> Streams {
        if node == Id::EMPTY {
            return Some([Flow::EMPTY; 2]);
        }
        if self.known.len() >= MAX_NODES {
            return None;
        }
        if let Some(&known) = self.known.get(&node) {
            return known;
        }
        let streams =
            if level == BASE { self.of_square(node) } else { self.of_children(node, level) };
        self.known.insert(node, streams);
        streams
    }

    fn of_square(&self, node: Id) -> Streams {
        let square = square_of(self.store.children(node).map(|leaf| self.store.leaves(leaf)));
        let flow = Flow::of_square(&square, self.kernel);
        match (flow.forwards != 0, flow.backwards != 0) {
            (false, false) => None,
            (true, false) => Some([flow, Flow::EMPTY]),
            (false, true) => Some([Flow::EMPTY, flow]),
            // Its cells are all at its edge, and say nothing.
            (true, true) => Some([Flow::EMPTY; 2]),
        }
    }

    fn of_children(&mut self, node: Id, level: u32) -> Streams {
        let mut all = [Flow::EMPTY; 2];
        let half = 1u32.checked_shl(level - 1).unwrap_or(0);
        for (child, quadrant) in self.store.children(node).into_iter().zip(0..) {
            for (flow, part) in all.iter_mut().zip(self.streams(child, level - 1)?) {
                flow.add_part(&part, half * (quadrant % 2), half * (quadrant / 2));
            }
        }
        Some(all)
    }
}
