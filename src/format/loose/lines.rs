//! A text as notes, the rows of a grid, and more notes.

use super::value::{Symbol, is_mark, whole_number};
use crate::format::error::offset_in;

pub(super) const SEPARATORS: [char; 3] = [',', ';', '|'];

#[derive(Clone, Copy)]
pub(super) struct Lines<'a> {
    pub(super) text: &'a str,
    /// The lines from the first that could be a row or a size, to the last.
    pub(super) body: &'a str,
    hash_is_cell: bool,
}

pub(super) fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || SEPARATORS.contains(&symbol)
}

/// What stands between the separators of a line, whichever those are.
pub(super) fn tokens(line: &str) -> impl Iterator<Item = &str> + Clone {
    without_parentheses(line).split(is_separator).filter(|token| !matches!(*token, "" | "\"\""))
}

/// The `1, 2` of `(1, 2),`.
pub(super) fn without_parentheses(line: &str) -> &str {
    let inside = line.trim_start().strip_prefix('(');
    inside.and_then(|rest| rest.trim_end_matches(is_separator).strip_suffix(')')).unwrap_or(line)
}

/// Whether a line has nothing but separators.
pub(super) fn is_empty(line: &str) -> bool {
    tokens(line).next().is_none()
}

/// Whether a line is all symbols or numbers.
pub(super) fn could_be_row(line: &str) -> bool {
    let is_cells = |token: &str| {
        Symbol::of(token).is_some()
            || token.chars().all(is_mark)
            || token.bytes().all(|byte| byte.is_ascii_digit())
            || whole_number(token.as_bytes()).is_some()
    };
    !is_empty(line) && tokens(line).all(is_cells)
}

/// The numbers of a line that could be a size.
pub(super) fn size_numbers(line: &str) -> Option<Vec<u32>> {
    let parts = line.split(|symbol| is_separator(symbol) || "xX×".contains(symbol));
    let side = |part: &str| part.parse().ok().filter(|_| !part.starts_with(['0', '+']));
    let sides: Vec<u32> =
        parts.filter(|part| !part.is_empty()).take(3).map(side).collect::<Option<_>>()?;
    let expected = if line.contains(['x', 'X', '×']) { 2..=2 } else { 1..=2 };
    expected.contains(&sides.len()).then_some(sides)
}

impl<'a> Lines<'a> {
    /// `None` if no line could be a row.
    pub(super) fn of(text: &'a str) -> Option<Self> {
        let has_live_symbol = |line: &&str| line.chars().any(|symbol| !Symbol::is_dead(symbol));
        let is_numbered_note =
            |line: &str| line.starts_with('#') && line.contains(|c: char| c.is_ascii_digit());
        let mut rows = text.lines().filter(|line| could_be_row(line) && !is_numbered_note(line));
        let hash_is_cell = rows.rfind(has_live_symbol).is_some_and(|row| row.contains('#'));

        let all = Self { text, body: text, hash_is_cell };
        let is_body = |line: &&str| could_be_row(line) || size_numbers(line).is_some();
        let first = all.rows().find(is_body)?;
        Some(all.between(first, all.rows().rfind(is_body)?))
    }

    /// The same text, with a body from one of its lines to another.
    pub(super) fn between(self, first: &'a str, last: &'a str) -> Self {
        Self { body: &self.text[self.offset(first)..self.offset(last) + last.len()], ..self }
    }

    /// The same text, with so many fewer filled lines at the start of the body.
    pub(super) fn after(self, lines: usize) -> Option<Self> {
        Some(self.between(self.filled().nth(lines)?, self.filled().next_back()?))
    }

    fn offset(self, part: &str) -> usize {
        offset_in(self.text.as_bytes(), part.as_bytes())
    }

    pub(super) fn is_comment(self, line: &str) -> bool {
        let line = line.trim_start();
        let is_picture_row = || {
            line.chars().all(|symbol| is_separator(symbol) || is_mark(symbol))
                && line.contains(|symbol| !"#01".contains(symbol) && is_mark(symbol))
        };
        // A spreadsheet writes `#N/A` or `#DIV/0!` in a cell that has an error.
        let is_table_row = || {
            line.split_once([',', ';', '\t'])
                .is_some_and(|(first, rest)| !first.contains(' ') && could_be_row(rest))
        };
        line.starts_with('!')
            || line.starts_with("//")
            || (line.starts_with('#') && !self.hash_is_cell && !is_picture_row() && !is_table_row())
    }

    /// The lines of the body, without comments.
    pub(super) fn rows(self) -> impl DoubleEndedIterator<Item = &'a str> + Clone {
        self.body.lines().filter(move |line| !self.is_comment(line))
    }

    /// The rows that are not empty.
    pub(super) fn filled(self) -> impl DoubleEndedIterator<Item = &'a str> + Clone {
        self.rows().filter(|line| !is_empty(line))
    }

    pub(super) fn above(self) -> impl DoubleEndedIterator<Item = &'a str> + Clone {
        self.text[..self.offset(self.body)].lines()
    }

    pub(super) fn below(self) -> impl DoubleEndedIterator<Item = &'a str> + Clone {
        self.text[self.offset(self.body) + self.body.len()..]
            .split_once('\n')
            .unwrap_or_default()
            .1
            .lines()
    }

    /// The notes above and below the body that no mark shows to be comments.
    pub(super) fn captions(self) -> impl Iterator<Item = &'a str> {
        let notes = self.above().chain(self.below());
        notes.filter(move |line| !is_empty(line) && !self.is_comment(line))
    }
}
