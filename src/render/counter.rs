//! The generation, written in dots on a band under the cells.

use super::palette::{GROUND, Ink, LIVE, Patch};
use crate::geometry::Count;
use crate::text::font;

const LABEL: &str = "gen ";
/// The most characters in a [`Count::brief`].
const MAX_NUMBER: usize = 12;

/// Both in dots.
const MARGIN: u32 = 3;
const BAND_HEIGHT: u32 = 14;

#[derive(Clone, Debug)]
pub(super) struct Counter {
    /// The pixels that the cells take.
    field: (u32, u32),
    /// The side of a dot, in pixels.
    dot: u32,
    /// The dots that the longest text takes, with its margins.
    length: u32,
}

impl Counter {
    pub(super) fn new(field: (u32, u32), last: &Count) -> Self {
        let characters = LABEL.len() + last.to_string().len().min(MAX_NUMBER);
        let length = characters as u32 * font::WIDTH + 2 * MARGIN;
        Self { field, dot: (field.0 / length).clamp(1, 3), length }
    }

    /// A picture that is narrower than the text is widened.
    pub(super) fn image_size(&self) -> (u32, u32) {
        (self.field.0.max(self.length * self.dot), self.field.1 + BAND_HEIGHT * self.dot)
    }

    /// Ground over all that is not the field, and then the text.
    pub(super) fn patches(&self, generation: &Count) -> Vec<(Ink, Patch)> {
        let [right, bottom, width, height] =
            [self.field.0, self.field.1, self.image_size().0, self.image_size().1].map(i64::from);
        let mut patches =
            vec![(GROUND, [0, bottom, width, height]), (GROUND, [right, 0, width, height])];
        let dot = i64::from(self.dot);
        let margin = i64::from(MARGIN);
        let text = format!("{LABEL}{}", generation.brief());
        let place = |(x, y)| [(margin + x) * dot, bottom + (margin + y) * dot, dot, dot];
        patches.extend(font::dots(&text).map(|dot| (LIVE, place(dot))));
        patches
    }
}
