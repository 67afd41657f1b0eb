//! A simulation that the supervisor can cancel, and whose progress it shows.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use life_sparse::{Count, Monitor, Options, Pattern};

use super::{Reason, Response, heap, requested, with};
use crate::cli::shared::Result;

const QUIET_FOR: Duration = Duration::from_secs(1);
const BAR_LENGTH: u64 = 1000;

#[derive(Clone)]
pub(crate) struct Watch {
    monitor: Monitor,
    /// The generations at which the run starts and ends.
    first: Count,
    pub(crate) target: Count,
    /// Whether to show progress if standard error is a terminal.
    pub(crate) shows_progress: bool,
    started: Instant,
    bar: Option<ProgressBar>,
}

impl Watch {
    /// Watches the next `generations` of a pattern.
    pub(crate) fn new(pattern: &Pattern, generations: &Count) -> Self {
        let (first, target) = (pattern.generation().clone(), pattern.generation() + generations);
        let (monitor, started) = (Monitor::default(), Instant::now());
        Self { monitor, first, target, shows_progress: true, started, bar: None }
    }

    /// The options for work that is to be watched.
    pub(crate) fn options(&self, options: Options) -> Options {
        options.monitor(&self.monitor)
    }

    /// Does the work, and explains why if it stops short. It stays watched until the next stage.
    pub(crate) fn over<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        heap::allow_engine();
        with(|state| {
            (state.stage, state.watch) = (None, Some(self.clone()));
            match state.response {
                Response::End => state.response = Response::Wait,
                Response::LeaveToCommand => heap::be_lenient(),
                _ => {}
            }
        });
        if requested().is_some() {
            self.monitor.cancel();
        }
        let outcome = work();
        with(|state| state.watch.iter_mut().for_each(Watch::hide_progress));
        outcome.map_err(|failure| match failure.simulation_error().and_then(Reason::of) {
            Some(reason) => reason.failure(&self.when()),
            None => failure,
        })
    }

    pub(super) fn when(&self) -> String {
        format!("at generation {}", self.monitor.generation())
    }

    pub(crate) fn has_advanced(&self) -> bool {
        self.monitor.generation() > self.first
    }

    pub(super) fn cancel(&mut self) {
        self.monitor.cancel();
        self.hide_progress();
    }

    pub(super) fn show_progress(&mut self) {
        if !self.shows_progress || self.target == self.first || self.started.elapsed() < QUIET_FOR {
            return;
        }
        let generation = self.monitor.generation();
        let [done, all] =
            [&generation, &self.target].map(|at| at.saturating_sub(&self.first).to_f64());
        let bar = self.bar.get_or_insert_with(|| progress_bar(self.started));
        bar.set_position((done / all * BAR_LENGTH as f64) as u64);
        bar.set_message(format!("generation {generation}"));
    }

    fn hide_progress(&mut self) {
        self.shows_progress = false;
        self.bar.take().inspect(ProgressBar::finish_and_clear);
    }
}

fn progress_bar(started: Instant) -> ProgressBar {
    let style = ProgressStyle::with_template("{elapsed} [{bar:30}] {percent:>3}% {wide_msg}");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> ");
    ProgressBar::new(BAR_LENGTH).with_style(style).with_elapsed(started.elapsed())
}
