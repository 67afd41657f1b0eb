//! The command line: one module for each command, and the few that they share.

mod bundled;
mod comparison;
mod convert;
mod destination;
mod diff;
mod emit;
mod explain;
mod identify;
mod input;
mod json;
mod manual;
mod messages;
mod patterns;
mod render;
mod run;
mod setup;
mod soup;
mod trace;
mod values;
mod view;
mod watch;

use clap::{Parser, Subcommand};

use messages::Failure;

/// Exit statuses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Done = 0,
    Differs = 1,
    Refused = 2,
    Stopped = 3,
    Interrupted = 130,
}

type Result<T = Status> = std::result::Result<T, Failure>;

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
  0 done, 1 a difference was found, 2 bad usage or input or a failed write,
  3 stopped by --timeout or --memory, 130 interrupted"
)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Run),
    Convert(convert::Convert),
    Diff(diff::Diff),
    Explain(explain::Explain),
    Identify(identify::Identify),
    Trace(trace::Trace),
    Soup(soup::Soup),
    Render(render::Render),
    View(view::View),
    Patterns(patterns::Patterns),
    Completions(manual::Completions),
    Man(manual::Man),
}

impl Cli {
    pub(crate) fn execute(self) -> Result {
        match self.command {
            Command::Run(command) => command.execute(),
            Command::Convert(command) => command.execute(),
            Command::Diff(command) => command.execute(),
            Command::Explain(command) => command.execute(),
            Command::Identify(command) => command.execute(),
            Command::Trace(command) => command.execute(),
            Command::Soup(command) => command.execute(),
            Command::Render(command) => command.execute(),
            Command::View(command) => command.execute(),
            Command::Patterns(command) => command.execute(),
            Command::Completions(command) => command.execute(),
            Command::Man(command) => command.execute(),
        }
    }
}
