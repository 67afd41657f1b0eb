//! What a whole check found.

use std::collections::BTreeSet;
use std::fmt;
use std::path::PathBuf;

use serde::Serialize;

use super::{Checked, Finding};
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
    /// Files that are named as a board could be, and hold none.
    pub passed_over: Vec<PathBuf>,
    /// Each number of generations that some pattern was run for.
    pub generations: BTreeSet<Count>,
}

impl Summary {
    pub(super) fn add(&mut self, checked: &Checked) {
        let list = match checked.finding {
            Finding::Same => &mut self.same,
            Finding::New => &mut self.new,
            _ => &mut self.changed,
        };
        list.push(checked.pattern.clone());
        self.generations.insert(checked.generations.clone());
    }

    /// How many patterns there were.
    pub fn patterns(&self) -> usize {
        [&self.same, &self.changed, &self.new, &self.failed, &self.unchecked]
            .map(Vec::len)
            .iter()
            .sum()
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
            failed: Vec<String>,
            orphaned: Vec<String>,
            written: Vec<String>,
            unchecked: Vec<String>,
            passed_over: Vec<String>,
            generations: Vec<Exact>,
        }
        json::line(&Lists {
            same: json::paths(&self.same),
            changed: json::paths(&self.changed),
            new: json::paths(&self.new),
            failed: json::paths(&self.failed),
            orphaned: json::paths(&self.orphaned),
            written: json::paths(&self.written),
            unchecked: json::paths(&self.unchecked),
            passed_over: json::paths(&self.passed_over),
            generations: self.generations.iter().map(Exact::of).collect(),
        })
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
        self.write_generations(f)?;
        let [same, changed, new] = [&self.same, &self.changed, &self.new].map(Vec::len);
        let patterns = counted(self.patterns() as u64, "pattern");
        write!(f, "{patterns}: {same} same, {changed} changed, {new} new")?;
        for (files, what) in [(&self.failed, "failed"), (&self.unchecked, "not checked")] {
            if !files.is_empty() {
                write!(f, ", {} {what}", files.len())?;
            }
        }
        if !self.orphaned.is_empty() {
            write!(f, "; {}", counted(self.orphaned.len() as u64, "orphaned snapshot"))?;
        }
        if !self.passed_over.is_empty() {
            write!(f, "; {} passed over", counted(self.passed_over.len() as u64, "other file"))?;
        }
        writeln!(f)
    }
}
