//! From a pattern to a GIF.

use super::framing::{Framed, Framer};
use super::looping::LoopFinder;
use super::rings::Ringer;
use super::schedule::{Schedule, moved};
use super::story::{Subject, generations_to_settle};
use super::{Animation, Canvas, RenderError, Style};
use crate::geometry::Count;
use crate::pattern::Pattern;
use crate::simulation::Options;

/// Unless its length is set, an animation that is not a loop covers this many generations.
const USUAL_GENERATIONS: u64 = 120;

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
    start: Option<Count>,
    ends_when_settled: bool,
    is_following: bool,
    generations: Option<Count>,
    step: Option<Count>,
    frames_per_second: f64,
    has_trails: bool,
    style: Style,
    options: Options,
}

impl Default for Animator {
    fn default() -> Self {
        Self {
            start: None,
            ends_when_settled: false,
            is_following: false,
            generations: None,
            step: None,
            frames_per_second: 10.0,
            has_trails: false,
            style: Default::default(),
            options: Default::default(),
        }
    }
}

/// An animation that has been made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Gif {
    /// The bytes of the file.
    pub bytes: Vec<u8>,
    /// How many spaceships have escaped from it by its last frame. See [`Style::whole`].
    pub left_out: Count,
    /// Whether no frame has a live cell in view.
    pub is_blank: bool,
}

impl Animator {
    /// The generations to cover. Unless set, one seamless loop of an oscillator, spaceship or gun
    /// with a period up to 1000, the camera moving with a spaceship; or else 120.
    #[must_use]
    pub fn generations(self, generations: impl Into<Count>) -> Self {
        Self { generations: Some(generations.into()), ..self }
    }

    /// The generations to pass over before the first frame.
    #[must_use]
    pub fn start(self, generations: impl Into<Count>) -> Self {
        Self { start: Some(generations.into()), ..self }
    }

    /// Whether to go on until the pattern [settles](generations_to_settle), and not for a set time.
    #[must_use]
    pub fn until_settled(self, ends_when_settled: bool) -> Self {
        Self { ends_when_settled, ..self }
    }

    /// Whether the camera stays with the first copy of what is [ringed](Style::ring) that lasts. Unless the start
    /// and the length are set, it is shown from a little before it appears to a little after.
    ///
    /// ```
    /// use life_sparse::render::{Animator, Style};
    ///
    /// let ring_gliders = Style::default().ring("bo$2bo$3o!".parse()?);
    /// let gif = Animator::default().style(ring_gliders).follow(true).gif(&"b2o$2o$bo!".parse()?)?;
    /// assert!(gif.starts_with(b"GIF89a"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn follow(self, is_following: bool) -> Self {
        Self { is_following, ..self }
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

    /// Whether to mark the cells that have been live.
    #[must_use]
    pub fn trails(self, has_trails: bool) -> Self {
        Self { has_trails, ..self }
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

    /// The bytes of a GIF file, framed to hold its subject in every generation that it shows.
    pub fn gif(&self, pattern: &Pattern) -> Result<Vec<u8>, RenderError> {
        Ok(self.animate(pattern)?.bytes)
    }

    /// Makes the GIF, and says what it does not show.
    ///
    /// ```
    /// let animator = life_sparse::render::Animator::default().generations(1103).step(100);
    /// assert_eq!(animator.animate(&"b2o$2o$bo!".parse()?)?.left_out, 6);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn animate(&self, pattern: &Pattern) -> Result<Gif, RenderError> {
        let followed = self.style.ringed.as_ref().filter(|_| self.is_following);
        let subject =
            followed.map(|object| Subject::find(object, pattern, &self.options)).transpose()?;
        let start = self.start.clone().or(subject.as_ref().map(Subject::start)).unwrap_or_default();
        let length = match (&self.generations, &subject) {
            _ if self.ends_when_settled => Some(
                Count::from(generations_to_settle(pattern, &self.options)?).saturating_sub(&start),
            ),
            (None, Some(subject)) => {
                Some(subject.end().saturating_sub(&start)).filter(|left| !left.is_zero())
            }
            (set, _) => set.clone(),
        };
        let first = pattern.advanced(&start, &self.options)?;
        // The pattern is run to frame it and again to draw it, so that frames need not be kept.
        let (schedule, Framed { canvas, left_out }) = match &subject {
            Some(subject) => self.plan_to_follow(subject, (&first, &start), length)?,
            None => self.plan(&first, length)?,
        };
        let mut ringer = Ringer::new(&self.style, &self.options);
        let canvas = canvas.in_colours_of(pattern.rule());
        Animation::check_length(canvas.size(), schedule.frames())?;
        let mut animation = Animation::new(&canvas, self.frames_per_second)?;
        let view = canvas.view.bounds();
        let mut is_blank = true;
        schedule.play(self.has_trails.then_some(&view), |frame| {
            let cells =
                frame.simulation.states_within(&moved(&view, frame.camera, f64::floor).padded(1));
            is_blank = is_blank
                && cells.cells().clipped(&moved(&view, frame.camera, f64::trunc)).is_empty();
            let image = canvas.draw_over(frame.trail, &cells, frame.camera);
            let image = ringer.ring(image, || frame.simulation.pattern(), frame.camera)?;
            animation.add(&image.at_generation(frame.simulation.generation()))
        })?;
        Ok(Gif { bytes: animation.finish()?, left_out, is_blank })
    }

    fn plan<'a>(
        &'a self,
        pattern: &'a Pattern,
        length: Option<Count>,
    ) -> Result<(Schedule<'a>, Framed), RenderError> {
        let Self { options, style, has_trails, .. } = self;
        if length.is_none() {
            let step = self.step.as_ref().map_or(1, |step| step.to_u64().unwrap_or(u64::MAX));
            let finder = LoopFinder { pattern, options, style, step, has_trails: *has_trails };
            if let Some(plan) = finder.find()? {
                return Ok(plan);
            }
        }
        let generations = length.unwrap_or(USUAL_GENERATIONS.into());
        let schedule = Schedule::new(pattern, options, generations, self.step.clone());
        let framed = Framer::new(style, options).frame_animation(&schedule)?;
        Ok((schedule, framed))
    }

    /// `first` is the first frame, which is `start` generations into the pattern that has the subject.
    fn plan_to_follow<'a>(
        &'a self,
        subject: &Subject,
        (first, start): (&'a Pattern, &Count),
        length: Option<Count>,
    ) -> Result<(Schedule<'a>, Framed), RenderError> {
        let generations = length.unwrap_or(USUAL_GENERATIONS.into());
        let mut schedule = Schedule::new(first, &self.options, generations, self.step.clone());
        // A grid stays in view.
        if first.topology().is_plane() {
            schedule.velocity = subject.velocity;
            schedule.camera_start = subject.time.to_f64() - start.to_f64();
        }
        let canvas = Canvas::new(Some(subject.view.clone()), first.topology(), &self.style)?
            .counting_to(&schedule.last_generation(), &self.style)?;
        Ok((schedule, Framed { canvas, left_out: Count::default() }))
    }
}
