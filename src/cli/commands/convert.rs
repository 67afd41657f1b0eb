//! `convert`: write a pattern in another format.

use crate::cli::args::input::Source;
use crate::cli::args::resources::Limits;
use crate::cli::args::setup::Setup;
use crate::cli::output::emit::Emit;
use crate::cli::output::{Result, Status};

/// Write a pattern in another format
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life-sparse convert glider --to cells
  life-sparse convert xq4_6frc -o ship.rle
  life-sparse convert glider --bounded 4x3 --to board")]
pub(crate) struct Convert {
    #[command(flatten)]
    source: Source,

    #[command(flatten)]
    emit: Emit,

    #[command(flatten)]
    setup: Setup,

    #[command(flatten)]
    limits: Limits,
}

impl Convert {
    pub(super) fn execute(self) -> Result {
        let mut output = self.emit.open(&self.limits.enforce()?)?;
        let input = self.source.load(output.file.as_mut())?;
        let pattern = self.setup.apply(&input)?;
        output.emit(&pattern, input.document.natural_format(&pattern))?;
        Ok(Status::Done)
    }
}
