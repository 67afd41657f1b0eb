//! The colours of pictures.

/// Dark cells on a light ground, or the reverse.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Theme {
    /// Dark on light.
    #[default]
    Light,
    /// Light on dark.
    Dark,
}

/// An index into a theme's palette.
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

impl Theme {
    /// Births are blue and deaths orange, which every common kind of colour vision tells apart.
    pub(super) fn palette(self) -> [[u8; 3]; TRAIL as usize + 1] {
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
        std::array::from_fn(|ink| match ink as Ink {
            ..FAINTEST => channels(plain[ink]),
            TRAIL => channels(trail),
            ink => shade(ink),
        })
    }

    /// An ink as SVG spells it.
    pub(super) fn hex(self, ink: Ink) -> String {
        let [red, green, blue] = self.palette()[usize::from(ink)];
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}
