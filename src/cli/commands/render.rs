//! `render`: draw a picture or an animation.

use std::ffi::OsString;
use std::path::PathBuf;

use life_sparse::input::Input;
use life_sparse::render::{self, Animator, Gif, Still, Style};
use life_sparse::{Count, Options, Pattern, file};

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
  life-sparse render r-pentomino --gens 1103 --trails --counter -o trails.png
  life-sparse render r-pentomino --follow glider -o escape.gif")]
pub(crate) struct Render {
    #[command(flatten)]
    source: Source,

    /// The .png, .svg or .gif file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// Generations to pass over first
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = Count::parse_generations)]
    start: Option<Count>,

    /// Generations to advance [default: 0; for a GIF, one loop if there is one, or else 120]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = Count::parse_generations)]
    gens: Option<Count>,

    /// Advance until the pattern has settled
    #[arg(long, conflicts_with = "gens")]
    until_settled: bool,

    /// Draw a ring round every copy of this object
    #[arg(long, value_name = "PATTERN")]
    ring: Option<OsString>,

    /// Ring an object, and make a GIF of its first lasting copy forming and moving on
    #[arg(long, value_name = "PATTERN", conflicts_with_all = ["ring", "viewport", "whole"])]
    follow: Option<OsString>,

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
        if !is_animated && self.follow.is_some() {
            return Err(
                Failure::new("--follow is for an animation").help("write a .gif, or use --ring")
            );
        }
        let ringed = self.ring.as_ref().or(self.follow.as_ref());
        ringed.iter().try_for_each(|object| self.source.check_beside(object))?;
        let input = self.source.load(Some(&mut file))?;
        let mut style = self.framing.style();
        if let Some(argument) = ringed {
            let object = self.source.reading.load_only_one(Input::find(argument), argument)?;
            object.keep_safe_from(Some(&mut file));
            style = style.ring(object.document.pattern);
        }
        file.check_not_input()?;
        let pattern = self.setup.apply(&input)?;
        let start = self.start.clone().unwrap_or_default();
        let mut gens = self.gens.clone().unwrap_or_default();
        stop::running(&pattern, &(&start + &gens), true);
        if is_animated {
            let gif = self.animate(&pattern, style, options)?;
            stop::stage("writing");
            file.write(gif.bytes)?;
            note_left_out(&gif.left_out);
        } else {
            if self.until_settled {
                gens = Count::from(render::generations_to_settle(&pattern, &options)?)
                    .saturating_sub(&start);
            }
            let pattern = pattern.advanced(&start, &options)?;
            let still = self.draw(&pattern, &gens, &style, &options)?;
            stop::stage("writing");
            let title = format!("{}, generation {}", input.title(), pattern.generation() + &gens);
            save_still(&file, &still.image, &title)?;
            note_left_out(&still.left_out);
        }
        Ok(Status::Done)
    }

    fn draw(
        &self,
        pattern: &Pattern,
        gens: &Count,
        style: &Style,
        options: &Options,
    ) -> Result<Still> {
        if self.trails {
            return Ok(Still::with_trails(pattern, gens, style, options)?);
        }
        let last = pattern.advanced(gens, options)?;
        stop::engine_stage("drawing");
        self.framing.look.check_view(&[last.cells()]);
        Ok(Still::new(&last, style, options)?)
    }

    fn animate(&self, pattern: &Pattern, style: Style, options: Options) -> Result<Gif> {
        let mut animator = Animator::default().trails(self.trails).style(style);
        animator = animator.until_settled(self.until_settled).follow(self.follow.is_some());
        if let Some(start) = &self.start {
            animator = animator.start(start);
        }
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
