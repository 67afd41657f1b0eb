//! One generation of a window, by the quickest way that its rule allows.

use std::sync::Arc;

use super::live_bits::{self, Decision};
use super::sums::Sums;
use super::window::Window;
use crate::engine::costs::Nanos;
use crate::engine::interrupt::Interrupt;
use crate::engine::kernel::Kernel;
use crate::pattern::rule::{Family, Marked, Rule, Tree, TreeRule};

/// The states of 8x8 cells. Each word is a row, whose first cell is its lowest byte.
pub(in crate::engine) type StateSquare = [u64; 8];

pub(in crate::engine) enum StateKernel {
    /// The two-state kernel says which cells live, and their states follow from that.
    LiveBits(Decision),
    Investigator(Marked),
    Tree(Arc<TreeRule>),
    Sums(Box<Sums>),
}

impl StateKernel {
    /// `None` for a two-state rule on the 3x3 neighbourhood.
    pub(in crate::engine) fn new(rule: &Rule) -> Option<Self> {
        Some(match &rule.0 {
            Family::Binary(_) => return None,
            Family::Generations(rule) => {
                Self::LiveBits(Decision::Decay { last_state: rule.last_state })
            }
            Family::Marked(rule) if rule.rule_of_odd_states().is_some() => {
                Self::LiveBits(Decision::marks(rule.clone()))
            }
            Family::Marked(rule) => Self::Investigator(**rule),
            Family::Tree(rule) => Self::Tree(rule.clone()),
            Family::Ranged(rule) => Self::Sums(Sums::new(rule).into()),
        })
    }

    /// What one cell costs on tiles, with its copying.
    pub(in crate::engine) fn cell_cost(&self) -> Nanos {
        match self {
            Self::LiveBits(_) => 0.5,
            Self::Investigator(_) => 8.0,
            Self::Tree(rule) => 0.3 + 0.4 * rule.tree.places.len() as f64,
            Self::Sums(sums) => 0.4 + 0.05 * sums.terms() as f64,
        }
    }

    /// It may leave the window half done if there is an interrupt.
    pub(super) fn step(&self, window: &mut Window, vectors: &Kernel, interrupt: &Interrupt) {
        match self {
            Self::LiveBits(decision) => live_bits::step(window, decision, vectors),
            Self::Investigator(rule) => {
                window.step_cells([0, 0], [window.width, window.height], |block| rule.next(block));
            }
            Self::Tree(rule) => match rule.tree.places.len() {
                5 => descend::<5>(&rule.tree, window),
                9 => descend::<9>(&rule.tree, window),
                _ => window.step_cells([0, 0], [window.width, window.height], |block| {
                    rule.tree.next(block)
                }),
            },
            Self::Sums(sums) => sums.step(window, vectors, interrupt),
        }
    }

    /// A square up to two generations later, under a rule of range 1. Each generation takes a cell
    /// off every side, and what is left is at the top left.
    pub(in crate::engine) fn advance_square(
        &self,
        mut square: StateSquare,
        generations: usize,
        window: &mut Window,
        vectors: &Kernel,
        interrupt: &Interrupt,
    ) -> StateSquare {
        for side in [6, 4].into_iter().take(generations) {
            window.clear([side, side], 1);
            for (row, bytes) in square.iter().zip(window.now.chunks_mut(window.stride)) {
                bytes[..8].copy_from_slice(&row.to_le_bytes());
            }
            self.step(window, vectors, interrupt);
            for (row, bytes) in square[..side].iter_mut().zip(window.next.chunks(window.stride)) {
                *row = bytes.first_chunk().map_or(0, |&bytes| u64::from_le_bytes(bytes));
            }
        }
        square
    }
}

/// [`Tree::next`] for every cell. With the depth known, the lookups of several cells overlap.
fn descend<const DEPTH: usize>(tree: &Tree, window: &mut Window) {
    let Window { width, height, stride, .. } = *window;
    let offsets: [usize; DEPTH] =
        std::array::from_fn(|level| tree.places[level] / 3 * stride + tree.places[level] % 3);
    let links = &tree.links[..];
    for y in 0..height {
        let mut rows = [&window.now[..width]; DEPTH];
        for (row, offset) in rows.iter_mut().zip(offsets) {
            *row = &window.now[y * stride + offset..][..width];
        }
        for (x, next) in window.next[y * stride..][..width].iter_mut().enumerate() {
            *next =
                rows.iter().fold(tree.root, |node, row| links[node as usize + usize::from(row[x])])
                    as u8;
        }
    }
}
