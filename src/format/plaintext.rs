//! Plaintext (`.cells`): `!` comments and rows of `.` and `O`.

use super::WriteError;
use super::error::{Cause, Parsed};
use super::header::Header;
use super::output::{Output, framed_cells};
use super::sink::Sink;
use super::text::{labelled_rule, lines, rule_in_comment};
use crate::geometry::Point;
use crate::pattern::Pattern;
use crate::pattern::rule::{Rule, RuleFiles};

const LIVE: &[u8] = b"O*oX";

/// Whether every line is a comment or a row. With no `.`, two symbols might be dead and live.
pub(super) fn recognise(text: &[u8]) -> bool {
    let rows = || lines(text).filter(|line| !line.starts_with(b"!")).map(<[u8]>::trim_ascii_end);
    let is_used = |symbol: u8| rows().any(|row| row.contains(&symbol));
    rows().flatten().all(|symbol| *symbol == b'.' || LIVE.contains(symbol))
        && (is_used(b'.') || LIVE.iter().filter(|&&symbol| is_used(symbol)).count() <= 1)
}

pub(super) fn read<'a>(
    text: &'a [u8],
    rules: &RuleFiles,
    sink: &mut impl Sink,
) -> Parsed<'a, Header> {
    let header = read_comments(text, rules)?;
    let rows = lines(text).filter(|line| !line.starts_with(b"!"));
    for (row, y) in rows.zip(0..) {
        sink.add_picture_row(Point::new(0, y), row.trim_ascii_end(), LIVE)?;
    }
    Ok(header)
}

/// Reads the `!` lines of a text. `!Rule:` gives the rule, and failing that any comment that is one.
pub(super) fn read_comments<'a>(text: &'a [u8], rules: &RuleFiles) -> Parsed<'a, Header> {
    let mut header = Header::new(rules);
    let mut rule_in_passing = None;
    let mut has_rows = false;
    let mut has_name = false;
    for line in lines(text) {
        let Some(comment) = line.trim_ascii_start().strip_prefix(b"!") else {
            has_rows |= !line.trim_ascii().is_empty();
            continue;
        };
        if let Some(rule) = labelled_rule(comment) {
            header.add_rule(rule)?;
            continue;
        }
        let comment = comment.strip_prefix(b" ").unwrap_or(comment);
        let is_name = comment.starts_with(b"Name:");
        if is_name && has_name && has_rows {
            return Err(Cause::SecondPattern.at(line));
        }
        has_name |= is_name;
        rule_in_passing = rule_in_passing.or_else(|| rule_in_comment(comment));
        header.add_labelled_comment(comment);
    }
    if let Some(rule) = rule_in_passing.filter(|_| !header.has_rule()) {
        header.add_rule(rule)?;
    }
    Ok(header)
}

pub(super) fn write(pattern: &Pattern, out: &mut Output) -> Result<(), WriteError> {
    out.metadata(pattern.metadata(), ["!Name: ", "!Author: ", "! "])?;
    let mut comments = pattern.metadata().comments.iter().flat_map(|text| text.lines());
    let could_mislead = comments.any(|line| rule_in_comment(line.as_bytes()).is_some());
    if *pattern.rule() != Rule::LIFE || could_mislead {
        writeln!(out, "!Rule: {}", pattern.rule())?;
    }
    let (cells, _) = framed_cells(pattern);
    let runs = out.runs(&cells)?;
    out.picture(runs.map(|run| (run, 1)), [0, 0], Some("O"))
}
