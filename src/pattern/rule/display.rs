//! The canonical spelling of a rule.

use std::fmt;

use base64::Engine;

use super::{
    ALL_LIVE, BASE64, CENTRE, HEXAGONAL, MOORE, Neighbourhood, Rule, VON_NEUMANN, hensel, map_index,
};

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (neighbours, suffix) in [(MOORE, ""), (VON_NEUMANN, "V"), (HEXAGONAL, "H")] {
            if let Some(counts) = self.counts(neighbours) {
                let [birth, survival] = counts.map(|counts| -> String {
                    ('0'..='8')
                        .zip(0..)
                        .filter(|(_, n)| counts >> n & 1 == 1)
                        .map(|(c, _)| c)
                        .collect()
                });
                return write!(f, "B{birth}/S{survival}{suffix}");
            }
        }
        if self.is_isotropic() {
            return write!(f, "B{}/S{}", self.lettered(0), self.lettered(CENTRE));
        }
        self.write_map(f)
    }
}

impl Rule {
    fn lettered(&self, centre: Neighbourhood) -> String {
        let mut text = String::new();
        for (digit, count) in ('0'..='8').zip(0..) {
            let letters = |lives: bool| -> String {
                let chosen =
                    hensel::letters(count).filter(|(_, n)| self.lives(n | centre) == lives);
                chosen.map(|(letter, _)| letter).collect()
            };
            let with = letters(true);
            let without = letters(false);
            let occurs = match count {
                0 => self.lives(centre),
                8 => self.lives(centre | MOORE),
                _ => !with.is_empty(),
            };
            if occurs {
                text.push(digit);
                match without.len() {
                    0 => {}
                    left_out if left_out + 1 < with.len() => text.extend(["-", &without]),
                    _ => text.push_str(&with),
                }
            }
        }
        text
    }

    fn write_map(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The short hexagonal form is not written: no document fixes the order of its cells.
        let ignores_corners =
            |cells| self.lives(cells) == self.lives(cells & (VON_NEUMANN | CENTRE));
        let neighbours = if (0..=ALL_LIVE).all(ignores_corners) { VON_NEUMANN } else { MOORE };
        let mut table = vec![0u8; (2 << neighbours.count_ones()) / 8];
        for cells in (0..=ALL_LIVE).filter(|&cells| self.lives(cells)) {
            let index = map_index(cells, neighbours);
            table[index / 8] |= 0x80 >> (index % 8);
        }
        write!(f, "MAP{}", BASE64.encode(table))
    }
}
