//! What serde needs in order to write our JSON: one line, whose integers are exact at any size.

use std::fmt::Display;
use std::path::Path;

use serde::ser::Error;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

/// A value as JSON that is safe to show on a terminal.
pub(crate) fn line(value: &impl Serialize) -> String {
    let text = serde_json::to_string(value).expect("our keys are strings, and our numbers finite");
    // serde leaves DEL and the C1 controls as they are.
    let escaped = |symbol: char| {
        if symbol.is_control() { format!("\\u{:04x}", u32::from(symbol)) } else { symbol.into() }
    };
    if text.contains(char::is_control) { text.chars().map(escaped).collect() } else { text }
}

/// An integer of any size.
pub(crate) struct Exact(String);

impl Exact {
    pub(crate) fn of(integer: impl Display) -> Self {
        Self(integer.to_string())
    }

    pub(crate) fn pair((first, second): &(impl Display, impl Display)) -> [Self; 2] {
        [Self::of(first), Self::of(second)]
    }
}

impl Serialize for Exact {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        RawValue::from_string(self.0.clone()).map_err(S::Error::custom)?.serialize(serializer)
    }
}

/// serde refuses a path that is not UTF-8.
pub(crate) fn paths(paths: impl IntoIterator<Item: AsRef<Path>>) -> Vec<String> {
    paths.into_iter().map(|path| path.as_ref().to_string_lossy().into_owned()).collect()
}
