//! The colours of pictures.

use crate::pattern::rule::Rule;

/// Dark cells on a light ground, or the reverse. A rule that has its own colours is drawn in those.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Theme {
    /// Dark on light.
    #[default]
    Light,
    /// Light on dark.
    Dark,
}

/// An index into a palette.
pub(super) type Ink = u8;

/// A rectangle of pixels in one ink: left, top, width and height. It may stick out of the image.
pub(super) type Patch = [i64; 4];

pub(super) const GROUND: Ink = 0;
pub(super) const GRID_LINE: Ink = 1;
pub(super) const OFF_GRID: Ink = 2;
pub(super) const UNCHANGED: Ink = 3;
pub(super) const BORN: Ink = 4;
pub(super) const DIED: Ink = 5;
/// The inks from here to [`LIVE`] are for samples from nearly empty to the fullest.
pub(super) const FAINTEST: Ink = 6;
pub(super) const LIVE: Ink = 15;
pub(super) const TRAIL: Ink = 16;
pub(super) const CHANGED: Ink = 17;
/// In a GIF, a pixel that is as it was in the frame before.
pub(super) const TRANSPARENT: Ink = 18;
/// The inks from here up are for the states of a rule that has its own colours.
const FIRST_STATE: Ink = 19;
const STATE_INKS: usize = (Ink::MAX - FIRST_STATE) as usize + 1;

/// The colour of each ink: red, green and blue.
#[derive(Clone, Debug)]
pub(super) struct Palette {
    pub(super) colours: Vec<[u8; 3]>,
    /// The ink of each state, if the rule has its own colours.
    pub(super) states: Vec<Ink>,
}

impl Palette {
    /// The rule's own colours, if it has any. With more states than inks, some neighbours share one.
    pub(super) fn of_rule(rule: &Rule) -> Option<Self> {
        let colours = rule.colours()?;
        let (&ground, others) = colours.split_first()?;
        let is_dark = ground.iter().map(|&channel| u32::from(channel)).sum::<u32>() < 384;
        let mut palette = Theme::palette(if is_dark { Theme::Dark } else { Theme::Light });
        let nearby = |step: u8| {
            ground.map(|channel| {
                if is_dark { channel.saturating_add(step) } else { channel.saturating_sub(step) }
            })
        };
        palette.colours[..=usize::from(OFF_GRID)].copy_from_slice(&[
            ground,
            nearby(16),
            nearby(48),
        ]);
        palette.states.push(GROUND);
        let inks = others.len().min(STATE_INKS);
        for (index, &colour) in others.iter().enumerate() {
            let ink = usize::from(FIRST_STATE) + index * inks / others.len();
            palette.colours.resize(ink + 1, colour);
            palette.states.push(ink as Ink);
        }
        Some(palette)
    }

    /// An ink as SVG spells it.
    pub(super) fn hex(&self, ink: Ink) -> String {
        let [red, green, blue] = self.colours[usize::from(ink)];
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}

impl Theme {
    /// Births are blue and deaths orange, which every common kind of colour vision tells apart.
    pub(super) fn palette(self) -> Palette {
        let (plain, [faintest, live, trail]): ([u32; FAINTEST as usize], [u32; 3]) = match self {
            Self::Light => (
                [0xffffff, 0xe3e7ec, 0xc9d0d9, 0xa9b2bd, 0x0072b2, 0xe07b00],
                [0x6a8dbf, 0x101c30, 0xbfe0f5],
            ),
            Self::Dark => (
                [0x0d1117, 0x232a35, 0x39424e, 0x66707c, 0x56b4e9, 0xe69f00],
                [0x3f6fa8, 0xf2f7fc, 0x17365c],
            ),
        };
        let channels = |colour: u32| [16, 8, 0].map(|shift| (colour >> shift) as u8);
        let shade = |ink: Ink| {
            let [from, to] = [faintest, live].map(|colour| channels(colour).map(i32::from));
            let steps = i32::from(ink - FAINTEST);
            let all = i32::from(LIVE - FAINTEST);
            [0, 1, 2].map(|i| (from[i] + (to[i] - from[i]) * steps / all) as u8)
        };
        let colour = |ink: Ink| match ink {
            ..FAINTEST => channels(plain[usize::from(ink)]),
            FAINTEST..=LIVE => shade(ink),
            TRAIL => channels(trail),
            CHANGED => channels(0xcc79a7),
            _ => [0; 3],
        };
        Palette { colours: (0..FIRST_STATE).map(colour).collect(), states: Vec::new() }
    }
}
