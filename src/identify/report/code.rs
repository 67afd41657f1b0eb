//! An object's canonical apgcode, as Catagolue makes it.

use std::fmt::Display;

use crate::format::apgcode;
use crate::geometry::{LinearMap, Point};
use crate::identify::history::{Points, Shift};

/// A phase is left out if its box, with a border, has more cells than this, or its code is longer.
const MAX_AREA: i64 = 40_000;
const MAX_CODE: usize = 1280;

/// Such as `s4`, `p2` or `q4`.
pub(crate) fn prefix(period: u64, shift: Shift, population: impl Display) -> String {
    match (period, shift) {
        (1, (0, 0)) => format!("s{population}"),
        (_, (0, 0)) => format!("p{period}"),
        _ => format!("q{period}"),
    }
}

/// The shortest code, and then the first, of any of these phases under any of these symmetries.
pub(crate) fn canonical<'a>(
    prefix: &str,
    phases: impl Iterator<Item = &'a Points>,
    symmetries: &[LinearMap],
) -> String {
    // Each symbol of a code holds at most five cells.
    let phases = phases.filter(|phase| phase.len() <= 5 * MAX_CODE);
    let codes = phases.flat_map(|phase| symmetries.iter().filter_map(|turn| encode(phase, turn)));
    match codes.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b))) {
        Some(code) => format!("x{prefix}_{code}"),
        None => format!("ov_{prefix}"),
    }
}

fn encode(phase: &Points, symmetry: &LinearMap) -> Option<String> {
    let turned = phase.iter().map(|&cell| symmetry.apply(cell));
    let xs = turned.clone().map(|cell| cell.x);
    let ys = turned.clone().map(|cell| cell.y);
    let (left, top) = (xs.clone().min()?, ys.clone().min()?);
    let area = (xs.max()? - left + 3).saturating_mul(ys.max()? - top + 3);
    let cells = turned.map(|cell| Point::new(cell.x - left, cell.y - top));
    (area <= MAX_AREA).then(|| apgcode::encode(cells)).filter(|code| code.len() <= MAX_CODE)
}
