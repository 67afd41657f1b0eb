//! A line such as `4`, `2 3` or `2x3` above a picture or a board.

use crate::format::text::{from, is_number, lines, split_line};

pub(super) struct Size<'a> {
    pub(super) line: &'a [u8],
    /// What is under it.
    pub(super) below: &'a [u8],
    /// In either order.
    sides: [usize; 2],
}

impl<'a> Size<'a> {
    /// The first line that is not blank, if it could be one.
    pub(super) fn above(text: &'a [u8]) -> Option<Self> {
        const LONGEST: usize = 40;
        let (line, below) = split_line(text.trim_ascii_start());
        let spaced = str::from_utf8(line).ok().filter(|line| line.len() <= LONGEST)?;
        let spaced = spaced.replace(['x', 'X', '×', ',', ';'], " ");
        let side = |word: &str| word.parse().ok().filter(|_| is_number(word.as_bytes()));
        let sides = match spaced.split_whitespace().collect::<Vec<_>>()[..] {
            [both] if !line.iter().any(|byte| b"xX".contains(byte)) => [side(both)?; 2],
            [first, second] => [side(first)?, side(second)?],
            _ => return None,
        };
        let first_row = lines(below).find(|row| !row.is_empty())?;
        Some(Self { line, below: from(below, first_row), sides })
    }

    pub(super) fn is_exactly(&self, width: usize, height: usize) -> bool {
        self.sides == [width, height] || self.sides == [height, width]
    }

    /// A picture's dead cells can be left off at the right and at the bottom.
    pub(super) fn holds(&self, width: usize, height: usize) -> bool {
        let [a, b] = self.sides;
        (width <= a && height <= b) || (width <= b && height <= a)
    }
}
