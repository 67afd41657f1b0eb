//! Where a resulting pattern goes, and in what format.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use life_sparse::format::{self, Format};
use life_sparse::render::{Raster, Viewport};
use life_sparse::{Bounds, Pattern, Rule};

use super::input::Input;
use super::messages::{Failure, counted, warn};
use super::{Result, destination};

#[derive(clap::Args)]
pub(super) struct Emit {
    /// Write to a file, in the format of its extension: .rle, .cells, .life, .lif, .mc or .json,
    /// each with optional .gz
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The format to write
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Option<FormatName>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FormatName {
    Rle,
    Cells,
    #[value(alias = "life105")]
    Snapshot,
    Life106,
    Mc,
    Board,
}

/// The format that passes a result on without changing its meaning.
pub(super) fn natural_format(input: &Input, result: &Pattern) -> Format {
    let is_as_given = *result.rule() == Rule::LIFE && result.topology() == input.pattern.topology();
    match input.format {
        Format::Board if is_as_given => Format::Board,
        Format::Snapshot | Format::Macrocell => input.format,
        _ => Format::Rle,
    }
}

impl Emit {
    pub(super) fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != Path::new("-"))
    }

    pub(super) fn is_asked_for(&self) -> bool {
        self.output.is_some() || self.to.is_some()
    }

    /// Whether the result is shown as a picture.
    pub(super) fn draws(&self) -> bool {
        !self.is_asked_for() && io::stdout().is_terminal()
    }

    /// The format that was asked for, by name or by extension.
    pub(super) fn format(&self) -> Result<Option<Format>> {
        let name = match (self.to, self.file()) {
            (Some(name), _) => name,
            (None, None) => return Ok(None),
            (None, Some(path)) => match destination::extension(path).as_str() {
                "rle" => FormatName::Rle,
                "cells" => FormatName::Cells,
                "life" | "lif" => FormatName::Snapshot,
                "mc" => FormatName::Mc,
                "json" => FormatName::Board,
                other => {
                    let help = match other {
                        "png" | "svg" | "gif" => "`life-sparse render` draws pictures",
                        _ => "end the name in .rle, .cells, .life, .mc or .json, or give --to",
                    };
                    return Err(Failure::new(format!(
                        "{}: no format has this extension",
                        path.display()
                    ))
                    .help(help));
                }
            },
        };
        Ok(Some(match name {
            FormatName::Rle => Format::Rle,
            FormatName::Cells => Format::Plaintext,
            FormatName::Snapshot => Format::Snapshot,
            FormatName::Life106 => Format::Life106,
            FormatName::Mc => Format::Macrocell,
            FormatName::Board => Format::Board,
        }))
    }

    /// Fails on what is sure to fail later.
    pub(super) fn check(&self) -> Result<()> {
        self.format()?;
        self.file().map_or(Ok(()), destination::check)
    }

    /// Writes or shows the pattern. `natural` is its format if none was asked for.
    pub(super) fn emit(&self, pattern: &Pattern, natural: Format) -> Result<()> {
        if self.draws() && natural != Format::Board {
            return destination::print(picture(pattern)).map(drop);
        }
        let format = self.format()?.unwrap_or(natural);
        let text = format::write(pattern, format)?;
        if *pattern.rule() != Rule::LIFE && !format.keeps_rule() {
            warn(format!("{format} has no place for the rule, so {} is dropped", pattern.rule()));
        }
        if !pattern.topology().is_plane() && !format.keeps_grid(pattern.topology()) {
            warn(format!(
                "{format} has no place for the grid, so the {} is dropped",
                pattern.topology()
            ));
        }
        match self.file() {
            Some(path) => destination::replace(path, &text),
            None => destination::print(text).map(drop),
        }
    }
}

/// A picture that fits the terminal, and a line of summary.
fn picture(pattern: &Pattern) -> String {
    let size = ratatui::crossterm::terminal::size().ok().filter(|&(columns, _)| columns > 0);
    let (columns, lines) = size.unwrap_or((80, 24));
    let (lines, cells, topology) =
        (lines.saturating_sub(4).max(1), pattern.cells(), pattern.topology());
    let fits_large = |frame: &Bounds| Viewport::fit(frame, columns / 2, lines).zoom == 0;

    let mut summary =
        format!("generation {}: {}", pattern.generation(), counted(cells.population(), "cell"));
    if let Some(Bounds { x, y, width, height }) = cells.bounds() {
        summary += &format!(" in a {width}x{height} box at ({x},{y})");
    }
    summary += &format!(", {}", pattern.rule());
    if !topology.is_plane() {
        summary += &format!(" on a {topology}");
    }
    let mut text = match topology.rectangle().filter(fits_large).or(cells.bounds()) {
        None => Vec::new(),
        Some(frame) if fits_large(&frame) => {
            Raster::new(cells, &Viewport::fit(&frame, columns / 2, lines)).large_text()
        }
        Some(frame) => {
            let view = Viewport::fit(&frame, columns, lines.saturating_mul(2));
            if view.zoom > 0 {
                summary += &format!(", drawn at {}", scale(view.zoom));
            }
            Raster::new(cells, &view).small_text()
        }
    };
    text.push(summary);
    text.iter().map(|line| format!("{}\n", line.trim_end())).collect()
}

/// A zoom, as a map would give it.
pub(super) fn scale(zoom: u16) -> String {
    if zoom <= 12 { format!("1:{}", 1 << zoom) } else { format!("1:2^{zoom}") }
}
