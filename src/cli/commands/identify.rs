//! `identify`: say what patterns are and what becomes of them.

use std::ffi::{OsStr, OsString};

use life_sparse::analysis;

use crate::cli::shared::setup::Setup;
use crate::cli::shared::{Result, Status, destination, input, values};

/// Say what a pattern is and what becomes of it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life-sparse identify glider pulsar gosper-glider-gun
  life-sparse identify acorn --json
  life-sparse soup --seed 7 | life-sparse identify -")]
pub(crate) struct Identify {
    #[arg(required = true, value_name = "INPUT", help = input::HELP)]
    inputs: Vec<OsString>,

    /// Give up after this many generations
    #[arg(long, value_name = "N", value_parser = values::small_count, default_value_t = analysis::DEFAULT_MAX_GENERATIONS)]
    max_gens: u64,

    /// Print one JSON object a line
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    setup: Setup,
}

impl Identify {
    pub(super) fn execute(self) -> Result {
        let mut status = Status::Done;
        for argument in &self.inputs {
            // One bad file in a batch does not hide the answers for the rest.
            match self.answer(argument) {
                Err(failure) => status = failure.report(),
                Ok(text) if !destination::print(format!("{text}\n"))? => break,
                Ok(_) => {}
            }
        }
        Ok(status)
    }

    fn answer(&self, argument: &OsStr) -> Result<String> {
        let input = input::load(argument)?;
        let identity = analysis::identify(&self.setup.apply(input.pattern())?, self.max_gens);
        Ok(if self.json {
            identity.to_json(&input.name)
        } else {
            format!("{}: {identity}", input.name)
        })
    }
}
