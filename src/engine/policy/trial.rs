//! The account of an engine that is on trial against tiles.
//!
//! Each generation that it completes is credited with what tiles would have spent.

use super::Stepped;
use crate::engine::Engine;
use crate::engine::costs::Nanos;

/// An engine has stopped improving if a generation costs it more than this share of what it did
/// a step ago.
const STEADY: f64 = 0.73;
/// After this much work, a step that is likely to be abandoned is not begun.
const WORTH_FORESEEING: Nanos = 10e6;
/// HashLife's work is first sampled after this much, and again each time that it has doubled.
const FIRST_SAMPLE: Nanos = 25e6;
/// StreamLife must learn the pattern again, so HashLife must have this many times its work still to do.
const WORTH_RELEARNING: f64 = 1.5;
/// A run has hardly begun while it has this many times the generations so far still to go.
const EARLY: f64 = 30.0;
/// The share of HashLife's work on streams at which StreamLife is quicker, once HashLife has
/// stopped improving; and the share at which it is sure to be, since the streams pass each other.
const MOSTLY_STREAMS: f64 = 0.5;
const PASSING_STREAMS: f64 = 0.7;

/// The limits that a trial must keep within.
#[derive(Clone, Copy, Debug)]
pub(super) struct Terms {
    pub(super) tile_pace: Nanos,
    /// What each generation is expected to add to that.
    pub(super) growth: Nanos,
    /// How far behind tiles it may fall.
    pub(super) allowance: Nanos,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Trial {
    pub(super) engine: Engine,
    work: Nanos,
    generations: f64,
    steps: u32,
    /// What a generation cost on tiles when it began.
    first_tile_pace: Nanos,
    /// How far behind tiles its finished steps have left it.
    losses: Nanos,
    /// The length of the step under way, and the work done on it.
    step_length: f64,
    step_work: Nanos,
    /// What a generation cost in the last step, and in the one before.
    paces: [Option<Nanos>; 2],
    /// What the last sample found, and the work at which the next is due.
    stream_share: f64,
    next_sample: Nanos,
}

impl Trial {
    pub(super) fn new(engine: Engine, tile_pace: Nanos) -> Self {
        let next_sample = if engine == Engine::HashLife { FIRST_SAMPLE } else { f64::INFINITY };
        Self {
            engine,
            work: 0.0,
            generations: 0.0,
            steps: 0,
            first_tile_pace: tile_pace,
            losses: 0.0,
            step_length: 0.0,
            step_work: 0.0,
            paces: [None; 2],
            stream_share: 0.0,
            next_sample,
        }
    }

    pub(super) fn add(&mut self, stepped: Stepped, tile_pace: Nanos) {
        self.work += stepped.work;
        self.generations += stepped.generations;
        self.step_work += stepped.work;
        self.step_length = stepped.unfinished;
        if stepped.generations > 0.0 {
            self.steps += 1;
            let cost = std::mem::take(&mut self.step_work);
            // Cap the time saved so far, so that a slowdown ends the trial soon.
            self.losses = (self.losses + cost - tile_pace * stepped.generations).max(-self.work);
            self.paces = [Some(cost / stepped.generations), self.paces[0]];
        }
    }

    /// What each of its generations has added to the cost of one on tiles, which is now `tile_pace`.
    pub(super) fn growth(&self, tile_pace: Nanos) -> Nanos {
        (tile_pace - self.first_tile_pace).max(0.0) / self.generations.max(1.0)
    }

    /// How much more it may spend on the step under way.
    pub(super) fn credit(&self, terms: &Terms) -> Nanos {
        let earnings = (terms.tile_pace + terms.growth * self.step_length) * self.step_length;
        terms.allowance - self.losses + earnings - self.step_work
    }

    pub(super) fn budget(&self, terms: &Terms) -> Nanos {
        self.credit(terms).min((self.next_sample - self.work).max(self.work))
    }

    /// Some credit must be left over, or it would be repriced again at once.
    pub(super) fn is_worth_continuing(&self, terms: &Terms) -> bool {
        self.credit(terms) > 0.25 * self.step_work && !self.is_set_to_lose(terms)
    }

    /// Whether twice as many generations as all so far, at its latest pace, would use up its credit.
    pub(super) fn is_set_to_lose(&self, terms: &Terms) -> bool {
        let next = Self { step_length: 2.0 * self.generations, ..*self };
        let foreseen = self.paces[0].unwrap_or(0.0) * next.step_length;
        let is_between_steps = self.step_work == 0.0;
        is_between_steps
            && self.work > WORTH_FORESEEING
            && self.is_steady()
            && foreseen > next.credit(terms)
    }

    fn is_steady(&self) -> bool {
        matches!(self.paces, [Some(last), Some(earlier)] if last >= STEADY * earlier)
    }

    /// The share changes as steps lengthen, so one that has only now become enough is found again.
    pub(super) fn is_due_for_sampling(&self, generations_left: f64) -> bool {
        self.share_needed(generations_left)
            .is_some_and(|needed| self.work >= self.next_sample || self.stream_share > needed)
    }

    pub(super) fn is_better_as_streams(&self, generations_left: f64) -> bool {
        self.share_needed(generations_left).is_some_and(|needed| self.stream_share > needed)
    }

    /// The share of its work on streams at which it should give way to StreamLife now, if any.
    fn share_needed(&self, generations_left: f64) -> Option<f64> {
        // The first two steps are of one length, so they say little about longer ones.
        let has_slowed = self.steps > 2 && self.is_steady();
        if has_slowed && self.work_to_come(generations_left) > WORTH_RELEARNING * self.work {
            return Some(MOSTLY_STREAMS);
        }
        let is_early = self.steps > 0 && generations_left > EARLY * self.generations;
        is_early.then_some(PASSING_STREAMS)
    }

    /// Supposing that it goes on improving, each time that the generations double, as it just has.
    fn work_to_come(&self, generations_left: f64) -> Nanos {
        let [Some(last), Some(earlier)] = self.paces else { return 0.0 };
        let doublings = (generations_left / self.generations).log2().max(0.0);
        last * (last / earlier).min(1.0).powf(doublings) * generations_left
    }

    pub(super) fn sampled(self, stream_share: f64) -> Self {
        Self { stream_share, next_sample: 2.0 * self.work, ..self }
    }
}
