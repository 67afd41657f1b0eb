//! Comparing two folders of patterns, file by file.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use super::markdown::code;
use super::{Change, FileError, files};
use crate::format::Warning;
use crate::json::Json;
use crate::words::counted;

/// The files at one place under two folders, one of which may be missing.
#[derive(Clone, Debug)]
pub struct Pair {
    place: PathBuf,
    files: [Option<PathBuf>; 2],
}

impl Pair {
    /// Every pattern file under either folder, in order, after any folders that cannot be listed.
    pub fn all(old: &Path, new: &Path) -> Vec<Result<Pair, FileError>> {
        let (mut errors, mut places) =
            (Vec::new(), BTreeMap::<PathBuf, [Option<PathBuf>; 2]>::new());
        for (side, folder) in [old, new].into_iter().enumerate() {
            for found in files::under(folder, &|_| true) {
                match found {
                    Ok(file) => {
                        let place = file.strip_prefix(folder).unwrap_or(&file).into();
                        places.entry(place).or_default()[side] = Some(file);
                    }
                    Err(error) => errors.push(Err(error)),
                }
            }
        }
        places.retain(|_, pair| pair.iter().flatten().any(|file| files::is_pattern(file)));
        errors
            .into_iter()
            .chain(places.into_iter().map(|(place, files)| Ok(Pair { place, files })))
            .collect()
    }

    /// Reads the files and compares them. `warn` is given each file's warnings.
    pub fn compare(
        &self,
        ignores_position: bool,
        mut warn: impl FnMut(&Path, &[Warning]),
    ) -> Result<Change, FileError> {
        let [old, new] = self.files.each_ref().map(|file| {
            let read = |path| files::read(path).inspect(|document| warn(path, &document.warnings));
            file.as_deref().map(read).transpose()
        });
        Ok(Change::new(
            &self.place.to_string_lossy(),
            old?.as_ref(),
            new?.as_ref(),
            ignores_position,
        ))
    }
}

/// The changes between two folders. `Display` gives each that differs, and then a summary.
///
/// ```
/// use life_sparse::review::FolderDiff;
///
/// let (old, new) = (tempfile::tempdir()?, tempfile::tempdir()?);
/// std::fs::write(new.path().join("blinker.rle"), "3o!")?;
/// let diff = FolderDiff::between(old.path(), new.path());
/// assert!(diff.to_string().starts_with("added: blinker.rle"));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct FolderDiff {
    same: u64,
    /// Files with the same cells are kept only if their comments changed.
    changes: Vec<Change>,
    failed: Vec<(PathBuf, String)>,
}

impl FolderDiff {
    /// Compares every [`Pair`] of two folders, passing over warnings.
    pub fn between(old: &Path, new: &Path) -> Self {
        let mut diff = Self::default();
        for pair in Pair::all(old, new) {
            match pair.and_then(|pair| pair.compare(false, |_, _| {})) {
                Ok(change) => diff.add(change),
                Err(error) => diff.add_failure(&error),
            }
        }
        diff
    }

    /// Counts one more pair.
    pub fn add(&mut self, change: Change) {
        self.same += u64::from(change.is_same());
        if !change.is_same() || change.has_new_remarks() {
            self.changes.push(change);
        }
    }

    /// Counts a file that could not be read.
    pub fn add_failure(&mut self, error: &FileError) {
        self.failed.push((error.path.clone(), error.cause.to_string()));
    }

    /// Whether every file was read, and is the same in both folders.
    pub fn is_equal(&self) -> bool {
        self.failed.is_empty() && self.differences().next().is_none()
    }

    /// Whether any file could not be read.
    pub fn has_failures(&self) -> bool {
        !self.failed.is_empty()
    }

    /// The files that were changed, added or deleted.
    pub fn differences(&self) -> impl Iterator<Item = &Change> {
        self.changes.iter().filter(|change| !change.is_same())
    }

    /// The same as one line of JSON.
    pub fn to_json(&self) -> String {
        Json::default()
            .with("equal", self.is_equal())
            .with("same", self.same)
            .with("files", self.differences().map(Change::json).collect::<Vec<_>>())
            .with("failed", self.failed.iter().map(|(path, _)| path).collect::<Vec<_>>())
            .to_string()
    }

    /// The same for a pull request. Names and comments stay text, whatever is in them.
    pub fn to_markdown(&self) -> String {
        let failed = self.failed.iter().map(|(path, why)| {
            format!("### {}: failed\n\n{}\n", code(&path.to_string_lossy()), code(why))
        });
        let sections = self.changes.iter().map(Change::to_markdown).chain(failed);
        std::iter::once(self.summary()).chain(sections).collect::<Vec<_>>().join("\n")
    }

    fn summary(&self) -> String {
        let count = |status| self.differences().filter(|change| change.status() == status).count();
        let [changed, added, deleted] = ["changed", "added", "deleted"].map(count);
        let all =
            counted(self.same + (changed + added + deleted + self.failed.len()) as u64, "file");
        let failed = match self.failed.len() {
            0 => String::new(),
            count => format!(", {count} failed"),
        };
        format!(
            "{all}: {} same, {changed} changed, {added} added, {deleted} deleted{failed}\n",
            self.same
        )
    }
}

impl fmt::Display for FolderDiff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.differences().try_for_each(|change| writeln!(f, "{change}"))?;
        f.write_str(&self.summary())
    }
}
