//! Parsers for the values of flags.

use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use life_sparse::{
    Bounds, Coordinate, Count, ParseUniverseError, Rule, RuleFiles, Topology, Universe,
};

type Parsed<T> = Result<T, String>;

/// `MxN`: rows by columns.
#[derive(Clone, Copy)]
pub(crate) struct Size {
    pub(crate) rows: u32,
    pub(crate) columns: u32,
}

pub(crate) fn size(text: &str) -> Parsed<Size> {
    let side = |text: &str| text.trim().parse().ok().filter(|&side| side > 0);
    let size = text
        .split_once(['x', 'X', '×'])
        .and_then(|(m, n)| Some(Size { rows: side(m)?, columns: side(n)? }));
    size.ok_or_else(|| "expected rows by columns, each from 1 to 4294967295, such as 4x3".into())
}

#[derive(Clone, Copy)]
pub(crate) enum Place {
    Centre,
    Corner(i64, i64),
}

pub(crate) fn place(text: &str) -> Parsed<Place> {
    let corner =
        |(x, y): (&str, &str)| Some(Place::Corner(x.trim().parse().ok()?, y.trim().parse().ok()?));
    match text {
        "center" | "centre" => Ok(Place::Centre),
        _ => text.split_once(',').and_then(corner).ok_or_else(|| "expected X,Y or center".into()),
    }
}

fn coordinates<const N: usize>(text: &str) -> Option<[Coordinate; N]> {
    let parse = |number: &str| number.trim().trim_start_matches('+').parse().ok();
    text.split(',').map(parse).collect::<Option<Vec<_>>>()?.try_into().ok()
}

pub(crate) fn pair(text: &str) -> Parsed<[Coordinate; 2]> {
    coordinates(text).ok_or_else(|| "expected two whole numbers, such as 10,-4".into())
}

pub(crate) fn rectangle(text: &str) -> Parsed<Bounds> {
    let side = |length: Coordinate| length.to_count().filter(|length| !length.is_zero());
    let rectangle = coordinates(text).and_then(|[x, y, width, height]| {
        Some(Bounds { x, y, width: side(width)?, height: side(height)? })
    });
    rectangle.ok_or_else(|| "expected X,Y,WIDTH,HEIGHT, such as -10,-10,40,30".into())
}

#[derive(Clone)]
pub(crate) struct RuleAndGrid {
    pub(crate) rule: Rule,
    /// `None` if it was not mentioned, which is not the same as asking for the plane.
    pub(crate) grid: Option<Topology>,
}

impl RuleAndGrid {
    pub(crate) fn parse(text: &str, rules: &RuleFiles) -> Result<Self, ParseUniverseError> {
        // As it is copied from a header.
        let text = text.trim().strip_suffix(',').unwrap_or(text);
        let universe = Universe::parse_with(text, rules)?;
        Ok(Self {
            rule: universe.rule().clone(),
            grid: text.contains(':').then_some(*universe.topology()),
        })
    }
}

/// A rule that needs no file.
pub(crate) fn rule(text: &str) -> Parsed<RuleAndGrid> {
    RuleAndGrid::parse(text, &RuleFiles::default()).map_err(|error| error.to_string())
}

/// The names of the formats that can be written, and some more.
pub(crate) fn format_names(more: &[&'static str]) -> PossibleValuesParser {
    let names = ["rle", "cells", "snapshot", "life106", "mc", "board"].iter().chain(more);
    PossibleValuesParser::new(names.map(|&name| match name {
        "snapshot" => PossibleValue::new(name).alias("life105"),
        _ => PossibleValue::new(name),
    }))
}

pub(crate) fn positive_count(text: &str) -> Parsed<Count> {
    let count = Count::parse_generations(text).map_err(|error| format!("{error}"))?;
    if count.is_zero() { Err("expected 1 or more".into()) } else { Ok(count) }
}

pub(crate) fn small_count(text: &str) -> Parsed<u64> {
    let count: Count = text.parse().map_err(|error| format!("{error}"))?;
    count.to_u64().ok_or_else(|| "too large: the limit is 2^64 - 1".into())
}

pub(crate) fn shard(text: &str) -> Parsed<(u64, u64)> {
    let numbers = text.split_once('/').and_then(|(i, n)| i.parse().ok().zip(n.parse().ok()));
    let shard = numbers.filter(|(index, count)| index < count);
    shard.ok_or_else(|| "expected I/N, with I from 0 to N - 1, such as 0/8".into())
}

/// A positive number and the unit after it, in lower case.
fn measure(text: &str) -> Option<(f64, String)> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    Some((number.trim().parse().ok().filter(|&number| number > 0.0)?, unit.to_lowercase()))
}

pub(crate) fn bytes(text: &str) -> Parsed<u64> {
    let bytes = measure(text).and_then(|(number, unit)| {
        let (prefix, rest) = unit.split_at_checked(1).unwrap_or(("b", ""));
        let base: f64 = match rest {
            "" | "i" | "ib" => 1024.0,
            "b" => 1000.0,
            _ => return None,
        };
        Some((number * base.powi("bkmgt".find(prefix)? as i32)) as u64)
    });
    bytes.ok_or_else(|| "expected a size such as 64MiB, 500MB or 2G".into())
}

pub(crate) fn duration(text: &str) -> Parsed<Duration> {
    let duration = measure(text).and_then(|(number, unit)| {
        let seconds = match unit.as_str() {
            "ms" => 0.001,
            "" | "s" => 1.0,
            "m" | "min" => 60.0,
            "h" => 3600.0,
            _ => return None,
        };
        Duration::try_from_secs_f64(number * seconds).ok()
    });
    duration.ok_or_else(|| "expected a time such as 500ms, 10s, 5m or 2h".into())
}

pub(crate) fn frame_rate(text: &str) -> Parsed<f64> {
    let rate = text.parse().ok().filter(|rate| (0.1..=50.0).contains(rate));
    rate.ok_or_else(|| "expected a number from 0.1 to 50".into())
}

/// A parser for one of some named choices, which `--help` lists.
pub(crate) fn one_of<T: Copy + Send + Sync + 'static>(
    choices: &'static [(&'static str, T)],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|&(name, _)| name)).try_map(move |given| {
        let found = choices.iter().find(|&&(name, _)| name == given);
        found.map(|&(_, choice)| choice).ok_or("no such choice")
    })
}
