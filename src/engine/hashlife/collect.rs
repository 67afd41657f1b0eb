//! Garbage collection: mark what is worth keeping, then slide it together.

use super::id::{Id, Memo, Span, children_of, node_key};
use super::layers::Layers;
use super::store::Store;
use crate::cells::Quadtree;

const SPANS: [Span; 2] = [Span::Full, Span::Remainder];

/// One bit for each record of a table.
struct MarkBits {
    bits: Vec<u64>,
    /// The number of marks before each word, once marking is over.
    before: Vec<u32>,
    count: usize,
}

impl MarkBits {
    fn new(records: usize) -> Self {
        let mut marks = Self { bits: vec![0; records.div_ceil(64)], before: Vec::new(), count: 0 };
        marks.insert(0);
        marks
    }

    fn contains(&self, index: u32) -> bool {
        self.bits[index as usize / 64] >> (index % 64) & 1 == 1
    }

    fn insert(&mut self, index: u32) -> bool {
        let is_new = !self.contains(index);
        self.bits[index as usize / 64] |= 1 << (index % 64);
        self.count += usize::from(is_new);
        is_new
    }

    fn close(&mut self) {
        let counts = self.bits.iter().map(|word| word.count_ones());
        self.before =
            counts.scan(0, |total, n| Some(std::mem::replace(total, *total + n))).collect();
    }

    /// Where a record will be after compaction, if it is kept.
    fn new_index(&self, index: u32) -> Option<u32> {
        let word = index as usize / 64;
        let lower = (1 << (index % 64)) - 1;
        self.contains(index).then(|| self.before[word] + (self.bits[word] & lower).count_ones())
    }
}

struct Survivors {
    nodes: MarkBits,
    leaves: MarkBits,
    flows: MarkBits,
    /// Whether every node that is kept keeps its results, of which its flow counts as one.
    with_results: bool,
}

impl Survivors {
    /// The root, the nodes `in_hand` with their results, and all that these are made of.
    fn find(store: &Store, root: Layers, in_hand: &[Id], with_results: bool) -> Self {
        let [nodes, leaves, flows] = store.fills().map(|fill| MarkBits::new(fill.used));
        let mut survivors = Self { nodes, leaves, flows, with_results };
        root.into_iter().for_each(|layer| survivors.mark(store, layer));
        for &node in in_hand {
            survivors.mark(store, node);
            survivors.mark_results(store, node);
            // A pair is only made once the flows of its layers are known.
            store.layers(node).into_iter().for_each(|layer| survivors.mark_flow(store, layer));
        }
        survivors
    }

    fn mark(&mut self, store: &Store, id: Id) {
        if id.is_leaf() {
            self.leaves.insert(id.number());
        } else if self.nodes.insert(id.number()) {
            store.children(id).into_iter().for_each(|child| self.mark(store, child));
            if self.with_results {
                self.mark_results(store, id);
            }
        }
    }

    fn mark_results(&mut self, store: &Store, node: Id) {
        let results = SPANS.into_iter().filter_map(|span| store.memo(node, span).result());
        results.for_each(|result| self.mark(store, result));
        self.mark_flow(store, node);
    }

    fn mark_flow(&mut self, store: &Store, node: Id) {
        if let Some(flow) = store.flows.as_ref().and_then(|flows| flows.record_of(node)) {
            self.flows.insert(flow);
        }
    }

    /// The share of the fullest table that they take.
    fn fullness(&self, store: &Store) -> f64 {
        let tables = [&self.nodes, &self.leaves, &self.flows].into_iter().zip(store.fills());
        tables.map(|(marks, fill)| marks.count as f64 / fill.limit as f64).fold(0.0, f64::max)
    }

    fn new_id(&self, id: Id) -> Option<Id> {
        let marks = if id.is_leaf() { &self.leaves } else { &self.nodes };
        marks.new_index(id.number()).map(|number| id.renumbered(number))
    }

    /// A result that was not kept is forgotten.
    fn new_memo(&self, memo: Memo) -> Memo {
        memo.result().and_then(|id| self.new_id(id)).map_or(Memo::UNKNOWN, Memo::known)
    }
}

/// Frees what it can and returns the root's new id, or `None` if too little would be freed.
/// Every other id is void after a collection.
///
/// `in_hand` is from an interrupted step. Keeping it is what guarantees that the step gets further
/// each time that it is taken up again.
pub(super) fn collect(store: &mut Store, root: Layers, in_hand: &[Id]) -> Option<Layers> {
    let fitting = |with_results: bool, most: f64| {
        Some(Survivors::find(store, root, in_hand, with_results))
            .filter(|kept| kept.fullness(store) <= most)
    };
    let mut survivors = fitting(true, 0.5).or_else(|| fitting(false, 0.85))?;
    survivors.nodes.close();
    survivors.leaves.close();
    survivors.flows.close();
    if let Some(flows) = &mut store.flows {
        let new_node = |number| survivors.nodes.new_index(number);
        flows.compact(store.nodes.len(), new_node, |number| survivors.flows.new_index(number));
    }
    store.leaves.compact(|number, leaf| survivors.leaves.contains(number).then_some(leaf));
    store.nodes.compact(|number, (key, memos)| {
        survivors.nodes.contains(number).then(|| {
            let children = children_of(key).map(|id| survivors.new_id(id).unwrap_or_default());
            (node_key(children), memos.map(|memo| survivors.new_memo(Memo(memo)).0))
        })
    });
    Some([survivors.new_id(root[0])?, survivors.new_id(root[1])?])
}

/// Without them, a step could work out the same flows, run out of room and lose them, for ever.
#[test]
fn the_layers_of_a_pair_in_hand_keep_their_flows_when_results_are_dropped() {
    use super::flow::Flow;
    use super::store::Claims;

    let store = Store::new(1 << 20, 0, true).unwrap();
    let mut claims = Claims::default();
    let [first, second, root] = [1, 2, 3].map(|number| {
        let node = store.add_node([Id::leaf(number); 4], &mut claims).unwrap();
        let flow = Flow::from_words([number.into(); 5]);
        store.flows.as_ref().unwrap().insert(node, flow, &mut claims.flows).unwrap();
        node
    });
    let pair = store.add_node(Id::pair_key([first, second]), &mut claims).unwrap().as_pair();
    let survivors = Survivors::find(&store, [root, Id::EMPTY], &[pair], false);
    assert_eq!([1, 2, 3].map(|flow| survivors.flows.contains(flow)), [true, true, false]);
}
