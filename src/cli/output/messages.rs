//! Errors, warnings and notes. They all go to standard error.

use std::fmt::Display;
use std::io::{ErrorKind, Write};

use clap::builder::styling::{AnsiColor, Style};
use life_sparse::ParseRuleError;
use life_sparse::SimulationError;
use life_sparse::build::GridError;
use life_sparse::file::{Refusal, SaveError};
use life_sparse::format::{Cause, Location, Loss, ReadError, WriteError};
use life_sparse::render::RenderError;
use life_sparse::review::{FileCause, FileError, GitError};
use life_sparse::search::{ResultsFileCause, ResultsFileError};
use life_sparse::text::sanitize;

use super::Status;

const ERROR: Style = AnsiColor::Red.on_default().bold();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();
const QUIET: Style = AnsiColor::Cyan.on_default().bold();
const MAX_QUOTED_LINES: usize = 40;

/// Why a command could not finish, and what to try.
#[derive(Clone, Debug)]
pub(crate) struct Failure {
    message: String,
    location: Option<Box<Location>>,
    /// What another program said.
    quoted: Box<[String]>,
    help: Option<String>,
    /// Why the command was stopped, if it was.
    stop: Option<SimulationError>,
}

impl Failure {
    pub(crate) fn new(message: impl Display) -> Self {
        Self {
            message: message.to_string(),
            location: None,
            quoted: Box::default(),
            help: None,
            stop: None,
        }
    }

    pub(crate) fn help(self, help: impl Display) -> Self {
        Self { help: Some(help.to_string()), ..self }
    }

    pub(crate) fn quoting(self, text: &str) -> Self {
        let lines = text.lines().take(MAX_QUOTED_LINES);
        Self { quoted: lines.map(|line| sanitize(&line.replace('\t', "    "))).collect(), ..self }
    }

    /// `when` is such as `at generation 9`.
    pub(crate) fn stopped(error: SimulationError, when: &str) -> Self {
        let failure = match error {
            SimulationError::Cancelled => Self::new(format!("interrupted {when}")),
            SimulationError::TimedOut => Self::new(format!("stopped by --timeout {when}")),
            SimulationError::OutOfMemory => Self::new(format!("stopped {when}: {error}"))
                .help("allow more with --memory, if the machine has it"),
            _ => return Self::new(error),
        };
        Self { stop: Some(error), ..failure }
    }

    pub(crate) fn in_file(name: &str, error: &ReadError) -> Self {
        let place =
            error.location().map(|at| format!(":{}:{}", at.line, at.column)).unwrap_or_default();
        let help = match error.cause() {
            Cause::BoardOrCoordinates => "say which with --from board or --from coordinates",
            Cause::SpacedOrLone => {
                "write . for dead cells, or say that spaces are with --from cells"
            }
            Cause::Rule(error) => help_for_rule(error.clone()),
            cause => cause.help(),
        };
        let failure = Self::new(format!("{name}{place}: {}", error.cause())).help(help);
        Self { location: error.location().cloned().map(Box::new), ..failure }
    }

    pub(crate) fn stop(&self) -> Option<SimulationError> {
        self.stop
    }

    pub(crate) fn message(&self) -> &str {
        &self.message
    }

    pub(crate) fn report(self) -> Status {
        say(ERROR, "error", self.message);
        if let Some(Location { line, excerpt, caret, .. }) = self.location.as_deref() {
            let gutter = " ".repeat(line.to_string().len());
            to_stderr(&format!(
                " {QUIET}{line} |{QUIET:#} {excerpt}\n {QUIET}{gutter} |{QUIET:#} {:caret$}{ERROR}^{ERROR:#}\n",
                ""
            ));
        }
        self.quoted.iter().for_each(|line| to_stderr(&format!("  {line}\n")));
        if let Some(help) = self.help {
            say(QUIET, "help", help);
        }
        match self.stop {
            Some(SimulationError::Cancelled) => Status::Interrupted,
            Some(_) => Status::Stopped,
            None => Status::Refused,
        }
    }
}

pub(crate) fn help_for_rule(error: ParseRuleError) -> &'static str {
    match error {
        ParseRuleError::Unknown => {
            "if it has a .rule file, put that beside the pattern or name its folder with --rules DIR"
        }
        error => Cause::Rule(error).help(),
    }
}

impl From<WriteError> for Failure {
    fn from(error: WriteError) -> Self {
        let help = if error.macrocell_may_do() {
            "write macrocell, with `--to mc` or `-o FILE.mc`"
        } else {
            "no format can hold it; `run --json` gives a summary"
        };
        Self::new(error).help(help)
    }
}

impl From<RenderError> for Failure {
    fn from(error: RenderError) -> Self {
        let help = match error {
            RenderError::Simulation(error) => return error.into(),
            RenderError::TooManyFrames => {
                "try a larger --step, fewer --gens or a smaller --cell-size"
            }
            RenderError::Find(_) => return Self::new(error),
            RenderError::NeverSettles => "say how long with --gens",
            RenderError::NeverAppears => "`life-sparse identify` lists what the pattern leaves",
            RenderError::TooMuchText => "write a .png, or try a smaller --viewport",
            _ => "try a smaller --cell-size or --viewport; without --cell-size it zooms out to fit",
        };
        Self::new(error).help(help)
    }
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        Self::of_file(&error)
    }
}

impl Failure {
    pub(crate) fn of_file(error: &FileError) -> Self {
        let name = error.path.to_string_lossy();
        match &error.cause {
            FileCause::Read(cause) => Self::in_file(&name, cause),
            FileCause::Io(cause) if cause.kind() == ErrorKind::NotFound => {
                Self::new(format!("{name}: no such file"))
            }
            FileCause::Run(stop @ SimulationError::OutOfMemory) => {
                Self::stopped(*stop, &format!("while running {name}"))
            }
            FileCause::MixedSiblings(..) => {
                Self::new(error).help("name this file alone, with --gens and --update")
            }
            _ => Self::new(error),
        }
    }
}

impl From<SaveError> for Failure {
    fn from(error: SaveError) -> Self {
        let help = match &error.cause {
            Refusal::Stopped(stop) => return (*stop).into(),
            Refusal::Format(error) => return error.clone().into(),
            Refusal::Io(cause) if cause.kind() == ErrorKind::NotFound => "create it first",
            Refusal::Io(_) | Refusal::Golly(_) => return Self::new(error),
            Refusal::MountPoint => "mount its folder instead",
            Refusal::Loss(loss) if **loss == Loss::Plane => {
                "write .rle; or choose the walls, with --bounded MxN or `transform --crop`"
            }
            Refusal::Loss(_) => "write .rle, which keeps everything; --to prints just the cells",
            Refusal::MissingInput => "to start from the bundled pattern, leave off its extension",
            _ => "write to another file",
        };
        Self::new(error).help(help)
    }
}

impl From<ResultsFileError> for Failure {
    fn from(error: ResultsFileError) -> Self {
        match error.cause {
            ResultsFileCause::InUse | ResultsFileCause::HoldsMore => {
                Self::new(error).help("write to another file; `life-sparse tally` adds files up")
            }
            _ => Self::new(error),
        }
    }
}

impl From<GitError> for Failure {
    fn from(error: GitError) -> Self {
        match &error {
            GitError::Failed(said) => Self::new("git failed")
                .quoting(said)
                .help("run this inside a git repository's working tree"),
            GitError::NoRevision(_) => {
                Self::new(error).help("a shallow clone may need `git fetch` first")
            }
            _ => Self::new(error),
        }
    }
}

impl From<GridError> for Failure {
    fn from(error: GridError) -> Self {
        let help = match error {
            GridError::Outside(..) => {
                "move the pattern with --at center, or drop those cells with `transform --crop`"
            }
            _ => "lift the grid with --unbounded",
        };
        Self::new(error).help(help)
    }
}

pub(crate) fn warn(message: impl Display) {
    say(WARNING, "warning", message);
}

pub(crate) fn note(message: impl Display) {
    say(QUIET, "note", message);
}

fn say(style: Style, label: &str, message: impl Display) {
    to_stderr(&format!("{style}{label}:{style:#} {}\n", sanitize(&message.to_string())));
}

pub(crate) fn to_stderr(styled: &str) {
    // If standard error is closed there is nobody left to tell.
    let _ = anstream::stderr().write_all(styled.as_bytes());
}
