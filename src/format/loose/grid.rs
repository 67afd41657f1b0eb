//! A home-made grid: a picture, or a board from a spreadsheet or a program.

use std::ops::Range;

use super::layout::{Layout, Separator};
use super::lines::{Lines, could_be_row, is_empty, is_separator, size_numbers, tokens};
use super::notes;
use super::size::Size;
use super::value::{Symbol, whole_number};
use crate::format::Format;
use crate::format::error::{Cause, Parsed};
use crate::format::found::Found;
use crate::geometry::Point;
use crate::pattern::topology::Topology;

pub(super) fn read(lines: Lines<'_>, wanted: Option<Format>) -> Parsed<'_, Found> {
    let numbered = lines.filled().take_while(|line| size_numbers(line).is_some()).count();
    // A line such as `10` or `1 1` is a size only if it cannot be a row.
    let could_be_cells = |line: &&str| line.chars().all(|c| "01".contains(c) || is_separator(c));
    let doubtful = lines.filled().take(numbered).skip_while(|line| !could_be_cells(line)).count();
    let sure = numbered - doubtful;
    let found = read_under_size(lines, sure, wanted);
    let mut others = (sure + 1..=numbered.min(2)).map(|size| read_under_size(lines, size, wanted));
    found.or_else(|fault| others.find(Result::is_ok).unwrap_or(Err(fault)))
}

fn read_under_size(
    lines: Lines<'_>,
    size_lines: usize,
    wanted: Option<Format>,
) -> Parsed<'_, Found> {
    let unknown = || Cause::UnknownFormat.at(lines.text.trim_start());
    let size = Size::of(lines.filled().take(size_lines))?;
    let below_size = lines.after(size_lines).ok_or_else(unknown)?;
    let has_labels = below_size.filled().next().and_then(column_numbers);
    let rows = below_size.after(usize::from(has_labels.is_some())).ok_or_else(unknown)?;
    let grid = Grid::new(lines, rows, has_labels == Some(true), wanted)?;

    let (mut found, [height, width]) = grid.read()?;
    let has_captions = lines.captions().next().is_some();
    let has_cells = grid.layout.live.is_some() || grid.is_board || size.is_some();
    let is_lone_mark = height * width == 1 && !grid.is_board;
    let is_plausible = has_cells && !is_lone_mark && (!has_captions || height.min(width) > 1);
    if !is_plausible && wanted.is_none() {
        return Err(unknown());
    }
    // The limit on text keeps both far inside 32 bits.
    let sides = [height, width].map(|side| side as u32);
    if let Some(size) = size {
        found.header.topology = size.walls(sides, grid.is_board)?;
    } else if grid.is_board {
        found.header.topology = Topology::walled(sides[0], sides[1]);
    }
    notes::read(lines, found)
}

/// If a line numbers the columns, as `0,1,2,3` or `,1,2` does, whether the rows have numbers too.
fn column_numbers(line: &str) -> Option<bool> {
    let has_labels = line.trim_start_matches([' ', '"']).starts_with([',', ';', '\t']);
    let mut numbers = tokens(line).map(|token| whole_number(token.as_bytes()));
    let first = numbers.next()?.filter(|first| (0..=1).contains(first))?;
    let last = numbers.try_fold(first, |last, next| next.filter(|&next| next == last + 1))?;
    // `0,1,2` could be a row with one slip in it.
    (last >= if has_labels { 2 } else { 3 }).then_some(has_labels)
}

struct Grid<'a> {
    rows: Lines<'a>,
    layout: Layout,
    /// The columns that are not padding.
    columns: Range<usize>,
    is_board: bool,
}

impl<'a> Grid<'a> {
    /// `whole` has the size and the column numbers too.
    fn new(
        whole: Lines<'a>,
        rows: Lines<'a>,
        has_labels: bool,
        wanted: Option<Format>,
    ) -> Parsed<'a, Self> {
        let layout = Layout::of(rows, has_labels)?;
        let is_drawn = layout.separator == Separator::Nothing
            && layout.dead.is_none()
            && rows.filled().any(|row| layout.fields(row).any(str::is_empty));
        let is_board = wanted.map_or(layout.has_bits() && !is_drawn, |to| to == Format::Board);
        let mut grid = Self { rows, layout, columns: 0..0, is_board };
        grid.columns = grid.columns_in_use();
        if is_drawn && wanted.is_none() && grid.could_be_spaced_out() {
            return Err(Cause::SpacedOrLone.at(rows.body));
        }
        if let Some(row) = grid.layout.unevenly_indented(rows).filter(|_| !is_board) {
            return Err(Cause::Expected("every row indented alike").at(row));
        }
        // A row with a slip in it is taken in, so that it is refused by its row and column.
        let is_row = |line: &&str| !rows.is_comment(line) && grid.resembles_row(line);
        let first = whole.above().find(is_row).unwrap_or(rows.body);
        let last = whole.below().rfind(is_row).unwrap_or(rows.body);
        let outer = [first, last].map(|line| line.lines().next().unwrap_or(line));
        if let Some(blank) = outer.into_iter().find(|line| is_empty(line))
            && whole.captions().next().is_some()
        {
            let cause =
                "0 for dead cells, since this could be a row of them or a gap beside a note";
            return Err(Cause::Expected(cause).at(blank));
        }
        grid.rows = rows.between(first, last);
        grid.columns = grid.columns_in_use();
        Ok(grid)
    }

    /// With a dead symbol, wholly empty outer columns are padding. Without, they are dead.
    fn columns_in_use(&self) -> Range<usize> {
        let counts = |field: &str| self.layout.dead.is_none() || !field.is_empty();
        let fields = self.rows.filled().flat_map(|row| self.layout.fields(row).enumerate());
        let used = fields.filter(|(_, field)| counts(field)).map(|(column, _)| column..column + 1);
        used.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or(0..0)
    }

    fn could_be_spaced_out(&self) -> bool {
        let fields = self.rows.filled().flat_map(|row| self.layout.fields(row).enumerate());
        let mut live = fields.filter(|(_, field)| !field.is_empty()).map(|(column, _)| column);
        let first = live.next().unwrap_or(0);
        let mut others = live.filter(|&column| column != first).peekable();
        others.peek().is_some() && others.all(|column| column % 2 == first % 2)
    }

    /// Whether a line outside the rows could be one: mostly of their symbols, or as wide as they are
    /// with some. Where dead cells are blank, a line of separators is a row of them.
    fn resembles_row(&self, line: &str) -> bool {
        if is_empty(line) {
            let has_mark =
                matches!(self.layout.separator, Separator::Mark(mark) if line.contains(mark));
            return has_mark && self.layout.dead.is_none();
        }
        let filled = || self.layout.fields(line).filter(|field| !field.is_empty());
        let is_foreign_digit =
            |field: &str| !field.is_ascii() && field.chars().all(char::is_numeric);
        let is_symbol =
            |field: &&str| self.layout.state(field).is_some() || is_foreign_digit(field);
        let symbols = filled().filter(is_symbol).count();
        let width = self.layout.fields(line).count();
        let is_as_wide = width == self.columns.len() || width == self.columns.end;
        symbols > 0 && (is_as_wide || 2 * symbols >= filled().count())
    }

    /// The cells, and their rows and columns.
    fn read(&self) -> Parsed<'a, (Found, [usize; 2])> {
        let mut found = Found::new(if self.is_board { Format::Board } else { Format::Plaintext });
        self.check_gaps()?;
        let has_blank_cells = self.layout.dead.is_none()
            && self.rows.rows().any(|row| self.layout.fields(row).any(str::is_empty));
        let mut height = 0;
        let mut first_length = None;
        for row in self.rows.rows().filter(|line| !(self.is_board && self.is_gap(line))) {
            let is_note = !is_empty(row) && !could_be_row(row) && !self.resembles_row(row);
            if is_note && tokens(row).any(|token| token.len() > 2) {
                return Err(Cause::Expected("a row, not a note or a second pattern").at(row));
            }
            let length = self.read_row(row, height, &mut found)?;
            let expected = *first_length.get_or_insert(length);
            if self.is_board && length != expected && !has_blank_cells {
                return Err(Cause::RaggedRow { row: height, found: length, expected }.at(row));
            }
            height += 1;
        }
        Ok((found, [height, self.columns.len()]))
    }

    /// Gives the row's length.
    fn read_row(&self, text: &'a str, row: usize, found: &mut Found) -> Parsed<'a, usize> {
        let mut blank = None;
        let mut length = 0;
        let fields = self.layout.fields(text).skip(self.columns.start).take(self.columns.len());
        for (column, field) in fields.enumerate() {
            length += 1;
            if field.is_empty() {
                blank = blank.or(self.layout.dead.map(|_| Cause::Blank { row, column }.at(field)));
                continue;
            }
            if let Some(fault) = blank {
                return Err(fault);
            }
            match self.layout.state(field) {
                Some(true) => found.cells.add_bits(Point::new(column as i64, row as i64), 1),
                Some(false) => {}
                None => return Err(self.bad_value(field, row, column).at(field)),
            }
        }
        blank.filter(|_| self.is_board).map_or(Ok(length), Err)
    }

    fn bad_value(&self, field: &str, row: usize, column: usize) -> Cause {
        match Symbol::of(field) {
            _ if self.layout.has_bits() => Cause::NotABit { row, column },
            Some(_) => Cause::Expected("one symbol for dead cells and one for live, and no other"),
            None => Cause::UnexpectedCharacter(field.chars().next().unwrap_or(' ')),
        }
    }

    /// Editors trim a row of tabs to nothing, so where dead cells are blank that is no gap.
    fn is_gap(&self, line: &str) -> bool {
        let has_blank_rows =
            self.layout.dead.is_none() && matches!(self.layout.separator, Separator::Mark('\t'));
        line.trim().is_empty() && !has_blank_rows
    }

    /// Gaps that part blocks of one height part several patterns, unless the rows are only spaced
    /// out. In a board, one stray gap is passed over. In a picture, an empty line is a row.
    fn check_gaps(&self) -> Parsed<'a, ()> {
        let mut blocks: Vec<(&str, usize)> = Vec::new();
        let mut follows_gap = true;
        for line in self.rows.rows() {
            let is_gap = self.is_gap(line);
            match blocks.last_mut() {
                _ if is_gap => {}
                Some((_, height)) if !follows_gap => *height += 1,
                _ => blocks.push((line, 1)),
            }
            follows_gap = is_gap;
        }
        let [(_, first_height), (second, _), ..] = blocks[..] else { return Ok(()) };
        let are_alike = blocks.iter().all(|&(_, height)| height == first_height);
        let is_full = |row| self.layout.fields(row).count() == self.columns.end;
        let are_several = if self.is_board {
            let is_double_spaced = are_alike && first_height == 1 && blocks.len() > 2;
            (are_alike || blocks.len() > 2) && !is_double_spaced
        } else {
            are_alike && self.layout.dead.is_some() && self.rows.filled().all(is_full)
        };
        if are_several { Err(Cause::SecondPattern.at(second)) } else { Ok(()) }
    }
}
