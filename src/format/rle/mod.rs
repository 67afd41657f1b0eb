//! Run-length encoding: comments, a header line, and a body such as `bo$2bo$3o!`.

mod body;
mod preamble;
mod several;
mod skim;
mod write;

use super::Warning;
use super::error::Parsed;
use super::header::Header;
use super::text::lines_before;
use preamble::Preamble;
use skim::Skim;

pub(super) use preamble::{is_header, is_whole_header};
pub(super) use several::Patterns;
pub(super) use write::write;

pub(super) fn read<'a>(text: &'a [u8], sink: &mut impl Skim) -> Parsed<'a, Header> {
    let (mut preamble, body) = Preamble::read(text)?;
    let rest = body::read(body, &mut preamble, sink)?;
    if let Some(second) = Patterns(rest).next() {
        preamble.header.warn(Warning::SecondPattern(1 + lines_before(text, second.start)));
    }
    Ok(preamble.finish())
}
