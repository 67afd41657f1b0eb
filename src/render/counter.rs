//! The generation, written in dots on a band under the cells.

use super::palette::{GROUND, Ink, LIVE, Patch};
use crate::geometry::Count;

const LABEL: &str = "gen ";
/// The most characters in a [`Count::brief`].
const MAX_NUMBER: usize = 12;

/// All in dots.
const CHARACTER_WIDTH: u32 = 6;
const MARGIN: u32 = 3;
const BAND_HEIGHT: u32 = 14;

/// Rows of dots, from the top.
const GLYPHS: [(char, &str); 14] = [
    ('0', ".###. #...# #...# #...# #...# #...# .###."),
    ('1', "..#.. .##.. ..#.. ..#.. ..#.. ..#.. .###."),
    ('2', ".###. #...# ....# ..##. .#... #.... #####"),
    ('3', "####. ....# ....# .###. ....# ....# ####."),
    ('4', "#...# #...# #...# ##### ....# ....# ....#"),
    ('5', "##### #.... ####. ....# ....# ....# ####."),
    ('6', ".###. #.... #.... ####. #...# #...# .###."),
    ('7', "##### ....# ...#. ..#.. ..#.. ..#.. ..#.."),
    ('8', ".###. #...# #...# .###. #...# #...# .###."),
    ('9', ".###. #...# #...# .#### ....# ....# .###."),
    ('g', "..... ..... .#### #...# #...# #...# .#### ....# .###."),
    ('e', "..... ..... .###. #...# ##### #.... .###."),
    ('n', "..... ..... ####. #...# #...# #...# #...#"),
    ('.', "..... ..... ..... ..... ..... .##.. .##.."),
];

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
        let length = characters as u32 * CHARACTER_WIDTH + 2 * MARGIN;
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
        for (character, left) in text.chars().zip((margin..).step_by(CHARACTER_WIDTH as usize)) {
            let place = |(x, y)| [(left + x) * dot, bottom + (margin + y) * dot, dot, dot];
            patches.extend(dots(character).map(|dot| (LIVE, place(dot))));
        }
        patches
    }
}

fn dots(character: char) -> impl Iterator<Item = (i64, i64)> {
    let glyph = GLYPHS.iter().find(|(known, _)| *known == character).map_or("", |glyph| glyph.1);
    glyph.split(' ').zip(0..).flat_map(|(row, y)| {
        row.chars().zip(0..).filter(|&(mark, _)| mark == '#').map(move |(_, x)| (x, y))
    })
}
