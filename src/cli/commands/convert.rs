//! `convert`: write a pattern in another format.

use life_sparse::analysis::{ApgcodeError, IdentifyOptions, apgcode_with};
use life_sparse::format::Format;

use crate::cli::args::input::Source;
use crate::cli::args::resources::Limits;
use crate::cli::args::setup::Setup;
use crate::cli::output::emit::{Emit, named_format};
use crate::cli::output::messages::Failure;
use crate::cli::output::{Result, Status};
use crate::cli::stop;

/// Write a pattern in another format
#[derive(clap::Args)]
#[command(mut_arg("to", |to| to.value_parser(named_format(&["apgcode"]))), after_help = "\
Examples:
  life-sparse convert glider --to cells
  life-sparse convert xq4_6frc -o ship.rle
  life-sparse convert pulsar --to apgcode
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
        let options = self.limits.enforce()?;
        let mut output = self.emit.open(&options)?;
        let input = self.source.load(output.file.as_mut())?;
        let pattern = self.setup.apply(&input)?;
        if output.format == Some(Format::Apgcode) {
            stop::engine_stage("identifying");
            let code = apgcode_with(&pattern, &IdentifyOptions::default().simulation(options))
                .map_err(|error| match error {
                    ApgcodeError::Simulation(stop) => stop.into(),
                    _ => Failure::new(format!("{}: {error}", input.name)),
                })?;
            output.emit_text(code + "\n", &pattern, Format::Apgcode)?;
        } else {
            output.emit(&pattern, input.document.natural_format(&pattern))?;
        }
        Ok(Status::Done)
    }
}
