//! `identify`: say what patterns are and what becomes of them.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use life_sparse::analysis::{self, IdentifyOptions};
use life_sparse::format::Entry;
use life_sparse::input::Input;
use life_sparse::review;

use crate::cli::args::input::{self, Reading};
use crate::cli::args::resources::Limits;
use crate::cli::args::setup::Setup;
use crate::cli::args::values;
use crate::cli::output::messages::Failure;
use crate::cli::output::{Result, Status, stdout};
use crate::cli::stop;
use life_sparse::text::sanitize;

/// Say what a pattern is and what becomes of it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life-sparse identify glider pulsar gosper-glider-gun
  life-sparse identify copperhead acorn --places --json
  life-sparse soup --seed 7 | life-sparse identify -")]
pub(crate) struct Identify {
    #[arg(required = true, value_name = "INPUT", help = format!("{}; or a folder of pattern files", input::HELP))]
    inputs: Vec<OsString>,

    #[command(flatten)]
    reading: Reading,

    /// Give up after this many generations [default: 60000 in short steps, and 2^21 in long ones]
    #[arg(long, value_name = "N", value_parser = values::small_count)]
    max_gens: Option<u64>,

    /// List where each object of a census is
    #[arg(long)]
    places: bool,

    /// Print one JSON object a line
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    setup: Setup,

    #[command(flatten)]
    limits: Limits,
}

impl Identify {
    pub(super) fn execute(self) -> Result {
        let mut options = IdentifyOptions::default().simulation(self.limits.enforce()?);
        if let Some(generations) = self.max_gens {
            options = options.max_generations(generations);
        }
        input::check_standard_input(&self.inputs)?;
        let mut status = Status::Done;
        // One bad pattern in a batch does not hide the answers for the rest.
        for argument in self.inputs.iter().flat_map(|argument| files_of(argument)) {
            let argument = &match argument {
                Ok(argument) => argument,
                Err(failure) => {
                    status = failure.report();
                    continue;
                }
            };
            let input = Input::find(argument);
            let file = input::start_reading(input, argument);
            let name = self.name(input, &file, argument);
            let mut is_wanted = true;
            let read = input.read_each(&self.reading.reader(input), |entry| {
                match self.answer(&name, entry, input, &options) {
                    Ok(is_read) => is_wanted = is_read,
                    Err(failure) => status = failure.report(),
                }
                is_wanted &= status == Status::Done || stop::requested().is_none();
                is_wanted
            });
            if let Err(error) = read {
                status = input::refusal(input, &file, error).report();
            }
            if !is_wanted {
                break;
            }
        }
        Ok(status)
    }

    /// Prints what is known, even after a stop, and says whether anyone is still reading.
    fn answer(
        &self,
        file: &str,
        entry: Entry,
        input: Input,
        options: &IdentifyOptions,
    ) -> Result<bool> {
        // The patterns of a collection are told apart by their lines.
        let name = entry.line.map_or(file.into(), |line| format!("{file}:{line}"));
        let document = entry.document.map_err(|error| Failure::in_file(file, &error))?;
        input::pass_on(&name, &document.warnings);
        stop::engine_stage("identifying");
        let pattern =
            self.setup.apply_to(&document.pattern, &self.reading.rules.for_input(input))?;
        let is_file = matches!(input, Input::File(_));
        let identity = analysis::identify_with(&pattern, options);
        let places = identity.places().into_iter().filter(|_| self.places);
        let places: String = places.map(|line| format!("\n  {line}")).collect();
        let title = pattern.metadata().name.as_deref().filter(|_| is_file || entry.line.is_some());
        let text = match title {
            _ if self.json => identity.to_json_with(&name, title, self.places),
            Some(title) => format!("{name} ({title}): {identity}{places}"),
            _ => format!("{name}: {identity}{places}"),
        };
        let is_read = stdout::print(text + "\n")?;
        match identity.stopped() {
            Some(stop) => Err(Failure::stopped(stop, &format!("while identifying {name}"))),
            None => Ok(is_read),
        }
    }

    /// A pattern that was typed out is known by its text: all of it in JSON, and otherwise its start.
    fn name(&self, input: Input, file: &str, argument: &OsStr) -> String {
        const SHOWN: usize = 40;
        let text = argument.to_string_lossy();
        match text.chars().nth(SHOWN) {
            _ if !matches!(input, Input::Inline(_)) => file.into(),
            _ if self.json => text.into(),
            Some(_) => sanitize(&text.chars().take(SHOWN).collect::<String>()) + "...",
            None => sanitize(&text),
        }
    }
}

/// The pattern files under a folder. Any other argument stands for itself.
fn files_of(argument: &OsStr) -> Vec<Result<OsString>> {
    let path = Path::new(argument);
    if !path.is_dir() || !matches!(Input::find(argument), Input::File(_)) {
        return vec![Ok(argument.into())];
    }
    let files = review::patterns_under(path);
    if files.is_empty() {
        return vec![Err(Failure::new(format!("{}: found no pattern files", path.display())))];
    }
    files.into_iter().map(|file| Ok(file?.into())).collect()
}
