//! John von Neumann's rule of 29 states, and Renato Nobili's and Tim Hutton's of 32.
//!
//! State 0 is ground, and 1 to 8 are cells being built. From 9 come arrows that point east, north,
//! west and south: ordinary ones, quiet and then excited, and special ones likewise. From 25 come
//! the confluent states.

use super::TreeRule;
use super::nodes::{CENTRE, E, Link, N, S, TreeBuilder, W};
use crate::pattern::rule::colours;

#[derive(Clone, Copy, PartialEq)]
enum Variant {
    Original,
    Nobili,
    Hutton,
}

/// `name` is in lower case.
pub(in crate::pattern::rule) fn von_neumann(name: &str) -> Option<TreeRule> {
    let (variant, name, last_state) = match name {
        "jvn29" | "jvn-29" => (Variant::Original, "JvN29", 28),
        "nobili32" | "jvn-32" => (Variant::Nobili, "Nobili32", 31),
        "hutton32" | "modjvn-32" => (Variant::Hutton, "Hutton32", 31),
        _ => return None,
    };
    let mut builder = TreeBuilder::default();
    let subtree = |state| {
        let cell = Cell { state, around: [0; 4] };
        cell.subtree(0, variant, last_state, &mut builder)
    };
    let centres = (0..=last_state).map(subtree).collect();
    let root = builder.add(centres);
    let tree = builder.finish(root, vec![CENTRE, E, N, W, S]);
    let colours = Some(colours::listed(&colours::VON_NEUMANN[..=usize::from(last_state)]));
    Some(TreeRule { colours, ..TreeRule::new(name, last_state, tree) })
}

/// East, north, west and south are 0 to 3.
type Direction = usize;

#[derive(Clone, Copy, PartialEq)]
struct Arrow {
    direction: Direction,
    is_excited: bool,
    is_special: bool,
}

impl Arrow {
    fn of(state: u8) -> Option<Self> {
        let bits = state.checked_sub(9).filter(|&bits| bits < 16)?;
        Some(Self {
            direction: (bits & 3).into(),
            is_excited: bits & 4 != 0,
            is_special: bits & 8 != 0,
        })
    }

    fn state(self, is_special: bool, is_excited: bool) -> u8 {
        9 + self.direction as u8 + 4 * u8::from(is_excited) + 8 * u8::from(is_special)
    }
}

/// All that a cell can tell of a neighbour, unless it is one of Hutton's arrows and points at it.
#[derive(Clone, Copy, PartialEq)]
enum Neighbour {
    /// An arrow that points at the cell.
    Input(Arrow),
    /// Any other arrow.
    Output,
    /// A confluent state that is passing a signal this way.
    Firing,
    Inert,
}

impl Neighbour {
    fn of(state: u8, side: Direction) -> Self {
        match (Arrow::of(state), state) {
            (Some(arrow), _) if arrow.direction == (side + 2) % 4 => Self::Input(arrow),
            (Some(_), _) => Self::Output,
            (None, 27 | 28 | 31) => Self::Firing,
            (None, 29 | 30) if usize::from(state - 29) == side % 2 => Self::Firing,
            _ => Self::Inert,
        }
    }
}

#[derive(Clone, Copy)]
struct Cell {
    state: u8,
    /// By direction.
    around: [u8; 4],
}

impl Cell {
    /// The node that reads the neighbours from `side` on. States that look alike share a branch.
    fn subtree(
        mut self,
        side: Direction,
        variant: Variant,
        last_state: u8,
        builder: &mut TreeBuilder,
    ) -> Link {
        if side == 4 {
            return self.next(variant).into();
        }
        let sees_all = variant == Variant::Hutton && self.points_to(side);
        let mut known: Vec<(Neighbour, Link)> = Vec::new();
        let mut links = Vec::new();
        for state in 0..=last_state {
            let kind = Neighbour::of(state, side);
            self.around[side] = state;
            links.push(match known.iter().find(|(other, _)| !sees_all && *other == kind) {
                Some(&(_, link)) => link,
                None => {
                    let link = self.subtree(side + 1, variant, last_state, builder);
                    known.push((kind, link));
                    link
                }
            });
        }
        builder.add(links)
    }

    fn points_to(&self, side: Direction) -> bool {
        Arrow::of(self.state).is_some_and(|arrow| arrow.direction == side)
    }

    fn neighbour(&self, side: Direction) -> Neighbour {
        Neighbour::of(self.around[side], side)
    }

    /// The arrows that point at it, looking west, south, east and north.
    fn inputs(&self) -> impl Iterator<Item = Arrow> {
        [2, 3, 0, 1].into_iter().filter_map(|side| match self.neighbour(side) {
            Neighbour::Input(arrow) => Some(arrow),
            _ => None,
        })
    }

    fn outputs(&self) -> impl Iterator<Item = Direction> {
        (0..4).filter(|&side| self.neighbour(side) == Neighbour::Output)
    }

    /// Whether an excited arrow of one kind points at it. An arrow ignores one of its own kind that
    /// it points at.
    fn has_signal(&self, is_special: bool) -> bool {
        let own = Arrow::of(self.state).filter(|own| own.is_special == is_special);
        let is_ignored =
            |input: Arrow| own.is_some_and(|own| own.direction == (input.direction + 2) % 4);
        self.inputs()
            .any(|input| input.is_excited && input.is_special == is_special && !is_ignored(input))
    }

    fn is_fed(&self) -> bool {
        (0..4).any(|side| !self.points_to(side) && self.neighbour(side) == Neighbour::Firing)
    }

    fn next(&self, variant: Variant) -> u8 {
        let [ordinary, special] = [false, true].map(|is_special| self.has_signal(is_special));
        match Arrow::of(self.state) {
            Some(arrow) if variant == Variant::Hutton => {
                self.huttons_arrow(arrow, ordinary, special)
            }
            Some(arrow) if if arrow.is_special { ordinary } else { special } => 0,
            Some(arrow) => arrow.state(arrow.is_special, ordinary || special || self.is_fed()),
            None if self.state >= 25 && special => 0,
            None if self.state >= 25 => self.confluent(variant, ordinary),
            None if variant == Variant::Hutton => self.huttons_building(ordinary, special),
            None if ordinary || special => {
                [1, 3, 5, 7, 11, 17, 19, 25, 10][usize::from(self.state)]
            }
            None => [0, 2, 4, 6, 8, 12, 18, 20, 9][usize::from(self.state)],
        }
    }

    fn confluent(&self, variant: Variant, has_signal: bool) -> u8 {
        let ordinary = || self.inputs().filter(|input| !input.is_special);
        let axes = |directions: &mut dyn Iterator<Item = Direction>| {
            directions.fold(0u8, |axes, direction| axes | 1 << (direction % 2))
        };
        let is_crossing = match variant {
            Variant::Original => false,
            Variant::Nobili => {
                axes(&mut ordinary().map(|input| input.direction)) == 3
                    && axes(&mut self.outputs()) == 3
            }
            Variant::Hutton => {
                self.state >= 29
                    || (self.state, self.inputs().count(), self.outputs().count()) == (25, 2, 2)
            }
        };
        let has_all_signals = has_signal && ordinary().all(|input| input.is_excited);
        let is_stored =
            variant == Variant::Nobili && self.state <= 28 && self.outputs().count() == 0;
        if is_crossing {
            let mut signals =
                ordinary().filter(|input| input.is_excited).map(|input| input.direction);
            [25, 29, 30, 31][usize::from(axes(&mut signals))]
        } else if is_stored && !has_all_signals {
            self.state
        } else {
            25 + u8::from(has_all_signals) + 2 * u8::from(matches!(self.state, 26 | 28))
        }
    }

    fn huttons_arrow(&self, arrow: Arrow, ordinary: bool, special: bool) -> u8 {
        let ahead = self.around[arrow.direction];
        let has_ordinary_input = self.inputs().any(|input| !input.is_special);
        match (arrow.is_special, arrow.is_excited, ahead) {
            (false, ..) if special => 0,
            (false, is_excited, _) if ordinary || self.is_fed() => match (is_excited, ahead) {
                (_, 8 | 17..=20) | (true, 4) | (false, 5) => 0,
                (true, 7) => 1,
                _ => arrow.state(false, true),
            },
            (false, true, 7) => 0,
            (false, true, 0..=3) => arrow.state(true, true),
            (false, ..) => arrow.state(false, false),
            (true, true, 1..=4) if has_ordinary_input => arrow.state(!ordinary, true),
            (true, true, 5..=8) if has_ordinary_input && !ordinary => arrow.state(false, false),
            (true, true, 0) => arrow.state(true, special),
            (true, ..) if ordinary => 0,
            (true, ..) => arrow.state(true, special || self.is_fed()),
        }
    }

    fn huttons_building(&self, ordinary: bool, special: bool) -> u8 {
        let Some(first) = self.inputs().find(|input| input.is_excited) else {
            return [0, 2, 4, 6, 8, 7, 17, 15, 8][usize::from(self.state)];
        };
        let turned = |turns: usize, is_special: bool| {
            Arrow { direction: (first.direction + turns) % 4, ..first }.state(is_special, false)
        };
        match (self.state, ordinary) {
            (0, false) if special => turned(0, false),
            (0..=4, false) | (0..=3, true) => 2 * self.state + u8::from(ordinary),
            (4, true) => turned(2, false),
            (5, true) if first.is_special => 25 + first.direction as u8,
            (5, true) => turned(0, true),
            (6, true) => turned(2, true),
            (7, true) => 25,
            (_, true) => turned(1, false),
            (5, false) => turned(3, false),
            (6, false) => turned(1, true),
            (7, false) => turned(3, true),
            (_, false) => turned(0, false),
        }
    }
}
