//! The letters for the arrangements of neighbours: Alan Hensel's, and those for a hexagon.

use super::{
    BinaryRule, CENTRE, E, HEXAGONAL, MOORE, N, NE, NW, Neighbourhood, S, SE, SW, W, turn,
};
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

/// For each of those, its eight rotations and reflections.
pub(crate) const LETTERS: [[Neighbourhood; 8]; EXAMPLES.len()] = {
    const RING: [Neighbourhood; 8] = [N, NE, E, SE, S, SW, W, NW];
    let mut letters = [[0; 8]; EXAMPLES.len()];
    let mut index = 0;
    while index < EXAMPLES.len() * 64 {
        let (letter, image, place) = (index / 64, index / 8 % 8, index % 8);
        if EXAMPLES[letter].1 & RING[place] != 0 {
            let reflected = if image < 4 { place } else { 8 - place };
            letters[letter][image] |= RING[(reflected + 2 * image) % 8];
        }
        index += 1;
    }
    letters
};

/// A letter on which a rule differs from a B/S rule.
#[derive(Clone, Copy)]
pub(crate) struct Exception {
    /// Its place in [`LETTERS`].
    pub(crate) letter: usize,
    /// Whether that arrangement is of the dead neighbours.
    pub(crate) is_of_dead_cells: bool,
    pub(crate) is_survival: bool,
}

impl BinaryRule {
    /// For an isotropic rule, the birth and survival counts that leave the fewest exceptions.
    pub(crate) fn nearest_counts(&self) -> Option<([u16; 2], Vec<Exception>)> {
        let mut counts = [0; 2];
        let mut exceptions = Vec::new();
        for is_survival in [false, true] {
            for count in 0..=8 {
                let (lives, others) = self.majority(is_survival, count);
                counts[usize::from(is_survival)] |= u16::from(lives) << count;
                exceptions.extend(others);
            }
        }
        self.is_isotropic().then_some((counts, exceptions))
    }

    /// Whether a cell lives under most letters of a count, and the other letters.
    fn majority(&self, is_survival: bool, count: u32) -> (bool, Vec<Exception>) {
        let is_of_dead_cells = count > 4;
        let centre = if is_survival { CENTRE } else { 0 };
        let flips = if is_of_dead_cells { MOORE } else { 0 };
        let neighbours = |letter: usize| EXAMPLES[letter].1 ^ flips;
        let (living, dying): (Vec<_>, Vec<_>) = (0..EXAMPLES.len())
            .filter(|&letter| neighbours(letter).count_ones() == count)
            .map(|letter| Exception { letter, is_of_dead_cells, is_survival })
            .partition(|exception| self.lives(centre | neighbours(exception.letter)));
        let lives = match count {
            0 | 8 => self.lives(centre | flips),
            _ => living.len() > dying.len(),
        };
        (lives, if lives { dying } else { living })
    }
}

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
