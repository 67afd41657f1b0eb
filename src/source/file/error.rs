//! Why a file was not written.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::format::{Format, GollyTrouble, Loss, WriteError};
use crate::simulation::SimulationError;

/// A file that was not written. Whatever it held, it still holds.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
#[non_exhaustive]
pub struct SaveError {
    /// The file.
    pub path: PathBuf,
    /// Why.
    pub cause: Refusal,
}

/// The cause of a [`SaveError`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The system would not write it.
    #[error("cannot write: {}", in_words(.0))]
    Io(#[from] io::Error),
    /// It is mounted by itself, as by Docker's `-v`, so no other file can take its place.
    #[error("cannot write: this file is a mount point, so it cannot be replaced whole")]
    MountPoint,
    /// The pattern is too large for the format.
    #[error(transparent)]
    Format(#[from] WriteError),
    /// The pattern that would be read back would have another future.
    #[error("{0}")]
    Loss(Box<Loss>),
    /// Golly would read other cells from it.
    #[error("{0}")]
    Golly(GollyTrouble),
    /// It is an input that holds what is described, which was not read.
    #[error("this input also holds {0}, so it is not overwritten")]
    Unread(&'static str),
    /// It is an input that holds what is described, which this format cannot.
    #[error("{0} has no place for this input's {1}, so it is not overwritten")]
    HoldsLess(Format, &'static str),
    /// It is an input, and what was to be written is not a pattern.
    #[error("this is an input, so it is not overwritten")]
    Input,
    /// It was named as an input, and does not exist.
    #[error("no such file")]
    MissingInput,
    /// It holds the results of a search.
    #[error("it holds the results of a search, so it is not overwritten")]
    Results,
    /// The writing was stopped.
    #[error(transparent)]
    Stopped(#[from] SimulationError),
}

/// The error's own text could name a temporary file.
fn in_words(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::NotFound => "no such folder".into(),
        kind => kind.to_string(),
    }
}

impl SaveError {
    pub(crate) fn new(path: &Path, cause: impl Into<Refusal>) -> Self {
        Self { path: path.into(), cause: cause.into() }
    }
}
