//! `check`: hold patterns to their snapshots.

use std::path::PathBuf;

use life_sparse::Count;
use life_sparse::review::{self, Checked, Summary};

use crate::cli::shared::messages::{Failure, counted, note};
use crate::cli::shared::resources::Limits;
use crate::cli::shared::{Result, Status, destination, input, stop};

/// Check patterns against their snapshots; exit with status 1 if any differs or is missing
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life-sparse check . --gens 100 --update
  life-sparse check .
  life-sparse check . --snapshots expected --update --json")]
pub(crate) struct Check {
    /// Pattern files, and folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Generations to advance [default: to the snapshot's generation, or 1 for a new one]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = Count::parse_generations)]
    gens: Option<Count>,

    /// Keep the snapshot of a/gun.rle as DIR/a/gun.rle.life [default: a/snapshots/gun.rle.life]
    #[arg(long, value_name = "DIR")]
    snapshots: Option<PathBuf>,

    /// Write the snapshots that differ or are missing
    #[arg(long)]
    update: bool,

    /// Print the lists of files as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    limits: Limits,
}

impl Check {
    pub(super) fn execute(self) -> Result {
        self.limits.enforce();
        stop::stage("listing");
        let mut check = review::Check::new(&self.paths).simulation(self.limits.options());
        check = self.gens.iter().fold(check, review::Check::generations);
        check = self.snapshots.iter().fold(check, review::Check::snapshots);
        let (mut summary, mut status) = (Summary::new(check.orphans()), Status::Done);
        for case in check.cases() {
            stop::engine_stage("checking");
            let outcome = case.and_then(review::Case::run);
            summary.add(&outcome);
            if let Err(failure) =
                outcome.map_err(Failure::from).and_then(|checked| self.act_on(&checked))
            {
                status = failure.report();
            }
        }
        if summary.patterns() == 0 && summary.orphaned.is_empty() {
            return Err(Failure::new("found no pattern files")
                .help("their names end in .rle, .cells, .mc, .life, .lif or .json"));
        }
        destination::print(if self.json { summary.to_json() + "\n" } else { summary.to_string() })?;
        let outdated = counted((summary.changed.len() + summary.new.len()) as u64, "snapshot");
        let is_outdated = !summary.changed.is_empty() || !summary.new.is_empty();
        match (is_outdated, self.update) {
            (true, true) if status == Status::Done => note(format!("wrote {outdated}")),
            (true, false) => {
                note(format!("if this is as intended, --update writes the {outdated}"))
            }
            _ => {}
        }
        Ok(if status == Status::Done && is_outdated && !self.update {
            Status::Differs
        } else {
            status
        })
    }

    fn act_on(&self, checked: &Checked) -> Result<()> {
        input::pass_on(&checked.pattern.to_string_lossy(), &checked.warnings);
        if checked.is_same() {
            return Ok(());
        }
        if !self.json {
            destination::print(checked.to_string())?;
        }
        if self.update {
            destination::make_folder_for(&checked.snapshot)?;
            destination::replace(&checked.snapshot, &checked.text)?;
        }
        Ok(())
    }
}
