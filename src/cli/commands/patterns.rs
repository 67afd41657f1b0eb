//! `patterns`: list the patterns that have names.

use life_sparse::{input, names};

use crate::cli::output::{Result, Status, stdout};

/// List the well-known patterns, whose names work as INPUT anywhere
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life-sparse patterns
  life-sparse patterns --objects
  life-sparse convert pulsar -o pulsar.rle")]
pub(crate) struct Patterns {
    /// List only the objects that `identify` knows by name, with their apgcodes
    #[arg(long)]
    objects: bool,
}

impl Patterns {
    pub(super) fn execute(self) -> Result {
        if self.objects {
            let lines = names::all().map(|object| format!("{}\t{}\n", object.name, object.apgcode));
            return stdout::print(lines.collect::<String>()).map(|_| Status::Done);
        }
        let list = input::named_patterns();
        let width = list.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
        stdout::print(String::from_iter(
            list.iter().map(|(name, about)| format!("{name:width$}  {about}\n")),
        ))?;
        Ok(Status::Done)
    }
}
