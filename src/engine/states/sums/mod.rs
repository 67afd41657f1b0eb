//! Larger than Life by running sums, so that a cell's cost does not follow its neighbourhood's area.
//!
//! Taking the differences of a neighbourhood's weights along some direction leaves only its edges
//! across that direction. Summing the cells along the same direction undoes that. So a square needs
//! just four terms over sums taken across and down, and a diamond eight over sums along the
//! diagonals. The directions are found by trying. A circle keeps four terms for each cell of its range.

mod step;

use std::ops::RangeInclusive;

use crate::geometry::Point;
use crate::pattern::rule::Ranged;
pub(super) use step::SumSpace;

/// The directions that are tried, each with the cost of summing along it, counted in terms. Along
/// a row, each sum must wait for the last.
const DIRECTIONS: [(Point, usize); 6] = [
    (Point::new(0, 1), 1),
    (Point::new(1, 1), 1),
    (Point::new(-1, 1), 1),
    (Point::new(0, 2), 1),
    (Point::new(1, 0), 4),
    (Point::new(2, 0), 12),
];
const MAX_DIRECTIONS: usize = 4;

/// Offsets in reading order, each with its weight.
type Terms = Vec<(Point, i32)>;

pub(in crate::engine) struct Sums {
    /// The step from an even generation, and that from an odd one.
    phases: [Phase; 2],
    directions: Vec<Point>,
    /// One list; or, if cells are triangles, one for even cells and one for odd.
    terms: Vec<Terms>,
    /// Whether 16 bits tell all the counts apart.
    is_narrow: bool,
    /// No cell is born further than this from the bounding box of the others.
    pub(super) birth_reach: i64,
}

struct Phase {
    /// What each state counts for. `None` if state 1 counts for 1 and the rest for nothing.
    state_weights: Option<Vec<u8>>,
    /// Each state that can be live next, with counts at which it is.
    lives: Vec<(u8, RangeInclusive<i32>)>,
    last_state: u8,
}

impl Phase {
    /// The terms give a cell `own_weight` for itself, and come to a count that is `possible`.
    fn new(rule: &Ranged, own_weight: i32, possible: &RangeInclusive<i32>) -> Self {
        let mut lives = Vec::new();
        for (ranges, state) in rule.counts().into_iter().zip(0u8..) {
            let own = own_weight * i32::from(rule.state_weights[usize::from(state)]);
            for range in ranges {
                let first = range.start().saturating_add(own).max(*possible.start());
                let last = range.end().saturating_add(own).min(*possible.end());
                lives.extend((first <= last).then_some((state, first..=last)));
            }
        }
        let state_weights = (!counts_live_cells(rule)).then(|| rule.state_weights.clone());
        Self { state_weights, lives, last_state: rule.last_state }
    }
}

impl Sums {
    pub(super) fn new(rule: &Ranged) -> Self {
        let kinds = &[false, true][..1 + usize::from(rule.is_triangular())];
        let mut terms: Vec<Terms> =
            kinds.iter().map(|&is_odd| rule.weights(is_odd).collect()).collect();
        let phases = [rule.phase(false), rule.phase(true)];
        let birth_reach =
            phases.iter().map(|phase| birth_reach(phase, &terms[0])).fold(0, i64::max);
        let own_weight = fill_centre(rule, &mut terms);
        let possible = possible_counts(rule, &terms);
        let is_narrow = possible.end() - possible.start() <= u16::MAX.into();
        let phases = phases.map(|phase| Phase::new(&phase, own_weight, &possible));
        let mut directions = Vec::new();
        while directions.len() < MAX_DIRECTIONS {
            let cost_after = |&(direction, cost): &(Point, usize)| {
                cost + terms
                    .iter()
                    .map(|terms| differences(terms, direction).count())
                    .sum::<usize>()
            };
            let best =
                DIRECTIONS.iter().map(|direction| (cost_after(direction), direction.0)).min();
            match best {
                Some((cost, direction)) if cost < terms.iter().map(Vec::len).sum() => {
                    terms =
                        terms.iter().map(|terms| differences(terms, direction).collect()).collect();
                    directions.push(direction);
                }
                _ => break,
            }
        }
        Self { phases, directions, terms, is_narrow, birth_reach }
    }

    pub(super) fn terms(&self) -> usize {
        self.terms.iter().map(Vec::len).sum()
    }
}

fn counts_live_cells(rule: &Ranged) -> bool {
    rule.state_weights.iter().zip(0..).all(|(&weight, state)| weight == u8::from(state == 1))
}

fn heaviest_state(rule: &Ranged) -> i32 {
    rule.state_weights.iter().copied().max().unwrap_or(0).into()
}

fn possible_counts(rule: &Ranged, terms: &[Terms]) -> RangeInclusive<i32> {
    let weights = || terms.iter().flatten().map(|&(_, weight)| weight * heaviest_state(rule));
    weights().filter(|&weight| weight < 0).sum()..=weights().filter(|&weight| weight > 0).sum()
}

/// A hole at the centre would double the terms, so it is given the weight of the cell two to its east.
fn fill_centre(rule: &Ranged, terms: &mut [Terms]) -> i32 {
    let place = |terms: &Terms, x| terms.binary_search_by_key(&Point::new(x, 0), |term| term.0);
    match (place(&terms[0], 0), place(&terms[0], 2)) {
        (Err(_), Ok(beside)) if counts_live_cells(rule) => {
            let weight = terms[0][beside].1;
            for terms in terms {
                terms.insert(place(terms, 0).unwrap_or_else(|at| at), (Point::default(), weight));
            }
            weight
        }
        _ => 0,
    }
}

/// A cell that is far beyond all the others sees them with only the edge of its neighbourhood.
fn birth_reach(rule: &Ranged, weights: &Terms) -> i64 {
    let [births, _] = rule.counts();
    let least = births.first().map_or(i32::MAX, |counts| *counts.start());
    if least <= rule.count_among(0).max(0) || rule.state_weights[0] != 0 {
        return rule.reach();
    }
    let heaviest = heaviest_state(rule);
    // For each side, the most that the cells at each distance that way can add to a count.
    let mut sides = [(); 4].map(|()| vec![0; rule.reach() as usize + 1]);
    for &(at, weight) in weights {
        for (side, distance) in sides.iter_mut().zip([at.x, -at.x, at.y, -at.y]) {
            side[distance.max(0) as usize] += weight.max(0) * heaviest;
        }
    }
    let reach = |side: &Vec<i32>| {
        (0..side.len()).rfind(|&distance| side[distance..].iter().sum::<i32>() >= least)
    };
    sides.iter().filter_map(reach).max().unwrap_or(0) as i64
}

/// The terms, less the same terms one step back along a direction.
fn differences(terms: &Terms, direction: Point) -> impl Iterator<Item = (Point, i32)> {
    let back = move |at: Point| Point::new(at.x - direction.x, at.y - direction.y);
    let mut plus = terms.iter().copied().peekable();
    let mut minus = terms.iter().map(move |&(at, weight)| (back(at), -weight)).peekable();
    let merged = std::iter::from_fn(move || {
        let at = plus.peek().into_iter().chain(minus.peek()).map(|term| term.0).min()?;
        let both = [plus.next_if(|term| term.0 == at), minus.next_if(|term| term.0 == at)];
        Some((at, both.into_iter().flatten().map(|term| term.1).sum()))
    });
    merged.filter(|&(_, weight)| weight != 0)
}
