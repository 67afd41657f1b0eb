//! Recognising squares that hold nothing but a stream of spaceships, and the lanes that it uses.
//!
//! A square **flows** in a direction if, four generations on, all that its cells decide is just
//! those cells moved that way. That is a fact about each 9x9 neighbourhood, so it holds of a square
//! if it holds of nine overlapping smaller ones. And it goes on holding, since every later
//! neighbourhood is a copy of an earlier one.
//!
//! A **lane** is a line along the direction of flow. Two squares that flow in opposite directions,
//! and whose cells are never in lanes near each other, evolve together just as they do apart.

use crate::engine::kernel::{Kernel, Square};

/// How far a glider or a c/2 ship goes in four generations: north or west. A line is an index here.
pub(super) const BACKWARDS: [(i32, i32); 4] = [(-1, -1), (1, -1), (0, -2), (-2, 0)];
/// Lanes are recorded in groups of this many, modulo 64 groups.
const GROUP: u32 = 4;
const SIDE: usize = 32;
const GENERATIONS: usize = 4;
/// The length of a flow as a table's key.
pub(super) const FLOW_WORDS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Flow {
    /// A bit for each line along which it flows forwards, and for each along which it flows back.
    pub(super) forwards: u8,
    pub(super) backwards: u8,
    /// For each line, the groups of lanes that a live cell or one of its neighbours is ever in.
    lanes: [u64; 4],
}

/// The number of the lane through a cell, for a line. It is linear, and wraps.
fn lane(line: usize, x: u32, y: u32) -> u32 {
    [x.wrapping_sub(y), x.wrapping_add(y), x, y][line]
}

impl Flow {
    pub(super) const EMPTY: Flow = Flow { forwards: 0xf, backwards: 0xf, lanes: [0; 4] };
    pub(super) const NONE: Flow = Flow { forwards: 0, backwards: 0, lanes: [0; 4] };

    pub(super) fn is_none(&self) -> bool {
        self.forwards | self.backwards == 0
    }

    /// All zeros if nothing flows, since its lanes are then of no use.
    pub(super) fn to_words(self) -> [u64; FLOW_WORDS] {
        let [a, b, c, d] = if self.is_none() { Flow::NONE.lanes } else { self.lanes };
        [u16::from_le_bytes([self.forwards, self.backwards]).into(), a, b, c, d]
    }

    #[inline(always)]
    pub(super) fn from_words([directions, lanes @ ..]: [u64; FLOW_WORDS]) -> Flow {
        let [forwards, backwards, ..] = directions.to_le_bytes();
        Flow { forwards, backwards, lanes }
    }

    pub(super) fn of_square(start: &Square, kernel: &Kernel) -> Flow {
        let later = kernel.next_four(start, 0);
        let mut flow = Flow::NONE;
        for (line, (dx, dy)) in BACKWARDS.into_iter().enumerate() {
            flow.forwards |= u8::from(is_moved(start, &later[GENERATIONS - 1], -dx, -dy)) << line;
            flow.backwards |= u8::from(is_moved(start, &later[GENERATIONS - 1], dx, dy)) << line;
        }
        if !flow.is_none() {
            let phases = [start].into_iter().chain(&later[..GENERATIONS - 1]);
            phases.enumerate().for_each(|(spoilt, square)| flow.add_lanes(square, spoilt));
        }
        flow
    }

    fn add_lanes(&mut self, square: &Square, spoilt: usize) {
        for (&row, y) in square.iter().zip(0..).take(SIDE - spoilt).skip(spoilt) {
            for x in crate::cells::set_bits((row & inner_columns(spoilt)).into()) {
                for (line, lanes) in self.lanes.iter_mut().enumerate() {
                    // A diagonal neighbour is two lanes away. Five lanes touch at most two groups.
                    let middle = lane(line, x, y);
                    let reach = if line < 2 { 2 } else { 1 };
                    for lane in [middle.wrapping_sub(reach), middle.wrapping_add(reach)] {
                        *lanes |= 1 << (lane / GROUP % u64::BITS);
                    }
                }
            }
        }
    }

    /// Takes in a part of the square whose top left is at `x`, `y`: multiples of [`GROUP`].
    pub(super) fn add_part(&mut self, part: &Flow, x: u32, y: u32) {
        self.forwards &= part.forwards;
        self.backwards &= part.backwards;
        for (line, lanes) in self.lanes.iter_mut().enumerate() {
            *lanes |= part.lanes[line].rotate_left(lane(line, x, y) / GROUP);
        }
    }

    /// Whether this flows forwards and `other` back, along one line and in lanes apart.
    pub(super) fn passes(&self, other: &Flow) -> bool {
        let opposed = self.forwards & other.backwards;
        (0..BACKWARDS.len())
            .any(|line| opposed >> line & 1 == 1 && self.lanes[line] & other.lanes[line] == 0)
    }
}

fn inner_columns(margin: usize) -> u32 {
    u32::MAX << margin & u32::MAX >> margin
}

fn is_moved(start: &Square, later: &Square, dx: i32, dy: i32) -> bool {
    (GENERATIONS..SIDE - GENERATIONS).all(|y| {
        let source = start[y.wrapping_add_signed(-dy as isize)];
        (source.rotate_left(dx.cast_unsigned()) ^ later[y]) & inner_columns(GENERATIONS) == 0
    })
}
