//! Life 1.05: pictures placed by `#P x y`. Snapshots are written in it.

use super::WriteError;
use super::error::{Cause, Parsed};
use super::header::Header;
use super::limits::Limit;
use super::output::{Output, centred_cells};
use super::sink::Sink;
use super::text::{after_any_case, directive, lines, point, setting_or_directive, split_line};
use crate::cells::{Run, set_bits};
use crate::geometry::Point;
use crate::pattern::Pattern;
use crate::pattern::rule::Rule;

/// Snapshots are cut along a fixed grid, so a change to the cells touches only its own block.
/// Changing this would rewrite every snapshot that users have committed.
const BLOCK_WIDTH: i64 = 64;
const BLOCK_HEIGHT: i64 = 32;

pub(super) fn read<'a>(text: &'a [u8], sink: &mut impl Sink) -> Parsed<'a, Header> {
    let mut header = Header::default();
    let mut next_row = Some(Point::default());
    // A row keeps its indent, to be refused: a space might have been meant as a dead cell.
    for row in lines(without_title(text)).map(<[u8]>::trim_ascii_end).filter(|row| !row.is_empty())
    {
        let line = row.trim_ascii_start();
        match directive(line) {
            Some((Some(b'P'), [])) => {}
            Some((Some(b'P'), place)) | Some((None, [b'P', place @ ..])) if is_place(line) => {
                next_row = Some(point(place)?);
            }
            Some(_) => read_directive(line, &mut header)?,
            None => {
                let start = next_row.ok_or_else(|| Cause::TooLarge(Limit::Point).at(line))?;
                sink.add_picture_row(start, row, b"*")?;
                next_row = start.offset(0, 1);
            }
        }
    }
    Ok(header)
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
pub(super) fn read_directive<'a>(line: &'a [u8], header: &mut Header) -> Parsed<'a, ()> {
    match setting_or_directive(line) {
        _ if is_title(line) => return Err(Cause::SecondPattern.at(line)),
        Some((Some(b'I'), _)) => {
            return Err(Cause::UnsupportedFormat("XLife with #I lines").at(line));
        }
        Some((Some(b'N'), [])) => header.set_rule(b"Life")?,
        Some((Some(b'R' | b'r'), rule)) => header.set_rule(rule)?,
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
    let cells = centred_cells(pattern);
    let mut runs = out.runs(&cells)?.flat_map(cut_at_blocks).peekable();
    while let Some(band) = runs.peek().map(|run| block_of(run.start).y) {
        // Each row of each block, as its first cell and a bit for every live one.
        let mut rows: Vec<(Point, u64)> = Vec::new();
        let mut least_bytes = 0;
        while let Some(Run { start, length }) = runs.next_if(|run| block_of(run.start).y == band) {
            let first = Point::new(block_of(start).x, start.y);
            let bits = u64::MAX >> (64 - length) << (start.x - first.x);
            match rows.last_mut().filter(|(known, _)| *known == first) {
                Some((_, row)) => *row |= bits,
                None => rows.push((first, bits)),
            }
            least_bytes += length + 1;
            out.expect(least_bytes)?;
        }
        rows.sort_by_key(|(first, _)| first.x);
        for block in rows.chunk_by(|a, b| a.0.x == b.0.x) {
            // Blank rows at the top are left out, so a lone cell costs two lines.
            let Point { x: left, y: top } = block[0].0;
            writeln!(out, "#P {left} {top}")?;
            let cells = block.iter().flat_map(|&(Point { x, y }, row)| {
                set_bits(row)
                    .map(move |bit| Run { start: Point::new(x + i64::from(bit), y), length: 1 })
            });
            out.picture(cells, [left, top], "*")?;
        }
    }
    Ok(())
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
