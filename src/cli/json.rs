//! JSON output, in which integers of any size are exact.

use std::fmt::Display;

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use super::messages::Failure;
use super::{Result, destination};

/// A number, written with all its digits.
pub(super) struct Exact<T>(pub(super) T);

impl<T: Display> Serialize for Exact<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        RawValue::from_string(self.0.to_string())
            .map_err(serde::ser::Error::custom)?
            .serialize(serializer)
    }
}

/// Prints one object on one line.
pub(super) fn print(report: &impl Serialize) -> Result<bool> {
    destination::print(serde_json::to_string(report).map_err(Failure::new)? + "\n")
}
