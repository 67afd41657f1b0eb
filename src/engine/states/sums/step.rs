//! One generation of a window by running sums.
//!
//! The window is taken as one long row, in which a direction is a distance. Sums may wrap round,
//! since their differences come out right anyway.

use std::array::from_fn;
use std::num::Wrapping;
use std::ops::{Add, Mul, Sub};

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use super::{Phase, Sums};
use crate::engine::interrupt::Interrupt;
use crate::engine::kernel::{Kernel, Rows, VectorJob};
use crate::engine::states::window::{RUN, Window};
use crate::geometry::Point;
use crate::pattern::rule::decay;

const ROWS_A_POLL: usize = 64;

/// Working space for sums of either width.
#[derive(Default)]
pub(in crate::engine::states) struct SumSpace {
    narrow: Vec<Wrapping<u16>>,
    wide: Vec<Wrapping<u32>>,
}

trait Sum: Copy + Ord + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> {
    fn wrapped(value: i32) -> Self;
}

impl Sum for Wrapping<u16> {
    #[inline(always)]
    fn wrapped(value: i32) -> Self {
        Self(value as u16)
    }
}

impl Sum for Wrapping<u32> {
    #[inline(always)]
    fn wrapped(value: i32) -> Self {
        Self(value as u32)
    }
}

impl Sums {
    pub(in crate::engine::states) fn step(
        &self,
        window: &mut Window,
        kernel: &Kernel,
        interrupt: &Interrupt,
    ) {
        let mut space = std::mem::take(&mut window.sums);
        if self.is_narrow {
            kernel.run_vectors(Step { plan: self, window, space: &mut space.narrow, interrupt });
        } else {
            kernel.run_vectors(Step { plan: self, window, space: &mut space.wide, interrupt });
        }
        window.sums = space;
    }
}

struct Step<'a, T> {
    plan: &'a Sums,
    window: &'a mut Window,
    space: &'a mut Vec<T>,
    interrupt: &'a Interrupt,
}

impl<T: Sum> VectorJob for Step<'_, T> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd, V: Rows<S>>(self, simd: S) {
        let Self { plan: Sums { phases, directions, terms, .. }, window, space, interrupt } = self;
        let Window { width, height, rim, stride, .. } = *window;
        let phase = &phases[usize::from(window.is_odd_time)];
        let distance = |at: Point| at.y as isize * stride as isize + at.x as isize;
        // Terms reach back this far before the first cell.
        let lead = directions.iter().map(|&direction| distance(direction) as usize).sum::<usize>();
        let length = lead + window.now.len();
        if space.len() < length {
            space.resize(length, T::wrapped(0));
        }
        let sums = &mut space[..length];
        sums[..lead].fill(T::wrapped(0));
        let along_rows = directions.iter().position(|&direction| direction == Point::new(1, 0));
        weigh(simd, &window.now, phase, along_rows.is_some(), &mut sums[lead..]);
        for (index, &direction) in directions.iter().enumerate() {
            if Some(index) != along_rows {
                accumulate(sums, distance(direction) as usize);
            }
        }
        for y in 0..height {
            if y % ROWS_A_POLL == ROWS_A_POLL - 1 && interrupt.check().is_err() {
                return;
            }
            for x in (0..width).step_by(RUN) {
                let cell = (y + rim) * stride + rim + x;
                let run =
                    |at: Point| &sums[(lead + cell).wrapping_add_signed(distance(at))..][..RUN];
                let mut counts = add_terms(&terms[0], run);
                if let Some(of_odd_cells) = terms.get(1) {
                    let odd_counts = add_terms(of_odd_cells, run);
                    let first_odd = usize::from(window.is_odd_corner == (y % 2 == 1));
                    counts =
                        from_fn(|x| if x % 2 == first_odd { odd_counts[x] } else { counts[x] });
                }
                let next = decide(phase, counts, &window.now[cell..][..RUN]);
                window.next[y * stride + x..][..RUN].copy_from_slice(&next);
            }
        }
    }
}

/// Sets each cell's weight; or, if it `is_summed`, that of all the cells up to it.
#[inline(always)]
fn weigh<S: Simd, T: Sum>(simd: S, states: &[u8], phase: &Phase, is_summed: bool, sums: &mut [T]) {
    let zeros = u8x16::splat(simd, 0);
    let mut total = T::wrapped(0);
    for (states, sums) in states.as_chunks::<16>().0.iter().zip(sums.as_chunks_mut::<16>().0) {
        let mut weights = match &phase.state_weights {
            None => u8x16::simd_from(simd, *states).simd_eq(1).select(zeros + 1, zeros),
            Some(of_states) => {
                u8x16::simd_from(simd, states.map(|state| of_states[state as usize]))
            }
        };
        if is_summed {
            // A weight is one hex digit, so the running sums of sixteen each fit in a byte.
            weights += zeros.slide::<15>(weights);
            weights += zeros.slide::<14>(weights);
            weights += zeros.slide::<12>(weights);
            weights += zeros.slide::<8>(weights);
        }
        for x in 0..16 {
            sums[x] = total + T::wrapped(weights[x].into());
        }
        if is_summed {
            total = total + T::wrapped(weights[15].into());
        }
    }
}

/// Adds to each value the sum that ends `distance` before it.
#[inline(always)]
fn accumulate<T: Sum>(sums: &mut [T], distance: usize) {
    if distance <= 2 {
        return (distance..sums.len()).for_each(|at| sums[at] = sums[at] + sums[at - distance]);
    }
    let mut stretches = sums.chunks_mut(distance);
    let mut earlier = stretches.next().unwrap_or_default();
    for stretch in stretches {
        stretch.iter_mut().zip(&*earlier).for_each(|(sum, &earlier)| *sum = *sum + earlier);
        earlier = stretch;
    }
}

#[inline(always)]
fn add_terms<'a, T: Sum + 'a>(terms: &[(Point, i32)], run: impl Fn(Point) -> &'a [T]) -> [T; RUN] {
    let mut counts = [T::wrapped(0); RUN];
    for &(at, weight) in terms {
        let values = run(at);
        for x in 0..RUN {
            counts[x] = counts[x] + values[x] * T::wrapped(weight);
        }
    }
    counts
}

#[inline(always)]
fn decide<T: Sum>(phase: &Phase, counts: [T; RUN], states: &[u8]) -> [u8; RUN] {
    let mut lives = [0; RUN];
    for (state, range) in &phase.lives {
        let first = T::wrapped(*range.start());
        let span = T::wrapped(range.end() - range.start());
        for x in 0..RUN {
            lives[x] |= u8::from(counts[x] - first <= span) & u8::from(states[x] == *state);
        }
    }
    for x in 0..RUN {
        lives[x] = decay(states[x], lives[x] != 0, phase.last_state);
    }
    lives
}
