//! `patterns`: list the bundled patterns.

use life_sparse::format;

use super::messages::Failure;
use super::{Result, Status, bundled, destination};

/// List the bundled patterns, whose names work as INPUT anywhere
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life-sparse patterns
  life-sparse convert pulsar -o pulsar.rle")]
pub(super) struct Patterns;

impl Patterns {
    pub(super) fn execute(self) -> Result {
        let width = bundled::ALL.iter().map(|bundled| bundled.name().len()).max().unwrap_or(0);
        let mut text = String::new();
        for bundled in bundled::ALL {
            let document = format::read(bundled.text)
                .map_err(|error| Failure::in_file(bundled.file, &error))?;
            text += &format!(
                "{:width$}  {}\n",
                bundled.name(),
                document.pattern.metadata().comments.join(" ")
            );
        }
        destination::print(text)?;
        Ok(Status::Done)
    }
}
