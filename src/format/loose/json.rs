//! A JSON object that holds just one board or list of pairs, and perhaps a rule and a name.

use std::fmt;

use serde::Deserializer;
use serde::de::{MapAccess, Visitor};
use serde_json::value::RawValue;

use super::literal::{Literal, skip_space, starts_rows};
use super::notes::take_rule;
use crate::format::Format;
use crate::format::error::{Cause, Parsed};
use crate::format::found::Found;
use crate::format::text::{end_of, lines};

/// Parts of keys that say what their value is.
const BOARD_KEYS: [&str; 3] = ["board", "grid", "matrix"];
const COORDINATE_KEYS: [&str; 4] = ["live", "coord", "point", "position"];
/// Each level of objects is parsed afresh, so deeper ones are not looked into.
const MAX_DEPTH: usize = 4;

pub(in crate::format) fn recognise(text: &[u8]) -> bool {
    let members = skip_space(text).strip_prefix(b"{");
    members.is_some_and(|members| members.trim_ascii_start().starts_with(b"\""))
}

pub(in crate::format) fn read(text: &[u8], wanted: Option<Format>) -> Parsed<'_, Found> {
    let mut members = Vec::new();
    let object = skip_space(text);
    collect(object, MAX_DEPTH, &mut members)?;
    let mut lists = members.iter().filter(|(_, value)| starts_rows(value));
    let (key, list) = lists.next().ok_or(Cause::UnknownFormat.at(text))?;
    if let Some((_, second)) = lists.next() {
        return Err(Cause::SecondPattern.at(*second));
    }
    let mut found = read_list(Literal(list), key, wanted)?;
    for (key, value) in members.iter().filter(|(_, value)| !starts_rows(value)) {
        match (key.as_str(), serde_json::from_slice::<String>(value)) {
            ("name", Ok(name)) => found.header.add_name(name.as_bytes()),
            (key, _) if is_rule_key(key) && *value == b"null" => {}
            (key, Ok(rule)) if is_rule_key(key) => {
                let taken = take_rule([format!("rule={rule}").as_bytes()].into_iter(), &mut found)
                    .map_err(|fault| fault.cause);
                taken.map_err(|cause| cause.at(*value))?;
            }
            (key, _) if is_rule_key(key) => {
                return Err(Cause::Expected(r#"the rule as text: "rule": "B3/S23""#).at(*value));
            }
            _ => found.header.leave_unread("other keys"),
        }
    }
    let comments = text[..text.len() - object.len()].trim_ascii();
    if !comments.is_empty() {
        found.header.leave_unread("notes");
    }
    take_rule(lines(comments), &mut found)?;
    Ok(found)
}

fn is_rule_key(key: &str) -> bool {
    ["rule", "birth", "surviv"].iter().any(|part| key.contains(part))
}

fn read_list<'a>(list: Literal<'a>, key: &str, wanted: Option<Format>) -> Parsed<'a, Found> {
    let says = |parts: &[&str]| parts.iter().any(|part| key.contains(part));
    match wanted {
        Some(Format::Life106) => list.as_coordinates(),
        Some(_) => list.as_board(),
        None if says(&BOARD_KEYS) => list.as_board(),
        None => match (list.as_board(), list.as_coordinates()) {
            (board, Err(_)) => board,
            (Ok(_), Ok(_)) if !says(&COORDINATE_KEYS) => Err(Cause::BoardOrCoordinates.at(list.0)),
            (_, coordinates) => coordinates,
        },
    }
}

/// Adds the keys of an object, in lower case, and the text of their values. Inner objects add theirs.
fn collect<'a>(text: &'a [u8], depth: usize, all: &mut Vec<(String, &'a [u8])>) -> Parsed<'a, ()> {
    let place = |error: serde_json::Error| {
        let line = lines(text).nth(error.line().saturating_sub(1)).unwrap_or(end_of(text));
        &line[error.column().saturating_sub(1).min(line.len())..]
    };
    let mut json = serde_json::Deserializer::from_slice(text);
    let members = json
        .deserialize_map(Members)
        .map_err(|error| Cause::Expected("valid JSON").at(place(error)))?;
    json.end().map_err(|error| Cause::SecondPattern.at(place(error)))?;
    for (key, value) in members {
        let key = key.to_lowercase();
        let value = value.get().as_bytes();
        if recognise(value) && depth > 0 && !is_rule_key(&key) {
            collect(value, depth - 1, all)?;
        } else {
            all.push((key, value));
        }
    }
    Ok(())
}

/// Unlike a map, this keeps both values of a key that is given twice.
struct Members;

impl<'a> Visitor<'a> for Members {
    type Value = Vec<(String, &'a RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<Self::Value, M::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}
