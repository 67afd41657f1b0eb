//! Lines of `x y`, `x,y` or `(x, y)`, perhaps under a header that names the columns.

use super::lines::{Lines, is_separator, tokens};
use super::value::{bit, whole_number};
use super::{grid, notes};
use crate::format::Format;
use crate::format::error::{Cause, Parsed};
use crate::format::found::Found;
use crate::geometry::Point;

pub(super) const NOT_A_PAIR: Cause = Cause::Expected("coordinates: two whole numbers of 64 bits");

pub(super) fn pair<'a>(mut values: impl Iterator<Item = &'a [u8]>) -> Option<Point> {
    let point = Point::new(whole_number(values.next()?)?, whole_number(values.next()?)?);
    values.next().is_none().then_some(point)
}

fn pair_in(line: &str) -> Option<Point> {
    pair(tokens(line).map(str::as_bytes))
}

/// If the line above the body names the columns as coordinates, whether y is the first.
fn header(lines: Lines<'_>) -> Parsed<'_, Option<bool>> {
    let Some(line) = lines.above().rfind(|line| tokens(line).next().is_some()) else {
        return Ok(None);
    };
    let names = tokens(line.trim_start_matches('#'));
    let names: Vec<_> = names.map(|name| name.trim_matches('"').to_ascii_lowercase()).collect();
    let order = names.windows(2).find_map(|two| match [&two[0][..], &two[1][..]] {
        ["x", "y"] | ["col" | "column", "row"] => Some(false),
        ["y", "x"] | ["row", "col" | "column"] => Some(true),
        _ => None,
    });
    // A spreadsheet's own letters run through X and Y too.
    let is_lettered = names.first().is_some_and(|name| name == "a");
    let columns = lines.filled().next().map_or(0, |row| tokens(row).count());
    match order {
        Some(_) if names.len() == 2 => Ok(order),
        // Another column might say that a cell is dead.
        Some(_) if names.len() == columns && !is_lettered => {
            Err(Cause::Expected("only the columns x and y").at(line))
        }
        _ => Ok(None),
    }
}

/// Whether the lines are meant as coordinates. Those of only 0s and 1s are a board.
pub(super) fn recognise(lines: Lines<'_>) -> Parsed<'_, bool> {
    if header(lines)?.is_some() {
        return Ok(true);
    }
    let has_other_number = |line: &str| tokens(line).any(|token| bit(token.as_bytes()).is_none());
    if !lines.filled().all(|line| pair_in(line).is_some()) {
        // The first line could be a size. Any later such pair shows what the fault is in.
        let is_no_board_row = |line| pair_in(line).is_some() && has_other_number(line);
        let mut pairs = lines.filled().skip(1).filter(|line| pair_in(line).is_some()).peekable();
        return Ok(pairs.peek().is_some() && pairs.all(is_no_board_row));
    }
    let has_tuples = lines.body.contains('(');
    if !has_tuples && !lines.filled().any(has_other_number) {
        return Ok(false);
    }
    match grid::read(lines, None) {
        Ok(_) => Err(Cause::BoardOrCoordinates.at(lines.body)),
        Err(_) => Ok(true),
    }
}

pub(super) fn read(lines: Lines<'_>) -> Parsed<'_, Found> {
    let header = header(lines)?;
    if let Some(damaged) = lines.captions().find(|line| could_be_pair(line)) {
        return Err(NOT_A_PAIR.at(damaged));
    }
    let mut found = Found::new(Format::Life106);
    for line in lines.filled() {
        let Point { x, y } = pair_in(line).ok_or(NOT_A_PAIR.at(line))?;
        found.cells.insert(if header == Some(true) { (y, x) } else { (x, y) });
    }
    let is_prose = lines.captions().next().is_some() && lines.filled().nth(1).is_none();
    if is_prose && header.is_none() {
        return Err(Cause::UnknownFormat.at(lines.text));
    }
    notes::read(lines, found)
}

/// Whether a line that is no pair has a number where a pair would.
fn could_be_pair(line: &str) -> bool {
    let is_number = |token: &str| {
        whole_number(token.as_bytes()).is_some() || token.chars().all(char::is_numeric)
    };
    let has_two_fields =
        tokens(line).count() == 2 || line.trim_matches(is_separator).contains([',', ';', '\t']);
    tokens(line).next().is_some_and(is_number) || (has_two_fields && tokens(line).any(is_number))
}
