//! Following what a generation costs on tiles.

use super::Stepped;
use crate::engine::costs::Nanos;

/// The generations on tiles grow by this factor between reviews.
const REVIEW_SPACING: f64 = 1.4;
/// A pace is steady if it has changed by a factor between these since the last review.
const FALLING: f64 = 0.92;
const RISING: f64 = 1.2;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Pace {
    /// The generations up to the last review, and the pace found then.
    reviewed: f64,
    last: Option<Nanos>,
    /// Since then.
    generations: f64,
    work: Nanos,
}

#[derive(Debug, PartialEq)]
pub(super) struct Review {
    pub(super) pace: Nanos,
    /// What each generation since the last review has added to that.
    pub(super) growth: Nanos,
    pub(super) trend: Trend,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Trend {
    /// Still settling, or too soon to tell.
    Falling,
    Steady,
    Rising,
}

impl Pace {
    /// Takes in a step, and gives a review if one is due.
    pub(super) fn add(&mut self, stepped: Stepped) -> Option<Review> {
        self.generations += stepped.generations;
        self.work += stepped.work;
        let total = self.reviewed + self.generations;
        if total <= REVIEW_SPACING * self.reviewed {
            return None;
        }
        let pace = self.work / self.generations;
        let last = self.last.unwrap_or(f64::INFINITY);
        let growth = (pace - last).max(0.0) / self.generations;
        let trend = match pace / last {
            factor if factor >= RISING => Trend::Rising,
            factor if factor >= FALLING => Trend::Steady,
            _ => Trend::Falling,
        };
        *self = Self { reviewed: total, last: Some(pace), generations: 0.0, work: 0.0 };
        Some(Review { pace, growth, trend })
    }
}
