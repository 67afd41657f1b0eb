//! The command line. It parses arguments, calls the library and prints.

mod args;
mod commands;
mod output;
mod overview;
mod stop;
mod viewer;

use std::ffi::OsString;

use clap::error::ContextKind;
use clap::{CommandFactory, FromArgMatches, Parser};

use commands::Command;
use life_sparse::text::{is_control, sanitize};
use output::messages::Failure;
use output::{Status, stdout};

pub(crate) use stop::Heap;

/// Conway's Game of Life on the infinite plane
#[derive(Parser)]
#[command(
    name = "life-sparse",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  life-sparse run glider.rle --gens 100
  life-sparse run '[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]'
  life-sparse diff old.rle new.rle

Exit status:
  0 done, 1 a difference, a wrong answer or no match, 2 bad usage or input or a failed write,
  3 stopped by --timeout or --memory; a signal is raised again once the work is saved"
)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Command,
}

impl Cli {
    /// Exits with clap's message if the arguments are bad, or ask for help.
    pub(crate) fn from_arguments() -> Self {
        stop::signals::survive_size_limit();
        let mut words: Vec<_> = std::env::args_os().collect();
        if words.get(1).is_some_and(|command| command == "combine") {
            words = words.into_iter().map(commands::without_leading_hyphen).collect();
        }
        Self::from_words(&words).unwrap_or_else(|error| {
            let arguments = || words.iter().map(|word| word.to_string_lossy());
            if !arguments().any(|word| word.contains(is_control)) {
                exit_with(error);
            }
            // The message repeats arguments, so it is made again from some that are safe to show.
            let safe: Vec<_> = arguments().map(|word| sanitize(&word)).collect();
            exit_with(
                Self::from_words(&safe).err().unwrap_or_else(|| clap::Error::new(error.kind())),
            )
        })
    }

    /// Setting up every command would slow a short run, so only help and errors wait for it.
    fn from_words(words: &[impl Into<OsString> + Clone]) -> clap::error::Result<Self> {
        Self::try_parse_from(words.iter().cloned()).or_else(|_| {
            let mut program = overview::arranged(Self::command());
            let mut matches = program.try_get_matches_from_mut(words.iter().cloned())?;
            Self::from_arg_matches_mut(&mut matches).map_err(|error| error.format(&mut program))
        })
    }

    pub(crate) fn execute(self) -> ! {
        let outcome = self.command.execute();
        stop::conclude();
        stop::exit(outcome.unwrap_or_else(Failure::report))
    }
}

fn exit_with(mut error: clap::Error) -> ! {
    // This tip is to pass an unknown flag after `--`, which is never what was meant.
    error.remove(ContextKind::Suggested);
    let status = if error.use_stderr() { Status::Refused } else { Status::Done };
    stop::exit(stdout::explain(error.print()).map_or_else(Failure::report, |_| status))
}
