//! Life 1.05: pictures placed by `#P x y`. Snapshots are written in it.
//!
//! Under a rule with more states, its pictures have the letters of RLE in place of `*`.

use super::WriteError;
use super::error::{Cause, Fault, Parsed, offset_in};
use super::header::Header;
use super::limits::Limit;
use super::output::{Output, centred_states};
use super::sink::Sink;
use super::text::{
    after_any_case, directive, lettered_state, lines, point, setting_or_directive, split_line,
};
use crate::cells::Run;
use crate::geometry::Point;
use crate::pattern::Pattern;
use crate::pattern::rule::{Rule, RuleFiles};

/// Snapshots are cut along a fixed grid, so a change to the cells touches only its own block.
/// Changing this would rewrite every snapshot that users have committed.
const BLOCK_WIDTH: i64 = 64;
const BLOCK_HEIGHT: i64 = 32;

pub(super) fn read<'a>(
    text: &'a [u8],
    rules: &RuleFiles,
    sink: &mut impl Sink,
) -> Parsed<'a, Header> {
    let mut header = Header::new(rules);
    let mut next_row = Some(Point::default());
    // A row keeps its indent, to be refused: a space might have been meant as a dead cell.
    for row in lines(without_title(text)).map(<[u8]>::trim_ascii_end).filter(|row| !row.is_empty())
    {
        let line = row.trim_ascii_start();
        if line.starts_with(b"@RULE")
            && offset_in(text, line) >= header.before_definition(text).len()
        {
            break;
        }
        match directive(line) {
            Some((Some(b'P'), [])) => {}
            Some((Some(b'P'), place)) | Some((None, [b'P', place @ ..])) if is_place(line) => {
                next_row = Some(point(place)?);
            }
            Some(_) => read_directive(line, text, &mut header)?,
            None => {
                let start = next_row.ok_or_else(|| Cause::TooLarge(Limit::Point).at(line))?;
                if header.has_two_states() {
                    sink.add_picture_row(start, row, b"*")?;
                } else {
                    read_states(start, row, &mut header, sink)?;
                }
                next_row = start.offset(0, 1);
            }
        }
    }
    Ok(header)
}

fn read_states<'a>(
    start: Point,
    mut row: &'a [u8],
    header: &mut Header,
    sink: &mut impl Sink,
) -> Parsed<'a, ()> {
    let mut column = 0;
    while !row.is_empty() {
        let (rest, state) = match row {
            [b'.', rest @ ..] => (rest, 0),
            [b'*', rest @ ..] => (rest, 1),
            _ => lettered_state(row).or(Err(Fault::unexpected(row)))?,
        };
        let cell = start.offset(column, 0).ok_or(Cause::TooLarge(Limit::Point).at(row))?;
        header
            .add_run(Run { start: cell, length: 1 }, state, sink)
            .map_err(|cause| cause.at(row))?;
        row = rest;
        column += 1;
    }
    Ok(())
}

/// Whether a line that starts `#P` goes on as a position, not as a word.
fn is_place(line: &[u8]) -> bool {
    !line.get(2).is_some_and(u8::is_ascii_alphabetic)
}

/// What follows a first line such as `#Life 1.05`. XLife has none.
pub(super) fn without_title(text: &[u8]) -> &[u8] {
    let start = text.trim_ascii_start();
    if is_title(start) { split_line(start).1 } else { text }
}

fn is_title(line: &[u8]) -> bool {
    after_any_case(line, "#Life 1.0").is_some()
}

/// Reads the `#` lines that Life 1.05 and 1.06 share.
pub(super) fn read_directive<'a>(
    line: &'a [u8],
    file: &'a [u8],
    header: &mut Header,
) -> Parsed<'a, ()> {
    match setting_or_directive(line) {
        _ if is_title(line) => return Err(Cause::SecondPattern.at(line)),
        Some((Some(b'I'), _)) => {
            return Err(Cause::UnsupportedFormat("XLife with #I lines").at(line));
        }
        Some((Some(b'N'), [])) => header.set_rule(b"Life")?,
        Some((Some(b'R' | b'r'), rule)) => header.set_rule_in(rule, file)?,
        Some((Some(b'G'), number @ [b'0'..=b'9', ..])) => header.set_generation(number)?,
        Some((Some(b'T' | b'N'), name)) => header.add_name(name),
        Some((Some(b'O'), author)) => header.add_author(author),
        Some((None | Some(b'D' | b'C'), text)) => header.add_comment(text),
        _ => header.add_comment(&line[1..]),
    }
    Ok(())
}

pub(super) fn write(pattern: &Pattern, out: &mut Output) -> Result<(), WriteError> {
    out.push("#Life 1.05\n")?;
    out.metadata(pattern.metadata(), ["#T ", "#O ", "#D "])?;
    if *pattern.rule() == Rule::LIFE && pattern.topology().is_plane() {
        out.push("#N\n")?;
    } else {
        writeln!(out, "#R {}", pattern.universe())?;
    }
    if !pattern.generation().is_zero() {
        writeln!(out, "#G {}", pattern.generation())?;
    }
    let states = centred_states(pattern);
    let live = Some("*").filter(|_| pattern.rule().states() == 2);
    let cut = |(run, state)| cut_at_blocks(run).map(move |piece| (piece, state));
    let mut runs = out.state_runs(&states)?.flat_map(cut).peekable();
    while let Some(band) = runs.peek().map(|(run, _)| block_of(run.start).y) {
        let mut pieces: Vec<(Run, u8)> = Vec::new();
        let mut least_bytes = 0;
        while let Some(piece) = runs.next_if(|(run, _)| block_of(run.start).y == band) {
            pieces.push(piece);
            least_bytes += piece.0.length + 1;
            out.expect(least_bytes)?;
        }
        let left_of = |(run, _): &(Run, u8)| block_of(run.start).x;
        pieces.sort_by_key(left_of);
        for block in pieces.chunk_by(|a, b| left_of(a) == left_of(b)) {
            // Blank rows at the top are left out, so a lone cell costs two lines.
            let [left, top] = [left_of(&block[0]), block[0].0.start.y];
            writeln!(out, "#P {left} {top}")?;
            out.picture(block.iter().copied(), [left, top], live)?;
        }
    }
    out.definition(pattern)
}

fn block_of(start: Point) -> Point {
    Point::new(
        start.x - start.x.rem_euclid(BLOCK_WIDTH),
        start.y - start.y.rem_euclid(BLOCK_HEIGHT),
    )
}

fn cut_at_blocks(mut run: Run) -> impl Iterator<Item = Run> {
    std::iter::from_fn(move || {
        let room = BLOCK_WIDTH - run.start.x.rem_euclid(BLOCK_WIDTH);
        let piece = Run { length: run.length.min(room.unsigned_abs()), ..run };
        run.start.x = run.start.x.saturating_add(room);
        run.length -= piece.length;
        (piece.length > 0).then_some(piece)
    })
}
