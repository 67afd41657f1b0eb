//! The flags that say how a picture looks, and saving one.

use std::path::Path;

use life_sparse::file::{self, Destination};
use life_sparse::render::{Image, Style, Theme};
use life_sparse::{Bounds, CellSet, Count, Options};

use super::values;
use crate::cli::output::messages::{Failure, note, warn};
use crate::cli::output::{Result, emit};
use life_sparse::text::counted;

#[derive(clap::Args)]
#[command(next_help_heading = "Picture")]
pub(crate) struct PictureFlags {
    /// The side of a cell, in pixels [default: to suit the pattern]
    #[arg(long, requires = "output", value_name = "PIXELS", value_parser = clap::value_parser!(u32).range(1..))]
    cell_size: Option<u32>,

    /// The cells to show [default: to suit the pattern]
    #[arg(long, requires = "output", value_name = "X,Y,W,H", value_parser = values::rectangle, allow_hyphen_values = true)]
    viewport: Option<Bounds>,

    /// Rule lines between cells [default: if they are 6 pixels or more]
    #[arg(long, requires = "output", overrides_with = "no_grid_lines")]
    grid_lines: bool,

    /// Rule no lines between cells
    #[arg(long, requires = "output")]
    no_grid_lines: bool,

    /// The colours
    #[arg(long, requires = "output", default_value = "light", value_parser = values::one_of(THEMES))]
    theme: Theme,
}

/// [`PictureFlags`], for the picture of one pattern.
#[derive(clap::Args)]
#[command(next_help_heading = "Picture")]
pub(crate) struct Framing {
    /// Show the spaceships that have escaped too
    #[arg(long, requires = "output", conflicts_with = "viewport")]
    whole: bool,

    /// Write the generation under the cells
    #[arg(long, requires = "output")]
    counter: bool,

    #[command(flatten)]
    pub(crate) look: PictureFlags,
}

impl Framing {
    pub(crate) fn style(&self) -> Style {
        self.look.style().whole(self.whole).counter(self.counter)
    }
}

const THEMES: &[(&str, Theme)] = &[("light", Theme::Light), ("dark", Theme::Dark)];

impl PictureFlags {
    pub(crate) fn style(&self) -> Style {
        let mut style = Style::default().theme(self.theme);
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

    pub(crate) fn has_viewport(&self) -> bool {
        self.viewport.is_some()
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
pub(crate) fn picture_file(path: &Path, kinds: &[&str], options: &Options) -> Result<Destination> {
    if !kinds.contains(&file::extension(path).as_str()) || file::is_gzip(path) {
        let failure =
            Failure::new(format!("{}: no kind of picture has this extension", path.display()));
        return Err(failure.help(format!("end the name in .{}", kinds.join(" or ."))));
    }
    emit::destination(path, options)
}

pub(crate) fn save_still(file: &Destination, image: &Image, title: &str) -> Result<()> {
    let is_svg = file::extension(file.path()) == "svg";
    Ok(file.write(if is_svg { image.svg(title)?.into_bytes() } else { image.png()? })?)
}
