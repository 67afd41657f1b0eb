//! A file that a pattern was read from.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::Refusal;
use crate::format::{Document, Format};
use crate::pattern::{Metadata, Pattern};

/// A file that a pattern was read from, and what would be lost if it were written over. See
/// [`Destination::protect`](super::Destination::protect).
#[derive(Clone, Debug)]
pub struct Origin {
    path: PathBuf,
    /// `None` if there is no such file.
    modified: Option<SystemTime>,
    unread: Option<&'static str>,
    has_metadata: bool,
    has_generation: bool,
    has_position: bool,
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|found| found.modified()).ok()
}

impl Origin {
    /// The file at `path`, from which `document` has just been read.
    pub fn new(path: impl AsRef<Path>, document: &Document) -> Self {
        let path = path.as_ref();
        let pattern = &document.pattern;
        let is_off_origin = pattern.cells().bounds().is_some_and(|at| at.x != 0 || at.y != 0);
        Self {
            path: std::path::absolute(path).unwrap_or_else(|_| path.into()),
            modified: modified(path),
            unread: document.unread(),
            has_metadata: *pattern.metadata() != Metadata::default(),
            has_generation: !pattern.generation().is_zero(),
            has_position: is_off_origin && document.format.keeps_position(pattern.topology()),
        }
    }

    /// Whether `path` is this file, and it has not been written since it was read.
    pub fn is_at(&self, path: &Path) -> bool {
        let is_same_name = || {
            let folders = self.path.parent().zip(std::path::absolute(path).ok());
            let is_same_folder = folders.is_some_and(|(ours, theirs)| {
                theirs.parent().is_some_and(|theirs| is_same_file(ours, theirs))
            });
            is_same_folder && path.file_name() == self.path.file_name()
        };
        // A pipe is not opened, since that could wait for ever.
        let is_same = || self.path.is_file() && path.is_file() && is_same_file(&self.path, path);
        modified(path) == self.modified && (is_same() || is_same_name())
    }

    /// Whether all that the file holds was read.
    pub fn is_whole(&self) -> bool {
        self.unread.is_none()
    }

    /// Fails unless this pattern, in this format, may take the file's place. `None` is no pattern.
    pub(super) fn allow(&self, content: Option<(&Pattern, Format)>) -> Result<(), Refusal> {
        if self.modified.is_none() {
            return Err(Refusal::MissingInput);
        }
        let (pattern, format) = content.ok_or(Refusal::Input)?;
        if let Some(unread) = self.unread {
            return Err(Refusal::Unread(unread));
        }
        let lacks = [
            (self.has_metadata && !format.keeps_metadata(), "name and comments"),
            (self.has_generation && !format.keeps_generation(), "generation"),
            (self.has_position && !format.keeps_position(pattern.topology()), "position"),
        ];
        match lacks.into_iter().find(|&(is_lost, _)| is_lost) {
            Some((_, what)) => Err(Refusal::HoldsLess(format, what)),
            None => Ok(()),
        }
    }
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    same_file::is_same_file(one, other).unwrap_or(false)
}
