//! From a pattern to a GIF: which generations to show, and where the camera is.

use super::{Animation, Canvas, RenderError, Style};
use crate::analysis::{IdentifyOptions, identify_with};
use crate::geometry::{Bounds, Coordinate, Count};
use crate::pattern::Pattern;
use crate::simulation::{Options, Simulation, SimulationError};

/// Unless a step is set, an animation has about this many frames at most.
const USUAL_FRAMES: u64 = 200;
/// Unless its length is set, an animation that is not a loop covers this many generations.
const USUAL_GENERATIONS: u64 = 120;
/// How far, and in how large a pattern, a loop is looked for.
const LONGEST_LOOP: u64 = 1000;
const LARGEST_LOOP: u64 = 50_000;

/// Makes the GIF that `life-sparse render` makes.
///
/// ```
/// use life_sparse::bundled;
/// use life_sparse::render::{Animator, Style, Theme};
///
/// let pulsar = bundled::find("pulsar").unwrap().pattern();
/// let gif = Animator::default().gif(&pulsar)?;
/// assert!(gif.starts_with(b"GIF89a"));
///
/// let animator = Animator::default().generations(30).step(2).frames_per_second(20.0);
/// assert_ne!(animator.style(Style::default().theme(Theme::Dark)).gif(&pulsar)?, gif);
/// # Ok::<(), life_sparse::render::RenderError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Animator {
    generations: Option<Count>,
    step: Option<Count>,
    frames_per_second: f64,
    style: Style,
    options: Options,
}

impl Default for Animator {
    fn default() -> Self {
        let (style, options) = Default::default();
        Self { generations: None, step: None, frames_per_second: 10.0, style, options }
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

impl Animator {
    /// The generations to cover. Unless set, one seamless loop of an oscillator or spaceship with a
    /// period up to 1000, the camera moving with it; or else 120.
    #[must_use]
    pub fn generations(self, generations: impl Into<Count>) -> Self {
        Self { generations: Some(generations.into()), ..self }
    }

    /// The generations from one frame to the next; unless set, enough to keep to 200 frames.
    #[must_use]
    pub fn step(self, generations: impl Into<Count>) -> Self {
        Self { step: Some(generations.into().max(1.into())), ..self }
    }

    /// 10 unless set. GIF shows at most 50.
    #[must_use]
    pub fn frames_per_second(self, frames_per_second: f64) -> Self {
        Self { frames_per_second, ..self }
    }

    /// How the frames look.
    #[must_use]
    pub fn style(self, style: Style) -> Self {
        Self { style, ..self }
    }

    /// How the pattern is run, and what can stop it.
    #[must_use]
    pub fn simulation(self, options: Options) -> Self {
        Self { options, ..self }
    }

    /// The bytes of a GIF file, framed to hold every generation that it shows.
    pub fn gif(&self, pattern: &Pattern) -> Result<Vec<u8>, RenderError> {
        let script = self.script(pattern).map_err(RenderError::Simulation)?;
        Animation::check_length((1, 1), script.frames)?;
        // The pattern is run twice, to frame it and to draw it, so that frames need not be kept.
        let canvas = Canvas::new(self.subject(&script, pattern)?, pattern.topology(), &self.style)?;
        Animation::check_length(canvas.size(), script.frames)?;
        let mut animation = Animation::new(&canvas, self.frames_per_second)?;
        self.play(&script, pattern, |now, camera| {
            animation.add(&canvas.draw_tracking(now.cells(), camera))
        })?;
        animation.finish()
    }

    /// Whether any frame has a live cell within a rectangle, which moves with the camera.
    ///
    /// ```
    /// use life_sparse::Bounds;
    /// use life_sparse::render::Animator;
    ///
    /// let (glider, ahead) = ("bo$2bo$3o!".parse()?, Bounds::new(10, 10, 5, 5));
    /// assert!(Animator::default().generations(40).shows_cells_in(&ahead, &glider)?);
    /// assert!(!Animator::default().generations(20).shows_cells_in(&ahead, &glider)?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn shows_cells_in(
        &self,
        rectangle: &Bounds,
        pattern: &Pattern,
    ) -> Result<bool, RenderError> {
        let mut has_shown = !pattern.cells().clipped(rectangle).is_empty();
        if !has_shown {
            let script = self.script(pattern).map_err(RenderError::Simulation)?;
            Animation::check_length((1, 1), script.frames)?;
            self.play(&script, pattern, |now, (right, down)| {
                let [x, y] = [(&rectangle.x, right), (&rectangle.y, down)]
                    .map(|(at, by)| at + &Coordinate::from(by as i64));
                has_shown |= !now.window(&Bounds { x, y, ..rectangle.clone() }).is_empty();
                Ok(())
            })?;
        }
        Ok(has_shown)
    }

    /// All that the camera must see.
    fn subject(&self, script: &Script, pattern: &Pattern) -> Result<Option<Bounds>, RenderError> {
        let mut seen = Vec::new();
        self.play(script, pattern, |now, (right, down)| {
            // The camera can be between two cells.
            for round in [f64::floor, f64::ceil] {
                let back = |from: Coordinate, by: f64| from - Coordinate::from(round(by) as i64);
                seen.extend(now.bounds().map(|at| Bounds {
                    x: back(at.x, right),
                    y: back(at.y, down),
                    ..at
                }));
            }
            Ok(())
        })?;
        Ok(seen.into_iter().reduce(|a, b| a.hull(&b)))
    }

    /// Shows each frame's generation, and where the camera is, to `show`.
    fn play(
        &self,
        script: &Script,
        pattern: &Pattern,
        mut show: impl FnMut(&Simulation, (f64, f64)) -> Result<(), RenderError>,
    ) -> Result<(), RenderError> {
        let mut simulation = Simulation::with_options(pattern, &self.options);
        let mut samples = simulation.samples(&script.generations, &script.step);
        while let Some(now) = samples.advance().map_err(RenderError::Simulation)? {
            let time = now.generation().saturating_sub(pattern.generation()).to_f64();
            show(now, (script.velocity.0 * time, script.velocity.1 * time))?;
        }
        Ok(())
    }

    fn script(&self, pattern: &Pattern) -> Result<Script, SimulationError> {
        if self.generations.is_none()
            && let Some(script) = self.one_loop(pattern)?
        {
            return Ok(script);
        }
        let generations = self.generations.clone().unwrap_or(USUAL_GENERATIONS.into());
        let usual_step = || generations.checked_div_ceil(&USUAL_FRAMES.into());
        let step = self.step.clone().or_else(usual_step).unwrap_or_default();
        let steps = generations.checked_div_ceil(&step).unwrap_or_default();
        let frames = steps.to_u64().unwrap_or(u64::MAX).saturating_add(1);
        Ok(Script { generations, step, frames, velocity: (0.0, 0.0) })
    }

    /// The frames after which the picture is exactly what it was, if there are such.
    fn one_loop(&self, pattern: &Pattern) -> Result<Option<Script>, SimulationError> {
        let step = self.step.as_ref().and_then(Count::to_u64).unwrap_or(1);
        if pattern.cells().population() > LARGEST_LOOP.into()
            || self.step > Some(LONGEST_LOOP.into())
        {
            return Ok(None);
        }
        let options = IdentifyOptions::default().max_generations(LONGEST_LOOP);
        let identity = identify_with(pattern, &options.simulation(self.options.clone()))?;
        let Some(object) = identity.periodic() else { return Ok(None) };
        let per_generation = |cells: i64| cells as f64 / object.period as f64;
        // A grid stays in view, so there a spaceship's loop is its whole way round.
        let (period, velocity) = match pattern.topology().is_plane() {
            true => (
                Some(object.period),
                (per_generation(object.displacement.0), per_generation(object.displacement.1)),
            ),
            false => (self.return_time(pattern)?, (0.0, 0.0)),
        };
        Ok(period.map(|period| {
            let frames = period / num_integer::gcd(period, step);
            Script {
                generations: ((frames - 1) * step).into(),
                step: step.into(),
                frames,
                velocity,
            }
        }))
    }

    fn return_time(&self, pattern: &Pattern) -> Result<Option<u64>, SimulationError> {
        let mut simulation = Simulation::with_options(pattern, &self.options);
        for time in 1..=LONGEST_LOOP {
            simulation.advance(1)?;
            if simulation.cells() == pattern.cells() {
                return Ok(Some(time));
            }
        }
        Ok(None)
    }
}
