//! Picking out the object at a place, and saying what it is.

use super::{IdentifyOptions, Identity, identify_with};
use crate::geometry::Coordinate;
use crate::pattern::Pattern;
use crate::simulation::SimulationError;

/// The parts of one object are looked for this far apart, nearest first.
const GAPS: [i64; 3] = [2, 4, 8];
/// Under a rule of long range they are wider, up to this.
const MAX_GAP: i64 = 32;
const REACH: i64 = 256;

/// The object that has the live cell nearest to (`x`, `y`), and what it is when it is alone.
///
/// Cells up to two apart are one object. If they do not repeat by themselves, but do with cells up
/// to eight apart, those are included. `None` if no cell is live, or if the object reaches more than
/// 256 cells from there.
///
/// ```
/// use life_sparse::analysis::{IdentifyOptions, object_at};
///
/// let (cells, identity) = object_at(&"2o7b3o$2o!".parse()?, 8, 1, &IdentifyOptions::default())?.unwrap();
/// assert_eq!((cells.cells().population(), identity.kind()), (3.into(), "oscillator"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn object_at(
    pattern: &Pattern,
    x: impl Into<Coordinate>,
    y: impl Into<Coordinate>,
    options: &IdentifyOptions,
) -> Result<Option<(Pattern, Identity)>, SimulationError> {
    let pattern = &pattern.binary().map_or_else(|| pattern.clone(), |(live, _)| live);
    let range = i64::from(pattern.rule().range());
    let Some((x, y)) = pattern.cells().nearest(x, y) else { return Ok(None) };
    let start = [x.0, y.0];
    let mut clusters: Vec<_> = GAPS
        .into_iter()
        .map_while(|gap| pattern.cells().cluster(&start, (gap * range).min(MAX_GAP), REACH))
        .collect();
    clusters.dedup();
    let mut smallest = None;
    for cells in clusters {
        let object = pattern.clone().with_states(pattern.states().within(&cells));
        let identity = identify_with(&object, options).unless_stopped()?;
        if identity.periodic().is_some()
            || matches!(identity, Identity::Gun(_) | Identity::Puffer(_))
        {
            return Ok(Some((object, identity)));
        }
        smallest.get_or_insert((object, identity));
    }
    Ok(smallest)
}
