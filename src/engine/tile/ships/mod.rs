//! Taking spaceships off the field while nothing can reach them, and moving them by arithmetic.
//!
//! Every so often a **review** divides the live cells into ships (`find`) and the rest.
//! The rest, and each place where two ships will come close before the next review, are
//! **hazards** (`hazards`). Until that review, a ship is off the field just if it stays clear of
//! all that could spread from a hazard at the speed of light. Any other is put back.
//!
//! That is exact. With no hazards, the ships would all fly as they do alone. A hazard changes that
//! only within its light cone, which no ship that is off the field comes near. So those ships
//! affect nothing and nothing affects them.

mod find;
mod hazards;

use super::field::Field;
use super::layout::{RIM, locate};
use super::measure::Summaries;
use super::present::Present;
use crate::engine::costs::{Costs, Nanos};
use crate::engine::local::LocalBounds;
use crate::engine::ship::{ShipKinds, leaf_points};
use crate::geometry::Point;
use hazards::Hazards;

/// The most passes between reviews.
const MAX_INTERVAL: u64 = 1 << 52;
/// Reviews are spaced so that the passes between them cost this many times as much. Rarer ones
/// have wider light cones, which keep ships on the field.
const WORK_PER_REVIEW: f64 = 6.0;

#[derive(Clone, Copy)]
struct Ship {
    /// An index into the kinds.
    kind: usize,
    /// The top left of its first phase, at the last review.
    at: Point,
}

#[derive(Default)]
pub(super) struct Ships {
    kinds: ShipKinds,
    off_field: Vec<Ship>,
    /// In passes: the time of the last review, and from that to the next.
    reviewed_at: u64,
    interval: u64,
    last_cost: Nanos,
}

/// What a review found that the field must do.
pub(super) struct Changes {
    leaving: Vec<Ship>,
    returning: Vec<Ship>,
    pub(super) cost: Nanos,
}

impl Ships {
    pub(super) fn clear(&mut self, costs: &Costs) {
        self.off_field.clear();
        self.kinds = ShipKinds::default();
        self.reviewed_at = 0;
        self.interval = costs.least_review_interval;
        self.last_cost = 0.0;
    }

    pub(super) fn len(&self) -> usize {
        self.off_field.len()
    }

    /// An upper estimate, which allows for a review's own lists.
    pub(super) fn bytes(&self) -> u64 {
        4 * (self.len() * size_of::<Ship>()) as u64
    }

    /// The pass after which the next review is due.
    pub(super) fn next_review(&self) -> u64 {
        self.reviewed_at + self.interval
    }

    /// Each ship's top left and cells, some generations after a pass.
    pub(super) fn at(&self, pass: u64, lag: usize) -> impl Iterator<Item = (Point, u64)> {
        self.off_field.iter().map(move |ship| {
            let kind = &self.kinds[ship.kind];
            let at = kind.after(ship.at, pass - self.reviewed_at);
            let phase = kind.phases[lag % RIM];
            (Point::new(at.x + phase.offset.x, at.y + phase.offset.y), phase.cells)
        })
    }

    /// Decides which ships are off the field until the next review. `work` is since the last.
    pub(super) fn review(
        &mut self,
        present: &Present,
        summaries: &mut Summaries,
        work: Nanos,
        costs: &Costs,
    ) -> Changes {
        let mut ships = std::mem::take(&mut self.off_field);
        for ship in &mut ships {
            ship.at = self.kinds[ship.kind].after(ship.at, self.interval);
        }
        self.reviewed_at += self.interval;
        let were_off = ships.len();
        let found = find::divide(present, summaries, &mut self.kinds, &mut ships);
        let is_clear = self.choose_interval(&ships, were_off, &found.rest, work, costs);

        let mut leaving = Vec::new();
        let mut returning = Vec::new();
        for (index, (&ship, is_clear)) in ships.iter().zip(is_clear).enumerate() {
            match (index < were_off, is_clear) {
                (true, false) => returning.push(ship),
                (false, true) => leaving.push(ship),
                _ => {}
            }
            self.off_field.extend(is_clear.then_some(ship));
        }
        self.last_cost = costs.review(present.field.len(), found.cells_sorted, ships.len());
        Changes { leaving, returning, cost: self.last_cost }
    }

    /// Sets the time to the next review, and says which ships are clear until then.
    fn choose_interval(
        &mut self,
        ships: &[Ship],
        were_off: usize,
        rest: &[LocalBounds],
        work: Nanos,
        costs: &Costs,
    ) -> Vec<bool> {
        let clear_for = |passes: u64| -> Vec<bool> {
            let hazards = Hazards::new(rest, ships, &self.kinds, passes);
            ships.iter().map(|ship| hazards.spare(ship, &self.kinds)).collect()
        };
        let wanted = WORK_PER_REVIEW * self.last_cost;
        if work < wanted && self.interval < MAX_INTERVAL {
            // A longer interval has wider light cones. It is no saving if many ships must return,
            // unless keeping them off the field costs more than running them would.
            let is_clear = clear_for(2 * self.interval);
            let returning = is_clear[..were_off].iter().filter(|&&is_clear| !is_clear).count();
            let saved = were_off as f64 * self.interval as f64 * costs.ship_on_field();
            if returning <= were_off / 8 || saved < self.last_cost {
                self.interval *= 2;
                return is_clear;
            }
        } else if work > 3.0 * wanted {
            self.interval = (self.interval / 2).max(costs.least_review_interval);
        }
        clear_for(self.interval)
    }

    /// Erases the ships that leave and draws those that return.
    pub(super) fn apply(&self, changes: &Changes, field: &mut Field) {
        let mut edited = Vec::new();
        for ship in changes.leaving.iter().chain(&changes.returning) {
            for cell in leaf_points(ship.at, self.kinds[ship.kind].phases[0].cells) {
                let (place, x, y) = locate(cell);
                let id = field.get_or_create(place);
                edited.push((id, field.now[id as usize].flip(x, y)));
            }
        }
        let mut targets = Vec::new();
        for (id, marks) in edited {
            field.wake_near(id, marks, &mut targets);
        }
    }
}
