//! One picture of the terminal, and writing it out.

use std::io::{self, Write};

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::queue;
use crossterm::style::{ContentStyle, PrintStyledContent};
use unicode_width::UnicodeWidthChar;

/// Columns and lines.
pub(super) type Size = (u16, u16);
/// A column and a line, from the top left.
pub(super) type Position = (u16, u16);

/// What one column of one line shows. The second column of a wide character has `None`.
type Glyph = (Option<char>, ContentStyle);

#[derive(Clone, Default)]
pub(super) struct Frame {
    lines: Vec<Vec<Glyph>>,
    pub(super) size: Size,
    pub(super) cursor: Option<Position>,
}

impl Frame {
    pub(super) fn blank(size @ (columns, lines): Size) -> Self {
        let line = vec![(Some(' '), ContentStyle::new()); columns.into()];
        Self { lines: vec![line; lines.into()], size, cursor: None }
    }

    /// Leaves out what does not fit.
    pub(super) fn put(&mut self, (column, line): Position, text: &str, style: ContentStyle) {
        let Some(line) = self.lines.get_mut(usize::from(line)) else { return };
        let mut column = usize::from(column);
        for symbol in text.chars() {
            let width = symbol.width().unwrap_or(0);
            if let Some([first, rest @ ..]) = line.get_mut(column..column + width) {
                *first = (Some(symbol), style);
                rest.fill((None, style));
            }
            column += width;
        }
    }

    /// Writes the lines that differ from those that the terminal shows.
    pub(super) fn show(&self, shown: &Self, terminal: &mut impl Write) -> io::Result<()> {
        let mut bytes = Vec::new();
        queue!(bytes, Hide)?;
        for (line, number) in self.lines.iter().zip(0..) {
            if shown.size == self.size && shown.lines[usize::from(number)] == *line {
                continue;
            }
            queue!(bytes, MoveTo(0, number))?;
            for run in line.chunk_by(|(_, left), (_, right)| left == right) {
                queue!(bytes, PrintStyledContent(run[0].1.apply(text_of(run))))?;
            }
        }
        if let Some((column, line)) = self.cursor {
            queue!(bytes, MoveTo(column, line), Show)?;
        }
        terminal.write_all(&bytes)?;
        terminal.flush()
    }

    #[cfg(test)]
    pub(super) fn text(&self) -> String {
        self.lines.iter().map(|line| format!("\"{}\"\n", text_of(line))).collect()
    }
}

fn text_of(glyphs: &[Glyph]) -> String {
    glyphs.iter().filter_map(|&(symbol, _)| symbol).collect()
}
