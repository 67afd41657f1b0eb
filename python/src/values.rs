//! Numbers, rectangles and names, to Python and back.

use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;

use life_sparse::{Bounds, Coordinate, Count, RuleFiles};
use pyo3::prelude::*;
use pyo3::types::PyInt;

use crate::errors::refused;

/// No coordinate that can be written has more.
const MAX_BITS: u64 = 1023;

/// A Python `int`, or anything else with `__index__`.
pub(crate) struct Int(pub(crate) Coordinate);

/// x, y, width and height.
pub(crate) type Rectangle = (Int, Int, Int, Int);

impl Int {
    pub(crate) fn count(&self, name: &str) -> PyResult<Count> {
        self.0.to_count().ok_or_else(|| refused(format!("{name} must not be negative")))
    }

    pub(crate) fn within<T: TryFrom<u64>>(&self, name: &str) -> PyResult<T> {
        let value = self.count(name)?.to_u64().and_then(|value| value.try_into().ok());
        let bits = 8 * size_of::<T>();
        value.ok_or_else(|| refused(format!("{name} is too large: the limit is 2^{bits} - 1")))
    }
}

impl From<Count> for Int {
    fn from(count: Count) -> Self {
        Self(count.into())
    }
}

impl FromPyObject<'_, '_> for Int {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(small) = value.extract::<i64>() {
            return Ok(Self(small.into()));
        }
        let large = value.py().import("operator")?.call_method1("index", (value,))?;
        if large.call_method0("bit_length")?.gt(MAX_BITS)? {
            return Err(refused("the number is too large: the limit is 2^1023 - 1"));
        }
        parsed(large.str()?.to_str()?).map(Self)
    }
}

impl<'py> IntoPyObject<'py> for Int {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        match self.0.to_i64() {
            Some(small) => Ok(PyInt::new(py, small).into_any()),
            None => py.get_type::<PyInt>().call1((self.0.to_string(),)),
        }
    }
}

pub(crate) fn bounds_of((x, y, width, height): Rectangle) -> PyResult<Bounds> {
    Ok(Bounds { x: x.0, y: y.0, width: width.count("width")?, height: height.count("height")? })
}

pub(crate) fn rectangle_of(Bounds { x, y, width, height }: Bounds) -> Rectangle {
    (Int(x), Int(y), width.into(), height.into())
}

pub(crate) fn parsed<T: FromStr<Err: Display>>(text: &str) -> PyResult<T> {
    text.parse().map_err(|error| refused(format!("{text:?}: {error}")))
}

pub(crate) fn rule_files(folder: Option<PathBuf>) -> RuleFiles {
    folder.map_or_else(RuleFiles::default, |folder| RuleFiles::default().folder(folder))
}

pub(crate) fn texts<T: Display>(items: impl IntoIterator<Item = T>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}
