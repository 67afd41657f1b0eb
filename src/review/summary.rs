//! What a whole check found.

use std::collections::BTreeSet;
use std::fmt;
use std::path::PathBuf;

use serde::Serialize;

use super::{Checked, Finding, markdown, with_other_counts};
use crate::geometry::Count;
use crate::simulation::SimulationError;
use crate::text::json::{self, Exact};
use crate::text::{counted, shown};

const MAX_GENERATIONS_LISTED: usize = 6;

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
    /// Those that have left theirs behind: the old path of each, and the new.
    pub renamed: Vec<[PathBuf; 2]>,
    /// Files that could not be read, run or written.
    pub failed: Vec<PathBuf>,
    /// Those that were not finished, because the check was stopped.
    pub unchecked: Vec<PathBuf>,
    /// Why it was stopped, if it was.
    pub stopped: Option<SimulationError>,
    /// The snapshots that were written.
    pub written: Vec<PathBuf>,
    /// Snapshots whose pattern is gone.
    pub orphaned: Vec<PathBuf>,
    /// Snapshots whose pattern is gone, and that were deleted.
    pub pruned: Vec<PathBuf>,
    /// Files that are named as a board could be, and hold none.
    pub passed_over: Vec<PathBuf>,
    /// Each number of generations that some pattern was run for.
    pub generations: BTreeSet<Count>,
}

impl Summary {
    pub(super) fn add(&mut self, checked: &Checked) {
        let pattern = checked.pattern.clone();
        match &checked.finding {
            Finding::Same => self.same.push(pattern),
            Finding::New => self.new.push(pattern),
            Finding::Renamed(old) => self.renamed.push([old.clone(), pattern]),
            _ => self.changed.push(pattern),
        }
        self.generations.insert(checked.generations.clone());
    }

    /// How many patterns there were.
    pub fn patterns(&self) -> usize {
        self.same.len() + self.outdated() + self.failed.len() + self.unchecked.len()
    }

    /// How many patterns had a snapshot that differs, is missing or was left behind.
    pub fn outdated(&self) -> usize {
        self.changed.len() + self.new.len() + self.renamed.len()
    }

    /// Whether every pattern gave its snapshot. Orphans do not count.
    pub fn passed(&self) -> bool {
        self.same.len() == self.patterns()
    }

    /// The lists as one line of JSON.
    pub fn to_json(&self) -> String {
        #[derive(Serialize)]
        struct Lists {
            same: Vec<String>,
            changed: Vec<String>,
            new: Vec<String>,
            renamed: Vec<Vec<String>>,
            failed: Vec<String>,
            orphaned: Vec<String>,
            pruned: Vec<String>,
            written: Vec<String>,
            unchecked: Vec<String>,
            passed_over: Vec<String>,
            generations: Vec<Exact>,
        }
        json::line(&Lists {
            same: json::paths(&self.same),
            changed: json::paths(&self.changed),
            new: json::paths(&self.new),
            renamed: self.renamed.iter().map(json::paths).collect(),
            failed: json::paths(&self.failed),
            orphaned: json::paths(&self.orphaned),
            pruned: json::paths(&self.pruned),
            written: json::paths(&self.written),
            unchecked: json::paths(&self.unchecked),
            passed_over: json::paths(&self.passed_over),
            generations: self.generations.iter().map(Exact::of).collect(),
        })
    }

    /// A report for a pull request, within the size of a comment on GitHub. `sections` are those of
    /// the patterns to be shown, from [`Checked::to_markdown`].
    pub fn to_markdown(&self, sections: &[String]) -> String {
        let mut summary = self.counts();
        if self.outdated() > self.written.len() {
            summary += "\nIf this is as intended, run `life-sparse check --update` and commit the snapshots.\n";
        }
        let left =
            [(&self.orphaned, "orphaned, since its pattern is gone"), (&self.pruned, "deleted")];
        let orphans = left.into_iter().flat_map(|(snapshots, status)| {
            snapshots
                .iter()
                .map(|snapshot| markdown::heading(&[&snapshot.to_string_lossy()], status))
        });
        markdown::comment(summary, &sections.iter().cloned().chain(orphans).collect::<Vec<_>>())
    }

    fn counts(&self) -> String {
        let [same, changed, new] = [&self.same, &self.changed, &self.new].map(Vec::len);
        let patterns = counted(self.patterns() as u64, "pattern");
        let text = format!("{patterns}: {same} same, {changed} changed, {new} new");
        let others = [
            (self.renamed.len(), "renamed"),
            (self.failed.len(), "failed"),
            (self.unchecked.len(), "not checked"),
        ];
        let besides = [
            (self.orphaned.len() as u64, "orphaned snapshot", ""),
            (self.pruned.len() as u64, "orphaned snapshot", "deleted"),
            (self.passed_over.len() as u64, "other file", "passed over"),
        ];
        with_other_counts(text, &others, &besides)
    }

    fn write_generations(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let all: Vec<String> = self.generations.iter().map(Count::to_string).collect();
        match (&all[..], self.generations.first()) {
            ([_], Some(only)) => writeln!(f, "run for {}", counted(only, "generation")),
            ([least, .., most], _) if all.len() > MAX_GENERATIONS_LISTED => {
                writeln!(f, "run for {least} to {most} generations")
            }
            ([others @ .., last], _) => {
                writeln!(f, "run for {} or {last} generations", others.join(", "))
            }
            ([], _) => Ok(()),
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for snapshot in &self.orphaned {
            writeln!(f, "orphaned: {}, whose pattern is gone", shown(snapshot))?;
        }
        for snapshot in &self.pruned {
            writeln!(f, "deleted: {}, whose pattern is gone", shown(snapshot))?;
        }
        self.write_generations(f)?;
        f.write_str(&self.counts())
    }
}
