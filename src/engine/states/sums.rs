//! Larger than Life by running sums, so that a cell's cost does not follow its neighbourhood's area.
//!
//! Taking the differences of a neighbourhood's weights along some direction leaves only its edges
//! across that direction. Summing the cells along the same direction undoes that. So a square needs
//! just four terms over sums taken across and down, and a diamond eight over sums along the
//! diagonals. The directions are found by trying. A circle keeps four terms for each cell of its range.

use fearless_simd::Simd;

use super::window::Window;
use crate::engine::interrupt::Interrupt;
use crate::engine::kernel::{Kernel, Rows, VectorJob};
use crate::geometry::Point;
use crate::pattern::rule::{Ranged, decay};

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
    phases: [Ranged; 2],
    directions: Vec<Point>,
    /// One list; or, if cells are triangles, one for even cells and one for odd.
    terms: Vec<Terms>,
    /// What the terms give a live cell for itself, which the rule does not.
    own_weight: i32,
    /// No cell is born further than this from the bounding box of the others.
    pub(super) birth_reach: i64,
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
        Self { phases, directions, terms, own_weight, birth_reach }
    }

    pub(super) fn terms(&self) -> usize {
        self.terms.iter().map(Vec::len).sum()
    }

    pub(super) fn step(&self, window: &mut Window, kernel: &Kernel, interrupt: &Interrupt) {
        kernel.run_vectors(Step { sums: self, window, interrupt });
    }
}

/// A hole at the centre would double the terms, so it is given the weight of the cell two to its east.
fn fill_centre(rule: &Ranged, terms: &mut [Terms]) -> i32 {
    let place = |terms: &Terms, x| terms.binary_search_by_key(&Point::new(x, 0), |term| term.0);
    match (place(&terms[0], 0), place(&terms[0], 2)) {
        (Err(_), Ok(beside)) if Weights::of(rule).is_usual => {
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
    let heaviest = i32::from(rule.state_weights.iter().copied().max().unwrap_or(0));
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

struct Step<'a> {
    sums: &'a Sums,
    window: &'a mut Window,
    interrupt: &'a Interrupt,
}

impl VectorJob for Step<'_> {
    type Output = ();

    /// The window is taken as one long row, in which a direction is a distance. Sums may wrap round,
    /// since their differences come out right anyway.
    #[inline(always)]
    fn run<S: Simd, V: Rows<S>>(self, _simd: S) {
        const ROWS_A_POLL: usize = 64;
        let Self { sums: Sums { phases, directions, terms, own_weight, .. }, window, interrupt } =
            self;
        let Window { width, height, rim, stride, .. } = *window;
        let rule = &phases[usize::from(window.is_odd_time)];
        let distance = |at: Point| at.y as isize * stride as isize + at.x as isize;
        // Terms reach back this far before the first cell.
        let lead = directions.iter().map(|&direction| distance(direction) as usize).sum::<usize>();
        let length = lead + window.now.len() + 2 * width;
        if window.sums.len() < length {
            window.sums.resize(length, 0);
        }
        let (counts, sums) = window.sums[..length].split_at_mut(2 * width);
        sums[..lead].fill(0);
        let weights = Weights::of(rule);
        // The first sum along the rows is taken as they are weighed, which skips their empty ends.
        let along_rows = directions.iter().position(|&direction| direction == Point::new(1, 0));
        for (states, sums) in window.now.chunks(stride).zip(sums[lead..].chunks_mut(stride)) {
            weights.weigh_row(states, along_rows.is_some(), sums);
        }
        for (index, &direction) in directions.iter().enumerate() {
            if Some(index) != along_rows {
                accumulate(sums, distance(direction) as usize);
            }
        }
        for y in 0..height {
            if y % ROWS_A_POLL == ROWS_A_POLL - 1 && interrupt.check().is_err() {
                return;
            }
            let first = (y + rim) * stride + rim;
            for (terms, counts) in terms.iter().zip(counts.chunks_mut(width)) {
                let row =
                    |at: Point| &sums[(lead + first).wrapping_add_signed(distance(at))..][..width];
                counts.fill(rule.count_among(0));
                add_terms(counts, terms, row);
            }
            let (counts, of_odd_cells) = counts.split_at_mut(width);
            if terms.len() > 1 {
                let first_odd = usize::from(window.is_odd_corner == (y % 2 == 1));
                (first_odd..width).step_by(2).for_each(|x| counts[x] = of_odd_cells[x]);
            }
            decide(
                rule,
                *own_weight,
                counts,
                &window.now[first..][..width],
                &mut window.next[y * stride..][..width],
            );
        }
    }
}

/// What each state counts for, over and above state 0.
struct Weights<'a> {
    of_states: &'a [u8],
    is_usual: bool,
}

impl<'a> Weights<'a> {
    fn of(rule: &'a Ranged) -> Self {
        let of_states = &rule.state_weights;
        let is_usual =
            of_states.iter().zip(0..).all(|(&weight, state)| weight == u8::from(state == 1));
        Self { of_states, is_usual }
    }

    /// Sets each cell's weight; or, if it `is_summed`, that of the row up to the cell.
    #[inline(always)]
    fn weigh_row(&self, states: &[u8], is_summed: bool, sums: &mut [i32]) {
        let (groups, _) = states.as_chunks::<16>();
        let is_occupied = |group: &[u8; 16]| *group != [0; 16];
        let start = 16 * groups.iter().position(is_occupied).unwrap_or(0);
        let end = 16 * groups.iter().rposition(is_occupied).map_or(0, |last| last + 1);
        let cells = sums[start..end].iter_mut().zip(&states[start..end]);
        if self.is_usual {
            cells.for_each(|(sum, &state)| *sum = i32::from(state == 1));
        } else {
            let weight = |state: u8| i32::from(self.of_states[usize::from(state)]);
            cells.for_each(|(sum, &state)| *sum = weight(state) - weight(0));
        }
        let mut total = 0;
        if is_summed {
            for sum in &mut sums[start..end] {
                total += *sum;
                *sum = total;
            }
        }
        // The next row's sum starts from the last of this one's spare places.
        let last = sums.len() - 1;
        sums[..start].fill(0);
        sums[end..last].fill(total);
        sums[last] = 0;
    }
}

/// Terms come mostly in opposite pairs, which are added in one pass.
#[inline(always)]
fn add_terms<'a>(counts: &mut [i32], mut terms: &[(Point, i32)], row: impl Fn(Point) -> &'a [i32]) {
    loop {
        terms = match *terms {
            [(plus, 1), (minus, -1), ref rest @ ..] | [(minus, -1), (plus, 1), ref rest @ ..] => {
                for ((count, &plus), &minus) in counts.iter_mut().zip(row(plus)).zip(row(minus)) {
                    *count = count.wrapping_add(plus).wrapping_sub(minus);
                }
                rest
            }
            [(at, weight), ref rest @ ..] => {
                for (count, &value) in counts.iter_mut().zip(row(at)) {
                    *count = count.wrapping_add(value.wrapping_mul(weight));
                }
                rest
            }
            [] => return,
        }
    }
}

/// Adds to each value the sum that ends `distance` before it.
#[inline(always)]
fn accumulate(sums: &mut [i32], distance: usize) {
    if distance <= 2 {
        return (distance..sums.len())
            .for_each(|at| sums[at] = sums[at].wrapping_add(sums[at - distance]));
    }
    let mut stretches = sums.chunks_mut(distance);
    let mut earlier = stretches.next().unwrap_or_default();
    for stretch in stretches {
        stretch
            .iter_mut()
            .zip(&*earlier)
            .for_each(|(sum, &earlier)| *sum = sum.wrapping_add(earlier));
        earlier = stretch;
    }
}

#[inline(always)]
fn decide(rule: &Ranged, own_weight: i32, counts: &[i32], states: &[u8], next: &mut [u8]) {
    next.fill(0);
    for (ranges, subject) in rule.counts().into_iter().zip(0u8..) {
        for range in ranges {
            let first = range.start() + own_weight * i32::from(subject);
            let span = range.end().abs_diff(*range.start());
            for ((lives, &count), &state) in next.iter_mut().zip(counts).zip(states) {
                *lives |=
                    u8::from(count.wrapping_sub(first) as u32 <= span) & u8::from(state == subject);
            }
        }
    }
    let last_state = rule.last_state;
    for (next, &state) in next.iter_mut().zip(states) {
        *next = decay(state, *next != 0, last_state);
    }
}
