//! Plurals, and users' text made safe to show.

pub(crate) mod font;
pub(crate) mod json;

use std::path::Path;

use sha2::{Digest, Sha256};

use crate::geometry::Count;

/// `1 cell`, `2 cells`.
pub fn counted(count: impl Into<Count>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `a`, `a or b`, `a, b or c`.
pub(crate) fn listed(items: &[impl ToString], conjunction: &str) -> String {
    let mut words: Vec<String> = items.iter().map(ToString::to_string).collect();
    let last = words.pop().unwrap_or_default();
    if words.is_empty() { last } else { format!("{} {conjunction} {last}", words.join(", ")) }
}

/// Whether a character is a control character, or reorders or breaks a line.
pub fn is_control(symbol: char) -> bool {
    symbol.is_control() || matches!(symbol, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Text, such as a file's name, with U+FFFD for each character that a terminal would act on.
pub fn sanitize(text: &str) -> String {
    text.replace(is_control, "\u{fffd}")
}

/// A path as sanitized text.
pub(crate) fn shown(path: &Path) -> String {
    sanitize(&path.to_string_lossy())
}

/// Bytes as sanitized text that keeps its tabs, for a line of a file.
pub(crate) fn printable(text: &[u8]) -> String {
    String::from_utf8_lossy(text).replace(|symbol| symbol != '\t' && is_control(symbol), "\u{fffd}")
}

/// SHA-256, in hexadecimal.
pub(crate) fn digest(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}
