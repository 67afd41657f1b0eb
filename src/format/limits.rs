//! What is refused for its size. Whatever is written within these limits can be read back.

/// Bytes of text, after decompression. Low enough that refusing more takes under 512 MiB.
pub(super) const TEXT_BYTES: usize = 400 << 20;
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
