//! Writing RLE, laid out as Golly lays it out.

use crate::cells::Run;
use crate::format::WriteError;
use crate::format::limits::{self, Limit};
use crate::format::output::{Output, centred_states};
use crate::format::text::state_letters;
use crate::geometry::{Bounds, Point};
use crate::pattern::Pattern;

const LINE_LENGTH: u32 = 70;

pub(in crate::format) fn write(pattern: &Pattern, out: &mut Output) -> Result<(), WriteError> {
    let states = centred_states(pattern);
    let Bounds { x, y, width, height } =
        states.cells().bounds().unwrap_or_else(|| Bounds::new(0, 0, 0, 0));
    if (&width).max(&height) > &limits::RLE_SIDE.unsigned_abs().into() {
        return Err(out.too_large(Limit::RleSide));
    }
    if !pattern.generation().is_zero() {
        writeln!(out, "#CXRLE Pos={x},{y} Gen={}", pattern.generation())?;
    } else if x != 0 || y != 0 || pattern.topology().suffix().is_some() {
        writeln!(out, "#CXRLE Pos={x},{y}")?;
    }
    out.metadata(pattern.metadata(), ["#N ", "#O ", "#C "])?;
    writeln!(out, "x = {width}, y = {height}, rule = {}", pattern.universe())?;

    let shape = states.placed_at(0, 0);
    let runs = out.state_runs(&shape)?;
    let mut body = Body { out, column: 0 };
    let mut cursor = Point::default();
    let has_two_states = pattern.rule().states() == 2;
    let tag = |state: u8| {
        if has_two_states { ["b", "o"][usize::from(state)] } else { state_letters(state) }
    };
    for (Run { start, length }, state) in runs {
        if start.y > cursor.y {
            body.token(start.y.abs_diff(cursor.y), "$")?;
            cursor.x = 0;
        }
        body.token(start.x.abs_diff(cursor.x), tag(0))?;
        body.token(length, tag(state))?;
        cursor = Point::new(start.x + length as i64, start.y);
    }
    body.token(1, "!")?;
    out.push("\n")?;
    out.definition(pattern)
}

struct Body<'a, 's> {
    out: &'a mut Output<'s>,
    column: u32,
}

impl Body<'_, '_> {
    fn token(&mut self, count: u64, tag: &str) -> Result<(), WriteError> {
        let length = match count {
            0 => return Ok(()),
            1 => tag.len() as u32,
            _ => count.ilog10() + 1 + tag.len() as u32,
        };
        if self.column + length > LINE_LENGTH {
            self.out.push("\n")?;
            self.column = 0;
        }
        self.column += length;
        if count > 1 {
            self.out.number(count);
        }
        self.out.push(tag)
    }
}
