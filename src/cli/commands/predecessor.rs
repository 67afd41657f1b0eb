//! `predecessor`: run a pattern backwards.

use life_sparse::analysis::{self, PredecessorError, PredecessorOptions};
use life_sparse::format;

use crate::cli::args::input::Source;
use crate::cli::args::resources::Limits;
use crate::cli::args::setup::Setup;
use crate::cli::args::values;
use crate::cli::output::emit::Emit;
use crate::cli::output::messages::{Failure, note};
use crate::cli::output::{Result, Status, stdout};
use crate::cli::stop;

/// Find a pattern that becomes this one, or prove that there is none
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life-sparse predecessor block
  life-sparse predecessor '[[0,0,0],[1,0,1],[0,1,1],[0,1,0]]'
  life-sparse predecessor lwss --gens 2 --timeout 1m -o earlier.rle")]
pub(crate) struct Predecessor {
    #[command(flatten)]
    source: Source,

    /// Generations to go back
    #[arg(long, value_name = "N", default_value = "1", allow_negative_numbers = true, value_parser = values::small_count)]
    gens: u64,

    /// On the plane, how many cells outside the bounding box to look [default: 4]
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    margin: Option<u32>,

    /// Print the answer as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    emit: Emit,

    #[command(flatten)]
    setup: Setup,

    #[command(flatten)]
    limits: Limits,
}

impl Predecessor {
    pub(super) fn execute(self) -> Result {
        let options = self.limits.enforce()?;
        let mut output = self.emit.open(&options)?;
        let input = self.source.load(output.file.as_mut())?;
        let pattern = self.setup.apply(&input)?;
        output.check(&pattern, input.document.natural_format(&pattern))?;

        stop::stage("searching");
        let mut search = PredecessorOptions::default().generations(self.gens).simulation(options);
        if let Some(margin) = self.margin {
            search = search.margin(margin);
        }
        let answer = analysis::predecessor(&pattern, &search).map_err(|error| match error {
            PredecessorError::Simulation(stop) => stop.into(),
            _ => Failure::new(format!("{}: {error}", input.name)),
        })?;

        let mut text = None;
        if let Some(found) = &answer.pattern {
            let natural = input.document.natural_format(found);
            if self.json && output.file.is_none() {
                text = Some(format::write(found, output.format.unwrap_or(natural))?);
            } else {
                output.emit(found, natural)?;
            }
        }
        if self.json {
            stdout::print(answer.to_json(text.as_deref()) + "\n")?;
        } else if answer.pattern.is_none() {
            let may_be_further = answer.margin.is_some() && !answer.is_orphan;
            let advice = if may_be_further { "; a larger --margin looks further" } else { "" };
            note(format!("{}: {answer}{advice}", input.name));
        }
        Ok(if answer.pattern.is_some() { Status::Done } else { Status::Differs })
    }
}
