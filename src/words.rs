//! Small pieces of the text that the library writes for people.

use crate::geometry::Count;

/// `1 cell`, `2 cells`.
pub(crate) fn counted(count: impl Into<Count>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Text, such as a file's name, with nothing in it that a terminal would obey.
pub(crate) fn harmless(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}
