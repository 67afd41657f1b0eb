//! Larger than Life by running sums, so that a cell's cost does not follow its neighbourhood's area.
//!
//! Taking the differences of a neighbourhood's weights along some direction leaves only its edges
//! across that direction. Summing the cells along the same direction undoes that. So a square needs
//! just four terms over sums taken across and down, and a diamond eight over sums along the
//! diagonals. The directions are found by trying. A circle keeps four terms for each cell of its range.

use fearless_simd::Simd;

use super::window::Window;
use crate::engine::context::Interrupt;
use crate::engine::kernel::{Kernel, Rows, VectorJob};
use crate::geometry::Point;
use crate::pattern::rule::Ranged;

/// The directions that are tried, each with the cost of summing along it, counted in terms. Along
/// a row, each sum must wait for the last.
const DIRECTIONS: [(Point, usize); 6] = [
    (Point::new(0, 1), 1),
    (Point::new(1, 1), 1),
    (Point::new(-1, 1), 1),
    (Point::new(0, 2), 1),
    (Point::new(1, 0), 6),
    (Point::new(2, 0), 6),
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
}

impl Sums {
    pub(super) fn new(rule: &Ranged) -> Self {
        let kinds = &[false, true][..1 + usize::from(rule.is_triangular())];
        let mut terms: Vec<Terms> =
            kinds.iter().map(|&is_odd| rule.weights(is_odd).collect()).collect();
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
        Self { phases: [rule.phase(false), rule.phase(true)], directions, terms }
    }

    pub(super) fn terms(&self) -> usize {
        self.terms.iter().map(Vec::len).sum()
    }

    pub(super) fn step(&self, window: &mut Window, kernel: &Kernel, interrupt: &Interrupt) {
        kernel.run_vectors(Step { sums: self, window, interrupt });
    }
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
        let Self { sums: Sums { phases, directions, terms }, window, interrupt } = self;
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
        weigh(&window.now, &rule.state_weights, &mut sums[lead..]);
        for &direction in directions {
            accumulate(sums, distance(direction) as usize);
        }
        for y in 0..height {
            if y % ROWS_A_POLL == ROWS_A_POLL - 1 && interrupt.check().is_err() {
                return;
            }
            let first = (y + rim) * stride + rim;
            for (terms, counts) in terms.iter().zip(counts.chunks_mut(width)) {
                counts.fill(0);
                for &(at, weight) in terms {
                    add_multiple(
                        counts,
                        &sums[(lead + first).wrapping_add_signed(distance(at))..],
                        weight,
                    );
                }
            }
            let (counts, of_odd_cells) = counts.split_at_mut(width);
            if terms.len() > 1 {
                let first_odd = usize::from(window.is_odd_corner == (y % 2 == 1));
                (first_odd..width).step_by(2).for_each(|x| counts[x] = of_odd_cells[x]);
            }
            decide(
                rule,
                counts,
                &window.now[first..][..width],
                &mut window.next[y * stride..][..width],
            );
        }
    }
}

#[inline(always)]
fn weigh(states: &[u8], weights: &[u8], sums: &mut [i32]) {
    let only_live_cells_count =
        weights.iter().zip(0..).all(|(&weight, state)| weight == u8::from(state == 1));
    let cells = sums.iter_mut().zip(states);
    if only_live_cells_count {
        cells.for_each(|(sum, &state)| *sum = i32::from(state == 1));
    } else {
        cells.for_each(|(sum, &state)| *sum = weights[usize::from(state)].into());
    }
}

/// Adds to each value the sum that ends `distance` before it.
#[inline(always)]
fn accumulate(sums: &mut [i32], distance: usize) {
    if distance <= 2 {
        let mut totals = [0i32; 2];
        for pair in sums.as_chunks_mut::<2>().0 {
            totals = match distance {
                1 => [
                    totals[1].wrapping_add(pair[0]),
                    totals[1].wrapping_add(pair[0].wrapping_add(pair[1])),
                ],
                _ => [totals[0].wrapping_add(pair[0]), totals[1].wrapping_add(pair[1])],
            };
            *pair = totals;
        }
        return;
    }
    let mut stretches = sums.chunks_mut(distance);
    let mut earlier = stretches.next().unwrap_or_default();
    for stretch in stretches {
        add_multiple(stretch, earlier, 1);
        earlier = stretch;
    }
}

#[inline(always)]
fn add_multiple(totals: &mut [i32], values: &[i32], times: i32) {
    let pairs = totals.iter_mut().zip(values);
    match times {
        1 => pairs.for_each(|(total, &value)| *total = total.wrapping_add(value)),
        -1 => pairs.for_each(|(total, &value)| *total = total.wrapping_sub(value)),
        _ => {
            pairs.for_each(|(total, &value)| *total = total.wrapping_add(value.wrapping_mul(times)))
        }
    }
}

#[inline(always)]
fn decide(rule: &Ranged, counts: &[i32], states: &[u8], next: &mut [u8]) {
    next.fill(0);
    for (ranges, subject) in rule.counts().into_iter().zip(0u8..) {
        for range in ranges {
            let (first, span) = (*range.start(), range.end().abs_diff(*range.start()));
            for ((lives, &count), &state) in next.iter_mut().zip(counts).zip(states) {
                *lives |=
                    u8::from(count.wrapping_sub(first) as u32 <= span) & u8::from(state == subject);
            }
        }
    }
    for (next, &state) in next.iter_mut().zip(states) {
        *next = rule.after(state, *next != 0);
    }
}
