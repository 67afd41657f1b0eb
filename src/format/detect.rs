//! Telling apart the formats that announce themselves, by a title, a header or their symbols.

use super::error::{Cause, Parsed};
use super::found::Found;
use super::text::{after_any_case, directive, filled_lines, point, split_line};
use super::{
    Format, apgcode, dblife, life105, life106, loose, macrocell, mcell, pbm, plaintext, rle,
};
use crate::pattern::rule::RuleFiles;

const FOREIGN: [(&str, Cause); 3] = [
    ("PK\x03\x04", Cause::UnsupportedFormat("zip")),
    ("<!DOCTYPE", Cause::WebPage),
    ("<html", Cause::WebPage),
];

/// `None` if the text is in no such format, or not in the one that is `wanted`.
pub(super) fn read_announced<'a>(
    text: &'a [u8],
    wanted: Option<Format>,
    rules: &RuleFiles,
) -> Option<Parsed<'a, Found>> {
    let start = text.trim_ascii_start();
    let starts = |title: &str| after_any_case(start, title).is_some();
    let allows = |format| wanted.is_none_or(|wanted| wanted == format);
    let foreign = FOREIGN.into_iter().find(|(title, _)| starts(title)).map(|(_, cause)| cause);

    Some(
        if let Some(cause) = foreign.or_else(|| pbm::other_image(text).map(Cause::UnsupportedImage))
        {
            Err(cause.at(start))
        } else if allows(Format::Macrocell) && starts("[M2]") {
            macrocell::read(text, rules)
        } else if allows(Format::MCell) && starts("#MCell") {
            Found::by(Format::MCell, |cells| mcell::read(text, rules, cells))
        } else if allows(Format::Life106) && starts("#Life 1.06") {
            Found::by(Format::Life106, |cells| life106::read(text, rules, cells))
        } else if allows(Format::Snapshot) && (starts("#Life 1.05") || is_xlife(text)) {
            Found::by(Format::Snapshot, |cells| life105::read(text, rules, cells))
        } else if allows(Format::Apgcode) && apgcode::recognise(split_line(start).0) {
            Found::by(Format::Apgcode, |cells| apgcode::read(text, cells))
        } else if let Some(address) = apgcode::Address::of(text).filter(|_| allows(Format::Apgcode))
        {
            Found::by(Format::Apgcode, |cells| address.read(cells))
        } else if allows(Format::Board) && pbm::is_plain(text) {
            pbm::read(text)
        } else if loose::json::recognise(text) && (allows(Format::Board) || allows(Format::Life106))
        {
            loose::json::read(text, wanted)
        } else if (allows(Format::Plaintext) || allows(Format::Rle)) && dblife::recognise(text) {
            Found::by(Format::Plaintext, |cells| dblife::read(text, cells))
        } else if allows(Format::Rle) && is_rle(text, wanted.is_some()) {
            Found::by(Format::Rle, |cells| rle::read(text, rules, cells))
        } else if allows(Format::Plaintext) && plaintext::recognise(text) {
            Found::by(Format::Plaintext, |cells| plaintext::read(text, rules, cells))
        } else {
            return None;
        },
    )
}

fn content(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    filled_lines(text).filter(|line| !line.starts_with(b"#"))
}

/// XLife is Life 1.05 without its title: a `#P` line among the comments, and then rows.
fn is_xlife(text: &[u8]) -> bool {
    let places_block = |line: &[u8]| {
        line.strip_prefix(b"#P").is_some_and(|place| place.is_empty() || point(place).is_ok())
    };
    let mut comments = filled_lines(text).take_while(|line| directive(line).is_some());
    let is_row = |line: &[u8]| line.iter().all(|byte| b".*".contains(byte));
    comments.any(places_block) && content(text).next().is_some_and(is_row)
}

/// Whether the text has a header, or starts as a body that could not be a picture or a number.
fn is_rle(text: &[u8], is_asked_for: bool) -> bool {
    let Some(first) = content(text).next() else { return false };
    if rle::is_header(first) {
        return rle::is_whole_header(first) || !first.iter().any(|byte| b"[{(".contains(byte));
    }
    let mut has_cell = false;
    let mut has_count = false;
    for line in content(text) {
        for (at, byte) in line.iter().enumerate() {
            match byte {
                b'b' | b'o' => {
                    has_cell = true;
                    has_count |= line[..at].last().is_some_and(u8::is_ascii_digit);
                }
                b'!' => return has_cell || is_asked_for || line[..at].contains(&b'$'),
                b'$' if has_cell => return true,
                b'$' | b'0'..=b'9' | b' ' | b'\t' => {}
                _ => return false,
            }
        }
    }
    has_count || (has_cell && is_asked_for)
}
