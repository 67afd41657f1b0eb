//! Turning rows of values into cells: as a board, or as a list of coordinates.

use super::value::{bit, whole_number};
use crate::format::error::{Cause, Parsed};
use crate::format::reader::Found;
use crate::format::{Format, Warning};
use crate::geometry::Point;
use crate::topology::Topology;

/// Takes a row's text and its values.
pub(super) type Take<'a, 't> = &'t mut dyn FnMut(&'a [u8], &[&'a [u8]]) -> Parsed<'a, ()>;

/// Rows of values, which are parsed afresh each time so that they need not be held.
pub(super) trait Rows<'a> {
    fn for_each(&self, take: Take<'a, '_>) -> Parsed<'a, ()>;

    fn survey(&self) -> Parsed<'a, Shape> {
        let mut shape = Shape { width: 0, height: 0, are_bits: true, are_pairs: true };
        self.for_each(&mut |_, values| {
            (shape.width, shape.height) = (shape.width.max(values.len()), shape.height + 1);
            shape.are_bits = shape.are_bits && values.iter().all(|value| bit(value).is_some());
            shape.are_pairs = shape.are_pairs && pair(values).is_some();
            Ok(())
        })?;
        Ok(shape)
    }

    fn as_board(&self) -> Parsed<'a, Found> {
        let (mut found, mut row, mut width) = (Found::new(Format::Board), 0, None);
        self.for_each(&mut |text, values| {
            for (column, value) in values.iter().enumerate() {
                if bit(value).ok_or_else(|| Cause::NotABit { row, column }.at(value))? {
                    found.cells.add_bits(Point::new(column as i64, row as i64), 1);
                }
            }
            let expected = *width.get_or_insert(values.len());
            if values.len() != expected {
                return Err(Cause::RaggedRow { row, found: values.len(), expected }.at(text));
            }
            row += 1;
            Ok(())
        })?;
        // The limit on text keeps both far inside 32 bits.
        found.header.topology = Topology::walled(row as u32, width.unwrap_or(0) as u32);
        Ok(found)
    }

    fn as_coordinates(&self, y_comes_first: bool) -> Parsed<'a, Found> {
        const NOT_A_PAIR: Cause = Cause::Expected("two whole numbers of 64 bits, x and y");
        let mut found = Found::new(Format::Life106);
        self.for_each(&mut |text, values| {
            let [first, second] = pair(values).ok_or_else(|| NOT_A_PAIR.at(text))?;
            let (x, y) = if y_comes_first { (second, first) } else { (first, second) };
            found.cells.add_bits(Point::new(x, y), 1);
            Ok(())
        })?;
        Ok(found)
    }
}

pub(super) struct Shape {
    pub(super) width: usize,
    pub(super) height: usize,
    /// Whether every value is 0 or 1.
    pub(super) are_bits: bool,
    /// Whether every row is two whole numbers.
    pub(super) are_pairs: bool,
}

pub(super) fn pair(values: &[&[u8]]) -> Option<[i64; 2]> {
    let [first, second] = values else { return None };
    Some([whole_number(first)?, whole_number(second)?])
}

/// Notes that rows which are all pairs of 0s and 1s were taken one way, and could be the other.
pub(super) fn noting_other_reading(mut found: Found) -> Found {
    let (taken, other) = match found.format {
        Format::Board => ("a board", "coordinates"),
        _ => ("coordinates", "a board"),
    };
    found.header.warn(Warning::TwoReadings { taken, other });
    found
}
