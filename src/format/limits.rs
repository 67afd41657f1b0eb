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

// The limits in words.
pub(super) const TEXT_LIMIT: &str = "400 MiB of text";
pub(super) const DEPTH_LIMIT: &str = "1024 levels";
pub(super) const COORDINATE_LIMIT: &str = "coordinates below 2^1023";
pub(super) const POINT_LIMIT: &str = "64-bit coordinates";
pub(super) const GENERATION_LIMIT: &str = "generation 2^1000";
pub(super) const COMMENT_LIMIT: &str = "2^18 lines of comment";
pub(super) const NODE_LIMIT: &str = "64-bit node numbers";
pub(super) const MACROCELL_TEXT_LIMIT: &str = "400 MiB of macrocell text";
/// Those to which macrocell is no answer.
pub(super) const BEYOND_EVERY_FORMAT: [&str; 6] = [
    DEPTH_LIMIT,
    COORDINATE_LIMIT,
    GENERATION_LIMIT,
    COMMENT_LIMIT,
    NODE_LIMIT,
    MACROCELL_TEXT_LIMIT,
];
