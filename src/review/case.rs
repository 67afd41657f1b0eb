//! One pattern, held to its snapshot.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use super::{FileCause, FileError, files, markdown};
use crate::diff::{Comparison, Side};
use crate::format::{Document, Format, Warning};
use crate::geometry::Count;
use crate::pattern::Pattern;
use crate::pattern::rule::RuleFiles;
use crate::pattern::topology::Topology;
use crate::simulation::Options;
use crate::source::file::Destination;
use crate::text::shown;

/// A snapshot whose pattern is gone.
#[derive(Clone, Debug)]
pub(super) struct Orphan {
    pub(super) snapshot: PathBuf,
    /// Where its pattern was.
    pub(super) pattern: PathBuf,
}

/// A pattern file that is yet to be checked. See [`Check::cases`](super::Check::cases).
#[derive(Clone, Debug)]
pub struct Case {
    pub(super) pattern: PathBuf,
    pub(super) snapshot: PathBuf,
    /// `None` leaves it to the snapshot.
    pub(super) generations: Option<Count>,
    pub(super) renamed_from: Option<Orphan>,
    pub(super) rules: RuleFiles,
    pub(super) options: Options,
}

/// A pattern file that has been checked. `Display` says how it differs from its snapshot.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Checked {
    /// The pattern's file.
    pub pattern: PathBuf,
    /// Its snapshot's file.
    pub snapshot: PathBuf,
    /// What was found.
    pub finding: Finding,
    /// How many generations the pattern was run for.
    pub generations: Count,
    /// What the reader of the pattern should be told.
    pub warnings: Vec<Warning>,
    result: Pattern,
    old_snapshot: Option<PathBuf>,
    options: Options,
}

/// How a pattern stands to its snapshot. Names and comments do not count.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Finding {
    /// It gives the snapshot's cells, rule, grid and generation.
    Same,
    /// It gives something else.
    Changed(Box<Comparison>),
    /// The snapshot cannot be read.
    Damaged,
    /// It has no snapshot.
    New,
    /// It has no snapshot, but gives the one that the pattern at this path left behind.
    Renamed(PathBuf),
}

impl Case {
    /// The pattern's file.
    pub fn pattern(&self) -> &Path {
        &self.pattern
    }

    /// Runs the pattern, and compares the result with the snapshot.
    ///
    /// A snapshot that cannot be read is an error unless the generations were given, since it no
    /// longer says how far to run.
    pub fn run(self) -> Result<Checked, FileError> {
        let document = files::read_with(&self.pattern, &self.rules)?;
        let old_snapshot = self.renamed_from.as_ref().map(|orphan| orphan.snapshot.clone());
        let recorded =
            match files::read_with(old_snapshot.as_ref().unwrap_or(&self.snapshot), &self.rules) {
                Ok(recorded) => Ok(recorded.pattern),
                Err(FileError { cause: FileCause::Io(error), .. })
                    if error.kind() == ErrorKind::NotFound =>
                {
                    Err(Finding::New)
                }
                Err(FileError { cause: FileCause::Read(_), .. }) if self.generations.is_some() => {
                    Err(Finding::Damaged)
                }
                Err(error) => return Err(error),
            };
        let to_recorded =
            || recorded.as_ref().ok()?.generation().checked_sub(document.pattern.generation());
        let generations = self.generations.clone().or_else(to_recorded).unwrap_or(1.into());
        let result = self
            .advance(&document, &generations)
            .map_err(|cause| FileError::new(&self.pattern, cause))?;
        let Self { pattern, snapshot, options, renamed_from, .. } = self;
        let finding = match (renamed_from, recorded) {
            (Some(orphan), _) => Finding::Renamed(orphan.pattern),
            (None, Ok(recorded)) => compare(&recorded, &result),
            (None, Err(finding)) => finding,
        };
        let warnings = document.warnings;
        Ok(Checked {
            pattern,
            snapshot,
            finding,
            generations,
            warnings,
            result,
            old_snapshot,
            options,
        })
    }

    /// The result, as its snapshot should hold it.
    pub(super) fn advance(
        &self,
        document: &Document,
        generations: &Count,
    ) -> Result<Pattern, FileCause> {
        let mut result = document.pattern.advanced(generations, &self.options)?;
        // No suffix names a board with no cells.
        if !Format::Snapshot.keeps_grid(result.topology()) {
            result = result.with_topology(Topology::PLANE);
        }
        Ok(result)
    }
}

/// Whether a result is what a snapshot records.
pub(super) fn gives(recorded: &Pattern, result: &Pattern) -> bool {
    recorded.cells().fingerprint() == result.cells().fingerprint()
        && matches!(compare(recorded, result), Finding::Same)
}

fn compare(recorded: &Pattern, result: &Pattern) -> Finding {
    let comparison =
        Comparison::new(Side::new("the snapshot", recorded), Side::new("the result", result));
    if !comparison.is_equal() || recorded.generation() != result.generation() {
        Finding::Changed(comparison.into())
    } else {
        Finding::Same
    }
}

impl Checked {
    /// Whether the snapshot is as it should be.
    pub fn is_same(&self) -> bool {
        matches!(self.finding, Finding::Same)
    }

    /// Writes the snapshot, unless it is the same. It is replaced whole or not at all. That of a
    /// pattern that was renamed is moved.
    pub fn update(&self) -> Result<(), FileError> {
        let write = || -> Result<(), FileCause> {
            self.snapshot.parent().map_or(Ok(()), fs::create_dir_all)?;
            let file = Destination::new(&self.snapshot)?.within(&self.options);
            file.save(&self.result, Format::Snapshot)?;
            Ok(self.old_snapshot.as_deref().map_or(Ok(()), remove_snapshot)?)
        };
        if self.is_same() {
            return Ok(());
        }
        write().map_err(|cause| FileError::new(&self.snapshot, cause))
    }

    /// What was found, in one line with no picture.
    pub fn headline(&self) -> String {
        let pattern = shown(&self.pattern);
        match &self.finding {
            Finding::Same => format!("same: {pattern}"),
            Finding::Changed(_) => format!("changed: {pattern}"),
            Finding::Damaged => {
                format!(
                    "changed: {pattern}, whose snapshot {} cannot be read",
                    shown(&self.snapshot)
                )
            }
            Finding::New => format!("new: {pattern}, at generation {}", self.result.generation()),
            Finding::Renamed(old) => format!("renamed: {} → {pattern}", shown(old)),
        }
    }

    /// A section for a pull request. Names stay text, whatever is in them.
    pub fn to_markdown(&self) -> String {
        let name = self.pattern.to_string_lossy();
        let heading = |status| markdown::heading(&[&name], status);
        match &self.finding {
            Finding::Same => heading("same"),
            Finding::Changed(comparison) => {
                let status = format!("changed at generation {}", self.result.generation());
                markdown::heading(&[&name], &status)
                    + "\n"
                    + &markdown::fenced(&comparison.report().to_string())
            }
            Finding::Damaged => heading("its snapshot cannot be read"),
            Finding::New => heading("new, with no snapshot"),
            Finding::Renamed(old) => {
                markdown::heading(&[&old.to_string_lossy(), &name], "renamed, without its snapshot")
            }
        }
    }
}

/// Removes a snapshot, and then its folder if that is left empty.
pub(super) fn remove_snapshot(path: &Path) -> std::io::Result<()> {
    fs::remove_file(path)?;
    let _ =
        path.parent().filter(|folder| folder.ends_with(files::SNAPSHOT_FOLDER)).map(fs::remove_dir);
    Ok(())
}

impl fmt::Display for Checked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.headline())?;
        match &self.finding {
            Finding::Changed(comparison) => writeln!(f, "{}", comparison.report()),
            _ => Ok(()),
        }
    }
}
