//! `run`: advance a pattern.

use std::path::{Path, PathBuf};
use std::time::Instant;

use life_sparse::analysis::{Comparison, Side};
use life_sparse::format::{self, Format};
use life_sparse::{Count, Pattern, Simulation};

use crate::cli::shared::emit::Emit;
use crate::cli::shared::input::{self, Source};
use crate::cli::shared::messages::{self, Failure, note};
use crate::cli::shared::resources::Resources;
use crate::cli::shared::setup::Setup;
use crate::cli::shared::watch::Watch;
use crate::cli::shared::{Result, Status, destination};

/// Advance a pattern and write the result
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life-sparse run glider.rle --gens 100
  life-sparse run gosper-glider-gun --gens 1e18 --json
  life-sparse run '[[1,1],[1,0]]'
  life-sparse run acorn --gens 5206 -o acorn.life
  life-sparse run acorn --gens 5206 --expect acorn.life")]
pub(crate) struct Run {
    #[command(flatten)]
    source: Source,

    /// Generations to advance: 1000, 1_000, 1e9, 10^9 or 2^100
    #[arg(long, value_name = "N", default_value = "1", allow_negative_numbers = true, value_parser = Count::parse_generations)]
    gens: Count,

    #[command(flatten)]
    emit: Emit,

    /// Print a summary as JSON in place of the pattern
    #[arg(long)]
    json: bool,

    /// Compare the result with this file: if they differ, show how and exit with status 1
    #[arg(long, value_name = "FILE")]
    expect: Option<PathBuf>,

    /// With --expect, accept the same shape anywhere
    #[arg(long, requires = "expect")]
    ignore_position: bool,

    #[command(flatten)]
    setup: Setup,

    #[command(flatten)]
    resources: Resources,
}

impl Run {
    pub(super) fn execute(self) -> Result {
        let deadline = self.resources.deadline();
        self.emit.check()?;
        let expected = self.expect.as_deref().map(input::load_file).transpose()?;
        let (mut simulation, watch, natural) = self.start(deadline)?;
        if let Err(failure) = watch.over(|| Ok(simulation.advance(&self.gens)?)) {
            return Ok(self.give_up(failure, &simulation, &watch.target));
        }

        let mut status = Status::Done;
        if let Some(expected) = expected {
            let result = simulation.pattern();
            let compare =
                if self.ignore_position { Comparison::ignoring_position } else { Comparison::new };
            let comparison = compare(expected.as_side(), Side::new("the result", &result));
            let report = comparison.report().coloured().to_string();
            status = Status::of(&comparison);
            if !self.json && !self.emit.is_asked_for() {
                return destination::print_styled(&report).map(|_| status);
            }
            messages::to_stderr(&report);
        }
        let wants_pattern =
            if self.emit.file().is_some() { status == Status::Done } else { !self.json };
        if wants_pattern {
            self.emit.emit(&simulation.pattern(), natural)?;
        }
        if self.json {
            destination::print(simulation.to_json() + "\n")?;
        }
        Ok(status)
    }

    /// The input is let go of here, so that a long run does not hold a second copy of the cells.
    fn start(&self, deadline: Option<Instant>) -> Result<(Simulation, Watch, Format)> {
        let input = self.source.load()?;
        let pattern = self.setup.apply(input.pattern())?;
        let can_abandon = self.emit.file().is_none();
        let watch = Watch { deadline, can_abandon, ..Watch::new(&pattern, &self.gens) };
        let options = watch.options(self.resources.options(&pattern));
        Ok((
            Simulation::with_options(&pattern, &options),
            watch,
            input.document.natural_format(&pattern),
        ))
    }

    /// Reports a run that stopped short, and saves what it had done.
    fn give_up(&self, failure: Failure, simulation: &Simulation, target: &Count) -> Status {
        let status = failure.report();
        let names_a_file = |path: &&Path| path.is_file() || !path.exists();
        if let Some(path) =
            self.emit.file().filter(names_a_file).filter(|_| status != Status::Refused)
        {
            match save_partial(path, &simulation.pattern()) {
                Ok(partial) => note(format!(
                    "saved that generation; to go on: life-sparse run {} --gens {} -o {}",
                    partial.display(),
                    target.saturating_sub(simulation.generation()),
                    path.display()
                )),
                Err(failure) => drop(failure.report()),
            }
        }
        status
    }
}

fn save_partial(output: &Path, pattern: &Pattern) -> Result<PathBuf> {
    let uncompressed =
        if destination::is_gzip(output) { output.with_extension("") } else { output.to_owned() };
    let partial = uncompressed.with_extension("partial.mc");
    destination::replace(&partial, &format::write(pattern, Format::Macrocell)?)?;
    Ok(partial)
}
