//! The places from which something other than the flight of ships can spread.

use hashbrown::HashMap;

use super::Ship;
use crate::engine::local::LocalBounds;
use crate::engine::ship::{Flight, ShipKinds};
use crate::engine::tile::layout::RIM;
use crate::geometry::{Point, REACH};

/// The hazards of the next `passes`, gathered into the squares of a coarse grid.
pub(super) struct Hazards {
    passes: u64,
    /// A square's side is 2 to this power.
    level: u32,
    /// For each square, a rectangle round the parts of hazards that are in it.
    squares: HashMap<Point, LocalBounds>,
    all: Option<LocalBounds>,
}

impl Hazards {
    pub(super) fn new(
        rest: &[LocalBounds],
        ships: &[Ship],
        kinds: &ShipKinds,
        passes: u64,
    ) -> Self {
        let level = (2 * RIM as u64 * passes).ilog2();
        let mut hazards = Self { passes, level, squares: HashMap::new(), all: None };
        if ships.is_empty() {
            return hazards;
        }
        rest.iter().for_each(|&bounds| hazards.add(bounds));

        // More hazards would change nothing.
        if !ships.iter().any(|ship| hazards.spare(ship, kinds)) {
            return hazards;
        }

        let mut flights: Vec<Flight> =
            ships.iter().map(|ship| kinds[ship.kind].flight(ship.at)).collect();
        flights.sort_by_key(|flight| flight.velocity);
        let velocity_groups: Vec<&[Flight]> =
            flights.chunk_by(|a, b| a.velocity == b.velocity).collect();
        for (index, ours) in velocity_groups.iter().enumerate() {
            velocity_groups[index..].iter().for_each(|theirs| hazards.add_meetings(ours, theirs));
        }
        hazards
    }

    fn squares_under(&self, bounds: &LocalBounds) -> impl Iterator<Item = Point> + use<> {
        let [left, top, right, bottom] =
            [bounds.left, bounds.top, bounds.right, bounds.bottom].map(|at| at >> self.level);
        (top..=bottom).flat_map(move |y| (left..=right).map(move |x| Point::new(x, y)))
    }

    fn add(&mut self, bounds: LocalBounds) {
        self.all = Some(self.all.map_or(bounds, |all| all.hull(bounds)));
        for square in self.squares_under(&bounds) {
            self.squares
                .entry(square)
                .and_modify(|known| *known = known.hull(bounds))
                .or_insert(bounds);
        }
    }

    /// Adds the flights of ships that come within reach of each other. Each list has one velocity.
    ///
    /// One list moves against the other along a line. So two ships can meet only if they are in
    /// nearly the same lane across that line, and not too far apart along it.
    fn add_meetings(&mut self, ours: &[Flight], theirs: &[Flight]) {
        // No ship's extent is wider, with its reach.
        const WIDEST: i64 = 18;
        let ours_swept = self.swept(ours);
        let theirs_swept = self.swept(theirs);
        if !ours_swept.padded(REACH).overlaps(&theirs_swept) {
            return;
        }
        let (a, b) = (ours[0].velocity, theirs[0].velocity);
        let (dx, dy) = (a.x - b.x, a.y - b.y);
        let furthest = WIDEST + dx.abs().max(dy.abs()) * self.passes as i64;
        // With no relative motion any line will do.
        let (dx, dy) = if a == b { (1, 0) } else { (dx, dy) };
        let lane_level = (WIDEST * (dx.abs() + dy.abs())).ilog2() + 1;
        let place = |flight: &Flight| {
            let LocalBounds { left: x, top: y, .. } = flight.bounds;
            let across = i128::from(dx) * i128::from(y) - i128::from(dy) * i128::from(x);
            ((across >> lane_level) as i64, if dx.abs() >= dy.abs() { x } else { y })
        };

        let mut theirs: Vec<_> = theirs.iter().map(|flight| (place(flight), flight)).collect();
        theirs.sort_unstable_by_key(|&(place, _)| place);
        for flight in ours {
            let (lane, along) = place(flight);
            let mut close = (lane - 1..=lane + 1).flat_map(|lane| {
                let first = theirs.partition_point(|&(place, _)| place < (lane, along - furthest));
                theirs[first..]
                    .iter()
                    .take_while(move |&&(place, _)| place <= (lane, along + furthest))
            });
            let meets =
                |other: &Flight| !std::ptr::eq(flight, other) && flight.meets(other, self.passes);
            if close.any(|&(_, other)| meets(other)) {
                self.add(flight.sweep(self.passes).padded(REACH));
            }
        }
    }

    /// There must be at least one flight.
    fn swept(&self, flights: &[Flight]) -> LocalBounds {
        let bounds =
            flights.iter().map(|flight| flight.bounds).fold(flights[0].bounds, LocalBounds::hull);
        Flight { bounds, ..flights[0] }.sweep(self.passes)
    }

    /// Whether a ship keeps clear of every hazard's light cone.
    pub(super) fn spare(&self, ship: &Ship, kinds: &ShipKinds) -> bool {
        let generations = RIM as i64 * self.passes as i64;
        let danger =
            kinds[ship.kind].flight(ship.at).sweep(self.passes).padded(generations + REACH);
        let is_near = |square: Point| {
            self.squares.get(&square).is_some_and(|hazard| hazard.overlaps(&danger))
        };
        !(self.all.is_some_and(|all| all.overlaps(&danger))
            && self.squares_under(&danger).any(is_near))
    }
}
