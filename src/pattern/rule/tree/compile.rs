//! Making a decision tree from a list of transitions.
//!
//! A node stands for the transitions that still match after the cells above it have been read. Paths
//! that leave the same ones share a node.

use hashbrown::HashMap;

use super::nodes::{Link, Tree, TreeBuilder};

/// The most tests of a transition against a state, which take about a second.
const MAX_WORK: usize = 1 << 27;
/// The most links, and the most candidates that are remembered for nodes.
const MAX_ENTRIES: usize = 1 << 24;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct StateSet([u64; 4]);

impl StateSet {
    pub(super) fn of(states: impl Iterator<Item = u8>) -> Self {
        let mut set = Self::default();
        states.for_each(|state| _ = set.insert(state));
        set
    }

    fn contains(&self, state: u8) -> bool {
        self.0[usize::from(state / 64)] >> (state % 64) & 1 == 1
    }

    /// Says whether it is new.
    pub(super) fn insert(&mut self, state: u8) -> bool {
        let is_new = !self.contains(state);
        self.0[usize::from(state / 64)] |= 1 << (state % 64);
        is_new
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Transition {
    /// The numbers of the sets of states that the centre and each neighbour may be in.
    pub(super) sets: [u32; 9],
    pub(super) result: u8,
}

/// A transition that still matches.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Candidate {
    transition: u32,
    /// A bit for each of its sets that no cell has been matched with yet.
    unmatched: u16,
}

struct Compiler<'a> {
    transitions: &'a [Transition],
    sets: &'a [StateSet],
    /// For each transition, a bit for each of its sets that leaves some state out.
    demands: Vec<u16>,
    states: usize,
    cells: usize,
    is_permuted: bool,
    builder: TreeBuilder,
    known: HashMap<(usize, Option<u8>, Vec<Candidate>), Link>,
    remembered: usize,
    work: usize,
}

/// `places` starts with the centre. If it `is_permuted`, a transition's neighbours match in any
/// order. `None` if the tree would be too large.
pub(super) fn compile(
    transitions: &[Transition],
    sets: &[StateSet],
    states: usize,
    places: Vec<usize>,
    is_permuted: bool,
) -> Option<Tree> {
    let cells = places.len();
    let every_state = StateSet::of((0..states).map(|state| state as u8));
    let demands = |transition: &Transition| {
        (0..cells)
            .map(|at| u16::from(sets[transition.sets[at] as usize] != every_state) << at)
            .sum()
    };
    let mut compiler = Compiler {
        transitions,
        sets,
        demands: transitions.iter().map(demands).collect(),
        states,
        cells,
        is_permuted,
        builder: TreeBuilder::default(),
        known: HashMap::new(),
        remembered: 0,
        work: 0,
    };
    let unmatched = (1 << cells) - 1;
    let all = (0..transitions.len() as u32).map(|transition| Candidate { transition, unmatched });
    let root = compiler.node(0, None, all.collect())?;
    Some(compiler.builder.finish(root, places))
}

impl Compiler<'_> {
    /// `otherwise` is the result if no candidate matches. It is not known until the centre is read.
    fn node(
        &mut self,
        depth: usize,
        otherwise: Option<u8>,
        candidates: Vec<Candidate>,
    ) -> Option<Link> {
        if depth == self.cells {
            return otherwise.map(Link::from);
        }
        let key = (depth, otherwise, candidates);
        if let Some(&known) = self.known.get(&key) {
            return Some(known);
        }
        let candidates = &key.2;
        self.work += self.states * (candidates.len() + 8) * if self.is_permuted { 4 } else { 1 };
        self.remembered += candidates.len() + 8;
        if self.work > MAX_WORK || self.remembered.max(self.builder.len()) > MAX_ENTRIES {
            return None;
        }
        let mut links = Vec::with_capacity(self.states);
        for state in (0..self.states).map(|state| state as u8) {
            let (left, certain) = self.after(depth, state, candidates);
            links.push(self.node(depth + 1, certain.or(otherwise).or(Some(state)), left)?);
        }
        let node = self.builder.add(links);
        self.known.insert(key, node);
        Some(node)
    }

    /// The candidates that a cell's state leaves. If one is then sure to match, this gives those
    /// before it, and its result.
    fn after(
        &self,
        depth: usize,
        state: u8,
        candidates: &[Candidate],
    ) -> (Vec<Candidate>, Option<u8>) {
        let mut left: Vec<Candidate> = Vec::new();
        let slots = if self.is_permuted && depth > 0 { 1..self.cells } else { depth..depth + 1 };
        for &Candidate { transition, unmatched } in candidates {
            let Transition { sets, result } = &self.transitions[transition as usize];
            let is_open = |slot: &usize| unmatched >> slot & 1 == 1;
            for slot in slots.clone().filter(is_open) {
                // Of equal sets, only the first is tried.
                let is_first =
                    || !(slots.start..slot).filter(is_open).any(|other| sets[other] == sets[slot]);
                if !self.sets[sets[slot] as usize].contains(state) || !is_first() {
                    continue;
                }
                let next = Candidate { transition, unmatched: unmatched & !(1 << slot) };
                let own =
                    left.iter().rev().take_while(|other| other.transition == transition).count();
                if next.unmatched & self.demands[transition as usize] == 0 {
                    left.truncate(left.len() - own);
                    return (left, Some(*result));
                }
                // Those of one transition are kept in order, so that equal lists look equal.
                let start = left.len() - own;
                if let Err(at) =
                    left[start..].binary_search_by_key(&next.unmatched, |other| other.unmatched)
                {
                    left.insert(start + at, next);
                }
            }
        }
        (left, None)
    }
}
