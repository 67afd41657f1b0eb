//! Larger than Life and HROT: births and survivals by a weighted count over a long range.

mod counts;
mod parse;
mod shape;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;

use super::generations::decay;
use crate::geometry::{Point, Symmetry};
use counts::Counts;
use shape::Shape;

pub(super) use parse::parse;

#[derive(Clone)]
pub(crate) struct Ranged {
    shape: Shape,
    pub(crate) last_state: u8,
    /// What a neighbour in each state counts as.
    pub(crate) state_weights: Vec<u8>,
    birth: Counts,
    /// Without the 1 that a cell adds for itself under `M1`.
    survival: Counts,
    /// The sum of the shape's weights.
    total_weight: i32,
    /// The canonical spelling, in the notation that it was given in.
    text: String,
}

impl Ranged {
    pub(crate) fn reach(&self) -> i64 {
        self.shape.reach()
    }

    pub(crate) fn is_triangular(&self) -> bool {
        self.shape.is_triangular()
    }

    /// Each offset at which a cell looks, with its weight, in reading order. `is_odd_cell` is whether
    /// the cell's coordinates have an odd sum.
    pub(crate) fn weights(&self, is_odd_cell: bool) -> impl Iterator<Item = (Point, i32)> {
        self.shape.weights(is_odd_cell)
    }

    /// The counts at which a cell in state 0 is born, and those at which one in state 1 survives.
    pub(crate) fn counts(&self) -> [&[RangeInclusive<i32>]; 2] {
        [self.birth.ranges(), self.survival.ranges()]
    }

    pub(super) fn next(&self, state_at: &dyn Fn(i64, i64) -> u8, is_odd_cell: bool) -> u8 {
        let part = |(at, weight): (Point, i32)| {
            weight * i32::from(self.state_weights[usize::from(state_at(at.x, at.y))])
        };
        let count = self.weights(is_odd_cell).map(part).sum();
        let state = state_at(0, 0);
        let counts = if state == 0 { &self.birth } else { &self.survival };
        decay(state, counts.contains(count), self.last_state)
    }

    /// The count of a cell whose neighbours are all in one state.
    pub(crate) fn count_among(&self, state: usize) -> i32 {
        self.total_weight * i32::from(self.state_weights[state])
    }

    fn has_b0(&self) -> bool {
        self.birth.contains(self.count_among(0))
    }

    pub(super) fn strobes(&self) -> bool {
        self.has_b0() && !self.survival.contains(self.count_among(1))
    }

    /// The rule that steps the cells that differ from the background, from an even or odd generation.
    pub(crate) fn phase(&self, is_odd: bool) -> Self {
        let mut rule = self.clone();
        if !self.has_b0() {
            return rule;
        }
        let is_live_before = is_odd || !self.strobes();
        let is_live_after = !is_odd || !self.strobes();
        if is_live_before {
            let total = self.count_among(0) + self.count_among(1);
            rule.birth = self.survival.taken_from(total);
            rule.survival = self.birth.taken_from(total);
        }
        if is_live_after {
            rule.birth = rule.birth.complement();
            rule.survival = rule.survival.complement();
        }
        rule.text = rule.as_hrot();
        rule
    }

    pub(super) fn has_symmetry(&self, symmetry: Symmetry) -> bool {
        let side = 2 * self.reach() + 1;
        let keeps = |(at, weight): (Point, i32)| {
            let index = (at.y + self.reach()) * side + at.x + self.reach();
            let turned = symmetry.apply_in_square(index as usize, side as usize) as i64;
            self.shape.weight(turned % side - self.reach(), turned / side - self.reach()) == weight
        };
        !self.is_triangular() && self.weights(false).all(keeps)
    }

    fn written_states(&self) -> u16 {
        if self.last_state == 1 { 0 } else { u16::from(self.last_state) + 1 }
    }

    fn as_hrot(&self) -> String {
        let Self { shape, birth, survival, .. } = self;
        let suffix = if shape.code == "M" { String::new() } else { format!(",N{}", shape.code) };
        format!("R{},C{},S{survival},B{birth}{suffix}", shape.range, self.written_states())
    }

    fn meaning(&self) -> impl Hash + PartialEq {
        (self.shape.range, &self.shape.code, self.last_state, &self.birth, &self.survival)
    }
}

impl PartialEq for Ranged {
    fn eq(&self, other: &Self) -> bool {
        self.meaning() == other.meaning()
    }
}

impl Eq for Ranged {}

impl Hash for Ranged {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.meaning().hash(state);
    }
}

impl fmt::Display for Ranged {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
