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

use std::sync::LazyLock;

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
    "b-heptomino.rle",
    "beacon.rle",
    "beehive.cells",
    "blinker.cells",
    "block.cells",
    "boat.cells",
    "bosco-bug.rle",
    "brain-ship.rle",
    "buckaroo.rle",
    "bunnies.rle",
    "century.rle",
    "diehard.rle",
    "e-heptomino.rle",
    "eater.rle",
    "eater-5.rle",
    "glider.rle",
    "gosper-glider-gun.rle",
    "herschel.rle",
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
    "queen-bee.rle",
    "r-pentomino.rle",
    "rabbits.rle",
    "simkin-glider-gun.rle",
    "snark.rle",
    "super-labels.rle",
    "switch-engine.rle",
    "thunderbird.rle",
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

/// The one with this file name, or with this name, however that is [spelt](names::find).
pub fn find(name: &str) -> Option<&'static Bundled> {
    let wanted = names::key(name);
    ALL.iter().find(|bundled| bundled.file == name || names::key(bundled.name()) == wanted)
}

/// The one that is this well-known object, if any is.
pub(crate) fn of_object(object: &Named) -> Option<&'static Bundled> {
    static KEYS: LazyLock<Vec<[String; 2]>> = LazyLock::new(|| {
        let title =
            |bundled: &Bundled| bundled.pattern().metadata().name.clone().unwrap_or_default();
        ALL.iter().map(|bundled| [bundled.name(), &title(bundled)].map(names::key)).collect()
    });
    let wanted = names::key(object.name);
    ALL.get(KEYS.iter().position(|keys| keys.contains(&wanted))?)
}

/// The one that was probably meant by a name that is not found.
pub fn nearest(typed: &str) -> Option<&'static Bundled> {
    let typed = stem(typed).to_lowercase();
    // `c-heptomino` is another pattern than `pi-heptomino`, and no slip of the finger.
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
