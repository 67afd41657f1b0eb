//! `check`: hold patterns to their snapshots.

use std::path::PathBuf;

use life_sparse::Count;
use life_sparse::review::{self, Checked};

use crate::cli::args::input::{self, RuleFolders};
use crate::cli::args::resources::Limits;
use crate::cli::output::messages::{Failure, note};
use crate::cli::output::{Result, Status, stdout};
use crate::cli::stop;
use life_sparse::text::counted;

/// Check patterns against their snapshots; exit with status 1 if any differs or is missing
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life-sparse check . --gens 100 --update
  life-sparse check
  life-sparse check --markdown
  life-sparse check . --snapshots expected --update --json")]
pub(crate) struct Check {
    /// Pattern files, and folders of them
    #[arg(default_value = ".", value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Generations to advance [default: to the snapshot's generation; for a new one, as far as
    /// the others in its folder, or else 1]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = Count::parse_generations)]
    gens: Option<Count>,

    /// Keep the snapshot of a/gun.rle as DIR/a/gun.rle.life [default: a/snapshots/gun.rle.life]
    #[arg(long, value_name = "DIR")]
    snapshots: Option<PathBuf>,

    /// Write the snapshots that differ or are missing, and move those of renamed patterns
    #[arg(long)]
    update: bool,

    /// Delete the snapshots whose pattern is gone
    #[arg(long)]
    prune: bool,

    /// Print Markdown, for a pull request
    #[arg(long, conflicts_with = "json")]
    markdown: bool,

    /// Print the lists of files as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    rules: RuleFolders,

    #[command(flatten)]
    limits: Limits,
}

impl Check {
    pub(super) fn execute(self) -> Result {
        let mut check = review::Check::new(&self.paths)
            .prune(self.prune)
            .rules(self.rules.files())
            .simulation(self.limits.enforce()?);
        if let Some(generations) = &self.gens {
            check = check.generations(generations);
        }
        if let Some(folder) = &self.snapshots {
            check = check.snapshots(folder);
        }
        stop::engine_stage("checking");
        let mut failed = None;
        let mut sections = Vec::new();
        let summary = check.run_each(self.update, |outcome| {
            match &outcome {
                Ok(checked) if self.markdown && !checked.is_same() => {
                    sections.push(checked.to_markdown())
                }
                Err(error) if self.markdown => sections.push(error.to_markdown()),
                _ => {}
            }
            if let Err(failure) = outcome.map_err(Failure::from).and_then(|it| self.show(it)) {
                failed = Some(failure.report());
            }
        });
        let had_orphans = summary.orphaned.len() + summary.pruned.len() > 0;
        if summary.patterns() == 0 && !had_orphans {
            return Err(Failure::new("found no pattern files")
                .help("their names end in .rle, .cells, .mc, .life, .lif, .json or .csv"));
        }
        if self.json {
            stdout::print(summary.to_json() + "\n")?;
        } else if self.markdown {
            stdout::print(summary.to_markdown(&sections))?;
        } else if summary.failed.len() < summary.patterns() || had_orphans {
            stdout::print(summary.to_string())?;
        }
        if !summary.written.is_empty() {
            note(format!("wrote {}", counted(summary.written.len() as u64, "snapshot")));
        }
        if let Some(stop) = summary.stopped {
            let left = counted(summary.unchecked.len() as u64, "pattern");
            let help = if self.update {
                format!("the snapshots of {left} are as they were; the same command finishes")
            } else {
                format!("{left} had yet to be checked")
            };
            return Err(Failure::from(stop).help(help));
        }
        let outdated = summary.outdated();
        if outdated > 0 && !self.update {
            let snapshots = counted(outdated as u64, "snapshot");
            note(format!("if this is as intended, --update writes the {snapshots}"));
            return Ok(failed.unwrap_or(Status::Differs));
        }
        Ok(failed.unwrap_or(Status::Done))
    }

    fn show(&self, checked: &Checked) -> Result<()> {
        input::pass_on(&checked.pattern.to_string_lossy(), &checked.warnings);
        if !checked.is_same() && !self.json && !self.markdown {
            // An update follows a check, which has drawn the changes already.
            stdout::print(if self.update {
                checked.headline() + "\n"
            } else {
                checked.to_string()
            })?;
        }
        Ok(())
    }
}
