//! Dividing the field's live cells into ships and the rest.
//!
//! Any division is safe, since what is not taken for a ship is a hazard. So this is quick and rough.

use hashbrown::HashMap;

use super::Ship;
use crate::cells::set_bits;
use crate::engine::kernel::BAND;
use crate::engine::local::LocalBounds;
use crate::engine::ship::ShipKinds;
use crate::engine::tile::layout::{Cells, FIRST_BAND, corner_of};
use crate::engine::tile::measure::Summaries;
use crate::engine::tile::present::Present;
use crate::geometry::Point;

/// Ships are looked for only in tiles with no more live cells than this.
const MAX_CELLS: u16 = 30;
/// A cell joins a cluster that is at most this far away.
const GAP: i64 = 3;

pub(super) struct FoundShip {
    /// Rectangles round all that is not a ship.
    pub(super) rest: Vec<LocalBounds>,
    pub(super) cells_sorted: usize,
}

/// Appends the field's ships to `ships`.
pub(super) fn divide(
    present: &Present,
    summaries: &mut Summaries,
    kinds: &mut ShipKinds,
    ships: &mut Vec<Ship>,
) -> FoundShip {
    let field = present.field;
    let mut rest = Vec::new();
    let mut points = Vec::new();
    for id in field.ids() {
        let summary = present.summary(id, 0, summaries);
        let corner = corner_of(field.tiles[id as usize].place);
        // A ship never sleeps.
        if field.awake[id as usize] != 0 && (1..=MAX_CELLS).contains(&summary.population) {
            list_cells(&field.now[id as usize], corner, &mut points);
        } else {
            rest.extend(summary.bounds(corner));
        }
    }
    points.sort_unstable();
    for cluster in clusters(&points) {
        let LocalBounds { left, top, .. } = cluster.bounds;
        match cluster
            .cells
            .and_then(|cells| kinds.recognise(cells, present.kernel, present.lag.parity))
        {
            Some(kind) => ships.push(Ship { kind, at: Point::new(left, top) }),
            None => rest.push(cluster.bounds),
        }
    }
    FoundShip { rest, cells_sorted: points.len() }
}

fn list_cells(cells: &Cells, corner: Point, points: &mut Vec<Point>) {
    for band in set_bits(cells.marks().anywhere.into()) {
        let top = BAND * (band as usize - FIRST_BAND);
        for y in top..top + BAND {
            let columns = set_bits(cells.row(y).into());
            points
                .extend(columns.map(|x| Point::new(corner.x + i64::from(x), corner.y + y as i64)));
        }
    }
}

struct Cluster {
    bounds: LocalBounds,
    /// As a leaf at the top left of the bounds, while they fit one.
    cells: Option<u64>,
}

impl Cluster {
    /// One that is already too large to be a ship takes no more, so that its bounds stay small.
    fn takes(&self, reach: &LocalBounds) -> bool {
        self.cells.is_some() && self.bounds.overlaps(reach)
    }

    /// Cells come in reading order, so the top never moves.
    fn add(&mut self, cell: Point) {
        let (old, new) = (self.bounds, self.bounds.hull(LocalBounds::around(cell)));
        let fits = new.right - new.left < 8 && new.bottom - new.top < 8;
        let bit = || 1 << (8 * (cell.y - new.top) + cell.x - new.left);
        self.cells =
            self.cells.filter(|_| fits).map(|cells| cells << (old.left - new.left) | bit());
        self.bounds = new;
    }
}

fn clusters(points: &[Point]) -> Vec<Cluster> {
    const COLUMN_WIDTH: i64 = 4;
    let mut clusters: Vec<Cluster> = Vec::new();
    // For each column, the cluster that last had a cell in it.
    let mut latest: HashMap<i64, usize> = HashMap::new();
    for &cell in points {
        let column = cell.x.div_euclid(COLUMN_WIDTH);
        let reach = LocalBounds::around(cell).padded(GAP);
        let mut nearby =
            [column, column - 1, column + 1].into_iter().filter_map(|column| latest.get(&column));
        let index =
            nearby.find(|&&index| clusters[index].takes(&reach)).copied().unwrap_or_else(|| {
                clusters.push(Cluster { bounds: LocalBounds::around(cell), cells: Some(0) });
                clusters.len() - 1
            });
        clusters[index].add(cell);
        latest.insert(column, index);
    }
    clusters
}
