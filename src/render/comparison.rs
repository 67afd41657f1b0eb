//! Framing the picture of a comparison.

use super::{Canvas, Image, RenderError, Style};
use crate::cells::CellSet;
use crate::diff::Comparison;
use crate::geometry::Bounds;
use crate::pattern::topology::Topology;

/// A picture shows the whole of patterns up to this size, and only the changes of larger ones.
const MAX_SIDE_SHOWN_WHOLE: u64 = 120;
const MARGIN_OF_CHANGES: u64 = 12;

impl Image {
    /// The picture that `life-sparse diff -o` draws.
    ///
    /// ```
    /// use life_sparse::analysis::{Comparison, Side};
    /// use life_sparse::render::{Image, Style};
    ///
    /// let (old, new) = ("3o!".parse()?, "2o$o!".parse()?);
    /// let comparison = Comparison::new(Side::new("old", &old), Side::new("new", &new));
    /// assert!(Image::of_comparison(&comparison, &Style::default())?.svg("Change")?.starts_with("<svg"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn of_comparison(comparison: &Comparison, style: &Style) -> Result<Image, RenderError> {
        let (diff, topology) = comparison.shown();
        let whole = comparison.bounds();
        let is_large = |all: &Bounds| *(&all.width).max(&all.height) > MAX_SIDE_SHOWN_WHOLE.into();
        let canvas = match CellSet::bounds_of_all([diff.born(), diff.died(), diff.changed()]) {
            Some(changes) if whole.as_ref().is_some_and(is_large) => {
                Canvas::new(Some(changes.padded(MARGIN_OF_CHANGES)), &Topology::PLANE, style)
            }
            _ => Canvas::new(whole, topology, style),
        };
        Ok(canvas?.draw_diff(diff))
    }
}
