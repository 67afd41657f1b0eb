//! Portable bitmaps, as text (P1) or packed (P4). Black is live, and the image is a board.

use super::Format;
use super::error::{Cause, Fault, Parsed};
use super::found::Found;
use super::limits::Limit;
use super::text::{end_of, integer, split_line};
use crate::geometry::Point;
use crate::pattern::topology::Topology;

const GREY: &str = "a grey image (PGM)";
const COLOUR: &str = "a colour image (PPM)";
const CUT_SHORT: Cause = Cause::CutShort("it has too few pixels for its size");

fn has_magic(bytes: &[u8], kind: u8) -> bool {
    matches!(bytes, [b'P', digit, space, ..] if *digit == kind && space.is_ascii_whitespace())
        && skip_space(&bytes[2..]).first().is_some_and(u8::is_ascii_digit)
}

/// Such a file is not text, and has no line ends to mend.
pub(super) fn is_binary(bytes: &[u8]) -> bool {
    has_magic(bytes, b'4')
}

pub(super) fn is_plain(text: &[u8]) -> bool {
    has_magic(text, b'1')
}

/// The name of a related format, if the text is in one.
pub(super) fn other_image(text: &[u8]) -> Option<&'static str> {
    let kinds = [(b'2', GREY), (b'5', GREY), (b'3', COLOUR), (b'6', COLOUR)];
    kinds.into_iter().find(|&(kind, _)| has_magic(text, kind)).map(|(_, name)| name)
}

pub(super) fn read(bytes: &[u8]) -> Parsed<'_, Found> {
    let (width, rest) = side(&bytes[2..])?;
    let (height, rest) = side(rest)?;
    let mut found = Found::new(Format::Board);
    found.header.topology = Topology::walled(height, width);
    if bytes[..bytes.len() - rest.len()].contains(&b'#') {
        found.header.leave_unread("comments");
    }
    let read_pixels = if is_binary(bytes) { read_packed } else { read_digits };
    match skip_space(read_pixels(rest, [width, height], &mut found)?) {
        [] => Ok(found),
        second @ [b'P', b'1' | b'4', ..] => Err(Cause::SecondPattern.at(second)),
        extra => Err(Cause::Expected("nothing after the image's pixels").at(extra)),
    }
}

/// Passes white space and comments.
fn skip_space(mut text: &[u8]) -> &[u8] {
    loop {
        text = text.trim_ascii_start();
        if !text.starts_with(b"#") {
            return text;
        }
        text = split_line(text).1;
    }
}

fn side(text: &[u8]) -> Parsed<'_, (u32, &[u8])> {
    let text = skip_space(text);
    let (digits, rest) = text.split_at(text.iter().take_while(|b| b.is_ascii_digit()).count());
    match integer(digits, Limit::ImageSide)? {
        0 => Err(Cause::Expected("a width and height of 1 or more").at(text)),
        side => Ok((side, rest)),
    }
}

/// This and the next return what follows the pixels.
fn read_digits<'a>(
    mut rest: &'a [u8],
    [width, height]: [u32; 2],
    found: &mut Found,
) -> Parsed<'a, &'a [u8]> {
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        rest = skip_space(rest);
        match rest.first() {
            Some(b'0') => {}
            Some(b'1') => found.cells.add_bits(Point::new(x.into(), y.into()), 1),
            Some(_) => return Err(Fault::unexpected(rest)),
            None => return Err(CUT_SHORT.at(rest)),
        }
        rest = &rest[1..];
    }
    Ok(rest)
}

fn read_packed<'a>(
    rest: &'a [u8],
    [width, height]: [u32; 2],
    found: &mut Found,
) -> Parsed<'a, &'a [u8]> {
    let pixels = match rest {
        [space, pixels @ ..] if space.is_ascii_whitespace() => pixels,
        _ => return Err(Cause::Expected("one space or line end before the pixels").at(rest)),
    };
    let row_bytes = width.div_ceil(8) as usize;
    let split = row_bytes.checked_mul(height as usize).and_then(|len| pixels.split_at_checked(len));
    let (pixels, after) = split.ok_or_else(|| CUT_SHORT.at(end_of(rest)))?;
    for (row, y) in pixels.chunks(row_bytes).zip(0..) {
        for (byte, x) in row.iter().zip((0..).step_by(8)) {
            let inside = (1 << (i64::from(width) - x).min(8)) - 1;
            found.cells.add_bits(Point::new(x, y), u64::from(byte.reverse_bits()) & inside);
        }
    }
    Ok(after)
}
