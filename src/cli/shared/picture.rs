//! The flags that say how a picture looks, and saving one.

use std::path::Path;

use life_sparse::Bounds;
use life_sparse::render::{Image, Style, Theme};

use super::messages::Failure;
use super::{Result, destination, values};

#[derive(clap::Args)]
#[command(next_help_heading = "Picture")]
pub(crate) struct Look {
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
        "svg" => destination::replace(path, image.svg(title)),
        _ => destination::replace(path, &image.png()?),
    }
}
