//! `identify`: say what patterns are and what becomes of them.

use std::ffi::{OsStr, OsString};

use life_sparse::analysis::{self, IdentifyOptions};
use life_sparse::format::Entry;

use crate::cli::shared::input::{self, Reading};
use crate::cli::shared::messages::harmless;
use crate::cli::shared::resources::Limits;
use crate::cli::shared::setup::Setup;
use crate::cli::shared::{Result, Status, destination, stop, values};

/// Say what a pattern is and what becomes of it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life-sparse identify glider pulsar gosper-glider-gun
  life-sparse identify copperhead acorn --places --json
  life-sparse soup --seed 7 | life-sparse identify -")]
pub(crate) struct Identify {
    #[arg(required = true, value_name = "INPUT", help = input::HELP)]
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
        self.limits.enforce();
        let (mut status, mut ending) = (Status::Done, Ok(true));
        // One bad pattern in a batch does not hide the answers for the rest.
        for argument in &self.inputs {
            let input = match self.reading.open(argument) {
                Ok(input) => input,
                Err(failure) => {
                    status = failure.report();
                    continue;
                }
            };
            let name = self.name(input.name, argument);
            input.reader.read_each(input.content, |entry| {
                match self.answer(&name, entry) {
                    Ok(text) => ending = destination::print(text + "\n"),
                    Err(failure) => status = failure.report(),
                }
                matches!(ending, Ok(true))
            });
            if !matches!(ending, Ok(true)) {
                break;
            }
        }
        ending.map(|_| status)
    }

    /// The patterns of a collection are told apart by their lines.
    fn answer(&self, file: &str, entry: Entry) -> Result<String> {
        let name = entry.line.map_or(file.into(), |line| format!("{file}:{line}"));
        let document =
            input::accept(if entry.document.is_ok() { &name } else { file }, entry.document)?;
        stop::stage("identifying");
        let options = IdentifyOptions::default().simulation(self.limits.options());
        let options = self.max_gens.into_iter().fold(options, IdentifyOptions::max_generations);
        let pattern = self.setup.apply(&document.pattern)?;
        let identity = analysis::identify_with(&pattern, &options)
            .map_err(|error| stop::explain(error, &format!("while identifying {name}")))?;
        let places = identity.places().into_iter().filter(|_| self.places);
        let places: String = places.map(|line| format!("\n  {line}")).collect();
        Ok(match &pattern.metadata().name {
            _ if self.json && self.places => identity.to_json_with_places(&name),
            _ if self.json => identity.to_json(&name),
            Some(title) if entry.line.is_some() => format!("{name} ({title}): {identity}{places}"),
            _ => format!("{name}: {identity}{places}"),
        })
    }

    /// A pattern that was typed out is known by its text: all of it in JSON, and otherwise its start.
    fn name(&self, name: String, argument: &OsStr) -> String {
        const SHOWN: usize = 40;
        let text = argument.to_string_lossy();
        match text.chars().nth(SHOWN) {
            _ if name != input::INLINE => name,
            _ if self.json => text.into(),
            Some(_) => harmless(&text.chars().take(SHOWN).collect::<String>()) + "...",
            None => harmless(&text),
        }
    }
}
