//! The viewer's state, and what can be done to it.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use life_sparse::analysis::IdentifyOptions;
use life_sparse::file;
use life_sparse::format::Format;
use life_sparse::view::{Cell, Timeline};
use life_sparse::{Bounds, Count, Options, Pattern, RuleFiles, SimulationError};

use super::camera::Camera;
use super::frame::Size;
use super::overlay::Overlay;
use crate::cli::output::Result;
use life_sparse::text::{counted, sanitize};

/// Speed n is 2^n generations a second.
const FIRST_SPEED: u32 = 4;
pub(super) const TOP_SPEED: u32 = 900;
/// Up to this speed each generation is drawn. Above it, steps get longer instead.
const FRAME_SPEED: u32 = 5;
const STEP_BUDGET: Duration = Duration::from_millis(50);
/// Keys wait while an object is identified or a stamp is advanced, so those get only this long.
const COMMAND_BUDGET: Duration = Duration::from_secs(2);
/// An object to be identified must be within this many samples of the cursor.
const POINTING_REACH: u16 = 3;

/// What moving the mouse does while a button is down.
#[derive(Clone, Copy)]
pub(super) enum Drag {
    Pan,
    /// Paints cells in this state.
    Paint(u8),
}

pub(super) struct Viewer {
    pub(super) title: String,
    pub(super) timeline: Timeline,
    pub(super) camera: Camera,
    pub(super) rules: RuleFiles,
    options: Options,
    pub(super) speed: u32,
    pub(super) is_playing: bool,
    pub(super) is_following: bool,
    pub(super) is_drawing: bool,
    /// The state that is drawn.
    pub(super) pen: u8,
    pub(super) drag: Option<Drag>,
    pub(super) overlay: Option<Overlay>,
    /// The files that have been written.
    pub(super) saved: Vec<PathBuf>,
    last_step: Option<Instant>,
}

impl Viewer {
    pub(super) fn new(
        title: &str,
        pattern: Pattern,
        rules: RuleFiles,
        options: Options,
        screen: Size,
    ) -> Self {
        let mut viewer = Self {
            title: sanitize(title),
            is_drawing: pattern.cells().is_empty(),
            timeline: Timeline::new(pattern, &options),
            camera: Camera::new(screen),
            rules,
            options,
            pen: 1,
            speed: FIRST_SPEED,
            is_playing: false,
            is_following: false,
            drag: None,
            overlay: None,
            saved: Vec::new(),
            last_step: None,
        };
        viewer.fit();
        viewer
    }

    pub(super) fn say(&mut self, message: impl ToString) {
        self.overlay = Some(Overlay::Message(sanitize(&message.to_string())));
    }

    /// How long it has nothing to do, if no key is pressed.
    pub(super) fn rest(&self, now: Instant) -> Duration {
        let interval = Duration::from_secs(1) / (1 << self.speed.min(FRAME_SPEED));
        match self.last_step {
            _ if !self.timeline.has_arrived() => Duration::ZERO,
            _ if !self.is_playing => Duration::MAX,
            Some(last) => (last + interval).saturating_duration_since(now),
            None => Duration::ZERO,
        }
    }

    /// Does the stepping that is due.
    pub(super) fn tick(&mut self, now: Instant) {
        if self.timeline.has_arrived() && self.rest(now).is_zero() {
            self.last_step = Some(now);
            self.timeline.go_to(self.timeline.target() + &self.stride());
        }
        self.catch_up();
    }

    /// Runs towards the generation that is wanted, for no longer than a key can wait.
    pub(super) fn catch_up(&mut self) {
        if self.timeline.has_arrived() {
            return;
        }
        match self.timeline.catch_up(STEP_BUDGET) {
            Ok(()) | Err(SimulationError::Cancelled) => self.follow(),
            Err(error) => {
                self.pause();
                self.say(error);
            }
        }
    }

    /// The generations from one frame to the next.
    pub(super) fn stride(&self) -> Count {
        Count::power_of_two(self.speed.saturating_sub(FRAME_SPEED))
    }

    pub(super) fn pause(&mut self) {
        self.is_playing = false;
        self.timeline.stay();
    }

    /// Pauses, and goes to the generation that `change` makes of the one that was wanted.
    pub(super) fn travel(&mut self, change: impl FnOnce(&Count) -> Count) {
        if self.is_playing {
            self.pause();
        }
        self.timeline.go_to(change(self.timeline.target()));
    }

    pub(super) fn fit(&mut self) {
        let now = self.timeline.now();
        if let Some(frame) = now.topology().rectangle().or_else(|| now.bounds()) {
            self.camera.fit(&frame);
        }
    }

    pub(super) fn follow(&mut self) {
        if let Some(frame) = self.is_following.then(|| self.timeline.now().bounds()).flatten() {
            self.camera.follow(&frame);
        }
    }

    /// The live cell nearest to the cursor. Only the cells that are about as near are fetched.
    pub(super) fn nearest(&self) -> Option<Cell> {
        let now = self.timeline.now();
        let [x, y] = self.camera.cursor_cell();
        now.bounds()?;
        let mut region = self.camera.around_cursor(1);
        loop {
            if let Some(cell) = now.window(&region).nearest(&x, &y) {
                return Some(cell.into());
            }
            region = region.padded(&region.width);
        }
    }

    pub(super) fn go_to_nearest(&mut self) {
        if let Some(cell) = self.nearest() {
            self.camera.centre_on(&Bounds::of_cell(cell));
        }
    }

    /// Zooms in at the cursor, and goes to the nearest cells if there are none in `wanted`. One who
    /// is drawing may well want an empty place.
    pub(super) fn zoom_in(&mut self, wanted: impl Fn(&Camera) -> Bounds) {
        self.camera.zoom_in();
        if !self.is_drawing && self.timeline.now().window(&wanted(&self.camera)).is_empty() {
            self.go_to_nearest();
        }
    }

    /// Chooses the next state to draw, or the one before.
    pub(super) fn change_pen(&mut self, by: i32) {
        let choices = self.timeline.now().rule().states() as i32 - 1;
        self.pen = ((i32::from(self.pen) - 1 + by).rem_euclid(choices) + 1) as u8;
        self.say(format!("drawing state {} of {choices}", self.pen));
    }

    pub(super) fn command_options(&self) -> Options {
        self.options.clone().deadline(Instant::now() + COMMAND_BUDGET)
    }

    pub(super) fn identify(&mut self) {
        self.pause();
        let now = self.timeline.now();
        let [x, y] = self.camera.cursor_cell();
        let pointed_at = now.window(&self.camera.around_cursor(POINTING_REACH));
        let Some((x, y)) = pointed_at.nearest(x, y) else {
            return self.say("there is nothing under the cursor");
        };
        let options = IdentifyOptions::default().simulation(self.command_options());
        match self.timeline.object_at([x, y], &options) {
            Ok(Some((object, identity))) => {
                let cells = counted(object.cells().population(), "cell");
                self.overlay = Some(Overlay::Report(format!("{cells}, taken alone: {identity}")));
            }
            Ok(None) => self.say("this object is too large to identify here"),
            Err(error) => self.say(error),
        }
    }

    /// Saves the pattern as it was last drawn on, if that would otherwise be lost.
    pub(super) fn save_drawing(&mut self) -> Result<()> {
        let drawing = self.timeline.unsaved().cloned();
        drawing.map_or(Ok(()), |drawing| self.save(&drawing).map(drop))
    }

    /// Writes a pattern to a new file in the working folder, and says which.
    pub(super) fn save(&mut self, pattern: &Pattern) -> Result<PathBuf> {
        let generation: String = pattern.generation().to_string().chars().take(40).collect();
        let save_as = |format, extension: &str| {
            let name = |copy: u64| match copy {
                1 => PathBuf::from(format!("generation-{generation}.{extension}")),
                _ => format!("generation-{generation}-{copy}.{extension}").into(),
            };
            file::save_new(name, pattern, format)
        };
        let path = save_as(Format::Rle, "rle").or_else(|_| save_as(Format::Macrocell, "mc"))?;
        self.timeline.note_saved(pattern.generation());
        self.saved.push(path.clone());
        Ok(path)
    }
}
