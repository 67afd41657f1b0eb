//! The flags that say how a picture looks, and saving one.

use std::path::Path;

use life_sparse::render::{Image, Style, Theme};
use life_sparse::{Bounds, CellSet, Count};

use super::messages::{Failure, counted, note, warn};
use super::{Result, destination, values};

#[derive(clap::Args)]
#[command(next_help_heading = "Picture")]
pub(crate) struct Look {
    /// The side of a cell, in pixels [default: to suit the pattern]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u32).range(1..))]
    cell_size: Option<u32>,

    /// The cells to show [default: to suit the pattern]
    #[arg(long, value_name = "X,Y,W,H", value_parser = values::rectangle, allow_hyphen_values = true)]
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

/// [`Look`], for the picture of one pattern.
#[derive(clap::Args)]
#[command(next_help_heading = "Picture")]
pub(crate) struct Framing {
    /// Show the spaceships that have escaped too
    #[arg(long, conflicts_with = "viewport")]
    whole: bool,

    /// Write the generation under the cells
    #[arg(long)]
    counter: bool,

    #[command(flatten)]
    pub(crate) look: Look,
}

impl Framing {
    pub(crate) fn style(&self) -> Style {
        self.look.style().whole(self.whole).counter(self.counter)
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ThemeName {
    Light,
    Dark,
}

impl Look {
    pub(crate) fn style(&self) -> Style {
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

    pub(crate) fn viewport(&self) -> Option<&Bounds> {
        self.viewport.as_ref()
    }

    /// Warns if `--viewport` shows none of the cells, and says where they are.
    pub(crate) fn check_view(&self, sets: &[&CellSet]) {
        let Some(viewport) = &self.viewport else { return };
        if sets.iter().all(|cells| cells.clipped(viewport).is_empty()) {
            warn_of_empty_view(
                sets.iter().filter_map(|cells| cells.bounds()).reduce(|a, b| a.hull(&b)),
            );
        }
    }
}

pub(crate) fn warn_of_empty_view(cells: Option<Bounds>) {
    let place = cells
        .map(|Bounds { x, y, width, height }| format!("; they lie in {x},{y},{width},{height}"));
    warn(format!("the viewport holds no live cells{}", place.unwrap_or_default()));
}

pub(crate) fn note_left_out(ships: &Count) {
    if !ships.is_zero() {
        note(format!("left out {}; --whole shows everything", counted(ships, "escaped spaceship")));
    }
}

/// Fails unless the file can be written and has one of these extensions.
pub(crate) fn check_picture(path: &Path, extensions: &[&str]) -> Result<()> {
    if !extensions.contains(&destination::extension(path).as_str()) || destination::is_gzip(path) {
        let failure =
            Failure::new(format!("{}: no kind of picture has this extension", path.display()));
        return Err(failure.help(format!("end the name in .{}", extensions.join(" or ."))));
    }
    destination::check(path)
}

pub(crate) fn save_still(path: &Path, image: &Image, title: &str) -> Result<()> {
    match destination::extension(path).as_str() {
        "svg" => destination::replace(path, image.checked_svg(title)?),
        _ => destination::replace(path, &image.png()?),
    }
}
