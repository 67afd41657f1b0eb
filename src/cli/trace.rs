//! `trace`: population and bounds through time.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use life_sparse::render::Plot;
use life_sparse::{Bounds, Count, Simulation};

use super::input::Source;
use super::messages::Failure;
use super::setup::Setup;
use super::watch::Watch;
use super::{Result, Status, destination, values};

const HEADER: &str = "generation,population,x,y,width,height\n";
/// Rows for standard output are held back no longer than this.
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
        let target = simulation.generation() + &self.gens;
        let mut plot = (extension.as_deref() == Some("svg"))
            .then(|| Plot::new(simulation.generation(), &target));
        let (mut csv, mut flushed, mut printed) = (HEADER.to_owned(), None::<Instant>, Ok(true));

        let shows_progress = self.output.is_some() || !io::stdout().is_terminal();
        let watch = Watch { monitor: simulation.monitor(), target, deadline: None, shows_progress };
        let outcome = watch.over(|| {
            loop {
                match &mut plot {
                    Some(plot) => plot.add(simulation.generation(), &simulation.population()),
                    None => csv += &row(&simulation),
                }
                if self.output.is_none() && flushed.is_none_or(|at| at.elapsed() > PATIENCE) {
                    (printed, flushed) =
                        (destination::print(std::mem::take(&mut csv)), Some(Instant::now()));
                }
                let left = watch.target.saturating_sub(simulation.generation());
                if left.is_zero() || !matches!(printed, Ok(true)) {
                    return Ok(());
                }
                simulation.advance((&left).min(&self.every))?;
            }
        });
        printed?;
        match (&self.output, plot) {
            (None, _) => destination::print(csv).and(outcome)?,
            (Some(path), None) => outcome.and_then(|()| destination::replace_text(path, &csv))?,
            (Some(path), Some(plot)) => {
                outcome.and_then(|()| destination::replace_text(path, &plot.svg(input.title())))?
            }
        }
        Ok(Status::Done)
    }
}

fn row(simulation: &Simulation) -> String {
    let bounds = match simulation.bounds() {
        Some(Bounds { x, y, width, height }) => format!("{x},{y},{width},{height}"),
        None => ",,0,0".into(),
    };
    format!("{},{},{bounds}\n", simulation.generation(), simulation.population())
}
