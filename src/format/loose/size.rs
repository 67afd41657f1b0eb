//! One or two numbers above a grid, such as `4`, `2 3` or `2x3`. They give it walls.

use super::lines::size_numbers;
use crate::format::error::{Cause, Parsed};
use crate::pattern::topology::Topology;

pub(super) struct Size<'a> {
    line: &'a str,
    /// In either order.
    sides: [u32; 2],
}

impl<'a> Size<'a> {
    /// `None` if there are no lines.
    pub(super) fn of(lines: impl Iterator<Item = &'a str>) -> Parsed<'a, Option<Self>> {
        let mut size: Option<Self> = None;
        let mut sides = Vec::new();
        for line in lines {
            sides.extend(size_numbers(line).unwrap_or_default());
            size = match sides[..] {
                [side] => Some(Self { line, sides: [side; 2] }),
                [first, second] => Some(Self { line, sides: [first, second] }),
                _ => return Err(Cause::Expected("a grid after its size, not a number").at(line)),
            };
        }
        Ok(size)
    }

    /// A board must have just this size. A picture may leave off dead cells at its right and bottom.
    pub(super) fn walls(&self, [rows, columns]: [u32; 2], is_board: bool) -> Parsed<'a, Topology> {
        let [first, second] = self.sides;
        let mut orders = vec![[first, second], [second, first]];
        orders.dedup();
        orders.retain(|&[height, width]| {
            if is_board {
                [rows, columns] == [height, width]
            } else {
                rows <= height && columns <= width
            }
        });
        if orders.len() == 2 {
            orders.retain(|&[height, width]| rows == height || columns == width);
        }
        match orders[..] {
            [[height, width]] => Ok(Topology::walled(height, width)),
            _ => Err(Cause::Expected("the size of the grid below it").at(self.line)),
        }
    }
}
