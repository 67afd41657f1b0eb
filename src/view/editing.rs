//! What a pointer does to a timeline: drawing, stamping, and asking what is there.

use super::{Cell, Timeline};
use crate::build::{Built, CombineError, Combiner, GridError, Operation, Piece, Setup, Warning};
use crate::cells::{CellSet, States};
use crate::geometry::{BigPoint, Bounds, Coordinate, Count, Point, Symmetry};
use crate::identify::{IdentifyOptions, Identity, object_at};
use crate::pattern::Pattern;
use crate::pattern::topology::Topology;
use crate::pattern::universe::Universe;
use crate::simulation::SimulationError;

/// More than any screen has.
const MAX_LINE: f64 = 65536.0;
/// The cells round an object that are fetched to identify it: more than it can span.
const OBJECT_REACH: u64 = 512;

/// The cells from one to another, of which a quick pointer skips some. There are at most 65,537.
///
/// ```
/// let line = life_sparse::view::line([0.into(), 0.into()], [4.into(), 2.into()]);
/// assert_eq!(line.population(), 5);
/// ```
pub fn line([x, y]: Cell, [to_x, to_y]: Cell) -> CellSet {
    let [dx, dy] = [&to_x - &x, &to_y - &y].map(|distance| distance.to_f64());
    let steps = dx.abs().max(dy.abs()).max(1.0);
    let cell = |step: i64| {
        let [x, y] = [dx, dy].map(|distance| (distance * step as f64 / steps).round() as i64);
        Point::new(x, y)
    };
    (0..=steps.min(MAX_LINE) as i64).map(cell).collect::<CellSet>().translated(x, y)
}

impl Timeline {
    /// Starts a stroke at a cell, as a new edit, and says which state it paints: that of the `pen`,
    /// or 0 if the cell is in that state already.
    pub fn start_stroke(&mut self, cell: Cell, pen: u8) -> u8 {
        let is_painted = self.now().states_within(&Bounds::of_cell(cell.clone())).highest() == pen;
        let state = if is_painted { 0 } else { pen };
        self.edit(self.painted(&line(cell.clone(), cell), state));
        state
    }

    /// Paints more cells, as part of the last edit.
    pub fn continue_stroke(&mut self, cells: &CellSet, state: u8) {
        self.amend(self.painted(cells, state));
    }

    fn painted(&self, cells: &CellSet, state: u8) -> Pattern {
        let states = self.now().states();
        self.now().pattern().with_states(match state {
            0 => states.within(&(states.cells() - cells)),
            _ => States::uniform(cells, state).over(states),
        })
    }

    /// Empties a rectangle, as a new edit.
    pub fn clear(&mut self, rectangle: &Bounds) {
        self.edit(self.painted(&self.now().window(rectangle), 0));
    }

    /// Combines a pattern's cells with those of this generation, as a new edit. A torus wraps them,
    /// and any other edge refuses them.
    pub fn stamp(&mut self, stamp: &Pattern, operation: Operation) -> Result<(), CombineError> {
        self.edit(combined(self.now().pattern(), stamp, operation)?);
        Ok(())
    }

    /// Turns a rectangle about its middle, as a new edit, and says where it then is.
    pub fn turn(&mut self, rectangle: &Bounds, symmetry: Symmetry) -> Result<Bounds, CombineError> {
        let corner = |cell: BigPoint| CellSet::from_bitmap([[1]]).shifted(cell);
        let outline =
            (&corner(rectangle.first()) | &corner(rectangle.last())).transformed(symmetry);
        let Some(turned) = outline.bounds() else { return Ok(rectangle.clone()) };
        // Rounding towards zero lets a turn back undo this exactly.
        let start = |from: &Coordinate, side: &Count, new_side: &Count| {
            Coordinate(&from.0 + (Coordinate::from(side) - new_side).0 / 2)
        };
        let x = start(&rectangle.x, &rectangle.width, &turned.width);
        let y = start(&rectangle.y, &rectangle.height, &turned.height);
        let part = self.part(rectangle).with_topology(Topology::PLANE);
        let states = part.states().transformed(symmetry).translated(&x - &turned.x, &y - &turned.y);
        let rest = self.painted(part.cells(), 0);
        self.edit(combined(rest, &part.with_states(states), Operation::Or)?);
        Ok(Bounds { x, y, ..turned })
    }

    /// Goes on under another rule and grid, as a new edit. The cells are centred on a new grid, which
    /// must have room for them.
    pub fn move_to(&mut self, universe: &Universe) -> Result<(), GridError> {
        let grid = *universe.topology();
        let mut setup = Setup::default().rule(universe.rule().clone()).grid(grid);
        if grid != *self.now().topology() && !grid.is_plane() {
            setup = setup.centred();
        }
        let Built { pattern, warnings } = setup.apply(&self.now().pattern())?;
        if let Some(Warning::Clipped(lost, grid)) = warnings.into_iter().next() {
            return Err(GridError::Outside(lost, grid));
        }
        self.edit(pattern);
        Ok(())
    }

    /// The cells inside a rectangle, under this generation's rule and with no name.
    pub fn part(&self, rectangle: &Bounds) -> Pattern {
        let now = self.now();
        Pattern::default()
            .with_rule(now.rule().clone())
            .with_topology(*now.topology())
            .with_generation(now.generation())
            .with_states(now.states_within(rectangle))
    }

    /// The object that has a live cell, as [`object_at`] gives it. Only the cells near it are fetched.
    pub fn object_at(
        &self,
        cell: Cell,
        options: &IdentifyOptions,
    ) -> Result<Option<(Pattern, Identity)>, SimulationError> {
        let near = self.part(&Bounds::of_cell(cell.clone()).padded(OBJECT_REACH));
        let [x, y] = cell;
        object_at(&near, x, y, options)
    }
}

fn combined(base: Pattern, stamp: &Pattern, operation: Operation) -> Result<Pattern, CombineError> {
    let mut pieces =
        [stamp.clone().with_generation(base.generation()), base.clone()].map(Piece::new);
    // The first piece's states are on top, but it is also the one that others are taken from.
    if operation == Operation::Minus {
        pieces.reverse();
    }
    let combiner = Combiner::default().rule(base.rule().clone()).grid(*base.topology());
    let whole = combiner.operation(operation).combine(&pieces)?.pattern;
    Ok(base.with_states(whole.states().clone()))
}
