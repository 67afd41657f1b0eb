//! Patterns in code review: folders held to their snapshots, changes as Markdown, and git.
//!
//! ```
//! use life_sparse::review::{Check, Summary};
//!
//! let folder = tempfile::tempdir()?;
//! std::fs::write(folder.path().join("glider.rle"), "bo$2bo$3o!")?;
//! let check = Check::new([folder.path()]).generations(4);
//! for case in check.cases() {
//!     case?.run()?.update()?;
//! }
//! let summary: Summary = check.run();
//! assert!(summary.passed(), "{summary}");
//! assert!(folder.path().join("snapshots/glider.rle.life").exists());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod case;
mod change;
mod check;
mod files;
mod folders;
pub mod git;
mod markdown;
mod pairing;
mod renames;
mod revisions;
mod siblings;
mod summary;

use std::io;
use std::path::{Path, PathBuf};

use crate::format::{ReadError, WriteError};
use crate::geometry::Count;
use crate::simulation::SimulationError;
use crate::source::file::{Refusal, SaveError};
use crate::text::counted;

pub use case::{Case, Checked, Finding};
pub use change::Change;
pub use check::Check;
pub use files::patterns_under;
pub use folders::FolderDiff;
pub use revisions::{GitError, run_git};
pub use summary::Summary;

/// What went wrong with one file.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
#[non_exhaustive]
pub struct FileError {
    /// The file or folder.
    pub path: PathBuf,
    /// What went wrong.
    pub cause: FileCause,
}

/// The cause of a [`FileError`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileCause {
    /// It could not be opened, listed or written.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is not a pattern.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// Its pattern could not be run.
    #[error(transparent)]
    Run(#[from] SimulationError),
    /// The result does not fit in a snapshot.
    #[error(transparent)]
    Write(#[from] WriteError),
    /// The snapshot could not be written.
    #[error(transparent)]
    Save(Refusal),
    /// It has no snapshot, and its siblings' are for these two numbers of generations, among others.
    #[error(
        "it is new, and of the patterns beside it some run for {0} generations and some for {1}"
    )]
    MixedSiblings(Count, Count),
    /// Its snapshot would be that of this other pattern too.
    #[error("its snapshot would be the same file as that of {}", .0.display())]
    SharedSnapshot(PathBuf),
}

impl FileError {
    fn new(path: &Path, cause: impl Into<FileCause>) -> Self {
        Self { path: path.into(), cause: cause.into() }
    }

    /// A section for a pull request.
    pub fn to_markdown(&self) -> String {
        markdown::heading(&[&self.path.to_string_lossy()], "failed")
            + "\n"
            + &markdown::code(&self.cause.to_string())
            + "\n"
    }
}

impl From<SaveError> for FileCause {
    fn from(error: SaveError) -> Self {
        match error.cause {
            Refusal::Stopped(stop) => Self::Run(stop),
            Refusal::Format(error) => Self::Write(error),
            refusal => Self::Save(refusal),
        }
    }
}

/// Ends a line of counts with those that are not 0: `, 2 failed`, and then `; 1 other file passed over`.
fn with_other_counts(
    mut line: String,
    kinds: &[(usize, &str)],
    besides: &[(u64, &str, &str)],
) -> String {
    for (count, what) in kinds.iter().filter(|(count, _)| *count > 0) {
        line += &format!(", {count} {what}");
    }
    for (count, noun, what) in besides.iter().filter(|(count, ..)| *count > 0) {
        line += format!("; {} {what}", counted(*count, noun)).trim_end();
    }
    line + "\n"
}
