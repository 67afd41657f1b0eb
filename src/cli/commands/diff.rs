//! `diff`: compare two patterns.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use life_sparse::CellSet;
use life_sparse::analysis::Comparison;
use life_sparse::render::Image;

use crate::cli::shared::input::{self, Input, Reading};
use crate::cli::shared::messages::Failure;
use crate::cli::shared::picture::{Look, check_picture, save_still};
use crate::cli::shared::resources::Limits;
use crate::cli::shared::{Result, Status, destination, stop};

/// Compare two patterns, in any formats; exit with status 1 if cells, rule or grid differ
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life-sparse diff lwss mwss
  life-sparse run glider --gens 100 | life-sparse diff glider -
  life-sparse diff lwss mwss -o change.png")]
pub(crate) struct Diff {
    #[arg(help = input::HELP)]
    old: OsString,

    /// The pattern to compare it with
    new: OsString,

    #[command(flatten)]
    reading: Reading,

    /// Count the same shape anywhere as equal
    #[arg(long)]
    ignore_position: bool,

    /// Print a summary as JSON
    #[arg(long)]
    json: bool,

    /// Also draw the difference, as .png or .svg
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    look: Look,

    #[command(flatten)]
    limits: Limits,
}

/// What git passes for the missing side of a file that was added or deleted: on Unix, and on Windows.
const ABSENT: [&str; 3] = ["/dev/null", "nul", r"\\.\nul"];

fn is_absent(argument: &OsStr) -> bool {
    ABSENT[..if cfg!(windows) { ABSENT.len() } else { 1 }].iter().any(|name| argument == *name)
}

impl Diff {
    pub(super) fn execute(self) -> Result {
        self.limits.enforce();
        if let Some(path) = &self.output {
            check_picture(path, &["png", "svg"])?;
        }
        let (old, new) = self.load()?;
        [&old, &new].iter().try_for_each(|input| input.keep_safe_from(self.output.as_deref()))?;
        stop::stage("comparing");
        let compare =
            if self.ignore_position { Comparison::ignoring_position } else { Comparison::new };
        let comparison = compare(old.as_side(), new.as_side());
        if let Some(path) = &self.output {
            stop::stage("drawing");
            self.look.check_view(&[old.pattern().cells(), new.pattern().cells()]);
            let image = Image::of_comparison(&comparison, &self.look.style())?;
            save_still(path, &image, &format!("From {} to {}", old.name, new.name))?;
        }
        if self.json {
            destination::print(comparison.to_json() + "\n")?;
        } else {
            destination::print_styled(&comparison.report().coloured().to_string())?;
        }
        Ok(Status::of(&comparison))
    }

    fn load(&self) -> Result<(Input, Input)> {
        let beside_nothing = |argument: &OsStr| -> Result<(Input, Input)> {
            let present = self.reading.load(argument)?;
            let mut document = present.document.clone();
            document.pattern = document.pattern.with_cells(CellSet::default());
            Ok((Input { name: ABSENT[0].into(), document, origin: None }, present))
        };
        match (&self.old, &self.new) {
            (old, new) if old == "-" && new == "-" => {
                Err(Failure::new("only one input can be standard input"))
            }
            (old, new) if is_absent(old) => beside_nothing(new),
            (old, new) if is_absent(new) => {
                beside_nothing(old).map(|(absent, present)| (present, absent))
            }
            (old, new) => Ok((self.reading.load(old)?, self.reading.load(new)?)),
        }
    }
}
