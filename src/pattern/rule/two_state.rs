//! Rules of two states and range 1 that are written in the notation of a larger family.

use std::ops::RangeInclusive;

/// The same rule in B/S notation, if `rule`, which is in lower case, is one of these.
pub(super) fn notation_for(rule: &str) -> Option<String> {
    from_generations(rule).or_else(|| from_larger_than_life(rule))
}

/// `23/3/2`, `b3/s23/c2`, `b3/s23/g2` or `g2b3s23`.
fn from_generations(rule: &str) -> Option<String> {
    if let Some(counts) = rule.strip_prefix("g2").filter(|counts| counts.starts_with('b')) {
        return Some(counts.into());
    }
    let (counts, last) = rule.rsplit_once('/').filter(|(counts, _)| counts.contains('/'))?;
    let neighbourhood = last.strip_prefix(['c', 'g']).unwrap_or(last).strip_prefix('2')?;
    ["", "h", "v"].contains(&neighbourhood).then(|| format!("{counts}{neighbourhood}"))
}

/// `r1,c2,s2-3,b3` or `r1,c0,m1,s3..4,b3..3,nm`.
fn from_larger_than_life(rule: &str) -> Option<String> {
    let rest = ["r1,c0,", "r1,c1,", "r1,c2,"].iter().find_map(|start| rule.strip_prefix(start))?;
    // With `m1`, a cell is one of its own neighbours.
    let (itself, rest) = match rest.strip_prefix("m1,") {
        Some(rest) => (1, rest),
        None => (0, rest.strip_prefix("m0,").unwrap_or(rest)),
    };
    let (rest, suffix) = match rest.split_once(",n") {
        None => (rest, ""),
        Some((rest, "m")) => (rest, ""),
        Some((rest, "n")) => (rest, "v"),
        Some((rest, "h")) => (rest, "h"),
        Some(_) => return None,
    };
    let (survival, birth) = rest.strip_prefix('s')?.split_once(",b")?;
    Some(format!("b{}/s{}{suffix}", digits(birth, 0)?, digits(survival, itself)?))
}

/// The counts in a list of ranges, less `itself`.
fn digits(list: &str, itself: u8) -> Option<String> {
    let ranges: Option<Vec<_>> =
        list.split(',').filter(|item| !item.is_empty()).map(range).collect();
    let counts = ranges?.into_iter().flatten().filter_map(|count| count.checked_sub(itself));
    Some(counts.map(|count| count.to_string()).collect())
}

fn range(text: &str) -> Option<RangeInclusive<u8>> {
    let (first, last) = text.split_once("..").or(text.split_once('-')).unwrap_or((text, text));
    let range = first.parse().ok()?..=last.parse().ok()?;
    (!range.is_empty() && *range.end() <= 9).then_some(range)
}
