//! `run`: advance a pattern.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use life_sparse::format::{self, Format};
use life_sparse::{Coordinate, Count, Engine, Options, Pattern, Simulation};
use serde::Serialize;

use super::comparison::{Comparison, Side};
use super::emit::{Emit, natural_format};
use super::input::{self, Source};
use super::json::{self, Exact};
use super::messages::{self, Failure, note};
use super::setup::Setup;
use super::watch::Watch;
use super::{Result, Status, destination, values};

/// Advance a pattern and write the result
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life-sparse run glider.rle --gens 100
  life-sparse run gosper-glider-gun --gens 1e18 --json
  life-sparse run '[[1,1],[1,0]]'
  life-sparse run acorn --gens 5206 -o acorn.life
  life-sparse run acorn --gens 5206 --expect acorn.life")]
pub(super) struct Run {
    #[command(flatten)]
    source: Source,

    /// Generations to advance: 1000, 1_000, 1e9, 10^9 or 2^100
    #[arg(long, value_name = "N", default_value = "1", allow_negative_numbers = true)]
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

#[derive(clap::Args)]
#[command(next_help_heading = "Engine")]
struct Resources {
    /// The engine; all give the same cells
    #[arg(long, default_value = "auto")]
    engine: EngineName,

    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,

    /// The most memory that the engine may hold, such as 64MiB [default: half of the machine's]
    #[arg(long, value_name = "SIZE", value_parser = values::bytes)]
    memory: Option<u64>,

    /// Stop after this long, such as 10s or 5m; with -o, save the work in NAME.partial.mc
    #[arg(long, value_name = "T", value_parser = values::duration)]
    timeout: Option<Duration>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum EngineName {
    Auto,
    Sparse,
    Tile,
    Hashlife,
}

impl Resources {
    fn options(&self) -> Options {
        let mut options = Options::default().engine(match self.engine {
            EngineName::Auto => Engine::Auto,
            EngineName::Sparse => Engine::Sparse,
            EngineName::Tile => Engine::Tile,
            EngineName::Hashlife => Engine::HashLife,
        });
        if let Some(threads) = self.threads {
            options = options.threads(threads.get());
        }
        if let Some(bytes) = self.memory {
            options = options.memory(bytes);
        }
        options
    }
}

impl Run {
    pub(super) fn execute(self) -> Result {
        let deadline =
            self.resources.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        self.emit.check()?;
        let expected = self.expect.as_deref().map(input::load_file).transpose()?;
        let (mut simulation, natural) = self.start()?;

        let watch = Watch {
            deadline,
            can_abandon: self.emit.file().is_none(),
            ..Watch::new(&simulation, &self.gens)
        };
        if let Err(failure) = watch.over(|| simulation.advance(&self.gens)) {
            return Ok(self.give_up(failure, &simulation, &watch.target));
        }

        let mut status = Status::Done;
        if let Some(expected) = expected {
            let result = Side { name: "the result", pattern: &simulation.pattern(), format: None };
            let comparison = Comparison::new(&Side::of(&expected), &result, self.ignore_position);
            status = comparison.status();
            if !self.json && !self.emit.is_asked_for() {
                return destination::print_styled(&comparison.report()).map(|_| status);
            }
            messages::to_stderr(&comparison.report());
        }
        let wants_pattern =
            if self.emit.file().is_some() { status == Status::Done } else { !self.json };
        if wants_pattern {
            self.emit.emit(&simulation.pattern(), natural)?;
        }
        if self.json {
            json::print(&Summary::of(&simulation))?;
        }
        Ok(status)
    }

    /// The input is let go of here, so that a long run does not hold a second copy of the cells.
    fn start(&self) -> Result<(Simulation, Format)> {
        let input = self.source.load()?;
        let pattern = self.setup.apply(&input.pattern)?;
        if self.resources.engine == EngineName::Hashlife && !pattern.topology().is_plane() {
            note("HashLife needs the infinite plane, so the tile engine runs this grid");
        }
        Ok((
            Simulation::with_options(&pattern, &self.resources.options()),
            natural_format(&input, &pattern),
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

#[derive(Serialize)]
struct Summary {
    generation: Exact<Count>,
    population: Exact<Count>,
    rule: String,
    grid: Option<String>,
    bounds: Option<Rectangle>,
    engines: Vec<String>,
}

#[derive(Serialize)]
struct Rectangle {
    x: Exact<Coordinate>,
    y: Exact<Coordinate>,
    width: Exact<Count>,
    height: Exact<Count>,
}

impl Summary {
    fn of(simulation: &Simulation) -> Self {
        Self {
            generation: Exact(simulation.generation().clone()),
            population: Exact(simulation.population()),
            rule: simulation.rule().to_string(),
            grid: simulation.topology().suffix(),
            bounds: simulation.bounds().map(|bounds| Rectangle {
                x: Exact(bounds.x),
                y: Exact(bounds.y),
                width: Exact(bounds.width),
                height: Exact(bounds.height),
            }),
            engines: simulation.engines_used().iter().map(Engine::to_string).collect(),
        }
    }
}
