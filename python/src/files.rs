//! Reading and writing.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use life_sparse::file::{Destination, Origin};
use life_sparse::format::{self, Format, Loss, Reader};
use life_sparse::input::{Input, InputError};
use life_sparse::{bundled, names as known};
use pyo3::prelude::*;

use crate::errors::{not_saved, refused, unreadable};
use crate::pattern::{Pattern, Warned};
use crate::values::{parsed, rule_files, texts};
use crate::work::Limits;

/// The files that have been loaded, by their real paths. None is replaced with less than it holds.
fn loaded() -> MutexGuard<'static, BTreeMap<PathBuf, Origin>> {
    static LOADED: Mutex<BTreeMap<PathBuf, Origin>> = Mutex::new(BTreeMap::new());
    LOADED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// All that was read from a file.
#[pyclass(frozen, module = "life_sparse._core")]
pub(crate) struct Document(pub(crate) format::Document);

#[pymethods]
impl Document {
    #[new]
    fn new(pattern: &Pattern) -> Self {
        Self(pattern.0.clone().into())
    }

    fn pattern(&self) -> Pattern {
        Pattern(self.0.pattern.clone())
    }
}

fn reader(format: Option<&str>, rules: Option<PathBuf>) -> PyResult<Reader> {
    let reader = Reader::default().rules(rule_files(rules));
    Ok(match format {
        Some("coordinates") => reader.format(Format::Life106),
        Some(name) => reader.format(parsed(name)?),
        None => reader,
    })
}

fn read_input(input: Input, reader: &Reader) -> PyResult<Warned<Document>> {
    let path = if let Input::File(path) = input { Some(path) } else { None };
    let name = path.map(|path| path.display().to_string());
    let document = input.read(reader).map_err(|error| match error {
        InputError::Read(error) => unreadable(name.as_deref(), &error),
        InputError::Open(error) => error.into(),
        _ => refused(format!("{}: {error}", name.unwrap_or_default())),
    })?;
    if let Some(path) = path.and_then(|path| path.canonicalize().ok()) {
        loaded().insert(path.clone(), Origin::new(path, &document));
    }
    let warnings = texts(&document.warnings);
    Ok((Document(document), warnings))
}

/// Unless it `is_path`, the source is anything that a command's INPUT can be.
#[pyfunction]
pub(crate) fn load(
    py: Python,
    source: PathBuf,
    is_path: bool,
    format: Option<&str>,
    rules: Option<PathBuf>,
    only_one: bool,
) -> PyResult<Warned<Document>> {
    let reader = reader(format, rules)?;
    let reader = if only_one { reader.only_one() } else { reader };
    Limits::default().watch(py, move || {
        let input = if is_path { Input::File(&source) } else { Input::find(&source) };
        read_input(input.without_stand_in(), &reader)
    })
}

#[pyfunction]
pub(crate) fn read(
    py: Python,
    text: &[u8],
    format: Option<&str>,
    rules: Option<PathBuf>,
) -> PyResult<Warned<Document>> {
    let reader = reader(format, rules)?;
    let text = text.to_vec();
    Limits::default().watch(py, move || read_input(Input::Inline(&text), &reader))
}

#[pyfunction]
pub(crate) fn write(py: Python, pattern: &Pattern, format: &str) -> PyResult<Warned<String>> {
    let (pattern, format): (_, Format) = (pattern.0.clone(), parsed(format)?);
    Limits::default().watch(py, move || {
        let text = format::write(&pattern, format).map_err(refused)?;
        Ok((text, texts(format.losses(&pattern).iter().filter(|&loss| *loss != Loss::Plane))))
    })
}

fn destination(path: &Path, limits: &Limits) -> PyResult<Destination> {
    let mut file = Destination::new(path).map_err(not_saved)?.within(&limits.options);
    if let Some(origin) = path.canonicalize().ok().and_then(|path| loaded().get(&path).cloned()) {
        file.protect(&origin);
    }
    Ok(file)
}

#[pyfunction]
pub(crate) fn save(py: Python, pattern: &Pattern, path: PathBuf, format: &str) -> PyResult<()> {
    let limits = Limits::default();
    let file = destination(&path, &limits)?;
    let pattern = pattern.0.clone();
    let format = parsed(format)?;
    limits.watch(py, move || file.save(&pattern, format).map_err(not_saved))
}

/// Writes a picture.
#[pyfunction]
pub(crate) fn save_bytes(py: Python, content: &[u8], path: PathBuf) -> PyResult<()> {
    let file = destination(&path, &Limits::default())?;
    py.detach(|| file.write(content)).map_err(not_saved)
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
