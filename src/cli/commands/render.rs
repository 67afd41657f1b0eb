//! `render`: draw a picture or an animation.

use std::path::PathBuf;

use life_sparse::render::{Animator, Gif, Still};
use life_sparse::{Count, Options, Pattern, Simulation, file};

use crate::cli::args::input::Source;
use crate::cli::args::picture::{
    Framing, note_left_out, picture_file, save_still, warn_of_empty_view,
};
use crate::cli::args::resources::Limits;
use crate::cli::args::setup::Setup;
use crate::cli::args::values;
use crate::cli::output::messages::Failure;
use crate::cli::output::{Result, Status};
use crate::cli::stop;

/// Draw a pattern as PNG or SVG, or its evolution as an animated GIF
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life-sparse render acorn --gens 5206 -o acorn.png
  life-sparse render pulsar -o pulsar.gif --theme dark
  life-sparse render gosper-glider-gun --fps 20 -o gun.gif
  life-sparse render r-pentomino --gens 1103 --trails --counter -o trails.png")]
pub(crate) struct Render {
    #[command(flatten)]
    source: Source,

    /// The .png, .svg or .gif file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// Generations to advance [default: 0; for a GIF, one loop if there is one, or else 120]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = Count::parse_generations)]
    gens: Option<Count>,

    /// Generations from one frame of a GIF to the next [default: enough to keep to 200 frames]
    #[arg(long, value_name = "K", value_parser = values::positive_count)]
    step: Option<Count>,

    /// Frames a second in a GIF [default: 10]
    #[arg(long, value_parser = values::frame_rate)]
    fps: Option<f64>,

    /// Mark where cells have been
    #[arg(long)]
    trails: bool,

    #[command(flatten)]
    framing: Framing,

    #[command(flatten)]
    setup: Setup,

    #[command(flatten)]
    limits: Limits,
}

impl Render {
    pub(super) fn execute(self) -> Result {
        let options = self.limits.enforce()?;
        let mut file = picture_file(&self.output, &["png", "svg", "gif"], &options)?;
        let is_animated = file::extension(&self.output) == "gif";
        if !is_animated && (self.step.is_some() || self.fps.is_some()) {
            return Err(Failure::new("--step and --fps are for an animation").help("write a .gif"));
        }
        let input = self.source.load(Some(&mut file))?;
        file.check_not_input()?;
        let pattern = self.setup.apply(&input)?;
        let gens = self.gens.clone().unwrap_or_default();
        stop::running(&pattern, &gens, true);
        if is_animated {
            let gif = self.animate(&pattern, options)?;
            stop::stage("writing");
            file.write(gif.bytes)?;
            note_left_out(&gif.left_out);
        } else {
            let still = self.draw(&pattern, &gens, &options)?;
            stop::stage("writing");
            let title = format!("{}, generation {}", input.title(), pattern.generation() + &gens);
            save_still(&file, &still.image, &title)?;
            note_left_out(&still.left_out);
        }
        Ok(Status::Done)
    }

    fn draw(&self, pattern: &Pattern, gens: &Count, options: &Options) -> Result<Still> {
        let style = self.framing.style();
        if self.trails {
            return Ok(Still::with_trails(pattern, gens, &style, options)?);
        }
        let mut simulation = Simulation::with_options(pattern, options);
        simulation.advance(gens)?;
        stop::engine_stage("drawing");
        self.framing.look.check_view(&[simulation.cells()]);
        Ok(Still::new(&simulation.pattern(), &style, options)?)
    }

    fn animate(&self, pattern: &Pattern, options: Options) -> Result<Gif> {
        let mut animator = Animator::default().trails(self.trails).style(self.framing.style());
        if let Some(rate) = self.fps {
            animator = animator.frames_per_second(rate);
        }
        if let Some(generations) = &self.gens {
            animator = animator.generations(generations);
        }
        if let Some(step) = &self.step {
            animator = animator.step(step);
        }
        let gif = animator.simulation(options).animate(pattern)?;
        if gif.is_blank && self.framing.look.has_viewport() {
            warn_of_empty_view(pattern.cells().bounds());
        }
        Ok(gif)
    }
}
