//! A JSON object that holds just one board or list of pairs, and perhaps a rule.

use super::Attempt;
use super::literal::Literal;
use super::rows::{Rows, noting_other_reading};
use crate::format::Format;
use crate::format::error::{Cause, Parsed};
use crate::format::reader::Found;
use crate::format::text::end_of;

/// Parts of keys that say what their value is.
const BOARD_KEYS: [&str; 3] = ["board", "grid", "matrix"];
const COORDINATE_KEYS: [&str; 4] = ["live", "coord", "point", "position"];

#[derive(Default)]
struct Object<'a> {
    /// With its key, in lower case.
    list: Option<(Literal<'a>, String)>,
    name: Option<&'a [u8]>,
    rule: Option<&'a [u8]>,
}

pub(super) fn read(text: &[u8], wanted: Option<Format>) -> Attempt<'_> {
    let members = text.trim_ascii_start().strip_prefix(b"{")?.trim_ascii_start();
    matches!(members, [b'"' | b'\'', ..]).then(|| {
        let Object { list, name, rule } = Object::scan(members)?;
        let missing = Cause::Expected("a board or a list of pairs in the JSON object");
        let (list, key) = list.ok_or(missing.at(text))?;
        let mut found = read_list(&list, &key, wanted)?;
        if let Some(rule) = rule {
            // A board's own walls stay, and its cells are not counted from their centre.
            let walls = found.header.topology;
            found.header.set_rule(rule)?;
            if found.format == Format::Board {
                found.header.offset = Default::default();
                if found.header.topology.is_plane() {
                    found.header.topology = walls;
                }
            }
        }
        name.into_iter().for_each(|name| found.header.add_name(name));
        Ok(found)
    })
}

fn read_list<'a>(list: &Literal<'a>, key: &str, wanted: Option<Format>) -> Parsed<'a, Found> {
    let shape = list.survey()?;
    let says = |parts: &[&str]| parts.iter().any(|part| key.contains(part));
    let is_board = match wanted {
        Some(format) => format == Format::Board,
        None => {
            !shape.are_pairs || says(&BOARD_KEYS) || (shape.are_bits && !says(&COORDINATE_KEYS))
        }
    };
    let found = if is_board { list.as_board()? } else { list.as_coordinates(false)? };
    let is_doubtful = wanted.is_none() && shape.are_pairs && shape.are_bits && !says(&BOARD_KEYS);
    Ok(if is_doubtful { noting_other_reading(found) } else { found })
}

impl<'a> Object<'a> {
    /// `rest` is from after the opening brace.
    fn scan(mut rest: &'a [u8]) -> Parsed<'a, Self> {
        let (mut object, mut key, mut depth) = (Self::default(), &rest[..0], 1usize);
        while depth > 0 {
            if let Some(list) = Literal::at_start(rest) {
                let (start, key) = (rest, String::from_utf8_lossy(key).to_lowercase());
                rest = list.after()?;
                if object.list.replace((list, key)).is_some() {
                    return Err(Cause::Expected("just one board or list of pairs").at(start));
                }
                continue;
            }
            let unclosed = Cause::Expected("the end of the JSON object");
            let (&byte, after) = rest.split_first().ok_or(unclosed.at(rest))?;
            rest = after;
            match byte {
                b'{' => depth += 1,
                b'}' => depth -= 1,
                b'"' | b'\'' => {
                    let text;
                    (text, rest) = string(rest, byte)?;
                    match key {
                        _ if rest.trim_ascii_start().starts_with(b":") => key = text,
                        b"rule" | b"rules" | b"rulestring" => object.rule = Some(text),
                        b"name" if !text.contains(&b'\\') => object.name = Some(text),
                        _ => {}
                    }
                }
                _ => {}
            }
        }
        match rest.trim_ascii_start() {
            [] => Ok(object),
            extra => Err(Cause::Expected("nothing after the JSON object").at(extra)),
        }
    }
}

/// A string's text, which starts after its opening quote, and what follows it.
fn string(text: &[u8], quote: u8) -> Parsed<'_, (&[u8], &[u8])> {
    let mut at = 0;
    loop {
        match text.get(at) {
            None => return Err(Cause::Expected("a closing quote").at(end_of(text))),
            Some(&byte) if byte == quote => return Ok((&text[..at], &text[at + 1..])),
            Some(b'\\') => at += 2,
            Some(_) => at += 1,
        }
    }
}
