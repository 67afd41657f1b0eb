//! Turning, moving and cropping one pattern.

use super::{Built, Warning};
use crate::geometry::{Bounds, Coordinate, Symmetry};
use crate::pattern::Pattern;
use crate::topology::Topology;

/// A turn, then a move, then a crop. The rule, grid, generation and credit are kept.
///
/// ```
/// use life_sparse::build::Transform;
/// use life_sparse::{Bounds, Symmetry};
///
/// let transform = Transform::default().turn(Symmetry::Clockwise).shift(10, 0);
/// let column = transform.apply(&"3o!".parse()?).pattern;
/// assert_eq!(column.cells().bounds(), Some(Bounds::new(10, 0, 1, 3)));
/// # Ok::<(), life_sparse::format::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Transform {
    turn: Symmetry,
    shift: [Coordinate; 2],
    crop: Option<Bounds>,
}

impl Transform {
    /// Rotates or reflects. The top left corner of the bounding box stays where it is.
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
    pub fn apply(&self, pattern: &Pattern) -> Built {
        let [dx, dy] = &self.shift;
        let moved = pattern.cells().turned(self.turn).translated(dx, dy);
        let cells = match &self.crop {
            Some(rectangle) => moved.clipped(rectangle),
            None => moved,
        };
        let is_asymmetric = !pattern.rule().has_symmetry(self.turn);
        let warning = is_asymmetric.then_some(Warning::Asymmetric(self.turn));
        Built::new(pattern.clone(), cells, warning.into_iter().collect())
    }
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
    let cells = pattern.cells().translated(-&window.x, -&window.y);
    Some(pattern.clone().with_topology(Topology::walled(rows?, columns?)).with_cells(cells))
}
