//! Errors, warnings and notes. They all go to standard error.

use std::fmt::Display;
use std::io::Write;

use clap::builder::styling::{AnsiColor, Style};
use life_sparse::format::{Location, ReadError, WriteError};
use life_sparse::render::RenderError;
use life_sparse::{Count, SimulationError};

use super::Status;

const ERROR: Style = AnsiColor::Red.on_default().bold();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();
const QUIET: Style = AnsiColor::Cyan.on_default().bold();

/// Why a command could not finish, and what to try.
#[derive(Debug)]
pub(crate) struct Failure {
    status: Status,
    message: String,
    location: Option<Box<Location>>,
    help: Option<String>,
    /// Why a simulation stopped, if that is the cause.
    stop: Option<SimulationError>,
}

impl Failure {
    pub(crate) fn new(message: impl Display) -> Self {
        Self {
            status: Status::Refused,
            message: message.to_string(),
            location: None,
            help: None,
            stop: None,
        }
    }

    pub(crate) fn help(self, help: impl Display) -> Self {
        Self { help: Some(help.to_string()), ..self }
    }

    pub(crate) fn status(self, status: Status) -> Self {
        Self { status, ..self }
    }

    pub(crate) fn in_file(name: &str, error: &ReadError) -> Self {
        let place =
            error.location().map(|at| format!(":{}:{}", at.line, at.column)).unwrap_or_default();
        let failure =
            Self::new(format!("{name}{place}: {}", error.cause())).help(error.cause().help());
        Self { location: error.location().cloned().map(Box::new), ..failure }
    }

    pub(crate) fn stop(&self) -> Option<&SimulationError> {
        self.stop.as_ref()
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
        if let Some(help) = self.help {
            say(QUIET, "help", help);
        }
        self.status
    }
}

impl From<WriteError> for Failure {
    fn from(error: WriteError) -> Self {
        Self::new(error)
            .help("write macrocell, with `--to mc` or `-o FILE.mc`, or ask for `--json`")
    }
}

impl From<RenderError> for Failure {
    fn from(error: RenderError) -> Self {
        let help = match error {
            RenderError::Simulation(error) => return error.into(),
            RenderError::TooManyFrames => {
                "try a larger --step, fewer --gens or a smaller --cell-size"
            }
            _ => "try a smaller --cell-size or --viewport; without --cell-size it zooms out to fit",
        };
        Self::new(error).help(help)
    }
}

impl From<SimulationError> for Failure {
    fn from(error: SimulationError) -> Self {
        Self { stop: Some(error.clone()), ..Self::new(error) }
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
    text.replace(char::is_control, "\u{fffd}")
}

/// `1 cell`, `2 cells`.
pub(crate) fn counted(count: impl Into<Count>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
