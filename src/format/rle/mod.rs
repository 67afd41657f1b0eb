//! Run-length encoding: comments, a header line, and a body such as `bo$2bo$3o!`.

mod body;
mod preamble;
mod several;
mod skim;
mod write;

use super::error::Parsed;
use super::header::Header;
use super::text::{directive, filled_lines, lines_before};
use crate::pattern::rule::RuleFiles;
use preamble::Preamble;
use skim::Skim;

pub(super) use preamble::{is_header, is_whole_header};
pub(super) use several::Patterns;
pub(super) use write::write;

pub(super) fn read<'a>(
    text: &'a [u8],
    rules: &RuleFiles,
    sink: &mut impl Skim,
) -> Parsed<'a, Header> {
    let (mut preamble, body) = Preamble::read(text, rules)?;
    let rest = body::read(body, &mut preamble, sink)?;
    let mut header = preamble.finish();
    let rest = header.before_definition(rest);
    if let Some(second) = Patterns(rest).next() {
        header.note_second_pattern(1 + lines_before(text, second.start));
    }
    for line in filled_lines(rest) {
        if !header.has_room_for_comment() {
            header.leave_unread("text after the end");
            break;
        }
        header.add_comment(match directive(line) {
            Some((None | Some(b'C' | b'c' | b'D'), comment)) => comment,
            _ => line,
        });
    }
    Ok(header)
}
