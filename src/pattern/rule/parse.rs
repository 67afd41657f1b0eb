//! Telling which family's notation a rule is in.

use std::str::FromStr;

use super::binary::{Base, MapOrder};
use super::error::ParseRuleError;
use super::{BinaryRule, Rule, generations, marked, names, ranged, tree};

/// As in Golly.
const MAX_LENGTH: usize = 2000;

impl FromStr for Rule {
    type Err = ParseRuleError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        from_notation(text).or_else(|error| from_name(text).unwrap_or(Err(error)))
    }
}

/// The spellings that no rule file can take the place of.
pub(super) fn from_notation(text: &str) -> Result<Rule, ParseRuleError> {
    if text.len() > MAX_LENGTH {
        return Err(ParseRuleError::Unknown);
    }
    let text = text.split('/').map(str::trim).collect::<Vec<_>>().join("/");
    if let Some((base, marks)) = marked::split(&text) {
        return marked::rule(parse_base(base, MapOrder::Reading)?, marks);
    }
    let error = match parse_base(&text, MapOrder::HexagonUpwards) {
        Ok(base) => return Ok(base.rule.into()),
        Err(error) => error,
    };
    let lower = text.to_ascii_lowercase();
    generations::parse(&text)
        .or_else(|| ranged::parse(&lower))
        .or_else(|| wolfram(&lower))
        .or_else(|| tree::von_neumann(&lower).map(|rule| Ok(rule.into())))
        .unwrap_or_else(
            || Err(unsupported(&lower).map_or(error, ParseRuleError::UnsupportedFamily)),
        )
}

pub(super) fn from_name(name: &str) -> Option<Result<Rule, ParseRuleError>> {
    let name = name.trim();
    if names::bare(name) == "wireworld" {
        return Some(tree::wire_world().map(Rule::from).map_err(Into::into));
    }
    let Some((base, marks)) = marked::split(name) else {
        return names::notation_for(name).map(from_notation);
    };
    let base = parse_base(names::notation_for(base.trim())?, MapOrder::Reading);
    Some(base.and_then(|base| marked::rule(base, marks)))
}

fn parse_base(text: &str, order: MapOrder) -> Result<Base, ParseRuleError> {
    match text.to_ascii_lowercase().strip_prefix("life") {
        Some(suffix @ ("" | "h" | "v")) => Base::parse(&format!("b3/s23{suffix}"), order),
        _ => Base::parse(text, order),
    }
}

fn wolfram(text: &str) -> Option<Result<Rule, ParseRuleError>> {
    let number: u32 = text.strip_prefix('w')?.parse().ok()?;
    let even = u8::try_from(number).ok().filter(|number| number % 2 == 0);
    let rule = even.map(|number| BinaryRule::wolfram(number).into());
    Some(rule.ok_or(ParseRuleError::Invalid("Wolfram's rules have even numbers up to 254")))
}

fn unsupported(text: &str) -> Option<&'static str> {
    if text.contains('|') {
        Some("alternating")
    } else if text.starts_with("2pca") {
        Some("partitioned")
    } else if text.starts_with('m') && text.split([',', ';']).count() == 16 {
        Some("Margolus")
    } else {
        None
    }
}
