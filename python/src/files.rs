//! Reading and writing.

use std::path::PathBuf;

use life_sparse::format::{self, Format, Reader};
use life_sparse::input::{Input, InputError};
use life_sparse::{bundled, names as known};
use pyo3::prelude::*;

use crate::errors::{refused, unreadable};
use crate::pattern::{Pattern, Warned};
use crate::values::{parsed, texts};
use crate::work::Limits;

fn reader(format: Option<&str>) -> PyResult<Reader> {
    Ok(match format {
        Some("coordinates") => Reader::default().format(Format::Life106),
        Some(name) => Reader::default().format(parsed(name)?),
        None => Reader::default(),
    })
}

fn read_input(input: Input, reader: &Reader) -> PyResult<Warned<Pattern>> {
    let name = if let Input::File(path) = input { Some(path.display().to_string()) } else { None };
    match input.read(reader) {
        Ok(document) => Ok((Pattern(document.pattern), texts(document.warnings))),
        Err(InputError::Read(error)) => Err(unreadable(name.as_deref(), &error)),
        Err(InputError::Open(error)) => Err(error.into()),
        Err(error) => Err(refused(error)),
    }
}

/// Unless it `is_path`, the source is anything that a command's INPUT can be.
#[pyfunction]
pub(crate) fn load(
    py: Python,
    source: PathBuf,
    is_path: bool,
    format: Option<&str>,
) -> PyResult<Warned<Pattern>> {
    let reader = reader(format)?;
    Limits::default().watch(py, move || {
        read_input(if is_path { Input::File(&source) } else { Input::find(&source) }, &reader)
    })
}

#[pyfunction]
pub(crate) fn read(py: Python, text: &[u8], format: Option<&str>) -> PyResult<Warned<Pattern>> {
    let (reader, text) = (reader(format)?, text.to_vec());
    Limits::default().watch(py, move || read_input(Input::Inline(&text), &reader))
}

#[pyfunction]
pub(crate) fn write(py: Python, pattern: &Pattern, format: &str) -> PyResult<Warned<String>> {
    let (pattern, format): (_, Format) = (pattern.0.clone(), parsed(format)?);
    Limits::default().watch(py, move || {
        let text = format::write(&pattern, format).map_err(refused)?;
        Ok((text, texts(format.losses(&pattern))))
    })
}

/// The name of the format that a file's extension stands for.
#[pyfunction]
pub(crate) fn format_of(path: PathBuf) -> Option<&'static str> {
    let format = Format::from_path(path)?;
    let names = ["rle", "cells", "snapshot", "mc", "board"];
    names.into_iter().find(|name| name.parse() == Ok(format))
}

#[pyfunction]
pub(crate) fn names() -> Vec<&'static str> {
    let bundled = bundled::all().iter().map(|pattern| pattern.name());
    bundled.chain(known::all().map(|object| object.name)).collect()
}
