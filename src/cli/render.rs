//! `render`: draw a picture or an animation.

use std::path::{Path, PathBuf};

use life_sparse::analysis::{self, Identity};
use life_sparse::render::{Animation, Canvas, Image, Style, Theme};
use life_sparse::{Bounds, CellSet, Count, Pattern, Simulation};

use super::input::Source;
use super::messages::Failure;
use super::setup::Setup;
use super::watch::Watch;
use super::{Result, Status, destination, values};

/// Without --step, an animation has about this many frames at most.
const USUAL_FRAMES: u64 = 200;
/// Without --gens, an animation that is not a loop covers this many generations.
const USUAL_GENERATIONS: u64 = 120;
/// How far, and in how large a pattern, a loop is looked for.
const LONGEST_LOOP: u64 = 1000;
const LARGEST_LOOP: u64 = 50_000;

/// Draw a pattern as PNG or SVG, or its evolution as an animated GIF
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life-sparse render acorn --gens 5206 -o acorn.png
  life-sparse render pulsar -o pulsar.gif --theme dark
  life-sparse render gosper-glider-gun --gens 120 --fps 20 -o gun.gif")]
pub(super) struct Render {
    #[command(flatten)]
    source: Source,

    /// The .png, .svg or .gif file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// Generations to advance [default: 0; for a GIF, one loop if there is one, or else 120]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    gens: Option<Count>,

    /// Generations from one frame of a GIF to the next [default: enough to keep to 200 frames]
    #[arg(long, value_name = "K", value_parser = values::positive_count)]
    step: Option<Count>,

    /// Frames a second in a GIF
    #[arg(long, default_value = "10", value_parser = values::frame_rate)]
    fps: f64,

    #[command(flatten)]
    look: Look,

    #[command(flatten)]
    setup: Setup,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Picture")]
pub(super) struct Look {
    /// The side of a cell, in pixels [default: to suit the pattern]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u32).range(1..))]
    cell_size: Option<u32>,

    /// The cells to show [default: all of them]
    #[arg(long, value_name = "X,Y,W,H", value_parser = values::viewport, allow_hyphen_values = true)]
    viewport: Option<Bounds>,

    /// Rule lines between cells [default: if they are 6 pixels or more]
    #[arg(long, overrides_with = "no_grid_lines")]
    grid_lines: bool,

    /// Rule no lines between cells
    #[arg(long)]
    no_grid_lines: bool,

    /// The colours
    #[arg(long, default_value = "light")]
    theme: ThemeName,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ThemeName {
    Light,
    Dark,
}

impl Look {
    pub(super) fn style(&self) -> Style {
        let mut style = Style::default().theme(match self.theme {
            ThemeName::Light => Theme::Light,
            ThemeName::Dark => Theme::Dark,
        });
        if let Some(pixels) = self.cell_size {
            style = style.cell_size(pixels);
        }
        if let Some(viewport) = &self.viewport {
            style = style.viewport(viewport.clone());
        }
        if self.grid_lines || self.no_grid_lines {
            style = style.grid_lines(self.grid_lines);
        }
        style
    }
}

/// Fails unless the file can be written and has one of these extensions.
pub(super) fn check_picture(path: &Path, extensions: &[&str]) -> Result<()> {
    if !extensions.contains(&destination::extension(path).as_str()) || destination::is_gzip(path) {
        let failure =
            Failure::new(format!("{}: no kind of picture has this extension", path.display()));
        return Err(failure.help(format!("end the name in .{}", extensions.join(" or ."))));
    }
    destination::check(path)
}

pub(super) fn save_still(path: &Path, image: &Image, title: &str) -> Result<()> {
    match destination::extension(path).as_str() {
        "svg" => destination::replace(path, image.svg(title)),
        _ => destination::replace(path, &image.png()?),
    }
}

/// What an animation shows.
struct Script {
    generations: Count,
    step: Count,
    frames: u64,
    /// The camera's cells a generation, rightwards and downwards.
    velocity: (f64, f64),
}

impl Render {
    pub(super) fn execute(self) -> Result {
        check_picture(&self.output, &["png", "svg", "gif"])?;
        let input = self.source.load()?;
        let pattern = self.setup.apply(&input.pattern)?;
        if destination::extension(&self.output) == "gif" {
            destination::replace(&self.output, &self.animate(&pattern)?)?;
        } else {
            let mut simulation = Simulation::new(&pattern);
            let gens = self.gens.clone().unwrap_or_default();
            Watch::new(&simulation, &gens).over(|| simulation.advance(&gens))?;
            let canvas = Canvas::new(simulation.bounds(), pattern.topology(), &self.look.style())?;
            let title = format!("{}, generation {}", input.title(), simulation.generation());
            save_still(&self.output, &canvas.draw(simulation.cells()), &title)?;
        }
        Ok(Status::Done)
    }

    /// The pattern is run twice, to frame it and to draw it, so that frames need not be kept.
    fn animate(&self, pattern: &Pattern) -> Result<Vec<u8>> {
        let (script, style) = (self.script(pattern), self.look.style());
        Animation::check_length((1, 1), script.frames)?;
        let mut subject: Option<Bounds> = None;
        script.play(pattern, |cells, (right, down)| {
            for round in [f64::floor, f64::ceil] {
                let seen = cells.translated(-round(right) as i64, -round(down) as i64).bounds();
                subject = subject.take().into_iter().chain(seen).reduce(|a, b| a.hull(&b));
            }
            Ok(())
        })?;
        let canvas = Canvas::new(subject, pattern.topology(), &style)?;
        Animation::check_length(canvas.size(), script.frames)?;
        let mut animation = Animation::new(&canvas, self.fps)?;
        script.play(pattern, |cells, camera| {
            Ok(animation.add(&canvas.draw_tracking(cells, camera))?)
        })?;
        Ok(animation.finish()?)
    }

    fn script(&self, pattern: &Pattern) -> Script {
        if let Some(script) = self.gens.is_none().then(|| self.one_loop(pattern)).flatten() {
            return script;
        }
        let generations = self.gens.clone().unwrap_or(USUAL_GENERATIONS.into());
        let step = self
            .step
            .clone()
            .or_else(|| generations.checked_div_ceil(&USUAL_FRAMES.into()))
            .unwrap_or_default();
        let steps = generations
            .checked_div_ceil(&step)
            .map_or(0, |steps| steps.to_u64().unwrap_or(u64::MAX));
        Script { generations, step, frames: steps.saturating_add(1), velocity: (0.0, 0.0) }
    }

    /// The frames after which the picture is exactly what it was, if there are such.
    fn one_loop(&self, pattern: &Pattern) -> Option<Script> {
        pattern.cells().population().to_u64().filter(|&cells| cells <= LARGEST_LOOP)?;
        let (Identity::StillLife(object)
        | Identity::Oscillator(object)
        | Identity::Spaceship(object)) = analysis::identify(pattern, LONGEST_LOOP)
        else {
            return None;
        };
        let step = self
            .step
            .as_ref()
            .map_or(Some(1), Count::to_u64)
            .filter(|&step| step <= LONGEST_LOOP)?;
        let (dx, dy) = object.displacement;
        // A grid stays in view, so there a spaceship's loop is its whole way round.
        let (period, velocity) = match pattern.topology().is_plane() {
            true => (
                object.period,
                (dx as f64 / object.period as f64, dy as f64 / object.period as f64),
            ),
            false => (return_time(pattern)?, (0.0, 0.0)),
        };
        let frames = (1..=period).find(|frames| (frames * step).is_multiple_of(period))?;
        Some(Script {
            generations: ((frames - 1) * step).into(),
            step: step.into(),
            frames,
            velocity,
        })
    }
}

fn return_time(pattern: &Pattern) -> Option<u64> {
    let mut simulation = Simulation::new(pattern);
    (1..=LONGEST_LOOP)
        .find(|_| simulation.advance(1).is_ok() && simulation.cells() == pattern.cells())
}

impl Script {
    /// Shows each frame's cells, and where the camera is, to `show`.
    fn play(
        &self,
        pattern: &Pattern,
        mut show: impl FnMut(&CellSet, (f64, f64)) -> Result<()>,
    ) -> Result<()> {
        let mut simulation = Simulation::new(pattern);
        Watch::new(&simulation, &self.generations).in_steps(&mut simulation, &self.step, |now| {
            let time = now.generation().saturating_sub(pattern.generation()).to_f64();
            show(now.cells(), (self.velocity.0 * time, self.velocity.1 * time)).map(|()| true)
        })
    }
}
