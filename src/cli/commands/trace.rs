//! `trace`: population and bounds through time.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use life_sparse::file::{self, Destination};
use life_sparse::render::Plot;
use life_sparse::{Bounds, Count, Options, Simulation};

use crate::cli::args::input::Source;
use crate::cli::args::resources::Limits;
use crate::cli::args::setup::Setup;
use crate::cli::args::values;
use crate::cli::output::messages::Failure;
use crate::cli::output::{Result, Status, emit, stdout};
use crate::cli::stop;

const HEADER: &str = "generation,population,x,y,width,height\n";
/// Rows are held back no longer than this.
const MAX_DELAY: Duration = Duration::from_millis(20);

/// List population and bounds through time as CSV, or draw a plot
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life-sparse trace diehard --gens 130 --every 10
  life-sparse trace acorn --gens 6000 -o acorn.svg")]
pub(crate) struct Trace {
    #[command(flatten)]
    source: Source,

    /// Generations to advance
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = Count::parse_generations)]
    gens: Count,

    /// Generations between rows; the first and last always have one
    #[arg(long, value_name = "K", default_value = "1", value_parser = values::positive_count)]
    every: Count,

    /// Write to a .csv file, or draw a .svg plot
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    setup: Setup,

    #[command(flatten)]
    limits: Limits,
}

impl Trace {
    pub(super) fn execute(self) -> Result {
        let options = self.limits.enforce()?;
        let mut file = self.output.as_deref().map(|path| table_file(path, &options)).transpose()?;
        let input = self.source.load(file.as_mut())?;
        file.iter().try_for_each(Destination::check_not_input)?;
        let pattern = self.setup.apply(&input)?;
        stop::running(&pattern, &self.gens, file.is_some() || !io::stdout().is_terminal());
        let mut simulation = Simulation::with_options(&pattern, &options);
        match file {
            Some(file) if file::extension(file.path()) == "svg" => {
                file.write(self.plot(&mut simulation)?.svg(input.title()))?;
            }
            Some(file) => {
                let mut writer = file.open()?;
                self.stream(&mut simulation, |rows| Ok(writer.put(rows)?))?;
                writer.finish()?;
            }
            None => self.stream(&mut simulation, |rows| stdout::print(rows))?,
        }
        Ok(Status::Done)
    }

    fn plot(&self, simulation: &mut Simulation) -> Result<Plot> {
        let mut plot = Plot::new(simulation.generation(), &(simulation.generation() + &self.gens));
        let mut samples = simulation.samples(&self.gens, &self.every);
        while let Some(now) = samples.advance()? {
            plot.add(now.generation(), &now.population());
        }
        Ok(plot)
    }

    /// `outlet` says whether anyone is still reading.
    fn stream(
        &self,
        simulation: &mut Simulation,
        mut outlet: impl FnMut(&[u8]) -> Result<bool>,
    ) -> Result<()> {
        let mut rows = HEADER.to_owned();
        let mut sent = None::<Instant>;
        let mut samples = simulation.samples(&self.gens, &self.every);
        let ending = loop {
            match samples.advance() {
                Ok(Some(now)) => rows += &row(now),
                ending => break ending.map(drop),
            }
            if sent.is_none_or(|at| at.elapsed() >= MAX_DELAY) {
                sent = Some(Instant::now());
                if !outlet(std::mem::take(&mut rows).as_bytes())? {
                    return Ok(());
                }
            }
        };
        outlet(rows.as_bytes())?;
        Ok(ending?)
    }
}

fn table_file(path: &Path, options: &Options) -> Result<Destination> {
    if !matches!(file::extension(path).as_str(), "csv" | "svg") && !file::is_stream(path) {
        return Err(Failure::new(format!("{}: expected a .csv or .svg file", path.display())));
    }
    emit::destination(path, options)
}

fn row(simulation: &Simulation) -> String {
    let bounds = match simulation.bounds() {
        Some(Bounds { x, y, width, height }) => format!("{x},{y},{width},{height}"),
        None => ",,0,0".into(),
    };
    format!("{},{},{bounds}\n", simulation.generation(), simulation.population())
}
