//! `convert`: write a pattern in another format.

use super::emit::{Emit, natural_format};
use super::input::Source;
use super::setup::Setup;
use super::{Result, Status};

/// Write a pattern in another format
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life-sparse convert glider --to cells
  life-sparse convert xq4_6frc -o ship.rle
  life-sparse convert glider --bounded 4x3 --to board")]
pub(super) struct Convert {
    #[command(flatten)]
    source: Source,

    #[command(flatten)]
    emit: Emit,

    #[command(flatten)]
    setup: Setup,
}

impl Convert {
    pub(super) fn execute(self) -> Result {
        self.emit.check()?;
        let input = self.source.load()?;
        let pattern = self.setup.apply(&input.pattern)?;
        self.emit.emit(&pattern, natural_format(&input, &pattern))?;
        Ok(Status::Done)
    }
}
