//! Following what a generation costs on tiles.

use super::Stepped;
use crate::engine::costs::Nanos;

/// The generations on tiles grow by this factor between reviews.
const REVIEW_SPACING: f64 = 1.4;
/// A pace is falling if it is less than this share of what it was at the last review.
const FALLING: f64 = 0.92;
/// It is sustained once this many reviews in a row have found no fall.
const SUSTAINED: u32 = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Pace {
    /// The generations up to the last review, and the pace found then.
    reviewed: f64,
    last: Option<Nanos>,
    reviews_since_fall: u32,
    /// Since the last review.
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
    /// Steady or rising, for now.
    Holding,
    Sustained,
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
        let reviews_since_fall =
            if pace < FALLING * last { 0 } else { self.reviews_since_fall + 1 };
        let trend = match reviews_since_fall {
            0 => Trend::Falling,
            1..SUSTAINED => Trend::Holding,
            _ => Trend::Sustained,
        };
        *self = Self { reviewed: total, last: Some(pace), reviews_since_fall, ..Self::default() };
        Some(Review { pace, growth, trend })
    }
}
