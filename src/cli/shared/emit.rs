//! Where a resulting pattern goes, and in what format.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::builder::TypedValueParser;
use life_sparse::format::{self, Format};
use life_sparse::{Pattern, render};

use super::messages::{Failure, warn};
use super::{Result, destination, stop, values};

#[derive(clap::Args)]
pub(crate) struct Emit {
    /// Write to a file, in the format of its extension: .rle, .cells, .life, .lif, .mc or .json,
    /// each with optional .gz
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The format to write
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = named_format())]
    to: Option<(Format, String)>,
}

/// A format, with its name as it was given.
fn named_format() -> impl TypedValueParser<Value = (Format, String)> {
    values::format_names(&[]).try_map(|name| name.parse().map(|format| (format, name)))
}

impl Emit {
    pub(crate) fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != Path::new("-"))
    }

    pub(crate) fn is_asked_for(&self) -> bool {
        self.output.is_some() || self.to.is_some()
    }

    /// `--to`, as it was given.
    pub(crate) fn flag(&self) -> Option<String> {
        self.to.as_ref().map(|(_, name)| format!("--to {name}"))
    }

    /// Whether the result is shown as a picture.
    pub(crate) fn draws(&self) -> bool {
        !self.is_asked_for() && io::stdout().is_terminal()
    }

    /// The format that was asked for, by name or by extension.
    pub(crate) fn format(&self) -> Result<Option<Format>> {
        let named = self.to.as_ref().map(|&(format, _)| format);
        let (None, Some(path)) = (named, self.file()) else { return Ok(named) };
        if destination::is_stream(path) {
            return Ok(Format::from_path(path));
        }
        Format::from_path(path).map(Some).ok_or_else(|| {
            let help = match destination::extension(path).as_str() {
                "png" | "svg" | "gif" => "`life-sparse render` draws pictures",
                _ => "end the name in .rle, .cells, .life, .mc or .json, or give --to",
            };
            Failure::new(format!("{}: no format has this extension", path.display())).help(help)
        })
    }

    /// Fails on what is sure to fail later.
    pub(crate) fn check(&self) -> Result<()> {
        self.format()?;
        self.file().map_or(Ok(()), destination::check)
    }

    /// Writes or shows the pattern. `natural` is its format if none was asked for.
    pub(crate) fn emit(&self, pattern: &Pattern, natural: Format) -> Result<()> {
        self.emit_or(pattern, natural, None)
    }

    /// The same, but what is too large for its natural format goes down a pipe as macrocell.
    pub(crate) fn emit_any_size(&self, pattern: &Pattern, natural: Format) -> Result<()> {
        self.emit_or(pattern, natural, Some(Format::Macrocell))
    }

    fn emit_or(&self, pattern: &Pattern, natural: Format, fallback: Option<Format>) -> Result<()> {
        if self.draws() && natural != Format::Board {
            stop::stage("drawing");
            return destination::print(picture(pattern)).map(drop);
        }
        stop::stage("writing");
        let write = |format| format::write(pattern, format).map(|text| (format, text));
        let (format, text) = match self.format()? {
            Some(asked) => write(asked)?,
            None => write(natural).or_else(|error| write(fallback.ok_or(error)?))?,
        };
        format.losses(pattern).into_iter().for_each(warn);
        format.golly_trouble(pattern).into_iter().for_each(warn);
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
    render::text_picture(pattern, columns, lines.saturating_sub(4).max(1))
}
