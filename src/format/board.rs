//! Writing LeetCode 289's matrix of 0s and 1s. The `loose` readers take it in all its spellings.

use super::WriteError;
use super::output::{Output, framed_cells};
use crate::cells::Run;
use crate::geometry::Point;
use crate::pattern::Pattern;

pub(super) fn write(pattern: &Pattern, out: &mut Output) -> Result<(), WriteError> {
    let (cells, [width, height]) = framed_cells(pattern);
    out.expect(width.saturating_add(1).saturating_mul(height).saturating_mul(2))?;
    let mut live = out.runs(&cells)?.flat_map(Run::points).peekable();
    out.push("[")?;
    for y in 0..height as i64 {
        out.push(if y == 0 { "[" } else { ",[" })?;
        for x in 0..width as i64 {
            let value = if live.next_if_eq(&Point::new(x, y)).is_some() { ",1" } else { ",0" };
            out.push(&value[usize::from(x == 0)..])?;
        }
        out.push("]")?;
    }
    out.push("]\n")
}
