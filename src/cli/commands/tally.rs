//! `tally`: add up the results of searches.

use std::path::PathBuf;

use super::search::{check_output, read, save};
use crate::cli::shared::messages::{Failure, warn};
use crate::cli::shared::resources::Limits;
use crate::cli::shared::{Result, Status, destination};

/// Add up the results of searches or their shards; it says which soups are missing
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life-sparse tally part0.json part1.json
  life-sparse tally part*.json -o all.json")]
pub(crate) struct Tally {
    /// Files that `search` or `tally` wrote
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Write the sum to this file
    #[arg(short, long, value_name = "FILE.json")]
    output: Option<PathBuf>,

    /// Print the sum as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    limits: Limits,
}

impl Tally {
    pub(super) fn execute(self) -> Result {
        self.limits.enforce();
        self.output.iter().try_for_each(|path| check_output(path))?;
        let mut sum = read(&self.files[0])?;
        for path in &self.files[1..] {
            let added = sum.merge(&read(path)?);
            added.map_err(|error| Failure::new(format!("{}: {error}", path.display())))?;
        }
        if let Some(path) = &self.output {
            let replaced = path.is_file().then(|| read(path).ok()).flatten();
            if replaced.is_some_and(|replaced| !sum.includes(&replaced)) {
                let failure = format!("{}: it holds soups that this sum lacks", path.display());
                return Err(Failure::new(failure).help("write to another file, or remove this one"));
            }
            save(path, &sum)?;
        }
        if self.json {
            sum.missing_lines().iter().for_each(|line| warn(format!("missing: {line}")));
        }
        destination::print(if self.json { sum.to_json() + "\n" } else { sum.to_string() })?;
        Ok(Status::Done)
    }
}
