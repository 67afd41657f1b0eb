//! Turning, moving and cropping one pattern.

use super::{Built, GridError, Warning, credit, onto};
use crate::cells::States;
use crate::geometry::{Bounds, Coordinate, Symmetry};
use crate::pattern::Pattern;
use crate::pattern::topology::Topology;

/// A turn, then a move, then a crop. A torus wraps what is moved past its edges. A cell that would
/// be lost past any other edge is an error, unless the crop leaves it out.
///
/// ```
/// use life_sparse::build::Transform;
/// use life_sparse::{Bounds, Symmetry};
///
/// let transform = Transform::default().turn(Symmetry::Clockwise).shift(10, 0);
/// let column = transform.apply(&"3o!".parse()?)?.pattern;
/// assert_eq!(column.cells().bounds(), Some(Bounds::new(10, 0, 1, 3)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Transform {
    turn: Symmetry,
    shift: [Coordinate; 2],
    crop: Option<Bounds>,
}

impl Transform {
    /// Rotates or reflects. A grid turns as a whole, so its sides may be swapped. On the plane, the top
    /// left corner of the bounding box stays where it is.
    #[must_use]
    pub fn turn(self, turn: Symmetry) -> Self {
        Self { turn, ..self }
    }

    /// Moves `dx` to the right and `dy` down.
    #[must_use]
    pub fn shift(self, dx: impl Into<Coordinate>, dy: impl Into<Coordinate>) -> Self {
        Self { shift: [dx.into(), dy.into()], ..self }
    }

    /// Keeps only the cells in a rectangle.
    #[must_use]
    pub fn crop(self, rectangle: Bounds) -> Self {
        Self { crop: Some(rectangle), ..self }
    }

    /// The pattern as it is afterwards.
    pub fn apply(&self, pattern: &Pattern) -> Result<Built, GridError> {
        let old_grid = *pattern.topology();
        let grid = old_grid.turned(self.turn).ok_or(GridError::Unturnable(old_grid, self.turn))?;
        let [dx, dy] = &self.shift;
        let moved = grid.wrap(&turned_with_grid(pattern, self.turn).translated(dx, dy));
        let cells = self.crop.as_ref().map_or_else(|| moved.clone(), |to| moved.clipped(to));
        let mut result = pattern.clone().with_topology(grid).with_states(onto(&grid, &cells)?);
        if cells.cells().bounds() != moved.cells().bounds() {
            result = result.with_metadata(credit::of_part(pattern.metadata()));
        }
        let is_asymmetric = !pattern.rule().has_symmetry(self.turn);
        let warnings = Vec::from_iter(is_asymmetric.then_some(Warning::Asymmetric(self.turn)));
        Ok(Built { pattern: result, warnings })
    }
}

/// The cells, turned within the grid's frame. Along an infinite side, the frame is their bounding box.
fn turned_with_grid(pattern: &Pattern, turn: Symmetry) -> States {
    let cells = pattern.states();
    let Some(bounds) = pattern.cells().bounds().filter(|_| turn != Symmetry::Identity) else {
        return cells.clone();
    };
    let frame = pattern.topology().extend(bounds);
    let (swaps, flips) = turn.steps();
    let mut corner = frame.first();
    let mut far_side = [0, 1].map(|axis| &frame.last()[axis] - &corner[axis]);
    let local = cells.shifted(corner.clone().map(|at| -at)).transformed(turn);
    if swaps {
        far_side.reverse();
        if !pattern.topology().is_plane() {
            corner.reverse();
        }
    }
    local.shifted([0, 1].map(|axis| &corner[axis] + &far_side[axis] * u8::from(flips[axis])))
}

/// What is seen through a window, as a board of just that size; `None` if no grid is so large.
///
/// ```
/// use life_sparse::format::{self, Format};
/// use life_sparse::{Bounds, build};
///
/// let board = build::as_board(&"3o!".parse()?, &Bounds::new(1, -1, 3, 2)).unwrap();
/// assert_eq!(format::write(&board, Format::Board)?, "[[0,0,0],[1,1,0]]\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn as_board(pattern: &Pattern, window: &Bounds) -> Option<Pattern> {
    let [rows, columns] = [&window.height, &window.width].map(|side| u32::try_from(&side.0).ok());
    let cells = pattern.states().translated(-&window.x, -&window.y);
    Some(pattern.clone().with_topology(Topology::walled(rows?, columns?)).with_states(cells))
}
