//! The surface that a pattern lives on: the infinite plane, or a bounded grid.

mod moves;
mod suffix;

use std::fmt;

use num_bigint::BigInt;

use crate::cells::{CellSet, States};
use crate::geometry::{Bounds, Point, Symmetry};
use crate::text::counted;

pub use suffix::ParseTopologyError;

/// The infinite plane, or a grid whose edges are walls or are joined to each other.
///
/// A grid's top left cell is (0, 0). It parses from Golly's rule suffix, without the colon.
///
/// ```
/// use life_sparse::Topology;
///
/// let torus: Topology = "T30,20".parse()?;
/// assert_eq!((torus.width(), torus.height()), (Some(30), Some(20)));
/// assert_eq!(Topology::walled(4, 3).suffix().as_deref(), Some("P3,4"));
/// # Ok::<(), life_sparse::ParseTopologyError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Topology {
    edges: Edges,
    /// Width and height; `None` is infinite.
    sides: [Option<u32>; 2],
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
enum Edges {
    #[default]
    Walls,
    /// Opposite edges are joined. Crossing one pair can shift or reverse the other coordinate:
    /// index 0 is what happens to x past the top or bottom, index 1 to y past the sides.
    Opposite { shift: [i64; 2], twist: [bool; 2] },
    /// The top is joined to the left and the bottom to the right: a sphere.
    Adjacent,
}

impl Topology {
    /// The infinite plane.
    pub const PLANE: Topology = Topology { edges: Edges::Walls, sides: [None, None] };

    /// A grid of `rows` by `columns` cells, outside which everything is dead.
    pub const fn walled(rows: u32, columns: u32) -> Topology {
        Topology { edges: Edges::Walls, sides: [Some(columns), Some(rows)] }
    }

    /// A grid whose opposite edges are joined. `None` if a side is 0, here and below.
    ///
    /// Grids with shifts or infinite sides are made by parsing.
    ///
    /// ```
    /// assert_eq!(life_sparse::Topology::torus(20, 30), "T30,20".parse().ok());
    /// ```
    pub const fn torus(rows: u32, columns: u32) -> Option<Topology> {
        Self::joined(Edges::Opposite { shift: [0, 0], twist: [false, false] }, rows, columns)
    }

    /// A torus on which crossing the top or bottom swaps left and right.
    ///
    /// ```
    /// assert_eq!(life_sparse::Topology::klein_bottle(20, 30), "K30*,20".parse().ok());
    /// ```
    pub const fn klein_bottle(rows: u32, columns: u32) -> Option<Topology> {
        Self::joined(Edges::Opposite { shift: [0, 0], twist: [true, false] }, rows, columns)
    }

    /// A torus with both pairs of edges twisted.
    ///
    /// ```
    /// assert_eq!(life_sparse::Topology::cross_surface(20, 30), "C30,20".parse().ok());
    /// ```
    pub const fn cross_surface(rows: u32, columns: u32) -> Option<Topology> {
        Self::joined(Edges::Opposite { shift: [0, 0], twist: [true, true] }, rows, columns)
    }

    /// A square whose top is joined to its left, and its bottom to its right.
    ///
    /// ```
    /// assert_eq!(life_sparse::Topology::sphere(30), "S30".parse().ok());
    /// assert_eq!(life_sparse::Topology::sphere(0), None);
    /// ```
    pub const fn sphere(side: u32) -> Option<Topology> {
        Self::joined(Edges::Adjacent, side, side)
    }

    const fn joined(edges: Edges, rows: u32, columns: u32) -> Option<Topology> {
        if rows == 0 || columns == 0 {
            return None;
        }
        Some(Topology { edges, sides: [Some(columns), Some(rows)] })
    }

    /// The number of columns, unless it is infinite.
    pub fn width(&self) -> Option<u32> {
        self.sides[0]
    }

    /// The number of rows, unless it is infinite.
    pub fn height(&self) -> Option<u32> {
        self.sides[1]
    }

    /// Whether this is the infinite plane.
    pub fn is_plane(&self) -> bool {
        *self == Self::PLANE
    }

    /// Whether a cell is on the grid.
    pub fn contains(&self, cell: Point) -> bool {
        let within = |at, side: Option<u32>| side.is_none_or(|side| (0..side.into()).contains(&at));
        within(cell.x, self.sides[0]) && within(cell.y, self.sides[1])
    }

    /// The cells that are on the grid.
    pub fn clip(&self, cells: &CellSet) -> CellSet {
        self.clip_states(&cells.clone().into()).cells().clone()
    }

    pub(crate) fn clip_states(&self, states: &States) -> States {
        let bounds = if self.is_plane() { None } else { states.cells().bounds() };
        bounds.map_or_else(|| states.clone(), |bounds| states.clipped(&self.extend(bounds)))
    }

    /// The cells moved to the middle of the grid; along an infinite side, to either side of 0.
    pub fn centre(&self, cells: &CellSet) -> CellSet {
        let Some(bounds) = cells.bounds() else { return cells.clone() };
        let sizes = [bounds.width, bounds.height].map(|size| BigInt::from(size.0));
        let corner = [0, 1].map(|axis| (self.sides[axis].unwrap_or(0) - &sizes[axis]) / 2);
        cells.placed_at(0, 0).shifted(corner)
    }

    /// A rectangle with each axis that the grid bounds replaced by the grid's own.
    pub(crate) fn extend(&self, mut bounds: Bounds) -> Bounds {
        if let Some(width) = self.width() {
            bounds.x = 0.into();
            bounds.width = u64::from(width).into();
        }
        if let Some(height) = self.height() {
            bounds.y = 0.into();
            bounds.height = u64::from(height).into();
        }
        bounds
    }

    pub(crate) fn sides(&self) -> [Option<u32>; 2] {
        self.sides
    }

    /// The whole grid, if it is finite.
    pub fn rectangle(&self) -> Option<Bounds> {
        Some(Bounds::new(0, 0, self.width()?.into(), self.height()?.into()))
    }

    /// Whether what leaves the grid comes back somewhere else.
    ///
    /// ```
    /// use life_sparse::Topology;
    ///
    /// assert!(Topology::torus(9, 9).unwrap().wraps() && !Topology::walled(9, 9).wraps());
    /// ```
    pub fn wraps(&self) -> bool {
        self.edges != Edges::Walls
    }

    /// Whether this is a finite grid with walls: all that a board can say.
    pub(crate) fn is_board(&self) -> bool {
        !self.wraps() && self.rectangle().is_some()
    }

    /// The ways in which crossing an edge turns a pattern.
    pub(crate) fn twists(&self) -> &'static [Symmetry] {
        match self.edges {
            Edges::Opposite { twist: [true, false], .. } => &[Symmetry::FlipLeftRight],
            Edges::Opposite { twist: [false, true], .. } => &[Symmetry::FlipUpDown],
            Edges::Opposite { twist: [true, true], .. } => {
                &[Symmetry::FlipLeftRight, Symmetry::FlipUpDown]
            }
            Edges::Adjacent => &[Symmetry::Clockwise],
            _ => &[],
        }
    }

    /// The cell of the grid that is seen at `place`; `None` behind a wall.
    ///
    /// It crosses one edge at a time, so `place` should be within a few grids' widths.
    pub(crate) fn resolve(&self, place: Point) -> Option<Point> {
        let mut at = [place.x, place.y];
        let sides = self.sides.map(|side| side.map_or(0, i64::from));
        let outside = |at: [i64; 2], axis: usize| {
            self.sides[axis].is_some() && !(0..sides[axis]).contains(&at[axis])
        };
        while let Some(axis) = [1, 0].into_iter().find(|&axis| outside(at, axis)) {
            let along = 1 - axis;
            let direction = if at[axis] < 0 { -1 } else { 1 };
            match self.edges {
                Edges::Walls => return None,
                Edges::Opposite { shift, twist } => {
                    at[axis] -= direction * sides[axis];
                    if twist[along] {
                        at[along] = sides[along] - 1 - shift[along] - at[along];
                    } else {
                        at[along] += direction * shift[along];
                    }
                }
                Edges::Adjacent => {
                    let mirror = if direction < 0 { -1 } else { 2 * sides[axis] - 1 };
                    (at[axis], at[along]) = (at[along], mirror - at[axis]);
                }
            }
        }
        Some(Point::new(at[0], at[1]))
    }

    /// The cell of the grid that lies (`dx`, `dy`) from `cell`.
    pub(crate) fn neighbour(&self, cell: Point, (dx, dy): (i64, i64)) -> Option<Point> {
        self.resolve(cell.offset(dx, dy)?)
    }
}

impl fmt::Display for Topology {
    /// In words, such as `torus of 20 rows by 30 columns`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = match self.edges {
            Edges::Walls if self.is_plane() => return f.write_str("infinite plane"),
            Edges::Walls => "walled grid",
            Edges::Opposite { twist: [false, false], .. } if self.rectangle().is_none() => "tube",
            Edges::Opposite { twist: [false, false], shift: [0, 0] } => "torus",
            Edges::Opposite { twist: [false, false], .. } => "shifted torus",
            Edges::Opposite { twist: [true, true], .. } => "cross-surface",
            Edges::Opposite { .. } => "Klein bottle",
            Edges::Adjacent => "sphere",
        };
        let rows = self.height().map(|n| counted(u64::from(n), "row"));
        let columns = self.width().map(|n| counted(u64::from(n), "column"));
        write!(f, "{name} of {}", rows.into_iter().chain(columns).collect::<Vec<_>>().join(" by "))
    }
}

impl fmt::Debug for Topology {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Topology({})", self.suffix().unwrap_or_else(|| self.to_string()))
    }
}
