//! Writing one line of JSON, in which integers of any size are exact.

use std::fmt;
use std::path::PathBuf;

use crate::geometry::{Coordinate, Count};

/// An object, with its keys in the order in which they were added.
#[derive(Default)]
pub(crate) struct Json(Vec<String>);

impl Json {
    pub(crate) fn with(mut self, key: &str, value: impl Value) -> Self {
        self.0.push(format!("{}:{}", key.json(), value.json()));
        self
    }
}

impl fmt::Display for Json {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{{{}}}", self.0.join(","))
    }
}

pub(crate) trait Value {
    fn json(&self) -> String;
}

macro_rules! as_displayed {
    ($($type:ty),*) => {$(
        impl Value for $type {
            fn json(&self) -> String {
                self.to_string()
            }
        }
    )*};
}

as_displayed!(bool, i32, u64, u128, i64, Count, Coordinate, Json);

impl Value for f64 {
    fn json(&self) -> String {
        if self.is_finite() { format!("{self:?}") } else { "null".into() }
    }
}

impl Value for str {
    fn json(&self) -> String {
        let escaped = |c: char| match c {
            '"' | '\\' => format!("\\{c}"),
            _ if c.is_control() => format!("\\u{:04x}", u32::from(c)),
            _ => c.into(),
        };
        format!("\"{}\"", self.chars().map(escaped).collect::<String>())
    }
}

impl Value for String {
    fn json(&self) -> String {
        self.as_str().json()
    }
}

impl Value for PathBuf {
    fn json(&self) -> String {
        self.to_string_lossy().json()
    }
}

impl<T: Value + ?Sized> Value for &T {
    fn json(&self) -> String {
        T::json(self)
    }
}

impl<T: Value> Value for Option<T> {
    fn json(&self) -> String {
        self.as_ref().map_or("null".into(), T::json)
    }
}

impl<T: Value> Value for (T, T) {
    fn json(&self) -> String {
        format!("[{},{}]", self.0.json(), self.1.json())
    }
}

impl<T: Value> Value for [T] {
    fn json(&self) -> String {
        format!("[{}]", self.iter().map(T::json).collect::<Vec<_>>().join(","))
    }
}

impl<T: Value> Value for Vec<T> {
    fn json(&self) -> String {
        self.as_slice().json()
    }
}
