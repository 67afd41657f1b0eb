//! `patterns`: list the bundled patterns.

use life_sparse::{bundled, names};

use crate::cli::output::{Result, Status, stdout};

/// List the bundled patterns, whose names work as INPUT anywhere
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life-sparse patterns
  life-sparse patterns --objects
  life-sparse convert pulsar -o pulsar.rle")]
pub(crate) struct Patterns {
    /// List instead the objects that `identify` knows by name; those names work too
    #[arg(long)]
    objects: bool,
}

impl Patterns {
    pub(super) fn execute(self) -> Result {
        if self.objects {
            let lines = names::all().map(|object| format!("{}\t{}\n", object.name, object.apgcode));
            return stdout::print(lines.collect::<String>()).map(|_| Status::Done);
        }
        let width = bundled::all().iter().map(|entry| entry.name().len()).max().unwrap_or(0);
        let mut text = String::new();
        for entry in bundled::all() {
            let description = entry.pattern().metadata().comments.join(" ");
            text += &format!("{:width$}  {description}\n", entry.name());
        }
        stdout::print(text)?;
        Ok(Status::Done)
    }
}
