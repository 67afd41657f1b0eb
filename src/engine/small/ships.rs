//! Taking spaceships that are leaving off the board, exactly.
//!
//! A ship's **path** is all that it will ever come within reach of: a quadrant, or a lane if it goes
//! straight. It is taken off if no cell can get there in the next pass, and it will never meet another
//! ship that is off. From then on its path can change only by being woken, and the ship is put back
//! before that happens.

use super::GENERATIONS_A_PASS;
use super::board::{self, BandSet, Board, Leaf};
use crate::engine::kernel::Kernel;
use crate::engine::local::LocalBounds;
use crate::engine::ship::{Flight, Phase, ShipKind, ShipKinds, leaf_points};
use crate::geometry::{Point, REACH};

/// More passes than any soup is run for.
const FOR_EVER: u64 = 1 << 40;
const SPREAD: i64 = GENERATIONS_A_PASS as i64;
/// A ship by itself wakes no more bands than this. Now and then, longer runs are searched too.
const MAX_RUN: usize = 5;
/// Most reviews look only at changes that fit these bands and columns, as a small ship's do.
const SHIP_BANDS: usize = 2;
const SHIP_COLUMNS: u32 = 7;
const PASSES_A_FULL_REVIEW: u64 = 60;

struct Ship {
    kind: ShipKind,
    /// Where its top left was, or would have been, before the first pass.
    start: Point,
}

impl Ship {
    fn cells(&self, passes: u64) -> (Point, Leaf) {
        (self.kind.after(self.start, passes), self.kind.phases[0].cells)
    }

    fn toggle(&self, board: &mut Board, passes: u64) {
        let (corner, cells) = self.cells(passes);
        board.toggle(corner, cells);
    }

    fn flight(&self, passes: u64) -> Flight {
        self.kind.flight(self.cells(passes).0)
    }

    fn path(&self, passes: u64) -> LocalBounds {
        self.flight(passes).sweep(FOR_EVER).padded(REACH)
    }

    /// Whether the two could be within reach in this pass or any later one.
    fn will_meet(&self, other: &Ship, passes: u64) -> bool {
        self.flight(passes).meets(&other.flight(passes), FOR_EVER)
            && (self.kind.velocity != other.kind.velocity || self.touches(other))
    }

    /// Whether two ships that keep pace have cells within reach in any phase.
    fn touches(&self, other: &Ship) -> bool {
        (0..GENERATIONS_A_PASS as usize).any(|phase| {
            let cells = |ship: &Ship| {
                let Phase { offset, cells } = ship.kind.phases[phase];
                leaf_points(Point::new(ship.start.x + offset.x, ship.start.y + offset.y), cells)
            };
            cells(self)
                .any(|a| cells(other).any(|b| (a.x - b.x).abs().max((a.y - b.y).abs()) <= REACH))
        })
    }
}

#[derive(Default)]
pub(super) struct Ships {
    off_board: Vec<Ship>,
    /// Those taken off in the last review, whose own changes are still marked as awake.
    new: Vec<Ship>,
    /// The paths of the others, as they were when last worked out. They only ever shrink.
    paths: BandSet,
    reviewed_at: u64,
}

/// What a review works on.
pub(super) struct Review<'a> {
    pub(super) board: &'a mut Board,
    pub(super) used: &'a BandSet,
    pub(super) kinds: &'a mut ShipKinds,
    pub(super) kernel: &'a Kernel,
    pub(super) passes: u64,
}

impl Ships {
    pub(super) fn clear(&mut self) {
        self.off_board.clear();
        self.new.clear();
        self.paths.clear();
    }

    pub(super) fn at(&self, passes: u64) -> impl Iterator<Item = (Point, Leaf)> {
        self.off_board.iter().chain(&self.new).map(move |ship| ship.cells(passes))
    }

    /// Any band whose waking may threaten a ship.
    #[inline(always)]
    pub(super) fn paths(&self) -> &BandSet {
        &self.paths
    }

    /// Called after each pass.
    #[inline(always)]
    pub(super) fn guard_new(&mut self) {
        while let Some(ship) = self.new.pop() {
            self.paths.add(&ship.path(self.reviewed_at));
            self.off_board.push(ship);
        }
    }

    /// Says whether any was put back. That wakes more, which may threaten another. Those that have
    /// just been taken off are out of reach until the next pass.
    pub(super) fn put_back_threatened(
        &mut self,
        board: &mut Board,
        awake: &mut BandSet,
        passes: u64,
    ) -> bool {
        let count = self.off_board.len();
        while !awake.touches_edge()
            && let Some(index) =
                self.off_board.iter().position(|ship| awake.touches(&ship.path(passes)))
        {
            let ship = self.off_board.swap_remove(index);
            ship.toggle(board, passes);
            // Two generations ago it was at most two cells from here.
            awake.add(&ship.flight(passes).bounds.padded(SPREAD + 2));
        }
        self.paths.clear();
        self.off_board.iter().for_each(|ship| self.paths.add(&ship.path(passes)));
        self.off_board.len() < count
    }

    /// Takes off the ships that can go, and says whether nothing but ships changed in the last pass.
    /// `runs` has the strip and first band of each, and the columns that changed in each band.
    pub(super) fn review<'a>(
        &mut self,
        review: &mut Review,
        runs: impl Iterator<Item = (usize, usize, &'a [u32])>,
    ) -> bool {
        let mut is_only_ships = true;
        let passes = review.passes;
        let is_full = passes.is_multiple_of(PASSES_A_FULL_REVIEW);
        for (strip, mut band, changes) in runs {
            if changes.len() > MAX_RUN && !is_full {
                is_only_ships = false;
                continue;
            }
            for changes in changes.split(|&columns| columns == 0) {
                let lift = |(band, &columns)| self.lift_all(review, (strip, band), columns);
                let is_small =
                    if is_full { changes.len() <= MAX_RUN } else { is_ship_sized(changes) };
                is_only_ships &= is_small && (band..).zip(changes).all(lift);
                band += changes.len() + 1;
            }
        }
        // All are lifted first, so that ships that travel together are not in each other's way.
        while let Some(index) = (0..self.new.len()).find(|&index| !self.can_go(index, review)) {
            self.new.swap_remove(index).toggle(review.board, passes);
        }
        self.reviewed_at = passes;
        is_only_ships
    }

    /// Lifts what is in these columns of a band, for as long as that is ships. Says if it all was.
    fn lift_all(
        &mut self,
        review: &mut Review,
        (strip, band): (usize, usize),
        columns: u32,
    ) -> bool {
        let Review { board, kinds, kernel, passes, .. } = review;
        while let Some(seed) = board.first_in_band(strip, band, columns) {
            let Some((corner, cells)) = cluster_at(board, seed) else { return false };
            kinds.forget_if_many();
            let Some(kind) = kinds.recognise(cells, kernel, 0).map(|number| kinds[number]) else {
                return false;
            };
            board.toggle(corner, cells);
            let back = |at: i64, velocity: i64| at - velocity * *passes as i64;
            let start =
                Point::new(back(corner.x, kind.velocity.x), back(corner.y, kind.velocity.y));
            self.new.push(Ship { kind, start });
        }
        true
    }

    fn can_go(&self, index: usize, review: &Review) -> bool {
        let ship = &self.new[index];
        let passes = review.passes;
        let mut others = self.off_board.iter().chain(&self.new[..index]);
        review.board.is_clear(&ship.path(passes).padded(SPREAD), review.used)
            && !others.any(|other| ship.will_meet(other, passes))
    }
}

fn is_ship_sized(changes: &[u32]) -> bool {
    let columns = changes.iter().fold(0, |any, columns| any | columns);
    let width = u32::BITS.saturating_sub(columns.leading_zeros() + columns.trailing_zeros());
    changes.len() <= SHIP_BANDS && width <= SHIP_COLUMNS
}

/// The cells near a live one that are within reach of each other, moved to the top left of a leaf.
/// Any such guess is safe, since a ship's path must be clear of all that is left.
fn cluster_at(board: &Board, seed: Point) -> Option<(Point, Leaf)> {
    let mut corner = Point::new(seed.x - 3, seed.y - 3);
    for _ in 0..3 {
        let start = 1 << (8 * (seed.y - corner.y) + seed.x - corner.x);
        let cells = board::fill(start, board.leaf(corner), REACH as usize);
        let columns = cells.to_le_bytes().into_iter().fold(0, |any, row| any | row);
        let [left, right] = [columns.trailing_zeros(), columns.leading_zeros()].map(i64::from);
        let [top, bottom] =
            [cells.trailing_zeros(), cells.leading_zeros()].map(|bits| i64::from(bits / 8));
        // Cells at one side only may be part of more, so the leaf moves that way.
        let nudge = |before: i64, after: i64| match (before, after) {
            (0, 2..) => -(after + 1) / 2,
            (2.., 0) => (before + 1) / 2,
            _ => 0,
        };
        let (dx, dy) = (nudge(left, right), nudge(top, bottom));
        if (dx, dy) == (0, 0) {
            return Some((Point::new(corner.x + left, corner.y + top), cells >> (8 * top + left)));
        }
        corner = Point::new(corner.x + dx, corner.y + dy);
    }
    None
}
