//! The library's errors as Python's exceptions.

use std::fmt::Display;
use std::io;

use life_sparse::SimulationError;
use life_sparse::analysis::FindError;
use life_sparse::file::{Refusal, SaveError};
use life_sparse::format::ReadError;
use life_sparse::render::RenderError;
use life_sparse::search::{ResultsFileCause, ResultsFileError, SearchError};
use pyo3::PyErr;
use pyo3::exceptions::{PyMemoryError, PyTimeoutError};

pyo3::import_exception!(life_sparse._errors, Error);

pub(crate) fn refused(why: impl Display) -> PyErr {
    Error::new_err(why.to_string())
}

pub(crate) fn unreadable(name: Option<&str>, error: &ReadError) -> PyErr {
    let place = error.location();
    let help = error.cause().help();
    let prefix = name.map(|name| format!("{name}: ")).unwrap_or_default();
    let excerpt = place.map(|at| format!("\n  {}\n  {}^", at.excerpt, " ".repeat(at.caret)));
    let message = format!("{prefix}{error}{}\nhelp: {help}", excerpt.unwrap_or_default());
    Error::new_err((message, place.map(|at| at.line), place.map(|at| at.column)))
}

pub(crate) fn stopped(error: SimulationError) -> PyErr {
    match error {
        SimulationError::OutOfMemory => PyMemoryError::new_err(error.to_string()),
        SimulationError::TimedOut => PyTimeoutError::new_err(error.to_string()),
        _ => refused(error),
    }
}

pub(crate) fn not_drawn(error: RenderError) -> PyErr {
    if let RenderError::Simulation(cause) = error { stopped(cause) } else { refused(error) }
}

pub(crate) fn not_found(error: FindError) -> PyErr {
    if let FindError::Simulation(cause) = error { stopped(cause) } else { refused(error) }
}

pub(crate) fn not_searched(error: SearchError) -> PyErr {
    if let SearchError::Stopped(cause) = error { stopped(cause) } else { refused(error) }
}

/// An `OSError` of the same kind, whose message names the file.
fn failed(cause: &io::Error, error: &impl Display) -> PyErr {
    io::Error::new(cause.kind(), error.to_string()).into()
}

pub(crate) fn not_saved(error: SaveError) -> PyErr {
    match &error.cause {
        Refusal::Io(cause) => failed(cause, &error),
        Refusal::Stopped(stop) => stopped(*stop),
        _ => refused(error),
    }
}

pub(crate) fn not_kept(error: ResultsFileError) -> PyErr {
    match &error.cause {
        ResultsFileCause::Open(cause) | ResultsFileCause::Save(Refusal::Io(cause)) => {
            failed(cause, &error)
        }
        _ => refused(error),
    }
}
