//! Periodic objects, cell by cell.

use num_integer::Integer;

use crate::geometry::{LinearMap, Point};
use crate::identify::history::{Points, Shift, Stepper, shifted, sorted};

/// Cells that return to their shape. Phase 0 is at time 0, and it is the same before as after.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Object {
    pub(crate) phases: Vec<Points>,
    pub(crate) shift: Shift,
}

impl Object {
    /// The object that a history shows, if the shape of its first generation comes back.
    pub(crate) fn in_history(
        history: impl IntoIterator<Item = Points>,
        stepper: Stepper,
    ) -> Option<Self> {
        let mut history = history.into_iter();
        let mut phases = vec![history.next()?];
        for cells in history {
            let start = phases[0].first()?;
            let first = cells.first()?;
            let shift = (first.x - start.x, first.y - start.y);
            if shifted(&phases[0], shift).eq(cells.iter().copied())
                && stepper.repeats(phases.len(), shift)
            {
                return Some(Self { phases, shift });
            }
            phases.push(cells);
        }
        None
    }

    pub(crate) fn period(&self) -> i64 {
        self.phases.len() as i64
    }

    pub(crate) fn phase(&self, time: i64) -> &Points {
        &self.phases[time.rem_euclid(self.period()) as usize]
    }

    pub(crate) fn at(&self, time: i64) -> impl Iterator<Item = Point> + '_ {
        let laps = time.div_euclid(self.period());
        shifted(self.phase(time), (laps * self.shift.0, laps * self.shift.1))
    }

    /// The same object with its clock started `time` later, and moved.
    pub(crate) fn rebased(&self, time: i64, (dx, dy): Shift) -> Self {
        let phase =
            |i| self.at(time + i).map(|cell| Point::new(cell.x + dx, cell.y + dy)).collect();
        Self { phases: (0..self.period()).map(phase).collect(), shift: self.shift }
    }

    pub(crate) fn turned(&self, turn: &LinearMap) -> Self {
        let phase = |cells: &Points| sorted(cells.iter().map(|&cell| turn.apply(cell)));
        let Point { x, y } = turn.apply(self.shift.into());
        Self { phases: self.phases.iter().map(phase).collect(), shift: (x, y) }
    }

    /// Its shift and its period, in lowest terms.
    pub(crate) fn velocity(&self) -> [i64; 3] {
        let divisor = self.period().gcd(&self.shift.0).gcd(&self.shift.1);
        [self.shift.0, self.shift.1, self.period()].map(|term| term / divisor)
    }
}

/// All the objects' cells at one time.
pub(crate) fn together<'a>(objects: impl IntoIterator<Item = &'a Object>, time: i64) -> Points {
    sorted(objects.into_iter().flat_map(|object| object.at(time)))
}

/// The generations after which all are just as they were, unless some move or that is very long.
pub(crate) fn period_in_place(objects: &[Object]) -> Option<usize> {
    objects.iter().try_fold(1usize, |period, object| {
        let factor = object.phases.len() / period.gcd(&object.phases.len());
        period.checked_mul(factor).filter(|_| object.shift == (0, 0))
    })
}
