//! Giving a pattern another rule, grid or place.

use super::{Built, GridError, Warning};
use crate::pattern::Pattern;
use crate::pattern::rule::Rule;
use crate::pattern::topology::Topology;

#[derive(Clone, Copy, Debug)]
enum Place {
    Centre,
    Corner(i64, i64),
}

/// What `--rule`, `--bounded`, `--unbounded` and `--at` do.
///
/// A torus wraps the cells that are past its edges. A pattern that is larger than the grid is clipped,
/// with a warning, and so is one that was placed across a wall. Any other loss is refused.
///
/// ```
/// use life_sparse::Topology;
/// use life_sparse::build::Setup;
///
/// let far = "#CXRLE Pos=-9,-9\n3o!".parse()?;
/// let board = Setup::default().grid(Topology::walled(5, 5));
/// assert!(board.apply(&far).is_err());
/// assert_eq!(board.centred().apply(&far)?.pattern.cells().population(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Setup {
    rule: Option<Rule>,
    grid: Option<Topology>,
    place: Option<Place>,
}

impl Setup {
    /// Another rule.
    #[must_use]
    pub fn rule(self, rule: Rule) -> Self {
        Self { rule: Some(rule), ..self }
    }

    /// Another grid, or the plane.
    #[must_use]
    pub fn grid(self, grid: Topology) -> Self {
        Self { grid: Some(grid), ..self }
    }

    /// First moves the top left corner of the bounding box to (`x`, `y`).
    #[must_use]
    pub fn at(self, x: i64, y: i64) -> Self {
        Self { place: Some(Place::Corner(x, y)), ..self }
    }

    /// First moves the cells to the middle of the grid.
    #[must_use]
    pub fn centred(self) -> Self {
        Self { place: Some(Place::Centre), ..self }
    }

    /// The pattern as it is afterwards.
    pub fn apply(&self, pattern: &Pattern) -> Result<Built, GridError> {
        self.around(pattern, |pattern| Ok(Built { pattern, warnings: Vec::new() }))
    }

    /// Makes a change to the pattern after it is placed, and before a new grid confines it.
    pub fn around(
        &self,
        pattern: &Pattern,
        change: impl FnOnce(Pattern) -> Result<Built, GridError>,
    ) -> Result<Built, GridError> {
        let own_grid = *pattern.topology();
        let pattern = super::under(self.rule.as_ref().unwrap_or(pattern.rule()), pattern)?;
        let states = pattern.states();
        let placed = match self.place {
            Some(Place::Corner(x, y)) => states.placed_at(x, y),
            Some(Place::Centre) => {
                let centred = self.grid.unwrap_or(own_grid).centre(pattern.cells()).bounds();
                centred
                    .map_or_else(|| states.clone(), |bounds| states.placed_at(bounds.x, bounds.y))
            }
            None => states.clone(),
        };
        let free = pattern.with_topology(Topology::PLANE).with_states(placed);
        let confine = |pattern, grid| self.confine(pattern, grid);
        match self.grid {
            Some(grid) => change(free)?.and_then(|changed| confine(changed, grid)),
            None => confine(free, own_grid)?.and_then(change),
        }
    }

    fn confine(&self, pattern: Pattern, grid: Topology) -> Result<Built, GridError> {
        super::check_grid(pattern.rule(), &grid)?;
        let is_placed_on_board = self.place.is_some() && !grid.wraps();
        let may_clip = is_placed_on_board || !grid.has_room_for(pattern.cells());
        match super::onto(&grid, pattern.states()) {
            Ok(cells) => Ok(Built {
                pattern: pattern.with_states(cells).with_topology(grid),
                warnings: Vec::new(),
            }),
            Err(GridError::Outside(lost, _)) if may_clip => {
                let warnings = vec![Warning::Clipped(lost, grid)];
                Ok(Built { pattern: pattern.with_topology(grid), warnings })
            }
            Err(error) => Err(error),
        }
    }
}
