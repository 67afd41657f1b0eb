//! The command line. It parses arguments, calls the library and prints.

mod commands;
mod shared;
mod viewer;

use clap::Parser;

use commands::Command;
use shared::Result;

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

impl Cli {
    pub(crate) fn execute(self) -> Result {
        self.command.execute()
    }
}
