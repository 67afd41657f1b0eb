//! Files of results: keeping one up to date, and adding several up.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::{MergeError, ReadResultsError, Results};
use crate::source::file::{self, Destination, Refusal, SaveError};
use crate::text::digest;

/// What went wrong with a file of results.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
#[non_exhaustive]
pub struct ResultsFileError {
    /// The file.
    pub path: PathBuf,
    /// What went wrong.
    pub cause: ResultsFileCause,
}

/// The cause of a [`ResultsFileError`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ResultsFileCause {
    /// It could not be opened.
    #[error("{}", if .0.kind() == ErrorKind::NotFound { "no such file".into() } else { .0.to_string() })]
    Open(#[from] io::Error),
    /// It does not hold results.
    #[error(transparent)]
    Read(#[from] ReadResultsError),
    /// It could not be written.
    #[error(transparent)]
    Save(#[from] Refusal),
    /// It is named as a compressed file is, or as standard output.
    #[error("results are written to a plain file; end the name in .json")]
    NotPlain,
    /// Another search is writing it.
    #[error("another search or tally is writing this file")]
    InUse,
    /// It has soups that the new results do not.
    #[error("it holds soups that these results lack, so it is not overwritten")]
    HoldsMore,
    /// It cannot be added to this other file.
    #[error("with {}, {}", .0.display(), .1)]
    Merge(PathBuf, MergeError),
}

fn error(path: &Path, cause: impl Into<ResultsFileCause>) -> ResultsFileError {
    ResultsFileError { path: path.into(), cause: cause.into() }
}

impl From<SaveError> for ResultsFileError {
    fn from(failure: SaveError) -> Self {
        error(&failure.path, failure.cause)
    }
}

impl Results {
    /// Reads a file that a [`Checkpoint`] wrote.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, ResultsFileError> {
        let path = path.as_ref();
        let file = File::open(path).map_err(|cause| error(path, cause))?;
        Self::read_from(file).map_err(|cause| error(path, cause))
    }

    /// Adds up files of results. An error names both of the files that clash.
    pub fn tally(first: &Path, others: &[PathBuf]) -> Result<Self, ResultsFileError> {
        let mut sum = Self::load(first)?;
        for (index, path) in others.iter().enumerate() {
            let part = Self::load(path)?;
            if let Err(cause) = sum.merge(&part) {
                let clashes = |other: &&PathBuf| {
                    Self::load(other).is_ok_and(|mut other| other.merge(&part).is_err())
                };
                let other = others[..index].iter().find(clashes).map_or(first, PathBuf::as_path);
                return Err(error(path, ResultsFileCause::Merge(other.into(), cause)));
            }
        }
        Ok(sum)
    }
}

/// A file that keeps the results of a search. Nobody else can write it until this is dropped, and
/// it is only ever replaced by results that include its own.
///
/// ```
/// use life_sparse::search::{Checkpoint, Search};
///
/// let folder = tempfile::tempdir()?;
/// let checkpoint = Checkpoint::open(folder.path().join("soups.json"))?;
/// checkpoint.save(&Search::new("k_test").soups(20).run()?)?;
/// assert!(checkpoint.save(&Search::new("k_test").soups(10).run()?).is_err());
/// assert!(Checkpoint::open(checkpoint.path()).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Checkpoint {
    file: Destination,
    _lock: Option<Lock>,
}

impl Checkpoint {
    /// Fails if the file cannot be written, or is in use.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ResultsFileError> {
        let path = path.as_ref();
        if file::is_gzip(path) || path == Path::new("-") {
            return Err(error(path, ResultsFileCause::NotPlain));
        }
        let file = Destination::for_results(path)?;
        let lock = (!file.is_stream()).then(|| Lock::beside(path)).transpose();
        Ok(Self { file, _lock: lock.map_err(|cause| error(path, cause))? })
    }

    /// The path, as it was given.
    pub fn path(&self) -> &Path {
        self.file.path()
    }

    /// Whether it is a pipe or a device, from which no search can go on.
    pub fn is_stream(&self) -> bool {
        self.file.is_stream()
    }

    /// The results that it holds now, unless it is missing or empty.
    pub fn results(&self) -> Result<Option<Results>, ResultsFileError> {
        let has_content = !self.is_stream() && self.path().metadata().is_ok_and(|it| it.len() > 0);
        has_content.then(|| Results::load(self.path())).transpose()
    }

    /// Replaces the file.
    pub fn save(&self, results: &Results) -> Result<(), ResultsFileError> {
        if self.results()?.is_some_and(|earlier| !results.includes(&earlier)) {
            return Err(error(self.path(), ResultsFileCause::HoldsMore));
        }
        Ok(self.file.write(results.to_json() + "\n")?)
    }
}

/// The results are replaced by renaming, so the lock is on a hidden file beside them.
#[derive(Debug)]
struct Lock {
    path: PathBuf,
    _file: same_file::Handle,
}

impl Lock {
    fn beside(results: &Path) -> Result<Self, ResultsFileCause> {
        let results = file::resolve_links(results);
        let name = &digest(results.file_name().unwrap_or_default().as_encoded_bytes())[..16];
        let path = results.with_file_name(format!(".life-sparse-{name}.lock"));
        loop {
            let file = File::options().create(true).append(true).open(&path)?;
            // Some shared file systems have no locks. Each save still checks what it replaces.
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return Err(ResultsFileCause::InUse);
            }
            // Its last holder may have removed it since it was opened.
            let file = same_file::Handle::from_file(file)?;
            if same_file::Handle::from_path(&path).is_ok_and(|now| now == file) {
                return Ok(Self { path, _file: file });
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
