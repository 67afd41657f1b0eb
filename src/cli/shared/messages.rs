//! Errors, warnings and notes. They all go to standard error.

use std::fmt::Display;
use std::io::{ErrorKind, Write};

use clap::builder::styling::{AnsiColor, Style};
use life_sparse::format::{Cause, Location, ReadError, WriteError};
use life_sparse::render::RenderError;
use life_sparse::review::{FileCause, FileError};
use life_sparse::{Count, SimulationError};

use super::Status;
use super::stop::Reason;

const ERROR: Style = AnsiColor::Red.on_default().bold();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();
const QUIET: Style = AnsiColor::Cyan.on_default().bold();
const MOST_QUOTED_LINES: usize = 40;

/// Why a command could not finish, and what to try.
#[derive(Debug)]
pub(crate) struct Failure {
    status: Status,
    message: String,
    location: Option<Box<Location>>,
    /// What another program said.
    quoted: Box<[String]>,
    help: Option<String>,
    /// Why a simulation stopped, if that is the cause.
    simulation_error: Option<SimulationError>,
    /// Why the command was stopped, if it was.
    reason: Option<Reason>,
}

impl Failure {
    pub(crate) fn new(message: impl Display) -> Self {
        Self {
            status: Status::Refused,
            message: message.to_string(),
            location: None,
            quoted: Box::default(),
            help: None,
            simulation_error: None,
            reason: None,
        }
    }

    pub(crate) fn help(self, help: impl Display) -> Self {
        Self { help: Some(help.to_string()), ..self }
    }

    pub(crate) fn quoting(self, text: &str) -> Self {
        let lines = text.lines().take(MOST_QUOTED_LINES);
        Self { quoted: lines.map(|line| harmless(&line.replace('\t', "    "))).collect(), ..self }
    }

    pub(crate) fn status(self, status: Status) -> Self {
        Self { status, ..self }
    }

    pub(crate) fn in_file(name: &str, error: &ReadError) -> Self {
        let place =
            error.location().map(|at| format!(":{}:{}", at.line, at.column)).unwrap_or_default();
        let help = match error.cause() {
            Cause::BoardOrCoordinates { .. } => "say which with --from board or --from coordinates",
            cause => cause.help(),
        };
        let failure = Self::new(format!("{name}{place}: {}", error.cause())).help(help);
        Self { location: error.location().cloned().map(Box::new), ..failure }
    }

    pub(crate) fn because(self, reason: Reason) -> Self {
        Self { reason: Some(reason), ..self }
    }

    pub(crate) fn reason(&self) -> Option<Reason> {
        self.reason
    }

    pub(crate) fn simulation_error(&self) -> Option<&SimulationError> {
        self.simulation_error.as_ref()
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
        self.status
    }
}

impl From<WriteError> for Failure {
    fn from(error: WriteError) -> Self {
        let help = match error.macrocell_may_do() {
            true => "write macrocell, with `--to mc` or `-o FILE.mc`",
            false => "no format can hold it; `run --json` gives a summary",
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
            RenderError::TooMuchText => "write a .png, or try a smaller --viewport",
            _ => "try a smaller --cell-size or --viewport; without --cell-size it zooms out to fit",
        };
        Self::new(error).help(help)
    }
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        let name = error.path.to_string_lossy();
        match &error.cause {
            FileCause::Read(cause) => Self::in_file(&name, cause),
            FileCause::Io(cause) if cause.kind() == ErrorKind::NotFound => {
                Self::new(format!("{name}: no such file"))
            }
            FileCause::Run(SimulationError::OutOfMemory) => {
                Reason::Memory.failure(&format!("while running {name}"))
            }
            _ => Self::new(&error),
        }
    }
}

impl From<SimulationError> for Failure {
    fn from(error: SimulationError) -> Self {
        Self { simulation_error: Some(error.clone()), ..Self::new(error) }
    }
}

pub(crate) fn warn(message: impl Display) {
    say(WARNING, "warning", message);
}

pub(crate) fn note(message: impl Display) {
    say(QUIET, "note", message);
}

fn say(style: Style, label: &str, message: impl Display) {
    to_stderr(&format!("{style}{label}:{style:#} {}\n", harmless(&message.to_string())));
}

pub(crate) fn to_stderr(styled: &str) {
    // If standard error is closed there is nobody left to tell.
    let _ = anstream::stderr().write_all(styled.as_bytes());
}

/// Text, such as a file's name, with nothing in it that a terminal would obey.
pub(crate) fn harmless(text: &str) -> String {
    text.replace(is_obeyed, "\u{fffd}")
}

/// Control characters, and those that reorder or break a line.
pub(crate) fn is_obeyed(symbol: char) -> bool {
    symbol.is_control() || matches!(symbol, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `1 cell`, `2 cells`.
pub(crate) fn counted(count: impl Into<Count>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
