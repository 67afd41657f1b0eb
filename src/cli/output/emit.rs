//! Where a resulting pattern goes, and in what format.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::builder::TypedValueParser;
use life_sparse::file::{self, Destination};
use life_sparse::format::{self, Format, Loss};
use life_sparse::{Options, Pattern, render};

use super::messages::{Failure, warn};
use super::{Result, stdout};
use crate::cli::args::values;
use crate::cli::stop;

#[derive(clap::Args)]
pub(crate) struct Emit {
    /// Write to a file, in the format of its extension: .rle, .cells, .life, .lif, .mc or .json,
    /// each with optional .gz
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The format to write
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = named_format(&[]))]
    to: Option<(Format, String)>,
}

/// A format, with its name as it was given. Only `convert` has `more`, which is the apgcode.
pub(crate) fn named_format(
    more: &[&'static str],
) -> impl TypedValueParser<Value = (Format, String)> {
    values::format_names(more).map(|name| (name.parse().unwrap_or(Format::Apgcode), name))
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

    /// The format that was asked for, by name or by extension.
    fn format(&self) -> Result<Option<Format>> {
        let named = self.to.as_ref().map(|&(format, _)| format);
        let (None, Some(path)) = (named, self.file()) else { return Ok(named) };
        if file::is_stream(path) {
            return Ok(Format::from_path(path));
        }
        Format::from_path(path).map(Some).ok_or_else(|| {
            let help = match file::extension(path).as_str() {
                "png" | "svg" | "gif" => "`life-sparse render` draws pictures",
                _ => "end the name in .rle, .cells, .life, .mc or .json, or give --to",
            };
            Failure::new(format!("{}: no format has this extension", path.display())).help(help)
        })
    }

    /// Called before the work, so that none is wasted on a file that cannot be written.
    pub(crate) fn open(&self, options: &Options) -> Result<Output> {
        Ok(Output {
            format: self.format()?,
            file: self.file().map(|path| destination(path, options)).transpose()?,
            draws: !self.is_asked_for() && io::stdout().is_terminal(),
        })
    }
}

pub(crate) fn destination(path: &Path, options: &Options) -> Result<Destination> {
    Ok(Destination::new(path)?.within(options))
}

pub(crate) struct Output {
    /// The format that was asked for, if any.
    pub(crate) format: Option<Format>,
    /// `None` for standard output.
    pub(crate) file: Option<Destination>,
    /// Whether the result is shown as a picture.
    pub(crate) draws: bool,
}

impl Output {
    /// Fails if such a pattern would be refused. `natural` is its format if none was asked for.
    pub(crate) fn check(&self, pattern: &Pattern, natural: Format) -> Result<()> {
        let format = self.format.unwrap_or(natural);
        Ok(self.file.as_ref().map_or(Ok(()), |file| file.check(pattern, format))?)
    }

    /// Writes or shows the pattern.
    pub(crate) fn emit(&self, pattern: &Pattern, natural: Format) -> Result<()> {
        self.emit_or(pattern, natural, None)
    }

    /// Writes text that was made from a pattern, by a format that has no writer of its own.
    pub(crate) fn emit_text(&self, text: String, pattern: &Pattern, format: Format) -> Result<()> {
        self.check(pattern, format)?;
        format.losses(pattern).into_iter().for_each(warn);
        match &self.file {
            Some(file) => Ok(file.write(text)?),
            None => stdout::print(text).map(drop),
        }
    }

    /// As `emit`, but what is too large for its natural format goes down a pipe as macrocell.
    pub(crate) fn emit_any_size(&self, pattern: &Pattern, natural: Format) -> Result<()> {
        self.emit_or(pattern, natural, Some(Format::Macrocell).filter(|_| self.format.is_none()))
    }

    fn emit_or(&self, pattern: &Pattern, natural: Format, fallback: Option<Format>) -> Result<()> {
        if self.draws && natural != Format::Board {
            stop::stage("drawing");
            return stdout::print(picture(pattern)).map(drop);
        }
        stop::stage("writing");
        let mut format = self.format.unwrap_or(natural);
        match &self.file {
            Some(file) if !file.is_stream() => file.save(pattern, format)?,
            // A stream is given nothing unless it can have all.
            stream => {
                let text = format::write(pattern, format).or_else(|error| {
                    format = fallback.ok_or(error)?;
                    format::write(pattern, format)
                })?;
                format
                    .losses(pattern)
                    .into_iter()
                    .filter(|loss| *loss != Loss::Plane)
                    .for_each(warn);
                match stream {
                    Some(stream) => stream.write(text)?,
                    None => _ = stdout::print(text)?,
                }
            }
        }
        format.golly_trouble(pattern).into_iter().for_each(warn);
        Ok(())
    }
}

/// A picture that fits the terminal, and a line of summary.
fn picture(pattern: &Pattern) -> String {
    let size = crossterm::terminal::size().ok().filter(|&(columns, _)| columns > 0);
    let (columns, lines) = size.unwrap_or((80, 24));
    render::text_picture(pattern, columns, lines.saturating_sub(4).max(1))
}
