//! What a tile at the edge of a grid sees beyond that edge.
//!
//! Every grid that wraps is the plane folded up, so the part of a window that is outside the grid
//! is filled with the cells that lie there when it is unfolded. The kernel needs no other help.

use super::field::{RIM, Rows, SIDE, TileId, VOID, WINDOW};
use crate::geometry::Point;
use crate::topology::Topology;

const LAST: i64 = WINDOW as i64 - 1;

pub(super) struct Seam {
    /// The cells of the window that are on the grid.
    pub(super) inside: [u32; WINDOW],
    /// The tiles that are seen across the edge. Each of them sees this one too.
    pub(super) partners: Vec<(Point, TileId)>,
    patches: Vec<Patch>,
}

/// Some cells of one row of a partner, and where they appear in the window.
struct Patch {
    route: Route,
    cells: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Route {
    partner: u8,
    from_row: u8,
    to_row: u8,
    rotation: u8,
}

impl Seam {
    /// The seam of the tile at `place`, unless its window lies wholly on the grid.
    pub(super) fn new(place: Point, topology: &Topology) -> Option<Box<Seam>> {
        let cell = |x: i64, y: i64| Point::new(place.x * SIDE - RIM + x, place.y * SIDE - RIM + y);
        if topology.contains(cell(0, 0)) && topology.contains(cell(LAST, LAST)) {
            return None;
        }
        // A tile that the edge cuts short sees less far: a rim's width from its last real cell.
        let columns = (RIM..RIM + SIDE).filter(|&x| topology.contains(cell(x, RIM))).count() as i64;
        let rows = (RIM..RIM + SIDE).filter(|&y| topology.contains(cell(RIM, y))).count() as i64;
        let mut seam = Seam { inside: [0; _], partners: Vec::new(), patches: Vec::new() };
        for y in 0..rows + 2 * RIM {
            for x in 0..columns + 2 * RIM {
                if topology.contains(cell(x, y)) {
                    seam.inside[y as usize] |= 1 << x;
                } else if let Some(source) = topology.resolve(cell(x, y)) {
                    seam.show(source, Point::new(x, y));
                }
            }
        }
        Some(Box::new(seam))
    }

    /// Arranges for a cell of the grid to appear at a place in the window.
    fn show(&mut self, source: Point, at: Point) {
        let place = Point::new(source.x.div_euclid(SIDE), source.y.div_euclid(SIDE));
        let partner =
            self.partners.iter().position(|&(known, _)| known == place).unwrap_or_else(|| {
                self.partners.push((place, VOID));
                self.partners.len() - 1
            });
        let column = source.x.rem_euclid(SIDE) + RIM;
        let route = Route {
            partner: partner as u8,
            from_row: source.y.rem_euclid(SIDE) as u8,
            to_row: at.y as u8,
            rotation: (at.x - column).rem_euclid(LAST + 1) as u8,
        };
        match self.patches.last_mut() {
            Some(patch) if patch.route == route => patch.cells |= 1 << column,
            _ => self.patches.push(Patch { route, cells: 1 << column }),
        }
    }

    pub(super) fn lacks_a_partner(&self) -> bool {
        self.partners.iter().any(|&(_, partner)| partner == VOID)
    }

    /// Fills in the part of the window that is off the grid.
    pub(super) fn add_what_lies_beyond(&self, now: &[Rows], window: &mut [u32; WINDOW]) {
        for &Patch { route, cells } in &self.patches {
            let (_, partner) = self.partners[usize::from(route.partner)];
            let row = now[partner as usize].0[usize::from(route.from_row)];
            window[usize::from(route.to_row)] |= (row & cells).rotate_left(route.rotation.into());
        }
    }
}
