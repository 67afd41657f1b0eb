//! The common names of Life's well-known still lifes, oscillators and spaceships.
//!
//! ```
//! use life_sparse::names;
//!
//! assert_eq!(names::of("xq10_o5995ozes88sezw33"), Some("copperhead"));
//! assert_eq!(names::find("Queen-Bee-Shuttle").unwrap().name, "queen bee shuttle");
//! assert_eq!(names::find("long boat").unwrap().pattern().cells().population(), 7);
//! ```

use std::sync::LazyLock;

use hashbrown::HashMap;

use crate::pattern::{Metadata, Pattern};

/// On each line an apgcode, a space and a name.
const TABLE: &str = include_str!("names.txt");

/// Each with the name of the object or the bundled pattern that it stands for.
const NICKNAMES: [(&str, &str); 10] = [
    ("carrier", "aircraft-carrier"),
    ("fishhook", "eater"),
    ("galaxy", "Kok's galaxy"),
    ("glider-gun", "gosper-glider-gun"),
    ("gosper-gun", "gosper-glider-gun"),
    ("hive", "beehive"),
    ("integral", "integral sign"),
    ("pi", "pi-heptomino"),
    ("simkin-gun", "simkin-glider-gun"),
    ("twit", "eater-5"),
];

/// An object that has a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Named {
    /// Its name, such as `eater 1`.
    pub name: &'static str,
    /// Its canonical apgcode.
    pub apgcode: &'static str,
}

impl Named {
    /// What its code says of it, such as `A spaceship of period 4.`
    pub fn description(&self) -> String {
        let (prefix, _) = self.apgcode.split_once('_').unwrap_or_default();
        match prefix.split_at(2) {
            ("xs", cells) => format!("A still life of {cells} cells."),
            ("xp", period) => format!("An oscillator of period {period}."),
            (_, period) => format!("A spaceship of period {period}."),
        }
    }

    /// The object, in the phase and orientation of its code.
    pub fn pattern(&self) -> Pattern {
        let metadata = Metadata { name: Some(self.name.into()), ..Metadata::default() };
        // The tests read every one of them.
        self.apgcode.parse::<Pattern>().unwrap_or_default().with_metadata(metadata)
    }
}

/// All of them: still lifes by size, and then oscillators and spaceships by period.
pub fn all() -> impl Iterator<Item = Named> {
    TABLE
        .lines()
        .filter_map(|line| line.split_once(' '))
        .map(|(apgcode, name)| Named { name, apgcode })
}

/// The name of the object with this apgcode.
pub fn of(apgcode: &str) -> Option<&'static str> {
    static NAMES: LazyLock<HashMap<&str, &str>> =
        LazyLock::new(|| all().map(|object| (object.apgcode, object.name)).collect());
    NAMES.get(apgcode).copied()
}

/// The object with this name or nickname. Case, spaces, hyphens, underscores and apostrophes do not count.
pub fn find(name: &str) -> Option<Named> {
    let wanted = key(name);
    all().find(|object| letters(object.name) == wanted)
}

/// The nicknames of an object or a bundled pattern.
pub fn nicknames(name: &str) -> impl Iterator<Item = &'static str> {
    let wanted = letters(name);
    NICKNAMES
        .into_iter()
        .filter(move |(_, name)| letters(name) == wanted)
        .map(|(nickname, _)| nickname)
}

/// What is the same for all the ways of giving a name.
pub(super) fn key(name: &str) -> String {
    let typed = letters(name);
    NICKNAMES
        .iter()
        .find(|(nickname, _)| letters(nickname) == typed)
        .map_or(typed, |(_, name)| letters(name))
}

fn letters(name: &str) -> String {
    name.to_lowercase().replace([' ', '-', '_', '\''], "")
}
