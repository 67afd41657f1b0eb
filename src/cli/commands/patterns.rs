//! `patterns`: list the bundled patterns.

use life_sparse::bundled;

use crate::cli::shared::{Result, Status, destination};

/// List the bundled patterns, whose names work as INPUT anywhere
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life-sparse patterns
  life-sparse convert pulsar -o pulsar.rle")]
pub(crate) struct Patterns;

impl Patterns {
    pub(super) fn execute(self) -> Result {
        let width = bundled::all().iter().map(|entry| entry.name().len()).max().unwrap_or(0);
        let mut text = String::new();
        for entry in bundled::all() {
            let description = entry.pattern().metadata().comments.join(" ");
            text += &format!("{:width$}  {description}\n", entry.name());
        }
        destination::print(text)?;
        Ok(Status::Done)
    }
}
