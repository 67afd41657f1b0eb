//! Collisions in order, in words and as JSON.

use std::fmt;

use hashbrown::HashMap;
use indexmap::IndexMap;
use serde::Serialize;

use super::{Collision, Collisions, Outcome};
use crate::build::Placement;
use crate::format::{self, Format};
use crate::identify::{Census, CensusEntry, counts};
use crate::pattern::Pattern;
use crate::text::json;

/// What messages and commands call the two pieces. One that has no name is written out as RLE.
pub type PieceNames<'a> = [Option<&'a str>; 2];

impl Outcome {
    fn census(&self) -> Option<&Census> {
        if let Self::Settles { census, .. } = self { Some(census) } else { None }
    }

    /// `settles`, `grows` or `unsettled`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Settles { .. } => "settles",
            Self::Grows => "grows",
            Self::Unsettled => "unsettled",
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = |CensusEntry { object, count, .. }: &CensusEntry| {
            let name = object.name.unwrap_or(&object.apgcode);
            if *count == 1 { name.into() } else { format!("{count} x {name}") }
        };
        match self {
            Self::Settles { census, .. } if census.is_empty() => f.write_str("nothing"),
            Self::Settles { census, .. } => {
                f.write_str(&Vec::from_iter(census.iter().map(words)).join(", "))
            }
            Self::Grows => f.write_str("grows for ever"),
            Self::Unsettled => f.write_str("does not settle"),
        }
    }
}

/// Within one outcome, the quickest come first.
pub(super) fn sort(collisions: &mut [Collision]) {
    let mut ways = HashMap::<String, usize>::new();
    for collision in &*collisions {
        *ways.entry(collision.outcome.to_string()).or_default() += 1;
    }
    collisions.sort_by_cached_key(|Collision { outcome, .. }| {
        let words = outcome.to_string();
        let Outcome::Settles { census, lifespan } = outcome else {
            return (usize::MAX, 0, words, 0);
        };
        let cells: u64 = census.iter().map(|entry| entry.count * entry.object.min_population).sum();
        (ways[&words], cells, words, *lifespan)
    });
}

impl Collision {
    /// The two PIECEs from which `life-sparse combine` makes it again.
    pub fn pieces(&self, names: PieceNames) -> [String; 2] {
        [0, 1].map(|which| match (names[which], &self.placements[which]) {
            (Some(name), Some(placement)) => format!("{name}@{placement}"),
            _ => self.written_out(which),
        })
    }

    /// A piece as one line of RLE, with its rule and its place.
    fn written_out(&self, which: usize) -> String {
        let cells = &self.parts[which];
        let alone = Pattern::new(cells.placed_at(0, 0)).with_rule(self.rule.clone());
        let rle = format::write(&alone, Format::Rle).unwrap_or_default();
        let (header, body) = rle.split_once('\n').unwrap_or_default();
        let place =
            cells.bounds().map(|corner| Placement::at(corner.x, corner.y)).unwrap_or_default();
        format!("{} {}@{place}", header.replace(' ', ""), body.replace('\n', ""))
    }
}

impl Collisions {
    /// The runs of [`list`](Self::list) that have one outcome.
    pub fn groups(&self) -> impl Iterator<Item = &[Collision]> {
        self.list.chunk_by(|a, b| a.outcome.to_string() == b.outcome.to_string())
    }

    /// One line of JSON. What does not settle has no census and no lifespan.
    pub fn to_json(&self, names: PieceNames) -> String {
        #[derive(Serialize)]
        struct Summary<'a> {
            count: usize,
            tried: usize,
            unsettled: usize,
            collisions: Vec<Entry<'a>>,
        }
        #[derive(Serialize)]
        struct Entry<'a> {
            pieces: [String; 2],
            kind: &'static str,
            lifespan: Option<u64>,
            census: Option<IndexMap<&'a str, u64>>,
        }
        let entries = self.list.iter().map(|collision| {
            let outcome = &collision.outcome;
            Entry {
                pieces: collision.pieces(names),
                kind: outcome.kind(),
                lifespan: if let Outcome::Settles { lifespan, .. } = outcome {
                    Some(*lifespan)
                } else {
                    None
                },
                census: outcome.census().map(counts),
            }
        });
        let Self { tried, unsettled, .. } = *self;
        json::line(&Summary {
            count: self.list.len(),
            tried,
            unsettled,
            collisions: entries.collect(),
        })
    }
}
