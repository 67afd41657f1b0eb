//! A temporary folder in which a solution is built, and the tools that are run there.

use std::ffi::OsString;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempDir;

use super::{Language, Listing};
use crate::leetcode::judge::JudgeError;
use crate::leetcode::judge::process::{Event, Launch, Process, Protocol};
use crate::simulation::Options;

const BUILD_LIMIT: Duration = Duration::from_secs(120);
const MAX_BUILD_LINES: usize = 2000;
/// The name of a program that has been built.
pub(super) const PROGRAM: &str = "solution.exe";

pub(in crate::leetcode::judge) struct Builder {
    pub(super) source: String,
    /// The folder in which the user keeps the solution.
    pub(super) home: PathBuf,
    language: Language,
    listing: Listing,
    folder: TempDir,
    options: Options,
}

impl Builder {
    pub(in crate::leetcode::judge) fn new(
        path: &Path,
        source: &str,
        language: Language,
        options: &Options,
    ) -> Result<Self, JudgeError> {
        let folder =
            tempfile::tempdir().map_err(|error| JudgeError::Io(std::env::temp_dir(), error))?;
        let mut home =
            std::path::absolute(path).map_err(|error| JudgeError::Io(path.into(), error))?;
        home.pop();
        let source = without_fence(source);
        let listing = Listing::new(path, &source, folder.path(), language.signature);
        Ok(Self { source, home, language, listing, folder, options: options.clone() })
    }

    /// Says how to start the solution, for as long as this builder lasts.
    pub(in crate::leetcode::judge) fn build(&mut self) -> Result<Launch, JudgeError> {
        match (self.language.build)(self) {
            Ok(launch) => Ok(launch.with_listing(self.listing.clone())),
            Err(JudgeError::NotBuilt(said)) => {
                Err(JudgeError::NotBuilt(self.listing.build_errors(&said)))
            }
            Err(error) => Err(error),
        }
    }

    /// Writes the solution as the tools are to see it.
    pub(super) fn write_solution(&mut self, name: &str, text: &str) -> Result<(), JudgeError> {
        self.listing.copy = name.into();
        self.write(name, text)
    }

    pub(super) fn write(&self, name: &str, text: &str) -> Result<(), JudgeError> {
        let path = self.folder.path().join(name);
        fs::write(&path, text).map_err(|error| JudgeError::Io(path, error))
    }

    pub(super) fn launch(&self, program: impl Into<OsString>, arguments: &[&str]) -> Launch {
        let mut launch = Launch::new(program, arguments, Protocol::Marked);
        launch.folder = Some(self.folder.path().into());
        launch
    }

    pub(super) fn built_program(&self) -> Launch {
        self.launch(self.folder.path().join(PROGRAM), &[])
    }

    /// Runs the first of the tools that is on the path, and says which that was.
    pub(super) fn run<'a>(
        &self,
        tools: &[&'a str],
        arguments: &[&str],
    ) -> Result<&'a str, JudgeError> {
        for tool in tools {
            match self.finish(&self.launch(tool, arguments)) {
                Err(JudgeError::Io(_, error)) if error.kind() == ErrorKind::NotFound => {}
                outcome => return outcome.map(|_| *tool),
            }
        }
        Err(JudgeError::NoTool { programs: tools.join(" or "), install: self.language.tools })
    }

    /// Runs a program that must succeed, and gives what it printed.
    pub(super) fn finish(&self, launch: &Launch) -> Result<String, JudgeError> {
        let mut process = Process::start(launch, MAX_BUILD_LINES, &self.options)?;
        process.close_input();
        match process.next(BUILD_LIMIT)? {
            Event::Exit(status) if status.success() => Ok(process.take_printed().join("\n")),
            Event::Silence => {
                Err(JudgeError::NotBuilt(format!("error: it took over {BUILD_LIMIT:?}")))
            }
            _ => Err(JudgeError::NotBuilt(process.take_printed().join("\n"))),
        }
    }
}

/// A solution that is pasted may still be in its Markdown fence.
pub(super) fn without_fence(source: &str) -> String {
    without_lines(source, |line| line.starts_with("```"))
}

/// The source with some lines emptied. They are picked without their indent.
pub(super) fn without_lines(source: &str, is_unwanted: impl Fn(&str) -> bool) -> String {
    let kept = source.lines().map(|line| if is_unwanted(line.trim_start()) { "" } else { line });
    kept.collect::<Vec<_>>().join("\n") + "\n"
}
