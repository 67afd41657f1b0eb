//! Finding and reading what an INPUT argument names.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;

use clap::builder::TypedValueParser;
use life_sparse::analysis::Side;
use life_sparse::format::{self, Document, Format, ReadError, Reader, Warning};
use life_sparse::{Pattern, bundled, names};
use same_file::Handle;

use super::messages::{Failure, harmless, note, warn};
use super::{Result, destination, stop, values};

pub(crate) const HELP: &str =
    "A pattern file, - for standard input, a well-known pattern's name, or the pattern itself";

/// What a pattern that is typed as an argument is called.
pub(crate) const INLINE: &str = "<argument>";

#[derive(clap::Args)]
pub(crate) struct Source {
    #[arg(help = HELP)]
    input: OsString,

    #[command(flatten)]
    reading: Reading,
}

#[derive(clap::Args, Default)]
pub(crate) struct Reading {
    /// The input's format, where it could be read in two ways
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = input_format())]
    from: Option<Format>,
}

fn input_format() -> impl TypedValueParser<Value = Format> {
    values::format_names(&["coordinates"]).map(|name| name.parse().unwrap_or(Format::Life106))
}

impl Source {
    pub(crate) fn is_standard_input(&self) -> bool {
        self.input == "-"
    }

    /// `output` is the file that the command will write, if any.
    pub(crate) fn load(&self, output: Option<&Path>) -> Result<Input> {
        let input = self.reading.load(&self.input)?;
        input.keep_safe_from(output).map(|()| input)
    }
}

pub(crate) struct Input {
    /// What to call it in messages.
    pub(crate) name: String,
    pub(crate) document: Document,
    pub(crate) origin: Option<Origin>,
}

/// A file as it was when it was read.
#[derive(Clone)]
pub(crate) struct Origin {
    file: Arc<Handle>,
    modified: Option<SystemTime>,
}

impl Origin {
    fn of(file: io::Result<Handle>) -> Option<Self> {
        let file = file.ok()?;
        let found = file.as_file().metadata().ok().filter(|found| found.is_file())?;
        Some(Self { file: file.into(), modified: found.modified().ok() })
    }

    fn is(&self, path: &Path) -> bool {
        !destination::is_stream(path)
            && Handle::from_path(path).is_ok_and(|other| other == *self.file)
    }

    /// Whether `path` is this file, and it has not been written since.
    pub(crate) fn is_still(&self, path: &Path) -> bool {
        self.is(path) && path.metadata().and_then(|found| found.modified()).ok() == self.modified
    }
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

    pub(crate) fn was_read_whole(&self) -> bool {
        !self.document.warnings.iter().any(Warning::leaves_content_behind)
    }

    /// Fails if writing `output` would destroy what was not read.
    pub(crate) fn keep_safe_from(&self, output: Option<&Path>) -> Result<()> {
        match output.zip(self.origin.as_ref()) {
            Some((path, origin)) if !self.was_read_whole() && origin.is(path) => {
                Err(Failure::new(format!(
                    "{}: this input holds more than was read from it, so it is not overwritten",
                    path.display()
                ))
                .help("write to another file"))
            }
            _ => Ok(()),
        }
    }
}

/// An input that has been found, and not yet read.
pub(crate) struct Opened<'a> {
    pub(crate) name: String,
    pub(crate) content: Box<dyn Read + 'a>,
    pub(crate) reader: Reader,
    origin: Option<Origin>,
}

impl Reading {
    pub(crate) fn load(&self, argument: &OsStr) -> Result<Input> {
        self.open(argument)?.read()
    }

    pub(crate) fn open<'a>(&self, argument: &'a OsStr) -> Result<Opened<'a>> {
        stop::stage("reading");
        let (path, text) = (Path::new(argument), argument.to_string_lossy());
        if text == "-" {
            let origin = Origin::of(Handle::stdin());
            return Ok(Opened { origin, ..self.opened("<stdin>", io::stdin().lock()) });
        }
        let bundled = bundled::find(&text);
        let named = || names::find(&text);
        if path.exists() && !(path.is_dir() && (bundled.is_some() || named().is_some())) {
            return self.open_file(path);
        }
        if let Some(bundled) = bundled {
            if text == bundled.file_name() {
                note(format!("there is no file {text} here, so the bundled pattern is used"));
            }
            return Ok(Self::default().opened(&text, bundled.text().as_bytes()));
        }
        if let Some(object) = named() {
            let rle = format::write(&object.pattern(), Format::Rle)?;
            return Ok(Self::default().opened(&text, io::Cursor::new(rle)));
        }
        if is_a_pattern(&text) {
            return Ok(self.opened(INLINE, argument.as_encoded_bytes()));
        }
        self.open_file(path).map_err(|failure| match bundled::nearest(&text) {
            Some(near) => {
                failure.help(format!("did you mean the bundled pattern `{}`?", near.name()))
            }
            None => failure.help("check the path; `life-sparse patterns` lists the bundled names"),
        })
    }

    /// For an expected result: a file that is missing must not be made up for by a bundled pattern.
    pub(crate) fn open_unless_bundled<'a>(&self, argument: &'a OsStr) -> Result<Opened<'a>> {
        match argument == "-" || is_a_pattern(&argument.to_string_lossy()) {
            true => self.open(argument),
            false => self.open_file(Path::new(argument)),
        }
    }

    pub(crate) fn open_file(&self, path: &Path) -> Result<Opened<'static>> {
        let name = path.to_string_lossy();
        let file = File::open(path).map_err(|error| match error.kind() {
            ErrorKind::NotFound => Failure::new(format!("{name}: no such file")),
            _ => Failure::new(format!("{name}: {error}")),
        })?;
        let origin = Origin::of(file.try_clone().and_then(Handle::from_file));
        Ok(Opened { origin, ..self.opened(&name, file) })
    }

    fn opened<'a>(&self, name: &str, content: impl Read + 'a) -> Opened<'a> {
        let reader = self.from.into_iter().fold(Reader::default(), Reader::format);
        Opened { name: harmless(name), content: Box::new(content), reader, origin: None }
    }
}

impl Opened<'_> {
    pub(crate) fn read(self) -> Result<Input> {
        let document = accept(&self.name, self.reader.read_from(self.content))?;
        Ok(Input { name: self.name, document, origin: self.origin })
    }
}

/// Whether an argument that names nothing is meant as a pattern, and not as a path.
fn is_a_pattern(text: &str) -> bool {
    let extension = text.rsplit_once('.').map_or("", |(_, extension)| extension);
    let has_extension = extension.len() > 1 && extension.chars().all(|c| c.is_ascii_alphanumeric());
    let is_path = has_extension || (text.contains(['/', '\\']) && !text.contains('='));
    let is_address =
        !has_extension && text.split_once("object/").is_some_and(|(_, code)| is_apgcode(code));
    let has_marks = text.contains(['$', '!', '[', '{']) || text.starts_with('(');
    text.contains('\n') || is_address || (!is_path && (is_apgcode(text) || has_marks))
}

fn is_apgcode(text: &str) -> bool {
    let prefix = text.split_once('_').map_or("", |(prefix, _)| prefix);
    ["xs", "xp", "xq", "yl", "ov", "zz"]
        .contains(&prefix.trim_end_matches(|c: char| c.is_ascii_digit()))
}

/// Passes on what the reader has to say.
pub(crate) fn accept(
    name: &str,
    read: std::result::Result<Document, ReadError>,
) -> Result<Document> {
    let document = read.map_err(|error| Failure::in_file(name, &error))?;
    pass_on(name, &document.warnings);
    Ok(document)
}

pub(crate) fn pass_on(name: &str, warnings: &[Warning]) {
    for warning in warnings {
        match warning {
            Warning::StatesDropped | Warning::SkippedTitle(_) => note(format!("{name}: {warning}")),
            Warning::TwoReadings { .. } => note(format!("{name}: {warning}; --from settles it")),
            _ => warn(format!("{name}: {warning}")),
        }
    }
}
