//! `trace`: population and bounds through time.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use life_sparse::render::Plot;
use life_sparse::{Bounds, Count, Simulation};

use super::destination::Sink;
use super::input::Source;
use super::messages::Failure;
use super::setup::Setup;
use super::watch::Watch;
use super::{Result, Status, destination, values};

const HEADER: &str = "generation,population,x,y,width,height\n";
/// Rows are held back no longer than this.
const PATIENCE: Duration = Duration::from_millis(20);

/// List population and bounds through time as CSV, or plot the population
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life-sparse trace diehard --gens 130 --every 10
  life-sparse trace acorn --gens 6000 -o acorn.svg")]
pub(super) struct Trace {
    #[command(flatten)]
    source: Source,

    /// Generations to advance
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    gens: Count,

    /// Generations between rows; the first and last always have one
    #[arg(long, value_name = "K", default_value = "1", value_parser = values::positive_count)]
    every: Count,

    /// Write to a .csv file, or draw a .svg plot
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    setup: Setup,
}

impl Trace {
    pub(super) fn execute(self) -> Result {
        let extension = self.output.as_deref().map(destination::extension);
        if let Some(path) = &self.output {
            if !matches!(extension.as_deref(), Some("csv" | "svg")) {
                return Err(Failure::new(format!(
                    "{}: expected a .csv or .svg file",
                    path.display()
                )));
            }
            destination::check(path)?;
        }
        let input = self.source.load()?;
        let mut simulation = Simulation::new(&self.setup.apply(&input.pattern)?);
        let shows_progress = self.output.is_some() || !io::stdout().is_terminal();
        let watch = Watch { shows_progress, ..Watch::new(&simulation, &self.gens) };
        match &self.output {
            Some(path) if extension.as_deref() == Some("svg") => {
                let mut plot = Plot::new(simulation.generation(), &watch.target);
                watch.in_steps(&mut simulation, &self.every, |now| {
                    plot.add(now.generation(), &now.population());
                    Ok(true)
                })?;
                destination::replace(path, plot.svg(input.title()))?;
            }
            Some(path) => {
                destination::replace_with(path, |sink| self.stream(&watch, &mut simulation, sink))?
            }
            None => self.stream(&watch, &mut simulation, &mut |rows| destination::print(rows))?,
        }
        Ok(Status::Done)
    }

    fn stream(&self, watch: &Watch, simulation: &mut Simulation, sink: Sink) -> Result<()> {
        let (mut rows, mut sent) = (HEADER.to_owned(), None::<Instant>);
        let outcome = watch.in_steps(simulation, &self.every, |now| {
            rows += &row(now);
            if sent.is_some_and(|at| at.elapsed() < PATIENCE) {
                return Ok(true);
            }
            sent = Some(Instant::now());
            sink(std::mem::take(&mut rows).as_bytes())
        });
        outcome.and(sink(rows.as_bytes()).map(drop))
    }
}

fn row(simulation: &Simulation) -> String {
    let bounds = match simulation.bounds() {
        Some(Bounds { x, y, width, height }) => format!("{x},{y},{width},{height}"),
        None => ",,0,0".into(),
    };
    format!("{},{},{bounds}\n", simulation.generation(), simulation.population())
}
