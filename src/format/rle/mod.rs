//! Run-length encoding: comments, a header line, and a body such as `bo$2bo$3o!`.

mod body;
mod preamble;
mod skim;
mod write;

use super::error::Parsed;
use super::header::Header;
use preamble::Preamble;
use skim::Skim;

pub(super) use preamble::is_header;
pub(super) use write::write;

pub(super) fn read<'a>(text: &'a [u8], sink: &mut impl Skim) -> Parsed<'a, Header> {
    let (mut preamble, body) = Preamble::read(text)?;
    body::read(body, &mut preamble, sink)?;
    Ok(preamble.finish())
}
