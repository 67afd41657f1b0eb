//! Going from one solution to another with fewer live cells, a square at a time.

use std::collections::BTreeMap;

use batsat::Lit;

use super::formula::{Formula, Layer, Region};
use crate::geometry::Point;
use crate::simulation::SimulationError;

/// Squares are twice this on a side, and overlap by half.
const STRIDE: i64 = 5;
/// The effort for one try at a square, and for all. Unlike times, these give the same cells on
/// every machine.
const CONFLICTS: u64 = 200;
const PROPAGATIONS: u64 = 4_000_000;

/// The cells that may change together.
#[derive(Default)]
struct Square {
    cells: Layer,
    /// What is true if more than 0 of them are live, more than 1, and so on.
    more_than: Vec<Lit>,
}

pub(super) fn thin(
    formula: &mut Formula,
    layer: &Layer,
    mut live: Region,
) -> Result<Region, SimulationError> {
    let mut squares = squares(layer);
    let end = formula.propagations() + PROPAGATIONS;
    loop {
        let population = live.len();
        for square in &mut squares {
            while formula.propagations() < end
                && let Some(fewer) = square.thinned(formula, layer, &live)?
            {
                live = fewer;
            }
        }
        if live.len() == population {
            return Ok(live);
        }
    }
}

fn squares(layer: &Layer) -> Vec<Square> {
    let mut squares = BTreeMap::<Point, Square>::new();
    for (&place, &cell) in layer {
        for (dx, dy) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            let corner =
                Point::new(place.x.div_euclid(STRIDE) + dx, place.y.div_euclid(STRIDE) + dy);
            squares.entry(corner).or_default().cells.insert(place, cell);
        }
    }
    squares.into_values().collect()
}

impl Square {
    /// A solution that differs only here, where it has fewer live cells.
    fn thinned(
        &mut self,
        formula: &mut Formula,
        layer: &Layer,
        live: &Region,
    ) -> Result<Option<Region>, SimulationError> {
        let population = self.cells.keys().filter(|place| live.contains(place)).count();
        if population == 0 {
            return Ok(None);
        } else if population > self.more_than.len() {
            self.more_than =
                formula.count(&Vec::from_iter(self.cells.values().copied()), population);
        }
        let outside = layer.iter().filter(|(place, _)| !self.cells.contains_key(*place));
        let unchanged = outside.map(|(place, &cell)| cell ^ !live.contains(place));
        let assumed: Vec<Lit> = unchanged.chain([!self.more_than[population - 1]]).collect();
        formula.solve_assuming(layer, &assumed, CONFLICTS)
    }
}
