//! What is refused for its size. Whatever is written within these limits can be read back.

/// Bytes of text, after decompression. Low enough that refusing more takes under 512 MiB.
pub(crate) const TEXT_BYTES: usize = 400 << 20;
/// The level of a macrocell's root.
pub(super) const DEPTH: u32 = 1024;
/// Coordinates in any file are below 2 to this power, which a root of that level covers.
pub(super) const COORDINATE_BITS: u32 = DEPTH - 1;
/// The width and height of an RLE body.
pub(super) const RLE_SIDE: i64 = 1 << 62;
/// Live cells written in a format that lists them.
pub(super) const LISTED_CELLS: u64 = 1 << 27;
/// Live cells read into a hash set.
pub(super) const HASHED_CELLS: u64 = 1 << 24;
/// Lines of comment.
pub(super) const COMMENTS: usize = 1 << 18;
/// Runs of over 2^24 live cells.
pub(super) const VAST_RUNS: usize = 8192;
/// Nodes in a macrocell file. No more lines fit the limit on text, with numbers as long as theirs.
pub(super) const NODES: usize = TEXT_BYTES / 16;
/// What aligning a tree for macrocell may cost: so much for each node, and so much besides.
pub(super) const ALIGNING: [usize; 2] = [32, 1 << 22];

/// A limit that a file or a pattern can pass. It prints as the limit in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Limit {
    #[error("400 MiB of text")]
    Text,
    #[error("400 MiB of macrocell text")]
    MacrocellText,
    #[error("1024 levels")]
    Depth,
    #[error("coordinates below 2^1023")]
    Coordinate,
    #[error("64-bit coordinates")]
    Point,
    #[error("60-bit coordinates for cells with states")]
    StatePoint,
    #[error("generation 2^1000")]
    Generation,
    #[error("2^18 lines of comment")]
    Comments,
    #[error("64-bit node numbers")]
    NodeNumber,
    #[error("2^62 cells a side in RLE")]
    RleSide,
    #[error("2^32 - 1 pixels a side")]
    ImageSide,
    #[error("2^27 live cells")]
    ListedCells,
    #[error("2^24 cells in a hash set")]
    HashedCells,
    #[error("8192 runs of over 2^24 live cells")]
    VastRuns,
    #[error("a 32-fold growth when moved onto its grid")]
    Aligning,
}

impl Limit {
    /// Whether macrocell, which holds the most, has this limit too.
    pub(super) fn holds_for_macrocell(self) -> bool {
        use Limit::{Comments, Coordinate, Depth, Generation, MacrocellText, NodeNumber};
        matches!(self, MacrocellText | Depth | Coordinate | Generation | Comments | NodeNumber)
    }
}
