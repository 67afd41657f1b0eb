//! One pattern, held to its snapshot.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use super::{FileCause, FileError, files};
use crate::analysis::{Comparison, Side};
use crate::format::{self, Warning};
use crate::geometry::Count;
use crate::pattern::Pattern;
use crate::simulation::{Options, Simulation};
use crate::words::shown;

/// A pattern file that is yet to be checked. See [`Check::cases`](super::Check::cases).
#[derive(Clone, Debug)]
pub struct Case {
    pub(super) pattern: PathBuf,
    pub(super) snapshot: PathBuf,
    pub(super) generations: Option<Count>,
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
    /// What the snapshot should hold.
    pub text: String,
    /// What the reader of the pattern should be told.
    pub warnings: Vec<Warning>,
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
        let document = files::read(&self.pattern)?;
        let recorded = match files::read(&self.snapshot) {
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
        let (result, text) = self
            .advance(&document.pattern, recorded.as_ref().ok())
            .map_err(|cause| FileError::new(&self.pattern, cause))?;
        let finding =
            recorded.map_or_else(|finding| finding, |recorded| compare(&recorded, &result));
        let Self { pattern, snapshot, .. } = self;
        Ok(Checked { pattern, snapshot, finding, text, warnings: document.warnings })
    }

    fn advance(
        &self,
        pattern: &Pattern,
        recorded: Option<&Pattern>,
    ) -> Result<(Pattern, String), FileCause> {
        let to_recorded = || recorded?.generation().checked_sub(pattern.generation());
        let mut simulation = Simulation::with_options(pattern, &self.options);
        simulation.advance(self.generations.clone().or_else(to_recorded).unwrap_or(1.into()))?;
        let mut result = simulation.pattern();
        let text = format::snapshot(&result)?;
        if !format::Format::Snapshot.losses(&result).is_empty() {
            result = text.parse()?;
        }
        Ok((result, text))
    }
}

fn compare(recorded: &Pattern, result: &Pattern) -> Finding {
    let comparison =
        Comparison::new(Side::new("the snapshot", recorded), Side::new("the result", result));
    match comparison.is_equal() && recorded.generation() == result.generation() {
        true => Finding::Same,
        false => Finding::Changed(comparison.into()),
    }
}

impl Checked {
    /// Whether the snapshot is as it should be.
    pub fn is_same(&self) -> bool {
        matches!(self.finding, Finding::Same)
    }

    /// Writes the snapshot, unless it is the same. It is replaced whole or not at all.
    pub fn update(&self) -> Result<(), FileError> {
        let write = || -> io::Result<()> {
            let folder = self.snapshot.parent().unwrap_or(Path::new("."));
            fs::create_dir_all(folder)?;
            let mut staged =
                tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
            staged.write_all(self.text.as_bytes())?;
            staged.as_file().sync_all()?;
            staged.persist(&self.snapshot).map(drop).map_err(|failure| failure.error)
        };
        if self.is_same() {
            Ok(())
        } else {
            write().map_err(|error| FileError::new(&self.snapshot, error))
        }
    }
}

impl fmt::Display for Checked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [pattern, snapshot] = [&self.pattern, &self.snapshot].map(|path| shown(path));
        match &self.finding {
            Finding::Same => writeln!(f, "same: {pattern}"),
            Finding::Changed(comparison) => {
                writeln!(f, "changed: {pattern}\n{}", comparison.report())
            }
            Finding::Damaged => {
                writeln!(f, "changed: {pattern}, whose snapshot {snapshot} cannot be read")
            }
            Finding::New => writeln!(f, "new: {pattern}"),
        }
    }
}
