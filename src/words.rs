//! Small pieces of the text that the library writes for people.

use std::path::Path;

use crate::geometry::Count;

/// `1 cell`, `2 cells`.
pub(crate) fn counted(count: impl Into<Count>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Text, such as a file's name, with nothing in it that a terminal would obey.
pub(crate) fn harmless(text: &str) -> String {
    let reorders = |symbol| matches!(symbol, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(|symbol: char| symbol.is_control() || reorders(symbol), "\u{fffd}")
}

/// A path as harmless text.
pub(crate) fn shown(path: &Path) -> String {
    harmless(&path.to_string_lossy())
}
