//! The colours that Golly gives to states.

use super::marked::Marks;
use super::{Family, Rule};

/// Red, green and blue.
pub(super) type Colour = [u8; 3];

const GROUND: u32 = 0x303030;
const RED: Colour = [0xff, 0, 0];
const YELLOW: Colour = [0xff, 0xff, 0];

const HISTORY: [u32; 7] = [GROUND, 0x00ff00, 0x000080, 0xd8ffd8, 0xff0000, 0xffff00, 0x606060];
const SUPER: [u32; 26] = [
    GROUND, 0x00ff00, 0x0000a0, 0xffd8ff, 0xff0000, 0xffff00, 0x606060, 0xff69b4, 0x800080,
    0x00bfff, 0x004080, 0x40e0d0, 0x008040, 0xffffff, 0xff6347, 0xfa8072, 0xdb7093, 0xffa500,
    0xf5deb3, 0x00ffff, 0xc0c0c0, 0xc0ff80, 0xffb6c1, 0x00ff7f, 0x010101, 0xff007f,
];
const INVESTIGATOR: [u32; 21] = [
    0x000000, 0x00ec5b, 0x00c0fe, 0xfe0000, 0xfefefe, 0x4b4b4b, 0xef29fe, 0x400080, 0xfee600,
    0x968000, 0x82c800, 0x007828, 0xfe8c00, 0x8c4600, 0x0000fe, 0xc0c0c0, 0x808080, 0xfe708c,
    0xae00a8, 0x00987f, 0x00493b,
];
pub(super) const VON_NEUMANN: [u32; 32] = [
    GROUND, 0xff0000, 0xff7d00, 0xff9619, 0xffaf32, 0xffc84b, 0xffe164, 0xfffa7d, 0xfbff00,
    0x5959ff, 0x6a6aff, 0x7a7aff, 0x8b8bff, 0x1bb01b, 0x24c824, 0x49ff49, 0x6aff6a, 0xeb2424,
    0xff3838, 0xff4949, 0xff5959, 0xb938ff, 0xbf49ff, 0xc559ff, 0xcb6aff, 0x00ff80, 0xff8040,
    0xffff80, 0x21d7d7, 0x1bb0b0, 0x189c9c, 0x158989,
];

impl Rule {
    /// Red, green and blue for each state, from 0. `None` if the rule has two states and no colours
    /// of its own.
    ///
    /// ```
    /// let colours = "LifeHistory".parse::<life_sparse::Rule>()?.colours().unwrap();
    /// assert_eq!(colours[1], [0, 255, 0]);
    /// # Ok::<(), life_sparse::ParseRuleError>(())
    /// ```
    pub fn colours(&self) -> Option<Vec<[u8; 3]>> {
        let states = self.states();
        Some(match &self.0 {
            Family::Tree(rule) if rule.colours.is_some() => return rule.colours.clone(),
            _ if states == 2 => return None,
            Family::Marked(rule) => listed(match rule.marks {
                Marks::History => &HISTORY,
                Marks::Super => &SUPER,
                Marks::Investigator => &INVESTIGATOR,
            }),
            Family::Ranged(_) => gradient([YELLOW, RED], states),
            _ => usual(states),
        })
    }
}

pub(super) fn listed(colours: &[u32]) -> Vec<Colour> {
    colours.iter().map(|colour| [16, 8, 0].map(|shift| (colour >> shift) as u8)).collect()
}

pub(super) fn usual(states: usize) -> Vec<Colour> {
    gradient([RED, YELLOW], states)
}

/// The ground, and then even steps from one colour to another.
pub(super) fn gradient([first, last]: [Colour; 2], states: usize) -> Vec<Colour> {
    let mut colours = listed(&[GROUND]);
    for step in 0..states - 1 {
        let share = step as f32 / (states - 2).max(1) as f32;
        let mix = |from: u8, to: u8| f32::from(from) + share * (f32::from(to) - f32::from(from));
        colours.push([0, 1, 2].map(|channel| mix(first[channel], last[channel]).round() as u8));
    }
    colours
}
