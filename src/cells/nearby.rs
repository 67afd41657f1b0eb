//! The live cells near a place.

use hashbrown::HashSet;
use num_bigint::BigInt;

use super::CellSet;
use crate::geometry::{BigPoint, Bounds, Coordinate, Point};

impl CellSet {
    /// The live cell that is fewest king's moves from (`x`, `y`); of several, one that is most
    /// nearly in line with it.
    ///
    /// ```
    /// let cells: life_sparse::CellSet = [(-9, -9), (2, 9), (500, 0)].into_iter().collect();
    /// assert_eq!(cells.nearest(0, 0), Some((2.into(), 9.into())));
    /// ```
    pub fn nearest(
        &self,
        x: impl Into<Coordinate>,
        y: impl Into<Coordinate>,
    ) -> Option<(Coordinate, Coordinate)> {
        if self.is_empty() {
            return None;
        }
        let centre = [x.into().0, y.into().0];
        let within =
            |across: &BigInt, down: &BigInt| self.clipped(&around(&centre, [across, down]));
        let (distance, _) = least_reach(|reach| within(reach, reach));
        let (_, cells) = least_reach(|aside| match within(aside, &distance) {
            none if none.is_empty() => within(&distance, aside),
            some => some,
        });
        cells.first_cell().map(|[x, y]| (Coordinate(x), Coordinate(y)))
    }

    /// The first live cell in reading order.
    pub(crate) fn first_cell(&self) -> Option<BigPoint> {
        let top_row = Bounds { height: 1.into(), ..self.bounds()? };
        Some(self.clipped(&top_row).bounds()?.first())
    }

    /// The cells that are joined to `start` by steps of up to `gap` across and down, unless they
    /// go further from it than `reach`.
    pub(crate) fn cluster(&self, start: &BigPoint, gap: i64, reach: i64) -> Option<CellSet> {
        let radius = BigInt::from(reach + gap);
        let near = self.clipped(&around(start, [&radius, &radius]));
        let mut others: HashSet<Point> =
            near.shifted(start.each_ref().map(|at| -at)).points().ok()?.collect();
        let mut found = Vec::new();
        let mut pending = vec![others.take(&Point::default())?];
        while let Some(cell) = pending.pop() {
            if cell.x.abs().max(cell.y.abs()) > reach {
                return None;
            }
            for dy in -gap..=gap {
                let row = (-gap..=gap).map(|dx| Point::new(cell.x + dx, cell.y + dy));
                pending.extend(row.filter(|near| others.remove(near)));
            }
            found.push(cell);
        }
        Some(CellSet::from_iter(found).shifted(start.clone()))
    }
}

fn around([x, y]: &BigPoint, [across, down]: [&BigInt; 2]) -> Bounds {
    Bounds::spanning([x - across, y - down], [x + across, y + down])
}

/// The least reach within which there are cells, and those cells. There must be one.
fn least_reach(within: impl Fn(&BigInt) -> CellSet) -> (BigInt, CellSet) {
    let mut too_short = BigInt::from(-1);
    let mut enough = BigInt::ZERO;
    while within(&enough).is_empty() {
        too_short = enough.clone();
        enough = 2 * enough + 1;
    }
    while &enough - &too_short > 1.into() {
        let middle = (&too_short + &enough) / 2;
        if within(&middle).is_empty() { too_short = middle } else { enough = middle }
    }
    let cells = within(&enough);
    (enough, cells)
}
