//! Small spaceships whose period divides a pass of four generations, under any rule.

use std::ops::Index;

use hashbrown::HashMap;

use super::kernel::{Kernel, Square};
use super::local::LocalBounds;
use crate::cells::set_bits;
use crate::geometry::{Point, REACH};

/// Where a shape is put in a square to be tried. It cannot grow out to the spoilt edge from there.
const MARGIN: usize = 12;
const MAX_VERDICTS: usize = 14_000;

/// An 8x8 leaf with live cells in its first row and column, and where it lies from the first phase.
#[derive(Clone, Copy, Default)]
pub(super) struct Phase {
    pub(super) offset: Point,
    pub(super) cells: u64,
}

#[derive(Clone, Copy)]
pub(super) struct ShipKind {
    pub(super) phases: [Phase; 4],
    /// How far it moves in a pass.
    pub(super) velocity: Point,
    /// Round all its phases, from the top left of the first.
    pub(super) extent: LocalBounds,
}

impl ShipKind {
    fn of(cells: u64, kernel: &Kernel, parity: usize) -> Option<ShipKind> {
        let mut square = Square::default();
        for (row, byte) in square[MARGIN..].iter_mut().zip(cells.to_le_bytes()) {
            *row = u32::from(byte) << MARGIN;
        }
        let [second, third, fourth, again] = kernel.next_four(&square, parity);
        let again = phase_in(&again)
            .filter(|again| again.cells == cells && again.offset != Point::default())?;
        let first = Phase { offset: Point::default(), cells };
        let phases = [first, phase_in(&second)?, phase_in(&third)?, phase_in(&fourth)?];
        let extent = phases
            .iter()
            .map(|phase| bounds_of(phase.offset, phase.cells))
            .reduce(LocalBounds::hull)?;
        Some(ShipKind { phases, velocity: again.offset, extent })
    }

    /// The flight of one whose first phase has its top left `at` a point.
    pub(super) fn flight(&self, at: Point) -> Flight {
        Flight { bounds: self.extent.moved(at), velocity: self.velocity }
    }

    pub(super) fn after(&self, at: Point, passes: u64) -> Point {
        Point::new(at.x + self.velocity.x * passes as i64, at.y + self.velocity.y * passes as i64)
    }
}

/// A rectangle that moves by `velocity` in each pass.
#[derive(Clone, Copy)]
pub(super) struct Flight {
    pub(super) bounds: LocalBounds,
    pub(super) velocity: Point,
}

impl Flight {
    /// The rectangle round everywhere that it is in so many passes.
    pub(super) fn sweep(&self, passes: u64) -> LocalBounds {
        let Point { x, y } = self.velocity;
        self.bounds.hull(self.bounds.moved(Point::new(x * passes as i64, y * passes as i64)))
    }

    /// Whether the rectangles are within reach at any of the times from 0 to `passes`.
    pub(super) fn meets(&self, other: &Flight, passes: u64) -> bool {
        let (a, b) = (self.bounds.padded(REACH), other.bounds);
        let axes = [
            (b.left - a.right, b.right - a.left, self.velocity.x - other.velocity.x),
            (b.top - a.bottom, b.bottom - a.top, self.velocity.y - other.velocity.y),
        ];
        let mut first = 0;
        let mut last = passes as i64;
        // Along an axis they overlap while `speed * time` is from `low` to `high`.
        for (low, high, speed) in axes {
            let (low, high, speed) =
                if speed < 0 { (-high, -low, -speed) } else { (low, high, speed) };
            if speed > 0 {
                first = first.max(-(-low).div_euclid(speed));
                last = last.min(high.div_euclid(speed));
            } else if low > 0 || high < 0 {
                return false;
            }
        }
        first <= last
    }
}

/// The live cells of an 8x8 leaf.
pub(super) fn leaf_points(corner: Point, cells: u64) -> impl Iterator<Item = Point> {
    set_bits(cells)
        .map(move |bit| Point::new(corner.x + i64::from(bit % 8), corner.y + i64::from(bit / 8)))
}

/// The square's cells, if there are some and they fit a leaf.
fn phase_in(square: &Square) -> Option<Phase> {
    let columns = square.iter().fold(0, |any, row| any | row);
    let top = square.iter().position(|&row| row != 0)?;
    let bottom = square.iter().rposition(|&row| row != 0)?;
    let left = columns.trailing_zeros();
    if bottom - top >= 8 || columns >> left >= 1 << 8 {
        return None;
    }
    let cells =
        square[top..=bottom].iter().rev().fold(0, |cells, row| cells << 8 | u64::from(row >> left));
    let offset = Point::new(i64::from(left) - MARGIN as i64, top as i64 - MARGIN as i64);
    Some(Phase { offset, cells })
}

/// The kinds that have been seen, each phase being a kind of its own.
#[derive(Default)]
pub(super) struct ShipKinds {
    kinds: Vec<ShipKind>,
    /// What recent shapes turned out to be.
    verdicts: HashMap<u64, Option<usize>>,
}

impl ShipKinds {
    /// Keeps memory flat from one pattern to the next. The numbers of the kinds then change.
    pub(super) fn forget_if_many(&mut self) {
        if self.kinds.len() > MAX_VERDICTS {
            *self = Self::default();
        }
    }

    /// The number of the kind that has these cells, if they are a ship.
    pub(super) fn recognise(
        &mut self,
        cells: u64,
        kernel: &Kernel,
        parity: usize,
    ) -> Option<usize> {
        if self.verdicts.len() >= self.kinds.len() + MAX_VERDICTS {
            self.verdicts.retain(|_, kind| kind.is_some());
        }
        *self.verdicts.entry(cells).or_insert_with(|| {
            self.kinds.push(ShipKind::of(cells, kernel, parity)?);
            Some(self.kinds.len() - 1)
        })
    }
}

impl Index<usize> for ShipKinds {
    type Output = ShipKind;

    fn index(&self, number: usize) -> &ShipKind {
        &self.kinds[number]
    }
}

/// The bounds of a leaf that has live cells in its first row and first column.
pub(super) fn bounds_of(corner: Point, cells: u64) -> LocalBounds {
    let columns = cells.to_le_bytes().into_iter().fold(1, |any, row| any | row);
    let (right, bottom) = (i64::from(columns.ilog2()), i64::from((cells | 1).ilog2() / 8));
    LocalBounds {
        left: corner.x,
        top: corner.y,
        right: corner.x + right,
        bottom: corner.y + bottom,
    }
}
