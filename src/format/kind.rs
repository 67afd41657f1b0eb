//! The formats: their names, and what each can hold.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use crate::pattern::Pattern;
use crate::pattern::rule::Rule;
use crate::pattern::topology::Topology;

/// A file format.
///
/// Those that can be written parse from `rle`, `cells`, `snapshot` (or `life105`), `life106`, `mc`
/// and `board`, in any case.
///
/// ```
/// use life_sparse::format::Format;
///
/// assert_eq!("MC".parse(), Ok(Format::Macrocell));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding, with Golly's extensions.
    Rle,
    /// Rows of `.` and `O`.
    Plaintext,
    /// Life 1.05, written so that a small change to the cells is a small change to the text.
    Snapshot,
    /// Life 1.06: one cell a line.
    Life106,
    /// Golly's quadtree format, for patterns of any size.
    Macrocell,
    /// LeetCode 289's matrix of 0s and 1s.
    Board,
    /// Catagolue's name for an object, such as `xq4_153`. It is read here, and made by
    /// `analysis::apgcode_with`.
    Apgcode,
    /// MCell's `.mcl`. It is read but not written.
    MCell,
}

impl Format {
    /// The format to write to a file of this name, looking past `.gz`.
    ///
    /// ```
    /// use life_sparse::format::Format;
    ///
    /// assert_eq!(Format::from_path("ash.life.gz"), Some(Format::Snapshot));
    /// assert_eq!(Format::from_path("notes.txt"), None);
    /// ```
    pub fn from_path(path: impl AsRef<Path>) -> Option<Format> {
        let name = path.as_ref().file_name()?.to_string_lossy().to_lowercase();
        let uncompressed = Path::new(name.strip_suffix(".gz").unwrap_or(&name));
        Some(match uncompressed.extension()?.to_str()? {
            "rle" => Self::Rle,
            "cells" => Self::Plaintext,
            "life" | "lif" => Self::Snapshot,
            "mc" => Self::Macrocell,
            "json" => Self::Board,
            _ => return None,
        })
    }

    /// How the pattern's future would change if it were written so, and read back.
    ///
    /// ```
    /// use life_sparse::format::Format;
    ///
    /// let losses = Format::Board.losses(&"x = 1, y = 1, rule = B2/S:P3,3\no!".parse()?);
    /// assert_eq!(losses[0].to_string(), "a board has no place for the rule, B2/S");
    /// # Ok::<(), life_sparse::format::ReadError>(())
    /// ```
    pub fn losses(self, pattern: &Pattern) -> Vec<Loss> {
        let rule = pattern.rule();
        let grid = *pattern.topology();
        let mut losses = Vec::new();
        if rule.states() > 2 && !self.keeps_states() {
            losses.push(Loss::States(self));
        }
        if *rule != Rule::LIFE && !self.keeps_rule() {
            losses.push(Loss::Rule(self, rule.clone()));
        } else if rule.inline_definition().is_some() && !self.keeps_states() {
            losses.push(Loss::Definition(self));
        }
        if !self.keeps_grid(&grid) || !rule.allows(&grid) {
            losses.push(if grid.is_plane() { Loss::Plane } else { Loss::Grid(self, grid) });
        }
        if pattern.universe().parity() == 1 && !self.keeps_generation() {
            losses.push(Loss::Parity(self));
        }
        losses
    }

    /// Whether files of this format keep a name, an author and comments.
    pub(crate) fn keeps_metadata(self) -> bool {
        self.keeps_generation() || self == Self::Plaintext
    }

    pub(crate) fn keeps_generation(self) -> bool {
        matches!(self, Self::Rle | Self::Snapshot | Self::Macrocell)
    }

    /// Whether files of this format hold more states than live and dead.
    pub fn keeps_states(self) -> bool {
        self.keeps_generation() || self == Self::MCell
    }

    /// Whether files of this format say what their rule is.
    pub fn keeps_rule(self) -> bool {
        !matches!(self, Self::Board | Self::Apgcode)
    }

    /// Whether files of this format can say that they are on `grid`.
    pub fn keeps_grid(self, grid: &Topology) -> bool {
        match self {
            Self::Board => grid.is_board(),
            Self::Rle | Self::Snapshot | Self::Macrocell | Self::MCell
                if grid.suffix().is_some() =>
            {
                true
            }
            _ => grid.is_plane(),
        }
    }

    /// Whether files of this format say where on `grid` their cells are.
    pub fn keeps_position(self, grid: &Topology) -> bool {
        match self {
            Self::Plaintext | Self::Board => grid.rectangle().is_some(),
            Self::Apgcode => false,
            _ => true,
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Rle => "RLE",
            Self::Plaintext => "plaintext",
            Self::Snapshot => "a snapshot",
            Self::Life106 => "Life 1.06",
            Self::Macrocell => "macrocell",
            Self::Board => "a board",
            Self::Apgcode => "an apgcode",
            Self::MCell => "MCell",
        })
    }
}

/// A string is not the name of a [`Format`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected rle, cells, snapshot, life106, mc or board")]
#[non_exhaustive]
pub struct ParseFormatError;

impl FromStr for Format {
    type Err = ParseFormatError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Ok(match name.to_ascii_lowercase().as_str() {
            "rle" => Self::Rle,
            "cells" => Self::Plaintext,
            "snapshot" | "life105" => Self::Snapshot,
            "life106" => Self::Life106,
            "mc" => Self::Macrocell,
            "board" => Self::Board,
            _ => return Err(ParseFormatError),
        })
    }
}

/// Something that a format has no place for. See [`Format::losses`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Loss {
    /// A rule other than Life's.
    Rule(Format, Rule),
    /// The states of a rule that has more than two. Only the live cells are written.
    States(Format),
    /// The definition of a rule, which was inside the pattern's file.
    Definition(Format),
    /// A grid.
    Grid(Format, Topology),
    /// The infinite plane, since a board has walls.
    Plane,
    /// That the generation is odd, under a rule whose background is then live.
    Parity(Format),
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rule(format, rule) => write!(f, "{format} has no place for the rule, {rule}"),
            Self::Grid(format, grid) => write!(f, "{format} has no place for the grid, a {grid}"),
            Self::States(format) => {
                write!(f, "{format} has no place for states, only for live cells")
            }
            Self::Definition(format) => {
                write!(f, "{format} has no place for the rule's definition")
            }
            Self::Plane => f.write_str("a board would put walls round a pattern that has none"),
            Self::Parity(format) => {
                write!(f, "{format} has no place for an odd generation, which B0 without S8 needs")
            }
        }
    }
}
