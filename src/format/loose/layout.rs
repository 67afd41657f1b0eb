//! The one separator and the two symbols that a grid's rows have.

use super::lines::{Lines, SEPARATORS, could_be_row, is_separator, tokens, without_parentheses};
use super::value::Symbol;
use crate::format::error::{Cause, Parsed};

/// Symbols past this many cannot be a grid's, so they are not collected.
const MAX_SYMBOLS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Separator {
    Nothing,
    Spaces,
    /// A comma, a semicolon, a bar or a tab. Two together have an empty field between them.
    Mark(char),
}

pub(super) struct Layout {
    pub(super) separator: Separator,
    /// `None` if dead cells are blank.
    pub(super) dead: Option<Symbol>,
    pub(super) live: Option<Symbol>,
    /// Whether each row starts with its own number.
    has_labels: bool,
}

impl Layout {
    pub(super) fn of(lines: Lines<'_>, has_labels: bool) -> Parsed<'_, Self> {
        let rows = lines.rows().filter(|line| could_be_row(line));
        let has_runs = rows
            .clone()
            .flat_map(tokens)
            .any(|token| Symbol::of(token).is_none() && token.chars().all(super::value::is_mark));
        let mark = mark_between_cells(rows.clone(), has_runs)?;
        let separator = match mark {
            Some(mark) => Separator::Mark(mark),
            None if has_runs && !rows.clone().any(has_spaced_zero) => Separator::Nothing,
            None => Separator::Spaces,
        };
        let mut layout = Self { separator, dead: None, live: None, has_labels };
        layout.choose_symbols(rows.clone());
        let is_single_spaced = |row: &str| !row.trim().contains("  ");
        let is_full_board = layout.live == Some(Symbol::Bit(true))
            && rows.clone().all(is_single_spaced)
            && have_one_indent(rows);
        if separator == Separator::Spaces && layout.dead.is_none() && !is_full_board {
            layout.separator = Separator::Nothing;
        }
        Ok(layout)
    }

    /// 0 and 1 are taken if both are there, and otherwise the first of each kind. 0 is live among dots.
    fn choose_symbols<'a>(&mut self, rows: impl Iterator<Item = &'a str>) {
        let mut seen = Vec::new();
        for symbol in rows.flat_map(|row| self.fields(row)).filter_map(Symbol::of) {
            if !seen.contains(&symbol) && seen.len() < MAX_SYMBOLS {
                seen.push(symbol);
            }
        }
        let [zero, one] = [false, true].map(|bit| seen.iter().find(|&&s| s == Symbol::Bit(bit)));
        let dot = seen.iter().find(|symbol| matches!(symbol, Symbol::Mark('.' | '·')));
        let first = |is_live| seen.iter().find(|symbol| symbol.is_live() == is_live);
        let (dead, live) = match (zero, one, dot) {
            (Some(_), Some(_), _) => (zero, one),
            (Some(_), None, Some(_)) => (dot, zero),
            _ => (first(false), first(true)),
        };
        self.dead = dead.copied();
        self.live = live.copied();
    }

    /// Whether its symbols are 0 and 1, or false and true.
    pub(super) fn has_bits(&self) -> bool {
        matches!(self.dead, None | Some(Symbol::Bit(false)))
            && matches!(self.live, None | Some(Symbol::Bit(true)))
    }

    /// Whether a field is live, if it is one of the two symbols.
    pub(super) fn state(&self, field: &str) -> Option<bool> {
        let symbol = Some(Symbol::of(field)?);
        (symbol == self.live || symbol == self.dead).then_some(symbol == self.live)
    }

    /// One field for each column of a row. A blank one is empty.
    pub(super) fn fields<'a>(&self, row: &'a str) -> impl Iterator<Item = &'a str> + use<'a> {
        let row = without_parentheses(row);
        let is_edge = |symbol| is_separator(symbol) && symbol != '|';
        let fields: Box<dyn Iterator<Item = &str>> = match self.separator {
            Separator::Mark(';') => Box::new(row.split(';')),
            Separator::Mark(mark) => Box::new(row.trim_end_matches([';', ' ']).split(mark)),
            Separator::Spaces => Box::new(row.trim_matches(is_edge).split_whitespace()),
            Separator::Nothing => {
                let is_indent = |symbol| symbol == '\t' || (self.dead.is_some() && is_edge(symbol));
                let row = row.trim_start_matches(is_indent).trim_end_matches(is_edge);
                Box::new(row.split_inclusive(|_| true))
            }
        };
        // A tab inside a picture has no width, so it is left to be refused.
        let is_padding = |symbol: char| symbol.is_whitespace() && symbol != '\t';
        let has_tabs_as_padding = self.separator != Separator::Nothing;
        fields.skip(usize::from(self.has_labels)).map(move |field| {
            let field =
                if has_tabs_as_padding { field.trim() } else { field.trim_matches(is_padding) };
            if field == "\"\"" { &field[..0] } else { field }
        })
    }

    /// The first row that is not indented as the first is, where an indent could be dead cells.
    pub(super) fn unevenly_indented<'a>(&self, lines: Lines<'a>) -> Option<&'a str> {
        let is_indent = |symbol: char| match self.separator {
            Separator::Mark(_) => false,
            Separator::Nothing if self.dead.is_none() => symbol == '\t',
            _ => symbol.is_whitespace(),
        };
        let indent = |row: &str| row.chars().take_while(|&symbol| is_indent(symbol)).count();
        let first = indent(lines.filled().next()?);
        lines.filled().find(|row| indent(row) != first)
    }
}

/// A 0 that stands apart shows that spaces are separators, and not dead cells.
fn has_spaced_zero(row: &str) -> bool {
    tokens(row).nth(1).is_some() && tokens(row).any(|token| token == "0")
}

fn have_one_indent<'a>(rows: impl Iterator<Item = &'a str>) -> bool {
    let mut indents = rows.map(|row| row.len() - row.trim_start().len());
    let first = indents.next();
    indents.all(|indent| Some(indent) == first)
}

/// Where no row has two cells, marks at the edges of the rows part a cell from blank ones.
fn mark_between_cells<'a>(
    rows: impl Iterator<Item = &'a str> + Clone,
    has_runs: bool,
) -> Parsed<'a, Option<char>> {
    let insides = rows.clone().map(|row| row.trim_matches(is_separator));
    let between = |mark: char| insides.clone().find(|inside| inside.contains(mark));
    let mut marks = SEPARATORS.into_iter().filter_map(|mark| Some((mark, between(mark)?)));
    match (marks.next(), marks.next()) {
        (Some((mark, _)), None) => return Ok(Some(mark)),
        (Some(_), Some((_, row))) => {
            let cause = "one separator throughout, and no decimal commas or rows on one line";
            return Err(Cause::Expected(cause).at(row));
        }
        _ => {}
    }
    let is_spaced = insides
        .clone()
        .flat_map(|row| row.split('\t'))
        .any(|field| field.trim().contains(char::is_whitespace));
    let is_used = |&mark: &char| rows.clone().any(|row| row.contains(mark));
    let mut edges = [',', ';', '\t'].into_iter().filter(is_used);
    let mark = between('\t').map(|_| '\t').or_else(|| edges.next());
    Ok(mark.filter(|_| !has_runs && !is_spaced))
}
