//! The viewer's state, and what keys and time do to it.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use life_sparse::format::{self, Format};
use life_sparse::{Count, Options, Pattern};
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::layout::Size;

use super::camera::Camera;
use super::stepper::Stepper;
use crate::cli::shared::{Result, Status, destination};

/// Speed n is 2^n generations a second.
const FIRST_SPEED: u32 = 4;
const TOP_SPEED: u32 = 900;
/// Up to this speed each generation is drawn. Above it, steps get longer instead.
const FRAME_SPEED: u32 = 5;

pub(super) struct Viewer {
    pub(super) title: String,
    start: Pattern,
    pub(super) pattern: Pattern,
    pub(super) camera: Camera,
    stepper: Stepper,
    options: Options,
    pub(super) speed: u32,
    pub(super) is_playing: bool,
    pub(super) is_following: bool,
    pub(super) shows_help: bool,
    /// Shown in the status line until the next key.
    pub(super) message: Option<String>,
    /// Generations that were asked for by key and are not yet begun.
    requested: Count,
    last_step: Option<Instant>,
}

impl Viewer {
    pub(super) fn new(title: &str, pattern: Pattern, options: Options, screen: Size) -> Self {
        let mut viewer = Self {
            title: title.into(),
            start: pattern.clone(),
            stepper: Stepper::new(&pattern, &options),
            options,
            pattern,
            camera: Camera::new(screen),
            speed: FIRST_SPEED,
            is_playing: false,
            is_following: false,
            shows_help: false,
            message: None,
            requested: Count::default(),
            last_step: None,
        };
        viewer.fit();
        viewer
    }

    /// Takes in a finished step and starts the next. Says whether there is something new to draw.
    pub(super) fn tick(&mut self, now: Instant) -> bool {
        let reply = self.stepper.poll();
        let has_news = reply.is_some();
        if let Some((pattern, error)) = reply {
            self.pattern = pattern;
            if let Some(error) = error {
                (self.is_playing, self.message) = (false, Some(error.to_string()));
            }
            self.follow();
        }
        if !self.stepper.is_busy() {
            let interval = Duration::from_secs(1) / (1 << self.speed.min(FRAME_SPEED));
            if self.is_playing && self.last_step.is_none_or(|last| now >= last + interval) {
                (self.requested, self.last_step) = (self.stride(), Some(now));
            }
            if !self.requested.is_zero() {
                self.stepper
                    .start(self.pattern.generation() + &std::mem::take(&mut self.requested));
            }
        }
        has_news
    }

    fn stride(&self) -> Count {
        Count::power_of_two(self.speed.saturating_sub(FRAME_SPEED))
    }

    /// Acts on a key. Returns the exit status if it ends the viewer.
    pub(super) fn press(&mut self, key: KeyEvent) -> Option<Status> {
        self.message = None;
        let showed_help = std::mem::take(&mut self.shows_help);
        match key.code {
            KeyCode::Char('c') if key.modifiers.contains(KeyModifiers::CONTROL) => {
                return Some(Status::Interrupted);
            }
            KeyCode::Esc | KeyCode::Char('?') if showed_help => {}
            KeyCode::Esc | KeyCode::Char('q') => return Some(Status::Done),
            KeyCode::Char('?') => self.shows_help = true,
            KeyCode::Char(' ') => self.set_playing(!self.is_playing),
            KeyCode::Char('n') => self.step(1.into()),
            KeyCode::Tab => self.step(self.stride()),
            KeyCode::Char('+' | '=') => self.speed = (self.speed + 1).min(TOP_SPEED),
            KeyCode::Char('-') => {
                self.speed = self.speed.saturating_sub(1);
                self.stepper.cancel();
            }
            KeyCode::Left | KeyCode::Char('h') => self.pan(-1, 0),
            KeyCode::Right | KeyCode::Char('l') => self.pan(1, 0),
            KeyCode::Up | KeyCode::Char('k') => self.pan(0, -1),
            KeyCode::Down | KeyCode::Char('j') => self.pan(0, 1),
            KeyCode::Char('i') => self.camera.zoom_in(),
            KeyCode::Char('o') => self.camera.zoom_out(),
            KeyCode::Char('f') => self.fit(),
            KeyCode::Char('c') => {
                self.is_following = !self.is_following;
                self.follow();
            }
            KeyCode::Char('r') => self.reset(),
            KeyCode::Char('s') => {
                self.message = Some(self.save().unwrap_or_else(|failure| failure.message().into()))
            }
            _ => {}
        }
        None
    }

    fn set_playing(&mut self, is_playing: bool) {
        (self.is_playing, self.requested) = (is_playing, Count::default());
        self.stepper.cancel();
    }

    fn step(&mut self, generations: Count) {
        if self.is_playing {
            self.set_playing(false);
        }
        self.requested = &self.requested + &generations;
    }

    fn pan(&mut self, right: i64, down: i64) {
        self.is_following = false;
        self.camera.pan(right, down);
    }

    fn fit(&mut self) {
        if let Some(frame) = self.pattern.topology().rectangle().or(self.pattern.cells().bounds()) {
            self.camera.fit(&frame);
        }
    }

    fn follow(&mut self) {
        if let Some(frame) = self.is_following.then(|| self.pattern.cells().bounds()).flatten() {
            self.camera.follow(&frame);
        }
    }

    fn reset(&mut self) {
        self.set_playing(false);
        (self.pattern, self.stepper) =
            (self.start.clone(), Stepper::new(&self.start, &self.options));
        self.fit();
    }

    /// Writes what is on show to a new file in the working folder, and says which.
    fn save(&self) -> Result<String> {
        let (text, extension) = match format::write(&self.pattern, Format::Rle) {
            Ok(text) => (text, "rle"),
            Err(_) => (format::write(&self.pattern, Format::Macrocell)?, "mc"),
        };
        let generation: String = self.pattern.generation().to_string().chars().take(40).collect();
        let name = |copy: u64| match copy {
            1 => PathBuf::from(format!("generation-{generation}.{extension}")),
            _ => format!("generation-{generation}-{copy}.{extension}").into(),
        };
        let path = destination::create(name, &text)?;
        Ok(format!("saved {}", path.display()))
    }
}
