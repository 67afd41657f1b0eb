//! Following what a generation costs on tiles.

use std::ops::Range;

use super::Stepped;
use crate::engine::costs::Nanos;

/// The generations on tiles grow by this factor between reviews.
const REVIEW_SPACING: f64 = 1.4;
/// The trends of something that repeats, and the generations for which a hot soup can have them too.
const STEADY_TRENDS: Range<f64> = 0.99..1.2;
const HOT_GENERATIONS: f64 = 512.0;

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
    /// The pace over the one before; 0 if there was none.
    pub(super) trend: f64,
    pub(super) is_steady: bool,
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
        let trend = self.last.map_or(0.0, |last| pace / last);
        *self = Self { reviewed: total, last: Some(pace), generations: 0.0, work: 0.0 };
        let is_steady = total >= HOT_GENERATIONS && STEADY_TRENDS.contains(&trend);
        Some(Review { pace, trend, is_steady })
    }
}
