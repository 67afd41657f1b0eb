//! Digits and a few letters, in dots.

/// From one character to the next, and the height of a digit.
pub(crate) const WIDTH: u32 = 6;
pub(crate) const HEIGHT: u32 = 7;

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

/// The column and row of each dot of a text. A character that the font lacks is a space.
pub(crate) fn dots(text: &str) -> impl Iterator<Item = (i64, i64)> {
    text.chars().zip((0..).step_by(WIDTH as usize)).flat_map(|(character, left)| {
        let glyph =
            GLYPHS.iter().find(|(known, _)| *known == character).map_or("", |glyph| glyph.1);
        glyph.split(' ').zip(0..).flat_map(move |(row, y)| {
            row.chars().zip(left..).filter(|&(mark, _)| mark == '#').map(move |(_, x)| (x, y))
        })
    })
}
