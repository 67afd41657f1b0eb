//! What is taken from the notes round a pattern: `!` comments, and a rule.

use super::lines::{Lines, is_empty, is_separator};
use crate::format::error::{Cause, Parsed};
use crate::format::found::Found;
use crate::format::text::{after_any_case, is_lettered_rule, labelled_rule};
use crate::format::{Format, plaintext};
use crate::pattern::universe::Universe;

/// Completes what was found in the body of some lines.
pub(super) fn read(lines: Lines<'_>, mut found: Found) -> Parsed<'_, Found> {
    if let Some(other) = lines.captions().find(|line| holds_cells(line.as_bytes())) {
        return Err(Cause::SecondPattern.at(other));
    }
    let walls = found.header.topology;
    found.header = plaintext::read_comments(lines.text.as_bytes(), &Default::default())?;
    if found.header.topology.is_plane() {
        found.header.topology = walls;
    }
    let comments = lines.text.lines().filter(|line| lines.is_comment(line));
    let others = comments.filter(|line| !line.trim_start().starts_with('!'));
    let mut notes = lines.captions().chain(others).filter(|line| !is_empty(line)).peekable();
    if notes.peek().is_some() {
        found.header.leave_unread("notes");
    }
    take_rule(notes.map(str::as_bytes), &mut found)?;
    Ok(found)
}

/// Whether a line has some of an RLE body or of a board in code. LeetCode's `Output:` is a note.
pub(super) fn holds_cells(line: &[u8]) -> bool {
    let has = |part: &str| memchr::memmem::find(line, part.as_bytes()).is_some();
    let is_answer = after_any_case(line.trim_ascii_start(), "Output").is_some();
    !is_answer && ["o$", "$o", "[[0", "[[1", "{{0", "{{1"].into_iter().any(has)
}

/// Gives the pattern the rule that any of these notes is. One with no label gives way to the
/// pattern's own.
pub(in crate::format) fn take_rule<'a>(
    notes: impl Iterator<Item = &'a [u8]>,
    found: &mut Found,
) -> Parsed<'a, ()> {
    let has_own_rule = found.header.has_rule();
    for note in notes.filter_map(|note| str::from_utf8(note).ok()) {
        let is_mark = |symbol| is_separator(symbol) || "#>\"*`".contains(symbol);
        let note = note.trim_start().trim_start_matches("//").trim_matches(is_mark);
        let note =
            note.strip_prefix(['r', 'R']).filter(|rest| rest.starts_with(' ')).unwrap_or(note);
        let bare = Some(note.trim_start()).filter(|note| !has_own_rule && is_rule(note));
        if let Some(rule) = labelled_rule(note.as_bytes()).or(bare.map(str::as_bytes)) {
            found.header.add_rule(rule)?;
        }
    }
    if !has_own_rule && found.format == Format::Life106 {
        found.header.offset = found.header.topology.file_origin().map(Into::into);
    }
    Ok(())
}

/// A column's letter, a date such as `12/31/26` and a row of five numbers parse as rules too, but are
/// not meant as one.
fn is_rule(note: &str) -> bool {
    let is_ascending = |counts: &str| counts.as_bytes().is_sorted_by(|a, b| a < b);
    let is_meant = |universe: Universe| {
        let is_counts = universe.rule().binary().is_some() && note.split('/').all(is_ascending);
        note.contains(char::is_alphabetic) || is_counts
    };
    is_lettered_rule(note.as_bytes()) || (note.len() > 3 && note.parse().is_ok_and(is_meant))
}
