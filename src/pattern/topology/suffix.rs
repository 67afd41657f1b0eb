//! Golly's notation for grids, which follows a rule after a colon.

use std::str::FromStr;

use nom::character::complete::{char, digit1, one_of};
use nom::combinator::{all_consuming, opt, recognize};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::{Edges, Topology};

/// Why a string is not a [`Topology`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseTopologyError {
    /// It is not in the notation.
    #[error("bad grid: expected a form such as P30,20, T30,20, K30*,20, C30,20 or S30")]
    Malformed,
    /// A side or shift does not fit 32 bits.
    #[error("grid too large: the limit is 4294967295 cells a side")]
    TooLarge,
    /// It describes no surface, for the reason given.
    #[error("bad grid: {0}")]
    Impossible(&'static str),
}

/// One side as written: its length, its star and its shift.
fn side(input: &str) -> IResult<&str, (&str, Option<char>, Option<&str>)> {
    (digit1, opt(char('*')), opt(recognize((one_of("+-"), digit1)))).parse(input)
}

impl FromStr for Topology {
    type Err = ParseTopologyError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::parse(text, 0)
    }
}

impl Topology {
    /// A side that is written as less than `least_side` is raised to that.
    pub(in crate::pattern) fn parse(
        text: &str,
        least_side: u32,
    ) -> Result<Self, ParseTopologyError> {
        use ParseTopologyError::{Impossible, Malformed, TooLarge};

        let text = text.trim().to_ascii_uppercase();
        let (_, (letter, first, second)) =
            all_consuming((one_of("PTKCS"), side, opt(preceded(char(','), side))))
                .parse(&text)
                .map_err(|_| Malformed)?;
        let written = [first, second.unwrap_or((first.0, None, None))];
        let [width, height] = written.map(|(length, ..)| length.parse::<u32>().or(Err(TooLarge)));
        let sides =
            [width?, height?].map(|length| Some(length.max(least_side)).filter(|&side| side > 0));
        let stars = written.map(|(_, star, _)| star.is_some());
        let [across, down] =
            written.map(|(.., by)| by.unwrap_or("0").parse::<i32>().or(Err(TooLarge)));
        let shift = [across?, down?].map(i64::from);
        let shifted = shift.map(|by| by != 0);

        let infinite = sides.contains(&None);
        let objections = [
            (letter == 'S' && second.is_some(), "a sphere takes one number"),
            (letter != 'K' && stars.contains(&true), "only a Klein bottle takes a star"),
            (stars == [true, true], "a Klein bottle takes one star"),
            (shifted == [true, true], "only one side can be shifted"),
            (shifted.contains(&true) && !"TK".contains(letter), "only T and K take a shift"),
            (shifted.contains(&true) && infinite, "a grid with an infinite side takes no shift"),
            (infinite && !"PT".contains(letter), "only P and T can have an infinite side"),
            (letter == 'K' && shifted[usize::from(stars[0])], "the shift goes on the starred side"),
        ];
        if let Some((_, reason)) = objections.into_iter().find(|(applies, _)| *applies) {
            return Err(Impossible(reason));
        }
        let lengths = sides.map(|side| i64::from(side.unwrap_or(1)));
        let edges = match letter {
            'T' if sides != [None, None] => Edges::Opposite {
                shift: [0, 1].map(|axis| shift[axis] % lengths[axis]),
                twist: [false, false],
            },
            // A shift of a twisted edge amounts to 1; or to none, if the side is odd or divides it.
            'K' => Edges::Opposite {
                shift: [0, 1].map(|axis| {
                    (shift[axis] % lengths[axis] != 0 && lengths[axis] % 2 == 0).into()
                }),
                twist: [stars[0], !stars[0]],
            },
            'C' => Edges::Opposite { shift: [0, 0], twist: [true, true] },
            'S' => Edges::Adjacent,
            _ => Edges::Walls,
        };
        Ok(Topology { edges, sides })
    }

    /// Golly's name for the grid, such as `T30,20`.
    ///
    /// The plane has none, and neither has a board without cells, since there 0 means infinite.
    pub fn suffix(&self) -> Option<String> {
        if self.is_plane() || self.sides.contains(&Some(0)) {
            return None;
        }
        let lengths = self.sides.map(|side| side.unwrap_or(0));
        let (letter, shift, stars) = match self.edges {
            Edges::Adjacent => return Some(format!("S{}", lengths[0])),
            Edges::Walls => ('P', [0, 0], [false, false]),
            Edges::Opposite { twist: [true, true], .. } => ('C', [0, 0], [false, false]),
            Edges::Opposite { shift, twist } => {
                (if twist.contains(&true) { 'K' } else { 'T' }, shift, twist)
            }
        };
        let [width, height] = [0, 1].map(|axis| {
            let star = if stars[axis] { "*" } else { "" };
            match shift[axis] {
                0 => format!("{}{star}", lengths[axis]),
                by => format!("{}{star}{by:+}", lengths[axis]),
            }
        });
        Some(format!("{letter}{width},{height}"))
    }

    /// Where (0, 0) of a file with this suffix lies on the grid: such files centre it.
    pub(crate) fn file_origin(&self) -> [i64; 2] {
        match self.suffix() {
            Some(_) => self.sides.map(|side| i64::from(side.unwrap_or(0) / 2)),
            None => [0, 0],
        }
    }
}
