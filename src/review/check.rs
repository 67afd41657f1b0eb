//! Which patterns are to be checked, and where their snapshots are.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use walkdir::DirEntry;

use super::case::{Orphan, remove_snapshot};
use super::files::{SNAPSHOT_EXTENSION, SNAPSHOT_FOLDER};
use super::siblings::Siblings;
use super::{Case, Checked, FileCause, FileError, Summary, files, renames};
use crate::geometry::Count;
use crate::pattern::rule::RuleFiles;
use crate::simulation::{Options, SimulationError};

/// Pattern files, and folders of them, to be held to their snapshots.
///
/// The snapshot of `a/gun.rle` is `a/snapshots/gun.rle.life`, unless [`snapshots`](Self::snapshots)
/// is set.
#[derive(Clone, Debug)]
pub struct Check {
    paths: Vec<PathBuf>,
    generations: Option<Count>,
    snapshots: Option<PathBuf>,
    prunes: bool,
    rules: RuleFiles,
    options: Options,
}

impl Check {
    /// A check of these files, and of every pattern file under these folders.
    pub fn new(paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        let paths = paths.into_iter().map(Into::into).collect();
        Self {
            paths,
            generations: None,
            snapshots: None,
            prunes: false,
            rules: RuleFiles::default(),
            options: Options::default(),
        }
    }

    /// How far to run each pattern. Unless set, to its snapshot's generation. One with no snapshot
    /// then runs as far as the others in its folder, or for 1 generation if there are none.
    #[must_use]
    pub fn generations(self, generations: impl Into<Count>) -> Self {
        Self { generations: Some(generations.into()), ..self }
    }

    /// Keeps the snapshot of `a/gun.rle` as `FOLDER/a/gun.rle.life`. Paths count from the current
    /// folder; one that is outside it counts from the folder that was named.
    #[must_use]
    pub fn snapshots(self, folder: impl Into<PathBuf>) -> Self {
        Self { snapshots: Some(folder.into()), ..self }
    }

    /// Whether a run deletes the snapshots whose pattern is gone. Nothing else deletes them.
    #[must_use]
    pub fn prune(self, prunes: bool) -> Self {
        Self { prunes, ..self }
    }

    /// Where to look for rule files, after each pattern's own folder.
    #[must_use]
    pub fn rules(self, rules: RuleFiles) -> Self {
        Self { rules, ..self }
    }

    /// How the patterns are run.
    #[must_use]
    pub fn simulation(self, options: Options) -> Self {
        Self { options, ..self }
    }

    /// Checks every pattern, and writes no snapshot.
    pub fn run(&self) -> Summary {
        self.run_each(false, |_| {})
    }

    /// Checks every pattern, and gives `report` each outcome. If it `updates`, it writes the
    /// snapshots that differ or are missing.
    pub fn run_each(
        &self,
        updates: bool,
        mut report: impl FnMut(Result<&Checked, FileError>),
    ) -> Summary {
        let mut summary = Summary::default();
        for case in self.list(&mut summary) {
            let pattern =
                case.as_ref().map_or_else(|error| &error.path, |case| &case.pattern).clone();
            summary.stopped = summary.stopped.or(self.options.check().err());
            if summary.stopped.is_some() {
                summary.unchecked.push(pattern);
                continue;
            }
            let update = |checked: Checked| {
                if updates { checked.update().map(|()| checked) } else { Ok(checked) }
            };
            match case.and_then(Case::run).and_then(update) {
                Ok(checked) => {
                    summary.add(&checked);
                    if updates && !checked.is_same() {
                        summary.written.push(checked.snapshot.clone());
                    }
                    report(Ok(&checked));
                }
                Err(FileError {
                    cause:
                        FileCause::Run(stop @ (SimulationError::Cancelled | SimulationError::TimedOut)),
                    ..
                }) => {
                    summary.stopped = Some(stop);
                    summary.unchecked.push(pattern);
                }
                Err(error) => {
                    summary.failed.push(error.path.clone());
                    report(Err(error));
                }
            }
        }
        if self.prunes && summary.stopped.is_none() {
            delete_orphans(&mut summary, |error| report(Err(error)));
        }
        summary
    }

    /// The patterns in order, each of them once.
    pub fn cases(&self) -> Vec<Result<Case, FileError>> {
        self.list(&mut Summary::default())
    }

    /// The cases. The summary is told of the files that are not among them.
    fn list(&self, summary: &mut Summary) -> Vec<Result<Case, FileError>> {
        let mut cases = Vec::new();
        let mut owners = BTreeMap::<PathBuf, PathBuf>::new();
        for named in &self.paths {
            for found in self.patterns_in(named, &mut summary.passed_over) {
                let case = found.map(|pattern| Case {
                    snapshot: self.snapshot_of(&pattern, named),
                    rules: self.rules.clone().beside(&pattern),
                    pattern,
                    generations: self.generations.clone(),
                    renamed_from: None,
                    options: self.options.clone(),
                });
                let Ok(Case { pattern, snapshot, .. }) = &case else {
                    cases.push(case);
                    continue;
                };
                match owners.insert(absolute(snapshot), pattern.clone()) {
                    None => cases.push(case),
                    Some(owner) if absolute(&owner) == absolute(pattern) => {}
                    Some(owner) => {
                        cases.push(Err(FileError::new(pattern, FileCause::SharedSnapshot(owner))))
                    }
                }
            }
        }
        let orphans = self.orphans(|snapshot| owners.contains_key(&absolute(snapshot)));
        let unclaimed = renames::adopt(cases.iter_mut().flatten(), orphans, &self.rules);
        summary.orphaned = unclaimed.into_iter().map(|orphan| orphan.snapshot).collect();
        let mut siblings = Siblings::default();
        cases.into_iter().map(|case| siblings.complete(case?)).collect()
    }

    /// The snapshots, of patterns under the folders, whose pattern is gone.
    fn orphans(&self, is_in_use: impl Fn(&Path) -> bool) -> Vec<Orphan> {
        let mut orphans = BTreeMap::new();
        for named in self.paths.iter().filter(|path| path.is_dir()) {
            let root = self.snapshots.as_ref().map(|folder| folder.join(place(named, named)));
            let found = files::under(root.as_ref().unwrap_or(named), files::is_hidden);
            for snapshot in found.into_iter().flatten().filter(|snapshot| !is_in_use(snapshot)) {
                let pattern = pattern_of(&snapshot, root.as_deref(), named);
                if let Some(pattern) = pattern.filter(|pattern| !pattern.exists()) {
                    orphans.insert(absolute(&snapshot), Orphan { snapshot, pattern });
                }
            }
        }
        orphans.into_values().collect()
    }

    fn patterns_in(
        &self,
        named: &Path,
        passed_over: &mut Vec<PathBuf>,
    ) -> Vec<Result<PathBuf, FileError>> {
        if !named.is_dir() {
            return vec![Ok(named.into())];
        }
        let kept_in = self.snapshots.as_deref().map(absolute);
        let skips = |entry: &DirEntry| {
            let is_for_snapshots =
                || entry.file_name() == SNAPSHOT_FOLDER || Some(absolute(entry.path())) == kept_in;
            files::is_hidden(entry) || (entry.file_type().is_dir() && is_for_snapshots())
        };
        let is_snapshot = |path: &Path| {
            files::is_named_as_snapshot(path)
                && kept_in.as_ref().is_some_and(|folder| absolute(path).starts_with(folder))
        };
        let mut found = files::under(named, skips);
        found.retain(|file| match file {
            Ok(path) if is_snapshot(path) => false,
            Ok(path) if !self.snapshot_of(path, named).exists() && !files::is_pattern(path) => {
                passed_over.extend(files::could_be_pattern(path).then(|| path.clone()));
                false
            }
            _ => true,
        });
        found
    }

    fn snapshot_of(&self, pattern: &Path, named: &Path) -> PathBuf {
        let beside = || {
            pattern.with_file_name(SNAPSHOT_FOLDER).join(pattern.file_name().unwrap_or_default())
        };
        let apart = |folder: &PathBuf| folder.join(place(pattern, named));
        let mut snapshot = self.snapshots.as_ref().map_or_else(beside, apart).into_os_string();
        snapshot.push(format!(".{SNAPSHOT_EXTENSION}"));
        snapshot.into()
    }
}

/// A file is deleted only if it is named as a pattern's snapshot is.
fn delete_orphans(summary: &mut Summary, mut fail: impl FnMut(FileError)) {
    for snapshot in std::mem::take(&mut summary.orphaned) {
        match files::is_named_as_snapshot(&snapshot).then(|| remove_snapshot(&snapshot)) {
            Some(Ok(())) => summary.pruned.push(snapshot),
            Some(Err(error)) => {
                fail(FileError::new(&snapshot, error));
                summary.orphaned.push(snapshot);
            }
            None => summary.orphaned.push(snapshot),
        }
    }
}

/// The pattern that a file would be the snapshot of. `root` holds those of `named`, if they are apart.
fn pattern_of(snapshot: &Path, root: Option<&Path>, named: &Path) -> Option<PathBuf> {
    let stem = snapshot
        .extension()
        .filter(|&last| last == SNAPSHOT_EXTENSION)
        .map(|_| snapshot.with_extension(""))?;
    match root {
        Some(root) => Some(named.join(stem.strip_prefix(root).ok()?)),
        None => {
            let folder = stem.parent().filter(|folder| folder.ends_with(SNAPSHOT_FOLDER))?;
            Some(folder.with_file_name(stem.file_name()?))
        }
    }
}

/// A path from the current folder or, if what was named is outside that, from what was named.
fn place(path: &Path, named: &Path) -> PathBuf {
    let here = absolute(Path::new("."));
    let named = absolute(named);
    let base = if named.starts_with(&here) {
        &here
    } else if named.is_dir() {
        &named
    } else {
        named.parent().unwrap_or(&named)
    };
    absolute(path).strip_prefix(base).unwrap_or(Path::new("")).into()
}

/// With no `.` or `..`, by the path's text alone.
fn absolute(path: &Path) -> PathBuf {
    path_clean::clean(std::path::absolute(path).unwrap_or_else(|_| path.into()))
}
