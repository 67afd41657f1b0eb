//! Finding each pattern in a text that has several, without reading them.

use super::is_whole_header;
use crate::format::error::offset_in;
use crate::format::loose::without_marks;
use crate::format::text::{from, lines};

/// One pattern.
pub(in crate::format) struct Piece<'a> {
    /// All of it, from its comments to its `!`.
    pub(in crate::format) text: &'a [u8],
    /// From its header, or from its body if it has none.
    pub(in crate::format) start: &'a [u8],
}

/// The patterns in a text. Prose between them is passed over.
pub(in crate::format) struct Patterns<'a>(pub(in crate::format) &'a [u8]);

impl<'a> Iterator for Patterns<'a> {
    type Item = Piece<'a>;

    fn next(&mut self) -> Option<Piece<'a>> {
        let (comments, start) = find_start(self.0)?;
        self.0 = after_end(start);
        Some(Piece { text: &comments[..offset_in(comments, self.0)], start })
    }
}

/// The text from the next pattern's comments, and from its header or body.
fn find_start(text: &[u8]) -> Option<(&[u8], &[u8])> {
    // Where the present run of comments began, and the run of lines that could be a body.
    let mut comments = None;
    let mut body = None;
    let mut has_live_cell = false;
    for whole in lines(text) {
        let line = without_marks(whole);
        let here = from(text, whole);
        if is_whole_header(line) {
            return Some((comments.unwrap_or(here), here));
        }
        let plain = line.iter().take_while(|byte| b"0123456789bo$".contains(byte)).count();
        has_live_cell |= line[..plain].contains(&b'o');
        match line[plain..] {
            [b'#', ..] if plain == 0 => _ = comments.get_or_insert(here),
            [] if plain == 0 => (body, has_live_cell) = (None, false),
            [] => _ = body.get_or_insert(here),
            [b'!', ..] if has_live_cell => {
                let start = body.unwrap_or(here);
                return Some((comments.unwrap_or(start), start));
            }
            _ => (comments, body, has_live_cell) = (None, None, false),
        }
    }
    None
}

/// What follows a pattern's `!`. If it has none, it ends at the next header.
fn after_end(pattern: &[u8]) -> &[u8] {
    for (number, whole) in lines(pattern).enumerate() {
        let line = without_marks(whole);
        if number > 0 && is_whole_header(line) {
            return from(pattern, whole);
        }
        if let Some(end) = memchr::memchr(b'!', line).filter(|_| !line.starts_with(b"#")) {
            return from(pattern, &line[end + 1..]);
        }
    }
    &pattern[pattern.len()..]
}
