//! Well-known patterns that are compiled into the library.
//!
//! ```
//! use life_sparse::bundled;
//!
//! let gun = bundled::find("gosper-glider-gun").unwrap().pattern();
//! assert_eq!(gun.cells().population(), 36);
//! assert!(bundled::all().iter().any(|entry| entry.file_name() == "glider.rle"));
//! assert_eq!(bundled::nearest("glidr").map(|entry| entry.name()), Some("glider"));
//! ```

use super::names::{self, Named};
use crate::pattern::Pattern;

/// One of the bundled patterns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bundled {
    file: &'static str,
    text: &'static str,
}

macro_rules! bundle {
    ($($file:literal,)*) => {
        &[$(Bundled { file: $file, text: include_str!(concat!("../../patterns/", $file)) }),*]
    };
}

const ALL: &[Bundled] = bundle![
    "acorn.rle",
    "aircraft-carrier.rle",
    "beacon.rle",
    "beehive.cells",
    "blinker.cells",
    "block.cells",
    "boat.cells",
    "bosco-bug.rle",
    "brain-ship.rle",
    "diehard.rle",
    "eater.rle",
    "glider.rle",
    "gosper-glider-gun.rle",
    "hex-spinner.rle",
    "history-glider.rle",
    "hwss.rle",
    "investigator-source.rle",
    "jvn-builder.rle",
    "lidka.rle",
    "loaf.cells",
    "lwss.rle",
    "mwss.rle",
    "pentadecathlon.rle",
    "pi-heptomino.rle",
    "pulsar.rle",
    "r-pentomino.rle",
    "super-labels.rle",
    "toad.rle",
    "tub.cells",
    "wireworld-clock.rle",
    "wolfram-30.rle",
];

impl Bundled {
    /// Its name, such as `glider`.
    pub fn name(&self) -> &'static str {
        stem(self.file)
    }

    /// Its name with the extension of its format, such as `glider.rle`.
    pub fn file_name(&self) -> &'static str {
        self.file
    }

    /// The text of its file.
    pub fn text(&self) -> &'static str {
        self.text
    }

    /// The pattern, with its name and a description in its comments.
    pub fn pattern(&self) -> Pattern {
        // The tests read every one of them.
        self.text.parse().unwrap_or_default()
    }
}

fn stem(file: &str) -> &str {
    file.split_once('.').map_or(file, |(stem, _)| stem)
}

/// All of them, in alphabetical order.
pub fn all() -> &'static [Bundled] {
    ALL
}

/// The one with this name, with or without its extension.
pub fn find(name: &str) -> Option<&'static Bundled> {
    ALL.iter().find(|bundled| bundled.file == name || bundled.name() == name)
}

/// The one that is this well-known object, if any is.
pub(crate) fn of_object(object: &Named) -> Option<&'static Bundled> {
    ALL.iter().find(|bundled| {
        let title = bundled.pattern().metadata().name.clone().unwrap_or_default();
        [bundled.name(), &title].into_iter().any(|name| names::find(name) == Some(*object))
    })
}

/// The one that was probably meant by a name that is not found.
pub fn nearest(typed: &str) -> Option<&'static Bundled> {
    let typed = stem(typed).to_lowercase();
    // `b-heptomino` is another pattern than `pi-heptomino`, and no slip of the finger.
    let is_sibling = |name: &str| match (typed.split_once('-'), name.split_once('-')) {
        (Some((ours, family)), Some((theirs, same))) => {
            family == same && strsim::normalized_damerau_levenshtein(ours, theirs) < 0.5
        }
        _ => false,
    };
    let likeness = |bundled: &Bundled| {
        let is_part = typed.len() >= 3 && bundled.name().contains(&typed);
        let spelling = strsim::normalized_damerau_levenshtein(&typed, bundled.name());
        spelling.max(if is_part { 0.7 } else { 0.0 })
    };
    let close =
        ALL.iter().filter(|bundled| likeness(bundled) >= 0.6 && !is_sibling(bundled.name()));
    close.max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}
