//! Finding the move that best lines up two sets of cells that are not quite the same.
//!
//! Pairs of cells vote for the offset between them. The likeliest offsets are scored on samples,
//! and only the best is tried on the whole sets, so the search costs little at any size.

use std::cmp::Reverse;

use hashbrown::HashMap;

use super::Diff;
use crate::cells::{CellSet, LiveSet};
use crate::geometry::{Bounds, Coordinate, Point, Symmetry};

/// A larger set is sampled by a quarter of this many cells along each of its sides.
const MAX_SAMPLED: usize = 1 << 16;
/// Up to this many pairs, all of them vote. Beyond it, only cells with the same surroundings do.
const MAX_PAIRS: usize = 1 << 16;
/// A cell's surroundings are the steps to this many cells after it.
const STEPS: usize = 4;
/// Fewer cells than a glider has are found in almost anything.
const MIN_CELLS: f64 = 5.0;
const MAX_CANDIDATES: usize = 8;

/// A move of the first set of a [`Diff`], after which far fewer cells differ.
#[derive(Clone, Debug)]
pub struct Alignment {
    offset: (Coordinate, Coordinate),
    diff: Diff,
}

impl Alignment {
    /// How far right and down the first set is moved.
    pub fn offset(&self) -> (Coordinate, Coordinate) {
        self.offset.clone()
    }

    /// The difference that is left.
    pub fn diff(&self) -> &Diff {
        &self.diff
    }

    pub(super) fn at(offset: (Coordinate, Coordinate), diff: &Diff) -> Self {
        let moved = diff.before.translated(&offset.0, &offset.1);
        Self { offset, diff: Diff::of_states(&moved, &diff.after) }
    }

    /// The alignment as if the second set had been moved by this much first.
    pub(super) fn further(self, (dx, dy): (Coordinate, Coordinate)) -> Self {
        Self { offset: (self.offset.0 + dx, self.offset.1 + dy), ..self }
    }
}

impl Diff {
    /// A move that leaves at most half of the changes, and at most a quarter of those that a change
    /// of population does not force. The search is quick, and on large sets may miss one.
    ///
    /// ```
    /// use life_sparse::analysis::Diff;
    /// use life_sparse::bundled;
    ///
    /// let [gun, block] = ["gosper-glider-gun", "block"].map(|name| bundled::find(name).unwrap().pattern());
    /// let edited = gun.cells().translated(5, 4).union(block.cells());
    /// let alignment = Diff::new(gun.cells(), &edited).alignment().unwrap();
    /// assert_eq!(alignment.offset(), (5.into(), 4.into()));
    /// assert_eq!(alignment.diff().born().population(), 4);
    /// ```
    pub fn alignment(&self) -> Option<Alignment> {
        let boxes = [self.before().bounds()?, self.after().bounds()?];
        let counts =
            |diff: &Diff| [diff.born(), diff.died()].map(|cells| cells.population().to_f64());
        let [born, died] = counts(self);
        let population = self.before().population().min(self.after().population()).to_f64();
        // Where most cells already match, no move will do far better.
        if born.min(died) < population / 4.0 || population < MIN_CELLS {
            return None;
        }
        let offset = likeliest_offset([self.before(), self.after()], &boxes)?;
        let alignment = Alignment::at(offset, self);
        let [still_born, still_died] = counts(&alignment.diff);
        let is_far_fewer = still_born + still_died <= (born + died) / 2.0
            && still_born.min(still_died) <= born.min(died) / 4.0;
        is_far_fewer.then_some(alignment)
    }
}

fn likeliest_offset(
    sets: [&CellSet; 2],
    [old, new]: &[Bounds; 2],
) -> Option<(Coordinate, Coordinate)> {
    let corners = (&new.x - &old.x, &new.y - &old.y);
    if [old, new].iter().any(|bounds| (&bounds.width).max(&bounds.height).to_f64() > 1e18) {
        return Some(corners);
    }
    let [before, after] = sets.map(|cells| samples(&cells.placed_at(0, 0)));
    let mut votes = HashMap::new();
    before.iter().zip(&after).for_each(|(before, after)| vote(before, after, &mut votes));
    let mut candidates: Vec<Point> = votes.keys().copied().collect();
    candidates.sort_unstable_by_key(|offset| (Reverse(votes[offset]), *offset));
    candidates.truncate(MAX_CANDIDATES);

    let [before, after]: [LiveSet; 2] =
        [before, after].map(|lists| lists.into_iter().flatten().collect());
    let matches = |offset: Point| {
        let moved = before.unordered().filter_map(|cell| cell.offset(offset.x, offset.y));
        moved.filter(|&cell| after.contains(cell)).count()
    };
    let scored = candidates.into_iter().map(|offset| (matches(offset), Reverse(offset)));
    let (matched, Reverse(best)) = scored.max()?;
    (matched >= before.len().min(after.len()) / 8)
        .then(|| (corners.0 + Coordinate::from(best.x), corners.1 + Coordinate::from(best.y)))
}

/// Lists of cells, each in an order that a move does not change: as they are met from one side.
fn samples(cells: &CellSet) -> Vec<Vec<Point>> {
    let sides = [
        Symmetry::Identity,
        Symmetry::HalfTurn,
        Symmetry::FlipDiagonal,
        Symmetry::FlipAntidiagonal,
    ];
    let is_small = cells.population() <= (MAX_SAMPLED as u64).into();
    // Each of these symmetries undoes itself.
    let from_side = |side: Symmetry| {
        let turned = cells.transformed(side);
        let met = turned.points().into_iter().flatten();
        let most = if is_small { MAX_SAMPLED } else { MAX_SAMPLED / 4 };
        met.take(most).map(|cell| side.apply(cell)).collect()
    };
    sides.map(from_side).into()
}

fn vote(before: &[Point], after: &[Point], votes: &mut HashMap<Point, u32>) {
    let mut pair = |old: &Point, new: &Point| *votes.entry(step(old, new)).or_default() += 1;
    if before.len() * after.len() <= MAX_PAIRS {
        before.iter().for_each(|old| after.iter().for_each(|new| pair(old, new)));
        return;
    }
    let [before, after] = [before, after].map(by_surroundings);
    for (surroundings, old) in &before {
        if let Some(new) = after.get(surroundings) {
            pair(&old[0], &new[0]);
            pair(&old[1], &new[1]);
        }
    }
}

/// The first and last cell that have each kind of surroundings.
fn by_surroundings(cells: &[Point]) -> HashMap<[Point; STEPS], [Point; 2]> {
    let mut kinds = HashMap::new();
    for near in cells.windows(STEPS + 1) {
        let surroundings = std::array::from_fn(|index| step(&near[0], &near[index + 1]));
        kinds.entry(surroundings).or_insert([near[0]; 2])[1] = near[0];
    }
    kinds
}

fn step(from: &Point, to: &Point) -> Point {
    Point::new(to.x - from.x, to.y - from.y)
}
