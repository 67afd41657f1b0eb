//! A file that is to be written, and the guards on what may replace it.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::staged::Staged;
use super::{Origin, Refusal, SaveError, Writer, stream};
use crate::format::{Format, GollyTrouble, TEXT_BYTES};
use crate::pattern::Pattern;
use crate::simulation::Options;

/// The value of the key `format` in the results of a search.
pub(crate) const SEARCH_FORMAT: &str = "life-sparse search";

/// A file that is to be written. Make it before the work, so that a bad path wastes none.
///
/// The file is replaced atomically, and keeps its mode, its links, and its owner where that is
/// allowed. It is compressed if its name ends in `.gz`. Devices, pipes and names such as
/// `/dev/stdout` are written as they are, with no guard.
#[derive(Clone, Debug)]
pub struct Destination {
    path: PathBuf,
    is_stream: bool,
    /// The input that it would replace, if it is one.
    input: Option<Origin>,
    may_replace_results: bool,
    options: Options,
}

impl Destination {
    /// Fails if the file cannot be written, or holds the results of a search.
    pub fn new(path: impl Into<PathBuf>) -> Result<Self, SaveError> {
        Self::checked(path.into(), false)
    }

    /// For a caller that makes sure itself that no results are lost.
    pub(crate) fn for_results(path: &Path) -> Result<Self, SaveError> {
        Self::checked(path.into(), true)
    }

    fn checked(path: PathBuf, may_replace_results: bool) -> Result<Self, SaveError> {
        let is_stream = stream::is_stream(&path);
        let options = Options::default();
        let destination = Self { path, is_stream, input: None, may_replace_results, options };
        let checked = if is_stream {
            stream::check(&destination.path).map_err(Refusal::from)
        } else {
            destination.stage().map(drop)
        };
        checked.map_err(|cause| destination.error(cause))?;
        Ok(destination)
    }

    /// The deadline and monitor that can stop the writing.
    #[must_use]
    pub fn within(self, options: &Options) -> Self {
        Self { options: options.clone(), ..self }
    }

    /// If this is the file that an input came from, it is replaced only by a pattern, and only if
    /// all that it holds was read and can be written again.
    pub fn protect(&mut self, input: &Origin) {
        if !self.is_stream && input.is_at(&self.path) {
            self.input = Some(input.clone());
        }
    }

    /// The path, as it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether it is a device, a pipe or an open descriptor.
    pub fn is_stream(&self) -> bool {
        self.is_stream
    }

    /// Fails if [`save`](Self::save) would refuse this pattern for what it would lose.
    pub fn check(&self, pattern: &Pattern, format: Format) -> Result<(), SaveError> {
        if self.is_stream {
            return Ok(());
        }
        self.check_input(Some((pattern, format)))?;
        match (format.losses(pattern).into_iter().next(), format.golly_trouble(pattern)) {
            (Some(loss), _) => Err(self.error(Refusal::Loss(loss.into()))),
            (None, Some(trouble @ GollyTrouble::LongRows)) => {
                Err(self.error(Refusal::Golly(trouble)))
            }
            (None, _) => Ok(()),
        }
    }

    /// Fails if [`open`](Self::open) would refuse to replace an input.
    pub fn check_not_input(&self) -> Result<(), SaveError> {
        self.check_input(None)
    }

    fn check_input(&self, content: Option<(&Pattern, Format)>) -> Result<(), SaveError> {
        let allowed = self.input.as_ref().map_or(Ok(()), |input| input.allow(content));
        allowed.map_err(|cause| self.error(cause))
    }

    /// Writes a pattern, if what is read back will have the same future.
    pub fn save(&self, pattern: &Pattern, format: Format) -> Result<(), SaveError> {
        self.check(pattern, format)?;
        let mut writer = self.writer()?;
        writer.put_pattern(pattern, format)?;
        writer.finish()
    }

    /// Writes something other than a pattern, such as a picture.
    pub fn write(&self, content: impl AsRef<[u8]>) -> Result<(), SaveError> {
        let mut writer = self.open()?;
        writer.put(content.as_ref())?;
        writer.finish()
    }

    /// Starts to write something other than a pattern, a part at a time.
    pub fn open(&self) -> Result<Writer, SaveError> {
        self.check_not_input()?;
        self.writer()
    }

    fn writer(&self) -> Result<Writer, SaveError> {
        let writer = if self.is_stream {
            stream::open(&self.path).map(|file| Writer::new(&self.path, file, None, &self.options))
        } else {
            let staged = self.stage().map_err(|cause| self.error(cause))?;
            staged.handle().map(|file| Writer::new(&self.path, file, Some(staged), &self.options))
        };
        writer.map_err(|error| self.error(error))
    }

    fn stage(&self) -> Result<Staged, Refusal> {
        let staged = Staged::beside(&self.path)?;
        if staged.is_onto_mount_point() {
            return Err(Refusal::MountPoint);
        }
        if !self.may_replace_results && holds_results(&self.path).unwrap_or(false) {
            return Err(Refusal::Results);
        }
        Ok(staged)
    }

    fn error(&self, cause: impl Into<Refusal>) -> SaveError {
        SaveError::new(&self.path, cause)
    }
}

/// Results that are damaged, or of a later version, count too.
fn holds_results(path: &Path) -> io::Result<bool> {
    const START: u64 = 64;
    let mut file = File::open(path)?;
    let mut bytes = Vec::new();
    file.by_ref().take(START).read_to_end(&mut bytes)?;
    if !encoding_rs::UTF_8.decode(&bytes).0.trim_start().starts_with('{') {
        return Ok(false);
    }
    file.take(TEXT_BYTES as u64).read_to_end(&mut bytes)?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.contains(SEARCH_FORMAT))
}

/// Writes a pattern under the first of `name(1)`, `name(2)` and so on that is free, and says which.
pub fn save_new(
    name: impl Fn(u64) -> PathBuf,
    pattern: &Pattern,
    format: Format,
) -> Result<PathBuf, SaveError> {
    let is_free = |path: &PathBuf| path.symlink_metadata().is_err();
    let mut free = (1..).map(name).filter(is_free).peekable();
    let mut writer = Destination::new(free.peek().cloned().unwrap_or_default())?.writer()?;
    writer.put_pattern(pattern, format)?;
    writer.finish_as_new(free)
}
