//! `view`: watch a pattern in the terminal.

use std::io::{self, IsTerminal};

use crate::cli::shared::Result;
use crate::cli::shared::input::Source;
use crate::cli::shared::messages::Failure;
use crate::cli::shared::resources::Limits;
use crate::cli::shared::setup::Setup;
use crate::cli::viewer;

/// Watch a pattern evolve in the terminal; ? lists the keys
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life-sparse view gosper-glider-gun
  life-sparse view glider --rule B3/S23:T20,12")]
pub(crate) struct View {
    #[command(flatten)]
    source: Source,

    #[command(flatten)]
    setup: Setup,

    #[command(flatten)]
    limits: Limits,
}

impl View {
    pub(super) fn execute(self) -> Result {
        self.limits.enforce();
        if !io::stdout().is_terminal() {
            return Err(
                Failure::new("view needs a terminal").help("`life-sparse render` draws to a file")
            );
        }
        let input = self.source.load(None)?;
        viewer::show(input.title(), self.setup.apply(input.pattern())?, self.limits.options())
    }
}
