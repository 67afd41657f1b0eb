//! Reading what an INPUT argument names.

use std::ffi::{OsStr, OsString};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use clap::builder::TypedValueParser;
use life_sparse::analysis::Side;
use life_sparse::file::{Destination, Origin};
use life_sparse::format::{Document, Format, Reader, Warning};
use life_sparse::input::{Input, InputError};
use life_sparse::text::sanitize;
use life_sparse::{Pattern, RuleFiles, bundled, judge};

use super::values;
use crate::cli::output::Result;
use crate::cli::output::messages::{Failure, note, warn};
use crate::cli::stop;

pub(crate) const HELP: &str =
    "A pattern file, - for standard input, a well-known pattern's name, or the pattern itself";

#[derive(clap::Args)]
pub(crate) struct Source {
    #[arg(help = HELP)]
    input: OsString,

    #[command(flatten)]
    pub(crate) reading: Reading,
}

#[derive(clap::Args)]
pub(crate) struct Reading {
    /// The input's format, where it could be read in two ways
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = input_format())]
    pub(crate) from: Option<Format>,

    #[command(flatten)]
    pub(crate) rules: RuleFolders,
}

#[derive(clap::Args, Default)]
pub(crate) struct RuleFolders {
    /// A folder of .rule files, to look in after the pattern's own
    #[arg(long, value_name = "DIR", value_parser = folder)]
    rules: Vec<PathBuf>,
}

fn folder(path: &str) -> std::result::Result<PathBuf, &'static str> {
    Some(PathBuf::from(path)).filter(|path| path.is_dir()).ok_or("no such folder")
}

impl RuleFolders {
    pub(crate) fn files(&self) -> RuleFiles {
        self.rules.iter().fold(RuleFiles::default(), RuleFiles::folder)
    }

    /// With an input's own folder first. One that is not a file has the current folder.
    pub(crate) fn for_input(&self, input: Input) -> RuleFiles {
        self.files().beside(if let Input::File(path) = input { path } else { Path::new("-") })
    }
}

fn input_format() -> impl TypedValueParser<Value = Format> {
    values::format_names(&["coordinates"]).map(|name| name.parse().unwrap_or(Format::Life106))
}

impl Source {
    /// [`check_standard_input`], for this and one more input.
    pub(crate) fn check_beside(&self, other: &OsStr) -> Result<()> {
        check_standard_input([&self.input, other])
    }

    /// `output` is the file that the command will write, if any.
    pub(crate) fn load(&self, output: Option<&mut Destination>) -> Result<Loaded> {
        self.reading.load(&self.input).inspect(|input| input.keep_safe_from(output))
    }
}

impl Reading {
    pub(crate) fn reader(&self, input: Input) -> Reader {
        let reader =
            self.from.map_or_else(Reader::default, |format| Reader::default().format(format));
        reader.rules(self.rules.for_input(input))
    }

    pub(crate) fn load(&self, argument: &OsStr) -> Result<Loaded> {
        let input = Input::find(argument);
        self.load_with(input, argument, &self.reader(input))
    }

    /// For a command that gives a verdict on the whole file.
    pub(crate) fn load_only_one(&self, input: Input, argument: &OsStr) -> Result<Loaded> {
        self.load_with(input, argument, &self.reader(input).only_one())
    }

    fn load_with(&self, input: Input, argument: &OsStr, reader: &Reader) -> Result<Loaded> {
        let name = start_reading(input, argument);
        let document = input.read(reader).map_err(|error| refusal(input, &name, error))?;
        pass_on(&name, &document.warnings);
        Ok(Loaded {
            name,
            origin: input.origin(&document),
            document,
            rules: self.rules.for_input(input),
        })
    }
}

/// An input that has been read.
pub(crate) struct Loaded {
    /// What to call it in messages.
    pub(crate) name: String,
    pub(crate) document: Document,
    pub(crate) origin: Option<Origin>,
    /// Where its rule was looked for.
    pub(crate) rules: RuleFiles,
}

impl Loaded {
    pub(crate) fn pattern(&self) -> &Pattern {
        &self.document.pattern
    }

    pub(crate) fn as_side(&self) -> Side<'_> {
        Side::of_file(&self.name, &self.document)
    }

    /// The pattern's own name, or else the input's.
    pub(crate) fn title(&self) -> &str {
        self.pattern().metadata().name.as_deref().unwrap_or(&self.name)
    }

    pub(crate) fn keep_safe_from(&self, output: Option<&mut Destination>) {
        if let Some((output, origin)) = output.zip(self.origin.as_ref()) {
            output.protect(origin);
        }
    }
}

/// Refuses, before anything is read, to read standard input twice.
pub(crate) fn check_standard_input(arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Result<()> {
    match arguments.into_iter().filter(|argument| argument.as_ref() == "-").count() {
        0 | 1 => Ok(()),
        _ => Err(Failure::new("only one input can be standard input")),
    }
}

/// Gives the name by which messages know an input.
pub(crate) fn start_reading(input: Input, argument: &OsStr) -> String {
    stop::stage("reading");
    let name = match input {
        Input::Standard => "<stdin>".into(),
        Input::Inline(_) => "<argument>".into(),
        _ => sanitize(&argument.to_string_lossy()),
    };
    if matches!(input, Input::StandIn(_)) {
        note(format!("there is no file {name} here, so the bundled pattern is used"));
    }
    name
}

pub(crate) fn refusal(input: Input, name: &str, error: InputError) -> Failure {
    match (error, input) {
        (InputError::Read(_), Input::File(path)) if judge::is_solution(path) => {
            Failure::new(format!("{name}: this is a program, not a pattern"))
                .help("`life-sparse judge` tests a solution")
        }
        (InputError::Read(error), _) => Failure::in_file(name, &error),
        (InputError::Open(error), _) if error.kind() == ErrorKind::NotFound => Failure::new(
            format!("{name}: no such file"),
        )
        .help(match bundled::nearest(name).filter(|near| near.name() != name) {
            Some(near) => format!("did you mean the bundled pattern `{}`?", near.name()),
            None if bundled::find(name).is_some() => "this must be a file".into(),
            None => "check the path; `life-sparse patterns` lists the bundled names".into(),
        }),
        (error @ InputError::Folder, _) => Failure::new(format!("{name}: {error}"))
            .help("name the files in it, as in FOLDER/*.rle"),
        (error, _) => Failure::new(format!("{name}: {error}")),
    }
}

pub(crate) fn pass_on(name: &str, warnings: &[Warning]) {
    warnings.iter().for_each(|warning| warn(format!("{name}: {warning}")));
}
