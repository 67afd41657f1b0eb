//! Finding and reading what an INPUT argument names.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;

use life_sparse::analysis::Side;
use life_sparse::format::{self, Document, ReadError, Warning};
use life_sparse::{Pattern, bundled};

use super::Result;
use super::messages::{Failure, harmless, note, warn};

pub(crate) const HELP: &str =
    "A pattern file, - for standard input, a bundled pattern's name, or the pattern itself";

#[derive(clap::Args)]
pub(crate) struct Source {
    #[arg(help = HELP)]
    input: OsString,
}

impl Source {
    pub(crate) fn load(&self) -> Result<Input> {
        load(&self.input)
    }
}

pub(crate) struct Input {
    /// What to call it in messages.
    pub(crate) name: String,
    pub(crate) document: Document,
}

impl Input {
    pub(crate) fn pattern(&self) -> &Pattern {
        &self.document.pattern
    }

    pub(crate) fn as_side(&self) -> Side<'_> {
        Side::new(&self.name, self.pattern()).read_as(self.document.format)
    }

    /// The pattern's own name, or else the input's.
    pub(crate) fn title(&self) -> &str {
        self.pattern().metadata().name.as_deref().unwrap_or(&self.name)
    }
}

pub(crate) fn load(argument: &OsStr) -> Result<Input> {
    let (path, text) = (Path::new(argument), argument.to_string_lossy());
    if text == "-" {
        return accept("<stdin>", format::read_from(io::stdin().lock()));
    }
    let bundled = bundled::find(&text);
    if path.exists() && !(path.is_dir() && bundled.is_some()) {
        return load_file(path);
    }
    if let Some(bundled) = bundled {
        if text == bundled.file_name() {
            note(format!("there is no file {text} here, so the bundled pattern is used"));
        }
        return accept(&text, format::read(bundled.text()));
    }
    if is_a_pattern(&text) {
        return accept("<argument>", format::read(argument.as_encoded_bytes()));
    }
    load_file(path).map_err(|failure| match bundled::nearest(&text).map(|entry| entry.name()) {
        Some(name) => failure.help(format!("did you mean the bundled pattern `{name}`?")),
        None => failure.help("check the path; `life-sparse patterns` lists the bundled names"),
    })
}

pub(crate) fn load_file(path: &Path) -> Result<Input> {
    let name = path.to_string_lossy();
    let file = File::open(path).map_err(|error| match error.kind() {
        ErrorKind::NotFound => Failure::new(format!("{name}: no such file")),
        _ => Failure::new(format!("{name}: {error}")),
    })?;
    accept(&name, format::read_from(file))
}

/// Whether an argument that names nothing is meant as a pattern, and not as a path.
fn is_a_pattern(text: &str) -> bool {
    let extension = text.rsplit_once('.').map_or("", |(_, extension)| extension);
    let has_extension = extension.len() > 1 && extension.chars().all(|c| c.is_ascii_alphanumeric());
    let is_path = has_extension || (text.contains(['/', '\\']) && !text.contains('='));
    let prefix = text.split_once('_').map_or("", |(prefix, _)| prefix);
    let is_apgcode =
        ["xs", "xp", "xq", "yl"].contains(&prefix.trim_end_matches(|c: char| c.is_ascii_digit()));
    text.contains('\n') || (!is_path && (is_apgcode || text.contains(['$', '!', '[', '{'])))
}

fn accept(name: &str, document: std::result::Result<Document, ReadError>) -> Result<Input> {
    let document = document.map_err(|error| Failure::in_file(name, &error))?;
    for warning in &document.warnings {
        let tell = if *warning == Warning::StatesDropped { note } else { warn };
        tell(format!("{name}: {warning}"));
    }
    Ok(Input { name: harmless(name), document })
}
