//! The progress bar of a run.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use life_sparse::{Count, Pattern};

use super::MONITOR;

const QUIET_FOR: Duration = Duration::from_secs(1);
const BAR_LENGTH: u64 = 1000;

pub(super) struct Progress {
    first: Count,
    generations: Count,
    is_shown: bool,
    started: Instant,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub(super) fn new(pattern: &Pattern, generations: &Count, is_shown: bool) -> Self {
        Self {
            first: pattern.generation().clone(),
            generations: generations.clone(),
            is_shown: is_shown && !generations.is_zero(),
            started: Instant::now(),
            bar: None,
        }
    }

    pub(super) fn has_advanced(&self) -> bool {
        MONITOR.generation() > self.first
    }

    pub(super) fn show(&mut self) {
        if !self.is_shown || self.started.elapsed() < QUIET_FOR {
            return;
        }
        let generation = MONITOR.generation();
        let share = generation.saturating_sub(&self.first).to_f64() / self.generations.to_f64();
        let bar = self.bar.get_or_insert_with(|| progress_bar(self.started));
        bar.set_position((share * BAR_LENGTH as f64) as u64);
        bar.set_message(format!("generation {generation}"));
    }

    pub(super) fn hide(&mut self) {
        self.is_shown = false;
        self.bar.take().inspect(ProgressBar::finish_and_clear);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.hide();
    }
}

fn progress_bar(started: Instant) -> ProgressBar {
    let style = ProgressStyle::with_template("{elapsed} [{bar:30}] {percent:>3}% {wide_msg}");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> ");
    ProgressBar::new(BAR_LENGTH).with_style(style).with_elapsed(started.elapsed())
}
