//! Inferring a solution's model: first from the cells far from the edges, and then at each edge.

use super::{Case, Cause, words};
use crate::leetcode::board::model::{
    Edge, Law, Model, Offset, Order, Weights, has_same_shape, value,
};
use crate::leetcode::board::size;
use crate::pattern::rule::{BinaryRule, PLACES};

/// No mistake at an edge reaches a cell that is this far from every side.
const MARGIN: usize = 3;
/// The values that solutions use as markers.
const MARKERS: std::ops::RangeInclusive<i32> = -3..=5;
const EDGES: [Edge; 8] = [
    Edge::Dead,
    Edge::Wraps,
    Edge::Uncounted,
    Edge::Unchanged,
    Edge::Cleared,
    Edge::Repeats,
    Edge::Live,
    Edge::JoinsRows,
];

pub(super) fn cause(cases: &[Case]) -> Option<Cause> {
    let fits = |model: &Model, margin| {
        cases.iter().all(|(board, answer)| model.gives(board, answer, margin))
    };
    let interiors = match interior_rule(cases) {
        Some(rule) => vec![Model::of(Law::Table(rule))],
        None => non_local_models().filter(|model| fits(model, MARGIN)).take(1).collect(),
    };
    let with_edges = |model: Model| all_edges().map(move |edges| Model { edges, ..model.clone() });
    words::cause_of(&interiors.into_iter().flat_map(with_edges).find(|model| fits(model, 0))?)
}

/// The rule that the solution runs away from the edges, if each neighbourhood was seen and always
/// gave the same.
pub(in crate::leetcode::judge) fn interior_rule(cases: &[Case]) -> Option<BinaryRule> {
    let mut table = [None; 512];
    for (board, answer) in cases.iter().filter(|(board, answer)| has_same_shape(board, answer)) {
        let (rows, columns) = size(board);
        for row in MARGIN..rows.saturating_sub(MARGIN) {
            for column in MARGIN..columns.saturating_sub(MARGIN) {
                let bit_of = |&((dx, dy), bit): &(Offset, u16)| {
                    value(board, (row as i64 + dy, column as i64 + dx)) as usize * usize::from(bit)
                };
                let next = answer[row][column];
                if *table[PLACES.iter().map(bit_of).sum::<usize>()].get_or_insert(next) != next {
                    return None;
                }
            }
        }
    }
    let is_whole = table.iter().all(|next| matches!(next, Some(0 | 1)));
    is_whole.then(|| BinaryRule::from_fn(|cells| table[usize::from(cells)] == Some(1)))
}

/// The models in which a cell depends on more than its old 3x3 neighbourhood.
fn non_local_models() -> impl Iterator<Item = Model> {
    let early = [Law::neighbours(), Law::neighbours_and_itself()].into_iter().flat_map(|cells| {
        [Order::AlongRows, Order::DownColumns, Order::AfterEachRow].into_iter().flat_map(
            move |order| {
                let model = Model::of(Law::summing(cells.clone()));
                all_weights().map(move |weights| Model { order, weights, ..model.clone() })
            },
        )
    });
    early.chain(rectangles().chain(shifted_blocks()).chain(mistyped_offsets()).map(Model::of))
}

fn all_weights() -> impl Iterator<Item = Weights> {
    MARKERS.flat_map(|died| {
        MARKERS.flat_map(move |born| MARKERS.map(move |survived| Weights { died, born, survived }))
    })
}

/// Sums over loops with other ranges than -1 to 1, with and without the cell itself.
fn rectangles() -> impl Iterator<Item = Law> {
    let ranges = || (-2..=0).flat_map(|first| (0..=2).map(move |last| first..=last));
    let blocks = ranges().flat_map(move |rows| {
        ranges().map(move |columns| {
            rows.clone().flat_map(|dy| columns.clone().map(move |dx| (dy, dx))).collect::<Vec<_>>()
        })
    });
    blocks.flat_map(|block| {
        let others = block.iter().copied().filter(|&offset| offset != (0, 0)).collect();
        [others, block].map(Law::summing)
    })
}

/// The neighbours of another cell, as when an index into a padded copy is one out.
fn shifted_blocks() -> impl Iterator<Item = Law> {
    Law::neighbours().into_iter().flat_map(|(down, right)| {
        let cells = Law::neighbours().into_iter().map(|(dy, dx)| (dy + down, dx + right));
        [(0, 0), (down, right)].map(|own| Law::Sum { cells: cells.clone().collect(), own })
    })
}

/// A list of directions in which one has a 2 for a 1 or a 0.
fn mistyped_offsets() -> impl Iterator<Item = Law> {
    let square = (-2..=2i64).flat_map(|dy| (-2..=2i64).map(move |dx| (dy, dx)));
    square.filter(|(dy, dx)| dy.abs().max(dx.abs()) == 2).flat_map(|far| {
        (0..8).map(move |index| {
            let mut cells = Law::neighbours();
            cells[index] = far;
            Law::summing(cells)
        })
    })
}

/// Those with the fewest wrong edges come first.
fn all_edges() -> impl Iterator<Item = [Edge; 4]> {
    let of_number = |number: usize| {
        [0, 1, 2, 3].map(|side| EDGES[number / EDGES.len().pow(side) % EDGES.len()])
    };
    let mut all: Vec<_> = (0..EDGES.len().pow(4)).map(of_number).collect();
    all.sort_by_key(|edges| edges.iter().filter(|&&edge| edge != Edge::Dead).count());
    all.into_iter()
}
