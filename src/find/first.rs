//! The first generation in which a needle is to be found.

use super::{FindError, Finder, Matches};
use crate::geometry::Count;
use crate::pattern::Pattern;
use crate::simulation::{Options, Simulation};

/// Where and when a needle is first found.
#[derive(Debug)]
#[non_exhaustive]
pub struct Appearance {
    /// The pattern at that generation; or if the needle never appears, at the last that was searched.
    pub pattern: Pattern,
    /// The matches then.
    pub matches: Matches,
}

impl Appearance {
    /// The generation, unless the needle did not appear.
    pub fn generation(&self) -> Option<&Count> {
        (!self.matches.count().is_zero()).then(|| self.pattern.generation())
    }

    /// As [`Matches::to_json`], with the generation.
    pub fn to_json(&self, most: usize) -> String {
        self.matches.to_json_at(Some(self.generation()), most)
    }
}

/// Runs a pattern for up to so many generations, until [`find`](super::find) would find `needle`.
///
/// ```
/// use life_sparse::analysis::find_first;
/// use life_sparse::{Options, bundled};
///
/// let [glider, seed] = ["glider", "b-heptomino"].map(|name| bundled::find(name).unwrap().pattern());
/// assert!(find_first(&glider, &seed, 200, &Options::default())?.generation().is_some());
/// assert!(find_first(&glider, &seed, 20, &Options::default())?.generation().is_none());
/// # Ok::<(), life_sparse::analysis::FindError>(())
/// ```
pub fn find_first(
    needle: &Pattern,
    haystack: &Pattern,
    generations: impl Into<Count>,
    options: &Options,
) -> Result<Appearance, FindError> {
    let mut finder = Finder::new(needle, options);
    let last = haystack.generation() + &generations.into();
    let mut simulation = Simulation::with_options(haystack, options);
    loop {
        let pattern = simulation.pattern();
        let matches = finder.find_in(&pattern)?;
        if !matches.count().is_zero() || *pattern.generation() == last || pattern.cells().is_empty()
        {
            return Ok(Appearance { pattern, matches });
        }
        simulation.advance(1)?;
    }
}
