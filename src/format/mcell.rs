//! MCell's files (`.mcl`), which are read as Golly reads them.

use num_bigint::BigInt;

use super::error::{Cause, Fault, Parsed};
use super::header::Header;
use super::limits::{self, Limit};
use super::sink::Sink;
use super::text::{after_any_case, filled_lines, integer};
use crate::cells::Run;
use crate::geometry::Point;
use crate::pattern::rule::RuleFiles;

/// The table by which MCell knows LifeHistory. With more after it, its states are in another order.
const HISTORY: &str = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";

/// What follows `keyword` on each line that starts with it.
fn values<'a>(text: &'a [u8], keyword: &str) -> impl Iterator<Item = &'a [u8]> {
    let values = filled_lines(text).filter_map(move |line| after_any_case(line, keyword));
    values
        .filter(|rest| rest.first().is_none_or(u8::is_ascii_whitespace))
        .map(<[u8]>::trim_ascii_start)
}

pub(super) fn read<'a>(
    text: &'a [u8],
    rules: &RuleFiles,
    sink: &mut impl Sink,
) -> Parsed<'a, Header> {
    let mut header = Header::new(rules);
    let rule = values(text, "#GOLLY").chain(values(text, "#RULE")).next();
    let after_history = rule.and_then(|rule| rule.strip_prefix(HISTORY.as_bytes()));
    let name = if after_history.is_some() { b"LifeHistory" } else { rule.unwrap_or(b"Life") };
    header.set_rule(name)?;
    let board = values(text, "#BOARD").next();
    if let Some(board) = board {
        let wraps = values(text, "#WRAP").any(|value| value == b"1");
        let [width, height] = board_size(board)?;
        let grid = format!("{}{width},{height}", if wraps { 'T' } else { 'P' });
        header.set_grid(&grid).map_err(|cause| cause.at(board))?;
    }
    values(text, "#D").for_each(|comment| header.add_comment(comment));
    let is_read = |line: &[u8]| {
        let keywords = ["#MCell", "#GAME", "#GOLLY", "#RULE", "#BOARD", "#WRAP", "#D", "#L"];
        keywords.into_iter().any(|keyword| values(line, keyword).next().is_some())
    };
    if !filled_lines(text).all(is_read) {
        header.leave_unread("MCell's settings");
    }

    let is_reordered = after_history.is_some_and(|rest| rest.starts_with(b","));
    let mut body = Body { cursor: Point::default(), corners: None, is_reordered };
    values(text, "#L").try_for_each(|line| body.read_line(line, &mut header, sink))?;
    if let Some(([first, last], sides)) = body.corners.zip(board.map(|_| header.topology.sides())) {
        let sizes = [last.x - first.x + 1, last.y - first.y + 1];
        let centring = |axis: usize| (i64::from(sides[axis].unwrap_or(0)) + 1 - sizes[axis]) / 2;
        header.offset = [0, 1].map(centring).map(BigInt::from);
    }
    Ok(header)
}

fn board_size(text: &[u8]) -> Parsed<'_, [u32; 2]> {
    let at = memchr::memchr2(b'x', b'X', text)
        .ok_or(Cause::Expected("a size such as 100x80").at(text))?;
    Ok([integer(&text[..at], Limit::ImageSide)?, integer(&text[at + 1..], Limit::ImageSide)?])
}

struct Body {
    cursor: Point,
    /// The top left and bottom right of the cells so far.
    corners: Option<[Point; 2]>,
    is_reordered: bool,
}

impl Body {
    /// It is RLE, in which `a` to `j` come before the capitals of higher states.
    fn read_line<'a>(
        &mut self,
        mut rest: &'a [u8],
        header: &mut Header,
        sink: &mut impl Sink,
    ) -> Parsed<'a, ()> {
        while !rest.is_empty() {
            let token = rest;
            let (digits, tag) =
                token.split_at(token.iter().take_while(|byte| byte.is_ascii_digit()).count());
            let count: i64 = if digits.is_empty() { 1 } else { integer(digits, Limit::RleSide)? };
            let advance = |from: i64| {
                let to = from.checked_add(count).filter(|&to| to <= limits::RLE_SIDE);
                to.ok_or(Cause::TooLarge(Limit::RleSide).at(token))
            };
            let state;
            (state, rest) = match tag {
                [] => break,
                [b'$', after @ ..] => {
                    self.cursor = Point::new(0, advance(self.cursor.y)?);
                    rest = after;
                    continue;
                }
                [b'.', after @ ..] => (0, after),
                [low @ b'A'..=b'X', after @ ..] => (u64::from(low - b'@'), after),
                [high @ b'a'..=b'j', low @ b'A'..=b'X', after @ ..] => {
                    (24 * u64::from(high - b'`') + u64::from(low - b'@'), after)
                }
                _ => return Err(Fault::unexpected(tag)),
            };
            let run = Run { start: self.cursor, length: count.unsigned_abs() };
            self.cursor.x = advance(self.cursor.x)?;
            if state != 0 && count > 0 {
                self.add(run, state, header, sink).map_err(|cause| cause.at(token))?;
            }
        }
        Ok(())
    }

    fn add(
        &mut self,
        run: Run,
        state: u64,
        header: &mut Header,
        sink: &mut impl Sink,
    ) -> Result<(), Cause> {
        let end = Point::new(self.cursor.x - 1, self.cursor.y);
        let [first, last] = self.corners.get_or_insert([run.start, end]);
        first.x = first.x.min(run.start.x);
        *last = Point::new(last.x.max(end.x), end.y);
        let state = match state {
            8 if self.is_reordered => 4,
            3 | 5 if self.is_reordered => 8 - state,
            // MCell shows the age of a live cell as a state.
            _ if header.state(state).is_err() => 1,
            _ => state,
        };
        header.add_run(run, state, sink)
    }
}
