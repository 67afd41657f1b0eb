//! Which patterns are to be checked, and where their snapshots are.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};

use super::{Case, FileCause, FileError, Summary, files};
use crate::geometry::Count;
use crate::simulation::Options;

const FOLDER: &str = "snapshots";
const EXTENSION: &str = "life";

/// Pattern files, and folders of them, to be held to their snapshots.
///
/// The snapshot of `a/gun.rle` is `a/snapshots/gun.rle.life`, unless [`snapshots`](Self::snapshots)
/// is set.
#[derive(Clone, Debug)]
pub struct Check {
    paths: Vec<PathBuf>,
    generations: Option<Count>,
    snapshots: Option<PathBuf>,
    options: Options,
}

impl Check {
    /// A check of these files, and of every pattern file under these folders.
    pub fn new(paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        let paths = paths.into_iter().map(Into::into).collect();
        Self { paths, generations: None, snapshots: None, options: Options::default() }
    }

    /// How far to run each pattern. Unless set, to its snapshot's generation, or 1 if it has none.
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

    /// How the patterns are run.
    #[must_use]
    pub fn simulation(self, options: Options) -> Self {
        Self { options, ..self }
    }

    /// Checks every pattern, and writes nothing.
    pub fn run(&self) -> Summary {
        let mut summary = Summary::new(self.orphans());
        for case in self.cases() {
            summary.add(&case.and_then(|case| case.run()));
        }
        summary
    }

    /// The patterns in order, each of them once.
    pub fn cases(&self) -> Vec<Result<Case, FileError>> {
        let (mut cases, mut owners) = (Vec::new(), BTreeMap::<PathBuf, PathBuf>::new());
        for named in &self.paths {
            for found in self.patterns_in(named) {
                let case = found.map(|pattern| Case {
                    snapshot: self.snapshot_of(&pattern, named),
                    pattern,
                    generations: self.generations.clone(),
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
        cases
    }

    /// The snapshots, of patterns under the folders, whose pattern is gone.
    pub fn orphans(&self) -> Vec<PathBuf> {
        let in_use = self.cases().into_iter().flatten().map(|case| absolute(&case.snapshot));
        let in_use: BTreeSet<PathBuf> = in_use.collect();
        let mut orphans = BTreeSet::new();
        for named in self.paths.iter().filter(|path| path.is_dir()) {
            let root = self.snapshots.as_ref().map(|folder| folder.join(place(named, named)));
            let found =
                files::under(root.as_ref().unwrap_or(named), &|_| true).into_iter().flatten();
            let is_orphan = |snapshot: &PathBuf| {
                let pattern = pattern_of(snapshot, root.as_deref(), named);
                pattern.is_some_and(|pattern| !pattern.exists())
                    && !in_use.contains(&absolute(snapshot))
            };
            orphans.extend(found.filter(is_orphan));
        }
        orphans.into_iter().collect()
    }

    fn patterns_in(&self, named: &Path) -> Vec<Result<PathBuf, FileError>> {
        if !named.is_dir() {
            return vec![Ok(named.into())];
        }
        let kept_in = self.snapshots.as_deref().map(absolute);
        let enters = |folder: &Path| !folder.ends_with(FOLDER) && Some(absolute(folder)) != kept_in;
        let is_wanted = |path: &Path| {
            let is_snapshot = path.extension().is_some_and(|extension| extension == EXTENSION)
                && (kept_in.as_ref()).is_some_and(|folder| absolute(path).starts_with(folder))
                && crate::format::Format::from_path(path.with_extension("")).is_some();
            !is_snapshot && (files::is_pattern(path) || self.snapshot_of(path, named).exists())
        };
        let mut found = files::under(named, &enters);
        found.retain(|file| file.as_deref().map_or(true, is_wanted));
        found
    }

    fn snapshot_of(&self, pattern: &Path, named: &Path) -> PathBuf {
        let beside =
            || pattern.with_file_name(FOLDER).join(pattern.file_name().unwrap_or_default());
        let apart = |folder: &PathBuf| folder.join(place(pattern, named));
        let mut snapshot = self.snapshots.as_ref().map_or_else(beside, apart).into_os_string();
        snapshot.push(format!(".{EXTENSION}"));
        snapshot.into()
    }
}

/// The pattern that a file would be the snapshot of. `root` holds those of `named`, if they are apart.
fn pattern_of(snapshot: &Path, root: Option<&Path>, named: &Path) -> Option<PathBuf> {
    let stem = snapshot
        .extension()
        .filter(|&last| last == EXTENSION)
        .map(|_| snapshot.with_extension(""))?;
    match root {
        Some(root) => Some(named.join(stem.strip_prefix(root).ok()?)),
        None => {
            let folder = stem.parent().filter(|folder| folder.ends_with(FOLDER))?;
            Some(folder.with_file_name(stem.file_name()?))
        }
    }
}

/// A path from the current folder or, if what was named is outside that, from what was named.
fn place(path: &Path, named: &Path) -> PathBuf {
    let (here, named) = (absolute(Path::new(".")), absolute(named));
    let base = match named.starts_with(&here) {
        true => &here,
        false if named.is_dir() => &named,
        false => named.parent().unwrap_or(&named),
    };
    absolute(path).strip_prefix(base).unwrap_or(Path::new("")).into()
}

/// With no `.` or `..`, by the path's text alone.
fn absolute(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or_else(|_| path.into()).components() {
        match part {
            Component::ParentDir => _ = plain.pop(),
            _ => plain.push(part),
        }
    }
    plain
}
