//! The canonical spelling of a rule.

use std::fmt;

use base64::Engine;

use super::{
    ALL_LIVE, BASE64, BinaryRule, CENTRE, HEXAGONAL, MOORE, MapOrder, Neighbourhood, VON_NEUMANN,
    hensel, map_index,
};

/// A rule's births and survivals in digits and letters, and the letter of its neighbourhood.
pub(in crate::pattern::rule) struct Notation {
    pub(in crate::pattern::rule) birth: String,
    pub(in crate::pattern::rule) survival: String,
    pub(in crate::pattern::rule) suffix: &'static str,
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "B{}/S{}{}", self.birth, self.survival, self.suffix)
    }
}

impl fmt::Display for BinaryRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = (0..8).map(|above| u8::from(self.lives(above << 6)) << above).sum();
        match self.notation() {
            Some(notation) => notation.fmt(f),
            None if number % 2 == 0 && *self == Self::wolfram(number) => write!(f, "W{number}"),
            None => f.write_str(&self.shortest_map()),
        }
    }
}

impl BinaryRule {
    pub(in crate::pattern::rule) fn notation(&self) -> Option<Notation> {
        let counted =
            [MOORE, VON_NEUMANN, HEXAGONAL].into_iter().find(|&n| self.counts(n).is_some());
        self.notation_on(counted.unwrap_or(MOORE))
    }

    /// `None` if only a MAP can say it in this neighbourhood.
    pub(in crate::pattern::rule) fn notation_on(
        &self,
        neighbours: Neighbourhood,
    ) -> Option<Notation> {
        let digits = |counts: u16| {
            ('0'..='8').zip(0..).filter(|(_, n)| counts >> n & 1 == 1).map(|(c, _)| c).collect()
        };
        let (birth, survival) = match self.counts(neighbours) {
            Some([birth, survival]) => (digits(birth), digits(survival)),
            None if neighbours == MOORE && self.is_isotropic() => {
                (self.lettered(0), self.lettered(CENTRE))
            }
            None => return None,
        };
        let suffix = match neighbours {
            VON_NEUMANN => "V",
            HEXAGONAL => "H",
            _ => "",
        };
        Some(Notation { birth, survival, suffix })
    }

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

    /// The hexagonal form is not chosen, since programs disagree on the order of its cells.
    pub(in crate::pattern::rule) fn shortest_map(&self) -> String {
        let ignores_corners =
            |cells| self.lives(cells) == self.lives(cells & (VON_NEUMANN | CENTRE));
        self.map_on(if (0..=ALL_LIVE).all(ignores_corners) { VON_NEUMANN } else { MOORE })
    }

    pub(in crate::pattern::rule) fn map_on(&self, neighbours: Neighbourhood) -> String {
        let mut table = vec![0u8; (2 << neighbours.count_ones()) / 8];
        for cells in (0..=ALL_LIVE).filter(|&cells| self.lives(cells)) {
            let index = map_index(cells, neighbours, MapOrder::Reading);
            table[index / 8] |= 0x80 >> (index % 8);
        }
        format!("MAP{}", BASE64.encode(table))
    }
}
