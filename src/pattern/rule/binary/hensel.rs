//! The letters for the arrangements of neighbours: Alan Hensel's, and those for a hexagon.

use super::{E, HEXAGONAL, MOORE, N, NE, NW, Neighbourhood, S, SE, SW, W, turn};
use crate::geometry::Symmetry;

/// One example of each arrangement of one to four neighbours, alphabetical within a count.
#[rustfmt::skip]
const EXAMPLES: [(char, Neighbourhood); 31] = [
    ('c', NW), ('e', N),

    ('a', NW | N), ('c', NW | NE), ('e', N | W), ('i', N | S), ('k', NW | E), ('n', NW | SE),

    ('a', NW | N | W), ('c', NW | NE | SW), ('e', N | W | E), ('i', NW | N | NE),
    ('j', NW | N | E), ('k', NW | E | S), ('n', NW | NE | E), ('q', NW | N | SE),
    ('r', NW | N | S), ('y', NW | NE | S),

    ('a', NW | N | NE | E), ('c', NW | NE | SW | SE), ('e', N | W | E | S),
    ('i', NW | NE | W | E), ('j', NW | N | E | S), ('k', NW | NE | W | S),
    ('n', NW | N | NE | SW), ('q', NW | N | W | SE), ('r', NW | N | W | E),
    ('t', NW | N | NE | S), ('w', NW | N | E | SE), ('y', NW | NE | E | SW),
    ('z', NW | N | S | SE),
];

/// The letters for `count` neighbours, each with an example. Counts 0 and 8 have none.
pub(super) fn letters(count: u32) -> impl Iterator<Item = (char, Neighbourhood)> {
    // Above four, a letter names the arrangement of the dead neighbours.
    let (listed, invert) = if count > 4 { (8 - count, MOORE) } else { (count, 0) };
    (EXAMPLES.into_iter())
        .filter(move |(_, example)| example.count_ones() == listed)
        .map(move |(letter, example)| (letter, example ^ invert))
}

/// Whether one arrangement is a rotation or reflection of the other.
pub(super) fn alike(example: Neighbourhood, neighbours: Neighbourhood) -> bool {
    Symmetry::ALL.into_iter().any(|symmetry| turn(example, symmetry) == neighbours)
}

/// Ortho, meta or para: the letter for two, three or four live neighbours of a hexagon.
pub(super) fn hexagonal_letter(live: Neighbourhood) -> char {
    const RING: [Neighbourhood; 6] = [NW, N, E, SE, S, W];
    let marked = if live.count_ones() == 4 { live ^ HEXAGONAL } else { live };
    let pairs_apart = |gap: usize| {
        (0..6).filter(|&i| marked & RING[i] != 0 && marked & RING[(i + gap) % 6] != 0).count()
    };
    match (marked.count_ones(), pairs_apart(1)) {
        (2, 1) | (3, 2) => 'o',
        (2, 0) if pairs_apart(2) == 1 => 'm',
        (3, 1) => 'm',
        _ => 'p',
    }
}
