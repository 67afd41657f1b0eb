//! `tally`: add up the results of searches.

use std::path::PathBuf;

use life_sparse::search::{Checkpoint, Results};

use crate::cli::args::resources::Limits;
use crate::cli::args::values;
use crate::cli::output::messages::warn;
use crate::cli::output::{Result, Status, stdout};
use crate::cli::stop;

/// Add up the results of searches or their shards; it says which soups are missing
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life-sparse tally part0.json part1.json
  life-sparse tally part*.json --soups 2000 -o all.json")]
pub(crate) struct Tally {
    /// Files that `search` or `tally` wrote
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Exit with status 1 unless soups 0 to N - 1 are all there
    #[arg(long, value_name = "N", value_parser = values::small_count)]
    soups: Option<u64>,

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
        self.limits.enforce()?;
        let checkpoint = self.output.as_ref().map(Checkpoint::open).transpose()?;
        stop::stage("reading");
        let mut sum = Results::tally(&self.files[0], &self.files[1..])?;
        let has_all = self.soups.is_none_or(|soups| sum.require(soups));
        if let Some(checkpoint) = checkpoint {
            checkpoint.save(&sum)?;
        }
        if self.json {
            sum.missing_lines().iter().for_each(|line| warn(format!("missing: {line}")));
        }
        stdout::print(if self.json { sum.to_json() + "\n" } else { sum.to_string() })?;
        Ok(if has_all { Status::Done } else { Status::Differs })
    }
}
