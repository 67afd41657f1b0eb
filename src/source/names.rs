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

/// The object with this name. Case, spaces, hyphens, underscores and apostrophes do not count.
pub fn find(name: &str) -> Option<Named> {
    let letters = |text: &str| text.to_lowercase().replace([' ', '-', '_', '\''], "");
    let wanted = letters(name);
    all().find(|object| letters(object.name) == wanted)
}
