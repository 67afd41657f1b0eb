//! Pictures in any one dead symbol and any one live symbol.

use super::Attempt;
use super::size::Size;
use crate::format::error::{Cause, Parsed};
use crate::format::reader::Found;
use crate::format::text::{lines, offset_in};
use crate::format::{Format, Warning};
use crate::geometry::Point;

/// A space is a dead cell too, in a picture that has none of these.
const DEAD: &str = ".-_·□░";
const LIVE: &str = "#xX@1Oo*█▉▓▒■▪◼⬛";

struct Picture<'a> {
    /// With the comments above the rows, and without.
    whole: &'a [u8],
    text: &'a str,
    dead: Option<char>,
    live: char,
}

pub(super) fn read(text: &[u8], wanted: Option<Format>) -> Attempt<'_> {
    let is_asked_for = wanted.is_some();
    if let Some(picture) = Picture::recognise(text, is_asked_for) {
        return Some(picture.read(is_asked_for).map(|(found, _)| found));
    }
    let size = Size::above(text)?;
    let picture = Picture::recognise(size.below, is_asked_for)?;
    Some(picture.read(is_asked_for).and_then(|(found, [width, height])| {
        let misfit = Cause::Expected("a size that the picture below it fits");
        if size.holds(width, height) { Ok(found) } else { Err(misfit.at(size.line)) }
    }))
}

impl<'a> Picture<'a> {
    fn recognise(text: &'a [u8], is_asked_for: bool) -> Option<Self> {
        // The comments above the picture need not be UTF-8.
        let first_row = lines(text).find(|line| !line.starts_with(b"!"))?;
        let rows = str::from_utf8(&text[offset_in(text, first_row)..]).ok()?;
        let (mut dead, mut live) = (None, None);
        for symbol in rows_of(rows).flat_map(str::chars).filter(|symbol| !is_space(*symbol)) {
            if Some(symbol) != dead && Some(symbol) != live {
                let is_dead = DEAD.contains(symbol) || (is_asked_for && symbol == '0');
                let slot = if is_dead { &mut dead } else { &mut live };
                if slot.replace(symbol).is_some() || !(is_dead || LIVE.contains(symbol)) {
                    return None;
                }
            }
        }
        let picture = Self { whole: text, text: rows, dead, live: live? };
        let has_comments = lines(text).any(|line| line.starts_with(b"!"));
        let is_doubtful = match picture.live {
            '#' => has_comments,
            // Ones with single spaces between them are a board with ragged rows.
            '1' => {
                dead.is_none()
                    && !rows_of(rows).any(|row| row.starts_with(' ') || row.contains("  "))
            }
            _ => false,
        };
        (is_asked_for || !is_doubtful).then_some(picture)
    }

    /// Also gives its width and height.
    fn read(&self, is_asked_for: bool) -> Parsed<'a, (Found, [usize; 2])> {
        let mut found = Found::new(Format::Plaintext);
        for comment in lines(self.whole).filter_map(|line| line.strip_prefix(b"!")) {
            found.header.add_labelled_comment(comment.strip_prefix(b" ").unwrap_or(comment));
        }
        let is_spaced = self.is_spaced_out() && (self.dead.is_some() || !is_asked_for);
        if is_spaced && self.dead.is_none() {
            let (taken, other) = ("a picture whose cells are spaced out", "one of lone cells");
            found.header.warn(Warning::TwoReadings { taken, other });
        }
        let spacing = is_spaced.then(|| self.first_column() % 2);
        let (indent, mut size) = (self.indent(), [0, 0]);
        for (y, row) in rows_of(self.text).enumerate().filter(|(_, row)| !row.is_empty()) {
            let uneven = || Cause::Expected("every row indented alike").at(row.as_bytes());
            let cells = row.strip_prefix(indent).ok_or_else(uneven)?;
            let width = self.read_row(cells, y, spacing, &mut found)?;
            size = [size[0].max(width), y + 1];
        }
        Ok((found, size))
    }

    /// If the cells are spaced out, `spacing` is whether they are in the odd columns. Gives the width.
    fn read_row(
        &self,
        row: &'a str,
        y: usize,
        spacing: Option<usize>,
        found: &mut Found,
    ) -> Parsed<'a, usize> {
        let mut x = 0;
        for (column, (at, symbol)) in row.char_indices().enumerate() {
            let is_gap = match self.dead {
                Some(_) => spacing.is_some() && is_space(symbol) && x > 0,
                None => spacing.is_some_and(|parity| column % 2 != parity),
            };
            if is_gap {
                continue;
            }
            if symbol == self.live {
                found.cells.add_bits(Point::new(x as i64, y as i64), 1);
            } else if symbol == '\t' || (is_space(symbol) && self.dead.is_some()) {
                let cause = Cause::Expected("spaces between all of the cells, or between none");
                return Err(cause.at(&row.as_bytes()[at..]));
            }
            x += 1;
        }
        Ok(x)
    }

    /// What stands before the first row. Where spaces are cells, only tabs count.
    fn indent(&self) -> &'a str {
        let first = rows_of(self.text).find(|row| !row.is_empty()).unwrap_or_default();
        let is_indent = |symbol| symbol == '\t' || (self.dead.is_some() && is_space(symbol));
        &first[..first.len() - first.trim_start_matches(is_indent).len()]
    }

    fn live_columns(&self) -> impl Iterator<Item = usize> {
        let rows = rows_of(self.text).map(|row| row.trim_start_matches('\t').chars().enumerate());
        rows.flatten().filter(|&(_, symbol)| symbol == self.live).map(|(column, _)| column)
    }

    fn is_spaced_out(&self) -> bool {
        if self.dead.is_some() {
            let mut words = rows_of(self.text).flat_map(|row| row.split(is_space));
            return words.all(|word| word.chars().count() <= 1);
        }
        let first = self.first_column();
        self.live_columns().all(|column| column % 2 == first % 2)
            && self.live_columns().any(|column| column != first)
    }

    fn first_column(&self) -> usize {
        self.live_columns().next().unwrap_or(0)
    }
}

fn rows_of(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| !line.starts_with('!')).map(|row| row.trim_end_matches(is_space))
}

/// Web pages turn runs of spaces into no-break spaces.
fn is_space(symbol: char) -> bool {
    matches!(symbol, ' ' | '\t' | '\u{a0}')
}
