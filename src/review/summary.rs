//! What a whole check found.

use std::fmt;
use std::path::PathBuf;

use super::{Checked, FileError, Finding};
use crate::json::Json;
use crate::words::{counted, shown};

/// The pattern files of a [`Check`](super::Check), by what was found. `Display` lists the snapshots
/// whose pattern is gone, and then counts the rest.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// Those that give their snapshots.
    pub same: Vec<PathBuf>,
    /// Those that do not.
    pub changed: Vec<PathBuf>,
    /// Those that have none.
    pub new: Vec<PathBuf>,
    /// Files that could not be read, run or written.
    pub failed: Vec<PathBuf>,
    /// Snapshots whose pattern is gone.
    pub orphaned: Vec<PathBuf>,
}

impl Summary {
    /// A summary of no patterns yet, with these [orphans](super::Check::orphans).
    pub fn new(orphaned: Vec<PathBuf>) -> Self {
        Self { orphaned, ..Self::default() }
    }

    /// Counts one more pattern.
    pub fn add(&mut self, outcome: &Result<Checked, FileError>) {
        let (list, path) = match outcome {
            Ok(Checked { finding: Finding::Same, pattern, .. }) => (&mut self.same, pattern),
            Ok(Checked { finding: Finding::New, pattern, .. }) => (&mut self.new, pattern),
            Ok(Checked { pattern, .. }) => (&mut self.changed, pattern),
            Err(FileError { path, .. }) => (&mut self.failed, path),
        };
        list.push(path.clone());
    }

    /// How many patterns there were.
    pub fn patterns(&self) -> usize {
        self.same.len() + self.changed.len() + self.new.len() + self.failed.len()
    }

    /// Whether every pattern gave its snapshot. Orphans do not count.
    pub fn passed(&self) -> bool {
        self.same.len() == self.patterns()
    }

    /// The lists as one line of JSON.
    pub fn to_json(&self) -> String {
        Json::default()
            .with("same", &self.same)
            .with("changed", &self.changed)
            .with("new", &self.new)
            .with("failed", &self.failed)
            .with("orphaned", &self.orphaned)
            .to_string()
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for snapshot in &self.orphaned {
            writeln!(f, "orphaned: {}, whose pattern is gone", shown(snapshot))?;
        }
        let [same, changed, new] = [&self.same, &self.changed, &self.new].map(Vec::len);
        let patterns = counted(self.patterns() as u64, "pattern");
        write!(f, "{patterns}: {same} same, {changed} changed, {new} new")?;
        if !self.failed.is_empty() {
            write!(f, ", {} failed", self.failed.len())?;
        }
        if !self.orphaned.is_empty() {
            write!(f, "; {}", counted(self.orphaned.len() as u64, "orphaned snapshot"))?;
        }
        writeln!(f)
    }
}
