//! What forums, mail and Markdown put round a pattern.

use std::borrow::Cow;

use crate::format::error::{Fault, offset_in};
use crate::format::rle::is_whole_header;
use crate::format::text::{
    after_any_case, end_of, filled_lines, from, lines, lines_before, split_line,
};

/// A text with one wrapping taken off.
pub(in crate::format) struct Wrapped<'a> {
    /// If it is a copy, it has the lines of `outside`, less some of the start of each.
    pub(in crate::format) inside: Cow<'a, [u8]>,
    pub(in crate::format) outside: &'a [u8],
    /// What follows the wrapping.
    pub(in crate::format) after: &'a [u8],
    /// The lines of `outside` that were taken for a title.
    title: &'a [u8],
}

impl<'a> Wrapped<'a> {
    /// The outermost wrapping, if there is any.
    pub(in crate::format) fn in_text(text: &'a [u8]) -> Option<Self> {
        quotation(text, 0)
            .or_else(|| block(text))
            .or_else(|| forum_label(text))
            .or_else(|| titled_rle(text))
            .or_else(|| quotation(text, usize::MAX))
    }

    pub(in crate::format) fn next_block(&self) -> Option<Self> {
        block(self.after)
    }

    /// The lines of the user's `text` that are round the pattern.
    pub(in crate::format) fn notes(&self, text: &'a [u8]) -> impl Iterator<Item = &'a [u8]> {
        let above = &text[..offset_in(text, self.outside)];
        [above, self.title, self.after].into_iter().flat_map(filled_lines)
    }

    /// A fault of the inside, at its place in the user's text.
    pub(in crate::format) fn placed(&self, fault: Fault) -> Fault<'a> {
        let offset = offset_in(&self.inside, fault.at);
        let to_line_end = split_line(&self.inside[offset..]).0.len();
        let at = match lines(self.outside).nth(lines_before(&self.inside, fault.at)) {
            Some(line) => &line[line.len().saturating_sub(to_line_end)..],
            None => end_of(self.outside),
        };
        fault.cause.at(at)
    }

    fn slice(inside: &'a [u8], after: &'a [u8]) -> Self {
        Self { inside: inside.into(), outside: inside, after, title: &[] }
    }

    /// `keep` gives the end of a line.
    fn copy(outside: &'a [u8], after: &'a [u8], keep: impl Fn(&'a [u8]) -> &'a [u8]) -> Self {
        let mut inside = Vec::with_capacity(outside.len() + 1);
        for line in lines(outside) {
            inside.extend_from_slice(keep(line));
            inside.push(b'\n');
        }
        Self { inside: inside.into(), outside, after, title: &[] }
    }
}

/// A line without its indent, its marks of quotation or an opening `[code]`.
pub(in crate::format) fn without_marks(line: &[u8]) -> &[u8] {
    let marks = line.iter().take_while(|byte| b"> \t".contains(byte)).count();
    let tag = after_any_case(&line[marks..], "[code]");
    let label = || after_any_case(&line[marks..], "Code: Select all");
    tag.or_else(label).unwrap_or(&line[marks..]).trim_ascii()
}

fn unquoted(line: &[u8]) -> Option<&[u8]> {
    let rest = line.trim_ascii_start().strip_prefix(b">")?;
    Some(rest.strip_prefix(b" ").unwrap_or(rest))
}

/// Lines that all start with `>`, under at most so many that do not.
fn quotation(text: &[u8], most_above: usize) -> Option<Wrapped<'_>> {
    let mut candidates = lines(text).filter(|line| !line.trim_ascii().is_empty()).enumerate();
    let (above, first) = candidates.find(|(_, line)| unquoted(line).is_some())?;
    let after = match candidates.find(|(_, line)| unquoted(line).is_none()) {
        Some((_, line)) => from(text, line),
        None => end_of(text),
    };
    let quoted = &text[offset_in(text, first)..offset_in(text, after)];
    // Rows outside the quotation could be part of a picture or a board, but not of RLE.
    let has_header = || lines(quoted).any(|line| is_whole_header(without_marks(line)));
    let is_whole = above == 0 && after.is_empty();
    (above <= most_above && (is_whole || has_header()))
        .then(|| Wrapped::copy(quoted, after, |line| unquoted(line).unwrap_or(end_of(line))))
}

/// The first Markdown fence or `[code]` block. The end of the text closes one too.
fn block(text: &[u8]) -> Option<Wrapped<'_>> {
    for line in filled_lines(text) {
        if let Some(fence) = [&b"```"[..], b"~~~"].into_iter().find(|mark| line.starts_with(mark)) {
            return Some(fenced(from(text, line), fence));
        }
        if line.starts_with(b"#") || line.starts_with(b"!") {
            continue;
        }
        if let Some(tag) =
            find_any_case(line, "[code").filter(|tag| matches!(tag.get(5), Some(b']' | b'=')))
        {
            let inside = from(text, &tag[memchr::memchr(b']', tag)? + 1..]);
            let inside = inside.strip_prefix(b"\n").unwrap_or(inside);
            let after = find_any_case(inside, "[/code]").unwrap_or(end_of(inside));
            return Some(Wrapped::slice(&inside[..offset_in(inside, after)], after));
        }
    }
    None
}

fn fenced<'a>(text: &'a [u8], fence: &[u8]) -> Wrapped<'a> {
    let (line, below) = split_line(text);
    let marks = line.iter().take_while(|&&byte| byte == fence[0]).count();
    // In a chat, the pattern can start on the fence's own line, where a language would be named.
    let is_language = |byte: &u8| byte.is_ascii_alphanumeric() || b" +-_#".contains(byte);
    let inside = if line[marks..].iter().all(is_language) { below } else { &text[marks..] };
    let end = memchr::memmem::find(inside, fence).unwrap_or(inside.len());
    Wrapped::slice(&inside[..end], split_line(&inside[end..]).1)
}

/// The text from where `tag`, which starts with a bracket, first comes.
fn find_any_case<'a>(text: &'a [u8], tag: &str) -> Option<&'a [u8]> {
    let mut brackets = memchr::memchr_iter(b'[', text).map(|at| &text[at..]);
    brackets.find(|rest| after_any_case(rest, tag).is_some())
}

/// What a forum prints above a block of code, and is copied with it.
fn forum_label(text: &[u8]) -> Option<Wrapped<'_>> {
    let mut labels = filled_lines(text).filter_map(|line| after_any_case(line, "Code:"));
    let rest = from(text, labels.next()?).trim_ascii_start();
    let rest = after_any_case(rest, "Select all").unwrap_or(rest);
    let first = lines(rest).find(|line| !line.trim_ascii().is_empty())?;
    Some(Wrapped::slice(from(text, first), end_of(text)))
}

/// Prose above an RLE header. Comments among it are kept.
fn titled_rle(text: &[u8]) -> Option<Wrapped<'_>> {
    let header = filled_lines(text).find(|line| is_whole_header(line))?;
    let above = &text[..offset_in(text, header)];
    let is_prose = |line: &[u8]| !line.trim_ascii_start().starts_with(b"#");
    let title = filled_lines(above).filter(|line| is_prose(line)).last()?;
    // A damaged pattern must not be passed over for the sake of a later one.
    let is_cells = |line: &[u8]| {
        let is_body = line.windows(2).any(|two| two == b"o$");
        is_body
            || line.len() > 3
                && line.iter().all(|byte| b".O*".contains(byte))
                && line.contains(&b'O')
    };
    if filled_lines(above).any(|line| is_prose(line) && is_cells(line)) {
        return None;
    }
    let keep = |line| {
        if offset_in(text, line) <= offset_in(text, title) && is_prose(line) {
            end_of(line)
        } else {
            line
        }
    };
    Some(Wrapped { title: above, ..Wrapped::copy(text, end_of(text), keep) })
}
