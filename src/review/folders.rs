//! Comparing two folders of patterns, file by file.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use serde::Serialize;

use hashbrown::HashMap;

use super::files::{self, Files};
use super::pairing::{self, Version};
use super::{Change, FileError, markdown, with_other_counts};
use crate::text::{counted, json};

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
    pub(super) failed: Vec<FileError>,
    /// Files that are not patterns.
    passed_over: u64,
    /// Snapshots that changed along with their patterns.
    snapshots: u64,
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
        let mut failed = Vec::new();
        let sides = folders.map(|folder| files::by_place(folder, &mut failed));
        Self::of_files(sides, failed, ignores_position)
    }

    pub(super) fn of_files(
        sides: [Files; 2],
        failed: Vec<FileError>,
        ignores_position: bool,
    ) -> Self {
        let mut diff = Self { failed, ..Self::default() };
        let mut changes = BTreeMap::new();
        let mut compare = |[old, new]: [Option<Version>; 2]| {
            let Some((place, _)) = new.as_ref().or(old.as_ref()) else { return };
            let [before, after] =
                [&old, &new].map(|side| side.as_ref().map(|(_, document)| document));
            let mut change = Change::new(&place.to_string_lossy(), before, after, ignores_position);
            if let Some((old_place, _)) = old.as_ref().filter(|(old_place, _)| old_place != place) {
                change = change.renamed_from(&old_place.to_string_lossy());
            }
            diff.same += u64::from(change.is_same());
            if !change.is_same() || change.has_new_remarks() {
                changes.insert(place.clone(), change);
            }
        };
        let mut deleted = Vec::new();
        let mut added = Vec::new();
        for (place, pair) in files::side_by_side(sides) {
            if !pair.iter().flatten().any(|file| files::is_pattern(file)) {
                diff.passed_over += 1;
                continue;
            }
            let read = |file: &Path| files::read(file).map(|document| (place.clone(), document));
            match pair.map(|file| file.as_deref().map(read).transpose()) {
                [Ok(Some(old)), Ok(None)] => deleted.push(old),
                [Ok(None), Ok(Some(new))] => added.push(new),
                [Ok(old), Ok(new)] => compare([old, new]),
                [Err(error), _] | [_, Err(error)] => diff.failed.push(error),
            }
        }
        pairing::pair(deleted, added).into_iter().for_each(compare);
        diff.keep_once(changes);
        diff
    }

    /// Leaves out the snapshots whose changes follow from those of their patterns.
    fn keep_once(&mut self, changes: BTreeMap<PathBuf, Change>) {
        let by_any_name: HashMap<&Path, &Change> = changes
            .values()
            .flat_map(|change| change.names().map(move |name| (Path::new(name), change)))
            .collect();
        let follows = |place: &Path, snapshot: &Change| {
            let Some(pattern) = pairing::pattern_beside(place) else { return false };
            // Snapshots that are kept apart have more folders in front.
            let mut tails = (0..pattern.iter().count())
                .map(|skip| PathBuf::from_iter(pattern.iter().skip(skip)));
            let change = tails.find_map(|tail| by_any_name.get(tail.as_path()));
            change.is_some_and(|change| change.alters_pattern() || !snapshot.alters_pattern())
        };
        for (place, change) in &changes {
            if follows(place, change) {
                self.snapshots += u64::from(!change.is_same());
            } else {
                self.changes.push(change.clone());
            }
        }
    }

    /// Whether every file was read, and is the same in both folders.
    pub fn is_equal(&self) -> bool {
        self.failed.is_empty() && self.snapshots == 0 && self.differences().next().is_none()
    }

    /// The files that could not be read.
    pub fn failures(&self) -> &[FileError] {
        &self.failed
    }

    /// The files that were changed, added, deleted or renamed.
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
            snapshots: u64,
        }
        json::line(&Summary {
            equal: self.is_equal(),
            same: self.same,
            files: self.differences().map(Change::summary).collect(),
            failed: json::paths(self.failed.iter().map(|error| &error.path)),
            passed_over: self.passed_over,
            snapshots: self.snapshots,
        })
    }

    /// The changes for a pull request, within the size of a comment on GitHub. Names and comments stay
    /// text, whatever is in them.
    pub fn to_markdown(&self) -> String {
        let failed = self.failed.iter().map(FileError::to_markdown);
        let sections: Vec<String> =
            failed.chain(self.changes.iter().map(Change::to_markdown)).collect();
        markdown::comment(self.summary(), &sections)
    }

    fn summary(&self) -> String {
        let count = |status| self.differences().filter(|change| change.status() == status).count();
        let [changed, added, deleted, renamed] =
            ["changed", "added", "deleted", "renamed"].map(count);
        let all =
            counted(self.same + (self.differences().count() + self.failed.len()) as u64, "file");
        let text = format!(
            "{all}: {} same, {changed} changed, {added} added, {deleted} deleted",
            self.same
        );
        let besides = [
            (self.snapshots, "snapshot", "changed to match"),
            (self.passed_over, "other file", "passed over"),
        ];
        with_other_counts(text, &[(renamed, "renamed"), (self.failed.len(), "failed")], &besides)
    }
}

impl fmt::Display for FolderDiff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.differences().try_for_each(|change| writeln!(f, "{change}"))?;
        f.write_str(&self.summary())
    }
}
