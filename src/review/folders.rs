//! Comparing two folders of patterns, file by file.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::markdown::{MAX_LENGTH, code};
use super::{Change, FileError, files};
use crate::text::{counted, json};

/// For each place under either of two folders, the file that is there in each. Those that cannot be
/// listed are given to `fail`.
pub(super) fn pairs(
    folders: [&Path; 2],
    mut fail: impl FnMut(FileError),
) -> BTreeMap<PathBuf, [Option<PathBuf>; 2]> {
    let mut places = BTreeMap::<PathBuf, [Option<PathBuf>; 2]>::new();
    for (side, folder) in folders.into_iter().enumerate() {
        for found in files::under(folder, |entry| entry.file_name() == ".git") {
            match found {
                Ok(file) => {
                    let place = file.strip_prefix(folder).unwrap_or(&file).into();
                    places.entry(place).or_default()[side] = Some(file);
                }
                Err(error) => fail(error),
            }
        }
    }
    places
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
    failed: Vec<FileError>,
    /// Files that are not patterns.
    passed_over: u64,
}

impl FolderDiff {
    /// Compares the pattern files under two folders. One bad file does not hide the rest.
    pub fn between(old: &Path, new: &Path) -> Self {
        Self::compare([old, new], false)
    }

    /// Compares two folders, counting the same shape anywhere as equal.
    pub fn ignoring_position(old: &Path, new: &Path) -> Self {
        Self::compare([old, new], true)
    }

    fn compare(folders: [&Path; 2], ignores_position: bool) -> Self {
        let mut diff = Self::default();
        for (place, pair) in pairs(folders, |error| diff.failed.push(error)) {
            if !pair.iter().flatten().any(|file| files::is_pattern(file)) {
                diff.passed_over += 1;
                continue;
            }
            match pair.map(|file| file.as_deref().map(files::read).transpose()) {
                [Ok(old), Ok(new)] => {
                    let name = place.to_string_lossy();
                    diff.add(Change::new(&name, old.as_ref(), new.as_ref(), ignores_position));
                }
                [Err(error), _] | [_, Err(error)] => diff.failed.push(error),
            }
        }
        diff
    }

    fn add(&mut self, change: Change) {
        self.same += u64::from(change.is_same());
        if !change.is_same() || change.has_new_remarks() {
            self.changes.push(change);
        }
    }

    /// Whether every file was read, and is the same in both folders.
    pub fn is_equal(&self) -> bool {
        self.failed.is_empty() && self.differences().next().is_none()
    }

    /// The files that could not be read.
    pub fn failures(&self) -> &[FileError] {
        &self.failed
    }

    /// The files that were changed, added or deleted.
    pub fn differences(&self) -> impl Iterator<Item = &Change> {
        self.changes.iter().filter(|change| !change.is_same())
    }

    /// The changes as one line of JSON.
    pub fn to_json(&self) -> String {
        #[derive(Serialize)]
        struct Summary<C> {
            equal: bool,
            same: u64,
            files: Vec<C>,
            failed: Vec<String>,
            passed_over: u64,
        }
        json::line(&Summary {
            equal: self.is_equal(),
            same: self.same,
            files: self.differences().map(Change::summary).collect(),
            failed: json::paths(self.failed.iter().map(|error| &error.path)),
            passed_over: self.passed_over,
        })
    }

    /// The changes for a pull request, within the size of a comment on GitHub. Names and comments stay
    /// text, whatever is in them.
    pub fn to_markdown(&self) -> String {
        let failed = self.failed.iter().map(|FileError { path, cause }| {
            format!(
                "### {}: failed\n\n{}\n",
                code(&path.to_string_lossy()),
                code(&cause.to_string())
            )
        });
        let mut text = self.summary();
        let sections = failed.chain(self.changes.iter().map(Change::to_markdown));
        for (shown, section) in sections.enumerate() {
            if text.len() + section.len() > MAX_LENGTH {
                let left = self.failed.len() + self.changes.len() - shown;
                return text + &format!("\n{} would not fit.\n", counted(left as u64, "more file"));
            }
            text = text + "\n" + &section;
        }
        text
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
        let others = match self.passed_over {
            0 => String::new(),
            count => format!("; {} passed over", counted(count, "other file")),
        };
        format!(
            "{all}: {} same, {changed} changed, {added} added, {deleted} deleted{failed}{others}\n",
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
