//! Lines of values, as spreadsheets and programs save them: a board, or coordinates.

use super::Attempt;
use super::rows::{Rows, Shape, Take, noting_other_reading, pair};
use super::size::Size;
use super::value::{bare, bit, whole_number};
use crate::format::board::second_board;
use crate::format::error::{Cause, Parsed};
use crate::format::reader::Found;
use crate::format::text::{filled_lines, from, lines_before, offset_in, words};
use crate::format::{Format, Warning};

const SEPARATORS: &[u8] = b",;\t|";
/// The most lines of title and header.
const MOST_ABOVE: usize = 5;

#[derive(Clone, Copy)]
struct Table<'a> {
    text: &'a [u8],
    /// Whether each row starts with its own number.
    has_labels: bool,
    /// Whether `0110` is four values.
    splits_digits: bool,
}

/// The lines above the first row.
#[derive(Default)]
struct Heading<'a> {
    last_title: Option<&'a [u8]>,
    /// If the columns are named as coordinates, whether y is the first.
    y_comes_first: Option<bool>,
    /// A header that has more columns than those, which might say that a cell is dead.
    with_other_columns: Option<&'a [u8]>,
    has_labels: bool,
    rows: &'a [u8],
}

pub(super) fn read(text: &[u8], wanted: Option<Format>) -> Attempt<'_> {
    let heading = Heading::of(text)?;
    if let Some(header) = heading.with_other_columns {
        return Some(Err(Cause::Expected("only the columns x and y").at(header)));
    }
    let table = Table { text: heading.rows, has_labels: heading.has_labels, splits_digits: false };
    let mut found = match (wanted, heading.y_comes_first) {
        (Some(Format::Life106), _) | (None, Some(_)) => {
            table.as_coordinates(heading.y_comes_first == Some(true))
        }
        _ => table.read(wanted.is_some(), heading.last_title.is_some())?,
    };
    if let Ok(found) = &mut found {
        let above = lines_before(text, heading.rows);
        found.header.warnings().iter_mut().for_each(|warning| warning.move_down(above));
        if let Some(title) = heading.last_title {
            found.header.warn(Warning::SkippedTitle(1 + lines_before(text, title)));
        }
    }
    Some(found)
}

impl<'a> Heading<'a> {
    fn of(text: &'a [u8]) -> Option<Self> {
        let (mut heading, mut values) = (Self::default(), Vec::new());
        let mut filled = filled_lines(text).filter(|line| !is_blank(line));
        for line in filled.by_ref().take(MOST_ABOVE + 1) {
            split(line.strip_prefix(b"#").unwrap_or(line), &mut values);
            if let Some(y_comes_first) = coordinate_names(&values) {
                heading.y_comes_first = Some(y_comes_first);
            } else if values.windows(2).any(|two| coordinate_names(two).is_some())
                && line.iter().any(|byte| SEPARATORS.contains(byte))
            {
                heading.with_other_columns = Some(line);
            } else if let Some(has_labels) = column_numbers(&values) {
                (heading.has_labels, heading.last_title) = (has_labels, Some(line));
            } else if is_title(line, &values) {
                heading.last_title =
                    Some(line).filter(|line| !is_separator_line(line)).or(heading.last_title);
            } else {
                return Some(Self { rows: from(text, line), ..heading });
            }
        }
        None
    }
}

fn coordinate_names(values: &[&[u8]]) -> Option<bool> {
    let [first, second] = values else { return None };
    match [first, second].map(|name| bare(name).to_ascii_lowercase()).each_ref().map(Vec::as_slice)
    {
        [b"x", b"y"] | [b"col" | b"column", b"row"] => Some(false),
        [b"y", b"x"] | [b"row", b"col" | b"column"] => Some(true),
        _ => None,
    }
}

/// If a line is `0,1,2` or `,1,2,3` and so on, whether it leaves room for the rows' own numbers.
fn column_numbers(values: &[&[u8]]) -> Option<bool> {
    let has_labels = bare(values.first()?).is_empty();
    let numbers = &values[usize::from(has_labels)..];
    let first = whole_number(numbers.first()?).filter(|first| (0..=1).contains(first))?;
    let counts_up = numbers.iter().zip(first..).all(|(text, n)| whole_number(text) == Some(n));
    (counts_up && values.len() >= 3).then_some(has_labels)
}

/// A row with a slip in it, such as `0,O,1`, is not a title. Nor is a comment that could be a rule.
fn is_title(line: &[u8], values: &[&[u8]]) -> bool {
    let is_value = |text: &&&[u8]| bit(text).is_some() || whole_number(text).is_some();
    let is_one_field = !line.iter().any(|byte| SEPARATORS.contains(byte));
    let letters = line.iter().filter(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii()).count();
    let numbers = values.iter().filter(is_value).count();
    let is_wordy =
        2 * numbers < values.len() || (is_one_field && letters > 3 && !is_value(&&values[0]));
    let is_directive = line.starts_with(b"#") && line.get(1).is_some_and(u8::is_ascii_alphabetic);
    letters >= 2 && is_wordy && !is_directive
}

/// Excel's way of naming the separator.
fn is_separator_line(line: &[u8]) -> bool {
    bare(line).starts_with(b"sep=")
}

fn is_blank(line: &[u8]) -> bool {
    line.iter().all(|byte| byte.is_ascii_whitespace() || SEPARATORS.contains(byte) || *byte == b'"')
}

/// Sets `values` to those of a line, without any empty ones at its end.
fn split<'a>(line: &'a [u8], values: &mut Vec<&'a [u8]>) {
    let line = line.strip_suffix(b",").filter(|line| line.ends_with(b")")).unwrap_or(line);
    let line = match line {
        [b'(', inside @ .., b')'] => inside,
        _ => line,
    };
    values.clear();
    match line.iter().any(|byte| SEPARATORS.contains(byte)) {
        true => values.extend(line.split(|byte| SEPARATORS.contains(byte)).map(<[u8]>::trim_ascii)),
        false => values.extend(words(line)),
    }
    while values.pop_if(|value| bare(value).is_empty()).is_some() {}
}

impl<'a> Table<'a> {
    fn read(self, is_board: bool, is_titled: bool) -> Attempt<'a> {
        let shape = self.by_digit().survey().ok()?;
        let could_be_coordinates = shape.are_pairs && !is_board && !is_titled;
        if let Some((board, size, below)) = self.under_size_line()
            && size.is_exactly(below.width, below.height)
        {
            let found = board.boards(self.text);
            return Some(if could_be_coordinates {
                found.map(noting_other_reading)
            } else {
                found
            });
        }
        if could_be_coordinates && (!shape.are_bits || self.text.starts_with(b"(")) {
            let found = self.as_coordinates(false);
            return Some(if shape.are_bits { found.map(noting_other_reading) } else { found });
        }
        // A word above a lone 0 or 1 is more likely prose.
        let is_plausible = !is_titled || (shape.width >= 2 && shape.height >= 2);
        if is_board || (shape.are_bits && is_plausible) {
            return Some(self.by_digit().boards(self.text));
        }
        (is_plausible && shape.height > 1).then(|| self.name_fault(is_titled))?
    }

    /// The rest, if the first line could be a size and the rest is all 0s and 1s.
    fn under_size_line(self) -> Option<(Self, Size<'a>, Shape)> {
        let size = Size::above(self.text)?;
        let board = Self { text: size.below, ..self }.by_digit();
        Some((board, size, board.survey().ok().filter(|shape| shape.are_bits)?))
    }

    /// Where the first line shows what was meant, reading it as that finds the fault.
    fn name_fault(self, is_titled: bool) -> Attempt<'a> {
        if let Some((_, size, _)) = self.under_size_line() {
            return Some(Err(Cause::Expected("the size of the board below it").at(size.line)));
        }
        let mut first = Vec::new();
        split(filled_lines(self.text).next()?, &mut first);
        let bits = first.iter().filter(|value| bit(value).is_some()).count();
        if bits >= 2 && 2 * bits > first.len() {
            return Some(self.boards(self.text));
        }
        (pair(&first).is_some() && !is_titled).then(|| self.as_coordinates(false))
    }

    /// The same table, with a value for each digit if its first row is one word of 0s and 1s.
    fn by_digit(self) -> Self {
        let first = filled_lines(self.text).next().unwrap_or_default();
        Self { splits_digits: first.iter().all(|byte| b"01".contains(byte)), ..self }
    }

    /// All the rows as one board; or else those above the first gap. Lines are counted in `whole`.
    fn boards(self, whole: &'a [u8]) -> Parsed<'a, Found> {
        let Some(second) = second_board(self.text) else { return self.as_board() };
        let line = 1 + lines_before(whole, second);
        let first = Self { text: &self.text[..offset_in(self.text, second)], ..self };
        let (mut found, warning) = match self.as_board() {
            Ok(found) => (found, Warning::JoinedBoards(line)),
            Err(_) => (first.as_board()?, Warning::SecondPattern(line)),
        };
        found.header.warn(warning);
        Ok(found)
    }
}

impl<'a> Rows<'a> for Table<'a> {
    fn for_each(&self, take: Take<'a, '_>) -> Parsed<'a, ()> {
        let mut values = Vec::new();
        for line in filled_lines(self.text).filter(|line| !is_blank(line)) {
            if self.splits_digits {
                values.clear();
                values.extend(line.chunks(1));
            } else {
                split(line, &mut values);
            }
            take(line, values.get(usize::from(self.has_labels)..).unwrap_or_default())?;
        }
        Ok(())
    }
}
