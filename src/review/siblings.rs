//! How far to run a pattern that has no snapshot: as far as the others in its folder.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::{Case, FileCause, FileError, files};
use crate::geometry::Count;

/// For each folder of snapshots that has been looked at, the generations that they are for.
#[derive(Default)]
pub(super) struct Siblings(BTreeMap<PathBuf, BTreeSet<Count>>);

impl Siblings {
    /// Gives a new pattern its generations, unless it has been told them.
    pub(super) fn complete(&mut self, case: Case) -> Result<Case, FileError> {
        if case.generations.is_some() || case.renamed_from.is_some() || case.snapshot.exists() {
            return Ok(case);
        }
        let folder = case.snapshot.parent().unwrap_or(Path::new(""));
        let all = self.0.entry(folder.into()).or_insert_with(|| generations_in(folder, &case));
        match (all.first().cloned(), all.last().cloned()) {
            (Some(least), Some(most)) if least != most => {
                Err(FileError::new(&case.pattern, FileCause::MixedSiblings(least, most)))
            }
            (generations, _) => Ok(Case { generations, ..case }),
        }
    }
}

/// Orphans count only if there is nothing else, as when the one pattern has been renamed.
fn generations_in(folder: &Path, new: &Case) -> BTreeSet<Count> {
    let generation = |path: &Path| Some(files::read(path).ok()?.pattern.generation().clone());
    let mut of_patterns = BTreeSet::new();
    let mut of_orphans = BTreeSet::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let snapshot = entry.path();
        let is_snapshot = snapshot.extension() == new.snapshot.extension() && snapshot.is_file();
        let Some(end) = is_snapshot.then(|| generation(&snapshot)).flatten() else { continue };
        let pattern = new.pattern.with_file_name(snapshot.file_stem().unwrap_or_default());
        match generation(&pattern) {
            Some(start) => of_patterns.extend(end.checked_sub(&start)),
            None => _ = of_orphans.insert(end),
        }
    }
    if of_patterns.is_empty() { of_orphans } else { of_patterns }
}
