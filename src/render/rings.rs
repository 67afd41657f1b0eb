//! Rings round the copies of an object.

use num_bigint::BigInt;

use super::palette::Patch;
use super::schedule::moved;
use super::{Image, RenderError, Style};
use crate::find::Finder;
use crate::geometry::Bounds;
use crate::pattern::Pattern;
use crate::simulation::Options;

const MAX_RINGS: usize = 10_000;
/// In pixels: a ring's thickness, and the least space inside it.
const THICKNESS: i64 = 2;
const CLEARANCE: i64 = 3;

/// Rings what a style asks for, in one picture after another.
pub(super) struct Ringer<'a>(Option<Finder<'a>>);

impl<'a> Ringer<'a> {
    pub(super) fn new(style: &'a Style, options: &'a Options) -> Self {
        Self(style.ringed.as_ref().map(|object| Finder::new(object, options)))
    }

    /// `pattern` gives what the image shows, from a camera that has moved by so many cells.
    pub(super) fn ring(
        &mut self,
        mut image: Image,
        pattern: impl FnOnce() -> Pattern,
        camera: (f64, f64),
    ) -> Result<Image, RenderError> {
        let Some(finder) = &mut self.0 else { return Ok(image) };
        let view = moved(&image.canvas.view.bounds(), camera, f64::floor);
        let matches = finder.find_near(&pattern(), &view)?;
        let rings = matches.boxes().take(MAX_RINGS).flat_map(|place| ring(&place, &image, camera));
        image.rings = rings.collect();
        Ok(image)
    }
}

fn ring(place: &Bounds, image: &Image, camera: (f64, f64)) -> [Patch; 4] {
    let view = &image.canvas.view;
    let scale = image.canvas.scale as i64;
    let pixel = |cell: &BigInt, axis: usize| {
        let sample = (cell - [&view.x.0, &view.y.0][axis]) >> view.zoom;
        let scroll =
            ([camera.0, camera.1][axis] * scale as f64).round() as i64 >> view.zoom.min(62);
        // One that is further off than this is out of sight anyway.
        i64::try_from(sample).unwrap_or(i64::MAX).clamp(-1 << 40, 1 << 40) * scale - scroll
    };
    let space = scale.max(CLEARANCE) + THICKNESS;
    let [left, top] = [0, 1].map(|axis| pixel(&place.first()[axis], axis) - space);
    let [right, bottom] = [0, 1].map(|axis| pixel(&place.last()[axis], axis) + scale + space);
    let [width, height] = [right - left, bottom - top];
    [
        [left, top, width, THICKNESS],
        [left, bottom - THICKNESS, width, THICKNESS],
        [left, top, THICKNESS, height],
        [right - THICKNESS, top, THICKNESS, height],
    ]
}
