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
use life_sparse::input::Input as Found;
use life_sparse::{Pattern, bundled};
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
        let text = argument.to_string_lossy();
        match Found::find(argument) {
            Found::Standard => {
                let origin = Origin::of(Handle::stdin());
                Ok(Opened { origin, ..self.opened("<stdin>", io::stdin().lock()) })
            }
            Found::Bundled(bundled) => {
                if text == bundled.file_name() {
                    note(format!("there is no file {text} here, so the bundled pattern is used"));
                }
                Ok(Self::default().opened(&text, bundled.text().as_bytes()))
            }
            Found::Named(object) => {
                let rle = format::write(&object.pattern(), Format::Rle)?;
                Ok(Self::default().opened(&text, io::Cursor::new(rle)))
            }
            Found::Inline(pattern) => Ok(self.opened(INLINE, pattern)),
            Found::File(path) if path.exists() => self.open_file(path),
            _ => self.open_file(argument.as_ref()).map_err(|failure| failure.help(hint(&text))),
        }
    }

    /// For an expected result: a file that is missing must not be made up for by a bundled pattern.
    pub(crate) fn open_unless_bundled<'a>(&self, argument: &'a OsStr) -> Result<Opened<'a>> {
        match Found::find(argument) {
            Found::Standard | Found::Inline(_) => self.open(argument),
            _ => self.open_file(Path::new(argument)),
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

/// What to try when an argument names nothing.
fn hint(argument: &str) -> String {
    match bundled::nearest(argument) {
        Some(near) => format!("did you mean the bundled pattern `{}`?", near.name()),
        None => "check the path; `life-sparse patterns` lists the bundled names".into(),
    }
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
